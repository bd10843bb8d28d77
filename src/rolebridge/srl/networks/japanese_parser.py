"""The Japanese parser: phrase dependencies, then the case behind は, も and relative clauses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import torch
from torch import Tensor, nn

from rolebridge.annotation import Sentence
from rolebridge.annotation.clauses import Analysis, Case, Clause, Site
from rolebridge.languages.japanese import trees
from rolebridge.languages.japanese.adjuncts import bare_marker
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.japanese.long_units import long_units
from rolebridge.languages.japanese.phrases import Phrase, read_words, split_phrases
from rolebridge.languages.japanese.sites import find_clauses
from rolebridge.srl.networks.layers import (
    NEVER,
    Arcs,
    PairScorer,
    Trunk,
    batches,
    cross_entropy,
    hashed,
    joined,
    padded,
)
from rolebridge.srl.networks.storage import Model

CASES: tuple[Case, ...] = ("", "ga", "o", "ni", "topic", "time", "oblique")
_OVERT: dict[str, Case] = {"が": "ga", "を": "o", "に": "ni"}
_CASE_FEATURES = 12


@dataclass(slots=True)
class Reading:
    """A tokenised sentence on its way through the parser. Training fills in the answers."""

    sentence: Sentence
    words: list[Word]
    phrases: list[Phrase]
    features: np.ndarray
    governors: list[int] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    case_features: np.ndarray = field(default_factory=lambda: hashed([], _CASE_FEATURES))
    cases: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, sentence: Sentence) -> Reading:
        words = read_words(sentence)
        phrases = split_phrases(words)
        places = {phrase.head: phrase.category + phrase.marker for phrase in phrases}
        rows = (
            (w.tag, w.form, "" if w.is_a("名詞") and "副詞可能" not in w.tag else w.lexeme, places.get(i, ""))
            for i, w in enumerate(words)
        )
        return cls(sentence, words, phrases, hashed(rows, 4))


class JapaneseParser(Model):
    kind = "japanese-parser"

    def __init__(self, valency: dict[str, str]) -> None:
        """``valency`` grades, for each lemma, how often training showed it with を and with に."""
        super().__init__()
        self.config = {"valency": valency}
        self.trunk = Trunk(160, 2, buckets=8192)
        self.arcs = Arcs(2 * self.trunk.width, 160)
        self.pairs = PairScorer(self.trunk.width, 128, 8192, 32)
        self.case = nn.Linear(128, len(CASES))

    def describe(self, reading: Reading) -> None:
        """Find the clauses of a parsed sentence, and the features of their sites."""
        reading.clauses = find_clauses(reading.sentence, reading.phrases, reading.words)
        rows = []
        for clause in reading.clauses:
            valency = self.config["valency"].get(clause.lemma, "") + clause.kind + clause.voice
            filled = "".join(
                sorted({s.marker for s in clause.sites if s.tie == "direct"} & {"が", "を", "に", "は", "の"})
            )
            rivals = sorted(clause.sites, key=lambda s, at=clause.index: abs(s.index - at))  # type: ignore[misc]
            relative = any(s.tie == "relative" for s in clause.sites)
            for site in clause.sites:
                path, kind = site.path, site.category
                comma = "" if site.tie == "negation" else site.before_comma
                place = path + ("" if site.tie == "relative" else site.marker)
                rank = min(2, [s for s in rivals if s.marker == site.marker].index(site))
                rows.append(
                    (
                        *(
                            site.tie,
                            path,
                            place,
                            f"{place}{kind}",
                            f"{place}{filled}",
                            f"{place}{rank}{comma}{relative}",
                        ),
                        *(f"{site.tie}{valency}{filled}", f"{place}{clause.kind}{clause.voice}", f"{place}{valency}"),
                        f"{site.tie}{kind}{valency[:1]}{'を' in filled}",
                        f"{site.tie}{reading.words[site.index].lexeme}"
                        if site.tie == "relative" or kind == "time"
                        else "",
                        f"{site.tie}{site.marker if site.tie == 'direct' else ''}{clause.lemma}"
                        if clause.lemma in self.config["valency"]
                        else "",
                    )
                )
        reading.case_features = hashed(rows, _CASE_FEATURES)

    def _arc_scores(self, x: Tensor, readings: Sequence[Reading]) -> Tensor:
        rows = torch.arange(len(x))[:, None]
        heads = padded([[p.head for p in r.phrases] for r in readings], 0)
        ends = padded([[p.functions[-1].last if p.functions else p.end for p in r.phrases] for r in readings], 0)
        scores = self.arcs(
            torch.cat([x[rows, heads], x[rows, ends]], -1), torch.tensor([len(r.phrases) for r in readings])
        )
        return scores.masked_fill(torch.ones(scores.shape[1:], dtype=torch.bool).tril(), NEVER)

    def _case_scores(self, x: Tensor, readings: Sequence[Reading]) -> Tensor:
        clauses = [(b, clause) for b, reading in enumerate(readings) for clause in reading.clauses]
        sites = [(b, site.index, k) for k, (b, clause) in enumerate(clauses) for site in clause.sites]
        if not sites:
            return torch.zeros(0, len(CASES))
        rows, indices, owners = torch.tensor(sites).T
        predicates = x[[b for b, _ in clauses], [clause.index for _, clause in clauses]]
        return self.case(self.pairs(predicates, x[rows, indices], owners, joined([r.case_features for r in readings])))

    def loss(self, readings: Sequence[Reading], states: Sequence[Tensor]) -> Tensor:
        x = self.trunk(states, [reading.features for reading in readings])
        cases = torch.tensor([case for reading in readings for case in reading.cases], dtype=torch.long)
        arcs = cross_entropy(self._arc_scores(x, readings), padded([reading.governors for reading in readings]))
        return arcs + cross_entropy(self._case_scores(x, readings), cases)

    @torch.inference_mode()
    def parse(
        self, sentences: Sequence[Sentence], states: Sequence[Tensor], given: Sequence[Sequence[int | None] | None] = ()
    ) -> list[Analysis]:
        """``given`` holds, for a sentence that has one, the heads of a tree that the phrases must follow."""
        analyses = [Analysis(sentence) for sentence in sentences]
        for batch in batches([len(rows) for rows in states], 2000):
            readings = [Reading.of(sentences[i]) for i in batch]
            x = self.trunk([states[i] for i in batch], [reading.features for reading in readings])
            for i, reading, scores in zip(batch, readings, self._arc_scores(x, readings).log_softmax(-1), strict=True):
                size = len(reading.phrases)
                table = scores[:size, :size] + torch.tensor(trees.penalties(reading.phrases, reading.words))
                if given and (heads := given[i]):
                    for k, governor in enumerate(trees.governors(reading.phrases, heads)):
                        if governor is not None:
                            table[k, governor] += 1000
                trees.attach_phrases(reading.phrases, table.tolist())
                reading.sentence = trees.with_tree(reading.sentence, reading.phrases, reading.words)
                self.describe(reading)
            beliefs = iter(self._case_scores(x, readings).softmax(-1).tolist())
            for i, reading in zip(batch, readings, strict=True):
                clauses = [_with_cases(clause, [next(beliefs) for _ in clause.sites]) for clause in reading.clauses]
                units = long_units(reading.sentence, reading.phrases, reading.words, clauses)
                analyses[i] = Analysis(
                    replace(_with_relations(reading.sentence, clauses), long_units=units), tuple(clauses)
                )
        return analyses


def _with_cases(clause: Clause, beliefs: list[list[float]]) -> Clause:
    """Give ga and o to one site each, likeliest first. A case particle speaks for itself."""
    sites = [replace(site, belief=1 - belief[0]) for site, belief in zip(clause.sites, beliefs, strict=True)]
    choices = []
    for k, (site, belief) in enumerate(zip(sites, beliefs, strict=True)):
        if (
            site.tie == "direct"
            and site.marker.removeprefix("の") in ("が", "を")
            and (site.category != "verb" or site.marker != "が")
        ):
            overt = _OVERT[site.marker[-1]]
            choices.append((1 + belief[CASES.index(overt)] if site.belief > 0.05 else 0.0, k, overt))
        elif site.tie not in ("negation", "complement"):
            allowed = _possible_cases(site)
            choices += [
                (p, k, case) for case, p in zip(CASES, belief, strict=True) if case in allowed and site.belief > 0.5
            ]
    taken = set()
    for p, k, case in sorted(choices, reverse=True):
        if not sites[k].case and p > 0.12 and (case not in taken or p > 1 or case in ("time", "oblique")):
            sites[k] = replace(sites[k], case=case)
            taken.add(case)
    for k, site in reversed(list(enumerate(sites))):  # a topic is an argument, even where the network is unsure which
        if (
            site.tie == "direct"
            and not site.case
            and site.marker in ("は", "も", "のは")
            and site.category not in ("time", "adverb", "connective", "amount")
        ):
            free: list[Case] = [
                case
                for case in CASES
                if case in ("ga", "o", "topic")
                and case not in taken
                and (case != "o" or (clause.kind == "verb" and beliefs[k][2] > 0.1))
            ]
            if free and (site.category not in ("verb", "adjective", "clause") or site.marker == "のは"):
                sites[k] = replace(
                    site, case=max(free[:2], key=lambda case: beliefs[k][CASES.index(case)]) if "o" in free else free[0]
                )
                taken.add(sites[k].case)
    return replace(clause, sites=tuple(sites))


def _possible_cases(site: Site) -> tuple[str, ...]:
    """Only は, も and their kind hide a case; the particle of a site in another clause says nothing."""
    particle = bare_marker(site) if site.tie == "direct" else ""
    if particle in ("と", "で", "から", "まで", "より", "として", "によって", "において") or (
        site.quoted and site.tie == "direct"
    ):
        return "time", "oblique"
    return ("ni", "topic", "time", "oblique") if particle in ("に", "へ") else CASES[1:]


def _with_relations(sentence: Sentence, clauses: Sequence[Clause]) -> Sentence:
    """Correct the relations that the particle alone left open: 本は読んだ has an object."""
    tokens = list(sentence.tokens)
    for site in (site for clause in clauses for site in clause.sites if _hides_case(site)):
        if tokens[site.index].dep in ("nsubj", "obl"):
            dep = {"ga": "nsubj", "topic": "nsubj:outer", "o": "obj"}.get(site.case, "obl")
            tokens[site.index] = replace(tokens[site.index], dep=dep)
    return replace(sentence, tokens=tuple(tokens))


def _hides_case(site: Site) -> bool:
    return site.tie == "direct" and bool(site.case) and site.marker not in _OVERT
