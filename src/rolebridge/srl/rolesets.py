"""A predicate's rolesets, likeliest first.

The network has learned which English verb a translator would choose. Outside English, a fitted model weighs that
together with how literal each choice is: "have" often translates 召し上がる, but is far more often another word's.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from math import log

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Clause
from rolebridge.resources.confidence import ConfidenceModel, Facts, logit
from rolebridge.srl.network.aliases import Fit, alias_fits, particles_of
from rolebridge.srl.network.heads import Words
from rolebridge.srl.network.lexicon import CandidateList, entry_of
from rolebridge.srl.network.network import Network
from rolebridge.srl.places import Place

Hints = Callable[[Sentence, Clause], dict[str, float]]  # rolesets that PT suggests for a clause, with their shares

_MOST_OPTIONS = 6
_LEAST_OPTION = 0.005  # the network's probability, below which a roleset is no option
_PARTICLE_BONUS = 2.0  # added to the score of a phrasal verb whose particle the tree gives the verb
# An unknown English word needs a roleset that is this likely ("r" for "are"), or spelt this much like it ("authorise").
_LEAST_IF_UNKNOWN, _LEAST_SPELT_ALIKE = 0.5, 0.75


@dataclass(frozen=True, slots=True)
class Option:
    roleset: str
    confidence: float
    facts: Facts  # from which the confidence comes; none in English, where it is the network's probability


@dataclass(frozen=True, slots=True)
class _Guess:
    roleset: int
    probability: float
    likeness: float  # the cosine of the word and the roleset's prototype


def _log_share(part: float, whole: float) -> float:
    return log((part + 0.5) / (whole + 1))


@dataclass(frozen=True, slots=True)
class RolesetRanker:
    network: Network
    model: ConfidenceModel

    def _seen(self, place: Place) -> dict[int, int]:
        lang = place.analysis.sentence.lang
        return self.network.lexicon.seen(lang, entry_of(lang, place.clause.lemma, place.clause.kind))

    def _fits(self, place: Place) -> dict[int, int]:
        if not place.analysis.language.is_source:
            return {}
        clause = place.clause
        return alias_fits(
            self.network.inventory.aliases, place.analysis.sentence, clause.index, clause.lemma, clause.kind
        )

    def _guesses(self, words: Words, places: Sequence[Place]) -> list[list[_Guess]]:
        network, candidates, cells, unknown = self.network, CandidateList(), [], []
        phrasal: list[tuple[int, int]] = []
        for k, place in enumerate(places):
            seen, fits, english = self._seen(place), self._fits(place), place.analysis.language.is_source
            candidates.add(seen, fits)
            cells.append((place.row, place.word, english and bool(seen or fits)))
            unknown.append(english and not (seen or fits))
            if fits and particles_of(place.analysis.sentence, place.clause.index):
                phrasal += [(k, roleset) for roleset, fit in fits.items() if fit & Fit.PHRASAL]
        rows, indices, english_rows = network.tensor(cells).T
        table = network.tensor(candidates.table())
        scores = network.heads.roleset_scores(words, rows, indices, table, english_rows.bool())
        for cell in phrasal:
            scores[cell] += _PARTICLE_BONUS
        best = network.probabilities(scores, "roleset").topk(_MOST_OPTIONS)
        prototypes = network.heads.rolesets.prototypes
        cosines = (prototypes.vectors(best.indices) * prototypes.place(words.states[rows, indices])[:, None]).sum(-1)
        guesses = []
        for place, is_unknown, *columns in zip(
            places, unknown, best.indices.tolist(), best.values.tolist(), cosines.tolist(), strict=True
        ):
            own = [guess for guess in map(_Guess, *columns) if guess.probability > _LEAST_OPTION]
            guesses.append([guess for guess in own if not is_unknown or self._suits_unknown(place, guess)])
        return guesses

    def _suits_unknown(self, place: Place, guess: _Guess) -> bool:
        if guess.probability > _LEAST_IF_UNKNOWN:
            return True
        word = self.network.inventory.rolesets[guess.roleset].rpartition(".")[0]
        return SequenceMatcher(None, place.clause.lemma, word).ratio() >= _LEAST_SPELT_ALIKE

    def _facts(self, place: Place, guess: _Guess, rivals: Sequence[_Guess], hints: Mapping[str, float]) -> Facts:
        seen, roleset = self._seen(place), self.network.inventory.rolesets[guess.roleset]
        facts = {
            "bias": 1.0,
            "network": logit(guess.probability),
            "behind_likeliest": log(guess.probability / rivals[0].probability),
            "likeness": guess.likeness,
            "behind_most_alike": guess.likeness - max(rival.likeness for rival in rivals),
            "pt_share": hints.get(roleset, 0.0),
        }
        if seen:
            together = seen.get(guess.roleset, 0)
            total = self.network.lexicon.totals[place.analysis.sentence.lang][guess.roleset]
            facts |= {"known_word": 1.0, "share_of_roleset": _log_share(together, total)}
        return facts

    def _options(self, place: Place, guesses: Sequence[_Guess], hints: Hints | None) -> list[Option]:
        names = self.network.inventory.rolesets
        if place.analysis.language.is_source:
            return [Option(names[guess.roleset], guess.probability, {}) for guess in guesses]
        suggested = hints(place.analysis.sentence, place.clause) if hints else {}
        options = []
        for guess in guesses:
            facts = self._facts(place, guess, guesses, suggested)
            options.append(Option(names[guess.roleset], self.model.confidence(facts), facts))
        return sorted(options, key=lambda option: -option.confidence)

    def rank(self, words: Words, places: Sequence[Place], hints: Hints | None) -> list[list[Option]]:
        """An English word that neither PropBank nor training knows may have no options."""
        if not places:
            return []
        guesses = self._guesses(words, places)
        return [self._options(place, own, hints) for place, own in zip(places, guesses, strict=True)]
