"""Which rolesets a predicate may have, and what speaks for each."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Clause
from rolebridge.languages import english
from rolebridge.languages.registry import language

EVIDENCE = 12  # the numbers that ``candidates`` gives for a roleset
Counts = dict[str, dict[str, dict[str, float]]]  # language -> lemma -> roleset -> count
_POS = {"verb": "v", "copula": "v", "noun": "n", "adjective": "j"}  # as in PropBank's aliases
_PARTICLE_REACH = 6  # words after the verb in which its particle may stand
_MOST_SEEN = 12  # of a lemma's rolesets, the commonest that are candidates
_HALF_TRUST = 3  # the count of a lemma at which its own counts are half trusted


class _AliasFit(NamedTuple):
    """How an English word fits one of a roleset's aliases."""

    same_pos: bool = False
    has_particle: bool = False
    lacks_particle: bool = False

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        return self.same_pos, self.has_particle, not self.lacks_particle


def count_key(lang: str, clause: Clause) -> str:
    if language(lang).is_source:
        return f"{clause.lemma}/{_POS[clause.kind]}"
    return clause.lemma


def _particles(sentence: Sentence, clause: Clause) -> set[str]:
    """Those that the tree gives a verb, however far off: she looked the word *up*."""
    found = set()
    for token in sentence.tokens:
        if token.head == clause.index and token.dep == "compound:prt":
            found.add(sentence[token.span].lower())
    return found


class Senses:
    def __init__(self, rolesets: Sequence[str], aliases: Mapping[str, Sequence[Sequence]], counts: Counts) -> None:
        self.rolesets, self.aliases, self.counts = rolesets, aliases, counts
        self.ids = {roleset: i for i, roleset in enumerate(rolesets)}
        self.frequency: Counter[int] = Counter()
        for table in counts.values():
            for seen in table.values():
                self.frequency.update({self.ids[roleset]: n for roleset, n in seen.items()})

    def _forms(self, sentence: Sentence, clause: Clause) -> list[str]:
        """The words under which the frame files may list an English predicate."""
        token = sentence.tokens[clause.index]
        pos, word = token.pos, (token.form or sentence[clause.span]).lower()
        if pos == "VERB" and clause.lemma in self.aliases and word.isalpha():
            return [clause.lemma]  # "hoping" could be a form of "hop", but its lemma is settled
        forms = english.lemmas(word, pos)
        if not any(form in self.aliases for form in forms) or word.endswith(("ed", "en", "ing")):
            forms = [*forms, *english.lemmas(word, "VERB")]
        return list(dict.fromkeys([clause.lemma, *forms, word]))

    def _aliased(self, sentence: Sentence, clause: Clause) -> dict[int, _AliasFit]:
        """An English word's own rolesets. One whose particle is missing stays only if training has seen it."""
        following = sentence.tokens[clause.index + 1 : clause.index + 1 + _PARTICLE_REACH]
        nearby = {sentence[token.span].lower() for token in following}
        particles = _particles(sentence, clause)
        found: dict[int, _AliasFit] = {}
        for form in self._forms(sentence, clause):
            for roleset, tags, particle in self.aliases.get(form, ()):
                first, *others = particle.split("_")
                present = first in (particles or nearby) and nearby.issuperset(others)
                same_pos = _POS[clause.kind] in tags and form == clause.lemma
                fit = _AliasFit(same_pos, present, bool(particle) and not present)
                if roleset not in found or fit.rank >= found[roleset].rank:
                    found[roleset] = fit
        return {roleset: fit for roleset, fit in found.items() if not fit.lacks_particle or self.frequency[roleset]}

    def phrasal(self, sentence: Sentence, clause: Clause) -> set[int]:
        """The rolesets that an English verb has together with its particle."""
        particles = _particles(sentence, clause)
        return {roleset for roleset, _, particle in self.aliases.get(clause.lemma, ()) if particle in particles}

    def _seen(self, lang: str, clause: Clause, own: str | None) -> dict[int, float]:
        counts = {}
        for roleset, count in self.counts.get(lang, {}).get(count_key(lang, clause), {}).items():
            if (others := count - (roleset == own)) > 0:
                counts[self.ids[roleset]] = others
        return counts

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
        counts = {} if unseen else self._seen(sentence.lang, clause, own)
        aliased = self._aliased(sentence, clause) if language(sentence.lang).is_source else {}
        shares = {self.ids[roleset]: share for roleset, share in hints.items() if roleset in self.ids}
        closeness = {r: 1 / rank for rank, r in enumerate(neighbours, 1)}
        likeliest = sorted(counts, key=counts.__getitem__, reverse=True)[:_MOST_SEEN]
        total = sum(counts.values())
        trust = total / (total + _HALF_TRUST)
        evidence = {}
        for r in dict.fromkeys([*likeliest, *aliased, *shares, *neighbours]):
            # The divisors only bring each number to about 1.
            evidence[r] = [
                counts.get(r, 0) / (total + 1),
                trust * math.log((counts.get(r, 0) + 0.2) / (total + 1)) / 3,
                float(r in counts),
                math.log1p(max(0, self.frequency[r] - (self.rolesets[r] == own))) / 5,
                float(self.rolesets[r].endswith(".01")),
                shares.get(r, 0.0),
                float(r in shares),
                closeness.get(r, 0.0),
                *map(float, aliased.get(r, _AliasFit())),
                trust,
            ]
        return evidence
