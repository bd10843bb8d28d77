"""Browse and search PT, or run the same search over the open corpus."""

from __future__ import annotations

from html import escape

import streamlit as st

from rolebridge.ui import context, markup
from rolebridge.ui.context import literal, t
from rolebridge.ui.views.listing import current_run, show_page
from rolebridge.workbench import browsing
from rolebridge.workbench.search import MAX_QUERY, FrameMatch, Query, Search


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
        frame=frame.number_input(t("Frame", "フレーム"), min_value=1, max_value=10**6, value=None, key="frame"),
        role=role.text_input(t("Role", "意味役割"), placeholder="原因, cause, Arg2", max_chars=MAX_QUERY, key="role"),
        particle=particle.text_input(t("Particle", "助詞"), placeholder="に", max_chars=MAX_QUERY, key="particle"),
    )


def _browse(matches: list[FrameMatch]) -> list[FrameMatch]:
    """One choice for each level of the hierarchy that has several branches."""
    with st.container(horizontal=True):
        for depth in range(5):
            branches = list(dict.fromkeys(m.frame.path[depth] for m in matches if len(m.frame.path) > depth))
            if len(branches) > 1:
                chosen = st.selectbox(
                    t(f"Hierarchy, level {depth + 1}", f"階層 {depth + 1}"),
                    branches,
                    None,
                    placeholder=t("all", "すべて"),
                    key=f"level-{depth}",
                )
                if chosen is None:
                    break
                matches = [m for m in matches if m.frame.path[depth : depth + 1] == (chosen,)]
    return matches


def _frame_page(match: FrameMatch, search: Search) -> None:
    frame, entries = match.frame, search.thesaurus.by_frame[match.frame.id]
    st.subheader(literal(f"{frame.id} {frame.title}"), anchor=False)
    st.caption(literal(" › ".join(frame.path)))
    left, right = st.columns(2, gap="large")
    left.markdown(t("**Roles**", "**意味役割**"))
    left.html(f'<div class="rb rb-roles">{markup.frame_roles(frame)}</div>')
    left.markdown(t("**Words**", "**述語**"))
    transitive = {e.headword for e in entries if any("を" in slot.particles for slot in e.slots)}
    plain = {e.headword for e in entries if all("を" not in slot.particles for slot in e.slots)}
    words = [
        "、".join(escape(word) for word in sorted(group)[:60]) + " …" * (len(group) > 60)
        for group in (plain, transitive)
    ]
    left.html(markup.table((t("Without を", "ヲ格なし"), t("With を", "ヲ格あり")), [words]))
    left.markdown(t("**PropBank rolesets that projection linked to it**", "**投射で対応した PropBank のロールセット**"))
    rows = []
    for roleset, count in list(match.rolesets.items())[:8]:
        links = search.tables.role_links(roleset, frame.id)
        pairs = (
            f"{markup.chip(arg)} → {markup.chip(max(n, key=n.__getitem__))} {max(n.values()):.0f}"
            for arg, n in links.items()
            if not arg.startswith("ArgM")
        )
        entry = search.propbank.get(roleset)
        rows.append(
            (
                f'<b>{escape(roleset)}</b><div class="rb-note">{escape(entry.name if entry else "")}</div>',
                f"{count:.0f}",
                f'<div class="rb-roles">{"<br>".join(pairs)}</div>',
            )
        )
    left.html(
        markup.table((t("Roleset", "ロールセット"), t("Count", "頻度"), "PT → PropBank"), rows)
        if rows
        else t("None.", "ありません。")
    )
    right.markdown(t("**Examples**", "**用例**"))
    examples = {entry.example: entry for entry in [*match.entries, *entries]}
    right.html(f'<div class="rb" lang="ja">{"".join(map(markup.example_html, list(examples.values())[:25]))}</div>')


def show() -> None:
    context.sample_notice()
    search, query = context.search(), _query()
    places = {"pt": t("The thesaurus", "シソーラス"), "corpus": t("The open corpus", "開いているコーパス")}
    if (
        st.radio(t("Search in", "検索対象"), list(places), format_func=places.__getitem__, horizontal=True, key="place")
        == "corpus"
    ):
        run = current_run()
        st.caption(
            literal(run.name) + t(". The Corpus page opens another.", "。別のコーパスは「コーパス」ページで開けます。")
        )
        show_page(run, browsing.by_query(query, search), repr(query), browsing.predicate_test(query, search))
        return
    matches = {match.frame.id: match for match in _browse(search.frames(query))}
    if not matches:
        st.info(t("No frame matches all of that.", "条件をすべて満たすフレームはありません。"))
        return

    def describe(frame: int) -> str:
        return f"{frame} {matches[frame].frame.title}: {matches[frame].entries[0].example}"

    linked = st.session_state.setdefault("linked_frame", st.query_params.get("frame"))
    index = next((k for k, frame in enumerate(matches) if str(frame) == linked), 0) if query == Query() else 0
    label = t(f"Frames ({len(matches):,})", f"フレーム（{len(matches):,} 件）")
    chosen = st.selectbox(label, list(matches), index, format_func=describe)
    st.query_params["frame"] = str(chosen)
    _frame_page(matches[chosen], search)
