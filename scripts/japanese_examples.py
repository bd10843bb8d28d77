"""Training data for the Japanese parser: human trees and cases, GiNZA's trees, and rewritings that hide a case."""

from __future__ import annotations

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from corpora import japanese_sentence

from rolebridge.annotation import Span, overlaps
from rolebridge.annotation.clauses import Case, Clause, Site
from rolebridge.languages.japanese import trees
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.decoding.cases import CASES
from rolebridge.srl.networks.japanese_parser import ParserInput
from rolebridge.srl.networks.layers import IGNORE
from rolebridge.training.corpora.wikipedia import WikipediaSentence

GINZA_PARSES = "ginza.jsonl"  # in the work folder

# The Wikipedia corpus's relations.
SCORED: dict[str, Case] = {"ガ": "ga", "ヲ": "o", "ニ": "ni"}
RELATIONS: dict[str, Case] = {**SCORED, "ガ２": "topic", "時間": "time"}
RELATIONS |= dict.fromkeys(("デ", "ト", "カラ", "ヘ"), "oblique")
NOT_ARGUMENTS = ("外の関係", "=", "ノ", "トイウ")

KNOWN_ARC = 20  # outweighs the grammar's preferences, but not what it forbids
DISTANCE_COST = 0.01  # a phrase with no known governor takes the nearest
OVERT: dict[str, Case] = {"が": "ga", "を": "o"}

MOST_REWRITTEN_PHRASES = 6  # in a longer sentence a rewriting may change what attaches where
REWRITING_CHANCE = 0.6  # of each kind, in turn
PLAIN_ENDINGS, POLITE_ENDING = ("た。", "る。", "だ。"), "ました。"  # only a plain form can modify a noun
AFTER_RELATIVE = ("です。", "を見た。", "はどこですか。", "が好きだ。")
HIDING_PARTICLES = ("は", "は", "も", "")
VERB_PARTICLES = ("が", "を", "に", "は", "で")


def parser_input(text: str) -> ParserInput:
    """Without states, which only the sentences that are trained on need."""
    sentence = japanese_sentence(text)
    return ParserInput.of(Analysis(sentence, sentence))


def settle(item: ParserInput, governors: Sequence[int | None]) -> None:
    """Keep the governors as training targets, and fill the gaps among them to get a whole tree."""
    scores = []
    for governor, penalties in zip(governors, trees.penalties(item.phrases, item.words), strict=True):
        if governor is None or penalties[governor] == trees.FORBIDDEN:
            item.governors.append(IGNORE)
        else:
            item.governors.append(governor)
        scores.append([value + KNOWN_ARC * (j == governor) - DISTANCE_COST * j for j, value in enumerate(penalties)])
    item.attach(scores)


# The Wikipedia Annotated Corpus


def base_phrase(gold: WikipediaSentence, span: Span) -> int:
    return max(i for i, phrase in enumerate(gold.phrases) if overlaps(phrase.span, span))


def gold_governor(gold: WikipediaSentence, spans: Sequence[Span], k: int) -> int | None:
    head = gold.phrases[base_phrase(gold, spans[k])].head
    if head is None:
        return None
    return next((j for j in range(k + 1, len(spans)) if overlaps(spans[j], gold.phrases[head].span)), None)


def gold_case(gold: WikipediaSentence, clause: Clause, site: Site) -> int:
    relations = gold.phrases[base_phrase(gold, clause.span)].relations
    if not relations or site.tie == "negation":
        return IGNORE
    names = [name for name, target in relations if overlaps(gold.phrases[target].span, site.head)]
    for name in names:
        if name in RELATIONS:
            return CASES.index(RELATIONS[name])
    if all(name.startswith(NOT_ARGUMENTS) for name in names):
        return CASES.index("")
    return CASES.index("oblique")


def from_wikipedia(gold: WikipediaSentence) -> ParserInput:
    item = parser_input(gold.text)
    spans = [item.analysis.sentence.cover(phrase.first, phrase.last) for phrase in item.phrases]
    settle(item, [gold_governor(gold, spans, k) for k in range(len(spans))])
    for clause in item.clauses:
        for site in clause.sites:
            item.cases.append(gold_case(gold, clause, site))
    return item


# GiNZA's parses


