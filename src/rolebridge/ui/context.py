"""What every page needs: the mode and its limits, the models, and plain messages."""

from __future__ import annotations

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from rolebridge.errors import InputError, ResourceError, RolebridgeError
from rolebridge.projection.settings import ProjectSettings
from rolebridge.resources import Resources
from rolebridge.srl.settings import LabelSettings
from rolebridge.ui import launch
from rolebridge.ui.wording import explain, literal, say
from rolebridge.workbench.search import Search
from rolebridge.workbench.store import Store, default_database
from rolebridge.workbench.uploads import Limits

if TYPE_CHECKING:
    from rolebridge.projection.projector import Projector
    from rolebridge.srl.annotator import Annotator

_LOCAL_CHARACTERS, _PUBLIC_CHARACTERS = 2000, 400  # in a typed sentence
_LOCAL_UPLOAD = Limits(pairs=5000, megabytes=launch.UPLOAD_MB)
_PUBLIC_UPLOAD = Limits(pairs=200, megabytes=launch.PUBLIC_UPLOAD_MB)


def is_public() -> bool:
    return bool(os.environ.get(launch.PUBLIC))


def max_characters() -> int:
    return _PUBLIC_CHARACTERS if is_public() else _LOCAL_CHARACTERS


def upload_limits() -> Limits:
    return _PUBLIC_UPLOAD if is_public() else _LOCAL_UPLOAD


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (RolebridgeError, OSError, sqlite3.Error) as error:
        if is_public() and not isinstance(error, InputError):  # its message names the server's files
            logging.getLogger("rolebridge").error("%s", error)
            st.error(say("app.server_lacks"))
        else:
            st.error(literal(explain(str(error))))


@st.cache_resource(show_spinner=False)
def resources() -> Resources:
    """The server's one object, which keeps the models loaded for all visitors."""
    return Resources.of_user()


@st.cache_resource(show_spinner=False)
def _thesaurus_missing() -> bool:
    try:
        resources().fetch()
    except ResourceError:
        return True
    return False


def on_sample() -> bool:
    """Whether PT could not be had, so that the sample's own thesaurus stands in for it."""
    with st.spinner(say("app.fetching")):
        return _thesaurus_missing()


def sample_notice() -> None:
    if on_sample():
        st.info(say("app.sample_thesaurus"))


@st.cache_resource(show_spinner=False, max_entries=2)
def _search(sample: bool, extension_stamp: object) -> Search:
    """The stamp is only a key of the cache, so that an accepted proposal shows at once."""
    return Search.load(resources(), sample=sample)


def search() -> Search:
    with st.spinner(say("app.opening_thesaurus")):
        return _search(on_sample(), resources().extension_stamp())


@contextmanager
def working() -> Iterator[None]:
    message = say("app.working")
    with st.spinner(message, show_time=True):
        yield


def annotator(lang: str | None = None) -> Annotator:
    from rolebridge import api  # it loads torch, which the page need not wait for

    return api.annotator(LabelSettings(lang=lang, sample=on_sample()), resources())


def projector(lang: str) -> Projector:
    from rolebridge import api

    return api.projector(ProjectSettings(lang=lang, sample=on_sample()), resources())


def store() -> Store:
    return Store(Path(os.environ.get(launch.DATABASE) or default_database()))
