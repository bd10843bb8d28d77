"""The editor's rows for one predicate's arguments."""

from __future__ import annotations

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rolebridge.annotation import Argument, Predicate
from rolebridge.resources.pt_roles import gloss
from rolebridge.ui.views.controls import Controls
from rolebridge.ui.wording import t
from rolebridge.workbench import choices, edits
from rolebridge.workbench.words import has_thesaurus


def _propbank_role(
    controls: Controls, predicate: Predicate, argument: Argument, name: str, place: DeltaGenerator
) -> None:
    roleset = controls.search.propbank.get(predicate.roleset or "")

    def describe(role: str) -> str:
        if roleset:
            return f"{role} {roleset.describe(role)}"
        return role

    controls.select(
        place,
        "PropBank",
        f"{name}-role",
        options=choices.PROPBANK_ROLES,
        value=argument.role,
        change=partial(edits.set_role, controls.sentence, predicate, argument, "role"),
        describe=describe,
    )


def _pt_roles(
    controls: Controls, predicate: Predicate, argument: Argument, name: str, places: list[DeltaGenerator]
) -> None:
    numbered, named = places
    controls.select(
        numbered,
        t("PT numbered", "PT 番号"),
        f"{name}-arg",
        options=choices.NUMBERED_ROLES,
        value=argument.pt_arg,
        change=partial(edits.set_role, controls.sentence, predicate, argument, "pt_arg"),
    )
    controls.select(
        named,
        t("PT named", "PT 名称"),
        f"{name}-named",
        options=choices.named_roles(controls.search, predicate),
        value=argument.pt_role,
        change=partial(edits.set_role, controls.sentence, predicate, argument, "pt_role"),
        describe=lambda role: f"{role} {gloss(role)}",
    )


def _row(controls: Controls, predicate: Predicate, argument: Argument, name: str) -> None:
    sentence = controls.sentence
    widths = [2, 2, 4, 2]
    if has_thesaurus(sentence):
        widths = [2, 2, 4, 2, 3, 2]
    start, end, role, *pt_places, last = st.container(border=True).columns(widths, vertical_alignment="bottom")
    controls.span([start, end], name, argument.span, partial(edits.move_argument, sentence, predicate, argument))
    _propbank_role(controls, predicate, argument, name, role)
    if pt_places:
        _pt_roles(controls, predicate, argument, name, pt_places)
    controls.button(last, t("Remove", "削除"), f"{name}-remove", edits.remove_argument(sentence, predicate, argument))


def show_arguments(controls: Controls, predicate: Predicate) -> None:
    for number, argument in enumerate(predicate.arguments):
        _row(controls, predicate, argument, f"argument{number}")
    controls.word(
        st.container(),
        t("Add an argument, headed by", "項を追加（主辞を選択）"),
        "new-argument",
        edits.free_tokens(controls.sentence, predicate),
        partial(edits.add_argument, controls.sentence, predicate),
    )
