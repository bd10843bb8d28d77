"""The `rolebridge` command. It only parses options, calls the API and shows the result."""

from __future__ import annotations

import errno
import io
import os
import sys
import warnings
from collections.abc import Callable

import typer

from rolebridge import __version__
from rolebridge.cli import files, jobs, lookup
from rolebridge.errors import RolebridgeError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
_COMMANDS: list[Callable[..., None]] = [lookup.demo, jobs.project, jobs.label, jobs.align, jobs.learn, jobs.bootstrap]
_COMMANDS += [files.evaluate, files.convert, lookup.frames, lookup.data, lookup.ui]
for command in _COMMANDS:
    app.command()(command)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"rolebridge {__version__}")
        raise typer.Exit


@app.callback()
def _options(version: bool = typer.Option(False, "--version", callback=_version, help="Show the version.")) -> None:
    """Carry semantic roles across languages. Start with `rolebridge demo`."""


def main() -> None:
    shown = 0

    def show_warning(message: Warning | str, *_: object, **__: object) -> None:
        nonlocal shown
        shown += 1
        if shown <= 10:
            print(f"Warning: {message}", file=sys.stderr)

    warnings.showwarning = show_warning
    if isinstance(sys.stdout, io.TextIOWrapper):  # Japanese must not crash a terminal or pipe in another encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except RolebridgeError as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has what it wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = (
            "Make room, then repeat the command: a run goes on where it stopped."
            if full
            else "Check the path and its permissions."
        )
        sys.exit(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}. {remedy}")
    finally:
        if shown > 10:
            print(f"Warning: and {shown - 10:,} more warnings.", file=sys.stderr)
