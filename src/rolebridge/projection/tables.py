"""Counting the lexicon and the PT correspondences in a first pass over a corpus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from rolebridge.annotation.roles import is_core
from rolebridge.projection.transfer import Draft, is_helper
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.tables import Table, Tables, slot_keys


def _with_function(label: str, roleset: str, propbank: PropBank) -> str:
    """ARG2 of give.01 is "ARG2:GOL": function tags let what was counted for one verb hold for another."""
    entry = propbank.get(roleset) if is_core(label) else None
    return next((f"{label}:{role.function}" for role in entry.roles if role.label == label), label) if entry else label


def _rounded(table: Mapping[str, Mapping[str, float]], least: float) -> Table:
    rows = (
        (key, {k: round(n, 1) for k, n in sorted(counts.items()) if n >= least})
        for key, counts in sorted(table.items())
    )
    return {key: counts for key, counts in rows if counts}


def _by_frame(senses: Table) -> Table:
    frames: Table = defaultdict(lambda: defaultdict(float))
    for key, counts in senses.items():
        for roleset, count in counts.items():
            frames[key.partition("|")[0]][roleset] += count
    return frames


def _sharpened(senses: Table) -> Table:
    """Move a word's count of a roleset towards those of its frames whose other words have that roleset too."""
    first, shares = Tables("", frames=_by_frame(senses), senses=senses), defaultdict(list)
    for key, counts in senses.items():
        frame, _, lemma = key.partition("|")
        for roleset, count in counts.items():
            shares[lemma, roleset].append((key, count, count * first.support(roleset, int(frame), lemma)))
    result: Table = defaultdict(dict)
    for (_, roleset), entries in shares.items():
        scale = sum(count for _, count, _ in entries) / max(sum(weight for _, _, weight in entries), 1e-9)
        for key, _, weight in entries:
            result[key][roleset] = weight * scale
    return result


def learn_tables(drafts: Iterable[Draft], lang: str, propbank: PropBank | None) -> Tables:
    """Count each clause's best-aligned English predicate, weighted by the alignment."""
    lexicon, senses, slots = (defaultdict[str, dict[str, float]](lambda: defaultdict(float)) for _ in range(3))
    pairs = 0
    for draft in drafts:
        pairs += 1
        meaningful = sorted((c for c in draft.candidates if not is_helper(c, draft)), key=lambda c: c.strength)
        for number, candidate in {c.number: c for c in meaningful if c.strength > 0.2}.items():
            roleset, weight = candidate.source.roleset or "", candidate.strength * candidate.source.confidence
            lexicon[draft.target.clauses[number].lemma][roleset] += weight
            for reading in draft.readings[number] if draft.readings and propbank else ():
                if reading.frame:
                    senses[f"{reading.frame}|{draft.target.clauses[number].lemma}"][roleset] += (
                        weight * reading.probability
                    )
                for landing in candidate.landings:
                    site, strength = landing.sites[0] if landing.sites else (None, 0)
                    if site and propbank and strength > 0.5 and site.index in reading.roles:
                        general, *particular = slot_keys(roleset, reading, site.index)
                        label, share = landing.source.role or "", weight * strength * reading.probability
                        slots[general][_with_function(label, roleset, propbank)] += share
                        for key in particular:
                            slots[key][label] += share
    sharpened = _sharpened(senses)
    return Tables(
        lang,
        pairs,
        _rounded(lexicon, 0.3),
        _rounded(_by_frame(sharpened), 0.5),
        _rounded(sharpened, 0.3),
        _rounded(slots, 0.5),
    )
