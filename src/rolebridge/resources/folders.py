"""Where resources lie: in the package, in the user's cache, and among the user's own work."""

from __future__ import annotations

import os
from importlib.resources import files
from pathlib import Path

import platformdirs


def bundled(*parts: str) -> Path:
    """A file or folder that ships inside the package."""
    return Path(str(files("rolebridge.resources"))).joinpath(*parts)


def folder_named_by(variable: str) -> Path | None:
    if value := os.environ.get(variable):
        return Path(value)
    return None


def default_cache() -> Path:
    return folder_named_by("ROLEBRIDGE_CACHE") or platformdirs.user_cache_path("rolebridge")


def user_folder() -> Path:
    """Where the user's own work lies by default: annotations, and their extension of PT."""
    return folder_named_by("ROLEBRIDGE_HOME") or platformdirs.user_data_path("rolebridge")


def user_extension() -> Path:
    """The file to which the workbench adds accepted proposals. It need not exist."""
    return user_folder() / "pt-extension.json"
