"""Project a small file, or open a finished run, and see what was kept and dropped."""

from __future__ import annotations

import gzip
import tempfile
import zlib
from collections import Counter
from pathlib import Path

import altair as alt
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rolebridge.errors import InputError
from rolebridge.formats.labels import jsonl
from rolebridge.formats.text import suffix
from rolebridge.languages.registry import LANGUAGES
from rolebridge.projection.settings import ProjectSettings
from rolebridge.runs.corpus import ParallelText
from rolebridge.ui import context, launch
from rolebridge.ui.context import literal, t
from rolebridge.ui.views.listing import current_run, show_page
from rolebridge.workbench import browsing
from rolebridge.workbench.browsing import Run


def _limits() -> tuple[int, int]:
    """Pairs and megabytes."""
    return (200, launch.PUBLIC_UPLOAD_MB) if context.is_public() else (5000, launch.UPLOAD_MB)


def _content(upload: UploadedFile) -> bytes:
    limit = _limits()[1] << 20
    upload.seek(0)
    try:
        content = (
            gzip.GzipFile(fileobj=upload).read(limit + 1) if upload.name.lower().endswith(".gz") else upload.read()
        )
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{upload.name} is a damaged gzip file. Compress it again.") from None
    if len(content) > limit:
        raise InputError(f"{upload.name} is larger than {_limits()[1]} MB, the limit here.")
    return content


def project_upload(name: str, content: bytes, lang: str, encoding: str) -> Run:
    from rolebridge import api
    from rolebridge.runs.survey import opened
    from rolebridge.srl.batching import chunks

    lines: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix(name)[:10]}")
        path.write_bytes(content)
        try:
            with opened(ParallelText(paths=(path,), encoding=encoding), lang) as (pairs, found):
                if found.total > _limits()[0]:
                    raise InputError(
                        f"{name} has {found.total:,} pairs; the limit here is {_limits()[0]:,}. "
                        "Use `rolebridge project` for more."
                    )
                with context.working():
                    projector = api.projector(
                        ProjectSettings(lang=lang, sample=context.on_sample()), context.resources()
                    )
                bar = st.progress(0.0)
                for batch in chunks(pairs, 32):
                    lines += map(jsonl.to_line, projector(batch))
                    bar.progress(len(lines) / found.total, f"{len(lines):,} / {found.total:,}")
        except InputError as error:
            raise InputError(str(error).replace(str(path), name).replace(path.name, name)) from None
    return Run(name, "".join(lines).encode())


def _open() -> None:
    pairs, megabytes = _limits()
    left, right = st.columns(2)
    with left.container(border=True), context.plain_errors():
        label = t(
            f"Parallel text, English first: up to {pairs:,} pairs and {megabytes} MB",
            f"対訳ファイル（英語が先）: {pairs:,} 対・{megabytes} MB まで",
        )
        upload = st.file_uploader(label, ["tsv", "csv", "txt", "tmx", "jsonl", "gz"], key="pairs")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            lang = st.selectbox(
                t("Translations", "訳文の言語"), list(LANGUAGES)[1:], format_func=lambda code: LANGUAGES[code].name
            )
            encoding = st.selectbox(t("Encoding", "文字コード"), ["utf-8", "cp932", "utf-16"])
            start = st.button(t("Project", "投射する"), type="primary", disabled=upload is None, key="project")
        if start and upload:
            st.session_state.run = project_upload(upload.name, _content(upload), lang, encoding)
    with right.container(border=True), context.plain_errors():
        finished = st.file_uploader(t("Or a finished run", "または実行済みの出力"), ["jsonl", "gz"], key="finished")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            path = (
                ""
                if context.is_public()
                else st.text_input(t("Or its path, for any size", "またはそのパス（サイズ無制限）"), key="path").strip()
            )
            start = st.button(t("Open", "開く"), disabled=not (finished or path), key="open")
        if start:
            st.session_state.run = (
                Run(finished.name, _content(finished)) if finished and not path else Run(path, Path(path).expanduser())
            )


def _chart(title: str, counts: Counter[str], key: str) -> None:
    """A click on a bar chooses its sentences."""

    def choose() -> None:
        points = st.session_state[f"chart-{key}"].selection.get("bar") or [{}]
        st.session_state.showing = f"{key}:{points[0]['name']}" if points[0] else ""

    st.markdown(f"**{title}**")
    if not counts:
        st.caption(t("None.", "ありません。"))
        return
    data = alt.Data(values=[{"name": name, "count": count} for name, count in counts.most_common(10)])
    names = alt.Y(
        "name:N",
        sort=None,
        title=None,
        axis=alt.Axis(labelLimit=230, labelExpr="split(datum.label, ': ')", labelLineHeight=12),
    )
    bars = alt.Chart(data).mark_bar(color="#0072b2", cursor="pointer")
    chart = bars.encode(
        x=alt.X("count:Q", title=None, axis=alt.Axis(tickMinStep=1)), y=names, tooltip=["name:N", "count:Q"]
    )
    st.altair_chart(
        chart.add_params(alt.selection_point("bar", fields=["name"])),
        on_select=choose,
        key=f"chart-{key}",
        height=40 + 32 * min(len(counts), 10),
    )


def show() -> None:
    context.sample_notice()
    _open()
    run = current_run()
    with st.spinner(t("Counting…", "集計中…")):
        summary = run.summary
    st.subheader(literal(run.name), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.metric(t("Records", "レコード"), f"{summary.records:,}")
        st.metric(t("Skipped", "スキップ"), f"{summary.skipped.total():,}")
        st.metric(t("Predicates", "述語"), f"{summary.predicates:,}")
        st.metric(t("Arguments", "項"), f"{summary.arguments:,}")
        if isinstance(run.content, bytes):
            st.download_button(t("Download", "ダウンロード"), run.content, "projected.jsonl", on_click="ignore")
    reasons = summary.dropped_predicates + summary.dropped_arguments
    outcomes = Counter(kept=summary.predicates + summary.arguments, dropped=reasons.total())
    left, right = st.columns([3, 2])
    with left:
        _chart(t("Yield: labels kept and dropped", "歩留まり: 残ったラベルと除かれたラベル"), outcomes, "yield")
        _chart(t("Why labels were dropped", "除かれた理由"), reasons, "reason")
    with right:
        _chart(t("Commonest rolesets", "頻出ロールセット"), summary.rolesets, "roleset")
    options = [
        "",
        "yield:kept",
        "yield:dropped",
        *(f"reason:{name}" for name in reasons),
        *(f"roleset:{name}" for name, _ in summary.rolesets.most_common()),
    ]
    label = t("Sentences: click a bar, or choose here", "文の表示: 棒をクリックするか、ここで選びます")
    showing = st.selectbox(
        label, options, format_func=lambda option: option.partition(":")[2] or t("all", "すべて"), key="showing"
    )
    kind, _, name = showing.partition(":")
    select = {"yield": browsing.by_outcome, "reason": browsing.by_reason, "roleset": browsing.by_roleset}.get(kind)
    show_page(run, select(name) if select else None, showing)
