"""PT's two role layers, with English glosses."""

from __future__ import annotations

import tomllib

from rolebridge.resources.folders import bundled

_ROLES = tomllib.loads(bundled("roles", "pt.toml").read_text(encoding="utf-8"))
NUMBERED: tuple[str, ...] = tuple(_ROLES["numbered"])
ADJUNCTS: dict[str, str] = _ROLES["adjuncts"]
NAMED: dict[str, str] = _ROLES["named"]
_QUALIFIERS: dict[str, str] = _ROLES["qualifiers"]


def plain_role(named: str) -> str:
    """対象（人） -> 対象."""
    return named.partition("（")[0]


def gloss(named: str) -> str:
    """対象（人） -> "theme (person)"."""
    main = NAMED.get(plain_role(named), "")
    if qualifier := _QUALIFIERS.get(named.partition("（")[2].rstrip("）")):
        return f"{main} ({qualifier})"
    return main
