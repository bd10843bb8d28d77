"""The commands that show something."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import rolebridge
from rolebridge.cli import options as o


def demo() -> None:
    """Project the embedded sample and show the result."""
    from rolebridge.cli.display.records import show_records
    from rolebridge.cli.display.terminal import progress
    from rolebridge.workbench.search import Search

    resources = rolebridge.Resources.of_user()
    with progress("Loading the encoder (the first run downloads 1.9 GB)"):
        records = rolebridge.demo(resources)
    show_records(records, Search.load(resources, sample=not resources.frames_at_hand()))


def frames(
    word: Annotated[str, Argument(help="Japanese in any form, an English word, or a roleset.")],
    propbank: o.PropBank = None,
) -> None:
    """Show a word's PT frames and PropBank rolesets."""
    from rolebridge.cli.display.resources import show_frames

    found = rolebridge.frames(word, propbank=propbank, resources=rolebridge.Resources.of_user())
    if not found.frames and not found.rolesets:
        raise rolebridge.InputError(
            f"Neither PT nor PropBank has {word!r}. Try its dictionary form, or another spelling."
        )
    show_frames(found)


def data(
    names: Annotated[
        list[str] | None, Argument(help="What to fetch; `fetch` alone takes all that projecting needs.")
    ] = None,
    fetch: Annotated[bool, Option("--fetch", help="The same as `fetch`.")] = False,
) -> None:
    """List the downloadable resources, or fetch some: `rolebridge data fetch`."""
    from rolebridge.cli.display.resources import show_downloads
    from rolebridge.resources.catalogue import DOWNLOADS
    from rolebridge.resources.resources import FRAME_FILE_NAMES

    resources, names = rolebridge.Resources(), names or []
    wanted = [name for name in names if name not in ("fetch", "list")]
    if wanted == ["all"]:
        wanted = [*DOWNLOADS, "encoder"]
    elif not wanted and (fetch or "fetch" in names):
        wanted = [*FRAME_FILE_NAMES, "encoder"]
    resources.fetch(name for name in wanted if name != "encoder")
    if {"pt", "propbank"} <= set(wanted):  # compile them now, so that they open at once
        resources.thesaurus()
        resources.propbank()
    if "encoder" in wanted:
        resources.encoder_folder()
    show_downloads(resources)


def ui(
    port: Annotated[int, Option(min=1, max=65535, help="The port to serve on.")] = 8501,
    public: Annotated[
        bool, Option("--public", help="For a demo server: no editing, no server paths, nothing kept.")
    ] = False,
    host: Annotated[str, Option(help="The address to listen on. Any but localhost needs --public.")] = "localhost",
    database: Annotated[Path | None, Option(help="The annotation database.")] = None,
    browser: Annotated[bool, Option(help="Open a browser window.")] = True,
) -> None:
    """Open the app in a browser."""
    from rolebridge.ui.launch import serve

    serve(host=host, port=port, public=public, database=database, browser=browser)
