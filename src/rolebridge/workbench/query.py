"""What a visitor searches for, in PT or in a corpus."""

from __future__ import annotations

from dataclasses import dataclass

from rolebridge.annotation.roles import long_role
from rolebridge.languages.normalize import plain
from rolebridge.resources.pt_roles import gloss, plain_role
from rolebridge.resources.thesaurus import Entry

MAX_QUERY = 100  # characters in each part


@dataclass(frozen=True, kw_only=True)
class Query:
    """Every part that is filled in must hold. The role and the particle must hold of one argument."""

    word: str = ""  # Japanese, in any form; or an English verb or roleset
    roleset: str = ""  # an English verb or roleset, to combine with a Japanese word
    frame: int | None = None
    role: str = ""  # numbered (Arg1, ARGM-CAU) or named (原因, cause)
    particle: str = ""

    @property
    def asks_for_argument(self) -> bool:
        return bool(self.role.strip() or self.particle.strip())

    def words(self) -> tuple[str, str]:
        """The Japanese and the English part."""
        word, english = plain(self.word[:MAX_QUERY]).strip(), self.roleset[:MAX_QUERY].strip()
        if word.isascii() and not english:
            return "", word
        return word, english

    def fits_slots(self, entry: Entry) -> bool:
        if not self.asks_for_argument:
            return True
        for slot in entry.slots:
            if role_matches(self.role, slot.arg, slot.role) and self.particle.strip() in ("", *slot.particles):
                return True
        return False


def role_matches(wanted: str, *labels: str | None) -> bool:
    """Whether any label is the wanted role, in any spelling or by its English gloss. All match an empty one."""
    wanted = wanted.strip()
    if not wanted:
        return True
    accepted = {wanted.lower(), long_role(wanted).lower()}
    for label in filter(None, labels):
        spellings = (label, long_role(label), plain_role(label), gloss(label), gloss(plain_role(label)))
        if accepted.intersection(map(str.lower, spellings)):
            return True
    return False
