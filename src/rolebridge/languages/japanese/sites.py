"""Japanese predicates with their voice, and the phrases that can be their arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rolebridge.annotation import Kind, Sentence, Span
from rolebridge.annotation.clauses import Clause, Site, Tie
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.japanese.nouns import noun_kind
from rolebridge.languages.japanese.phrases import Phrase
from rolebridge.languages.japanese.trees import is_adnominal, is_predicative, is_quotation

_VOICES = {"れる": "passive", "られる": "passive", "せる": "causative", "させる": "causative", "しめる": "causative"}
_VOICES |= {"てもらう": "benefactive", "てある": "resultative", "ことができる": "potential", "たい": "desiderative"}
_VOICES |= {"易い": "desiderative", "難い": "desiderative", "辛い": "desiderative"}
_SHAREABLE = ("は", "が", "も", "を", "に", "には", "", "って", "とは", "なら", "のは", "では")
# A clause before one of these says what the noun is of, or when; the noun is no argument of it: 魚を焼く匂い.
_GAPLESS: tuple[str, ...] = (
    "匂い",
    "臭い",
    "香り",
    "音",
    "気配",
    "様子",
    "姿",
    "予定",
    "必要",
    "筈",
    "積り",
    "為",
    "時",
    "際",
    "間",
    "前",
    "後",
)
_GAPLESS += ("場合", "侭", "限り", "内", "頃", "度", "途中", "代わり", "恐れ", "気", "暇", "余地", "一方")
_KATAKANA = re.compile("[ァ-ー]+")
_NEGATIONS = ("ない", "ず", "無い", "まい", "ではない", "なくなる")


def voice(phrase: Phrase, words: Sequence[Word], has_doer: bool) -> str:
    verb = words[phrase.end]
    found = [_VOICES[part.name] for part in phrase.parts if part.relation == "aux" and part.name in _VOICES]
    if (
        "passive" in found
        and phrase.has("られる")
        and phrase.has("ない", "ず")
        and not phrase.has("ている", "てる")
        and not has_doer
    ):
        found[found.index("passive")] = "potential"  # 食べられない is "cannot eat" unless someone does it
    if (verb.lexeme == "出来る" and phrase.end > phrase.head) or _is_potential(verb):
        found.insert(0, "potential")
    return "+".join(dict.fromkeys(found)) if phrase.category == "verb" else ""


def _is_potential(verb: Word) -> bool:
    """UniDic files 読める under the lexeme 読む, and 見れる under 見る."""
    endings = ("える", "ける", "げる", "せる", "てる", "ねる", "べる", "める", "れる")
    return (
        verb.is_a("動詞")
        and verb.lemma.endswith(endings)
        and not verb.lexeme.endswith(verb.lemma[-2:])
        and (not verb.lexeme.endswith("る") or verb.lemma.endswith("れる"))
    )


class _Finder:
    def __init__(self, sentence: Sentence, phrases: Sequence[Phrase], words: Sequence[Word]) -> None:
        self.sentence, self.phrases, self.words = sentence, phrases, words
        self.children: list[list[int]] = [[] for _ in phrases]
        self.leftmost = list(range(len(phrases)))
        for k, phrase in enumerate(phrases):
            if phrase.governor is not None:
                self.children[phrase.governor].append(k)
                self.leftmost[phrase.governor] = min(self.leftmost[phrase.governor], self.leftmost[k])

    def text(self, first: int, last: int) -> str:
        return "".join(word.text for word in self.words[first : last + 1])

    def head_span(self, phrase: Phrase) -> Span:
        """The last content word with its suffixes: 看護師, 私たち."""
        return self.sentence.cover(self.word_start(phrase), phrase.head)

    def word_start(self, phrase: Phrase) -> int:
        """A borrowed verb is one word, however UniDic cuts it: ダウン|グレードする."""
        first = phrase.head
        while first > phrase.start and (
            self.words[first].is_a("接尾辞")
            or (phrase.category == "verb" and _KATAKANA.fullmatch(self.text(first - 1, first)))
        ):
            first -= 1
        return first

    def extent(self, k: int, after: int = -1, bare: bool = False) -> Span:
        """The phrase with its dependents to the right of ``after``; if ``bare``, without its particles."""
        phrase = self.phrases[k]
        opening = self.phrases[max(self.leftmost[k], after + 1)]
        first = opening.first
        parts = [part for part in phrase.parts if part.first > phrase.end]
        if bare:
            parts = parts[: next((i for i, p in enumerate(parts) if p.relation not in ("punct", "appos")), len(parts))]
        while parts and parts[-1].relation == "punct" and parts[-1].name != "」":
            parts.pop()
        last = parts[-1].last if parts else phrase.end
        marks = [part.name for other in self.phrases[: k + 1] for part in other.parts if first <= part.first <= last]
        # A quotation that goes on past the phrase keeps its opening bracket.
        first = min(first + max(0, marks.count("「") - marks.count("」")), opening.start)
        return self.sentence.cover(first, last)

    def site(self, k: int, tie: Tie, path: str, span: Span | None = None) -> Site:
        phrase = self.phrases[k]
        marker = phrase.marker
        if not marker and is_predicative(phrase):
            last = self.words[phrase.functions[-1].last if phrase.functions else phrase.end]
            marker = last.text if last.form == "仮定形" or last.lexeme == "様" else last.form
        kind = phrase.category
        if kind == "noun":
            kind = noun_kind(self.text(phrase.start, phrase.end), self.words[phrase.head].tag)
        if phrase.copula and tie in ("direct", "shared"):
            kind = "clause"
        return Site(
            phrase.head,
            span or self.extent(k),
            self.head_span(phrase),
            tie,
            marker,
            quoted=is_quotation(phrase, self.words),
            path=path,
            category=kind,
            before_comma=phrase.has("、"),
        )

    def dependents(self, k: int) -> list[int]:
        """Not the sentences before it, nor what modifies the noun of a copula."""
        nominal = self.phrases[k].category == "noun"
        return [
            c for c in self.children[k] if not self.phrases[c].closes_sentence and not (nominal and self.modifies(c))
        ]

    def modifies(self, k: int) -> bool:
        phrase = self.phrases[k]
        if is_predicative(phrase):
            return is_adnominal(phrase, self.words)
        return phrase.category == "adnominal" or phrase.marker.endswith(("の", "という", "ような", "や", "と"))

    def shareable(self, k: int) -> bool:
        phrase = self.phrases[k]
        nominal = phrase.category == "noun" and not phrase.copula
        return (nominal or phrase.marker == "のは") and phrase.marker in _SHAREABLE and not phrase.closes_sentence

    def outside(self, k: int) -> Iterator[Site]:
        """Heads of relative clauses, and the arguments of the clauses above and below."""
        below, path = k, ""
        while (above := self.phrases[below].governor) is not None and len(path) < 4:
            if self.phrases[below].closes_sentence:
                break
            governor = self.phrases[above]
            relative = governor.category == "noun" and is_predicative(self.phrases[below]) and self.modifies(below)
            gapless = self.words[governor.head].lexeme in _GAPLESS or self.text(governor.start, governor.end).endswith(
                "可能性"
            )
            if relative and "N" not in path and not gapless:
                yield self.site(
                    above, "shared" if path else "relative", f"{path}R", self.extent(above, below, bare=True)
                )
            path += (
                "N" if relative or not is_predicative(governor) else "Q" if self.phrases[below].marker == "と" else "V"
            )
            if is_predicative(governor) or governor.governor is None:
                for c in self.children[above]:
                    if (
                        c != below
                        and self.shareable(c)
                        and (c < below or len(path) == 1 or self.phrases[c].marker == "は")
                    ):
                        yield self.site(c, "shared", path + ("<" if c < below else ">"))
            below = above
        stack = [(c, "v") for c in self.dependents(k) if is_predicative(self.phrases[c])]
        while stack:
            clause, path = stack.pop()
            for c in self.dependents(clause):
                if self.shareable(c) and self.phrases[c].marker in ("は", "が", "も", "を"):
                    yield self.site(c, "shared", path)
                elif is_predicative(self.phrases[c]) and len(path) < 2:
                    stack.append((c, path + "v"))

    def light_noun(self, k: int) -> int | None:
        """The phrase of おしゃべりを, where phrase ``k`` is the する that follows it."""
        verb = self.phrases[k]
        if self.words[verb.head].lexeme not in ("為る", "出来る") or not k or self.phrases[k - 1].governor != k:
            return None
        noun = self.phrases[k - 1]
        honorific = self.words[noun.start].lexeme == "御" and self.words[noun.head].text.endswith(
            tuple("いきしちびみり")
        )
        active = "サ変" in self.words[noun.head].tag or honorific
        return k - 1 if noun.category == "noun" and active and noun.marker in ("を", "は", "も") else None

    def lemma(self, phrase: Phrase) -> str:
        head, last = self.words[phrase.head], self.words[phrase.end]
        if phrase.category == "verb" and not head.is_a("動詞", "接尾辞-動詞的"):
            return self.text(self.word_start(phrase), phrase.head) + "する"
        first = phrase.start + (self.words[phrase.start].lexeme == "御" and phrase.start < phrase.end)
        if not head.form:
            return self.text(first, phrase.head) + "だ"
        return self.text(first, phrase.end - 1) + (
            last.lemma[:-2] + last.lexeme[-1] if _is_potential(last) else last.lemma
        )

    def clause(self, k: int) -> Clause | None:
        phrase, tokens = self.phrases[k], self.sentence.tokens
        sites = [self.site(c, "direct", "") for c in self.dependents(k)]
        sites += self.outside(k)
        for part in phrase.functions:
            if part.name in _NEGATIONS or (
                part.name in ("ことがある", "はずだ") and self.words[part.last].lexeme == "無い"
            ):
                span = tokens[part.last].span
                sites.append(Site(part.last, span, span, "negation", path="negation"))
                break
        if phrase.category not in ("verb", "adjective"):
            if phrase.copula is None:
                return None
            outer = max((c for c in self.children[k] if not self.modifies(c)), default=-1)
            sites.append(self.site(k, "complement", "complement", self.extent(k, outer, bare=True)))
            span = self.sentence.cover(phrase.copula.first, phrase.copula.last)
            return Clause(phrase.copula.first, span, "copula", "だ", sites=tuple(sites))
        kind: Kind = "verb" if phrase.category == "verb" else "adjective"
        adverbial = phrase.marker in ("に", "と") or (
            self.words[phrase.end].form == "連用形" and phrase.last == phrase.end
        )
        if (
            kind == "adjective"
            and adverbial
            and not any(site.marker in ("が", "は", "も") for site in sites if site.tie == "direct")
        ):
            return None
        last = phrase.end if self.words[phrase.head].is_a("動詞") else phrase.head
        span = (self.head_span(phrase)[0], tokens[last].span[1])
        has_doer = any(site.marker in ("に", "によって", "にも", "からも") for site in sites if site.tie == "direct")
        clause = Clause(phrase.head, span, kind, self.lemma(phrase), voice(phrase, self.words, has_doer), tuple(sites))
        if (n := self.light_noun(k)) is None:
            return clause
        noun = self.phrases[n]
        sites = [site for site in sites if site.index != noun.head]
        sites += [self.site(c, "direct", "light") for c in self.children[n] if self.phrases[c].category != "adnominal"]
        first = noun.head - (
            noun.head > noun.start
            and (self.words[noun.head].is_a("接尾辞") or self.words[noun.head - 1].is_a("接頭辞"))
        )
        span = self.sentence.cover(first, noun.head)
        own = self.site(n, "direct", "", self.extent(n, n - 1))
        lemma = self.text(first, noun.head) + "する"
        if self.words[phrase.head].lexeme == "出来る":
            clause = replace(clause, voice="potential")
        return replace(
            clause, index=noun.head, span=span, lemma=lemma, sites=tuple(sites), light_verb=phrase.head, noun=own
        )


def find_clauses(sentence: Sentence, phrases: Sequence[Phrase], words: Sequence[Word]) -> list[Clause]:
    finder = _Finder(sentence, phrases, words)
    return [clause for k, phrase in enumerate(phrases) if is_predicative(phrase) and (clause := finder.clause(k))]
