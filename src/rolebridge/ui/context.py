"""What every page needs: the visitor's language, the mode, the models and plain messages."""

from __future__ import annotations

import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from rolebridge.errors import InputError, ResourceError, RolebridgeError
from rolebridge.resources import Resources
from rolebridge.resources.folders import user_folder
from rolebridge.ui import launch
from rolebridge.workbench.search import Search
from rolebridge.workbench.store import Store

_NAMES = {"en": "English", "ja": "日本語"}


def is_public() -> bool:
    return bool(os.environ.get(launch.PUBLIC))


def max_characters() -> int:
    return 400 if is_public() else 2000


def t(english: str, japanese: str) -> str:
    return japanese if st.session_state.get("ui_language") == "ja" else english


def choose_language() -> None:
    st.session_state.setdefault("ui_language", "ja" if (st.context.locale or "").startswith("ja") else "en")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html('<span class="rb-brand">rolebridge</span>')
        st.radio(
            "Language / 言語",
            list(_NAMES),
            format_func=_NAMES.__getitem__,
            key="ui_language",
            horizontal=True,
            label_visibility="collapsed",
        )


def literal(text: str) -> str:
    """Text for a Streamlit element that reads Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (RolebridgeError, OSError, sqlite3.Error) as error:
        if is_public() and not isinstance(error, InputError):  # its message names the server's files
            logging.getLogger("rolebridge").error("%s", error)
            st.error(
                t(
                    "The server lacks something that it needs. Its log says what.",
                    "サーバーに必要なデータがありません。ログを確認してください。",
                )
            )
        else:
            st.error(literal(str(error)))


@st.cache_resource(show_spinner=False, hash_funcs={Resources: repr})
def _first_equal(resources: Resources) -> Resources:
    return resources


def resources() -> Resources:
    """The server's one object, which has the models loaded."""
    return _first_equal(Resources.of_user())


@st.cache_resource(show_spinner=False)
def _thesaurus_missing() -> bool:
    try:
        resources().fetch()
    except ResourceError:
        return True
    return False


def on_sample() -> bool:
    """Whether PT could not be had, so that the sample's own thesaurus stands in for it."""
    with st.spinner(t("Fetching the thesaurus…", "シソーラスを取得しています…")):
        return _thesaurus_missing()


def sample_notice() -> None:
    if on_sample():
        st.info(
            t(
                "PT and PropBank could not be fetched, so frames and glosses come "
                "from the sample's own small thesaurus. "
                "`rolebridge data fetch` says why; restart the app once it succeeds.",
                "PT と PropBank を取得できなかったため、見本用の小さなシソーラスを使っています。"
                "`rolebridge data fetch` の後に再起動してください。",
            )
        )


@st.cache_resource(show_spinner=False, max_entries=2)
def _search(sample: bool, extension: object, stamp: object) -> Search:
    return Search.load(resources(), sample=sample)


def search() -> Search:
    with st.spinner(t("Opening the thesaurus…", "シソーラスを開いています…")):
        return _search(on_sample(), resources().extension, resources().extension_stamp())


@contextmanager
def working() -> Iterator[None]:
    message = t(
        "Working… The models load once; the very first start also downloads 1.9 GB.",
        "処理中… モデルの読み込みは一度だけです。初回は 1.9 GB をダウンロードします。",
    )
    with st.spinner(message, show_time=True):
        yield


def store() -> Store:
    return Store(Path(os.environ.get(launch.DATABASE) or user_folder() / "annotations.sqlite"))
