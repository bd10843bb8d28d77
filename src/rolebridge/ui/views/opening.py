"""The top of the Corpus page: a file to project, or a finished run."""

from __future__ import annotations

import os
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rolebridge.languages.registry import LANGUAGES
from rolebridge.ui import context
from rolebridge.ui.wording import t
from rolebridge.workbench.browsing import Run
from rolebridge.workbench.uploads import ProjectBatch, Upload, open_upload, project_upload

_ENCODINGS = ("utf-8", "cp932", "utf-16")
_FORMATS = "TSV, CSV, xlsx, JSON, JSON Lines, Parquet, TMX, XLIFF; .gz, .xz, .bz2"


def _project(file: UploadedFile, lang: str, encoding: str, columns: str) -> Run:
    bar = st.empty()

    def load_projector() -> ProjectBatch:
        with context.working():
            return context.projector(lang)

    def progress(done: int, total: int) -> None:
        bar.progress(done / total, f"{done:,} / {total:,}")

    upload, limits = Upload(file.name, file.getvalue()), context.upload_limits()
    return project_upload(
        upload, limits, load_projector, lang=lang, encoding=encoding, columns=columns, progress=progress
    )


def _parallel_text() -> None:
    limits = context.upload_limits()
    label = t(
        f"Parallel text, English first: up to {limits.pairs:,} pairs and {limits.megabytes} MB",
        f"対訳ファイル（英語が先）: {limits.pairs:,} 対・{limits.megabytes} MB まで",
    )
    file = st.file_uploader(label, key="pairs", help=_FORMATS)  # of any name: the reader goes by the content too
    names = {code: entry.name for code, entry in LANGUAGES.items() if not entry.is_source}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        lang = st.selectbox(t("Translations", "訳文の言語"), list(names), format_func=names.__getitem__)
        encoding = st.selectbox(t("Encoding", "文字コード"), _ENCODINGS)
        columns = st.text_input(
            t("Columns", "列"),
            placeholder=t("by content", "自動判定"),
            help=t(
                "Two names or numbers, English first, such as `en,ja` or `4,5`.",
                "列の名前か番号を英語から順に 2 つ（例: `en,ja`、`4,5`）。",
            ),
            key="columns",
        )
        start = st.button(t("Project", "投射する"), type="primary", disabled=file is None, key="project")
    if start and file:
        st.session_state.run = _project(file, lang, encoding, columns)


def _finished_run() -> None:
    label = t("Or a finished run", "または実行済みの出力")
    file = st.file_uploader(label, ["jsonl", "gz", "xz", "bz2"], key="finished")
    path = ""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not context.is_public():
            path = st.text_input(t("Or its path, for any size", "またはそのパス（サイズ無制限）"), key="path").strip()
        start = st.button(t("Open", "開く"), disabled=not (file or path), key="open")
    if start and path:
        st.session_state.run = Run(path, Path(os.path.expanduser(path)))
    elif start and file:
        st.session_state.run = open_upload(Upload(file.name, file.getvalue()), context.upload_limits())


def choose_run() -> None:
    left, right = st.columns(2)
    with left.container(border=True), context.plain_errors():
        _parallel_text()
    with right.container(border=True), context.plain_errors():
        _finished_run()
