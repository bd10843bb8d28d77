"""Proposals, agreement between two annotators, and the export."""

from __future__ import annotations

import streamlit as st

from rolebridge.ui import context
from rolebridge.ui.markup import render
from rolebridge.ui.views.annotate import ask_name
from rolebridge.ui.wording import literal, t
from rolebridge.workbench.agreement import agreement
from rolebridge.workbench.browsing import as_lines
from rolebridge.workbench.proposals import accept_proposal
from rolebridge.workbench.store import FiledProposal, Store

_MOST_DIFFERENCES = 30  # sentences that are shown


def _proposal(store: Store, filed: FiledProposal, reviewer: str) -> None:
    st.html(render("workbench.html", "proposal", filed))
    row = st.container(horizontal=True)
    accept = t("Accept into the local PT", "ローカルの PT に追加")
    if row.button(accept, key=f"accept-{filed.id}", disabled=not reviewer, type="primary"):
        with context.plain_errors():  # a refusal must leave the other button in place
            frame = accept_proposal(filed.proposal, context.search().thesaurus, context.extension())
            store.decide(filed.id, reviewer, "accepted")
            st.session_state.decided = t(
                f"Added to frame {frame}. Labelling and projection use it from now on.",
                f"フレーム {frame} に追加しました。以後の解析と投射で使われます。",
            )
            st.rerun()
    if row.button(t("Reject", "却下"), key=f"reject-{filed.id}", disabled=not reviewer):
        store.decide(filed.id, reviewer, "rejected")
        st.rerun()


def _proposals(store: Store, reviewer: str) -> None:
    st.subheader(t("Proposed frames", "フレームの提案"), anchor=False)
    waiting = store.open_proposals()
    if not waiting:
        st.caption(t("None is waiting.", "未処理の提案はありません。"))
    for filed in waiting:
        with st.container(border=True):
            _proposal(store, filed, reviewer)
    if decided := st.session_state.pop("decided", None):
        st.success(decided)


def _agreement(store: Store, names: list[str]) -> None:
    st.subheader(t("Agreement", "一致度"), anchor=False)
    if len(names) < 2:
        st.caption(
            t("It takes two people who have accepted the same sentences.", "同じ文を確定した作業者が 2 人必要です。")
        )
        return
    left, right = st.columns(2)
    first = left.selectbox(t("One annotator", "作業者 1"), names)
    second = right.selectbox(t("Another", "作業者 2"), [name for name in names if name != first])
    result = agreement(store.accepted(first), store.accepted(second))
    labels = {
        "roleset": t("Rolesets", "ロールセット"),
        "pt_frame": t("PT frames", "PT フレーム"),
        "role": t("PropBank roles", "PropBank の役割"),
        "pt_arg": t("PT numbered", "PT 番号"),
        "pt_role": t("PT named", "PT 名称"),
    }
    with st.container(horizontal=True):
        st.metric(t("Sentences in common", "共通の文"), result.sentences)
        for layer, f1 in result.layers.items():
            st.metric(f"{labels[layer]} (F1)", "–" if f1 is None else f"{f1:.2f}")
    for ours, theirs in result.differences[:_MOST_DIFFERENCES]:
        left, right = st.container(border=True).columns(2)
        left.html(render("workbench.html", "version", first, ours))
        right.html(render("workbench.html", "version", second, theirs))


def _export(store: Store, names: list[str]) -> None:
    st.subheader(t("Export", "書き出し"), anchor=False)
    st.caption(
        t(
            "Each person's accepted sentences, as records for `evaluate` and `bootstrap`.",
            "作業者ごとの確定済みの文を、`evaluate` と `bootstrap` に渡せる形式で書き出します。",
        )
    )
    for number, annotator in enumerate(names):
        if records := store.accepted(annotator):
            st.download_button(
                f"{literal(annotator)} ({len(records)})",
                as_lines(records.values()),
                "corrected.jsonl",
                key=f"export-{number}",
                on_click="ignore",
                icon=":material/download:",
            )


def show() -> None:
    store = context.store()
    _proposals(store, ask_name())
    names = store.annotators()
    _agreement(store, names)
    _export(store, names)
