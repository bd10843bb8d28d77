"""Opening files: text in, and output that appears whole or not at all."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rolebridge.errors import InputError

PathLike = str | os.PathLike[str]
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def suffix(path: PathLike) -> str:
    """The lower-case extension, under any .gz."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: PathLike) -> Iterator[IO[bytes]]:
    try:
        opener = gzip.open if str(path).lower().endswith(".gz") else open
        stream = opener(path, "rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the path of a readable file.") from None
    try:
        with stream:
            yield stream  # type: ignore[misc]
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: damaged gzip file ({error}). Fetch or compress it again.") from None


def not_text(path: PathLike, number: int, encoding: str) -> InputError:
    remedy = "Name its encoding with --encoding, such as cp932 (Shift_JIS) or utf-16."
    return InputError(f"{path}, line {number}: not {encoding} text. {remedy}")


def undecodable(text: str) -> bool:
    """Whether a line that was read leniently held bytes that are not text."""
    return bool(_NOT_TEXT.search(text))


def read_lines(path: PathLike, encoding: str = "utf-8", *, lenient: bool = False) -> Iterator[tuple[int, str]]:
    """Numbered lines without their ends. U+2028 and its kin do not end a line."""
    try:
        codecs.lookup(encoding)
    except LookupError:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, cp932 or utf-16.") from None
    with open_bytes(path) as stream:
        number = 0
        try:
            for number, line in enumerate(io.TextIOWrapper(stream, encoding, "surrogateescape"), 1):
                if not lenient and undecodable(line):
                    raise not_text(path, number, encoding)
                yield number, line.rstrip("\n").removeprefix("\ufeff" if number == 1 else "")
        except UnicodeError:
            raise not_text(path, number + 1, encoding) from None


@contextmanager
def rereadable(path: PathLike) -> Iterator[Path]:
    """A path that can be read twice: standard input ("-") and pipes are copied to a file first."""
    if str(path) != "-" and not Path(path).is_fifo():
        yield Path(path)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "standard-input" if str(path) == "-" else Path(path).name)
        with copy.open("wb") as out, sys.stdin.buffer if str(path) == "-" else open(path, "rb") as stream:
            shutil.copyfileobj(stream, out)
        yield copy


def check_output(path: PathLike, overwrite: bool, *inputs: PathLike) -> None:
    """Refuse, before any work, an output that would destroy something or cannot be written."""
    path = Path(path)
    if path.exists() and any(Path(given).exists() and path.samefile(given) for given in inputs):
        raise InputError(f"{path} is also the input. Choose another output.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another output, or pass --overwrite to replace it.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Create it, or choose another output.")


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """A scratch path that becomes ``path`` only if the block ends without an error."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    scratch = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield scratch
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def write_text(path: PathLike) -> Iterator[IO[str]]:
    """An atomic UTF-8 writer, gzipped when the name ends in .gz."""
    with atomic(path) as scratch, scratch.open("wb") as raw:
        zipped = str(path).lower().endswith(".gz")
        stream = gzip.GzipFile("", "wb", fileobj=raw, mtime=0) if zipped else raw
        with io.TextIOWrapper(stream, "utf-8", newline="\n") as out:
            yield out
