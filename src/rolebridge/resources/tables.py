"""What `learn` counts in a corpus: the translation lexicon, and how PropBank and PT correspond."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from rolebridge.annotation.clauses import FrameReading
from rolebridge.annotation.roles import is_core
from rolebridge.errors import InputError
from rolebridge.formats.output import write_text
from rolebridge.formats.text import PathLike, open_bytes
from rolebridge.resources.cache import bundled
from rolebridge.resources.propbank import PropBank
from rolebridge.resources.pt_roles import plain_role

FORMAT, VERSION = "rolebridge-tables", 1
FILE = "tables.json.gz"
_TRUST = 3.0  # the counts that a general table is worth beside a particular one

Table = dict[str, dict[str, float]]


def slot_keys(roleset: str, reading: FrameReading, site: int) -> tuple[str, str, str]:
    """A PT slot, from its most general description to its most particular."""
    arg, named, _ = reading.roles[site]
    case = reading.cases.get(site, "")
    return f"{arg}|{plain_role(named)}|{case}", f"{roleset}|{case}", f"{roleset}|{reading.frame}|{arg}"


@dataclass
class Tables:
    lang: str
    pairs: int = 0
    lexicon: Table = field(default_factory=dict)  # lemma -> roleset
    frames: Table = field(default_factory=dict)  # PT frame -> roleset
    senses: Table = field(default_factory=dict)  # "PT frame|lemma" -> roleset: each word's part of ``frames``
    slots: Table = field(default_factory=dict)  # PT slot -> PropBank role
    version: str = "unsaved"

    @cached_property
    def roleset_counts(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for counts in self.lexicon.values():
            totals.update(counts)
        return totals

    def role_probability(
        self, label: str, roleset: str, reading: FrameReading, site: int, propbank: PropBank
    ) -> float | None:
        """How likely a role is for the PT slot that a site fills; None where PT or the counts are silent."""
        if site not in reading.roles:
            return None
        general, *particular = (self.slots.get(key, {}) for key in slot_keys(roleset, reading, site))
        entry = propbank.get(roleset)
        own = {f"{role.label}:{role.function}" for role in entry.roles} if entry else set()
        weights: Counter[str] = Counter()
        for key, count in general.items():
            role = key.partition(":")[0]
            if not is_core(role) or key in own or not own:
                weights[role] += count  # type: ignore[assignment]
            elif any(other.startswith(role) for other in own):
                weights[role] += count / 5  # type: ignore[assignment]
        if (total := sum(weights.values())) < 5:
            return None
        probability = (weights[label] + 0.2) / (total + 1)
        for counts in particular:
            probability = (counts.get(label, 0) + _TRUST * probability) / (sum(counts.values()) + _TRUST)
        return probability

    def frame_share(self, roleset: str, frame: int | None) -> float | None:
        """A roleset's count in a frame, over that of the frame's commonest."""
        counts = self.frames.get(str(frame))
        return counts.get(roleset, 0) / (max(counts.values()) + 1) if counts else None

    def _others(self, frame: int | None, lemma: str) -> dict[str, float]:
        """The rolesets of a frame's other words."""
        own = self.senses.get(f"{frame}|{lemma}", {})
        return {
            r: rest for r, count in self.frames.get(str(frame), {}).items() if (rest := count - own.get(r, 0)) > 0.3
        }

    def support(self, roleset: str, frame: int | None, lemma: str) -> float:
        """How far the frame's other words share a roleset: 来る is "come" in the frame of 着く, not of 降る."""
        own = self.senses.get(f"{frame}|{lemma}", {}).get(roleset, 0)
        rest = max(0.0, self.frames.get(str(frame), {}).get(roleset, 0) - own)
        return 0.15 + rest / (rest + 4)

    def best_reading(self, readings: Sequence[FrameReading], roleset: str | None, lemma: str) -> FrameReading:
        return max(
            readings, key=lambda reading: reading.probability * self.support(roleset or "", reading.frame, lemma)
        )

    def suggestions(self, lemma: str, frames: Iterable[int]) -> dict[str, float]:
        """The rolesets that projection gave to the other words of a word's frames, with their shares."""
        shares: Counter[str] = Counter()
        for counts in (tables := [self._others(frame, lemma) for frame in frames]):
            total = sum(counts.values()) + 1
            shares.update({roleset: count / total / len(tables) for roleset, count in counts.items()})
        return dict(shares.most_common(6))

    def role_links(self, roleset: str, frame: int) -> Table:
        """PT's numbered role -> PropBank role -> count."""
        prefix = f"{roleset}|{frame}|"
        return {
            key.removeprefix(prefix): counts for key, counts in sorted(self.slots.items()) if key.startswith(prefix)
        }

    def save(self, folder: PathLike) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        content = {name: getattr(self, name) for name in ("lang", "pairs", "lexicon", "frames", "senses", "slots")}
        with write_text(Path(folder, FILE)) as out:
            json.dump({"format": FORMAT, "version": VERSION} | content, out, ensure_ascii=False, separators=(",", ":"))


def load_tables(folder: PathLike) -> Tables:
    path = Path(folder, FILE)
    if not path.is_file():
        raise InputError(f"{folder} holds no {FILE}. Name a folder that `rolebridge learn` wrote.")
    with open_bytes(path) as stream:
        content = stream.read()
    try:
        data = json.loads(content)
        if data.pop("format") != FORMAT or data.pop("version") > VERSION:
            raise ValueError("another format, or a newer version")
        return Tables(**data, version=hashlib.sha256(content).hexdigest()[:12])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} cannot be read ({error}). Run `rolebridge learn` again, or upgrade.") from None


@cache
def shipped_tables(lang: str) -> Tables:
    """Empty for a language that ships none: the lexicon filter then has nothing against any label."""
    folder = bundled("tables", lang)
    return load_tables(folder) if folder.is_dir() else Tables(lang, version="none")
