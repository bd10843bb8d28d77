"""The encoder's files, from the Hugging Face hub or a folder of the user's. Either way they are verified."""

from __future__ import annotations

from pathlib import Path

from rolebridge.errors import ResourceError
from rolebridge.resources.cache import Cache

ENCODER = "sentence-transformers/LaBSE"
REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
DIGESTS = {
    "config.json": "b6bd83d561db8d2ccb7f44dafcd945e39bea16dc2819072ffb10adb45608b029",
    "tokenizer.json": "d09046654dc5151fc313613f16768b6ecc1e5e3bddbc9c8aca209a5f23fe3cd3",
    "model.safetensors": "77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f",
}
_REMEDY = f"Connect to huggingface.co, or set ROLEBRIDGE_ENCODER to a folder with {', '.join(DIGESTS)}."


def verified_folder(folder: Path, cache: Cache) -> Path:
    """The user's own copy. The shipped models would give nonsense on any other weights."""
    remedy = f"Point it at an unchanged copy of {ENCODER}, revision {REVISION}, or unset it."
    for name, digest in DIGESTS.items():
        if not (folder / name).is_file():
            raise ResourceError(f"ROLEBRIDGE_ENCODER={folder} lacks {name}. {remedy}")
        if cache.digest(folder / name) != digest:
            raise ResourceError(f"ROLEBRIDGE_ENCODER={folder}: {name} is damaged, or another model's. {remedy}")
    return folder


def _in_hub_cache(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(ENCODER, name, revision=REVISION)
    return Path(found) if isinstance(found, str) else None


def is_downloaded() -> bool:
    return all(map(_in_hub_cache, DIGESTS))


def _download(name: str, *, again: bool) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(ENCODER, name, revision=REVISION, force_download=again))
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise ResourceError(f"Could not download {name} of the encoder {ENCODER}: {error}\n{_REMEDY}") from None


def downloaded_folder(cache: Cache) -> Path:
    """The copy in the hub's cache. A file that is missing or damaged is downloaded."""
    for name, digest in DIGESTS.items():
        path = _in_hub_cache(name) or _download(name, again=False)
        if cache.digest(path) != digest:
            path = _download(name, again=True)
        if cache.digest(path) != digest:
            raise ResourceError(f"{path} arrived damaged or altered. {_REMEDY}")
    return path.parent
