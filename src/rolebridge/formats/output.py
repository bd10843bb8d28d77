"""Writing files so that nothing is destroyed: an output appears whole or not at all."""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import os
import shutil
import stat
import sys
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from rolebridge.errors import InputError
from rolebridge.formats.text import STANDARD_STREAM, PathLike, compression

_STDOUT, _STDIN = 1, 0
_OWNER_ONLY = 0o600
_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda raw: gzip.GzipFile("", "wb", fileobj=raw, mtime=0),
    ".xz": lambda raw: lzma.LZMAFile(raw, "wb"),  # noqa: SIM115
    ".bz2": lambda raw: bz2.BZ2File(raw, "wb"),
}


def _status(file: PathLike | int) -> os.stat_result | None:
    try:
        return os.stat(file)
    except (OSError, ValueError):
        return None


def _same_regular_file(first: PathLike | int, second: PathLike | int) -> bool:
    a, b = _status(first), _status(second)
    return a is not None and b is not None and stat.S_ISREG(a.st_mode) and os.path.samestat(a, b)


def is_standard_output(path: PathLike) -> bool:
    """The name "-", or one such as /dev/stdout for the file that standard output is redirected to."""
    return str(path) == STANDARD_STREAM or _same_regular_file(path, _STDOUT)


def is_stream(path: PathLike) -> bool:
    """Standard output, a pipe or a device. It is written through: never replaced, and with no file beside it."""
    return is_standard_output(path) or Path(path).is_fifo() or Path(path).is_char_device()


def check_not_input(path: PathLike, inputs: Iterable[PathLike]) -> None:
    """Refuse to write a file that is read, under any of its names, or that lies in a folder that is read."""
    written = _STDOUT if str(path) == STANDARD_STREAM else path
    for given in inputs:
        if Path(given).is_dir():
            read: Iterable[PathLike | int] = Path(given).rglob("*")
        else:
            read = [_STDIN if str(given) == STANDARD_STREAM else given]
        if any(_same_regular_file(written, file) for file in read):
            raise InputError(f"{path} is also the input. Choose another output.")


def check_output(path: PathLike, overwrite: bool, *inputs: PathLike) -> None:
    """Refuse, before any work, a file that would destroy something or cannot be written."""
    check_not_input(path, inputs)
    if is_stream(path):
        return
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if target.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another output, or pass --overwrite to replace it.")
    if not target.parent.is_dir():
        raise InputError(f"The folder {target.parent} does not exist. Create it, or choose another output.")


def check_folder(
    folder: PathLike,
    names: Iterable[str],
    is_ours: Callable[[Path], bool],
    overwrite: bool,
    *inputs: PathLike,
) -> None:
    """Refuse, before any work, a folder in which writing the named files would destroy something.

    Even with ``overwrite``, a file is replaced only if ``is_ours`` knows it for one that we wrote.
    """
    if is_stream(folder):
        raise InputError(f"This output is a folder, so it cannot go to {folder}. Give the name of a folder.")
    if Path(folder).is_file():
        raise InputError(f"{folder} is a file. Give the name of a folder.")
    for name in names:
        path = Path(folder, name)
        if not path.exists():
            continue
        if not is_ours(path):
            raise InputError(f"{path} is not a file that rolebridge wrote, so it is left alone. Choose another output.")
        check_output(path, overwrite, *inputs)


@contextmanager
def open_stream(path: PathLike) -> Iterator[IO[bytes]]:
    """Standard output, a pipe or a device, for writing."""
    if is_standard_output(path):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with open(path, "wb") as stream:
            yield stream


@contextmanager
def _through_stream(path: PathLike) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "output")
        yield scratch
        with scratch.open("rb") as content, open_stream(path) as stream:
            shutil.copyfileobj(content, stream)


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """A scratch file whose content goes to ``path`` only if the block ends without an error.

    A symbolic link is written through, and a file that is replaced keeps its mode.
    """
    if is_stream(path):
        with _through_stream(path) as scratch:
            yield scratch
        return
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    scratch = target.with_name(f".rolebridge-{uuid.uuid4().hex}.part")
    try:
        if target.exists():
            scratch.touch(_OWNER_ONLY)  # the file that it replaces may be private
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        os.replace(scratch, target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def write_bytes(path: PathLike) -> Iterator[IO[bytes]]:
    """An atomic writer, which compresses when the name ends in .gz, .xz or .bz2."""
    with atomic(path) as scratch, ExitStack() as stack:
        stream: IO[bytes] = stack.enter_context(scratch.open("wb"))
        if compression(path):
            stream = stack.enter_context(_COMPRESSORS[compression(path)](stream))
        yield stream


@contextmanager
def write_text(path: PathLike) -> Iterator[IO[str]]:
    """``write_bytes`` for UTF-8 text with line feeds."""
    with write_bytes(path) as stream, io.TextIOWrapper(stream, "utf-8", newline="\n") as out:
        yield out


@contextmanager
def staged_folder(folder: PathLike, replaces: Iterable[str]) -> Iterator[Path]:
    """A scratch folder whose files go into ``folder`` only if the block ends without an error.

    Those of ``replaces`` that the block did not write are removed from it.
    """
    folder = Path(folder)
    if not folder.parent.is_dir():
        raise InputError(f"The folder {folder.parent} does not exist. Create it, or choose another output.")
    nearby = folder if folder.is_dir() else folder.parent  # the system's scratch folder may be too small
    with tempfile.TemporaryDirectory(dir=nearby, prefix=".rolebridge-") as scratch:
        yield Path(scratch)
        folder.mkdir(exist_ok=True)
        written = sorted(os.listdir(scratch))
        for name in written:
            with atomic(folder / name) as target:
                shutil.move(Path(scratch, name), target)
        for name in set(replaces).difference(written):
            (folder / name).unlink(missing_ok=True)
