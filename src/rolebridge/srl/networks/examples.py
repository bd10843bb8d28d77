"""A sentence as a labeler sees it: hashed features, and for training, the answers that are known."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Analysis, Clause, Site
from rolebridge.languages.registry import LANGUAGES
from rolebridge.languages.ud import base
from rolebridge.srl.networks.layers import hashed

SITE_FEATURES = 14
CROSSED = 3  # the first features of a site are also crossed with the predicate's roleset
NO_ROLE = ""
_OTHER = "xx"


@dataclass(slots=True)
class Answer:
    """What is known of one clause. A role of None is unknown, which is not the same as NO_ROLE."""

    roleset: str | None
    roles: list[str | None]
    extents: dict[int, tuple[int, int]] = field(default_factory=dict)  # English: site -> first and last token
    weight: float = 1.0
    counted: bool = True  # false for a roleset that the labeler gave itself, which its lexicon leaves out


@dataclass(slots=True)
class Example:
    analysis: Analysis
    token_features: np.ndarray
    site_features: list[np.ndarray]
    hints: list[dict[str, float]]  # for each clause, the rolesets that its PT frames suggest
    answers: list[Answer] = field(default_factory=list)
    key: bytes = b""  # where a CachedEncoder keeps its states

    @classmethod
    def of(cls, analysis: Analysis, *, anonymous: bool = False) -> Example:
        """An ``anonymous`` example hides its language, to train the features that unknown languages use."""
        sentence = replace(analysis.sentence, lang=_OTHER) if anonymous else analysis.sentence
        features = [_site_features(sentence, clause) for clause in analysis.clauses]
        return cls(analysis, token_features(sentence), features, [{} for _ in analysis.clauses])

    @property
    def lang(self) -> str:
        return self.analysis.sentence.lang


def _language(sentence: Sentence) -> str:
    return sentence.lang if sentence.lang in LANGUAGES else _OTHER


def token_features(sentence: Sentence) -> np.ndarray:
    rows = (
        (
            t.pos,
            base(t),
            f"{base(t)}{t.head is not None and t.head < i}{_language(sentence)}",
            t.tag if sentence.lang == "ja" else t.feats if sentence.lang == "en" else "",
        )
        for i, t in enumerate(sentence.tokens)
    )
    return hashed(rows, 4)


def _slot(sentence: Sentence, site: Site) -> str:
    """The site's grammatical function, in as few words as tell it from its neighbours."""
    if sentence.lang != "ja":
        return site.path
    return site.case if site.case in ("ga", "o", "ni", "topic") else f"{site.case}{site.marker}{site.tie}"


def _site_features(sentence: Sentence, clause: Clause) -> np.ndarray:
    tokens, japanese, lang = sentence.tokens, sentence.lang == "ja", _language(sentence)
    slots = [_slot(sentence, site) for site in clause.sites]
    core = ("ga", "o", "ni", "topic") if japanese else ("nsubj", "nsubj:pass", "obj", "iobj", "ccomp", "xcomp", "expl")
    filled, seen = "".join(sorted(set(slots) & set(core))), Counter(slots)
    state = f"{clause.kind}{clause.voice}"
    rows = []
    for site, slot in zip(clause.sites, slots, strict=True):
        token, gap = tokens[site.index], site.index - clause.index
        # Japanese sites have UD relations too, so that what English taught applies to them.
        path = (
            site.path if not japanese else {"direct": token.dep, "relative": "acl^"}.get(site.tie, f"conj^{token.dep}")
        )
        own = f"{site.path}{site.category}" if japanese else tokens[clause.index].dep
        rows.append(
            (
                *(f"{slot}{clause.voice}", f"{site.tie}{site.marker}{base(token)}", f"{slot}{filled}"),
                *(path, f"{path}{state}", f"{site.tie}{token.pos}{state}", f"{site.tie}{base(token)}"),
                *(
                    f"{lang}{slot}{filled}{state}",
                    f"{site.marker}{site.tie}{state}",
                    f"{lang}{site.tie}{site.marker}{own}",
                ),
                f"{lang}{gap > 0}{min(abs(gap), 32).bit_length()}{site.tie}{seen[slot] > 1}",
                f"{(token.lemma or sentence[token.span]).lower()}" if site.tie != "distant" else "",
                f"{site.tie}{round(site.belief * 5)}" if japanese else f"{slot}{token.pos}",
                f"{clause.lemma}{slot}" if site.tie != "distant" else "",
            )
        )
    return hashed(rows, SITE_FEATURES)
