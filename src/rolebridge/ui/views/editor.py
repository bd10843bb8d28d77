"""The controls that change one sentence's labels. Each change is saved as it is made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from rolebridge.annotation import Argument, Predicate, Span, contains, overlaps
from rolebridge.errors import InputError
from rolebridge.languages.ud import Tree
from rolebridge.resources.propbank import MODIFIERS
from rolebridge.resources.pt_roles import ADJUNCTS, NAMED, NUMBERED, gloss
from rolebridge.ui import markup
from rolebridge.ui.context import t
from rolebridge.workbench.proposals import draft_proposal
from rolebridge.workbench.search import Search, japanese_forms
from rolebridge.workbench.store import Store, Version

_NONE = "—"


@dataclass(frozen=True)
class Editor:
    store: Store
    version: Version
    annotator: str
    search: Search
    scope: Span | None = None  # the predicate that the controls belong to

    def _key(self, name: str) -> str:
        """Widgets start afresh from the database after each edit."""
        return f"{name}@{self.version.sentence}/{self.version.edit}/{self.annotator}/{self.scope}"

    def save(self, action: str, predicates: Sequence[Predicate], status: str = "open") -> None:
        try:
            self.store.save(self.version, self.annotator, action, sorted(predicates, key=lambda p: p.span), status)
        except InputError as error:
            st.session_state.notice = str(error)

    def _change(self, action: str, old: Predicate, new: Predicate | None) -> None:
        others = [p for p in self.version.record.target.predicates if p is not old]
        self.save(action, [*others, *([replace(new, origin="edited", confidence=1.0)] if new else [])])

    def _change_argument(self, action: str, predicate: Predicate, old: Argument | None, new: Argument | None) -> None:
        arguments = [a for a in predicate.arguments if a is not old] + (
            [replace(new, origin="edited", confidence=1.0)] if new else []
        )
        self._change(action, predicate, replace(predicate, arguments=tuple(sorted(arguments, key=lambda a: a.span))))

    def _select(
        self,
        place: Any,
        label: str,
        name: str,
        options: Sequence[Any],
        value: Any,
        apply: Callable[[Any], None],
        show: Callable[[Any], str] = str,
        free: bool = False,
    ) -> None:
        key, choices = self._key(name), list(dict.fromkeys([*options, _NONE if value is None else value]))
        place.selectbox(
            label,
            choices,
            choices.index(_NONE if value is None else value),
            format_func=lambda option: option if option == _NONE else show(option),
            key=key,
            accept_new_options=free,
            on_change=lambda: apply(None if st.session_state[key] == _NONE else st.session_state[key]),
        )

    def _word(self, index: int) -> str:
        return f"{index + 1} {self.version.record.target.words[index]}"

    def _span_controls(self, places: Sequence[Any], name: str, span: Span, apply: Callable[[Span], None]) -> None:
        sentence = self.version.record.target
        inside, every = sentence.indices(span) or [0], range(len(sentence.tokens))
        first, last = inside[0], inside[-1]
        self._select(
            places[0],
            t("From", "始点"),
            f"{name}-from",
            every,
            first,
            lambda i: apply(sentence.cover(i, max(i, last))),
            self._word,
        )
        self._select(
            places[1],
            t("To", "終点"),
            f"{name}-to",
            every,
            last,
            lambda i: apply(sentence.cover(min(i, first), i)),
            self._word,
        )

    def _head(self, span: Span) -> Span:
        sentence = self.version.record.target
        roots = [i for i in sentence.indices(span) if sentence.tokens[i].head not in sentence.indices(span)]
        content = [i for i in roots if sentence.tokens[i].pos not in ("ADP", "AUX", "PUNCT", "SCONJ", "PART")] or roots
        return sentence.tokens[content[-1]].span if content else span

    def _argument(self, predicate: Predicate, a: Argument, name: str) -> None:
        def change(**values: Any) -> None:
            self._change_argument(f"change {', '.join(values)}", predicate, a, replace(a, **values))

        japanese, roleset = self.version.record.target.lang == "ja", self.search.propbank.get(predicate.roleset or "")
        row = st.container(border=True).columns(
            [2, 2, 4, 2, 3, 2] if japanese else [2, 2, 4, 2], vertical_alignment="bottom"
        )
        self._span_controls(
            row,
            name,
            a.span,
            lambda span: change(span=span, head=a.head if contains(span, a.head) else self._head(span)),
        )
        roles = [_NONE, *(f"ARG{n}" for n in range(6)), *MODIFIERS]
        self._select(
            row[2],
            "PropBank",
            f"{name}-role",
            roles,
            a.role,
            lambda v: change(role=v),
            lambda r: f"{r} {roleset.describe(r) if roleset else ''}",
        )
        if japanese:
            self._select(
                row[3],
                t("PT numbered", "PT 番号"),
                f"{name}-arg",
                [_NONE, *NUMBERED, *ADJUNCTS],
                a.pt_arg,
                lambda v: change(pt_arg=v),
            )
            usual = (
                slot.role
                for entry in self.search.thesaurus.by_frame.get(predicate.pt_frame or 0, ())
                for slot in entry.slots
                if slot.role
            )
            self._select(
                row[4],
                t("PT named", "PT 名称"),
                f"{name}-named",
                [_NONE, *usual, *NAMED],
                a.pt_role,
                lambda v: change(pt_role=v),
                lambda r: f"{r} {gloss(r)}",
            )
        row[-1].button(
            t("Remove", "削除"),
            key=self._key(f"{name}-remove"),
            on_click=self._change_argument,
            args=("remove an argument", predicate, a, None),
        )

    def _frames(self, p: Predicate, place: Any) -> None:
        entries = self.search.japanese(p.lemma or self.version.record.target[p.span])
        examples = {entry.frame: entry for entry in reversed(entries)}

        def show(frame: int) -> str:
            known = self.search.thesaurus.frames.get(frame)
            return (
                f"{frame} {known.path[-1] if known and known.path else ''}: "
                f"{examples[frame].example if frame in examples else ''}"
            )

        def choose(frame: int | None) -> None:
            self._change("change the frame", p, replace(p, pt_frame=frame, pt_example=None))

        self._select(
            place, t("PT frame", "PT フレーム"), "frame", [_NONE, *reversed(examples)], p.pt_frame, choose, show
        )
        if shown := [markup.example_html(entry) for entry in entries if entry.frame == p.pt_frame][:3]:
            place.html(f'<div class="rb">{"".join(shown)}</div>')

    def _rolesets(self, p: Predicate, place: Any) -> None:
        def choose(roleset: str | None) -> None:
            if (
                roleset
                and roleset not in self.search.propbank
                and self.search.propbank.version != "sample"
                and roleset not in options
            ):
                others = ", ".join(r.id for r in self.search.english(roleset.partition(".")[0]))
                st.session_state.notice = f"PropBank has no roleset {roleset}." + (
                    f" It has {others}." if others else ""
                )
            else:
                self._change("change the roleset", p, replace(p, roleset=roleset))

        seen = self.search.tables.lexicon.get(p.lemma, {})
        siblings = [r.id for r in self.search.english((p.roleset or "").partition(".")[0])]
        options = [
            _NONE,
            *sorted(seen, key=lambda r: -seen[r])[:12],
            *siblings,
            *list(self.search.linked(p.pt_frame or 0))[:6],
        ]
        label = t("PropBank roleset (or type one)", "PropBank ロールセット（入力も可）")
        self._select(
            place,
            label,
            "roleset",
            options,
            p.roleset,
            choose,
            lambda r: f"{r} {self.search.propbank[r].name}" if r in self.search.propbank else r,
            True,
        )

    def _proposal(self, p: Predicate) -> None:
        with (
            st.expander(t("No frame fits? Propose one", "合うフレームがない場合は提案")),
            st.form(self._key("proposal"), border=False),
        ):
            st.caption(
                t(
                    "The PT roles above become the slots of the new example.",
                    "上で付けた PT の役割が、新しい用例の格になります。",
                )
            )
            title = st.text_input(t("Name of a new frame", "新しいフレームの名前"), max_chars=80, key="proposal-title")
            frame = st.number_input(
                t("Or an existing frame's number", "または既存フレームの番号"),
                min_value=1,
                value=None,
                key="proposal-frame",
            )
            if st.form_submit_button(t("Propose", "提案する"), key="propose"):
                if frame and frame not in self.search.thesaurus.frames:
                    raise InputError(f"There is no frame {frame}. Find its number on the Thesaurus page.")
                self.store.propose(self.annotator, draft_proposal(self.version.record.target, p, frame, title))
                st.success(
                    t("Filed. The Review page can accept it.", "提案しました。「レビュー」ページで承認できます。")
                )

    def _lemma(self, span: Span) -> str:
        sentence = self.version.record.target
        inside = sentence.indices(span)
        if sentence.lang != "ja":
            return sentence.tokens[inside[0]].lemma
        forms = japanese_forms(sentence[sentence.cover(inside[0], min(inside[-1] + 1, len(sentence.tokens) - 1))])
        return forms[1] if len(forms) > 3 else sentence.tokens[inside[-1]].lemma

    def _add_predicate(self) -> None:
        sentence, index = self.version.record.target, st.session_state[self._key("new-predicate")]
        span = sentence.tokens[index].span
        new = Predicate(
            span,
            "adjective" if sentence.tokens[index].pos == "ADJ" else "verb",
            origin="edited",
            lemma=self._lemma(span),
        )
        self.save("add a predicate", [*sentence.predicates, new])
        st.session_state.editing = span

    def _add_argument(self, p: Predicate) -> None:
        """A new argument starts as the chosen word with its dependents."""
        sentence, index = self.version.record.target, st.session_state[self._key("new-argument")]
        span = sentence.cover(*Tree(sentence).extent(index, sentence.indices(p.span)[0]))
        self._change_argument("add an argument", p, None, Argument(span, sentence.tokens[index].span))

    def show(self) -> None:
        sentence = self.version.record.target
        free = [
            i
            for i, token in enumerate(sentence.tokens)
            if not any(overlaps(token.span, p.span) for p in sentence.predicates)
        ]
        left, right = st.columns(2)
        right.selectbox(
            t("Add a predicate at", "述語を追加"),
            free,
            None,
            self._word,
            key=self._key("new-predicate"),
            on_change=self._add_predicate,
            placeholder=t("a word", "語を選択"),
        )
        if not sentence.predicates:
            return
        by_span = {p.span: p for p in sentence.predicates}
        spans, editing = list(by_span), st.session_state.get("editing")
        index = spans.index(editing) if editing in spans else 0
        p = by_span[
            left.selectbox(
                t("Predicate to edit", "編集する述語"),
                spans,
                index,
                lambda s: f"{sentence[s]} {by_span[s].roleset or ''}",
                key=self._key("predicate"),
            )
        ]
        st.session_state.editing = p.span
        replace(self, scope=p.span)._show_predicate(p)

    def _show_predicate(self, p: Predicate) -> None:
        sentence = self.version.record.target

        def move(span: Span) -> None:
            if any(other is not p and overlaps(other.span, span) for other in sentence.predicates):
                st.session_state.notice = t("Another predicate stands there.", "そこには別の述語があります。")
            else:
                self._change("move a predicate", p, replace(p, span=span, lemma=self._lemma(span)))
                st.session_state.editing = span

        left, right = st.columns(2)
        self._rolesets(p, left)
        row = left.columns(3, vertical_alignment="bottom")
        self._span_controls(row, "predicate", p.span, move)
        row[2].button(
            t("Remove predicate", "述語を削除"),
            key=self._key("remove"),
            on_click=self._change,
            args=("remove a predicate", p, None),
        )
        if sentence.lang == "ja":
            self._frames(p, right)
        for k, argument in enumerate(p.arguments):
            self._argument(p, argument, f"argument{k}")
        label = t("Add an argument, headed by", "項を追加（主辞を選択）")
        words = [i for i, token in enumerate(sentence.tokens) if not overlaps(token.span, p.span)]
        st.selectbox(
            label,
            words,
            None,
            self._word,
            key=self._key("new-argument"),
            on_change=self._add_argument,
            args=(p,),
            placeholder=t("a word", "語を選択"),
        )
        if sentence.lang == "ja":
            self._proposal(p)
