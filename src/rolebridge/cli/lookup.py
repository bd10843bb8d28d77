"""The commands that show something."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import rolebridge
from rolebridge.cli import options as o


def demo() -> None:
    """Project the embedded sample and show the result."""
    from rolebridge.cli import display
    from rolebridge.resources.downloads import frames_at_hand
    from rolebridge.workbench.search import Search

    with display.progress("Loading the encoder (the first run downloads 1.9 GB)"):
        records = rolebridge.demo()
    display.show_records(records, Search.load(sample=not frames_at_hand()))


def frames(
    word: Annotated[str, Argument(help="Japanese in any form, an English word, or a roleset.")],
    propbank: o.PropBank = None,
) -> None:
    """Show a word's PT frames and PropBank rolesets."""
    from rolebridge.cli import display

    found = rolebridge.frames(word, propbank=propbank)
    if not found.frames and not found.rolesets:
        raise rolebridge.InputError(
            f"Neither PT nor PropBank has {word!r}. Try its dictionary form, or another spelling."
        )
    display.show_frames(found)


def data(
    names: Annotated[
        list[str] | None, Argument(help="What to fetch; `fetch` alone takes all that projecting needs.")
    ] = None,
    fetch: Annotated[bool, Option("--fetch", help="The same as `fetch`.")] = False,
) -> None:
    """List the downloadable resources, or fetch some: `rolebridge data fetch`."""
    from rolebridge.cli import display
    from rolebridge.resources import downloads, hub

    wanted = [name for name in names or () if name not in ("fetch", "list")]
    if not wanted and (fetch or "fetch" in (names or ())):
        wanted = ["pt", "pt-frames", "propbank", "encoder"]
    wanted = [*downloads.DOWNLOADS, "encoder"] if wanted == ["all"] else wanted
    rolebridge.fetch_data(name for name in wanted if name != "encoder")
    if {"pt", "propbank"} <= set(wanted):  # compile them now, so that they open at once
        rolebridge.load_thesaurus(), rolebridge.load_propbank()
    if "encoder" in wanted:
        hub.encoder_folder()
    display.show_resources()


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
