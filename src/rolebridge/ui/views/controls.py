"""The kinds of widget that the editor is made of. Each change is saved as it is made."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rolebridge.annotation import Sentence, Span
from rolebridge.errors import InputError
from rolebridge.ui.wording import t
from rolebridge.workbench.edits import Edit
from rolebridge.workbench.search import Search
from rolebridge.workbench.store import Status, Store, Version

_NONE = "—"  # the option for no label


def notify(message: str) -> None:
    """The Annotate page shows it when it is next drawn."""
    st.session_state.notice = message


@dataclass(frozen=True)
class Controls:
    """A widget's ``change`` gives the edit for the chosen value, or refuses it with an ``InputError``."""

    store: Store
    version: Version
    annotator: str
    search: Search
    scope: Span | None = None  # the predicate that the widgets belong to

    @property
    def sentence(self) -> Sentence:
        return self.version.record.target

    def key(self, name: str) -> str:
        """Widgets start afresh from the database after each edit."""
        return f"{name}@{self.version.sentence}/{self.version.edit}/{self.annotator}/{self.scope}"

    def save(self, edit: Edit, status: Status = "open") -> None:
        try:
            self.store.save(self.version, self.annotator, edit.action, edit.predicates, status)
        except InputError as error:
            notify(str(error))

    def _apply(self, key: str, change: Callable[[Any], Edit]) -> None:
        value = st.session_state[key]
        try:
            self.save(change(None if value == _NONE else value))
        except InputError as error:
            notify(str(error))

    def _word(self, index: int) -> str:
        return f"{index + 1} {self.sentence.words[index]}"

    def button(self, place: DeltaGenerator, label: str, name: str, edit: Edit) -> None:
        place.button(label, key=self.key(name), on_click=self.save, args=(edit,))

    def select(
        self,
        place: DeltaGenerator,
        label: str,
        name: str,
        *,
        options: Iterable[Any],
        value: Any,
        change: Callable[[Any], Edit],
        describe: Callable[[Any], str] = str,
        may_be_typed: bool = False,
    ) -> None:
        """One of the options, or none."""
        current = _NONE if value is None else value
        choices, key = list(dict.fromkeys([_NONE, *options, current])), self.key(name)
        place.selectbox(
            label,
            choices,
            choices.index(current),
            format_func=lambda option: option if option == _NONE else describe(option),
            key=key,
            accept_new_options=may_be_typed,
            on_change=self._apply,
            args=(key, change),
        )

    def word(
        self,
        place: DeltaGenerator,
        label: str,
        name: str,
        tokens: Sequence[int],
        change: Callable[[int], Edit],
        position: int | None = None,
    ) -> None:
        """One of these tokens. ``position`` is that of the one that is chosen at first."""
        key = self.key(name)
        place.selectbox(
            label,
            tokens,
            position,
            self._word,
            key=key,
            on_change=self._apply,
            args=(key, change),
            placeholder=t("a word", "語を選択"),
        )

    def span(self, places: Sequence[DeltaGenerator], name: str, span: Span, change: Callable[[Span], Edit]) -> None:
        """Its first and its last word, in two places. An end that passes the other takes it along."""
        inside, every = self.sentence.indices(span) or [0], range(len(self.sentence.tokens))
        first, last = inside[0], inside[-1]

        def move_start(index: int) -> Edit:
            return change(self.sentence.cover(index, max(index, last)))

        def move_end(index: int) -> Edit:
            return change(self.sentence.cover(min(index, first), index))

        self.word(places[0], t("From", "始点"), f"{name}-from", every, move_start, first)
        self.word(places[1], t("To", "終点"), f"{name}-to", every, move_end, last)
