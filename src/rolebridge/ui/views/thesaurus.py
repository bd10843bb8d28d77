"""Browse and search PT, or run the same search over the open corpus."""

from __future__ import annotations

import streamlit as st

from rolebridge.ui import context
from rolebridge.ui.markup import render
from rolebridge.ui.views.listing import current_run, show_page
from rolebridge.ui.wording import literal, t
from rolebridge.workbench.overview import LEVELS, FrameOverview, branches, overview
from rolebridge.workbench.query import MAX_QUERY, Query
from rolebridge.workbench.search import FrameMatch, Search
from rolebridge.workbench.selections import by_query

_LAST_FRAME = 10**6


def _query() -> Query:
    word, english, frame, role, particle = st.columns([3, 3, 2, 3, 2])
    return Query(
        word=word.text_input(t("Word", "語"), placeholder="開けた, かう", max_chars=MAX_QUERY, key="word"),
        roleset=english.text_input(
            t("English verb or roleset", "英語の動詞・ロールセット"),
            placeholder="buy, open.01",
            max_chars=MAX_QUERY,
            key="english",
        ),
        frame=frame.number_input(t("Frame", "フレーム"), min_value=1, max_value=_LAST_FRAME, value=None, key="frame"),
        pt_role=role.text_input(t("Role", "意味役割"), placeholder="原因, cause, Arg2", max_chars=MAX_QUERY, key="role"),
        marker=particle.text_input(t("Particle", "助詞"), placeholder="に", max_chars=MAX_QUERY, key="particle"),
    )


def _browse(matches: list[FrameMatch]) -> list[FrameMatch]:
    """One choice for each level of the hierarchy that has several branches."""
    with st.container(horizontal=True):
        for depth in range(LEVELS):
            under = branches(matches, depth)
            if len(under) < 2:
                continue
            label = t(f"Hierarchy, level {depth + 1}", f"階層 {depth + 1}")
            chosen = st.selectbox(label, list(under), None, placeholder=t("all", "すべて"), key=f"level-{depth}")
            if chosen is None:
                break
            matches = under[chosen]
    return matches


def _show_frame(known: FrameOverview) -> None:
    frame = known.frame
    st.subheader(literal(f"{frame.id} {frame.title}"), anchor=False)
    st.caption(literal(" › ".join(frame.path)))
    left, right = st.columns(2, gap="large")
    left.markdown(t("**Roles**", "**意味役割**"))
    left.html(render("thesaurus.html", "roles", frame))
    left.markdown(t("**Words**", "**述語**"))
    left.html(render("thesaurus.html", "words", known))
    left.markdown(t("**PropBank rolesets that projection linked to it**", "**投射で対応した PropBank のロールセット**"))
    left.html(render("thesaurus.html", "rolesets", known.rolesets))
    right.markdown(t("**Examples**", "**用例**"))
    right.html(render("common.html", "examples", known.examples))


def _search_thesaurus(query: Query, search: Search) -> None:
    matches = {match.frame.id: match for match in _browse(search.frames(query))}
    if not matches:
        st.info(t("No frame matches all of that.", "条件をすべて満たすフレームはありません。"))
        return

    def describe(frame: int) -> str:
        return f"{frame} {matches[frame].frame.title}: {matches[frame].entries[0].example}"

    in_address = st.session_state.setdefault("linked_frame", st.query_params.get("frame"))
    numbers, index = list(map(str, matches)), 0
    if query == Query() and in_address in numbers:
        index = numbers.index(in_address)
    label = t(f"Frames ({len(matches):,})", f"フレーム（{len(matches):,} 件）")
    chosen = st.selectbox(label, list(matches), index, format_func=describe)
    _show_frame(overview(matches[chosen], search))


def _search_corpus(query: Query, search: Search) -> None:
    run = current_run()
    st.caption(
        literal(run.name) + t(". The Corpus page opens another.", "。別のコーパスは「コーパス」ページで開けます。")
    )
    show_page(run, by_query(query, search), repr(query))


def show() -> None:
    context.sample_notice()
    search, query = context.search(), _query()
    places = {"pt": t("The thesaurus", "シソーラス"), "corpus": t("The open corpus", "開いているコーパス")}
    place = st.radio(
        t("Search in", "検索対象"), list(places), format_func=places.__getitem__, horizontal=True, key="place"
    )
    if place == "corpus":
        _search_corpus(query, search)
    else:
        _search_thesaurus(query, search)
