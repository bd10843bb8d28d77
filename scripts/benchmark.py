"""Speed and memory. Keep the machine idle."""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from benchmark_workbench import workbench
from corpora import BENCHMARK, RESOURCES, flores, parallel
from streamlit.testing.v1 import AppTest

import rolebridge
from rolebridge import Annotator, LabelSettings, Pair, Projector, ProjectSettings, Sentence
from rolebridge.formats.labels.jsonl import to_line
from rolebridge.formats.labels.manifest import write_manifest
from rolebridge.languages.english import English
from rolebridge.languages.japanese.language import Japanese
from rolebridge.languages.registry import LANGUAGES, language
from rolebridge.projection import passages
from rolebridge.projection.aligners import EncoderAligner, SimAligner
from rolebridge.runs.summary import Summary
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.encoder.labse import Encoder
from rolebridge.srl.labeler import Labeler
from rolebridge.srl.pt.chooser import FrameChooser
from rolebridge.ui.launch import APP

COMMAND = [sys.executable, "-m", "rolebridge"]
STAGES = (
    ("tokens", English, "model_tokens"),
    ("tokens", Japanese, "model_tokens"),
    ("encoder", Encoder, "encode"),
    ("parsers", Analyzer, "analyze"),
    ("English labeler", Labeler, "label"),
    ("PT frames", FrameChooser, "with_frames"),
    ("alignment", EncoderAligner, "align"),
    ("transfer", passages, "transfer"),
)
WARM_UP = 4  # items that load the models before the clock starts
SIMALIGN_EVERY = 4  # SimAlign takes one pair at a time, so a part of the pairs gives its rate
PROFILED_PAIRS = 512
STARTS = 3
MEMORY_SIZES = (5000, 50_000)
TYPED_SENTENCES = 15
RUN_PAIRS, RUN_COPIES = 500, 200  # the large run that the app opens
PAGE_SIZE = 10  # of the app's listings
PAGE_SECONDS = 120


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def rate(run: Callable[[list[Any]], Iterable[object]], items: list[Any]) -> float:
    """Items a second."""
    list(run(items[:WARM_UP]))
    return len(items) / seconds(lambda: list(run(items)))


def benchmark_pairs() -> list[Pair]:
    return list(rolebridge.ParallelText(paths=(BENCHMARK,)))


class Stopwatch:
    """The seconds spent in each stage, less those of the stages that it calls."""

    def __init__(self) -> None:
        self.spent: dict[str, float] = defaultdict(float)
        self._running: list[str] = []

    def timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            self._running.append(stage)
            start = time.perf_counter()
            result = function(*arguments, **options)
            elapsed = time.perf_counter() - start
            self.spent[self._running.pop()] += elapsed
            if self._running:
                self.spent[self._running[-1]] -= elapsed
            return result

        return wrapper


def print_stages(projector: Projector, pairs: list[Pair]) -> None:
    watch = Stopwatch()
    with ExitStack() as stack:
        for stage, owner, name in STAGES:
            stack.enter_context(mock.patch.object(owner, name, watch.timed(stage, getattr(owner, name))))
        watch.timed("filters and output", lambda: list(map(to_line, projector(pairs))))()
    total = sum(watch.spent.values())
    longest_first = sorted(watch.spent, key=watch.spent.__getitem__, reverse=True)
    print(", ".join(f"{stage} {watch.spent[stage] / total:.0%}" for stage in longest_first))


def model_words(sentence: Sentence) -> list[str]:
    return replace(sentence, tokens=language(sentence.lang).model_tokens(sentence)).words


def simalign_rate(pairs: list[Pair]) -> float:
    library = SimAligner("simalign").library
    words = [(model_words(pair.source), model_words(pair.target)) for pair in pairs[::SIMALIGN_EVERY]]
    return rate(lambda items: [library.get_word_aligns(*sides) for sides in items], words)


def speed() -> None:
    pairs, projector = benchmark_pairs(), Projector(resources=RESOURCES)
    theirs = simalign_rate(pairs)
    print(f"SimAlign (mBERT, itermax), on ready tokens: {theirs:.1f} pairs/s", flush=True)
    whole = rate(lambda items: map(to_line, projector.project(items)), pairs)
    print(f"project: {whole:.1f} pairs/s, {whole / theirs:.1f} times SimAlign", flush=True)
    aligned = rate(partial(rolebridge.align, resources=RESOURCES), pairs)
    print(f"align: {aligned:.1f} pairs/s, {aligned / theirs:.1f} times SimAlign")
    annotator = Annotator(LabelSettings(lang=projector.lang), resources=RESOURCES)
    labelled = rate(lambda items: map(to_line, annotator.label(items)), [pair.target for pair in pairs])
    print(f"label: {labelled:.1f} sentences/s, {labelled / whole:.1f} times project")
    print_stages(projector, pairs[:PROFILED_PAIRS])


