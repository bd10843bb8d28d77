"""From the phrases' dependencies to a UD tree over short units, and back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rolebridge.annotation import Sentence
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.japanese.nouns import noun_kind
from rolebridge.languages.japanese.phrases import Phrase

_POS = {
    "名詞-固有名詞": "PROPN",
    "名詞-数詞": "NUM",
    "代名詞": "PRON",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "形状詞": "ADJ",
    "副詞": "ADV",
    "連体詞": "DET",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "助動詞": "AUX",
    "助詞-接続助詞": "SCONJ",
    "助詞-準体助詞": "SCONJ",
    "助詞-終助詞": "PART",
    "助詞": "ADP",
    "補助記号-一般": "SYM",
    "補助記号": "PUNCT",
    "記号": "SYM",
}
_ADVERBIAL = {"adverb": "advmod", "connective": "cc", "interjection": "discourse", "adnominal": "det"}
_FORMAL_NOUNS = ("為", "時", "事", "際", "間", "前", "後", "場合", "侭", "内", "頃", "所", "物", "方", "度", "通り")
FORBIDDEN = -50.0


def is_predicative(phrase: Phrase) -> bool:
    return phrase.category in ("verb", "adjective") or phrase.copula is not None


def is_adnominal(phrase: Phrase, words: Sequence[Word]) -> bool:
    """Whether a predicate's form lets it modify a noun: 買った, 静かな, 帰るという."""
    last = words[phrase.functions[-1].last if phrase.functions else phrase.end]
    if phrase.marker:
        return phrase.marker.endswith(("の", "という", "ような")) and last.tag != "助詞-終助詞"
    return last.form in ("連体形", "終止形") and not phrase.closes_sentence


def is_quotation(phrase: Phrase, words: Sequence[Word]) -> bool:
    if phrase.marker.removesuffix("は").removesuffix("も")[-2:] not in (
        "と",
        "って",
        "かと",
        "なと",
        "よと",
        "ねと",
        "のと",
        "んて",
        "にと",
    ):
        return False
    particle = next(
        part
        for part in reversed(phrase.functions)
        if part.name in ("と", "って", "なんて") or part is phrase.functions[0]
    )
    # The と of "if" follows the plain present, and UniDic's tags for the two are not to be trusted before a comma.
    conditional = particle.relation == "mark" or (
        words[particle.first - 1].is_a("動詞") and phrase.parts[-1].name == "、"
    )
    return phrase.has("」") or (is_predicative(phrase) and not conditional)


def relation(phrase: Phrase, governor: Phrase, words: Sequence[Word]) -> str:
    marker = phrase.marker
    if phrase.closes_sentence:
        return "parataxis"
    if phrase.category in _ADVERBIAL and not phrase.copula:
        return _ADVERBIAL[phrase.category]
    if is_predicative(phrase):
        if governor.category == "noun" and is_adnominal(phrase, words):
            return "acl"
        if marker in ("のが", "のは", "のも"):
            return "csubj"
        return "ccomp" if is_quotation(phrase, words) or marker.endswith(("のを", "か", "かを")) else "advcl"
    if marker.endswith(("の", "という", "ような")) and governor.category == "noun":
        return "nmod"
    if marker.endswith("が") or marker in ("は", "も"):
        return "nsubj"
    if marker.endswith("を"):
        return "obj"
    return "obl" if is_predicative(governor) else "nmod"


def with_tree(sentence: Sentence, phrases: Sequence[Phrase], words: Sequence[Word]) -> Sentence:
    tokens = list(sentence.tokens)

    def attach(i: int, head: int | None, dep: str, pos: str = "") -> None:
        pos = pos or next((value for tag, value in _POS.items() if words[i].is_a(tag)), "NOUN")
        tokens[i] = replace(tokens[i], head=head, dep=dep, pos=pos)

    for phrase in phrases:
        for i in range(phrase.start, phrase.end + 1):
            if i > phrase.head and phrase.category == "verb" and not words[phrase.head].is_a("動詞"):
                attach(i, phrase.head, "aux", "AUX")
            else:
                fixed = i > phrase.head and phrase.category != "verb"
                attach(i, phrase.head, "fixed" if fixed else "nummod" if words[i].is_a("名詞-数詞") else "compound")
        pos = {"verb": "VERB", "adjective": "ADJ"}.get(phrase.category, "")
        if phrase.governor is None:
            attach(phrase.head, None, "root", pos)
        else:
            governor = phrases[phrase.governor]
            attach(phrase.head, governor.head, relation(phrase, governor, words), pos)
        for part in phrase.parts:
            if part.relation == "appos":
                inner = max(part.first, part.last - 1)
                for i in range(part.first, part.last + 1):
                    attach(i, inner, "punct" if words[i].is_a("補助記号") else "compound")
                attach(inner, phrase.head, "appos")
                continue
            connecting = part.relation == "aux" and words[part.first].is_a("助詞")
            pos = "AUX" if part.relation in ("aux", "cop") and part.first == part.last else ""
            attach(part.first, phrase.head, "mark" if connecting else part.relation, pos)
            for i in range(part.first + 1, part.last + 1):
                attach(i, part.first, "fixed")
    return replace(sentence, tokens=tuple(tokens))


