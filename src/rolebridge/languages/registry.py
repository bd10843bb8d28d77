"""The languages that have rules of their own, and those that work on the encoder alone."""

from __future__ import annotations

from rolebridge.errors import InputError
from rolebridge.languages.arabic import ARABIC
from rolebridge.languages.chinese import CHINESE
from rolebridge.languages.english import ENGLISH
from rolebridge.languages.german import GERMAN
from rolebridge.languages.hindi import HINDI
from rolebridge.languages.interface import Language
from rolebridge.languages.japanese.language import JAPANESE
from rolebridge.languages.romance import FRENCH, SPANISH
from rolebridge.languages.russian import RUSSIAN

LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        JAPANESE,
        GERMAN,
        FRENCH,
        SPANISH,
        CHINESE,
        RUSSIAN,
        ARABIC,
        HINDI,
    )
}
_CODES = """
af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fr fy ga gd gl gu ha haw he hi hmn hr ht
hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl no ny or pa pl pt ro
ru rw si sk sl sm sn so sq sr st su sv sw ta te tg th tk tl tr tt ug uk ur uz vi wo xh yi yo zh zu
"""
ENCODER_LANGUAGES = frozenset(_CODES.split())


def language(code: str) -> Language:
    """A language by its code, in any letter case and with any region: ja, JA, zh-TW."""
    short = code.strip().lower().replace("_", "-").partition("-")[0]
    if short not in ENCODER_LANGUAGES:
        raise InputError(f"The encoder knows no language {code!r}. Give an ISO 639-1 code, such as ja, de or vi.")
    return LANGUAGES.get(short) or Language(short, short, right_to_left=short in ("he", "fa", "ur", "yi", "ug"))
