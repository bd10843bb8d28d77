"""UniDic short units, from fugashi."""

from __future__ import annotations

import re
import threading
from functools import cache, lru_cache
from typing import Any

from rolebridge.annotation import Span, Token
from rolebridge.languages import pretokenized
from rolebridge.languages.japanese.corrections import corrected
from rolebridge.languages.normalize import normalize
from rolebridge.languages.scripts import UNSPACED

_LOCK = threading.Lock()  # MeCab reuses one lattice for every call
_ABSENT = (None, "", "*")  # how a field of UniDic can be empty
# A particle, an ending or a mark between spaces: 本 *を* 買 *っ* *た* *。*
_STRANDED = re.compile(f"(?<={UNSPACED.pattern} )[\u3041-\u3096。、](?!\\S)")


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # Name the dictionary: fugashi would prefer a full UniDic, whose units the models never saw.
    return fugashi.Tagger(f'-d "{unidic_lite.DICDIR}" -r "{unidic_lite.DICDIR}/mecabrc"')


def is_segmented(text: str) -> bool:
    return pretokenized.is_segmented(text, _STRANDED)


def tokenize(text: str, *, keep_spaces: bool = True) -> tuple[Token, ...]:
    """Tokens with lemmas, readings and UniDic tags. ``keep_spaces=False`` takes 食べ る as one word."""
    normal = pretokenized.without_escapes(normalize(text))
    if not keep_spaces:
        normal = pretokenized.without_spaces(normal, text)
    with _LOCK:
        nodes = [(node.surface, node.feature) for node in _tagger()(normal.text)]
    tokens: list[Token] = []
    end = 0
    for surface, entry in nodes:
        start = normal.text.index(surface, end)
        end = start + len(surface)
        first, last = normal.original(start, end)
        if tokens and first < tokens[-1].span[1]:  # MeCab cut between a character and a mark that combines with it
            first = tokens.pop().span[0]
        tokens.append(_token((first, last), surface, entry))
    return corrected(tokens, verb_of_stem)


@lru_cache(maxsize=1 << 12)
def verb_of_stem(stem: str) -> Token | None:
    """帰り -> 帰る, if UniDic reads it as one verb before ます."""
    with _LOCK:
        first = _tagger()(stem + "ます")[0]
        surface, entry = first.surface, first.feature
    if surface != stem or entry.pos1 != "動詞":
        return None
    return _token((0, len(stem)), surface, entry)


def _token(span: Span, surface: str, entry: Any) -> Token:
    lemma = entry.orthBase or surface
    lexeme = (entry.lemma or lemma).split("-")[0]  # a loanword's has its source after a hyphen: パン-pao
    if lexeme == lemma:
        lexeme = ""
    levels = [level for level in (entry.pos1, entry.pos2, entry.pos3, entry.pos4) if level not in _ABSENT]
    feats = ""
    if entry.cForm not in _ABSENT:
        feats = f"InflForm={entry.cForm}|InflType={entry.cType}"
    return Token(span, lemma, tag="-".join(levels), feats=feats, reading=entry.lForm or "", lexeme=lexeme)
