"""A trained model on disk: its settings as JSON, and its weights."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, ClassVar, Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from rolebridge.errors import ResourceError
from rolebridge.formats.output import write_bytes, write_text
from rolebridge.formats.text import PathLike
from rolebridge.srl.encoder.labse import NAME

VERSION = 1
CONFIG, WEIGHTS = "config.json", "model.safetensors"


class Model(nn.Module):
    """A network that is rebuilt from the keyword arguments in ``config``."""

    kind: ClassVar[str]
    config: dict[str, Any]

    def save(self, folder: PathLike) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        weights = {}
        for name, value in self.state_dict().items():
            if value.is_floating_point():
                value = value.half()
            weights[name] = value.contiguous()
        with write_bytes(Path(folder, WEIGHTS)) as file:
            file.write(save(weights))
        header = {"format": f"rolebridge-{self.kind}", "version": VERSION, "encoder": NAME}
        with write_text(Path(folder, CONFIG)) as out:
            json.dump(header | {"config": self.config}, out, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def is_saved_in(cls, folder: PathLike) -> bool:
        try:
            return bool(json.loads(Path(folder, CONFIG).read_bytes())["format"] == f"rolebridge-{cls.kind}")
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return False

    @classmethod
    def load(cls, folder: PathLike) -> Self:
        try:
            saved = json.loads(Path(folder, CONFIG).read_text(encoding="utf-8"))
            if saved["format"] != f"rolebridge-{cls.kind}":
                raise ValueError(f"it holds a {saved['format']}")
            if saved["version"] > VERSION or saved["encoder"] != NAME:
                raise ResourceError(f"{folder} was made by a newer rolebridge. Upgrade to use it.")
            model = cls(**saved["config"])
            model.load_state_dict(load_file(Path(folder, WEIGHTS)))
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise ResourceError(
                f"{folder} is not a whole rolebridge {cls.kind} ({error}). "
                "Name a folder that `rolebridge bootstrap` finished, or reinstall the package."
            ) from None
        return model.eval()