def evident_case(clause: Clause, site: Site) -> int:
    """The case of a silver site, where its form leaves no doubt."""
    if site.tie != "direct" or site.is_clause:
        return IGNORE
    if site.marker in OVERT:
        return CASES.index(OVERT[site.marker])
    has_rival = any(other.marker in ("が", "は") for other in clause.sites if other.tie == "direct" and other != site)
    if site.marker == "は" and site.category == "person" and not has_rival:
        return CASES.index("ga")
    return IGNORE


def from_ginza(line: str) -> ParserInput:
    parse = json.loads(line)
    item = parser_input(parse["text"])
    heads, relations = [], []
    for i, (head, relation) in enumerate(parse["arcs"]):
        heads.append(None if head == i else head)
        relations.append(relation)
    governors = trees.governors(item.phrases, heads)
    for k, phrase in enumerate(item.phrases):
        # A phrase that GiNZA took for part of a compound tells nothing about its governor.
        if relations[phrase.head] in ("compound", "nummod"):
            governors[k] = None
    settle(item, governors)
    for clause in item.clauses:
        for site in clause.sites:
            item.cases.append(evident_case(clause, site))
    return item


# Hidden cases


@dataclass(frozen=True, slots=True)
class Rewriting:
    text: str
    noun_end: int  # the offset of the last character of the noun whose case is hidden


def overt_sites(item: ParserInput) -> list[Site]:
    """The が and を phrases of a short sentence that ends in its only verb."""
    if len(item.clauses) != 1 or len(item.phrases) > MOST_REWRITTEN_PHRASES:
        return []
    [clause] = item.clauses
    if clause.kind != "verb" or item.phrases[-1].head != clause.index:
        return []
    return [site for site in clause.sites if site.tie == "direct" and site.marker in OVERT and site.category != "verb"]


def rewrite(item: ParserInput, site: Site, chance: random.Random) -> Rewriting | None:
    """本を読んだ as 読んだ本, or as 本は読んだ."""
    text, (start, end) = item.analysis.sentence.text, site.span
    noun = text[start : end - 1]
    if text.endswith(PLAIN_ENDINGS) and not text.endswith(POLITE_ENDING) and chance.random() < REWRITING_CHANCE:
        rest = text[:start] + text[end:-1]
        if any(other.marker == "は" for other in item.clauses[0].sites):  # a relative clause has no topic
            rest = rest.replace("は", "が", 1)
        return Rewriting(rest + noun + chance.choice(AFTER_RELATIVE), len(rest + noun) - 1)
    if chance.random() < REWRITING_CHANCE:
        return Rewriting(text[:start] + noun + chance.choice(HIDING_PARTICLES) + text[end:], start + len(noun) - 1)
    return None


def from_rewriting(rewriting: Rewriting, case: Case) -> ParserInput | None:
    item = parser_input(rewriting.text)
    at_noun = item.analysis.sentence.indices((rewriting.noun_end, rewriting.noun_end + 1))
    verb = next((k for k, phrase in enumerate(item.phrases) if phrase.category == "verb"), None)
    noun = next((k for k, phrase in enumerate(item.phrases) if phrase.head in at_noun), None)
    if verb is None or noun is None or noun == verb:
        return None
    governors: list[int | None] = [None] * len(item.phrases)
    governors[min(verb, noun)] = max(verb, noun)
    for k, phrase in enumerate(item.phrases[:verb]):
        if phrase.marker in VERB_PARTICLES:
            governors[k] = verb
    settle(item, governors)
    for clause in item.clauses:
        for site in clause.sites:
            is_hidden = clause.index == item.phrases[verb].head and site.index == item.phrases[noun].head
            item.cases.append(CASES.index(case) if is_hidden else IGNORE)
    return item


def with_hidden_cases(items: Iterable[ParserInput]) -> list[ParserInput]:
    """Sentences rewritten so that no particle shows a case that is known."""
    chance, found = random.Random(0), []
    for item in items:
        sites = overt_sites(item)
        if not sites:
            continue
        site = chance.choice(sites)
        rewriting = rewrite(item, site, chance)
        if rewriting and (rewritten := from_rewriting(rewriting, OVERT[site.marker])):
            found.append(rewritten)
    return found
