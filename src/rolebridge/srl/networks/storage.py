"""A trained model on disk: ``config.json``, ``model.safetensors`` and a model card."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, ClassVar, Self

from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from rolebridge.errors import ResourceError
from rolebridge.formats.output import atomic, write_text
from rolebridge.formats.text import PathLike
from rolebridge.srl.encoder import labse as encoder

VERSION = 1


class Model(nn.Module):
    """A network that is rebuilt from the keyword arguments in ``config``."""

    kind: ClassVar[str]
    config: dict[str, Any]

    def save(self, folder: PathLike) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        weights = {k: v.half() if v.is_floating_point() else v for k, v in self.state_dict().items()}
        with atomic(Path(folder, "model.safetensors")) as scratch:
            scratch.write_bytes(save({name: value.contiguous() for name, value in weights.items()}))
        header = {"format": f"rolebridge-{self.kind}", "version": VERSION, "encoder": encoder.NAME}
        with write_text(Path(folder, "config.json")) as out:
            json.dump(header | {"config": self.config}, out, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def load(cls, folder: PathLike) -> Self:
        try:
            saved = json.loads(Path(folder, "config.json").read_text(encoding="utf-8"))
            if saved["format"] != f"rolebridge-{cls.kind}":
                raise ValueError(f"it holds a {saved['format']}")
            if saved["version"] > VERSION or saved["encoder"] != encoder.NAME:
                raise ResourceError(f"{folder} was made by a newer rolebridge. Upgrade to use it.")
            model = cls(**saved["config"])
            model.load_state_dict(load_file(Path(folder, "model.safetensors")))
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise ResourceError(
                f"{folder} is not a whole rolebridge {cls.kind} ({error}). "
                "Name a folder that `rolebridge bootstrap` finished, or reinstall the package."
            ) from None
        return model.eval()


def write_card(folder: PathLike, title: str, **sections: str) -> None:
    with write_text(Path(folder, "README.md")) as out:
        out.write(f"# {title}\n\nIt reads the frozen states of `{encoder.NAME}`.\n")
        out.writelines(f"\n## {name.capitalize()}\n\n{text}\n" for name, text in sections.items())
