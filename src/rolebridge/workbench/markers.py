"""The particle or adposition that marks an argument, in any language."""

from __future__ import annotations

import tomllib
from importlib.resources import files

from rolebridge.annotation import Argument, Sentence
from rolebridge.languages.normalize import plain
from rolebridge.workbench.words import has_thesaurus, particle_of

_CONTRACTIONS = tomllib.loads((files(__package__) / "contractions.toml").read_text(encoding="utf-8"))
_MARKING = ("case", "mark")  # UD's relations
_FOCUS = ("は", "も")  # they follow a case particle and leave its meaning: には is a に
_BEFORE_PARTICLE = ("助動詞", "接尾辞", "助詞-副助詞")  # UniDic's tags: 降っ*た*ので, 本*だけ*を
_NOMINALISED = ("のが", "のを", "のは", "のも")  # の makes a noun of a clause; ので and のに are words of their own


def _particles(sentence: Sentence, argument: Argument) -> set[str]:
    written = plain(particle_of(sentence, argument))
    found = {written}
    for index in sentence.indices((argument.head[1], argument.span[1])):
        if not sentence.tokens[index].tag.startswith(_BEFORE_PARTICLE):
            break
        written = written.removeprefix(plain(sentence.words[index]))
        found.add(written)
    if written in _NOMINALISED:
        found.add(written.removeprefix("の"))
    if written.endswith(_FOCUS):
        found.add(written[:-1])
    return found


def _adposition_tokens(sentence: Sentence, argument: Argument) -> list[int]:
    """Those of the phrase itself, not of one inside it: "a man with a hat" is not marked by "with"."""
    inside, heads = sentence.indices(argument.span), sentence.indices(argument.head)
    found: list[int] = []
    for index in inside:
        token = sentence.tokens[index]
        marks_head = token.head in heads and token.dep.startswith(_MARKING)
        continues = token.head in found and token.dep == "fixed"
        if marks_head or continues or (token.pos == "ADP" and index == inside[0]):
            found.append(index)
    return found


def _adpositions(sentence: Sentence, argument: Argument) -> set[str]:
    if not sentence.parsed:
        words = plain(sentence[argument.span]).lower().split()
        return {*words[:1], *words[-1:]} - {plain(sentence[argument.span]).lower()}
    words = [plain(sentence.words[index]).lower() for index in _adposition_tokens(sentence, argument)]
    found = {" ".join(words), *words}
    for adposition, forms in _CONTRACTIONS.get(sentence.lang, {}).items():
        if found.intersection(forms):
            found.add(adposition)
    return found


def markers_of(sentence: Sentence, argument: Argument) -> set[str]:
    """Each way to name its marker, in lower case: には gives には and に, and German "zum" gives zum and zu."""
    if has_thesaurus(sentence):
        return _particles(sentence, argument) - {""}
    return _adpositions(sentence, argument) - {""}
