"""`rolebridge align`: word links on their own."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from rolebridge.annotation import Link, Pair, Sentence
from rolebridge.errors import InputError
from rolebridge.formats.given import checked_pairs
from rolebridge.formats.output import check_output, write_text
from rolebridge.formats.text import PathLike
from rolebridge.languages.detection import in_script
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.registry import language
from rolebridge.projection.aligners import Aligner, EncoderAligner, named_aligner
from rolebridge.projection.passages import links_of
from rolebridge.projection.settings import DEFAULT_LANGUAGE
from rolebridge.resources import Resources
from rolebridge.runs.corpus import tokenized_sentence
from rolebridge.runs.job import Progress, batches
from rolebridge.runs.survey import Corpus, opened
from rolebridge.srl.analysis import Analysis, Unusable
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.batching import BATCH_SIZE
from rolebridge.srl.encoder.labse import PROCESSOR


@dataclass(frozen=True, slots=True)
class Aligned:
    first: list[str]
    second: list[str]
    links: tuple[Link, ...] = ()
    reason: str | None = None  # why the pair was skipped

    def turned(self) -> Aligned:
        return Aligned(self.second, self.first, tuple(sorted((j, i) for i, j in self.links)), self.reason)


def _english_is_second(pair: Pair, lang: str) -> bool:
    return in_script(pair.source.text, lang) and not in_script(pair.target.text, lang)


def _sides(pair: Pair, lang: str) -> tuple[Sentence, Sentence]:
    """English first. A translation in another script is aligned without the language's hints."""
    english, other = pair.source, pair.target
    if _english_is_second(pair, lang):
        english, other = other, english
    if not in_script(other.text, lang):
        lang = ENGLISH.code
    return replace(english, lang=ENGLISH.code), replace(other, lang=lang)


def _align_pair(pair: Pair, english: Analysis, other: Analysis, aligner: Aligner) -> Aligned:
    if problem := pair.problem or english.problem or other.problem:
        return Aligned([], [], reason=problem)
    words = english.sentence.words, other.sentence.words
    try:
        return Aligned(*words, links_of(english, other, aligner))
    except Unusable as error:
        return Aligned(*words, reason=str(error))


def _align_batch(pairs: Sequence[Pair], lang: str, aligner: Aligner, analyzer: Analyzer) -> Iterator[Aligned]:
    analyses = analyzer.encode([side for pair in pairs for side in _sides(pair, lang)], own_tokens=True)
    for pair, english, other in zip(pairs, analyses[::2], analyses[1::2], strict=True):
        aligned = _align_pair(pair, english, other, aligner)
        yield aligned.turned() if _english_is_second(pair, lang) else aligned


def _as_pairs(pairs: Iterable[tuple[str, str] | Pair], lang: str, tokenized: bool) -> Iterator[Pair]:
    make = tokenized_sentence if tokenized else Sentence
    for pair in checked_pairs(pairs):
        if isinstance(pair, Pair):
            yield pair
        else:
            yield Pair("", make(ENGLISH.code, pair[0]), make(lang, pair[1]))


def align(
    pairs: Iterable[tuple[str, str] | Pair],
    *,
    lang: str = DEFAULT_LANGUAGE,
    tokenized: bool = False,
    aligner: str | Aligner = EncoderAligner.name,
    resources: Resources | None = None,
    device: str = PROCESSOR,
) -> Iterator[Aligned]:
    """Links from the first text's words to the second's."""
    lang, resources = language(lang).code, resources or Resources()
    if isinstance(aligner, str):
        aligner = named_aligner(aligner, resources)
    analyzer = Analyzer(resources, device=device)
    for batch in batches(_as_pairs(pairs, lang, tokenized), BATCH_SIZE):
        yield from _align_batch(batch, lang, aligner, analyzer)


def align_file(
    corpus: Corpus,
    output: PathLike,
    *,
    lang: str = DEFAULT_LANGUAGE,
    aligner: str | Aligner = EncoderAligner.name,
    tokens: PathLike | None = None,
    resources: Resources | None = None,
    device: str = PROCESSOR,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> dict[int, str]:
    """Write Pharaoh links, and to ``tokens`` the words that they count. Returns the skipped pairs' reasons."""
    if tokens and os.path.realpath(tokens) == os.path.realpath(output):
        raise InputError(f"The links and the tokens cannot both go to {output}. Give --tokens another file.")
    skipped = {}
    with opened(corpus, lang, check=False) as (pairs, survey), ExitStack() as stack:
        for path in filter(None, (output, tokens)):
            check_output(path, overwrite, *pairs.files)
        links = stack.enter_context(write_text(output))
        words = stack.enter_context(write_text(tokens)) if tokens else None
        for number, result in enumerate(
            align(pairs, lang=lang, aligner=aligner, resources=resources, device=device), 1
        ):
            if pairs.translation_first:  # the file's left column comes first
                result = result.turned()
            links.write(" ".join(f"{i}-{j}" for i, j in result.links) + "\n")
            if words:
                words.write(f"{' '.join(result.first)} ||| {' '.join(result.second)}\n")
            if result.reason:
                skipped[number] = result.reason
            if progress:
                progress(number, survey.total)
    return skipped
