"""The encoder's files, from the Hugging Face hub or a folder of the user's."""

from __future__ import annotations

import os
from pathlib import Path

from rolebridge.errors import ResourceError

ENCODER = "sentence-transformers/LaBSE"
REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
_FILES = ["config.json", "tokenizer.json", "model.safetensors"]


def cached_encoder() -> Path | None:
    """The folder that holds the encoder, if this machine has one."""
    if chosen := os.environ.get("ROLEBRIDGE_ENCODER"):
        if missing := [name for name in _FILES if not Path(chosen, name).is_file()]:
            raise ResourceError(f"ROLEBRIDGE_ENCODER={chosen} lacks {missing[0]}. Point it at a copy of {ENCODER}.")
        return Path(chosen)
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(ENCODER, name, revision=REVISION) for name in _FILES]
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def encoder_folder() -> Path:
    if folder := cached_encoder():
        return folder
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(ENCODER, name, revision=REVISION) for name in _FILES]
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise ResourceError(
            f"Could not download the encoder {ENCODER} (1.9 GB): {error}\n"
            f"Connect to huggingface.co, or set ROLEBRIDGE_ENCODER to a folder with {', '.join(_FILES)}."
        ) from None
    return Path(paths[0]).parent
