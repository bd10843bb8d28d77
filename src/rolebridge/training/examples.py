"""Labelled sentences as a labeler's examples, on the trees of our own parsers."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rolebridge.annotation import Record, Sentence, Token
from rolebridge.annotation.clauses import Clause
from rolebridge.languages.registry import language
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.batching import chunks
from rolebridge.srl.cutting import cuts
from rolebridge.srl.networks.examples import NO_ROLE, Answer, Example
from rolebridge.srl.networks.senses import Counts, count_key
from rolebridge.srl.parts import sentences_of, with_clauses_by_sentence
from rolebridge.srl.pt.layer import PtLayer
from rolebridge.srl.windows import Move
from rolebridge.training import answers

_AT_A_TIME = 512  # sentences
_ANONYMOUS_EVERY = 4  # of a shared model's sentences, one in this many hides its language


def _slim(analysis: Analysis) -> Analysis:
    """Without what training never looks at, for all the examples are in memory at once."""
    sentence = replace(analysis.sentence, long_units=())
    clauses = tuple(replace(clause, frames=clause.frames[:1]) for clause in analysis.clauses)
    return replace(analysis, given=sentence, sentence=sentence, clauses=clauses)


def _with_labelled_nouns(analysis: Analysis, answer: Callable[[Clause], Answer]) -> Analysis:
    """A tentative clause is an example only where the record makes a predicate of it."""
    clauses = []
    for clause in analysis.clauses:
        if not clause.tentative:
            clauses.append(clause)
        elif answer(clause).roleset:
            clauses.append(replace(clause, tentative=False, support_verb=None))
    return replace(analysis, clauses=tuple(clauses))


def _english_answer(sentence: Sentence, clause: Clause) -> Answer:
    predicate = next(predicate for predicate in sentence.predicates if predicate.span == clause.span)
    answer = Answer(predicate.roleset, [NO_ROLE] * len(clause.sites))
    sites = {site.head: k for k, site in enumerate(clause.sites)}
    for argument in predicate.arguments:
        # Where the parser's tree hides the true head, the phrase's highest word stands in for it.
        highest = sentence.tokens[sentence.head_index(argument.span) or 0]
        k = sites.get(argument.head, sites.get(highest.span))
        if k is not None:
            inside = sentence.indices(argument.span)
            answer.roles[k], answer.extents[k] = argument.role, (inside[0], inside[-1])
    return answer


def english_example(analysis: Analysis, *, anonymous: bool = False) -> Example:
    return Example.of(analysis, answer=partial(_english_answer, analysis.sentence), anonymous=anonymous)


def without_tree(sentence: Sentence) -> Sentence:
    return replace(sentence, tokens=tuple(Token(token.span, form=token.form) for token in sentence.tokens))


def english_examples(gold: Sequence[Sentence], analyzer: Analyzer) -> list[Example]:
    """The parser has seen these sentences, so its dropout stays on: it then errs as it will on new text."""
    examples = []
    analyzer.parser.train()
    try:
        for batch in chunks(map(without_tree, gold), _AT_A_TIME):
            for analysis in analyzer.analyze(batch):
                if analysis.usable:
                    examples += [english_example(_slim(each.analysis)) for each in sentences_of(analysis)]
    finally:
        analyzer.parser.eval()
    return examples


def _to_analyse(record: Record) -> Sentence:
    sentence = replace(record.target, predicates=())
    if language(sentence.lang).has_cases:  # they come from the parser's network, which must see its own tree
        return without_tree(sentence)
    bare = without_tree(sentence)
    first, *others = cuts(bare)
    if others or first.after_name > first.start:  # its one tree would keep the sentences from being taken apart
        return bare
    return sentence


def _answer(record: Record, whole: Analysis, back: Move, clause: Clause) -> Answer:
    return answers.answer(record, whole, back.clause(clause))


def draw(text: str, seed: int, sides: int) -> int:
    """A die that always falls the same way for one sentence."""
    return zlib.crc32(f"{seed} {''.join(text.split())}".encode()) % sides


def target_examples(
    records: Iterable[Record], analyzer: Analyzer, pt: PtLayer | None, *, shared: bool
) -> Iterator[Example]:
    """One for each sentence with a known roleset. A model ``shared`` by languages also learns an unseen one."""
    hints = pt.hints if pt else None
    for batch in chunks(records, _AT_A_TIME):
        analyses = analyzer.analyze(list(map(_to_analyse, batch)))
        if pt:
            analyses = with_clauses_by_sentence(analyses, pt.chooser.with_frames)
        for record, analysis in zip(batch, analyses, strict=True):
            for sentence in sentences_of(analysis):
                answer = partial(_answer, record, analysis, sentence.back)
                alone = _with_labelled_nouns(_slim(sentence.analysis), answer)
                anonymous = shared and draw(alone.sentence.text, -1, _ANONYMOUS_EVERY) == 0
                example = Example.of(alone, hints=hints, answer=answer, anonymous=anonymous)
                if any(known.roleset for known in example.answers):
                    yield example


def count_rolesets(examples: Iterable[Example], inventory: Iterable[str]) -> Counts:
    known = set(inventory)
    counts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for example in examples:
        lang = example.analysis.sentence.lang
        for question in example.questions:
            if question.answer.roleset in known and question.answer.counted:
                counts[lang][count_key(lang, question.clause)][question.answer.roleset] += 1
    plain: Counts = {}
    for lang, table in counts.items():
        plain[lang] = {lemma: dict(seen) for lemma, seen in sorted(table.items())}
    return plain
