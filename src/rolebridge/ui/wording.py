"""The page's own text, in the interface language that the visitor chose. It is not the language of any sentence."""

from __future__ import annotations

import re

import streamlit as st

_INTERFACE_LANGUAGE = "ui_language"  # the key in the session's state
_ENGLISH_INTERFACE, _JAPANESE_INTERFACE = "en", "ja"
_NAMES = {_ENGLISH_INTERFACE: "English", _JAPANESE_INTERFACE: "日本語"}
_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")


def t(english: str, japanese: str) -> str:
    if st.session_state.get(_INTERFACE_LANGUAGE) == _JAPANESE_INTERFACE:
        return japanese
    return english


def choose_interface_language() -> None:
    """It starts as the browser's."""
    if (st.context.locale or "").startswith(_JAPANESE_INTERFACE):
        st.session_state.setdefault(_INTERFACE_LANGUAGE, _JAPANESE_INTERFACE)
    st.radio(
        "Language / 言語",
        list(_NAMES),
        format_func=_NAMES.__getitem__,
        key=_INTERFACE_LANGUAGE,
        horizontal=True,
        label_visibility="collapsed",
    )


def literal(text: str) -> str:
    """Text for a Streamlit element that reads Markdown."""
    return _PUNCTUATION.sub(r"\\\1", " ".join(text.split()))
