"""Proposals, agreement between two annotators, and the export."""

from __future__ import annotations

from html import escape

import streamlit as st

from rolebridge.formats.labels import jsonl
from rolebridge.formats.labels.html import sentence_html
from rolebridge.resources.folders import user_extension
from rolebridge.ui import context, markup
from rolebridge.ui.context import literal, t
from rolebridge.ui.views.annotate import ask_name
from rolebridge.workbench.agreement import agreement
from rolebridge.workbench.proposals import accept_proposal, proposed_entry
from rolebridge.workbench.store import Store


def _proposals(store: Store, name: str) -> None:
    st.subheader(t("Proposed frames", "フレームの提案"), anchor=False)
    proposals = store.open_proposals()
    if not proposals:
        st.caption(t("None is waiting.", "未処理の提案はありません。"))
    for proposal in proposals:
        content = proposal.content
        with st.container(border=True):
            about = (
                f"{content['headword']} → {content['frame'] or content['title']} · {proposal.annotator}, "
                f"{proposal.time} · {content['sentence']}"
            )
            st.html(f'<div class="rb">{escape(about)}{markup.example_html(proposed_entry(content))}</div>')
            row = st.container(horizontal=True)
            if row.button(
                t("Accept into the local PT", "ローカルの PT に追加"),
                key=f"accept-{proposal.id}",
                disabled=not name,
                type="primary",
            ):
                frame = accept_proposal(content, context.search().thesaurus, user_extension())
                store.decide(proposal.id, name, "accepted")
                st.session_state.decided = t(
                    f"Added to frame {frame}. Labelling and projection use it from now on.",
                    f"フレーム {frame} に追加しました。以後の解析と投射で使われます。",
                )
                st.rerun()
            if row.button(t("Reject", "却下"), key=f"reject-{proposal.id}", disabled=not name):
                store.decide(proposal.id, name, "rejected")
                st.rerun()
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
    with st.container(horizontal=True):
        st.metric(t("Sentences in common", "共通の文"), result.sentences)
        labels = (
            t("Rolesets", "ロールセット"),
            t("PT frames", "PT フレーム"),
            t("PropBank roles", "PropBank の役割"),
            t("PT numbered", "PT 番号"),
            t("PT named", "PT 名称"),
        )
        for label, value in zip(labels, result.layers.values(), strict=True):
            st.metric(f"{label} (F1)", "–" if value is None else f"{value:.2f}")
    for pair in result.differences[:30]:
        for place, name, sentence in zip(st.container(border=True).columns(2), (first, second), pair, strict=True):
            place.html(f'<div class="rb"><b>{escape(name)}</b>{sentence_html(sentence)}</div>')


def show() -> None:
    store, name = context.store(), ask_name()
    _proposals(store, name)
    _agreement(store, names := store.annotators())
    st.subheader(t("Export", "書き出し"), anchor=False)
    st.caption(
        t(
            "Each person's accepted sentences, as records for `evaluate` and `bootstrap`.",
            "作業者ごとの確定済みの文を、`evaluate` と `bootstrap` に渡せる形式で書き出します。",
        )
    )
    for number, annotator in enumerate(names):
        if records := store.accepted(annotator):
            lines = "".join(map(jsonl.to_line, records.values()))
            st.download_button(
                f"{literal(annotator)} ({len(records)})",
                lines,
                "corrected.jsonl",
                key=f"export-{number}",
                on_click="ignore",
                icon=":material/download:",
            )
