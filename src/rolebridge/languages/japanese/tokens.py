"""UniDic short units, from fugashi."""

from __future__ import annotations

import threading
from functools import cache
from typing import Any

from rolebridge.annotation import Token
from rolebridge.languages.normalize import normalize

_LOCK = threading.Lock()  # MeCab reuses one lattice for every call


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # Name the dictionary: fugashi would prefer a full UniDic, whose units the models never saw.
    return fugashi.Tagger(f'-d "{unidic_lite.DICDIR}" -r "{unidic_lite.DICDIR}/mecabrc"')


def tokenize(text: str, *, keep_spaces: bool = True) -> tuple[Token, ...]:
    """Tokens with lemmas, readings and UniDic tags. ``keep_spaces=False`` reads 食べ る as one word."""
    normal = normalize(text, keep_spaces=keep_spaces)
    with _LOCK:
        nodes = [(node.surface, node.feature) for node in _tagger()(normal.text)]
    tokens, start = [], 0
    for surface, entry in nodes:
        start = normal.text.index(surface, start)
        lemma = entry.orthBase or surface
        lexeme = (entry.lemma or lemma).split("-")[0] or lemma
        levels = (entry.pos1, entry.pos2, entry.pos3, entry.pos4)
        inflected = entry.cForm and entry.cForm != "*"
        tokens.append(
            Token(
                normal.original(start, start + len(surface)),
                lemma,
                tag="-".join(level for level in levels if level and level != "*"),
                feats=f"InflForm={entry.cForm}|InflType={entry.cType}" if inflected else "",
                reading=entry.lForm or "",
                lexeme="" if lexeme == lemma else lexeme,
            )
        )
        start += len(surface)
    return tuple(tokens)
