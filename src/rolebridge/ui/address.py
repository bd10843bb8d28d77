"""The visitor's place in the app: every input of every page, kept in the page's address.

All pages share one address, so each name is used by one page only. A widget joins in with ``bind``:

    word = st.text_input(label, **address.bind("word", ""))

Streamlit's own ``bind="query-params"`` would not do. It writes an option's label, which changes with the interface
language, and it takes a page's values out of the address when another page is visited.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

INTERFACE_LANGUAGE = "ui"
# Characters in one value. Servers refuse an address beyond 64 kB, and a kanji takes nine bytes of it.
LONGEST = 2000
_VALUES = "address"  # the key in the session's state

Value = str | int | float | bool | None


def _values() -> dict[str, str]:
    """The session's copy. The browser's may lag behind it, as when one click follows hard on another."""
    if _VALUES not in st.session_state:
        st.session_state[_VALUES] = st.query_params.to_dict()
    return st.session_state[_VALUES]


def _written(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def parameters(**changes: Value) -> dict[str, str]:
    """The whole address, for a link. A change to None takes its name out."""
    found = {}
    for name, value in (_values() | changes).items():
        if value is not None and len(_written(value)) <= LONGEST:
            found[name] = _written(value)
    return found


def link(page: str, **changes: Value) -> str:
    """For an ``href``. It loads the app anew, so all but the address is left behind."""
    return f"./{page}?{urlencode(parameters(**changes))}"


def _publish() -> None:
    """Each difference is one step of the browser's history."""
    if st.query_params.to_dict() != parameters():
        st.query_params.from_dict(parameters())


def synchronise() -> None:
    """At the start of a run. After Back or Forward the browser is right, and otherwise the session."""
    run = get_script_run_ctx()
    if run and run.is_history_navigation:
        st.session_state.pop(_VALUES, None)
    _publish()


def update(**changes: Value) -> None:
    """None takes a name out. Call it from a widget's callback, so that the whole page is drawn with the change."""
    for name, value in changes.items():
        if value is None:
            _values().pop(name, None)
        else:
            _values()[name] = _written(value)
    _publish()


def _number(text: str, default: float) -> float:
    try:
        number = type(default)(text)
    except ValueError:
        return default
    return number if abs(number) < math.inf else default


def get(name: str, default: Any = "", options: Iterable[Any] | None = None) -> Any:
    """One of the options, or else a value of the default's type. What is neither gives the default."""
    text = _values().get(name)
    if text is None:
        return default
    if isinstance(default, bool):
        options = (True, False)
    if options is not None:
        return next((option for option in options if _written(option) == text), default)
    if isinstance(default, int | float):
        return _number(text, default)
    return text


def _changed(key: str, name: str, default: Value, resets: Collection[str]) -> None:
    changes: dict[str, Value] = dict.fromkeys(resets)
    changes[name] = None if st.session_state[key] == default else st.session_state[key]
    update(**changes)


def bind(
    name: str,
    default: Value,
    options: Iterable[Any] | None = None,
    *,
    within: tuple[float, float] | None = None,
    resets: Collection[str] = (),
) -> dict[str, Any]:
    """The keyword arguments that keep a widget's value under ``name``. Give the widget no value of its own.

    ``within`` is a number's least and greatest value. A change takes the names in ``resets`` out of the address,
    as a new search does the page number.
    """
    value = get(name, default, options)
    if within:
        value = min(max(value, within[0]), within[1])
    key = name
    if options is not None and name != INTERFACE_LANGUAGE:
        key += get(INTERFACE_LANGUAGE)  # the browser knows an option by its label, so new labels need a new widget
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": _changed, "args": (key, name, default, resets)}
