"""Runs of short units that act as one function word: について, てしまう, ことができる."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rolebridge.annotation import Token


@dataclass(frozen=True, slots=True)
class Word:
    """A token as the grammar reads it."""

    text: str
    lemma: str
    lexeme: str
    tag: str
    form: str  # the inflection: 連用形, 終止形...

    @classmethod
    def of(cls, text: str, token: Token) -> Word:
        form = token.feats.removeprefix("InflForm=").partition("|")[0].partition("-")[0]
        # UniDic calls any character that it lacks a symbol, 𠮷 too.
        tag = "名詞-普通名詞-一般" if "記号" in token.tag and text.isalnum() and text not in "ーっッ" else token.tag
        return cls(text, token.lemma, token.lexeme or token.lemma, tag, form)

    def is_a(self, *tags: str) -> bool:
        return self.tag.startswith(tags)


# A pattern's steps are separated by spaces. A step lists spellings as written, or lexemes after "=";
# "?" makes it optional. The name is what the expression counts as.
PARTICLES = {
    "に つい|就い て": "について",
    "に つき まし て": "について",
    "に 関し|かんし て?": "について",
    "に 関する": "についての",
    "を めぐっ|巡っ て": "について",
    "を めぐる": "についての",
    "に 対し|たいし て?": "に対して",
    "に 対する": "に対しての",
    "に よっ|因っ|依っ て": "によって",
    "に より": "によって",
    "に よる と": "によると",
    "に よれ ば": "によると",
    "に よる": "によっての",
    "に とっ て": "にとって",
    "に おい|於い て": "において",
    "に おけ|於け る": "においての",
    "に わたっ|亘っ て": "にわたって",
    "に わたり|亘り": "にわたって",
    "に わたる|亘る": "にわたっての",
    "に かけ て": "にかけて",
    "に 際し て?": "に際して",
    "に あたっ|当たっ て": "に際して",
    "に つれ|連れ て?": "につれて",
    "に も かかわら|関わら|拘わら ず": "にもかかわらず",
    "を 通じ|通し て": "を通じて",
    "を 通じ た": "を通じての",
    "と とも|共 に": "とともに",
    "と し て": "として",
    "と|って いう": "という",
    "と いっ た": "という",
    "の よう に": "のように",
    "の よう な": "のような",
}
AUXILIARIES = {
    "て|で|ちゃ|じゃ は|も? =居る|おる|いらっしゃる": "ている",
    "て|で =有る": "てある",
    "て|で =貰う|頂く|欲しい": "てもらう",
    "て|で は|も? =仕舞う|置く|呉れる|下さる|上げる|差し上げる|遣る|見る|御覧|頂戴": "てしまう",
    "て|で いく|いっ|いき|いか|いけ|いこう|ゆく|ゆき|くる|き|こ|くれ|こい|来|来る|まいり": "ていく",
    "て|で も? =良い|宜しい": "てもいい",
    "て|で も? =構う ない|ませ ん?": "てもいい",
    "て|で|ちゃ|じゃ は? いけ|なら|なり ない|なかっ|ませ|ぬ|ん ん?": "ならない",
    "て|で|ちゃ|じゃ は? =駄目": "ならない",
    "なけれ|なく|ね|ない|なきゃ ば|て|ちゃ|と? は? いけ|なら|なり ない|なかっ|なく|ませ|ず|ぬ|ん ん?": "ならない",
    "なく ちゃ": "ならない",
    "なきゃ": "ならない",
    "ば|たら =良い": "ばいい",
    "=事 が|は|も|の? =出来る": "ことができる",
    "=事 が|は|も =有る|無い": "ことがある",
    "=事 に|と =成る|為る": "ことになる",
    "よう に =成る|為る": "ようになる",
    "か も =知れる ない|なかっ|ませ|ん ん?": "かもしれない",
    "に =違い =無い": "に違いない",
    "に 過ぎ|すぎ ない|なかっ|ませ|ず ん?": "に過ぎない",
    "ざる を =得る ない|なかっ|なく|ませ|ず ん?": "ざるを得ない",
    "わけ|訳 に は|も =行く": "わけにはいかない",
    "方|ほう が =良い": "方がいい",
    "=筈|積り|訳|物|所 だ|です|だっ|でし|じゃ|だろう|でしょう|な": "はずだ",
    "=筈|積り|訳|物 で は|も? =有る|無い": "はずだ",
    "=筈|積り|訳 が|は =無い|有る": "はずだ",
    "たり|だり =為る": "たりする",
    "つつ =有る": "ている",
    "は|も|さえ|すら =為る": "はする",
    "なく =成る": "なくなる",
}
COPULAS = {"で|じゃ は|も|しか? =有る|御座る": "である", "で|じゃ は|も? =無い": "ではない"}
CONNECTIVES = {
    "どう し て": "どうして",
    "どう やっ て": "どうやって",
    "もし か し たら|て": "もしかしたら",
    "ひょっと し たら|て": "もしかしたら",
    "こう|そう し た": "そんな",
    "こう|そう|どう いう": "そんな",
    "こう|そう いっ た": "そんな",
    "そう し たら|て": "そして",
    "こう し て": "そして",
    "だ|です から|が|けど": "だから",
    "で も|は": "でも",
    "それ で|に|から も|は?": "それで",
    "ところ で|が": "ところで",
    "さも なく|なけれ ば": "さもなくば",
    "=従う て": "したがって",
    "できる|出来る だけ": "できるだけ",
}
_TABLES = {"particle": PARTICLES, "auxiliary": AUXILIARIES, "copula": COPULAS, "connective": CONNECTIVES}

Step = tuple[frozenset[str], bool, bool]  # choices, by lexeme, optional


@cache
def _patterns(table: str) -> dict[str, list[tuple[list[Step], str]]]:
    by_first = defaultdict(list)
    for pattern, name in _TABLES[table].items():
        steps = [(frozenset(s.strip("=?").split("|")), s[0] == "=", s[-1] == "?") for s in pattern.split()]
        for first in steps[0][0]:
            by_first[first].append((steps, name))
    return dict(by_first)


def _end(steps: Sequence[Step], words: Sequence[Word], at: int) -> int | None:
    for choices, by_lexeme, optional in steps:
        if at < len(words) and (words[at].lexeme if by_lexeme else words[at].text) in choices:
            at += 1
        elif not optional:
            return None
    return at


def match(table: str, words: Sequence[Word], at: int) -> tuple[int, str] | None:
    """The end and the name of the table's longest expression that starts at a word."""
    patterns = _patterns(table)
    candidates = patterns.get(words[at].text, []) + patterns.get(words[at].lexeme, [])
    found = [(end, name) for steps, name in candidates if (end := _end(steps, words, at))]
    return max(found, default=None)
