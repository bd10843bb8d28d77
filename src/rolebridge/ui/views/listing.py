"""The run that a visitor has open, and pages of its sentences."""

from __future__ import annotations

import streamlit as st

from rolebridge.projection.settings import ProjectSettings
from rolebridge.ui import context
from rolebridge.ui.markup import render
from rolebridge.ui.wording import t
from rolebridge.workbench.browsing import Run, as_lines
from rolebridge.workbench.selections import Selection

_LAST_PAGE = 10**6


@st.cache_resource(show_spinner=False, max_entries=2)
def _sample_lines(sample: bool, extension_stamp: object) -> bytes:
    """The arguments are the keys of the cache."""
    from rolebridge import api

    return as_lines(api.projector(ProjectSettings(sample=sample), context.resources()).project(api.sample_pairs()))


def sample_run() -> Run:
    with context.working():
        lines = _sample_lines(context.on_sample(), context.resources().extension_stamp())
    return Run(t("the embedded sample", "内蔵の見本"), lines)


def current_run() -> Run:
    return st.session_state.get("run") or sample_run()


def show_page(run: Run, selection: Selection | None, key: str) -> None:
    """``key`` changes with the selection, which turns back to the first page."""
    number = st.number_input(
        t("Page", "ページ"), min_value=1, max_value=_LAST_PAGE, key=f"page-{run.name}-{key}", width=160
    )
    with st.spinner(t("Searching…", "検索中…")):
        page = run.page(number - 1, selection)
    for record in page.records:
        st.container(border=True).html(render("labels.html", "record", record))
    if not page.records:
        st.info(t("No sentence here.", "該当する文はありません。"))
    elif number < page.pages:
        st.caption(t("There are more on the next page.", "続きは次のページにあります。"))
