"""Moving tokens, clauses and labels between a whole text and a stretch of it that stands on its own."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

from rolebridge.annotation import Argument, Predicate, Span
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.annotation.frames import FrameChoice
from rolebridge.languages.normalize import Normalized, is_tidy, tidy


@dataclass(frozen=True, slots=True)
class Move:
    """One way of the two. It must know every field that holds a span or a token's index."""

    span: Callable[[Span], Span]
    tokens: int  # what is added to an index

    def index(self, index: int | None) -> int | None:
        if index is None:
            return None
        return index + self.tokens

    def argument(self, argument: Argument) -> Argument:
        return replace(argument, span=self.span(argument.span), head=self.span(argument.head))

    def predicate(self, predicate: Predicate) -> Predicate:
        arguments = tuple(map(self.argument, predicate.arguments))
        return replace(predicate, span=self.span(predicate.span), arguments=arguments)

    def site(self, site: Site) -> Site:
        return replace(site, index=site.index + self.tokens, span=self.span(site.span), head=self.span(site.head))

    def _frame(self, choice: FrameChoice) -> FrameChoice:
        roles = {index + self.tokens: role for index, role in choice.roles.items()}
        cases = {index + self.tokens: case for index, case in choice.cases.items()}
        return replace(choice, roles=roles, cases=cases)

    def clause(self, clause: Clause) -> Clause:
        return replace(
            clause,
            index=clause.index + self.tokens,
            span=self.span(clause.span),
            sites=tuple(map(self.site, clause.sites)),
            light_verb=self.index(clause.light_verb),
            support_verb=self.index(clause.support_verb),
            noun=clause.noun and self.site(clause.noun),
            frames=tuple(map(self._frame, clause.frames)),
        )


STAY = Move(lambda span: span, 0)


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of a text, without the invisible characters and ligatures that no model or rule should see."""

    span: Span
    text: str
    tidied: Normalized | None  # None where there was nothing to tidy

    @classmethod
    def of(cls, text: str, span: Span) -> Window:
        stretch = text[span[0] : span[1]]
        if is_tidy(stretch):
            return cls(span, stretch, None)
        tidied = tidy(stretch)
        return cls(span, tidied.text, tidied)

    def outer(self, span: Span) -> Span:
        start, end = self.tidied.original(*span) if self.tidied else span
        return start + self.span[0], end + self.span[0]

    def inner(self, span: Span) -> Span:
        """Empty for a span of which nothing is seen."""
        start, end = max(span[0], self.span[0]) - self.span[0], min(span[1], self.span[1]) - self.span[0]
        if self.tidied:
            return bisect_left(self.tidied.origins, (start, 0)), bisect_left(self.tidied.origins, (end, 0))
        return start, end

    def outwards(self, first_token: int) -> Move:
        return Move(self.outer, first_token)

    def inwards(self, first_token: int) -> Move:
        return Move(self.inner, -first_token)
