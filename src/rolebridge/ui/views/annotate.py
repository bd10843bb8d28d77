"""The workbench: go through sentences, least confident first."""

from __future__ import annotations

import streamlit as st

from rolebridge.ui import context
from rolebridge.ui.markup import render
from rolebridge.ui.views.controls import Controls, notify
from rolebridge.ui.views.editor import show_editor
from rolebridge.ui.views.listing import current_run, sample_run
from rolebridge.ui.wording import literal, t
from rolebridge.workbench.edits import Edit
from rolebridge.workbench.store import Status, Store

_LONGEST_NAME = 40
_SHOWN_CHARACTERS = 60  # of a sentence, in the list


def ask_name() -> str:
    """The name that edits are saved under. It is kept across pages."""
    st.session_state.setdefault("name", st.session_state.get("annotator", ""))
    typed = st.text_input(t("Your name", "あなたの名前"), max_chars=_LONGEST_NAME, key="name", width=240)
    name = " ".join(typed.split())
    st.session_state.annotator = name
    return name


def _undo(store: Store, name: str) -> None:
    sentence = store.undo(name)
    if sentence is None:
        notify(t("There is nothing to undo.", "取り消す操作はありません。"))
    else:
        st.session_state.update(sentence=sentence, status=store.get(sentence, name).status)


def _finish(controls: Controls, action: str, status: Status) -> None:
    controls.save(Edit(action, controls.sentence.predicates), status)
    st.session_state.sentence = None


def _choose_sentence(store: Store, name: str) -> int | None:
    statuses: dict[Status, str] = {
        "open": t("To do", "未着手"),
        "accepted": t("Accepted", "確定済み"),
        "skipped": t("Skipped", "保留"),
    }
    status = st.selectbox(
        t("Show", "表示"),
        list(statuses),
        format_func=statuses.__getitem__,
        key="status",
        width=150,
        on_change=lambda: st.session_state.update(sentence=None),
    )
    texts, current = store.queue(name, status), st.session_state.get("sentence")
    if current and current not in texts:  # an edit has reopened it, or it lies beyond the listed ones
        texts = {current: store.get(current, name).record.target.text} | texts
    if not texts:
        return None
    chosen = st.selectbox(
        t("Sentence, least confident first", "文（確信度の低い順）"),
        list(texts),
        list(texts).index(current) if current else 0,
        lambda number: f"{number}. {texts[number][:_SHOWN_CHARACTERS]}",
        key=f"queue-{name}-{status}-{current}-{len(texts)}",
    )
    st.session_state.sentence = chosen
    return chosen


def _buttons(store: Store, name: str, controls: Controls | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if controls:
            accept, skip = (controls, "accept", "accepted"), (controls, "skip", "skipped")
            st.button(t("Accept", "確定"), type="primary", key="accept", on_click=_finish, args=accept)
            st.button(t("Skip", "保留"), key="skip", on_click=_finish, args=skip)
        st.button(t("Undo", "元に戻す"), key="undo", on_click=_undo, args=(store, name))
        done, total = store.counts(name), store.size()
        st.caption(
            t(
                f"{done.accepted} accepted and {done.skipped} skipped, of {total}. Every edit is saved at once.",
                f"{total} 文中、確定 {done.accepted}・保留 {done.skipped}。編集は即座に保存されます。",
            )
        )


def _sentence(controls: Controls) -> None:
    st.container(border=True).html(render("workbench.html", "sentence", controls.version.record))
    show_editor(controls)
    history = controls.store.history(controls.version.sentence)
    st.expander(t("History", "履歴")).html(render("workbench.html", "history", history))


def _offer_import(store: Store) -> None:
    if "run" in st.session_state:
        run = current_run()
        if st.button(t("Add the sentences of ", "文を追加: ") + literal(run.name), key="import"):
            added = store.add(run.records())
            notify(t(f"Added {added:,} sentences.", f"{added:,} 文を追加しました。"))
            st.rerun()
    st.caption(
        t(
            "To annotate your own sentences, open them on the Corpus page first.",
            "自分の文を扱うには、先に「コーパス」ページで開いてください。",
        )
    )


def show() -> None:
    context.sample_notice()
    store = context.store()
    if not store.size():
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
    if sentence:
        controls = Controls(store, store.get(sentence, name), name, context.search())
        _buttons(store, name, controls)
        _sentence(controls)
    else:
        _buttons(store, name, None)
        st.success(t("No sentences here.", "該当する文はありません。"))
    _offer_import(store)
