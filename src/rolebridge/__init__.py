"""Carry semantic roles across languages. docs/api.md describes the names exported here."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from rolebridge.annotation import Argument, Dropped, LongUnit, Pair, Predicate, Record, Sentence, Token
    from rolebridge.api import demo, label, project
    from rolebridge.errors import InputError, ResourceError, RolebridgeError
    from rolebridge.formats.labels.registry import read_records, write_records
    from rolebridge.projection.projector import Projector
    from rolebridge.projection.settings import LabelSettings, ProjectSettings
    from rolebridge.resources.downloads import fetch_data
    from rolebridge.resources.propbank import load_propbank
    from rolebridge.resources.thesaurus import load_thesaurus
    from rolebridge.runs.aligning import align, align_file
    from rolebridge.runs.convert import convert
    from rolebridge.runs.corpus import ParallelText
    from rolebridge.runs.engines import Engine
    from rolebridge.runs.evaluate import evaluate
    from rolebridge.runs.files import label_file, learn, project_file
    from rolebridge.srl.annotator import Annotator
    from rolebridge.training.bootstrap import bootstrap
    from rolebridge.workbench.search import frames

# Imported on first use, so that `import rolebridge` and `rolebridge --help` do not wait for torch.
_HOMES = {
    "annotation": ("Argument", "Dropped", "LongUnit", "Pair", "Predicate", "Record", "Sentence", "Token"),
    "api": ("demo", "label", "project"),
    "errors": ("InputError", "ResourceError", "RolebridgeError"),
    "runs.convert": ("convert",),
    "runs.evaluate": ("evaluate",),
    "formats.labels.registry": ("read_records", "write_records"),
    "runs.corpus": ("ParallelText",),
    "runs.aligning": ("align", "align_file"),
    "srl.annotator": ("Annotator",),
    "training.bootstrap": ("bootstrap",),
    "runs.engines": ("Engine",),
    "projection.projector": ("Projector",),
    "runs.files": ("label_file", "learn", "project_file"),
    "projection.settings": ("LabelSettings", "ProjectSettings"),
    "resources.downloads": ("fetch_data",),
    "resources.propbank": ("load_propbank",),
    "workbench.search": ("frames",),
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
