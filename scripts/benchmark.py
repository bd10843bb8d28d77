"""Speed and memory. Name the parts to run: speed, start, languages, memory, app. Keep the machine idle."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest import mock

from corpora import BENCHMARK, parallel
from score_languages import flores

import rolebridge
from rolebridge.formats.labels import jsonl
from rolebridge.languages.registry import LANGUAGES
from rolebridge.projection import aligners as alignment
from rolebridge.projection import projector
from rolebridge.runs.summary import Summary
from rolebridge.srl.analyzer import prepare
from rolebridge.srl.encoder.labse import Encoder, shared_encoder
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.pt.dual_roles import DualRoles

COMMAND = [sys.executable, "-m", "rolebridge"]
STAGES = {
    "tokens": (projector, "prepare"),
    "encoder": (Encoder, "encode"),
    "parsers": (projector, "analyze"),
    "English labeler": (Labeler, "label"),
    "PT frames": (DualRoles, "read"),
    "alignment": (alignment, "align_words"),
    "transfer": (projector, "transfer"),
}


def seconds(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def rate(run: Callable[[list[Any]], Iterable[Any]], items: list[Any]) -> float:
    """Items a second, after a few have loaded the models."""
    list(run(items[:4]))
    return len(items) / seconds(lambda: list(run(items)))


def speed() -> None:
    """SimAlign takes one pair at a time, so every fourth pair gives its rate."""
    pairs, job = list(rolebridge.ParallelText(paths=(BENCHMARK,))), rolebridge.Projector()
    words = [[prepare(side, shared_encoder()).sentence.words for side in (pair.source, pair.target)] for pair in pairs]
    theirs = rate(
        lambda items: (alignment._simalign("simalign").get_word_aligns(*sides) for sides in items), words[::4]
    )
    print(f"SimAlign (mBERT, itermax), on ready tokens: {theirs:.1f} pairs/s", flush=True)
    whole = rate(lambda items: map(jsonl.to_line, job.project(items)), pairs)
    print(f"project: {whole:.1f} pairs/s, {whole / theirs:.1f} times SimAlign", flush=True)
    aligned = rate(rolebridge.align, pairs)
    print(f"align: {aligned:.1f} pairs/s, {aligned / theirs:.1f} times SimAlign")
    annotator = rolebridge.Annotator(rolebridge.LabelSettings(lang="ja"))
    labelled = rate(lambda items: map(jsonl.to_line, annotator.label(items)), [pair.target for pair in pairs])
    print(f"label: {labelled:.1f} sentences/s, {labelled / whole:.1f} times project")
    spent: Counter[str] = Counter()

    def timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments, **options)
            spent[name] += time.perf_counter() - start
            return result

        return wrapper

    with ExitStack() as stack:
        for name, (owner, attribute) in STAGES.items():
            stack.enter_context(mock.patch.object(owner, attribute, timed(name, getattr(owner, attribute))))
        total = seconds(lambda: list(map(jsonl.to_line, job(pairs[:512]))))
    spent["filters and output"] = total - spent.total()
    print(", ".join(f"{name} {value / total:.0%}" for name, value in spent.most_common()))


def start() -> None:
    for name, arguments, text in (
        ("--help", ["--help"], ""),
        ("first label", ["label", "-"], "健は本を買った。"),
        ("first English label", ["label", "-"], "Ken bought a book."),
    ):
        times = [
            seconds(
                lambda a=arguments, t=text: subprocess.run(
                    COMMAND + a, input=t.encode(), capture_output=True, check=True
                )
            )
            for _ in range(3)
        ]
        print(f"{name}: {statistics.median(times):.2f} s")
    print(
        f"opening PT: {seconds(rolebridge.load_thesaurus):.2f} s; PropBank: {seconds(rolebridge.load_propbank):.2f} s"
    )


def languages() -> None:
    rates = {}
    for lang in list(LANGUAGES)[1:]:
        pairs = list(zip(flores("en"), flores(lang), strict=True))[::2]
        rates[lang] = rate(rolebridge.Projector(rolebridge.ProjectSettings(lang=lang)).project, pairs)
        print(f"FLORES {lang}: {rates[lang]:.1f} pairs/s, {rates[lang] / rates['ja']:.2f} times Japanese", flush=True)


def peak(*arguments: object) -> float:
    """A command's peak resident memory in GB."""
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024 / 1e9


def memory() -> None:
    pairs = [f"{english}\t{japanese}\n" for english, japanese in parallel("tatoeba", "ja", 50_000)]
    with tempfile.TemporaryDirectory() as folder:
        print(f"benchmark file: {peak('project', BENCHMARK, '-o', f'{folder}/benchmark'):.2f} GB", flush=True)
        for size in (5000, 50_000):
            Path(folder, "pairs.tsv").write_text("".join(pairs[:size]), encoding="utf-8")
            print(
                f"{size:,} Tatoeba pairs: {peak('project', f'{folder}/pairs.tsv', '-o', f'{folder}/{size}'):.2f} GB",
                flush=True,
            )


def app() -> None:
    """The time that the server takes to run a page, without the browser's drawing."""
    from streamlit.testing.v1 import AppTest

    from rolebridge.ui.launch import APP

    pairs = list(rolebridge.ParallelText(paths=(BENCHMARK,)))
    front = AppTest.from_file(str(APP), default_timeout=120).run()
    texts = [pair.target.text for pair in pairs if 38 <= len(pair.target.text) <= 42][:15]
    times = [seconds(lambda text=text: front.text_input(key="text").set_value(text).run()) for text in texts]
    print(f"a sentence of 40 characters: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")
    records, summary = list(rolebridge.Projector().project(pairs[:500])), Summary()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.jsonl")
        path.write_text("".join(map(jsonl.to_line, records)) * 200, encoding="utf-8")
        for record in islice(cycle(records), 100_000):
            summary.add(record)
        jsonl.write_manifest(path, {"bytes": path.stat().st_size, "summary": summary.to_dict()})
        page = AppTest.from_string("from rolebridge.ui.views import corpus\ncorpus.show()", default_timeout=120).run()
        page.text_input(key="path").set_value(str(path)).run()
        print(f"opening a run of 100,000 pairs: {seconds(page.button(key='open').click().run):.2f} s")
        print(f"its last page: {seconds(page.number_input[0].set_value(10_000).run):.2f} s")
        print(f"a roleset's sentences: {seconds(page.selectbox(key='showing').set_value('roleset:buy.01').run):.2f} s")
        assert not front.exception and not page.exception and page.metric[0].value == "100,000"


if __name__ == "__main__":
    for part in sys.argv[1:] or ("start", "speed", "languages", "app", "memory"):
        {"speed": speed, "start": start, "languages": languages, "memory": memory, "app": app}[part]()
