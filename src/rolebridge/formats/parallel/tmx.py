"""Translation memories (TMX)."""

from __future__ import annotations

from collections.abc import Iterator
from xml.etree import ElementTree

from rolebridge.errors import InputError
from rolebridge.formats.text import PathLike, open_bytes

_INLINE_CODES = ("bpt", "ept", "ph", "it", "ut")


def short_code(code: str) -> str:
    """EN-us -> en."""
    return code.strip().lower().replace("_", "-").partition("-")[0]


def _name(node: ElementTree.Element) -> str:
    return node.tag.rpartition("}")[2]


def _text(node: ElementTree.Element) -> str:
    return (node.text or "") + "".join(("" if _name(c) in _INLINE_CODES else _text(c)) + (c.tail or "") for c in node)


def read_units(path: PathLike) -> Iterator[dict[str, str]]:
    """Each unit's text by language, with its ``id`` if it has one."""
    with open_bytes(path) as stream:
        body = None
        try:
            for event, node in ElementTree.iterparse(stream, ("start", "end")):
                body = node if _name(node) == "body" else body
                if event == "end" and _name(node) == "tu":
                    unit = {"tuid": node.get("tuid", "")}
                    for variant in (child for child in node if _name(child) == "tuv"):
                        code = variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang", "")
                        unit.setdefault(short_code(code), "".join(_text(seg) for seg in variant if _name(seg) == "seg"))
                    yield unit
                    (node if body is None else body).clear()
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise InputError(f"{path} is not well-formed UTF-8 or UTF-16 XML ({error}). Export it again.") from None
