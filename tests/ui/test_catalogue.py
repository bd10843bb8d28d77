import re
from pathlib import Path
from string import Formatter

from rolebridge.ui import catalogue

UI = Path(catalogue.__file__).parent


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


def test_each_text_has_both_languages_with_the_same_fields():
    for key, texts in catalogue.page_texts().items():
        assert set(texts) - {"en_one"} == {"en", "ja"}, key
        assert fields(texts["en"]) == fields(texts["ja"]), key


def test_each_key_that_a_page_asks_for_is_there():
    asked = set()
    for path in [*UI.rglob("*.py"), *UI.glob("templates/*")]:
        asked.update(re.findall(r'\bsay\(\s*"([\w.-]+)"', path.read_text(encoding="utf-8")))
    assert "app.compare" in asked
    assert asked - set(catalogue.page_texts()) == set()


def test_a_message_of_the_package_is_known_by_its_wording():
    message = "a {b}.tsv is larger than 1 MB unpacked, the limit here."
    assert catalogue.translated(message, "en") == message
    assert catalogue.translated(message, "ja") == "a {b}.tsv は展開後の大きさが上限の 1 MB を超えています。"
    assert catalogue.translated("Something else.", "ja") is None
