"""Alignment and transfer, a passage at a time: a sentence and its translation, or the few that go together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from torch import Tensor

from rolebridge.annotation import Link
from rolebridge.projection.aligners import Aligner, Alignment, centred, similarity, word_cosines
from rolebridge.projection.draft import Draft, PredicateCandidate
from rolebridge.projection.pairing import pair_sentences
from rolebridge.projection.transfer import transfer
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.parts import Excerpt, excerpt, sentences_of
from rolebridge.srl.windows import STAY


@dataclass(frozen=True, slots=True)
class _Passage:
    source: Excerpt
    target: Excerpt

    def outer_links(self, links: Sequence[Link]) -> list[Link]:
        return [(i + self.source.back.tokens, j + self.target.back.tokens) for i, j in links]

    def outer_candidate(self, candidate: PredicateCandidate) -> PredicateCandidate:
        english, other = self.source.back, self.target.back
        if english is STAY and other is STAY:
            return candidate
        arguments = []
        for argument in candidate.arguments:
            landings = tuple(replace(landing, site=other.site(landing.site)) for landing in argument.landings)
            arguments.append(replace(argument, source=english.argument(argument.source), landings=landings))
        source, clause = english.predicate(candidate.source), other.clause(candidate.clause)
        return replace(candidate, source=source, clause=clause, arguments=tuple(arguments))


class _Side:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.sentences = sentences_of(analysis)
        self._places = [k for k, part in enumerate(analysis.parts) if not part.is_lead]

    def vectors(self) -> list[Tensor]:
        return [centred(sentence.analysis) for sentence in self.sentences]

    def stretch(self, numbers: range) -> Excerpt:
        if len(numbers) == 1:
            return self.sentences[numbers[0]]
        return excerpt(self.analysis, self.analysis.parts[self._places[numbers[0]] : self._places[numbers[-1]] + 1])

    def lead(self, numbers: range) -> Excerpt | None:
        parts = self.analysis.parts
        if parts and (place := self._places[numbers[0]]) and parts[place - 1].is_lead:
            return excerpt(self.analysis, [parts[place - 1]])
        return None


def _passages(source: Analysis, target: Analysis) -> Iterator[tuple[_Passage, bool]]:
    """Each with whether it holds sentences. Markers and speakers' tags are aligned with each other."""
    english, other = _Side(source), _Side(target)
    if not source.parts and not target.parts:
        yield _Passage(english.sentences[0], other.sentences[0]), True
        return
    if source.given.parsed or target.given.parsed:  # the user's tree may hold any number of sentences
        yield _Passage(english.stretch(range(len(english.sentences))), other.stretch(range(len(other.sentences)))), True
        return
    for bead in pair_sentences(english.vectors(), other.vectors()):
        english_lead, other_lead = english.lead(bead.source), other.lead(bead.target)
        if english_lead and other_lead:
            yield _Passage(english_lead, other_lead), False
        yield _Passage(english.stretch(bead.source), other.stretch(bead.target)), True


def links_of(source: Analysis, target: Analysis, aligner: Aligner) -> tuple[Link, ...]:
    links: list[Link] = []
    for passage, _ in _passages(source, target):
        links += passage.outer_links(aligner.align(passage.source.analysis, passage.target.analysis).links)
    return tuple(links)


def _candidates(source: Analysis, target: Analysis, alignment: Alignment) -> tuple[PredicateCandidate, ...]:
    cosines = alignment.cosines
    if cosines is None:
        cosines = word_cosines(source, target).numpy()
    return transfer(source.sentence, target, alignment.strength, cosines)


def _by_given_links(draft: Draft, links: Sequence[Link]) -> Draft:
    """The user's links may join any two sentences, so the texts stay whole."""
    alignment = Alignment.of_links(links, draft.source, draft.target)
    candidates = _candidates(draft.source, draft.target, alignment)
    alike = similarity(draft.source, draft.target)
    return replace(draft, links=alignment.links, similarity=alike, candidates=candidates)


def with_candidates(draft: Draft, aligner: Aligner, given_links: Sequence[Link] | None) -> Draft:
    """The draft with its links, its candidates, and the similarity of its passages, by their lengths."""
    if given_links is not None:
        return _by_given_links(draft, given_links)
    links: list[Link] = []
    candidates: list[PredicateCandidate] = []
    alike, words = 0.0, 0
    for passage, holds_sentences in _passages(draft.source, draft.target):
        source, target = passage.source.analysis, passage.target.analysis
        alignment = aligner.align(source, target)
        links += passage.outer_links(alignment.links)
        if holds_sentences:
            candidates += map(passage.outer_candidate, _candidates(source, target, alignment))
            alike += similarity(source, target) * source.length
            words += source.length
    return replace(draft, links=tuple(links), similarity=alike / max(words, 1), candidates=tuple(candidates))
