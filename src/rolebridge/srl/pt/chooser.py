"""Native Japanese analysis: PT frames for each clause, with both of PT's roles for each phrase."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Clause
from rolebridge.annotation.frames import DualRole, FrameChoice
from rolebridge.languages.japanese.voice import AFFECTED, CAUSER
from rolebridge.languages.pretokenized import close_up
from rolebridge.resources.thesaurus import Entry, Thesaurus
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.batching import BATCH_SIZE, chunks
from rolebridge.srl.pt import rules
from rolebridge.srl.pt.added import with_added_roleset, word_of_clause
from rolebridge.srl.pt.evidence import Examples
from rolebridge.srl.pt.frame_model import NO_FRAME, FrameModel, Query
from rolebridge.srl.pt.lookup import Headword
from rolebridge.srl.pt.phrases import CasedPhrase, cased_phrases
from rolebridge.srl.pt.slots import ARGS, NOUN_LENGTH, Filler, case_id, cased_slots

_MOST_FRAMES = 6  # kept for a clause, for the roleset to choose among
_LEAST_FRAME = 0.02  # the probability below which no second frame is kept


@dataclass(frozen=True, slots=True)
class _Request:
    sentence: Sentence
    word: Headword
    phrases: list[CasedPhrase]
    asked: list[CasedPhrase]  # those that the network labels
    query: Query

    def added_example(self) -> Entry | None:
        """The reviewer's example that decides the frame: the one that applies, or else the nearest."""
        if len(self.word.added) > 1:
            evidence = self.query.evidence
            return evidence.nearest[int(evidence.closeness.argmax())]
        return next(iter(self.word.added), None)


@dataclass(frozen=True, slots=True)
class _Scores:
    """The frame model's probabilities for one request."""

    frames: np.ndarray  # [frame]
    numbered: np.ndarray  # [frame, asked phrase, role]
    named: np.ndarray


def _roles_of_example(request: _Request, example: Entry) -> dict[int, DualRole]:
    slots = {case: slot for slot, case in cased_slots(example) if slot.arg and slot.role}
    roles = {}
    for phrase in request.asked:
        if slot := slots.pop(case_id(phrase.case), None):
            roles[phrase.site.index] = DualRole(slot.arg, slot.role, "frame")
    return roles


class FrameChooser:
    def __init__(self, thesaurus: Thesaurus, analyzer: Analyzer) -> None:
        self.thesaurus = thesaurus
        self._model = analyzer.resources.model("frames", FrameModel.load)
        self._examples = Examples(thesaurus, analyzer.word_vectors, self._model.roles)

    def _request(self, analysis: Analysis, clause: Clause) -> _Request:
        sentence, states = analysis.sentence, analysis.states
        word = word_of_clause(self.thesaurus, sentence, clause)
        phrases = cased_phrases(sentence, clause, word)
        asked = [phrase for phrase in phrases if phrase.may_be_core]
        fillers, heads = [], []
        for phrase in asked:
            fillers.append(Filler(close_up(sentence[phrase.site.head])[-NOUN_LENGTH:], case_id(phrase.case)))
            heads.append(phrase.site.index)
        evidence = self._examples.evidence(word.frames or [NO_FRAME], {e.word for e in word.entries}, fillers)
        query = Query.of(self.thesaurus, clause.lemma, states[clause.index], states[heads], fillers, evidence)
        return _Request(sentence, word, phrases, asked, query)

    def _score(self, requests: Sequence[_Request]) -> Iterator[_Scores]:
        frames, numbered, named = (scores.softmax(-1).numpy() for scores in self._model([r.query for r in requests]))
        start = 0
        for request, probabilities in zip(requests, frames, strict=True):
            shape = len(request.query.evidence.frames), len(request.asked)
            rows = slice(start, start + shape[0] * shape[1])
            start = rows.stop
            yield _Scores(
                probabilities[: shape[0]],
                numbered[rows].reshape(*shape, numbered.shape[1]),
                named[rows].reshape(*shape, named.shape[1]),
            )

    def _add_slot_roles(self, roles: dict[int, DualRole], request: _Request, scores: _Scores, f: int) -> None:
        """The surest phrase chooses first, and no two have the same number."""
        numbered = scores.numbered[f]
        for a in np.argsort(-numbered.max(-1), kind="stable").tolist():
            phrase = request.asked[a]
            if phrase.site.index in roles or not (phrase.needs_no_slot or request.query.evidence.has_slot(f, a)):
                continue
            taken = {role.numbered for role in roles.values() if not role.is_adjunct}
            best = next(r for r in np.argsort(-numbered[a]).tolist() if ARGS[r] not in taken)
            name = self._model.roles[int(scores.named[f, a].argmax())]
            roles[phrase.site.index] = DualRole(ARGS[best], name, "frame", float(numbered[a, best]))

    def _add_other_roles(self, roles: dict[int, DualRole], request: _Request, frame: int) -> None:
        for phrase in request.phrases:
            index = phrase.site.index
            if phrase.case == CAUSER:
                roles[index] = rules.causer_role(self.thesaurus.frames.get(frame), request.word.entries, roles.values())
            elif phrase.case == AFFECTED:
                roles[index] = rules.AFFECTED_ROLE
            elif phrase.case.startswith("ArgM-"):
                roles[index] = rules.adjunct_role(phrase.case, "form")
            elif index not in roles:
                roles[index] = rules.guessed_adjunct(request.sentence, phrase.site)

    def _choice(self, request: _Request, scores: _Scores, f: int, added: Entry | None = None) -> FrameChoice:
        frame, nearest = request.query.evidence.frames[f], added or request.query.evidence.nearest[f]
        roles: dict[int, DualRole] = {}
        if added:
            roles = _roles_of_example(request, added)
        self._add_slot_roles(roles, request, scores, f)
        self._add_other_roles(roles, request, frame)
        cases = {phrase.site.index: phrase.case for phrase in request.phrases}
        return FrameChoice(frame or None, float(scores.frames[f]), nearest.example if nearest else None, roles, cases)

    def _choices(self, request: _Request, scores: _Scores) -> tuple[FrameChoice, ...]:
        if added := request.added_example():  # a reviewer's word outranks the network and the tables
            f = request.query.evidence.frames.index(added.frame)
            return (replace(self._choice(request, scores, f, added), probability=1.0),)
        best, *others = np.argsort(-scores.frames, kind="stable")[:_MOST_FRAMES].tolist()
        kept = [best, *(f for f in others if scores.frames[f] >= _LEAST_FRAME)]
        return tuple(self._choice(request, scores, f) for f in kept)

    def _choose(self, clauses: Sequence[tuple[Analysis, Clause]]) -> Iterator[tuple[FrameChoice, ...]]:
        for batch in chunks(clauses, BATCH_SIZE):
            requests = [self._request(analysis, clause) for analysis, clause in batch]
            yield from map(self._choices, requests, self._score(requests))

    @torch.inference_mode()
    def with_frames(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """The analyses with each clause's ``frames``."""
        choices = self._choose([(a, clause) for a in analyses for clause in a.clauses if clause.kind != "copula"])
        framed = []
        for analysis in analyses:
            clauses = []
            for clause in analysis.clauses:
                if clause.kind == "copula":
                    clause = replace(clause, frames=(rules.copula_frame(analysis.sentence, clause),))
                else:
                    clause = with_added_roleset(self.thesaurus, replace(clause, frames=next(choices)))
                clauses.append(clause)
            framed.append(replace(analysis, clauses=tuple(clauses)))
        return framed
