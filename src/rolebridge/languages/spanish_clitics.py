"""The pronouns that Spanish writes on the end of an infinitive, a gerund or a command: dá-me-lo, "give it to me"."""

from __future__ import annotations

import re
from functools import lru_cache

from rolebridge.languages import wordlists
from rolebridge.languages.general import CACHED_WORDS, dictionary_form, is_word

_LISTS = wordlists.load("spanish")
_SHORT_COMMANDS = _LISTS.table("short_commands")
_SHORT_WORDS = _LISTS.words("short_commands_with_pronoun")
# The empty one is last: the dictionary knows cómprame as a verb, so it would pass for the stem of cómpramelo.
_PERSONS = ("me", "te", "se", "nos", "os", "")
_THIRD_PERSONS = ("", "lo", "la", "los", "las", "le", "les")
PRONOUNS = frozenset(_PERSONS + _THIRD_PERSONS) - {""}
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_INFINITIVE = re.compile(r"(?P<stem>.*)(?P<vowel>[aeií])r")
_GERUND = re.compile(r".*(á|ié|yé)ndo")
# With its pronouns a command is stressed three syllables from the end, and so is written with an accent.
_COMMAND = re.compile(r".*[áéíóú].*([ae]n?|mos?|d)")
_ADVERB_ENDING = "amente"


def _is_infinitive(word: str) -> bool:
    """Known by having a gerund, which "par" and "mujer" lack."""
    match = _INFINITIVE.fullmatch(word)
    if not match:
        return False
    if word in _LISTS.words("irregular_infinitives"):
        return True
    forms = [match["stem"] + ending for ending in _LISTS.section("telling_endings").ordered(match["vowel"])]
    return any(dictionary_form(form, "es").removesuffix("se") == word for form in forms)


def verb_of(stem: str) -> str | None:
    """The infinitive of a form that can bear pronouns: cómpra -> comprar."""
    plain = stem.translate(_UNSTRESSED)
    if plain.endswith("mo"):  # "we" loses its s before nos: sentémo-nos
        plain += "s"
    if plain in _SHORT_COMMANDS:
        return _SHORT_COMMANDS[plain]
    # The dictionary files some commands under a noun (compra, cuenta), but not their plurals.
    for guess in (stem, plain, dictionary_form(plain, "es"), dictionary_form(plain + "n", "es")):
        if _is_infinitive(guess.removesuffix("se")):
            return guess.removesuffix("se")
    return None


def _bears_pronouns(word: str, stem: str) -> bool:
    if word in _SHORT_WORDS:
        return stem in _SHORT_COMMANDS
    plain = stem.translate(_UNSTRESSED)
    is_command = _COMMAND.fullmatch(stem) or (plain != stem and plain in _SHORT_COMMANDS)
    if not (is_command or _GERUND.fullmatch(stem) or _is_infinitive(stem) or _is_infinitive(plain)):
        return False
    verb = verb_of(stem)
    if verb is None or word.endswith(_ADVERB_ENDING):
        return False
    # A word of the dictionary's own stays whole: pétalo "petal" is not péta-lo.
    whole = dictionary_form(word, "es")
    return not is_word(word, "es") or whole == verb or whole.endswith("rse")


@lru_cache(maxsize=CACHED_WORDS)
def part_lengths(word: str) -> tuple[int, ...]:
    """The lengths of the verb and of each pronoun in a lower-case word; one length for any other word."""
    for person in _PERSONS:
        for third in _THIRD_PERSONS:
            stem = word.removesuffix(person + third)
            if stem != word and _bears_pronouns(word, stem):
                return tuple(len(part) for part in (stem, person, third) if part)
    return (len(word),)
