"""The run that a visitor has open, and pages of its sentences."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from rolebridge.annotation import Predicate, Sentence
from rolebridge.formats.labels import jsonl
from rolebridge.formats.labels.html import record_html
from rolebridge.projection.settings import ProjectSettings
from rolebridge.ui import context
from rolebridge.ui.context import t
from rolebridge.workbench.browsing import Run, Selection


@st.cache_resource(show_spinner=False)
def _sample_lines(sample: bool) -> bytes:
    from rolebridge import api

    return "".join(
        map(
            jsonl.to_line,
            api.projector(ProjectSettings(sample=sample), context.resources()).project(api.sample_pairs()),
        )
    ).encode()


def sample_run() -> Run:
    with context.working():
        return Run(t("the embedded sample", "内蔵の見本"), _sample_lines(context.on_sample()))


def current_run() -> Run:
    return st.session_state.get("run") or sample_run()


def show_page(
    run: Run, selection: Selection | None, key: str, only: Callable[[Sentence, Predicate], bool] | None = None
) -> None:
    """``key`` changes with the selection, which turns back to the first page. ``only`` hides the other predicates."""
    number = st.number_input(t("Page", "ページ"), min_value=1, max_value=10**6, key=f"page-{run.name}-{key}", width=160)
    with st.spinner(t("Searching…", "検索中…")):
        records, more = run.page(number - 1, selection)
    for record in records:
        target = record.target
        if only:
            record = replace(
                record,
                source=None,
                dropped=(),
                target=replace(target, predicates=tuple(p for p in target.predicates if only(target, p))),
            )
        st.container(border=True).html(record_html(record))
    if not records:
        st.info(t("No sentence here.", "該当する文はありません。"))
    elif more:
        st.caption(t("There are more on the next page.", "続きは次のページにあります。"))
