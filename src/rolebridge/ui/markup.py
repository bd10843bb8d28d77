"""The app's HTML and SVG. All of it comes from the macros in ``templates/``, which escape what they are given."""

from __future__ import annotations

from rolebridge.formats.labels import html
from rolebridge.formats.labels.colours import PREDICATE, argument_colour, role_colour
from rolebridge.resources.propbank import MODIFIERS, Roleset
from rolebridge.resources.pt_roles import gloss
from rolebridge.resources.thesaurus import Entry
from rolebridge.ui.wording import explain, say, t


def _example_pieces(entry: Entry) -> list[html.Piece]:
    marks = []
    for slot in entry.slots:
        start = entry.example.find(slot.filler)
        if slot.filler and start >= 0:
            span = start, start + len(slot.filler)
            marks.append(html.Mark(span, f"{slot.arg} {slot.role}", role_colour(slot.arg)))
    return html.marked_pieces(entry.example, marks)


def _describe_role(role: str, roleset: Roleset | None) -> str:
    if roleset:
        return roleset.describe(role)
    return MODIFIERS.get(role, "")


_TEMPLATES = html.environment("rolebridge.ui")
_TEMPLATES.globals.update(
    PREDICATE=PREDICATE,
    argument_colour=argument_colour,
    describe_role=_describe_role,
    example_pieces=_example_pieces,
    explain=explain,
    gloss=gloss,
    role_colour=role_colour,
    say=say,
    t=t,
)


def render(template: str, macro: str, *values: object) -> str:
    return str(getattr(_TEMPLATES.get_template(template).module, macro)(*values))
