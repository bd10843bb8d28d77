"""Alignment on its own, for `rolebridge align`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rolebridge.annotation import Link, Pair, Sentence
from rolebridge.formats.output import check_output, write_text
from rolebridge.formats.text import PathLike
from rolebridge.languages.detection import in_script
from rolebridge.languages.registry import language
from rolebridge.projection import aligners as alignment
from rolebridge.runs.corpus import tokenized_sentence
from rolebridge.runs.files import Progress
from rolebridge.runs.survey import Corpus, opened
from rolebridge.srl.analyzer import Prepared, Unusable, prepare
from rolebridge.srl.annotator import BATCH_SIZE, chunks
from rolebridge.srl.encoder.labse import Encoder, shared_encoder


@dataclass(frozen=True, slots=True)
class Aligned:
    first: list[str]
    second: list[str]
    links: tuple[Link, ...] = ()
    reason: str | None = None  # why the pair was skipped


def _prepare(pair: Pair, lang: str, encoder: Encoder) -> tuple[Prepared, Prepared, bool]:
    """English, the other language, and whether they came the other way round."""
    if pair.problem:
        raise Unusable(pair.problem)
    first, second = pair.source, pair.target
    turned = not in_script(second.text, lang) and in_script(first.text, lang)
    english, other = (second, first) if turned else (first, second)
    # The user's own tokens are aligned as they are, which the English path does for any language.
    return (
        prepare(replace(english, lang="en"), encoder),
        prepare(replace(other, lang="en" if other.tokens else lang), encoder),
        turned,
    )


def _align_batch(pairs: Sequence[Pair], lang: str, aligner: str, encoder: Encoder) -> list[Aligned]:
    results, ready = [Aligned([], [])] * len(pairs), {}
    for i, pair in enumerate(pairs):
        try:
            ready[i] = _prepare(pair, lang, encoder)
        except Unusable as problem:
            results[i] = Aligned([], [], reason=str(problem))
    states = iter(
        encoder.encode([side.pieces for sides in ready.values() for side in sides[:2]]) if aligner == "encoder" else ()
    )
    for i, (english, other, turned) in ready.items():
        words = english.sentence.words, other.sentence.words
        if aligner == "encoder":
            rules = lang if in_script(other.sentence.text, lang) else ""
            links: Sequence[Link] | None = alignment.align_words(words, next(states), next(states), rules).links
        else:
            links = alignment.simalign_links(aligner, *words)
        ordered = tuple(sorted((b, a) if turned else (a, b) for a, b in links or ()))
        results[i] = Aligned(
            *(words[::-1] if turned else words),
            ordered,
            "longer than SimAlign's 512 word pieces" if links is None else None,
        )
    return results


def align(
    pairs: Iterable[tuple[str, str] | Pair],
    *,
    lang: str = "ja",
    tokenized: bool = False,
    aligner: str = "encoder",
    device: str = "auto",
) -> Iterator[Aligned]:
    """Links from the first text's words to the second's."""
    lang, make = language(lang).code, tokenized_sentence if tokenized else Sentence
    alignment.check_aligner(aligner)
    encoder = shared_encoder(device)
    for batch in chunks(
        (p if isinstance(p, Pair) else Pair("", make("en", p[0]), make(lang, p[1])) for p in pairs), BATCH_SIZE
    ):
        yield from _align_batch(batch, lang, aligner, encoder)


def align_file(
    corpus: Corpus,
    output: PathLike,
    *,
    lang: str = "ja",
    aligner: str = "encoder",
    tokens: PathLike | None = None,
    device: str = "auto",
    overwrite: bool = False,
    progress: Progress | None = None,
) -> dict[int, str]:
    """Write Pharaoh links, and to ``tokens`` the words that they count. Returns the skipped pairs' reasons."""
    skipped: dict[int, str] = {}
    with opened(corpus, lang, check=False) as (pairs, found):
        for path in filter(None, (output, tokens)):
            check_output(path, overwrite, *pairs.files)
        with (
            write_text(output) as out,
            write_text(tokens) if tokens else open(os.devnull, "w", encoding="utf-8") as words,
        ):
            for n, result in enumerate(align(pairs, lang=lang, aligner=aligner, device=device), 1):
                if pairs.translation_first:  # the file's left column comes first
                    turned = tuple(sorted((j, i) for i, j in result.links))
                    result = Aligned(result.second, result.first, turned, result.reason)
                out.write(" ".join(f"{i}-{j}" for i, j in result.links) + "\n")
                words.write(f"{' '.join(result.first)} ||| {' '.join(result.second)}\n")
                skipped |= {n: result.reason} if result.reason else {}
                if progress:
                    progress(n, found.total)
    return skipped
