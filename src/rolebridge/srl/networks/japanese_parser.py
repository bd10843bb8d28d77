"""The Japanese parser: phrase dependencies, then the case behind は, も and relative clauses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn

from rolebridge.annotation.clauses import Clause
from rolebridge.languages.japanese import trees
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.japanese.long_units import long_units
from rolebridge.languages.japanese.phrases import Phrase, read_words, split_phrases
from rolebridge.languages.japanese.postposed import attach_postposed
from rolebridge.languages.japanese.sites import find_clauses
from rolebridge.languages.japanese.units import asides
from rolebridge.languages.retokenize import heads_on
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.batching import by_length
from rolebridge.srl.decoding.cases import CASES, with_case_relations, with_cases, with_noun_cases
from rolebridge.srl.networks.japanese_features import CASE_FEATURES, case_features, word_features
from rolebridge.srl.networks.layers import NEVER, Arcs, PairScorer, Trunk, cross_entropy, hashed, joined, padded
from rolebridge.srl.networks.storage import Model

_GIVEN_ARC = 1000  # outweighs the network and the grammar's penalties, so that the user's tree is followed
_RARE = "0"  # the lowest grade of a valency, whose first grade is for を


@dataclass(slots=True)
class ParserInput:
    """A sentence on its way through the parser. Training fills in ``governors`` and ``cases``."""

    analysis: Analysis
    words: list[Word]
    phrases: list[Phrase]
    features: np.ndarray
    case_features: np.ndarray = field(default_factory=lambda: hashed([], CASE_FEATURES))
    governors: list[int] = field(default_factory=list)
    cases: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, analysis: Analysis) -> ParserInput:
        words = read_words(analysis.sentence)
        phrases = split_phrases(words)
        return cls(analysis, words, phrases, word_features(words, phrases))

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return self.analysis.clauses

    def attach(self, scores: Sequence[Sequence[float]]) -> None:
        """Take the best tree for scores ``[phrase, governor]``, and find its clauses."""
        self.attach_run(self.phrases, scores)
        sentence = trees.with_tree(self.analysis.sentence, self.phrases, self.words)
        clauses = tuple(find_clauses(sentence, self.phrases, self.words))
        self.analysis = replace(self.analysis, sentence=sentence, clauses=clauses)

    def attach_run(self, phrases: Sequence[Phrase], scores: Sequence[Sequence[float]]) -> None:
        """For the sentence's phrases, or those of one of its asides."""
        trees.attach_phrases(phrases, scores)
        attach_postposed(phrases, self.words)

    def grammar_scores(self, phrases: Sequence[Phrase]) -> Tensor:
        """What the grammar, and any tree of the user's, add to each arc."""
        scores = torch.tensor(trees.penalties(phrases, self.words))
        if self.analysis.given.parsed:
            heads = heads_on(self.analysis.given, self.analysis.sentence)
            for k, governor in enumerate(trees.governors(phrases, heads)):
                if governor is not None:
                    scores[k, governor] += _GIVEN_ARC
        return scores

    def finish(self, table: Sequence[Sequence[float]], valencies: Mapping[str, str]) -> Analysis:
        """``table`` is ``[site, case]``, for all the clauses' sites in order."""
        rows = iter(table)
        clauses = []
        for clause in self.clauses:
            own = list(islice(rows, len(clause.sites)))
            if clause.kind == "noun":
                transitive = not valencies.get(clause.lemma, "").startswith(_RARE)
                clauses.append(with_noun_cases(clause, transitive=transitive))
            else:
                clauses.append(with_cases(clause, own))
        units = long_units(self.analysis.sentence, self.phrases, self.words, clauses)
        sentence = replace(with_case_relations(self.analysis.sentence, clauses), long_units=units)
        return replace(self.analysis, sentence=sentence, clauses=tuple(clauses))


def _last_word(phrase: Phrase) -> int:
    return phrase.functions[-1].last if phrase.functions else phrase.end


