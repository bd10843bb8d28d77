"""Native Japanese analysis: a PT frame for each predicate, and both of PT's roles for each argument."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import torch
from torch import Tensor

from rolebridge.annotation import Argument, Predicate, Sentence
from rolebridge.annotation.clauses import Analysis, Clause, DualRole, FrameReading, Site
from rolebridge.languages.japanese import adjuncts
from rolebridge.languages.japanese.voice import AFFECTED, CAUSER, Valency, active_cases, short_causative
from rolebridge.resources.cache import bundled
from rolebridge.resources.pt_roles import ADJUNCTS
from rolebridge.resources.thesaurus import Entry, Thesaurus
from rolebridge.srl.encoder.labse import Encoder
from rolebridge.srl.pt.evidence import ARGS, CASES, Examples, case_id, slot_cases
from rolebridge.srl.pt.frame_model import NO_FRAME, FrameModel, Query

SURFACE_CASES = {"ga": "ga", "topic": "ga", "o": "o", "ni": "ni"}
_ALWAYS_CORE = ("が", "を", "は")
_BECOMING = ("なる", "成る", "する", "見える", "思う", "感じる")
_PRX = ("ArgM-PRX", "連語", 1.0)


@dataclass(frozen=True, slots=True)
class _Plan:
    sentence: Sentence
    sites: list[Site]
    cases: list[str]
    asked: list[int]  # the sites that the network labels
    entries: list[Entry]
    query: Query


@cache
def shipped_frame_model() -> FrameModel:
    return FrameModel.load(bundled("models", "frames"))


def _adjunct(name: str, confidence: float) -> DualRole:
    return f"ArgM-{name}", ADJUNCTS[f"ArgM-{name}"], confidence


def is_argument(site: Site) -> bool:
    return site.tie == "direct" or (site.tie in ("relative", "shared") and bool(site.case))


class DualRoles:
    def __init__(self, thesaurus: Thesaurus, encoder: Encoder, model: FrameModel | None = None) -> None:
        self.thesaurus, self.model = thesaurus, model or shipped_frame_model()
        self.examples = Examples(thesaurus, encoder, self.model.roles)

    def entries(self, sentence: Sentence, clause: Clause) -> tuple[list[Entry], str]:
        """The clause's PT entries, and its voice as seen from their headword."""
        token = sentence.tokens[clause.index]
        standard = clause.lemma.replace(token.lemma, token.lexeme or token.lemma)
        if entries := self.thesaurus.lookup(clause.lemma, standard, reading=token.reading):
            # A word in kana may be another word than PT's: いらない is 要る, not いる "to be".
            same = [entry for entry in self.thesaurus.by_headword.get(standard, ()) if entry.reading == token.reading]
            homophone = clause.lemma[0] < "ァ" and same and {e.frame for e in same}.isdisjoint(e.frame for e in entries)
            return same if homophone else entries, clause.voice
        whole = token.lemma == clause.lemma and len(token.reading) > 3  # a long native word has few homophones
        if whole and (entries := self.thesaurus.by_reading.get(token.reading, [])):
            return entries, clause.voice
        if (plain := short_causative(clause.lemma)) and (entries := self.thesaurus.lookup(plain)):
            return entries, "+".join(filter(None, ("causative", clause.voice)))
        return [], clause.voice

    def _plan(self, sentence: Sentence, clause: Clause, states: Tensor) -> _Plan:
        entries, voice = self.entries(sentence, clause)
        patterns = [slot_cases(entry) for entry in entries]
        shares = (sum(case_id(p) in cases for cases in patterns) / len(patterns) for p in "をには")
        valency = Valency(*shares) if entries else Valency(0.6 * (clause.kind == "verb"))
        sites = [site for site in clause.sites if is_argument(site)]
        if clause.lemma in _BECOMING:  # in きれいにする and 高くなる the adjective is the result, not the manner
            nearest = max((site for site in sites if site.tie == "direct"), key=lambda site: site.index, default=None)
            sites = [
                replace(s, case="ni")
                if s is nearest and s.category == "adjective" and s.marker in ("に", "には", "連用形")
                else s
                for s in sites
            ]
        certain = [adjuncts.certain_adjunct(site, sentence[site.span], sentence[site.head]) for site in sites]
        open_cases = iter(active_cases([s for s, role in zip(sites, certain, strict=True) if not role], voice, valency))
        cases = [f"ArgM-{role}" if role else next(open_cases) for role in certain]
        cases = [
            "に" if case == "連用形" else "を" if not case and site.marker.endswith("か") else case
            for case, site in zip(cases, sites, strict=True)
        ]
        known = {case for pattern in patterns for case in pattern} | {
            case_id(p) for e in entries for s in e.slots for p in s.particles
        }
        asked = [
            k
            for k, case in enumerate(cases)
            if case_id(case) and _may_be_core(sites[k], case, case_id(case) in known, bool(entries))
        ]
        arguments = [(sentence[sites[k].head][-6:], case_id(cases[k])) for k in asked]
        frames = list(dict.fromkeys(entry.frame for entry in entries)) or [NO_FRAME]
        evidence = self.examples.evidence(frames, {entry.reading or entry.headword for entry in entries}, arguments)
        query = Query.of(
            self.thesaurus,
            clause.lemma,
            states[clause.index],
            states[[sites[k].index for k in asked]],
            arguments,
            evidence,
        )
        return _Plan(sentence, sites, cases, asked, entries, query)

    def _reading(self, plan: _Plan, f: int, probability: float, args: np.ndarray, names: np.ndarray) -> FrameReading:
        frame, roles = plan.query.evidence.frames[f], dict[int, DualRole]()
        for a in np.argsort(-args.max(-1), kind="stable").tolist():  # the surest argument chooses first
            k = plan.asked[a]
            if (
                plan.cases[k] in _ALWAYS_CORE
                or plan.query.evidence.fit_facts[f, a, 0]
                or _is_partner(plan.sites[k], plan.cases[k])
            ):
                taken = {arg for arg, _, _ in roles.values() if not arg.startswith("ArgM")}
                best = next(r for r in np.argsort(-args[a]).tolist() if ARGS[r] not in taken)
                name = self.model.roles[int(names[a].argmax())]
                roles[plan.sites[k].index] = ARGS[best], name, float(args[a, best])
        subjects = {
            s.arg
            for e in plan.entries
            if e.frame == frame
            for s, c in zip(e.slots, slot_cases(e), strict=True)
            if CASES[c] == "が"
        }
        for site, case in zip(plan.sites, plan.cases, strict=True):
            if case == CAUSER:
                # 発展する has no agent, so the causer of 発展させる takes the frame's free Arg0.
                free = bool(subjects) and "Arg0" not in subjects and all(arg != "Arg0" for arg, _, _ in roles.values())
                usual = self.thesaurus.frames[frame].names.get("Arg0") if frame in self.thesaurus.frames else None
                roles[site.index] = ("Arg0", usual[0] if usual else "使役", 0.8) if free else ("ArgA", "使役者", 0.9)
            elif case == AFFECTED:
                roles[site.index] = "ArgE", "経験者", 0.7
            elif case.startswith("ArgM-"):
                roles[site.index] = _adjunct(case[5:], 0.8)
            elif site.index not in roles:
                roles[site.index] = _adjunct(adjuncts.likely_adjunct(site, plan.sentence[site.span]), 0.6)
        nearest = plan.query.evidence.nearest[f]
        cases = {site.index: case for site, case in zip(plan.sites, plan.cases, strict=True)}
        return FrameReading(frame or None, probability, nearest.example if nearest else None, roles, cases)

    @torch.inference_mode()
    def read(self, analyses: Sequence[Analysis], states: Sequence[Tensor]) -> list[list[list[FrameReading]]]:
        """For each sentence and clause, its readings, likeliest first."""
        results = [
            [[_copula(a.sentence, clause)] if clause.kind == "copula" else [] for clause in a.clauses] for a in analyses
        ]
        places = [
            (i, c) for i, a in enumerate(analyses) for c, clause in enumerate(a.clauses) if clause.kind != "copula"
        ]
        for at in range(0, len(places), 256):
            plans = [
                self._plan(analyses[i].sentence, analyses[i].clauses[c], states[i]) for i, c in places[at : at + 256]
            ]
            frames, args, names = (scores.softmax(-1).numpy() for scores in self.model([plan.query for plan in plans]))
            offset = 0
            for (i, c), plan, probabilities in zip(places[at : at + 256], plans, frames, strict=True):
                size = len(plan.asked)
                for f in np.argsort(-probabilities, kind="stable")[: min(6, len(plan.query.evidence.frames))].tolist():
                    if probabilities[f] < 0.02 and results[i][c]:
                        break
                    rows = slice(offset + f * size, offset + (f + 1) * size)
                    results[i][c].append(self._reading(plan, f, float(probabilities[f]), args[rows], names[rows]))
                offset += size * len(plan.query.evidence.frames)
        return results


