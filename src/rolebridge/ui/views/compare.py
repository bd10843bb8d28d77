"""The front page: one sentence or pair, with PropBank and PT side by side."""

from __future__ import annotations

import io
from html import escape

import streamlit as st

from rolebridge.annotation import Record
from rolebridge.formats.labels.registry import write_records
from rolebridge.languages.detection import check_pairs, detect, other_language
from rolebridge.languages.japanese.long_units import head_final
from rolebridge.languages.registry import LANGUAGES, language
from rolebridge.projection.settings import FILTERS, MIN_CONFIDENCE, ProjectSettings
from rolebridge.srl.settings import LabelSettings
from rolebridge.ui import context, drawings, markup
from rolebridge.ui.context import t

_EXAMPLES = (
    ("彩は隣人から自転車を買った。", ""),
    ("先生は子供たちに詩を読ませた。", "The teacher made the children read a poem."),
    ("祖母は畑で育てた野菜を洗って、隣に住む孫にサラダを食べさせた。", ""),
)


def _use(text: str, translation: str) -> None:
    st.session_state.update(text=text, translation=translation, lang="auto")


def _inputs() -> tuple[str, str, str]:
    if "text" not in st.session_state:
        given = st.query_params
        _use(
            *st.session_state.get("last_input", _EXAMPLES[0])
            if "text" not in given
            else (given["text"], given.get("translation", ""))
        )
        st.session_state.lang = given.get("lang") if given.get("lang") in LANGUAGES else "auto"
    first, second, third = st.columns([5, 4, 2])
    text = first.text_input(t("Japanese, English or another language", "日本語・英語などの文"), key="text")
    translation = second.text_input(t("Its translation (optional)", "対訳（任意）"), key="translation")
    names = {"auto": t("Detect", "自動判定")} | {code: entry.name for code, entry in LANGUAGES.items()}
    lang = third.selectbox(t("Language", "言語"), list(names), format_func=names.__getitem__, key="lang")
    with st.container(horizontal=True):
        for example, name in zip(
            _EXAMPLES, (t("A sentence", "単文"), t("A pair", "対訳"), t("A long sentence", "長い文")), strict=True
        ):
            st.button(name, on_click=_use, args=example, type="tertiary", icon=":material/arrow_forward:")
    st.session_state.last_input = text, translation
    if len(text + translation) <= 2 * context.max_characters():
        st.query_params.from_dict(
            {
                k: v
                for k, v in (("text", text), ("translation", translation), ("lang", lang))
                if k == "text" or v not in ("", "auto")
            }
        )
    return text, translation, lang


def _label(text: str, lang: str) -> Record:
    with context.working():
        from rolebridge import api

        return api.label(
            text,
            LabelSettings(lang=None if lang == "auto" else lang, sample=context.on_sample()),
            resources=context.resources(),
        )


def _project(text: str, translation: str, lang: str) -> Record:
    english, target = (
        (text, translation) if other_language([translation], "en") or detect(text) == "en" else (translation, text)
    )
    code = detect(target) if lang in ("auto", "en") else lang
    check_pairs([english], [target], "ja" if code == "en" else code, t("This pair", "この対訳"))
    with context.working():
        from rolebridge import api

        projector = api.projector(
            ProjectSettings(lang="ja" if code == "en" else code, sample=context.on_sample()), context.resources()
        )
        key = english, target, code, context.resources().extension_stamp()
        if st.session_state.get("draft_key") != key:  # a change of filters then runs no model
            st.session_state.update(
                draft=projector.draft(list(projector.as_pairs([(english, target)])))[0], draft_key=key
            )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        names = (
            t("Non-translation", "非対訳"),
            t("Predicate type", "述語の種類"),
            t("Lexicon", "対訳辞書"),
            t("Duplicates", "役割の重複"),
            t("PT frames", "PT フレーム"),
        )
        enabled = [
            name for name, label in zip(FILTERS, names, strict=True) if st.toggle(label, True, key=f"filter-{name}")
        ]
        least = st.slider(t("Least confidence", "確信度の下限"), 0.0, 1.0, MIN_CONFIDENCE, 0.05, key="least", width=220)
    return projector.finish(st.session_state.draft, projector.selector(enabled, least))


def _exported(record: Record, format: str) -> str:
    write_records([record], out := io.StringIO(), format)
    return out.getvalue()


def _roles(record: Record) -> None:
    search, sentence = context.search(), record.target
    if sentence.predicates:
        st.html(markup.grid(sentence, search))
        st.html(markup.cards(sentence, search, t("none", "なし"), t("Nearest example:", "最も近い用例:")))
    else:
        st.info(t("No predicate was labelled.", "ラベルの付いた述語はありません。"))
    if record.source:
        st.markdown(t("**Word links**", "**単語の対応**"))
        st.html(drawings.links(record, t("Word links", "単語の対応")))
    if record.dropped:
        st.markdown(t("**Dropped English labels**", "**除かれた英語のラベル**"))
        header = (t("Label", "ラベル"), t("English", "英語"), t("Filter", "フィルタ"), t("Reason", "理由"))
        st.html(markup.table(header, markup.dropped_rows(record)))


def _tree(record: Record) -> None:
    sentence = record.target
    forms = {
        "long": t("Long units", "長単位"),
        "final": t("Long units, head-final", "長単位（主辞後置）"),
        "short": t("Short units (UD)", "短単位 (UD)"),
    }
    form = (
        st.radio(t("Words", "単位"), list(forms), format_func=forms.__getitem__, horizontal=True)
        if sentence.long_units
        else "short"
    )
    units = (
        sentence.tokens
        if form == "short"
        else head_final(sentence.long_units)
        if form == "final"
        else sentence.long_units
    )
    st.html(drawings.tree(sentence, units, t("Dependency tree", "係り受け木")))
    if record.source:
        st.html(drawings.tree(record.source, record.source.tokens, t("English dependency tree", "英語の係り受け木")))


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
    record = (
        _project(text, translation, lang)
        if text.strip() and translation.strip()
        else _label(text if text.strip() else translation, lang)
    )
    if record.reason:
        st.warning(t("Not labelled: ", "解析できません: ") + context.literal(record.reason))
        return
    if record.target.lang not in LANGUAGES:
        code = language(record.target.lang).code
        st.info(
            t(
                f"No model was trained on this language ({code}); it is labelled by transfer.",
                f"この言語 ({code}) は学習していないため、言語間転移で解析しています。",
            )
        )
    roles, tree, conll, downloads = st.tabs(
        [t("Roles", "意味役割"), t("Tree", "係り受け"), "CoNLL", t("Download", "ダウンロード")]
    )
    with roles:
        _roles(record)
    with tree:
        _tree(record)
    conll.html(f'<pre class="rb-scroll" style="tab-size:12">{escape(_exported(record, "up2"))}</pre>')
    with downloads.container(horizontal=True):
        for name, format, ending in (
            ("JSON Lines", "jsonl", "jsonl"),
            ("CoNLL-U Plus", "up2", "conllup"),
            ("CoNLL-2009", "conll2009", "conll"),
            ("HTML", "html", "html"),
        ):
            st.download_button(name, _exported(record, format), f"rolebridge.{ending}", on_click="ignore")
    st.caption(
        t(
            "The page's address restores this input. Labels come from models and can be wrong.",
            "このページの URL で入力を再現できます。ラベルはモデルの推定で、誤ることがあります。",
        )
    )
