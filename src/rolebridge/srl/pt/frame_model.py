"""The network that chooses a PT frame and gives its arguments both role layers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from rolebridge.languages.japanese.nouns import noun_kind
from rolebridge.resources.thesaurus import Thesaurus
from rolebridge.srl.encoder.labse import WIDTH
from rolebridge.srl.networks.layers import NEVER, Features, hashed, joined, mlp
from rolebridge.srl.networks.storage import Model
from rolebridge.srl.pt.evidence import FIT_FACTS, FRAME_FACTS, VOTERS, Evidence
from rolebridge.srl.pt.slots import ARGS, OBJECT, SUBJECT, Filler

NO_FRAME = 0  # the one candidate of a word that PT lacks
_SIZE, _FRAME_WIDTH, _PAIR_WIDTH, _JUDGE_WIDTH = 128, 64, 48, 48
_FRAME_FEATURES, _PAIR_FEATURES = 8, 9
_LEVELS = (1, 2, 3, 4)  # of PT's hierarchy


@dataclass(frozen=True, slots=True)
class Query:
    predicate: Tensor  # its encoder state
    arguments: Tensor  # [argument, WIDTH]
    evidence: Evidence
    frame_features: np.ndarray
    pair_features: np.ndarray  # a row for each (frame, argument)

    @classmethod
    def of(
        cls,
        thesaurus: Thesaurus,
        lemma: str,
        predicate: Tensor,
        states: Tensor,
        arguments: Sequence[Filler],
        evidence: Evidence,
    ) -> Query:
        """The weights depend on the spelling of every feature string here."""
        ending = next(filter(lemma.endswith, ("する", "だ", "い")), "")
        cases = {argument.case for argument in arguments}
        pattern = f"{sorted(cases | {SUBJECT})}{ending in ('だ', 'い')}"
        kinds = [noun_kind(argument.noun, "") for argument in arguments]
        frames, pairs = [], []
        for frame in evidence.frames:
            path = thesaurus.frames[frame].path if frame in thesaurus.frames else ()
            top, second, third, fourth = ("/".join(path[:depth]) for depth in _LEVELS)
            frames.append((top, second, third, fourth, str(frame), second + pattern, third + ending, pattern))
            for (noun, case), kind in zip(arguments, kinds, strict=True):
                place = f"{case}{OBJECT in cases}"
                own = (str(case), f"{case}{pattern}", place + kind, f"{case}{noun[-1:]}", place + kind + second)
                pairs.append((*own, place + second, place + third, place + fourth, f"{place}{frame}"))
        return cls(predicate, states, evidence, hashed(frames, _FRAME_FEATURES), hashed(pairs, _PAIR_FEATURES))


class FrameModel(Model):
    kind = "frame-model"

    def __init__(self, roles: list[str]) -> None:
        super().__init__()
        self.config, self.roles = {"roles": roles}, roles
        self.drop = nn.Dropout(0.3)
        self.predicate, self.argument = nn.Linear(WIDTH, _SIZE), nn.Linear(WIDTH, 2 * _SIZE)
        self.frames, self.pairs = Features(4096, _FRAME_WIDTH, 0.3), Features(8192, _PAIR_WIDTH, 0.3)
        self.frame = nn.Linear(_FRAME_WIDTH, 2 * _SIZE)
        votes = VOTERS * (len(ARGS) + len(roles))
        self.facts = nn.Linear(_PAIR_WIDTH + FIT_FACTS + votes, _SIZE)
        self.hidden = nn.Sequential(nn.LeakyReLU(0.1), nn.Dropout(0.2), mlp(_SIZE, _SIZE))
        self.arg, self.role = nn.Linear(_SIZE, len(ARGS) + VOTERS), nn.Linear(_SIZE + len(ARGS), len(roles) + VOTERS)
        self.fit = nn.Sequential(mlp(FIT_FACTS + 1, _JUDGE_WIDTH), nn.Linear(_JUDGE_WIDTH, 1))
        self.choose = nn.Sequential(mlp(FRAME_FACTS + 1, _JUDGE_WIDTH), nn.Linear(_JUDGE_WIDTH, 1))

    def forward(self, queries: Sequence[Query]) -> tuple[Tensor, Tensor, Tensor]:
        """Frame scores ``[query, frame]``, then both role layers' scores for every (query, frame, argument)."""

        def stacked(name: str, keep: int) -> Tensor:
            arrays = (getattr(query.evidence, name) for query in queries)
            return torch.from_numpy(np.concatenate([a.reshape(-1, *a.shape[a.ndim - keep :]) for a in arrays]))

        candidates: list[tuple[int, int]] = []
        pairs, start = [], 0
        for q, query in enumerate(queries):
            for f in range(len(query.evidence.frames)):
                pairs += [(len(candidates), start + a) for a in range(len(query.arguments))]
                candidates.append((q, f))
            start += len(query.arguments)
        owners, columns = torch.tensor(candidates).T
        candidate, argument = torch.tensor(pairs, dtype=torch.long).view(-1, 2).T
        predicates = self.predicate(2 * self.drop(torch.stack([query.predicate for query in queries])))[owners]
        nouns, noun_keys = self.argument(2 * self.drop(torch.cat([query.arguments for query in queries])))[
            argument
        ].chunk(2, -1)
        frames, frame_keys = self.frame(self.frames(joined([query.frame_features for query in queries]))).chunk(2, -1)
        fit_facts, arg_votes, role_votes = stacked("fit_facts", 1), stacked("arg_votes", 2), stacked("role_votes", 2)
        features = self.pairs(joined([query.pair_features for query in queries]))
        facts = self.facts(torch.cat([features, fit_facts, arg_votes.flatten(1), role_votes.flatten(1)], -1))
        hidden = self.hidden(nouns + facts + (frames + predicates / 2)[candidate])
        args = _with_votes(self.arg(hidden), arg_votes)
        roles = _with_votes(self.role(torch.cat([hidden, 3 * args.softmax(-1).detach()], -1)), role_votes)
        affinity = (noun_keys * frame_keys[candidate]).mean(-1, keepdim=True)
        fits = 2 * self.fit(torch.cat([2 * fit_facts, affinity], -1)) + 4 * affinity
        prior = (predicates * frame_keys).mean(-1, keepdim=True)
        total = 2 * self.choose(torch.cat([2 * stacked("frame_facts", 1), prior], -1)) + 2 * prior
        scores = torch.full((len(queries), int(columns.max()) + 1), NEVER)
        scores[owners, columns] = total.float().index_add(0, candidate, fits.float())[:, 0]
        return scores, args, roles


def _with_votes(output: Tensor, votes: Tensor) -> Tensor:
    """The last outputs say how far to trust each kind of vote."""
    trust = 2 + output[:, -VOTERS:, None].float()
    return output[:, :-VOTERS].float() + (trust * votes.sqrt()).sum(1)
