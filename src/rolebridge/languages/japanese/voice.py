"""Undoing voice: the case that each argument would have with the plain, active verb."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.annotation.clauses import Site
from rolebridge.languages.japanese.adjuncts import bare_marker

CAUSER, AFFECTED = "causer", "affected"  # the arguments that a voice adds
_SURFACE = {"ga": "が", "o": "を", "ni": "に", "topic": "は"}
_PLAIN_ENDING = dict(zip("かがさたなばまらわ", "くぐすつぬぶむるう", strict=True))


@dataclass(frozen=True, slots=True)
class Valency:
    """The shares of a verb's PT examples that have an を slot, a に slot and two subjects."""

    o: float = 0.6  # a word that PT lacks is most often transitive
    ni: float = 0.0
    topic: float = 0.0


def short_causative(lemma: str) -> str | None:
    """困らす -> 困る."""
    return lemma[:-2] + _PLAIN_ENDING[lemma[-2]] if lemma.endswith("す") and lemma[-2:-1] in _PLAIN_ENDING else None


def active_cases(sites: list[Site], voice: str, valency: Valency) -> list[str]:
    """For each site a particle, CAUSER or AFFECTED."""
    cases = [_SURFACE.get(site.case) or ("" if site.tie == "relative" else bare_marker(site)) for site in sites]
    cases = ["と" if site.quoted else case for case, site in zip(cases, sites, strict=True)]
    voices = voice.split("+")

    def move(changes: dict[str, str]) -> None:
        """Each change applies to one phrase: a person before a thing, then the one nearest the verb."""
        order = sorted(range(len(sites)), key=lambda k: (sites[k].category != "person", -sites[k].index))
        for k, new in [(k, new) for old, new in changes.items() for k in [k for k in order if cases[k] == old][:1]]:
            cases[k] = new

    def doer() -> str:
        """The particle of the demoted subject. A place or a time in に is not one."""
        kinds = {case: site.category for case, site in zip(cases, sites, strict=True)}
        if "によって" in kinds:
            return "によって"
        goal = valency.ni > 0.4 and kinds.get("に") != "person" and valency.o > 0.3
        if "に" in kinds and kinds["に"] not in ("place", "time", "adjective", "verb") and not goal:
            return "に"
        return "から" if kinds.get("から") == "person" else "none"

    if "causative" in voices and "passive" in voices:
        move({doer(): CAUSER})
    elif "causative" in voices:
        causee = doer() if "を" not in cases or valency.o > 0.3 else "none"
        move({"が": CAUSER, causee if causee != "none" or valency.o > 0.5 else "を": "が"})
    elif "passive" in voices:
        direct = "を" if valency.o > 0.15 and "を" not in cases else "に" if valency.ni > 0.5 else AFFECTED
        move({"が": direct, doer(): "が"})
    elif "benefactive" in voices:
        move({"が": AFFECTED, doer(): "が"})
    elif "を" not in cases and valency.o > 0.3 and {"potential", "desiderative", "resultative"} & set(voices):
        thing = any(case == "が" and site.category != "person" for case, site in zip(cases, sites, strict=True))
        move({"が": "を", "は": "が"} if "は" in cases or thing else {})
    if "が" not in cases:
        move({"は": "が"})
    elif "は" in cases and "を" not in cases and valency.o > 0.8 and not valency.topic:
        move({"が": "を", "は": "が"})
    return cases
