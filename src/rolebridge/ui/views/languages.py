"""One sentence in several languages, with equal rolesets and roles lined up."""

from __future__ import annotations

import streamlit as st

from rolebridge.ui import context
from rolebridge.ui.markup import render
from rolebridge.ui.wording import literal, t
from rolebridge.workbench.lineup import in_own_languages, line_up

_MOST_LINES = 12
_SHOWN_CHARACTERS = 60  # of a line, in a warning
_EXAMPLE = """The teacher bought a new book yesterday.
先生は昨日新しい本を買った。
Der Lehrer kaufte gestern ein neues Buch.
Le professeur a acheté un nouveau livre hier.
El profesor compró un libro nuevo ayer.
老师昨天买了一本新书。
Учитель вчера купил новую книгу.
اشترى المعلم كتابا جديدا أمس.
शिक्षक ने कल एक नई किताब खरीदी।"""


def show() -> None:
    st.markdown(
        t(
            "**One meaning, one set of labels.** Each line is labelled on its own.",
            "**同じ意味には同じラベルを。** 各行は独立に解析されます。",
        )
    )
    text = st.text_area(
        t("A sentence and its translations, one a line", "文とその翻訳（1 行に 1 文）"),
        _EXAMPLE,
        height=240,
        key="translations",
    )
    lines, limit = [line for line in text.split("\n") if line.strip()], context.max_characters()
    if not lines or len(lines) > _MOST_LINES or max(map(len, lines)) > limit:
        st.info(
            t(
                f"Give 1 to {_MOST_LINES} lines of at most {limit:,} characters.",
                f"{limit:,} 文字以内の文を 1〜{_MOST_LINES} 行入力してください。",
            )
        )
        return
    with context.working():
        records = list(context.annotator().label(in_own_languages(lines)))
    for record in records:
        if record.reason or not any(predicate.roleset for predicate in record.target.predicates):
            problem = record.reason or t("no predicate", "述語なし")
            st.warning(literal(f"{record.target.text[:_SHOWN_CHARACTERS]}: {problem}"))
    if lineups := line_up([record.target for record in records]):
        st.html(render("languages.html", "lineups", lineups, context.search().propbank))
