"""The templates, with markup in every text that a user or a file can give."""

import base64
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from workbench_support import bought, sample_search

from rolebridge import Argument, Dropped, Predicate, Sentence, Token
from rolebridge.resources.thesaurus import Entry, Frame, Slot
from rolebridge.ui import drawings
from rolebridge.ui.markup import render
from rolebridge.workbench.grid import grid
from rolebridge.workbench.lineup import line_up
from rolebridge.workbench.overview import FrameOverview, LinkedRoleset, RoleLink

X = '<i x="&">'
FIRST, SECOND = (0, len(X)), (len(X), 2 * len(X))
PREDICATE = Predicate(FIRST, roleset=X, lemma=X, voice=X, pt_example=X, arguments=(Argument(SECOND, SECOND, X, X, X),))
SENTENCE = Sentence("ja", X + X, (Token(FIRST, dep=X), Token(SECOND, head=0, dep=X)), (PREDICATE,))
FRAME = Frame(1, (X,), {X: X}, {X: [X]})
ROLESETS = [LinkedRoleset(X, X, 1, [RoleLink(X, X, 1)])]
ENTRY = Entry(X, "", 1, X + X, (Slot(X, X, X, X),))
SEARCH = sample_search()
CALLS = [
    ("compare.html", "grid", replace(SENTENCE, lang=X), grid(SENTENCE), SEARCH.propbank),
    ("compare.html", "cards", SENTENCE, [PREDICATE], SEARCH, True),
    ("compare.html", "dropped", SENTENCE, [Dropped(X, X, X, FIRST, X)]),
    ("compare.html", "columns", X),
    ("languages.html", "lineups", line_up([SENTENCE]), SEARCH.propbank),
    ("thesaurus.html", "roles", FRAME),
    ("thesaurus.html", "words", FrameOverview(FRAME, [X], [X, X], [], [])),
    ("thesaurus.html", "rolesets", ROLESETS),
    ("common.html", "examples", [ENTRY]),
]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[1])
def test_text_is_escaped_exactly_once(call):
    page = render(*call)
    assert "&lt;i x=&#34;&amp;&#34;&gt;" in page
    assert "<i " not in page
    assert "&lt;" not in page.replace("&lt;i x=", "")
    assert "&amp;lt;" not in page


def test_a_drawing_is_well_formed_whatever_the_words():
    sentence = replace(SENTENCE, text=f"{X}\0{X[1:]}")
    for image in (
        drawings.tree(sentence, sentence.tokens, "tree"),
        drawings.links(sentence, sentence, [(0, 1)], "links"),
    ):
        svg = ElementTree.fromstring(base64.b64decode(re.search('base64,([^"]*)', image)[1]))
        assert svg.find("{*}text").text == X
        assert len(svg.findall("{*}path")) == 1


def test_the_grid_shows_all_three_layers_of_roles():
    sentence = bought().target
    page = render("compare.html", "grid", sentence, grid(sentence), SEARCH.propbank)
    assert re.search(r'<b>ARG0</b> \w[^<]*<br><span class="rb-note">PT</span> <b>Arg0</b> 動作主 agent', page)
