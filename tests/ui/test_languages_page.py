import pytest
from app_support import run_page, shown

pytestmark = [pytest.mark.encoder, pytest.mark.usefixtures("home", "mine")]


def test_languages_line_up_with_arabic_right_to_left():
    html = shown(run_page("languages"))
    first_table = html.split("</table>")[0]
    assert "buy.01" in first_table
    assert first_table.count("<tr><th>") >= 9
    assert 'lang="ar" dir="rtl"' in first_table
