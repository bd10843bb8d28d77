"""The front page: one sentence or pair, with PropBank and PT side by side."""

from __future__ import annotations

import streamlit as st

from rolebridge.annotation import Record
from rolebridge.languages.registry import LANGUAGES
from rolebridge.projection.settings import FILTERS, MIN_CONFIDENCE
from rolebridge.ui import address, context
from rolebridge.ui.views.result import show_result
from rolebridge.ui.wording import literal, t
from rolebridge.workbench.typed_pair import typed_pair

_DETECT = "auto"
_SENTENCE = ("彩は隣人から自転車を買った。", "")
_PAIR = ("先生は子供たちに詩を読ませた。", "The teacher made the children read a poem.")
_LONG_SENTENCE = ("祖母は畑で育てた野菜を洗って、隣に住む孫にサラダを食べさせた。", "")


def _use(text: str, translation: str) -> None:
    address.update(text=text, translation=translation, lang=None)


def _inputs() -> tuple[str, str, str | None]:
    """The text, its translation, and the language if one is chosen."""
    first, second, third = st.columns([5, 4, 2])
    text = first.text_input(
        t("Japanese, English or another language", "日本語・英語などの文"), **address.bind("text", _SENTENCE[0])
    )
    translation = second.text_input(t("Its translation (optional)", "対訳（任意）"), **address.bind("translation", ""))
    names = {_DETECT: t("Detect", "自動判定")} | {code: entry.name for code, entry in LANGUAGES.items()}
    chosen = third.selectbox(
        t("Language", "言語"), list(names), format_func=names.__getitem__, **address.bind("lang", _DETECT, names)
    )
    examples = {
        t("A sentence", "単文"): _SENTENCE,
        t("A pair", "対訳"): _PAIR,
        t("A long sentence", "長い文"): _LONG_SENTENCE,
    }
    with st.container(horizontal=True):
        for name, example in examples.items():
            st.button(name, on_click=_use, args=example, type="tertiary", icon=":material/arrow_forward:")
    lang = None if chosen == _DETECT else chosen
    return text, translation, lang


def _label(text: str, lang: str | None) -> Record:
    with context.working():
        return next(context.annotator(lang).label([text]))


def _choose_filters() -> tuple[list[str], float]:
    """Their names, and the least confidence."""
    labels = (
        t("Non-translation", "非対訳"),
        t("Predicate type", "述語の種類"),
        t("Lexicon", "対訳辞書"),
        t("Duplicates", "役割の重複"),
        t("PT frames", "PT フレーム"),
    )
    enabled = []
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        for name, label in zip(FILTERS, labels, strict=True):
            if st.toggle(label, True, key=f"filter-{name}"):
                enabled.append(name)
        least = st.slider(t("Least confidence", "確信度の下限"), 0.0, 1.0, MIN_CONFIDENCE, 0.05, key="least", width=220)
    return enabled, least


def _project(text: str, translation: str, lang: str | None) -> Record:
    pair = typed_pair(text, translation, lang, t("This pair", "この対訳"))
    with context.working():
        projector = context.projector(pair.lang)
        key = pair, context.resources().extension_stamp()
        if st.session_state.get("draft_key") != key:  # a change of filters then runs no model
            (draft,) = projector.draft(list(projector.as_pairs([(pair.english, pair.translation)])))
            st.session_state.update(draft=draft, draft_key=key)
    return projector.finish(st.session_state.draft, projector.selector(*_choose_filters()))


def _analyse(text: str, translation: str, lang: str | None) -> Record:
    if not translation.strip():
        return _label(text, lang)
    if not text.strip():
        return _label(translation, lang)
    return _project(text, translation, lang)


def show() -> None:
    st.markdown(
        t(
            "**Who did what to whom?** See each verb's roles as English PropBank and "
            "the Japanese Predicate Thesaurus (PT) name them.",
            "**誰が・何を・どうした？** 述語ごとの意味役割を、英語の PropBank "
            "と述語項構造シソーラス (PT) で並べて示します。",
        )
    )
    context.sample_notice()
    text, translation, lang = _inputs()
    limit = context.max_characters()
    if not (text + translation).strip():
        st.info(t("Type a sentence and press Enter.", "文を入力して Enter を押してください。"))
        return
    if max(len(text), len(translation)) > limit:
        st.warning(
            t(
                f"That is too long: the limit is {limit:,} characters a sentence.",
                f"長すぎます。上限は 1 文 {limit:,} 文字です。",
            )
        )
        return
    record = _analyse(text, translation, lang)
    if record.reason:
        st.warning(t("Not labelled: ", "解析できません: ") + literal(record.reason))
        return
    if (code := record.target.lang) not in LANGUAGES:
        st.info(
            t(
                f"No model was trained on this language ({code}); it is labelled by transfer.",
                f"この言語 ({code}) は学習していないため、言語間転移で解析しています。",
            )
        )
    show_result(record)
    st.caption(
        t(
            "The page's address restores this input. Labels come from models and can be wrong.",
            "このページの URL で入力を再現できます。ラベルはモデルの推定で、誤ることがあります。",
        )
    )
