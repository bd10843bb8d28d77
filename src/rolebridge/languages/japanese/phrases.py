"""Phrases (bunsetsu): a run of content words with the function words that follow it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rolebridge.annotation import Sentence
from rolebridge.languages.japanese import expressions
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.normalize import plain

_SURU = ("為る", "出来る", "致す", "為さる", "下さる", "頂く", "申し上げる")
_ASPECT: tuple[str, ...] = (
    "始める",
    "続ける",
    "終わる",
    "終える",
    "過ぎる",
    "出す",
    "為さる",
    "下さる",
    "為る",
    "致す",
    "得る",
    "兼ねる",
)
_ASPECT += ("頂く", "給う", "切る", "合う", "掛ける", "直す", "損なう", "損ねる", "忘れる", "申し上げる")
_FORMAL = (
    "後",
    "中",
    "前",
    "間",
    "以上",
    "以下",
    "以来",
    "以降",
    "以内",
    "以前",
    "頃",
    "末",
    "半",
    "自身",
    "全体",
    "程度",
    "近く",
)
_STANDS_ALONE = re.compile(
    r"(毎.|[先今来昨去翌][週月年日朝晩夜度回]|明日|きょう|きのう|あした|今|いま|現在|当時|最近|昔|以前|以来|以降|今後|普段|通常|実際|結局|一体|本来"
    r"|全部|全員|全て|すべて|みんな|皆|ほとんど|たくさん|沢山|一番|いちばん|絶対|多数|一部|大変|随分|結構|是非|当然|突然|直接|後|とき|時|ため|為|場合|際"
    r"|結果|ころ|頃|うち|まま|.[日年晩]中|[年日週月分時]間|[0-9一二三四五六七八九十何数][回度]|つ|[年月日間分]前|曜日)$"
)
_CATEGORIES = {"動詞": "verb", "形容詞": "adjective", "形状詞": "adjective", "副詞": "adverb", "連体詞": "adnominal"}
_CATEGORIES |= {"接続詞": "connective", "感動詞": "interjection"}
_SYMBOLS = ("補助記号", "記号", "空白")


@dataclass(frozen=True, slots=True)
class Part:
    """A function word of one or more tokens, or a punctuation mark."""

    first: int
    last: int
    relation: str  # case, mark, aux, cop, punct or appos
    name: str


@dataclass(slots=True)
class Phrase:
    first: int
    start: int  # the first and last content tokens
    end: int
    head: int  # the predicate word of a verb phrase, else the last content token
    category: str  # noun, verb, adjective, adverb, adnominal, connective or interjection
    parts: list[Part] = field(default_factory=list)
    governor: int | None = None  # the phrase that it depends on

    @property
    def last(self) -> int:
        return max(self.end, self.parts[-1].last) if self.parts else self.end

    @property
    def functions(self) -> list[Part]:
        return [part for part in self.parts if part.relation not in ("punct", "appos")]

    @property
    def copula(self) -> Part | None:
        return next((part for part in self.parts if part.relation == "cop"), None)

    @property
    def marker(self) -> str:
        """The particles that end the phrase: には, ので, て."""
        names: list[str] = []
        for part in self.functions:
            names = [*names, part.name] if part.relation in ("case", "mark") else []
        return "".join(names[-2:])

    @property
    def closes_sentence(self) -> bool:
        return bool(self.parts) and self.parts[-1].name == "。"

    def has(self, *names: str) -> bool:
        return any(part.name in names for part in self.parts)


def read_words(sentence: Sentence) -> list[Word]:
    return [Word.of("".join(plain(w).split()), t) for w, t in zip(sentence.words, sentence.tokens, strict=True)]


def _is_content(word: Word) -> bool:
    return not word.is_a("助詞", "助動詞", *_SYMBOLS) or word.text in "%°$¥£€℃"


def _nominal(word: Word) -> bool:
    return word.is_a("名詞", "代名詞", "接尾辞-名詞的", "接頭辞") or word.text in "%°$¥£€℃"


def _takes_suru(word: Word) -> bool:
    if word.is_a("副詞"):  # びっくりする, but not そうする
        return bool(re.fullmatch(r"(..)\1|.[っん].[りと]|.+っと", word.text)) and word.text not in (
            "ちょっと",
            "もっと",
            "ずっと",
            "きっと",
        )
    return "サ変" in word.tag or word.tag in ("名詞-普通名詞-一般", "接尾辞-名詞的-一般")


def _continues_noun(words: Sequence[Word], start: int, at: int) -> bool:
    """Whether the word at ``at`` belongs to the compound that began at ``start``."""
    before, word = words[at - 1], words[at]
    if word.text == "君" and "副詞可能" in before.tag:  # "you" after 今日, not the suffix of a name
        return False
    if before.is_a("接頭辞") or word.is_a("接尾辞"):
        return _is_content(word)
    if not (_nominal(word) or word.tag == "形状詞-一般"):
        return False
    after = words[at + 1] if at + 1 < len(words) else word
    if word.is_a("代名詞") or (
        before.is_a("代名詞") and word.lexeme not in ("自身", "全員") and "数詞" not in word.tag
    ):
        return False
    if word.lexeme in _FORMAL or before.is_a("名詞-数詞"):
        return True
    if _STANDS_ALONE.search("".join(w.text for w in words[max(start, at - 2) : at])) and (
        at - start == 1 or "副詞可能" in before.tag or "数詞" in before.tag or before.is_a("接尾辞")
    ):
        return False
    if word.tag == "形状詞-一般" or ("形状詞" in word.tag and after.text in ("な", "に")):
        return word.lexeme in ("可能", "不能", "不可欠", "特有", "固有", "独自") or _nominal(after)
    # In 3冊購入した the count is a phrase of its own.
    return not (after.lexeme in _SURU and ("副詞可能" in before.tag or "助数詞" in before.tag))


def _content(words: Sequence[Word], start: int) -> tuple[int, int, str]:
    """The last token, the head and the category of the content run that begins at ``start``."""
    at = start
    while words[at].is_a("接頭辞") and at + 1 < len(words) and _is_content(words[at + 1]):
        at += 1
    category, head = _CATEGORIES.get(words[at].tag.partition("-")[0], "noun"), at
    while at + 1 < len(words):
        word, ahead = words[at], words[at + 1]
        if ahead.is_a("接尾辞") and category in ("verb", "adjective", "noun", "adverb"):
            if category == "verb" and not ahead.is_a("接尾辞-名詞的"):
                break  # 食べやすい is still 食べる
            kinds = {"形容詞的": "adjective", "形状詞的": "adjective", "動詞的": "verb"}
            category = kinds.get(ahead.tag.split("-")[1], "noun")
        elif category == "verb":
            if not (
                word.form == "連用形"
                and ahead.is_a("動詞-非自立可能")
                and ahead.lexeme not in (*_ASPECT, "見る", "行く", "来る", "成る")
            ):
                break
        elif (
            ahead.is_a("動詞")
            and ahead.lexeme in _SURU
            and _takes_suru(word)
            and ("サ変" in word.tag or ahead.lexeme == "為る")
        ):
            return at + 1, at, "verb"
        elif category == "noun" or (category == "adjective" and word.is_a("形状詞", "接尾辞-形状詞的")):
            joiner = ahead.text in ("・", "-", "=", "&", "/", "'", ":", "~", "〜", "–")
            joiner |= (
                ahead.text in (".", ",") and word.text[-1:].isascii() and (ahead.text == "." or word.text.isdigit())
            )
            if joiner and at + 2 < len(words) and _nominal(words[at + 2]):
                at += 1
            elif not _continues_noun(words, start, at + 1):
                break
            category = "adjective" if words[at + 1].is_a("形状詞") else "noun"
        else:
            break
        at += 1
        head = head if category == "verb" and word.is_a("動詞") else at
    if (
        category in ("adverb", "adjective")
        and not words[at].form
        and [w.text for w in words[at + 1 : at + 4]] == ["と", "し", "た"]
    ):
        return at + 2, at, "adjective"  # ぼんやりとした
    ahead = words[at + 1] if at + 1 < len(words) else words[at]
    if (
        category == "noun"
        and "形状詞可能" in words[at].tag
        and (ahead.lexeme in ("だ", "です") or ahead.text == "そう")
    ):
        category = "adjective"
    return at, head, category


def _aside(words: Sequence[Word], at: int) -> int | None:
    """The end of the parenthesis that opens here, if it closes."""
    depth = 0
    for end in range(at, len(words) if words[at].text == "(" else at):
        depth += (words[end].text == "(") - (words[end].text == ")")
        if not depth:
            return end
    return None


def _expression(words: Sequence[Word], phrase: Phrase, at: int) -> Part | None:
    before = words[at - 1]
    inflected = bool(before.form) or (phrase.category == "verb" and before.is_a("助詞-接続助詞"))
    if before.form == "意志推量形" and [w.lexeme for w in words[at : at + 2]] == ["と", "為る"]:
        return Part(at, at + 1, "aux", "ようとする")
    if inflected and (found := expressions.match("auxiliary", words, at)):
        end, name = found
        # Without た, ことがある more often means "there is something to...".
        barred = (
            name == "ことがある"
            and before.lexeme != "た"
            and words[at + 1].text == "が"
            and words[end - 1].lexeme == "有る"
        )
        if not barred and not (name == "はする" and before.form != "連用形") and not before.is_a("助詞"):
            return Part(at, end - 1, "aux", name)
    if inflected and [w.text for w in words[at : at + 3]] == ["と", "いう", "。"]:
        return Part(at, at + 1, "aux", "そうだ")  # hearsay
    if words[at].lexeme != "て" and (found := expressions.match("copula", words, at)):
        return Part(at, found[0] - 1, "aux" if phrase.category != "noun" or phrase.copula else "cop", found[1])
    if words[at].text in ("か", "に") and (found := expressions.match("auxiliary", words, at)):
        return Part(at, found[0] - 1, "aux", found[1])
    if found := expressions.match("particle", words, at):
        end, name = found
        ahead = words[end] if end < len(words) else words[at]
        verbal = ahead.is_a("助動詞") or ahead.lexeme in (
            "居る",
            "おる",
            "仕舞う",
            "行く",
            "来る",
        )  # としている, についてくる
        if not verbal and (name != "という" or (_is_content(ahead) or ahead.text in ("の", "「", "、"))):
            return Part(at, end - 1, "case", name)
    return None


def _function(words: Sequence[Word], phrase: Phrase, at: int) -> Part | None:
    """The function word or mark at ``at``, or None where the next phrase begins."""
    word, before = words[at], words[at - 1]
    if end := _aside(words, at):
        return Part(at, end, "appos", "()")
    if not _is_content(word) and word.is_a(*_SYMBOLS):
        if word.is_a("補助記号-括弧開") or (word.text == '"' and sum(w.text == '"' for w in words[:at]) % 2 == 0):
            return None
        stop = word.text in ("。", "!", "?") or (word.text == "." and not before.text.isascii())
        closing = word.is_a("補助記号-括弧閉") or word.text == '"'
        return Part(at, at, "punct", "。" if stop else "」" if closing else "、" if word.text in "、," else word.text)
    paused = bool(phrase.parts) and phrase.parts[-1].name in ("。", "、")
    if paused and (word.text not in ("と", "って", "など") or _is_content(word)):
        return None
    if part := _expression(words, phrase, at):
        return part
    if word.is_a("助詞"):
        clausal = word.is_a("助詞-接続助詞", "助詞-終助詞", "助詞-準体助詞")
        return Part(at, at, "mark" if clausal else "case", "て" if word.lexeme == "て" else word.text)
    if word.is_a("助動詞"):
        if word.lexeme == "だ" and (word.text == "に" or (word.text == "で" and before.is_a("助詞-準体助詞"))):
            return Part(at, at, "mark", word.text)
        focused = at + 1 < len(words) and words[at + 1].is_a("助詞-係助詞", "助詞-副助詞")
        if word.text == "で" and phrase.category == "noun" and (focused or before.lexeme == "事"):
            return Part(at, at, "case", "で")  # 作ることで, 人々でさえ: the particle, which UniDic takes for the copula
        copula = word.lexeme in ("だ", "です") and phrase.category in ("noun", "adverb") and not phrase.copula
        return Part(at, at, "cop" if copula else "aux", word.lexeme)
    helper = word.is_a("形状詞-助動詞語幹", "名詞-助動詞語幹") or (
        word.is_a("接尾辞") and not word.is_a("接尾辞-名詞的")
    )
    if before.form in ("連用形", "語幹") and before.lexeme != "だ":
        verbal = (
            (phrase.category == "verb" or before.is_a("動詞"))
            and before.is_a("動詞", "助動詞")
            and before.lexeme != "ない"
        )
        helper |= word.is_a("動詞") and word.lexeme in _ASPECT and (verbal or word.lexeme == "過ぎる")
        helper |= word.lexeme == "無い" and (not verbal or before.lexeme == "たい")
    helper |= word.lexeme == "過ぎる" and before.is_a("形状詞")
    helper |= (
        word.lexeme == "無い" and before.text in ("は", "も") and words[at - 2].is_a("形容詞") and at - 2 == phrase.end
    )
    if helper:
        return Part(at, at, "aux", word.lexeme)
    return Part(at, at, "case", word.text) if word.is_a("接尾辞") and before.is_a("補助記号-括弧閉") else None


def split_phrases(words: Sequence[Word]) -> list[Phrase]:
    phrases: list[Phrase] = []
    at = 0
    while at < len(words):
        first = at
        while at + 1 < len(words) and words[at].is_a(*_SYMBOLS) and not _is_content(words[at]):
            at += 1
        opening = not phrases or phrases[-1].closes_sentence or at > first
        found = expressions.match("connective", words, at)
        if found and (opening or (words[at].is_a("副詞", "動詞") and found[1] != "したがって")):
            category = {"そんな": "adnominal", "どうして": "adverb", "どうやって": "adverb", "できるだけ": "adverb"}
            phrase = Phrase(first, at, found[0] - 1, at, category.get(found[1], "connective"))
        else:
            end, head, kind = _content(words, at)
            phrase = Phrase(first, at, end, head, kind)
        phrase.parts = [Part(k, k, "punct", "「") for k in range(first, at)]
        at = phrase.end + 1
        while at < len(words) and (part := _function(words, phrase, at)):
            phrase.parts.append(part)
            at = part.last + 1
        phrases.append(phrase)
    return phrases
