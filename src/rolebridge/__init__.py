"""Carry semantic roles across languages. docs/api.md describes the names exported here."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from rolebridge.annotation import Argument, Dropped, LongUnit, Pair, Predicate, Record, Sentence, Token
    from rolebridge.api import demo, label, project
    from rolebridge.errors import InputError, ResourceError, RolebridgeError
    from rolebridge.file_tools import convert, evaluate
    from rolebridge.formats.labels import read_records, write_records
    from rolebridge.formats.parallel import ParallelText
    from rolebridge.projection.aligning import align, align_file
    from rolebridge.projection.annotator import Annotator
    from rolebridge.projection.bootstrapping import bootstrap
    from rolebridge.projection.engines import Engine
    from rolebridge.projection.projector import Projector
    from rolebridge.projection.runs import label_file, learn, project_file
    from rolebridge.projection.settings import LabelSettings, ProjectSettings
    from rolebridge.resources.downloads import fetch_data
    from rolebridge.resources.propbank import load_propbank
    from rolebridge.resources.search import frames
    from rolebridge.resources.thesaurus import load_thesaurus

# Imported on first use, so that `import rolebridge` and `rolebridge --help` do not wait for torch.
_HOMES = {
    "annotation": ("Argument", "Dropped", "LongUnit", "Pair", "Predicate", "Record", "Sentence", "Token"),
    "api": ("demo", "label", "project"),
    "errors": ("InputError", "ResourceError", "RolebridgeError"),
    "file_tools": ("convert", "evaluate"),
    "formats.labels": ("read_records", "write_records"),
    "formats.parallel": ("ParallelText",),
    "projection.aligning": ("align", "align_file"),
    "projection.annotator": ("Annotator",),
    "projection.bootstrapping": ("bootstrap",),
    "projection.engines": ("Engine",),
    "projection.projector": ("Projector",),
    "projection.runs": ("label_file", "learn", "project_file"),
    "projection.settings": ("LabelSettings", "ProjectSettings"),
    "resources.downloads": ("fetch_data",),
    "resources.propbank": ("load_propbank",),
    "resources.search": ("frames",),
    "resources.thesaurus": ("load_thesaurus",),
}
__all__ = [
    "Annotator",
    "Argument",
    "Dropped",
    "Engine",
    "InputError",
    "LabelSettings",
    "LongUnit",
    "Pair",
    "ParallelText",
    "Predicate",
    "ProjectSettings",
    "Projector",
    "Record",
    "ResourceError",
    "RolebridgeError",
    "Sentence",
    "Token",
    "align",
    "align_file",
    "bootstrap",
    "convert",
    "demo",
    "evaluate",
    "fetch_data",
    "frames",
    "label",
    "label_file",
    "learn",
    "load_propbank",
    "load_thesaurus",
    "project",
    "project_file",
    "read_records",
    "write_records",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"rolebridge.{module}"), name)
    raise AttributeError(f"module 'rolebridge' has no attribute {name!r}")