def penalties(phrases: Sequence[Phrase], words: Sequence[Word]) -> list[list[float]]:
    """What grammar says of each arc: none leaves its sentence, or enters or leaves a quotation."""
    size, depth, depths = len(phrases), 0, []
    for phrase in phrases:
        opened = depth + sum(part.name == "「" for part in phrase.parts)
        depth = max(0, opened - sum(part.name == "」" for part in phrase.parts))
        depths.append((opened, depth))
    table = [[0.0] * size for _ in phrases]
    for i, phrase in enumerate(phrases[:-1]):
        level = depths[i][1]
        ends = (
            j
            for j in range(i + 1, size)
            if depths[j][1] < level or (depths[j][1] == level and phrases[j].closes_sentence)
        )
        limit = next(ends, size - 1)
        for j in range(i + 1, size):
            # From outside, only the noun that closes a quotation can be modified: 彼の「夢」.
            quoted = depths[j][1] > level or (depths[j][0] > level and is_predicative(phrases[j]))
            if j > limit or (phrase.closes_sentence and j < limit) or (quoted and j < limit):
                table[i][j] = FORBIDDEN
            else:
                table[i][j] = _preference(phrase, phrases[j], j == i + 1, words)
    return table


def _preference(phrase: Phrase, governor: Phrase, adjacent: bool, words: Sequence[Word]) -> float:
    """Where the training data's conventions differ from what semantic roles need."""
    noun = words[governor.head].lexeme if governor.category == "noun" else ""
    if is_predicative(phrase) and is_adnominal(phrase, words):
        return 8.0 if adjacent and noun in _FORMAL_NOUNS else 0.0 if noun else -5.0
    if phrase.marker == "と" and adjacent and noun in ("一緒", "共", "同時"):
        return 8.0
    if phrase.marker == "を" and governor.category != "verb":  # 彼を天才だと思う: both belong to 思う
        return -5.0 if governor.category != "adjective" or governor.marker else 0.0
    if (
        phrase.marker == "に"
        and _is_person(phrase, words)
        and governor.has("様")
        and governor.marker in ("", "に", "にと")
    ):
        return -5.0  # 彼に来るように頼んだ: the one asked
    return -1.5 if phrase.marker == "は" and governor.marker in ("ので", "て", "ながら", "ば", "たら") else 0.0


def _is_person(phrase: Phrase, words: Sequence[Word]) -> bool:
    return (
        noun_kind("".join(word.text for word in words[phrase.start : phrase.end + 1]), words[phrase.head].tag)
        == "person"
    )


def attach_phrases(phrases: Sequence[Phrase], scores: Sequence[Sequence[float]]) -> None:
    """Give the phrases the best tree in which every arc points right and none cross."""
    size = len(phrases)
    best = [[0.0] * size for _ in phrases]  # best[i][j]: phrases i to j as one subtree under j
    split = [[0] * size for _ in phrases]
    for width in range(1, size):
        for i in range(size - width):
            j = i + width
            best[i][j], split[i][j] = max((best[i][k] + scores[k][j] + best[k + 1][j], k) for k in range(i, j))
    stack = [(0, size - 1)]
    while stack:
        i, j = stack.pop()
        if i < j:
            phrases[split[i][j]].governor = j
            stack += [(i, split[i][j]), (split[i][j] + 1, j)]


def governors(phrases: Sequence[Phrase], heads: Sequence[int | None]) -> list[int | None]:
    """Each phrase's governor according to someone else's tree over the same tokens.

    None where that tree has no rightward arc out of the phrase, or draws its phrases differently.
    """
    owner = {i: k for k, phrase in enumerate(phrases) for i in range(phrase.first, phrase.last + 1)}
    found: list[int | None] = []
    for k, phrase in enumerate(phrases):
        inside = range(phrase.start, (phrase.functions[-1].last if phrase.functions else phrase.end) + 1)
        outside = {owner[head] for i in inside if (head := heads[i]) is not None} - {k}
        found.append(min(outside) if len(outside) == 1 and min(outside) > k else None)
    return found