def _is_result(site: Site, case: str) -> bool:
    return case == "に" and site.case == "ni" and site.category == "adjective"


def _is_partner(site: Site, case: str) -> bool:
    """A person in に, or a quotation, is seldom an adjunct, even where PT lists no slot for it."""
    return (case == "に" and site.category == "person") or site.quoted or _is_result(site, case)


def _may_be_core(site: Site, case: str, in_entries: bool, word_known: bool) -> bool:
    if site.category in ("verb", "clause", "adjective") and case not in _ALWAYS_CORE and not (site.case or site.quoted):
        return False  # the case model took it for an adverbial clause
    return (
        case in _ALWAYS_CORE
        or in_entries
        or _is_partner(site, case)
        or (case in ("に", "へ", "から") and (word_known or site.case == "ni"))
    )


def _copula(sentence: Sentence, clause: Clause) -> FrameReading:
    roles: dict[int, DualRole] = {}
    for site in clause.sites:
        if site.tie == "complement":
            roles[site.index] = "Arg2", "補語相当（は）", 0.9
        elif site.case == "ga":
            roles[site.index] = "Arg1", "対象", 0.9
        elif is_argument(site):
            text = sentence[site.span]
            roles[site.index] = _adjunct(
                adjuncts.certain_adjunct(site, text, sentence[site.head]) or adjuncts.likely_adjunct(site, text), 0.6
            )
    return FrameReading(None, 1.0, None, roles, {})


