"""The editor of one sentence: its predicates, with their rolesets and frames."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rolebridge.annotation import Predicate, Span
from rolebridge.errors import InputError
from rolebridge.ui.markup import render
from rolebridge.ui.views.arguments import show_arguments
from rolebridge.ui.views.controls import Controls
from rolebridge.ui.wording import t
from rolebridge.workbench import choices, edits
from rolebridge.workbench.proposals import draft_proposal
from rolebridge.workbench.words import has_thesaurus

_MOST_EXAMPLES = 3  # under the chosen frame
_LONGEST_TITLE = 80


def _roleset(controls: Controls, predicate: Predicate, place: DeltaGenerator) -> None:
    search = controls.search

    def change(roleset: str | None) -> edits.Edit:
        if roleset:
            choices.check_roleset(search, predicate, roleset)
        return edits.set_roleset(controls.sentence, predicate, roleset)

    def describe(roleset: str) -> str:
        if roleset in search.propbank:
            return f"{roleset} {search.propbank[roleset].name}"
        return roleset

    controls.select(
        place,
        t("PropBank roleset (or type one)", "PropBank ロールセット（入力も可）"),
        "roleset",
        options=choices.rolesets(search, predicate),
        value=predicate.roleset,
        change=change,
        describe=describe,
        may_be_typed=True,
    )


def _frame(controls: Controls, predicate: Predicate, place: DeltaGenerator) -> None:
    examples = choices.frames(controls.search, controls.sentence, predicate)

    def describe(number: int) -> str:
        name = example = ""
        frame = controls.search.thesaurus.frames.get(number)
        if frame and frame.path:
            name = frame.path[-1]
        if number in examples:
            example = examples[number][0].example
        return f"{number} {name}: {example}"

    controls.select(
        place,
        t("PT frame", "PT フレーム"),
        "frame",
        options=examples,
        value=predicate.pt_frame,
        change=partial(edits.set_frame, controls.sentence, predicate),
        describe=describe,
    )
    if predicate.pt_frame in examples:
        place.html(render("common.html", "examples", examples[predicate.pt_frame][:_MOST_EXAMPLES]))


def _place(controls: Controls, predicate: Predicate, place: DeltaGenerator) -> None:
    def move(span: Span) -> edits.Edit:
        edit = edits.move_predicate(controls.sentence, predicate, span)
        if edit is None:
            raise InputError(t("Another predicate stands there.", "そこには別の述語があります。"))
        st.session_state.editing = span
        return edit

    *ends, last = place.columns(3, vertical_alignment="bottom")
    controls.span(ends, "predicate", predicate.span, move)
    removal = edits.remove_predicate(controls.sentence, predicate)
    controls.button(last, t("Remove predicate", "述語を削除"), "remove", removal)


def _proposal(controls: Controls, predicate: Predicate) -> None:
    with (
        st.expander(t("No frame fits? Propose one", "合うフレームがない場合は提案")),
        st.form(controls.key("proposal"), border=False),
    ):
        st.caption(
            t(
                "The PT roles above become the slots of the new example.",
                "上で付けた PT の役割が、新しい用例の格になります。",
            )
        )
        title = st.text_input(
            t("Name of a new frame", "新しいフレームの名前"), max_chars=_LONGEST_TITLE, key="proposal-title"
        )
        frame = st.number_input(
            t("Or an existing frame's number", "または既存フレームの番号"),
            min_value=1,
            value=None,
            key="proposal-frame",
        )
        if st.form_submit_button(t("Propose", "提案する"), key="propose"):
            proposal = draft_proposal(controls.sentence, predicate, controls.search.thesaurus, frame, title)
            controls.store.propose(controls.annotator, proposal)
            st.success(t("Filed. The Review page can accept it.", "提案しました。「レビュー」ページで承認できます。"))


def _show_predicate(controls: Controls, predicate: Predicate) -> None:
    with_pt = has_thesaurus(controls.sentence)
    left, right = st.columns(2)
    _roleset(controls, predicate, left)
    _place(controls, predicate, left)
    if with_pt:
        _frame(controls, predicate, right)
    show_arguments(controls, predicate)
    if with_pt:
        _proposal(controls, predicate)


def _choose_predicate(controls: Controls, place: DeltaGenerator) -> Predicate:
    """The choice outlasts an edit, which makes the widgets anew."""
    sentence = controls.sentence
    by_span = {predicate.span: predicate for predicate in sentence.predicates}
    spans, index = list(by_span), 0
    if st.session_state.get("editing") in spans:
        index = spans.index(st.session_state.editing)
    chosen = place.selectbox(
        t("Predicate to edit", "編集する述語"),
        spans,
        index,
        lambda span: f"{sentence[span]} {by_span[span].roleset or ''}",
        key=controls.key("predicate"),
    )
    st.session_state.editing = chosen
    return by_span[chosen]


def show_editor(controls: Controls) -> None:
    sentence = controls.sentence

    def add(index: int) -> edits.Edit:
        st.session_state.editing = sentence.tokens[index].span
        return edits.add_predicate(sentence, index)

    left, right = st.columns(2)
    free = edits.free_tokens(sentence, *sentence.predicates)
    controls.word(right, t("Add a predicate at", "述語を追加"), "new-predicate", free, add)
    if sentence.predicates:
        predicate = _choose_predicate(controls, left)
        _show_predicate(replace(controls, scope=predicate.span), predicate)