def print_start(name: str, arguments: list[str], text: str = "") -> None:
    run = partial(subprocess.run, COMMAND + arguments, input=text.encode(), capture_output=True, check=True)
    print(f"{name}: {statistics.median(seconds(run) for _ in range(STARTS)):.2f} s")


def start() -> None:
    print_start("--help", ["--help"])
    print_start("first label", ["label", "-"], "健は本を買った。")
    print_start("first English label", ["label", "-"], "Ken bought a book.")
    thesaurus, propbank = seconds(rolebridge.load_thesaurus), seconds(rolebridge.load_propbank)
    print(f"opening PT: {thesaurus:.2f} s; PropBank: {propbank:.2f} s")


def languages() -> None:
    rates = {}
    for lang, rules in LANGUAGES.items():
        if rules.is_source:
            continue
        pairs = list(zip(flores("en"), flores(lang), strict=True))[::2]
        rates[lang] = rate(Projector(ProjectSettings(lang=lang), resources=RESOURCES).project, pairs)
        print(f"FLORES {lang}: {rates[lang]:.1f} pairs/s, {rates[lang] / rates['ja']:.2f} times Japanese", flush=True)


def peak_gigabytes(corpus: Path, output: Path) -> float:
    """The peak resident memory of `project`."""
    command = [*COMMAND, "project", str(corpus), "-o", str(output)]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return usage.ru_maxrss * 1024 / 1e9


def memory() -> None:
    lines = [f"{english}\t{japanese}\n" for english, japanese in parallel("tatoeba", "ja", max(MEMORY_SIZES))]
    with tempfile.TemporaryDirectory() as folder:
        print(f"benchmark file: {peak_gigabytes(BENCHMARK, Path(folder, 'benchmark')):.2f} GB", flush=True)
        corpus = Path(folder, "pairs.tsv")
        for size in MEMORY_SIZES:
            corpus.write_text("".join(lines[:size]), encoding="utf-8")
            print(f"{size:,} Tatoeba pairs: {peak_gigabytes(corpus, Path(folder, str(size))):.2f} GB", flush=True)


def page_seconds(page: AppTest) -> float:
    """The time that the server takes to run a page, without the browser's drawing."""
    elapsed = seconds(page.run)
    if page.exception:
        raise RuntimeError(f"The page failed: {page.exception[0].message}")
    return elapsed


def time_front_page(pairs: list[Pair]) -> None:
    page = AppTest.from_file(str(APP), default_timeout=PAGE_SECONDS).run()
    texts = [pair.target.text for pair in pairs if 38 <= len(pair.target.text) <= 42]
    times = []
    for text in texts[:TYPED_SENTENCES]:
        page.text_input(key="text").set_value(text)
        times.append(page_seconds(page))
    print(f"a sentence of 40 characters: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")


def write_large_run(pairs: list[Pair], path: Path) -> int:
    """Returns the number of its records."""
    records, summary = list(Projector(resources=RESOURCES).project(pairs)), Summary()
    path.write_text("".join(map(to_line, records)) * RUN_COPIES, encoding="utf-8")
    for record in records * RUN_COPIES:
        summary.add(record)
    write_manifest(path, {"bytes": path.stat().st_size, "summary": summary.to_dict()})
    return summary.records


def time_corpus_page(path: Path, size: int) -> None:
    script = "from rolebridge.ui.views import corpus\ncorpus.show()"
    page = AppTest.from_string(script, default_timeout=PAGE_SECONDS).run()
    page.text_input(key="path").set_value(str(path)).run()
    page.button(key="open").click()
    print(f"opening a run of {size:,} pairs: {page_seconds(page):.2f} s")
    if page.metric[0].value != f"{size:,}":
        raise RuntimeError("The page did not open the run.")
    page.number_input[0].set_value(size // PAGE_SIZE)
    print(f"its last page: {page_seconds(page):.2f} s")
    page.selectbox(key="showing").set_value("roleset:buy.01")
    print(f"a roleset's sentences: {page_seconds(page):.2f} s")


def app() -> None:
    pairs = benchmark_pairs()
    time_front_page(pairs)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.jsonl")
        time_corpus_page(path, write_large_run(pairs[:RUN_PAIRS], path))


PARTS = {"start": start, "speed": speed, "languages": languages, "app": app, "workbench": workbench, "memory": memory}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("parts", nargs="*", default=list(PARTS), help=f"of {', '.join(PARTS)}; by default all")
    parts = arguments.parse_args().parts
    if unknown := set(parts) - set(PARTS):
        arguments.error(f"there is no part {min(unknown)!r}")
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
