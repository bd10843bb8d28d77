"""Which rolesets a predicate may have, and what speaks for each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Clause
from rolebridge.languages import english

EVIDENCE = 12
Counts = dict[str, dict[str, dict[str, float]]]  # language -> lemma -> roleset -> count
_POS = {"verb": "v", "copula": "v", "noun": "n", "adjective": "j"}


def count_key(lang: str, clause: Clause) -> str:
    return f"{clause.lemma}/{_POS[clause.kind]}" if lang == "en" else clause.lemma


class Senses:
    def __init__(self, rolesets: Sequence[str], aliases: Mapping[str, Sequence[Sequence]], counts: Counts) -> None:
        self.rolesets, self.aliases, self.counts = rolesets, aliases, counts
        self.ids = {roleset: i for i, roleset in enumerate(rolesets)}
        self.frequency: Counter[int] = Counter()
        for table in counts.values():
            for seen in table.values():
                self.frequency.update({self.ids[roleset]: n for roleset, n in seen.items()})

    def _aliased(self, sentence: Sentence, clause: Clause) -> dict[int, tuple[float, float, float]]:
        """English: the word's own rolesets, with (part of speech fits, particle is there, is missing)."""
        token, word = sentence.tokens[clause.index], sentence[clause.span].lower()
        forms = english.lemmas(word, token.pos)
        if not any(form in self.aliases for form in forms) or word.endswith(("ed", "en", "ing")):
            forms = [*forms, *english.lemmas(word, "VERB")]
        if token.pos == "VERB" and clause.lemma in self.aliases and word.isalpha():
            forms, word = [], clause.lemma  # "hoping" could be a form of "hop", but its lemma is settled
        nearby = {sentence[t.span].lower() for t in sentence.tokens[clause.index + 1 : clause.index + 7]}
        found: dict[int, tuple[float, float, float]] = {}
        for form in dict.fromkeys([clause.lemma, *forms, word]):
            for roleset, tags, particle in self.aliases.get(form, ()):
                present = nearby.issuperset(particle.split("_"))
                fit = (
                    float(_POS[clause.kind] in tags and form == clause.lemma),
                    float(present),
                    float(bool(particle) and not present),
                )
                found[roleset] = max(fit, found.get(roleset, fit), key=lambda f: (f[0], f[1], -f[2]))
        return {roleset: fit for roleset, fit in found.items() if not fit[2] or self.frequency[roleset]}

    def candidates(
        self,
        sentence: Sentence,
        clause: Clause,
        hints: Mapping[str, float],
        neighbours: Sequence[int],
        *,
        own: str | None = None,
        unseen: bool = False,
    ) -> dict[int, list[float]]:
        """Rolesets with their evidence. Training leaves out the example's ``own`` count, or all if ``unseen``."""
        seen = {} if unseen else self.counts.get(sentence.lang, {}).get(count_key(sentence.lang, clause), {})
        counts = {self.ids[r]: n - (r == own) for r, n in seen.items() if n - (r == own) > 0}
        total = sum(counts.values())
        shares = {self.ids[roleset]: share for roleset, share in hints.items() if roleset in self.ids}
        aliased = self._aliased(sentence, clause) if sentence.lang == "en" else {}
        likeliest = sorted(counts, key=counts.__getitem__, reverse=True)[:12]
        near = [] if sentence.lang == "en" else list(neighbours)
        trust = total / (total + 3)
        return {
            r: [
                counts.get(r, 0) / (total + 1),
                trust * math.log((counts.get(r, 0) + 0.2) / (total + 1)) / 3,
                float(r in counts),
                math.log1p(max(0, self.frequency[r] - (self.rolesets[r] == own))) / 5,
                float(self.rolesets[r].endswith(".01")),
                shares.get(r, 0.0),
                float(r in shares),
                1 / (1 + near.index(r)) if r in near else 0.0,
                *aliased.get(r, (0.0, 0.0, 0.0)),
                trust,
            ]
            for r in dict.fromkeys([*likeliest, *aliased, *shares, *near])
        }
