"""A model's folder: its settings in JSON, and its weights in half precision. Nothing is pickled."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from rolebridge.errors import ResourceError
from rolebridge.formats.output import write_bytes, write_text
from rolebridge.formats.text import PathLike
from rolebridge.srl.encoder.labse import NAME

VERSION = 2
CONFIG, WEIGHTS = "config.json", "model.safetensors"
_DAMAGE = (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError, zlib.error)


@contextmanager
def reporting(folder: PathLike, kind: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ResourceError(
            f"{folder} is not a whole rolebridge {kind} ({error}). "
            "Name a folder that `rolebridge bootstrap` finished, or reinstall the package."
        ) from None


def _header(folder: PathLike, kind: str) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads(Path(folder, CONFIG).read_bytes())
    if saved["format"] != f"rolebridge-{kind}":
        raise ValueError(f"it holds a {saved['format']}")
    return saved


def saved_version(folder: PathLike, kind: str) -> int | None:
    """None where the folder holds no model of this kind."""
    try:
        return int(_header(folder, kind)["version"])
    except _DAMAGE:
        return None


def read_config(folder: PathLike, kind: str) -> Any:
    saved = _header(folder, kind)
    if saved["version"] > VERSION or saved["encoder"] != NAME:
        raise ResourceError(f"{folder} was made by a newer rolebridge. Upgrade to use it.")
    return saved["config"]


def write_config(folder: PathLike, kind: str, config: Any) -> None:
    saved = {"format": f"rolebridge-{kind}", "version": VERSION, "encoder": NAME, "config": config}
    with write_text(Path(folder, CONFIG)) as out:
        json.dump(saved, out, ensure_ascii=False, separators=(",", ":"))


def load_weights(module: nn.Module, folder: PathLike) -> None:
    module.load_state_dict(load_file(Path(folder, WEIGHTS)))


def save_weights(module: nn.Module, folder: PathLike) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    weights = {}
    for name, value in module.state_dict().items():
        if value.is_floating_point():
            value = value.half()
        weights[name] = value.cpu().contiguous()
    with write_bytes(Path(folder, WEIGHTS)) as file:
        file.write(save(weights))


class Model(nn.Module):
    """A head in a folder of its own, which is rebuilt from the keyword arguments in ``config``."""

    kind: ClassVar[str]
    config: dict[str, Any]

    def save(self, folder: PathLike) -> None:
        save_weights(self, folder)
        write_config(folder, self.kind, self.config)

    @classmethod
    def load(cls, folder: PathLike) -> Self:
        with reporting(folder, cls.kind):
            model = cls(**read_config(folder, cls.kind))
            load_weights(model, folder)
        return model.eval()