def with_pt_layer(
    sentence: Sentence, clause: Clause, predicate: Predicate, reading: FrameReading, *, complete: bool
) -> list[Predicate]:
    """A predicate with PT's frame and roles beside its PropBank labels.

    With ``complete``, arguments that have only PT roles are added. A light verb gives two predicates:
    the noun with the PropBank layer, and する with PT's.
    """
    labelled, arguments = {argument.head: argument for argument in predicate.arguments}, []
    for site in clause.sites:
        role, argument = reading.roles.get(site.index), labelled.pop(site.head, None)
        if argument is None and role and complete:
            argument = Argument(site.span, site.head, confidence=round(role[2], 4), origin="predicted")
        if argument:
            pt_arg, pt_role = role[:2] if role else (None, None)
            arguments.append(replace(argument, pt_arg=pt_arg, pt_role=pt_role, case=SURFACE_CASES.get(site.case)))
    arguments = sorted([*arguments, *labelled.values()], key=lambda argument: argument.span)
    whole = replace(predicate, pt_frame=reading.frame, pt_example=reading.example, arguments=tuple(arguments))
    if clause.light_verb is None or clause.noun is None:
        return [whole]
    noun = Argument(clause.noun.span, clause.noun.head, None, *_PRX[:2], "o", origin="predicted")
    native = [replace(a, role=None, origin="predicted") for a in arguments if a.pt_arg] + [noun]
    verb = replace(
        whole,
        span=sentence.tokens[clause.light_verb].span,
        roleset=None,
        confidence=round(reading.probability, 4),
        origin="predicted",
        arguments=tuple(sorted(native, key=lambda argument: argument.span)),
    )
    return [replace(whole, arguments=tuple(a for a in arguments if a.role)), verb]
