"""The form that makes a corpus of a file."""

from __future__ import annotations

import os
from contextlib import ExitStack
from pathlib import Path
from typing import get_args

import streamlit as st

from rolebridge.errors import InputError
from rolebridge.languages.registry import LANGUAGES
from rolebridge.resources.folders import bundled
from rolebridge.ui import address, context
from rolebridge.ui.annotation.header import language_name, notify, open_corpus
from rolebridge.ui.wording import explain, say
from rolebridge.workbench.importing import Content, Source, import_file, uploaded
from rolebridge.workbench.store import Store

_ENCODINGS = ("utf-8", "cp932", "utf-16")
_AUTOMATIC = ""  # the option for no stated language
_ROUND = "workbench-imports"  # counts them in the session's state, since a new key is what empties the form
_SAMPLE = "sample"


def _add(store: Store, source: Source, name: str | None = None) -> None:
    """It draws nothing while it works, so another click cannot break it off."""
    sample = context.on_sample()
    with st.spinner(say("workbench.importing"), show_time=True):
        imported = import_file(store, source, context.resources(), sample=sample, name=name)
    corpus = imported.corpus
    left_out = sum(remark.cause != "renamed" for remark in store.corpora.remarks(corpus))
    notice = say("workbench.imported", count=store.corpora.size(corpus), name=corpus.name)
    if left_out:
        notice += " " + say("workbench.imported-without", count=left_out)
    if imported.warning:
        notice += " " + explain(imported.warning)
    notify(notice)
    open_corpus(corpus)
    address.update(**{"annotate-view": None if name == _SAMPLE else "corpora"})
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1


def offer_sample(store: Store) -> None:
    if any(corpus.name == _SAMPLE for corpus in store.corpora.present()):
        return
    if st.button(say("workbench.add-sample"), key="add-sample"):
        _add(store, Source(path=bundled("sample", "pairs.tsv"), content="pairs"), _SAMPLE)
        st.rerun()


def _language_label(code: str) -> str:
    if code == _AUTOMATIC:
        return say("workbench.automatic")
    return language_name(code)


def show_import(store: Store) -> None:
    st.subheader(say("workbench.import-title"), anchor=False)
    with st.form(f"import-{st.session_state.get(_ROUND, 0)}", enter_to_submit=False):
        left, right = st.columns(2)
        file = left.file_uploader(say("workbench.file"))
        typed = left.text_input(say("workbench.path")).strip()
        content = right.radio(
            say("workbench.content"), get_args(Content), format_func=lambda kind: say(f"workbench.content-{kind}")
        )
        with right.container(horizontal=True):
            lang = st.selectbox(say("workbench.language"), [_AUTOMATIC, *LANGUAGES], format_func=_language_label)
            encoding = st.selectbox(say("workbench.encoding"), _ENCODINGS)
            columns = st.text_input(say("workbench.columns"), placeholder="en,ja").strip()
        if not st.form_submit_button(say("workbench.import"), type="primary"):
            return
    with context.plain_errors(), ExitStack() as stack:
        if file:
            path = stack.enter_context(uploaded(file.name, file.getvalue()))
        elif not (path := Path(os.path.expanduser(typed))).is_file():
            raise InputError("Choose a file, or give the path of one that exists.")
        _add(store, Source(path=path, content=content, lang=lang or None, encoding=encoding, columns=columns))
        st.rerun()
