"""Long-unit words with dependencies typed by function, after Tanaka and Nagata (2015)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rolebridge.annotation import LongUnit, Sentence
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.languages.japanese.expressions import Word
from rolebridge.languages.japanese.nouns import noun_kind
from rolebridge.languages.japanese.phrases import Part, Phrase
from rolebridge.languages.japanese.trees import is_predicative

FUNCTION_TYPES = ("pobj", "post", "mark", "aux", "cop", "punct")
_BY_CASE = {"ga": "nsubj", "topic": "nsubj", "o": "dobj", "ni": "iobj", "time": "tmod"}
_COORDINATING = ("と", "や", "か", "とか", "やら", "だの")


def _function_type(part: Part, words: Sequence[Word]) -> str:
    if part.relation == "case":  # pobj for a case particle, post for は, も, だけ and their kind
        return "pobj" if words[part.first].is_a("助詞-格助詞") else "post"
    return part.relation


def _content_type(
    phrase: Phrase, governor: Phrase, words: Sequence[Word], dep: str, site: Site | None, gap: Site | None
) -> str:
    kind = noun_kind("".join(word.text for word in words[phrase.start : phrase.end + 1]), words[phrase.head].tag)
    if dep == "acl":
        if gap and gap.case in ("ga", "topic", "o", "ni"):
            bare_adjective = phrase.category == "adjective" and gap.case == "ga"
            return "amod" if bare_adjective else f"rcmod_{_BY_CASE[gap.case]}"
        return "ncmod"
    if site and (dep in ("nsubj", "obj", "obl", "csubj") or site.marker.startswith("の")):
        if site.case in ("ga", "topic", "o"):
            return _BY_CASE[site.case]
        if site.case == "time" or (kind == "time" and phrase.category == "noun"):
            return "tmod"
        if kind == "place" and phrase.marker.startswith(("で", "において")):
            return "lmod"
        return _BY_CASE.get(site.case, "arg")
    if dep in ("nmod", "obl") and governor.category == "noun":
        if phrase.marker in _COORDINATING:
            return "conj"
        if not phrase.marker:  # a bare noun before a noun: a list after a comma, else an apposition
            return "conj" if phrase.has("、", "・") or governor.marker in _COORDINATING else "appos"
        return "appos" if phrase.marker in ("など", "という") else "nmod"
    if (
        dep == "advcl"
        and is_predicative(governor)
        and (phrase.marker in ("し", "たり", "だり") or (not phrase.marker and phrase.has("、")))
    ):
        return "conj" if words[phrase.functions[-1].last if phrase.functions else phrase.end].form != "仮定形" else dep
    return {"obj": "dobj", "obl": "arg", "csubj": "nsubj"}.get(dep, dep)


def long_units(
    sentence: Sentence, phrases: Sequence[Phrase], words: Sequence[Word], clauses: Sequence[Clause]
) -> tuple[LongUnit, ...]:
    """The content word heads its phrase, and function words hang from it."""
    direct = {site.index: site for clause in clauses for site in clause.sites if site.tie == "direct"}
    direct |= {clause.noun.index: replace(clause.noun, case="o") for clause in clauses if clause.noun}
    gaps = {c.light_verb or c.index: site for c in clauses for site in c.sites if site.tie == "relative"}
    content, count = [], 0
    for phrase in phrases:
        content.append(count + phrase.start - phrase.first)
        count += len(phrase.parts) + 1
    units = []
    for phrase, own in zip(phrases, content, strict=True):
        head, dep, token = None, "root", sentence.tokens[phrase.head]
        if phrase.governor is not None:
            gap = gaps.get(phrase.copula.first if phrase.copula else phrase.head)
            dep = _content_type(phrase, phrases[phrase.governor], words, token.dep, direct.get(phrase.head), gap)
            head = content[phrase.governor]
        pieces = [(phrase.start, phrase.end, token.pos, head, dep)]
        pieces += [(p.first, p.last, _function_pos(p, sentence), own, _function_type(p, words)) for p in phrase.parts]
        for first, last, pos, governor, relation in sorted(pieces):
            lemma = "".join(word.text for word in words[first:last]) + (
                words[last].lemma if words[last].form else words[last].text
            )
            units.append(LongUnit(sentence.cover(first, last), lemma, pos, governor, relation))
    return tuple(units)


def _function_pos(part: Part, sentence: Sentence) -> str:
    return {"aux": "AUX", "cop": "AUX", "case": "ADP", "appos": "NOUN"}.get(
        part.relation, sentence.tokens[part.first].pos
    )


def head_final(units: Sequence[LongUnit]) -> tuple[LongUnit, ...]:
    """The same words with each phrase's last function word as its head.

    Every word of a phrase depends on the next, and the last one takes over the phrase's relation.
    """
    result = list(units)
    for i, unit in enumerate(units):
        if unit.dep in FUNCTION_TYPES:
            continue
        chain = [
            i,
            *(k for k in range(i + 1, len(units)) if units[k].head == i and units[k].dep in FUNCTION_TYPES[:-1]),
        ]
        for k, following in pairwise(chain):
            result[k] = replace(units[k], head=following, dep=units[following].dep)
        result[chain[-1]] = replace(units[chain[-1]], head=unit.head, dep=unit.dep)
    return tuple(result)
