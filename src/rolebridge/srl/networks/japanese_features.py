"""What the Japanese parser is told of words and sites. Its weights depend on the spelling of every string here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from rolebridge.annotation.clauses import Clause
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.japanese.phrases import Phrase
from rolebridge.srl.networks.layers import hashed

_WORD_FEATURES, CASE_FEATURES = 4, 12
_CORE_MARKERS = {"が", "を", "に", "は", "の"}
_LAST_RANK = 2  # sites with one marker are the nearest, the second, or any further


def word_features(words: Sequence[Word], phrases: Sequence[Phrase]) -> np.ndarray:
    heads = {phrase.head: phrase.category + phrase.marker for phrase in phrases}
    rows = []
    for i, word in enumerate(words):
        lexeme = word.lexeme
        if word.is_a("名詞") and "副詞可能" not in word.tag:  # plain nouns are too many to learn one by one
            lexeme = ""
        rows.append((word.tag, word.form, lexeme, heads.get(i, "")))
    return hashed(rows, _WORD_FEATURES)


def _case_rows(clause: Clause, words: Sequence[Word], valencies: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    valency = valencies.get(clause.lemma, "") + clause.kind + clause.voice
    filled = "".join(sorted({site.marker for site in clause.sites if site.tie == "direct"} & _CORE_MARKERS))
    nearest_first = sorted(clause.sites, key=lambda site: abs(site.index - clause.index))
    relative = any(site.tie == "relative" for site in clause.sites)
    for site in clause.sites:
        place, comma, noun, verb = site.path, "", "", ""
        if site.tie != "relative":
            place += site.marker
        if site.tie != "negation":
            comma = str(site.before_comma)
        if site.tie == "relative" or site.category == "time":
            noun = site.tie + words[site.index].lexeme
        if clause.lemma in valencies:
            verb = site.tie + (site.marker if site.tie == "direct" else "") + clause.lemma
        rivals = [other for other in nearest_first if other.marker == site.marker]
        rank = min(_LAST_RANK, rivals.index(site))
        yield (
            site.tie,
            site.path,
            place,
            f"{place}{site.category}",
            f"{place}{filled}",
            f"{place}{rank}{comma}{relative}",
            f"{site.tie}{valency}{filled}",
            f"{place}{clause.kind}{clause.voice}",
            f"{place}{valency}",
            f"{site.tie}{site.category}{valency[:1]}{'を' in filled}",
            noun,
            verb,
        )


def case_features(clauses: Sequence[Clause], words: Sequence[Word], valencies: Mapping[str, str]) -> np.ndarray:
    """A row for each site of each clause."""
    rows: list[tuple[str, ...]] = []
    for clause in clauses:
        rows += _case_rows(clause, words, valencies)
    return hashed(rows, CASE_FEATURES)
