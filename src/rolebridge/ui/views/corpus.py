"""Project a small file, or open a finished run, and see what was kept and dropped."""

from __future__ import annotations

from collections import Counter

import altair as alt
import streamlit as st

from rolebridge.runs.summary import Summary
from rolebridge.ui import context
from rolebridge.ui.views.listing import current_run, show_page
from rolebridge.ui.views.opening import choose_run
from rolebridge.ui.wording import literal, t
from rolebridge.workbench import selections
from rolebridge.workbench.browsing import Run
from rolebridge.workbench.remedies import for_the_page

_MOST_BARS = 10
_BAR_HEIGHT, _AXIS_HEIGHT = 32, 40  # pixels
_BAR_COLOUR = "#0072b2"
# What is listed is named "CHART:BAR", such as "roleset:buy.01"; all of the run has the empty name.
_SELECTIONS = {"yield": selections.by_outcome, "reason": selections.by_reason, "roleset": selections.by_roleset}


def _list_clicked_bar(chart: str) -> None:
    st.session_state.showing = ""
    for bar in st.session_state[f"chart-{chart}"].selection.get("bar") or ():
        st.session_state.showing = f"{chart}:{bar['name']}"


def _chart(title: str, counts: Counter[str], chart: str) -> None:
    st.markdown(f"**{title}**")
    if not counts:
        st.caption(t("None.", "ありません。"))
        return
    rows = [{"name": name, "count": count} for name, count in counts.most_common(_MOST_BARS)]
    two_lines = alt.Axis(labelLimit=230, labelExpr="split(datum.label, ': ')", labelLineHeight=12)
    bars = alt.Chart(alt.Data(values=rows)).mark_bar(color=_BAR_COLOUR, cursor="pointer")
    encoded = bars.encode(
        x=alt.X("count:Q", title=None, axis=alt.Axis(tickMinStep=1)),
        y=alt.Y("name:N", sort=None, title=None, axis=two_lines),
        tooltip=["name:N", "count:Q"],
    )
    st.altair_chart(
        encoded.add_params(alt.selection_point("bar", fields=["name"])),
        on_select=lambda: _list_clicked_bar(chart),
        key=f"chart-{chart}",
        height=_AXIS_HEIGHT + _BAR_HEIGHT * len(rows),
    )


def _figures(run: Run, summary: Summary) -> None:
    st.subheader(literal(run.name), anchor=False)
    if summary.columns:
        english, translation = map(literal, summary.columns)
        st.caption(
            t(
                f"Columns read: {english} as the English, {translation} as the translation.",
                f"読んだ列: 英語は {english}、訳文は {translation}。",
            )
        )
    if summary.warning:
        st.warning("  \n".join(map(literal, for_the_page(summary.warning).splitlines())))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.metric(t("Records", "レコード"), f"{summary.records:,}")
        st.metric(t("Skipped", "スキップ"), f"{summary.skipped.total():,}")
        st.metric(t("Predicates", "述語"), f"{summary.predicates:,}")
        st.metric(t("Arguments", "項"), f"{summary.arguments:,}")
        if isinstance(run.content, bytes):
            st.download_button(t("Download", "ダウンロード"), run.content, "projected.jsonl", on_click="ignore")


def _charts(summary: Summary) -> list[str]:
    """Returns the names of all that can be listed."""
    reasons = summary.dropped_predicates + summary.dropped_arguments
    outcomes = Counter(kept=summary.predicates + summary.arguments, dropped=reasons.total())
    left, right = st.columns([3, 2])
    with left:
        _chart(t("Yield: labels kept and dropped", "歩留まり: 残ったラベルと除かれたラベル"), outcomes, "yield")
        _chart(t("Why labels were dropped", "除かれた理由"), reasons, "reason")
    with right:
        _chart(t("Commonest rolesets", "頻出ロールセット"), summary.rolesets, "roleset")
    names = ["", "yield:kept", "yield:dropped"]
    names += [f"reason:{reason}" for reason in reasons]
    names += [f"roleset:{roleset}" for roleset, _ in summary.rolesets.most_common()]
    return names


def show() -> None:
    context.sample_notice()
    choose_run()
    run = current_run()
    with st.spinner(t("Counting…", "集計中…")):
        summary = run.summary
    _figures(run, summary)
    names = _charts(summary)
    showing = st.selectbox(
        t("Sentences: click a bar, or choose here", "文の表示: 棒をクリックするか、ここで選びます"),
        names,
        format_func=lambda name: name.partition(":")[2] or t("all", "すべて"),
        key="showing",
    )
    chart, _, bar = showing.partition(":")
    selection = None
    if chart in _SELECTIONS:
        selection = _SELECTIONS[chart](bar)
    show_page(run, selection, showing)
