"""What a labeler is told of tokens and sites. Its weights depend on the spelling of every string here."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.languages.interface import Language
from rolebridge.languages.registry import LANGUAGES
from rolebridge.languages.ud import base
from rolebridge.srl.networks.layers import hashed

_TOKEN_FEATURES, _SITE_FEATURES = 4, 14
CROSSED = 3  # the first features of a site are also crossed with the predicate's roleset
OTHER_LANGUAGE = Language("xx", "any language that has no rules of its own")

_CORE_CASES = ("ga", "o", "ni", "topic")
_CORE_RELATIONS = ("nsubj", "nsubj:pass", "obj", "iobj", "ccomp", "xcomp", "expl")
_FAR = 32  # tokens; distances are told apart by their power of two, up to this
_BELIEF_STEPS = 5


def feature_language(sentence: Sentence) -> Language:
    return LANGUAGES.get(sentence.lang, OTHER_LANGUAGE)


def token_features(sentence: Sentence, rules: Language) -> np.ndarray:
    rows = []
    for i, token in enumerate(sentence.tokens):
        after_head = token.head is not None and token.head < i
        rows.append((token.pos, base(token), f"{base(token)}{after_head}{rules.code}", rules.morphology(token)))
    return hashed(rows, _TOKEN_FEATURES)


@dataclass(frozen=True, slots=True)
class _Description:
    """The parts of a site's features that differ between languages with cases and those without."""

    function: str  # grammatical, in as few words as tell the site from its neighbours
    is_core: bool
    path: str  # in UD relations
    context: str
    detail: str


def _by_case(sentence: Sentence, clause: Clause, site: Site) -> _Description:
    function: str = site.case
    if site.case not in _CORE_CASES:
        function += site.marker + site.tie
    # These sites have UD relations too, so that what English taught applies to them.
    relation = sentence.tokens[site.index].dep
    path = {"direct": relation, "relative": "acl^"}.get(site.tie, f"conj^{relation}")
    belief = f"{site.tie}{round(site.belief * _BELIEF_STEPS)}"
    return _Description(function, function in _CORE_CASES, path, site.path + site.category, belief)


def _by_relation(sentence: Sentence, clause: Clause, site: Site) -> _Description:
    tagged = site.path + sentence.tokens[site.index].pos
    return _Description(site.path, site.path in _CORE_RELATIONS, site.path, sentence.tokens[clause.index].dep, tagged)


def _as_trained(site: Site) -> Site:
    if site.tie == "loose":
        return replace(site, tie="distant")
    return site


def site_features(sentence: Sentence, clause: Clause, rules: Language) -> np.ndarray:
    clause = replace(clause, sites=tuple(map(_as_trained, clause.sites)))
    describe = _by_case if rules.has_cases else _by_relation
    descriptions = [describe(sentence, clause, site) for site in clause.sites]
    filled = "".join(sorted({d.function for d in descriptions if d.is_core}))
    seen = Counter(d.function for d in descriptions)
    state, lang = clause.kind + clause.voice, rules.code
    rows = []
    for site, d in zip(clause.sites, descriptions, strict=True):
        token, gap = sentence.tokens[site.index], site.index - clause.index
        word = verb = ""
        if site.tie != "distant":
            word, verb = (token.lemma or sentence[token.span]).lower(), clause.lemma + d.function
        row = (
            f"{d.function}{clause.voice}",
            f"{site.tie}{site.marker}{base(token)}",
            f"{d.function}{filled}",
            d.path,
            f"{d.path}{state}",
            f"{site.tie}{token.pos}{state}",
            f"{site.tie}{base(token)}",
            f"{lang}{d.function}{filled}{state}",
            f"{site.marker}{site.tie}{state}",
            f"{lang}{site.tie}{site.marker}{d.context}",
            f"{lang}{gap > 0}{min(abs(gap), _FAR).bit_length()}{site.tie}{seen[d.function] > 1}",
            word,
            d.detail,
            verb,
        )
        rows.append(row)
    return hashed(rows, _SITE_FEATURES)
