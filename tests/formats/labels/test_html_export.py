from label_support import written
from support import MARKUP

from rolebridge import Predicate, Record, Sentence


def test_html_shows_markup_as_text():
    record = Record("<i>", Sentence("en", f"Write {MARKUP}", predicates=(Predicate((0, 5), roleset="write.01"),)))
    for page in (written([record], "html"), record._repr_html_()):
        assert "&lt;b&gt;" in page
        assert "<b>" not in page
        assert "<i>" not in page
