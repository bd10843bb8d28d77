"""Word alignment from the encoder's states."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from rolebridge.annotation import Link
from rolebridge.errors import InputError, ResourceError
from rolebridge.languages.japanese.romaji import sound_alike
from rolebridge.srl.encoder.labse import LAYER_WIDTH

SIMALIGN_MODELS = {
    "simalign": "google-bert/bert-base-multilingual-cased",
    "simalign-xlmr": "FacebookAI/xlm-roberta-base",
}
ALIGNERS = ("encoder", *SIMALIGN_MODELS)

# Tuned on the first 200 pairs of the KFTT alignments.
SHARPNESS, NEIGHBOURS, SOUND, THRESHOLD = 15.0, 1.5, 4.0, 0.3
_AROUND = torch.tensor([[1, 0.5, 0.7], [0.5, 0, 0.5], [0.7, 0.5, 1]])[None, None]
_ARTICLES = ("the", "a", "an")
_ENDING = re.compile("[るたてっいうりれさしくきすむんだな]|する|られ|れる|られる|いる|ます|まし")
_COUNTER = re.compile("[年月日代歳人回]")


@dataclass(frozen=True, slots=True)
class Alignment:
    links: tuple[Link, ...]
    strength: np.ndarray  # [source word, target word], from 0 to 1
    similarity: float  # how alike the two sentences are in meaning, word by word


def centred(vectors: Tensor) -> Tensor:
    """Unit vectors, less most of what a sentence's words share. A short sentence keeps more."""
    return nn.functional.normalize(vectors - 0.8 * vectors.sum(0) / (len(vectors) + 2))


def strengths(scores: Tensor) -> Tensor:
    """The two-way softmax, twice refined: links next to other links are likelier."""
    table = (scores.softmax(0) * scores.softmax(1)).sqrt()
    for _ in range(2):
        raised = scores + NEIGHBOURS * nn.functional.conv2d(table[None, None], _AROUND, padding=1)[0, 0]
        table = (raised.softmax(0) * raised.softmax(1)).sqrt()
    return table


def _japanese_links(linked: np.ndarray, english: Sequence[str], japanese: Sequence[str]) -> None:
    """Articles have no Japanese word, and an ending or a counter goes with the word that it ends."""
    linked[[word.lower() in _ARTICLES for word in english]] = False
    for j in range(1, len(japanese)):
        before, counted = japanese[j - 1], japanese[j - 1].isdigit() and _COUNTER.fullmatch(japanese[j])
        if counted:
            linked[:, j] = linked[:, j] & [word[:1].isalpha() and len(word) > 2 for word in english]
        if (counted or (_ENDING.fullmatch(japanese[j]) and before not in "をにがはでとのも、")) and not linked[
            :, j
        ].any():
            linked[:, j] = linked[:, j - 1]


def _similarity(source: Tensor, target: Tensor, words: tuple[Sequence[str], Sequence[str]]) -> float:
    rows, columns = ([any(char.isalnum() for char in word) for word in side] for side in words)
    cosines = (
        nn.functional.normalize(source[rows, -LAYER_WIDTH:]) @ nn.functional.normalize(target[columns, -LAYER_WIDTH:]).T
    )
    return float(cosines.amax(0).mean() + cosines.amax(1).mean()) / 2 if cosines.numel() else 0.0


@torch.inference_mode()
def align_words(words: tuple[Sequence[str], Sequence[str]], source: Tensor, target: Tensor, lang: str) -> Alignment:
    """The source is English, and the target in ``lang``."""
    vectors = (centred(states[:, -LAYER_WIDTH:]) for states in (source, target))
    scores = SHARPNESS * next(vectors) @ next(vectors).T
    table = strengths(scores + SOUND * torch.from_numpy(sound_alike(*words)) if lang == "ja" else scores).numpy()
    linked = table > THRESHOLD
    if lang == "ja":
        _japanese_links(linked, *words)
    return Alignment(tuple((i, j) for i, j in np.argwhere(linked).tolist()), table, _similarity(source, target, words))


def from_links(
    links: Iterable[Link], words: tuple[Sequence[str], Sequence[str]], source: Tensor, target: Tensor
) -> Alignment:
    """Someone else's links, each of one strength."""
    ordered, table = tuple(sorted(set(links))), np.zeros((len(source), len(target)), np.float32)
    for link in ordered:
        table[link] = 0.8
    return Alignment(ordered, table, _similarity(source, target, words))


@cache
def _simalign(name: str) -> Any:
    try:
        from simalign import SentenceAligner
    except ImportError:
        raise ResourceError("SimAlign is not installed. Install rolebridge with its `simalign` extra.") from None
    try:
        return SentenceAligner(SIMALIGN_MODELS[name], token_type="bpe", matching_methods="i")
    except OSError as error:
        raise ResourceError(f"Could not load {SIMALIGN_MODELS[name]}: {error}. Connect to huggingface.co.") from None


def check_aligner(name: str) -> None:
    if name not in ALIGNERS:
        raise InputError(f"Unknown aligner {name!r}. Choose from {', '.join(ALIGNERS)}.")
    if name in SIMALIGN_MODELS:
        _simalign(name)


def simalign_links(name: str, source: Sequence[str], target: Sequence[str]) -> list[Link] | None:
    """SimAlign's itermax links; None for a sentence that its model would cut short."""
    aligner = _simalign(name)
    pieces = aligner.embed_loader.tokenizer.tokenize
    sides = [[word if pieces(word) else "_" for word in side] for side in (source, target)]
    if any(sum(len(pieces(word)) for word in side) > 510 for side in sides):
        return None
    return [(int(i), int(j)) for i, j in aligner.get_word_aligns(*sides)["itermax"]]
