"""The tabs that show one record on the front page."""

from __future__ import annotations

import io
from collections.abc import Sequence

import streamlit as st

from rolebridge.annotation import LongUnit, Record, Sentence, Token
from rolebridge.formats.labels.registry import write_records
from rolebridge.languages.japanese.long_units import head_final
from rolebridge.ui import context, drawings
from rolebridge.ui.markup import render
from rolebridge.ui.wording import t
from rolebridge.workbench.grid import grid
from rolebridge.workbench.words import has_thesaurus

_DOWNLOADS = (  # the button, the format, and the file's ending
    ("JSON Lines", "jsonl", "jsonl"),
    ("CoNLL-U Plus", "up2", "conllup"),
    ("CoNLL-2009", "conll2009", "conll"),
    ("HTML", "html", "html"),
)


def _exported(record: Record, format: str) -> str:
    out = io.StringIO()
    write_records([record], out, format)
    return out.getvalue()


def _roles(record: Record) -> None:
    search, sentence = context.search(), record.target
    if sentence.predicates:
        table = grid(sentence)
        st.html(render("compare.html", "grid", sentence, table, search.propbank))
        st.html(render("compare.html", "cards", sentence, table.predicates, search, has_thesaurus(sentence)))
    else:
        st.info(t("No predicate was labelled.", "ラベルの付いた述語はありません。"))
    if record.source is None:
        return
    st.markdown(t("**Word links**", "**単語の対応**"))
    st.html(drawings.links(record.source, sentence, record.alignment, t("Word links", "単語の対応")))
    if record.dropped:
        st.markdown(t("**Dropped English labels**", "**除かれた英語のラベル**"))
        st.html(render("compare.html", "dropped", record.source, record.dropped))


def _choose_units(sentence: Sentence) -> Sequence[Token | LongUnit]:
    if not sentence.long_units:
        return sentence.tokens
    names = {
        "long": t("Long units", "長単位"),
        "final": t("Long units, head-final", "長単位（主辞後置）"),
        "short": t("Short units (UD)", "短単位 (UD)"),
    }
    chosen = st.radio(t("Words", "単位"), list(names), format_func=names.__getitem__, horizontal=True)
    if chosen == "short":
        return sentence.tokens
    if chosen == "final":
        return head_final(sentence.long_units)
    return sentence.long_units


def _trees(record: Record) -> None:
    st.html(drawings.tree(record.target, _choose_units(record.target), t("Dependency tree", "係り受け木")))
    if record.source:
        st.html(drawings.tree(record.source, record.source.tokens, t("English dependency tree", "英語の係り受け木")))


def show_result(record: Record) -> None:
    names = [t("Roles", "意味役割"), t("Tree", "係り受け"), "CoNLL", t("Download", "ダウンロード")]
    roles, trees, conll, downloads = st.tabs(names)
    with roles:
        _roles(record)
    with trees:
        _trees(record)
    conll.html(render("compare.html", "columns", _exported(record, "up2")))
    with downloads.container(horizontal=True):
        for name, format, ending in _DOWNLOADS:
            st.download_button(name, _exported(record, format), f"rolebridge.{ending}", on_click="ignore")
