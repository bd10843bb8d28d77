"""Hindi: a noun and its light verb are one predicate (काम करना, "work"), and the verbs after it are helpers."""

from __future__ import annotations

from dataclasses import replace

from rolebridge.languages.clauses import Clause
from rolebridge.languages.general import Language
from rolebridge.languages.ud import Tree, base

_HELPERS = ("होना", "है", "था", "रहना", "जाना", "सकना", "चुकना", "देना", "लेना", "पाना", "पड़ना", "चाहिए")


def _refine(tree: Tree, clause: Clause) -> Clause | None:
    if not clause.index:
        return clause
    at = clause.index - 1
    if clause.lemma in _HELPERS and tree.tokens[at].pos in ("VERB", "AUX") and tree.tokens[clause.index].dep != "root":
        return None
    at -= at > 0 and tree.words[at] in ("नहीं", "न", "मत", "भी")
    before = tree.tokens[at]
    bound = clause.lemma == "करना" or (
        clause.lemma in ("होना", "देना", "लेना", "लगना", "रखना") and base(before) in ("compound", "xcomp")
    )
    if not bound or clause.kind != "verb" or before.pos not in ("NOUN", "ADJ", "VERB") or before.head != clause.index:
        return clause
    span = tree.sentence.cover(at, clause.index) if at + 1 == clause.index else clause.span
    sites = tuple(site for site in clause.sites if site.index != at)
    return replace(clause, span=span, lemma=f"{tree.words[at]} {clause.lemma}", sites=sites)


HINDI = Language("hi", "Hindi", refiner=_refine)