class JapaneseParser(Model):
    kind = "japanese-parser"

    def __init__(self, valency: dict[str, str]) -> None:
        """``valency`` grades, for each lemma, how often training showed it with を and with に."""
        super().__init__()
        self.config = {"valency": valency}
        self.trunk = Trunk(hidden=160, depth=2, buckets=8192)
        self.arcs = Arcs(2 * self.trunk.width, width=160)
        self.pairs = PairScorer(self.trunk.width, width=128, buckets=8192, feature_width=32)
        self.case = nn.Linear(self.pairs.width, len(CASES))

    def describe(self, item: ParserInput) -> None:
        """Give a parsed sentence the features of its sites."""
        item.case_features = case_features(item.clauses, item.words, self.config["valency"])

    def _words(self, items: Sequence[ParserInput]) -> Tensor:
        return self.trunk([item.analysis.states for item in items], [item.features for item in items])

    def _arc_scores(self, x: Tensor, runs: Sequence[Sequence[Phrase]]) -> Tensor:
        """``[sentence, phrase, governor]``. A phrase is its head and its last function word."""
        heads, ends = [], []
        for run in runs:
            heads.append([phrase.head for phrase in run])
            ends.append(list(map(_last_word, run)))
        rows = torch.arange(len(x))[:, None]
        phrases = torch.cat([x[rows, padded(heads, 0)], x[rows, padded(ends, 0)]], -1)
        scores = self.arcs(phrases, torch.tensor(list(map(len, heads))))
        return scores.masked_fill(torch.ones(scores.shape[1:], dtype=torch.bool).tril(), NEVER)

    def _case_scores(self, x: Tensor, items: Sequence[ParserInput]) -> Tensor:
        """``[site, case]``."""
        predicates: list[tuple[int, int]] = []
        sites = []
        for row, item in enumerate(items):
            for clause in item.clauses:
                sites += [(row, site.index, len(predicates)) for site in clause.sites]
                predicates.append((row, clause.index))
        if not sites:
            return torch.zeros(0, len(CASES))
        rows, indices, owners = torch.tensor(sites).T
        predicate_rows, predicate_indices = torch.tensor(predicates).T
        features = joined([item.case_features for item in items])
        return self.case(self.pairs(x[predicate_rows, predicate_indices], x[rows, indices], owners, features))

    def loss(self, items: Sequence[ParserInput]) -> Tensor:
        x = self._words(items)
        cases = torch.tensor([case for item in items for case in item.cases], dtype=torch.long)
        scores = self._arc_scores(x, [item.phrases for item in items])
        arcs = cross_entropy(scores, padded([item.governors for item in items]))
        return arcs + cross_entropy(self._case_scores(x, items), cases)

    def _parse_asides(self, item: ParserInput, x: Tensor) -> None:
        for aside in asides(item.phrases):
            scores = self._arc_scores(x[None], [aside])[0].log_softmax(-1)
            item.attach_run(aside, (scores + item.grammar_scores(aside)).tolist())

    def _parse_batch(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        items = list(map(ParserInput.of, analyses))
        x = self._words(items)
        arcs = self._arc_scores(x, [item.phrases for item in items]).log_softmax(-1)
        for item, own, scores in zip(items, x, arcs, strict=True):
            self._parse_asides(item, own)
            size = len(item.phrases)
            item.attach((scores[:size, :size] + item.grammar_scores(item.phrases)).tolist())
            self.describe(item)
        tables = self._case_scores(x, items).softmax(-1).split([len(item.case_features) for item in items])
        valencies = self.config["valency"]
        return [item.finish(table.tolist(), valencies) for item, table in zip(items, tables, strict=True)]

    @torch.inference_mode()
    def parse(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """The analyses with trees, long units, and clauses whose sites have cases."""
        return by_length(analyses, lambda analysis: analysis.length, self._parse_batch)
