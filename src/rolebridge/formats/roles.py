"""One role has several spellings: ARGM-TMP here, AM-TMP in the CoNLL formats, ArgM-TMP in PT."""

from __future__ import annotations

import re
import warnings

_ROLE = re.compile(r"([RC]-)?A(?:RG)?(\d|A|M[-_][A-Z]+)(-[A-Z]+)?", re.IGNORECASE)


class DataWarning(UserWarning):
    """Something odd in a file that was kept as it is, or that the output format cannot hold."""


def long_role(label: str, where: str = "") -> str:
    """PropBank's own spelling. A label that is no role is kept, with a warning if ``where`` is given."""
    if match := _ROLE.fullmatch(label):
        return f"{match[1] or ''}ARG{match[2].replace('_', '-')}{match[3] or ''}".upper()
    if where and label not in ("V", "C-V"):
        warnings.warn(f"{where}: {label!r} is not a PropBank role; kept as it is.", DataWarning, stacklevel=2)
    return label


def short_role(role: str) -> str:
    return re.sub(r"^([RC]-)?ARG", r"\1A", role)


def is_core(role: str | None) -> bool:
    return role is not None and len(role) == 4 and role.startswith("ARG")
