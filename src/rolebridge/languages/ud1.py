"""Trees in UD v1, as UP 1.0 has them, rewritten in UD v2."""

from __future__ import annotations

from dataclasses import replace

from rolebridge.annotation import Sentence

_RENAMED = {
    "dobj": "obj",
    "nsubjpass": "nsubj:pass",
    "csubjpass": "csubj:pass",
    "auxpass": "aux:pass",
    "neg": "advmod",
    "name": "flat",
    "foreign": "flat",
    "mwe": "fixed",
    "remnant": "orphan",
}


def is_v1(sentence: Sentence) -> bool:
    """Whether anything in the tree is v1's: one of its names, or a verb's nmod, which v2 calls obl."""
    tokens = sentence.tokens
    oblique = any(t.dep == "nmod" and t.head is not None and tokens[t.head].pos == "VERB" for t in tokens)
    return oblique or any(token.dep in _RENAMED or token.pos == "CONJ" for token in tokens)


def to_v2(sentence: Sentence) -> Sentence:
    old, tokens = sentence.tokens, []
    for i, token in enumerate(old):
        head, dep = token.head, _RENAMED.get(token.dep, token.dep)
        if head is not None and dep in ("nmod", "nmod:tmod") and old[head].pos in ("VERB", "AUX", "ADJ", "ADV"):
            dep = "obl"
        if head is not None and head < i and (dep == "cc" or sentence[token.span] == ","):
            # v2 hangs a conjunction, or the comma in its place, on the conjunct that follows it.
            following = next((k for k in range(i + 1, len(old)) if old[k].head == head and old[k].dep != "cc"), None)
            head = following if following is not None and old[following].dep == "conj" else head
        tokens.append(replace(token, head=head, dep=dep, pos="CCONJ" if token.pos == "CONJ" else token.pos))
    return replace(sentence, tokens=tuple(tokens))
