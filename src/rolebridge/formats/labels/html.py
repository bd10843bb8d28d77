"""Records as HTML, for a static page, a notebook and the app. Every piece of a record is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import IO

from rolebridge.annotation import Predicate, Record, Sentence, Span, overlaps
from rolebridge.formats.labels.colours import PREDICATE, role_colour

STYLE = """<style>
.rb{line-height:1.5;overflow-wrap:anywhere}
.rb-text{font-size:1.15em;margin:.5em 0 .1em;white-space:pre-wrap}
.rb-line{line-height:2.1;margin:.1em 0;white-space:pre-wrap}
.rb-mark{color:#111;border-radius:.3em;padding:.12em .35em;margin:0 .08em;
  box-decoration-break:clone;-webkit-box-decoration-break:clone}
.rb-mark small{font:700 .7em/1 system-ui,sans-serif;margin-inline-start:.4em;unicode-bidi:isolate;white-space:nowrap}
.rb-note{opacity:.75;font-size:.85em}
</style>"""


def mark(text: str, label: str, colour: str) -> str:
    tag = f"<small>{escape(label)}</small>" if label else ""
    return f'<span class="rb-mark" style="background:{colour}">{escape(text)}{tag}</span>'


def marked_text(text: str, marks: Iterable[tuple[Span, str, str]]) -> str:
    """The text with (span, label, colour) marks. One that overlaps an earlier one follows the text."""
    placed: list[tuple[Span, str, str]] = []
    rest = ""
    for span, label, colour in marks:
        if any(overlaps(span, other) for other, _, _ in placed):
            rest += " " + mark(text[span[0] : span[1]], label, colour)
        else:
            placed.append((span, label, colour))
    html, at = "", 0
    for (start, end), label, colour in sorted(placed):
        html += escape(text[at:start]) + mark(text[start:end], label, colour)
        at = end
    return f'<div class="rb-line" dir="auto">{html}{escape(text[at:])}{rest}</div>'


def predicate_html(sentence: Sentence, predicate: Predicate) -> str:
    title = " · ".join(filter(None, (predicate.roleset, f"PT {predicate.pt_frame}" if predicate.pt_frame else "")))
    marks = [(predicate.span, title, PREDICATE)]
    for a in predicate.arguments:
        native = " ".join(filter(None, (a.pt_arg, a.pt_role)))
        marks.append((a.span, " · ".join(filter(None, (a.role, native))), role_colour(a.role or a.pt_arg)))
    return marked_text(sentence.text, marks)


def sentence_html(sentence: Sentence) -> str:
    lines = "".join(predicate_html(sentence, predicate) for predicate in sentence.predicates)
    return (
        f'<div lang="{escape(sentence.lang)}"><div class="rb-text" dir="auto">'
        f"{escape(sentence.text)}</div>{lines}</div>"
    )


def _body(record: Record) -> str:
    notes = [f"Skipped: {record.reason}"] if record.reason else []
    notes += [f"Dropped {' '.join(filter(None, (d.roleset, d.role)))} ({d.filter}): {d.reason}" for d in record.dropped]
    sides = "".join(sentence_html(side) for side in (record.source, record.target) if side)
    return (
        f'<div class="rb">{sides}' + "".join(f'<div class="rb-note">{escape(note)}</div>' for note in notes) + "</div>"
    )


def record_html(record: Record) -> str:
    return STYLE + _body(record)


def write(records: Iterable[Record], out: IO[str]) -> None:
    out.write('<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">')
    out.write(f'<meta name="color-scheme" content="light dark"><title>rolebridge</title>{STYLE}')
    out.write('<body style="font-family:system-ui,sans-serif;max-width:60em;margin:auto;padding:1em">\n')
    out.writelines(f'<section><h3 class="rb-note">{escape(r.id)}</h3>{_body(r)}</section><hr>\n' for r in records)
