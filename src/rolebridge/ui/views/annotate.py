"""The workbench: go through sentences, least confident first."""

from __future__ import annotations

from html import escape

import streamlit as st

from rolebridge.formats.labels.html import sentence_html
from rolebridge.ui import context, markup
from rolebridge.ui.context import literal, t
from rolebridge.ui.views.editor import Editor
from rolebridge.ui.views.listing import current_run, sample_run
from rolebridge.workbench.store import Store


def ask_name() -> str:
    """The name that edits are saved under. It is kept across pages."""
    st.session_state.setdefault("name", st.session_state.get("annotator", ""))
    st.session_state.annotator = name = " ".join(
        st.text_input(t("Your name", "あなたの名前"), max_chars=40, key="name", width=240).split()
    )
    return name


def _undo(store: Store, name: str) -> None:
    if (sentence := store.undo(name)) is None:
        st.session_state.notice = t("There is nothing to undo.", "取り消す操作はありません。")
    else:
        st.session_state.update(sentence=sentence, status=store.get(sentence, name).status)


def _finish(editor: Editor, status: str) -> None:
    editor.save("accept" if status == "accepted" else "skip", editor.version.record.target.predicates, status)
    st.session_state.sentence = None


def _choose_sentence(store: Store, name: str) -> int | None:
    statuses = {"open": t("To do", "未着手"), "accepted": t("Accepted", "確定済み"), "skipped": t("Skipped", "保留")}
    status = st.selectbox(
        t("Show", "表示"),
        list(statuses),
        format_func=statuses.__getitem__,
        key="status",
        width=150,
        on_change=lambda: st.session_state.update(sentence=None),
    )
    texts, current = dict(store.queue(name, status)), st.session_state.get("sentence")
    if current and current not in texts:  # an edit has reopened it, or it lies beyond the listed ones
        texts = {current: store.get(current, name).record.target.text} | texts
    if not texts:
        return None
    index = list(texts).index(current) if current else 0
    label = t("Sentence, least confident first", "文（確信度の低い順）")
    st.session_state.sentence = st.selectbox(
        label,
        list(texts),
        index,
        lambda n: f"{n}. {texts[n][:60]}",
        key=f"queue-{name}-{status}-{current}-{len(texts)}",
    )
    return st.session_state.sentence


def show() -> None:
    context.sample_notice()
    store = context.store()
    if not store.counts("")["all"]:
        store.add(sample_run().records())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = ask_name()
        sentence = _choose_sentence(store, name) if name else None
    if not name:
        st.info(
            t(
                "Give your name to begin. Each person's labels are kept apart.",
                "名前を入力してください。ラベルは作業者ごとに別々に保存されます。",
            )
        )
        return
    if notice := st.session_state.pop("notice", None):
        st.warning(literal(notice))
    editor = Editor(store, store.get(sentence, name), name, context.search()) if sentence else None
    with st.container(horizontal=True, vertical_alignment="center"):
        if editor:
            st.button(t("Accept", "確定"), type="primary", key="accept", on_click=_finish, args=(editor, "accepted"))
            st.button(t("Skip", "保留"), key="skip", on_click=_finish, args=(editor, "skipped"))
        st.button(t("Undo", "元に戻す"), key="undo", on_click=_undo, args=(store, name))
        counts = store.counts(name)
        st.caption(
            t(
                "{accepted} accepted and {skipped} skipped, of {all}. Every edit is saved at once.",
                "{all} 文中、確定 {accepted}・保留 {skipped}。編集は即座に保存されます。",
            ).format(**counts)
        )
    if editor:
        record = editor.version.record
        english = f'<div class="rb-note">{escape(record.source.text)}</div>' if record.source else ""
        st.container(border=True).html(f'<div class="rb">{english}{sentence_html(record.target)}</div>')
        editor.show()
        rows = [
            (*map(escape, row[:3]), t("undone", "取消済み") if row[3] else "")
            for row in store.history(editor.version.sentence)
        ]
        st.expander(t("History", "履歴")).html(
            markup.table((t("When", "日時"), t("Who", "作業者"), t("What", "操作"), ""), rows)
        )
    else:
        st.success(t("No sentences here.", "該当する文はありません。"))
    if "run" in st.session_state and st.button(
        t("Add the sentences of ", "文を追加: ") + literal(current_run().name), key="import"
    ):
        st.session_state.notice = t("Added {:,} sentences.", "{:,} 文を追加しました。").format(
            store.add(current_run().records())
        )
        st.rerun()
    st.caption(
        t(
            "To annotate your own sentences, open them on the Corpus page first.",
            "自分の文を扱うには、先に「コーパス」ページで開いてください。",
        )
    )
