"""The app's HTML: frames side by side, and the grid of predicates by phrases. All text is escaped."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise

from rolebridge.annotation import Argument, Predicate, Record, Sentence, Span, overlaps
from rolebridge.formats.labels import html
from rolebridge.formats.labels.colours import PREDICATE, role_colour
from rolebridge.formats.labels.html import mark, marked_text
from rolebridge.resources.propbank import MODIFIERS, Roleset
from rolebridge.resources.pt_roles import gloss
from rolebridge.resources.thesaurus import Entry, Frame
from rolebridge.workbench.search import Search

STYLE = html.STYLE.replace(
    "</style>",
    """
.stMainBlockContainer{padding-top:3.6rem;max-width:78rem}
.rb-brand{font-weight:700;font-size:1.25rem}
.rb-scroll{overflow-x:auto;max-width:100%}
.rb-cards{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,27rem),1fr));gap:.7rem}
.rb-card{border:1px solid #8886;border-radius:.6rem;padding:.6rem .8rem}
.rb-pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(8.5rem,1fr));gap:.2rem 1rem;
  margin-top:.4rem;font-size:.9rem}
.rb-pair .rb-mark,.rb-roles .rb-mark{padding:0 .3em;font-size:.85em}
.rb-layer{opacity:.75;font-size:.72rem;letter-spacing:.04em;text-transform:uppercase}
.rb-table{border-collapse:separate;border-spacing:3px;font-size:.9rem;overflow-wrap:normal}
.rb-table th,.rb-table td{padding:.25rem .55rem;text-align:start;vertical-align:middle;border-radius:.35rem}
.rb-table th{font-weight:500;background:#8882}
.rb-grid tbody th{font-size:1rem;min-width:6.5rem;max-width:20rem;overflow-wrap:anywhere}
.rb-grid td{min-width:8.5rem;max-width:17rem;background:#8881;line-height:1.3}
.rb-grid td[style]{color:#111}
.rb-grid td[style] .rb-note{opacity:.85}
.rb-plain td{border-bottom:1px solid #8883;border-radius:0}
@media (max-width:40rem){
  .rb-table{font-size:.72rem;border-spacing:2px}.rb-table th,.rb-table td{padding:.2rem .3rem}
  .rb-grid td{min-width:4.2rem}.rb-grid tbody th{min-width:3.4rem;font-size:.85rem}
}
</style>""",
)
_FUNCTION_WORDS = ("AUX", "ADP", "SCONJ", "PART", "PUNCT", "SYM")


def table(header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "rb-plain") -> str:
    """``rows`` hold HTML."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join("<tr>" + "".join(f'<td dir="auto">{cell}</td>' for cell in row) + "</tr>" for row in rows)
    return (
        f'<div class="rb rb-scroll"><table class="rb-table {kind}"><thead><tr>{head}</tr>'
        f"</thead><tbody>{body}</tbody></table></div>"
    )


def chip(role: str) -> str:
    return mark(role, "", role_colour(role))


def merged(sentence: Sentence) -> list[Predicate]:
    """A light verb's noun and its する as one predicate, so that both layers stand together."""
    predicates = list(sentence.predicates)
    for verb in (p for p in sentence.predicates if not p.roleset):
        idioms = [a.span for a in verb.arguments if a.pt_arg == "ArgM-PRX"]
        noun = next((p for p in predicates if p.roleset and any(overlaps(p.span, span) for span in idioms)), None)
        if noun:
            heads = {a.head for a in noun.arguments}
            extra = (a for a in verb.arguments if a.head not in heads and a.span not in idioms)
            predicates[predicates.index(noun)] = replace(
                noun, span=(noun.span[0], verb.span[1]), arguments=(*noun.arguments, *extra)
            )
            predicates.remove(verb)
    return predicates


def roleset_html(roleset: Roleset) -> str:
    roles = "".join(f"<div>{chip(role.label)} {escape(role.description)}</div>" for role in roleset.roles)
    return f"<b>{escape(roleset.id)}</b> {escape(roleset.name)}{roles}"


def frame_roles(frame: Frame) -> str:
    def line(arg: str) -> str:
        names = ", ".join(f"{name} {gloss(name)}" for name in frame.names.get(arg, ()))
        return (
            f"<div>{chip(arg)} {escape(frame.descriptions.get(arg, ''))} <span "
            f'class="rb-note">{escape(names)}</span></div>'
        )

    return "".join(map(line, sorted({*frame.descriptions, *frame.names})))


def example_html(entry: Entry) -> str:
    found = ((entry.example.find(slot.filler), slot) for slot in entry.slots if slot.filler)
    marks = [((at, at + len(s.filler)), f"{s.arg} {s.role}", role_colour(s.arg)) for at, s in found if at >= 0]
    return marked_text(entry.example, marks)


def cards(sentence: Sentence, search: Search, none: str, nearest: str) -> str:
    items = []
    for p in merged(sentence):
        roleset, frame = search.propbank.get(p.roleset or ""), search.thesaurus.frames.get(p.pt_frame or 0)
        left = roleset_html(roleset) if roleset else f"<b>{escape(p.roleset)}</b>" if p.roleset else none
        sides = f'<div><div class="rb-layer">PropBank</div>{left}</div>'
        if sentence.lang == "ja":
            right = f"<b>{frame.id}</b> {escape(frame.title)}{frame_roles(frame)}" if frame else none
            evidence = f'<div class="rb-note">{nearest} {escape(p.pt_example)}</div>' if p.pt_example else ""
            sides += f'<div><div class="rb-layer">Predicate Thesaurus</div>{right}{evidence}</div>'
        facts = " · ".join(filter(None, (p.lemma, p.voice, f"{p.confidence:.0%}")))
        title = f'{mark(sentence[p.span], "", PREDICATE)} <span class="rb-note">{escape(facts)}</span>'
        items.append(f'<div class="rb-card">{title}<div class="rb-pair">{sides}</div></div>')
    return f'<div class="rb rb-cards">{"".join(items)}</div>'


def _phrases(sentence: Sentence, spans: Sequence[Span]) -> list[Span]:
    """The text, cut where a label starts and at the first content word after one ends."""
    content = [
        t.span[0]
        for t in sentence.tokens
        if (sentence.lang != "ja" and t.pos != "PUNCT") or (t.pos not in _FUNCTION_WORDS and t.dep != "fixed")
    ]
    cuts = {0, *(start for start, _ in spans)} | {next((at for at in content if at >= end), 0) for _, end in spans}
    edges = [*sorted(cuts), len(sentence.text)]
    return list(pairwise(edges))


def _cell(argument: Argument, roleset: Roleset | None) -> str:
    lines = []
    if argument.role:
        wording = roleset.describe(argument.role) if roleset else MODIFIERS.get(argument.role, "")
        lines.append(f"<b>{escape(argument.role)}</b> {escape(wording)}")
    if argument.pt_arg or argument.pt_role:
        named = f"{argument.pt_role} {gloss(argument.pt_role)}" if argument.pt_role else ""
        lines.append(f'<span class="rb-note">PT</span> <b>{escape(argument.pt_arg or "")}</b> {escape(named)}')
    return "<br>".join(lines)


def grid(sentence: Sentence, search: Search) -> str:
    predicates = merged(sentence)
    phrases = _phrases(sentence, [label.span for p in predicates for label in p.labels])
    columns = []
    for p in predicates:
        cells: list[str | None] = [None] * len(phrases)
        name = "<br>".join(
            filter(
                None,
                (
                    p.roleset and f"<b>{escape(p.roleset)}</b>",
                    f'<span class="rb-note">PT</span> <b>{p.pt_frame}</b>' if p.pt_frame else "",
                ),
            )
        )
        labels = [(p.span, name or "•", PREDICATE, p.confidence)]
        labels += [
            (a.span, _cell(a, search.propbank.get(p.roleset or "")), role_colour(a.role or a.pt_arg), a.confidence)
            for a in p.arguments
        ]
        for span, content, colour, confidence in labels:
            rows = [k for k, phrase in enumerate(phrases) if overlaps(phrase, span) and cells[k] is None]
            rows = [k for n, k in enumerate(rows) if k == rows[0] + n]
            for k in rows:
                cells[k] = (
                    f'<td rowspan="{len(rows)}" style="background:{colour}" title="{confidence:.0%}">{content}</td>'
                    if k == rows[0]
                    else ""
                )
        columns.append(["<td></td>" if cell is None else cell for cell in cells])
    head = "".join(f'<th dir="auto">{escape(sentence[p.span])}</th>' for p in predicates)
    body = "".join(
        f'<tr><th dir="auto">{escape(sentence[span])}</th>{"".join(c[k] for c in columns)}</tr>'
        for k, span in enumerate(phrases)
    )
    return (
        f'<div class="rb rb-scroll" lang="{escape(sentence.lang)}"><table class="rb-table rb-grid">'
        f'<thead><tr><td style="background:none"></td>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )


def dropped_rows(record: Record) -> list[list[str]]:
    source = record.source or record.target
    return [
        [
            escape(d.roleset or "?") + (f" {chip(d.role)}" if d.role else ""),
            escape(source[d.span or d.predicate]),
            escape(d.filter),
            escape(d.reason),
        ]
        for d in record.dropped
    ]


def lined_up(sentences: Sequence[Sentence], names: Sequence[str], right_to_left: Sequence[bool], search: Search) -> str:
    """For each roleset, a table with a row for each language and a column for each role."""
    rolesets = [p.roleset for sentence in sentences for p in sentence.predicates if p.roleset]
    blocks = []
    for roleset in sorted(dict.fromkeys(rolesets), key=lambda name: -rolesets.count(name)):
        found = [(n, p) for n, sentence in enumerate(sentences) for p in sentence.predicates if p.roleset == roleset]
        roles, entry = sorted({a.role for _, p in found for a in p.arguments if a.role}), search.propbank.get(roleset)
        head = f"<th></th><th>{mark(roleset, '', PREDICATE)} {escape(entry.name if entry else '')}</th>"
        head += "".join(f"<th>{chip(role)} {escape(entry.describe(role) if entry else '')}</th>" for role in roles)
        body = ""
        for n, p in found:
            texts = [
                sentences[n][p.span],
                *(" … ".join(sentences[n][a.span] for a in p.arguments if a.role == role) for role in roles),
            ]
            attributes = f'lang="{escape(sentences[n].lang)}" dir="{"rtl" if right_to_left[n] else "ltr"}"'
            body += (
                f"<tr><th>{escape(names[n])}</th>"
                + "".join(f"<td {attributes}>{escape(text)}</td>" for text in texts)
                + "</tr>"
            )
        blocks.append(
            '<div class="rb rb-scroll"><table class="rb-table rb-plain"><thead><tr>'
            f"{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )
    return "<br>".join(blocks)
