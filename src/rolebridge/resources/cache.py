"""Where resources lie: in the package, or in the user's cache."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    path = Path(os.environ.get("ROLEBRIDGE_CACHE") or platformdirs.user_cache_dir("rolebridge"))
    path.mkdir(parents=True, exist_ok=True)
    return path


def bundled(*parts: str) -> Path:
    """A file or folder that ships inside the package."""
    return Path(__file__).parent.joinpath(*parts)


def data_dir() -> Path:
    """Where the user's own work lies by default: annotations, and their extension of PT."""
    return Path(os.environ.get("ROLEBRIDGE_HOME") or platformdirs.user_data_dir("rolebridge"))
