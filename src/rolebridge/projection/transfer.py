"""Where each English label could land, and how strongly the alignment says so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from rolebridge.annotation import Argument, Predicate, Sentence, contains
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.languages.ud import base
from rolebridge.projection.draft import ArgumentCandidate, Landing, PredicateCandidate
from rolebridge.srl.analysis import Analysis

_FUNCTION_RELATIONS = ("det", "case", "mark", "aux", "fixed", "cc")
_CAUSING = ("make", "let", "have", "get", "force", "allow", "cause", "compel", "keep", "tell")
_COMPLEMENT_ROLES = ("ARG1", "ARG2", "ARGM-PRR", "C-ARG1")
_ADJUNCTS = ("ARGM-TMP", "ARGM-LOC", "ARGM-DIS", "ARGM-ADV", "ARGM-CAU", "ARGM-PRP", "ARGM-MNR", "ARGM-NEG")
_ENGLISH_GRAMMAR = ("R-", "C-", "V", "ARGM-LVB", "ARGM-PRR")  # roles that a translation has no reason to have

# Tuned on the Japanese development set.
_MOST_CLAUSES, _MOST_SITES = 2, 3  # the best that are candidates
_FAINT_PREDICATE, _FAINT_ARGUMENT = 0.06, 0.2  # the strengths up to which none is
_FAINT_LINK = 0.03  # weaker links add up to noise over a long span
_FAINT_SITE = 0.02
_FUNCTION_WEIGHT = 0.25  # articles and particles link up too freely to show where a phrase went
_FULL_SHARE = 0.45  # the summed strength from which a site counts as wholly linked
_SENT_POWER, _RECEIVED_POWER = 0.6, 0.4  # how far it matters that all of one span goes to the other, each way
_HEAD_SMOOTHING = 0.1
_NEGATION_STRENGTH = 0.95
_OWN_CLAUSE = 0.3  # the strength above which an English verb has a clause of its own


def _weights(sentence: Sentence) -> np.ndarray:
    weights = np.ones(len(sentence.tokens))
    for i, token in enumerate(sentence.tokens):
        if token.pos == "PUNCT":
            weights[i] = 0
        elif base(token) in _FUNCTION_RELATIONS:
            weights[i] = _FUNCTION_WEIGHT
    return weights


class _Transfer:
    def __init__(self, source: Sentence, target: Analysis, strength: np.ndarray) -> None:
        self.source, self.target, self.strength = source, target, strength
        self.rules = target.language
        weights = np.sqrt(_weights(source)[:, None] * _weights(target.sentence))
        self.weighted = np.where(strength > _FAINT_LINK, strength, 0) * weights

    def predicate_strength(self, predicate: Predicate, clause: Clause) -> float:
        tokens, columns = self.target.sentence.tokens, self.target.sentence.indices(clause.span)
        if clause.light_verb is not None:
            columns.append(clause.light_verb)
        following = columns[-1] + 1
        if following < len(tokens) and tokens[following].lemma in self.rules.verbalizers:
            columns.append(following)
        return min(1.0, float(self.strength[self.source.indices(predicate.span)][:, columns].sum()))

    def site_strength(self, rows: list[int], head: list[int], site: Site) -> float:
        """``rows`` are the English argument's tokens, and ``head`` those of its head."""
        table, columns = self.weighted, self.target.sentence.indices(site.span)
        shared = float(table[rows][:, columns].sum())
        if shared < _FAINT_SITE:
            return 0.0
        sent = shared / float(table[rows].sum())
        sent_by_head = float(table[head][:, columns].sum()) / (float(table[head].sum()) + _HEAD_SMOOTHING)
        received = shared / float(table[:, columns].sum())
        linked = min(1.0, shared / _FULL_SHARE)
        return float(linked * ((sent + sent_by_head) / 2) ** _SENT_POWER * received**_RECEIVED_POWER)

    def land(self, argument: Argument, siblings: Sequence[Argument], clause: Clause) -> ArgumentCandidate:
        if argument.role == "ARGM-NEG" and self.rules.negates_by_ending:
            endings = [Landing(site, _NEGATION_STRENGTH) for site in clause.sites if site.tie == "negation"]
            return ArgumentCandidate(argument, tuple(endings))
        rows, head = self.source.indices(argument.span), self.source.indices(argument.head)
        for sibling in siblings:
            if sibling.role == f"C-{argument.role}":
                rows += self.source.indices(sibling.span)
        landings = []
        for site in clause.sites:
            if site.tie in ("distant", "negation"):
                continue
            if (strength := self.site_strength(rows, head, site)) > _FAINT_ARGUMENT:
                landings.append(Landing(site, strength))
        landings.sort(key=lambda landing: -landing.strength)
        return ArgumentCandidate(argument, tuple(landings[:_MOST_SITES]))

    def governs(self, other: Predicate, predicate: Predicate) -> bool:
        """Whether one English predicate takes another as its complement."""
        if other.kind == "noun":
            return False
        above = self.source.tokens[self.source.indices(predicate.span)[0]].head
        is_above = above in self.source.indices(other.span)
        for argument in other.arguments:
            holds = argument.head == predicate.span or (is_above and contains(argument.span, predicate.span))
            if holds and argument.role in _COMPLEMENT_ROLES:
                return True
        return False

    def lent_arguments(self, governor: Predicate, predicate: Predicate, clause: Clause) -> Iterator[Argument]:
        """One Japanese verb often renders two English ones: 食べさせる "make eat", 行きたい "want to go"."""
        for other in self.target.clauses:
            if other is not clause and self.predicate_strength(governor, other) > _OWN_CLAUSE:
                return
        causing = "causative" in clause.voice and (governor.roleset or "").partition(".")[0] in _CAUSING
        own_spans = {argument.span for argument in predicate.arguments}
        for argument in governor.arguments:
            if causing and argument.role == "ARG0":
                yield replace(argument, role="ARGA")
            elif argument.role in _ADJUNCTS and argument.span not in own_spans:
                yield argument

    def arguments(self, predicate: Predicate, clause: Clause) -> Iterator[ArgumentCandidate]:
        for argument in predicate.arguments:
            if argument.role and not argument.role.startswith(_ENGLISH_GRAMMAR):
                yield self.land(argument, predicate.arguments, clause)
        for governor in self.source.predicates:
            if not self.governs(governor, predicate):
                continue
            for argument in self.lent_arguments(governor, predicate, clause):
                candidate = self.land(argument, (), clause)
                if candidate.landings:
                    yield replace(candidate, borrowed=True)

    def candidates(self, predicate: Predicate) -> Iterator[PredicateCandidate]:
        clauses = self.target.clauses
        ranked = sorted(((self.predicate_strength(predicate, c), n) for n, c in enumerate(clauses)), reverse=True)
        for strength, n in ranked[:_MOST_CLAUSES]:
            if strength > _FAINT_PREDICATE:
                yield PredicateCandidate(predicate, clauses[n], strength, tuple(self.arguments(predicate, clauses[n])))


def transfer(source: Sentence, target: Analysis, strength: np.ndarray) -> tuple[PredicateCandidate, ...]:
    """``strength`` is the alignment's: ``[source word, target word]``."""
    work = _Transfer(source, target, strength)
    candidates: list[PredicateCandidate] = []
    for predicate in source.predicates:
        if predicate.roleset:
            candidates += work.candidates(predicate)
    return tuple(candidates)
