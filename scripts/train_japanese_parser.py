"""Train the Japanese parser and case model, after parse_with_ginza.py."""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from corpora import EVALUATION, RESOURCES, encode_all, japanese_sentence, storing_analyzer, work
from japanese_examples import GINZA_PARSES, SCORED, from_ginza, from_wikipedia, with_hidden_cases
from measures import tree_accuracy

from rolebridge import Sentence, read_records
from rolebridge.annotation import Span, overlaps
from rolebridge.annotation.clauses import Case, Clause, Site
from rolebridge.languages.japanese.language import JAPANESE
from rolebridge.srl.analysis import Analysis
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.networks.japanese_parser import JapaneseParser, ParserInput
from rolebridge.srl.networks.layers import IGNORE
from rolebridge.srl.scoring import Score
from rolebridge.training.cards import write_card
from rolebridge.training.corpora.wikipedia import WikipediaSentence, load_wikipedia
from rolebridge.training.loop import fit

FOLDER = RESOURCES.model_folder(JapaneseParser.kind)
HUMAN_COPIES = 2  # of each human-labelled sentence in an epoch
TOO_MANY_WORDS = 120
LEAST_USES = 3  # of a lemma that gets a valency
VALENCY_STEPS = (0.08, 0.35)  # shares of a lemma's uses: a particle is rare, occasional or usual with it
SCORED_AS: dict[Case, Case] = {"ga": "ga", "topic": "ga", "o": "o", "ni": "ni"}


def valencies(items: Iterable[ParserInput]) -> dict[str, str]:
    uses: Counter[str] = Counter()
    markers: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        for clause in item.clauses:
            if not clause.voice and clause.kind != "noun":
                uses[clause.lemma] += 1
                markers[clause.lemma].update({site.marker for site in clause.sites if site.tie == "direct"})
    grades = {}
    for lemma, count in sorted(uses.items()):
        if count >= LEAST_USES:
            grades[lemma] = grade(markers[lemma]["を"] / count) + grade(markers[lemma]["に"] / count)
    return grades


def grade(share: float) -> str:
    return str(sum(share > step for step in VALENCY_STEPS))


@dataclass(frozen=True, slots=True)
class Relation:
    predicate: Span
    case: Case
    argument: Span
    group: str  # "direct" if one depends on the other, else "omitted"

    def is_at(self, clause: Clause, site: Site) -> bool:
        same_place = overlaps(self.predicate, clause.span) and overlaps(self.argument, site.head)
        return same_place and self.case == SCORED_AS[site.case]


def gold_relations(gold: WikipediaSentence) -> list[Relation]:
    relations = []
    for p, phrase in enumerate(gold.phrases):
        for name, a in phrase.relations:
            if phrase.predicate and name in SCORED:
                group = "direct" if gold.phrases[a].head == p or phrase.head == a else "omitted"
                relations.append(Relation(phrase.span, SCORED[name], gold.phrases[a].span, group))
    return list(dict.fromkeys(relations))


def scored_sites(analysis: Analysis) -> Iterator[tuple[Clause, Site]]:
    for clause in analysis.clauses:
        for site in clause.sites:
            if clause.kind in ("verb", "adjective") and site.case in SCORED_AS:
                yield clause, site


def case_scores(corpus: Sequence[WikipediaSentence], analyses: Sequence[Analysis]) -> dict[str, Score]:
    """Of (predicate, case, argument), apart for arguments in direct dependency and omitted ones."""
    scores = {"direct": Score(), "omitted": Score()}
    for gold, analysis in zip(corpus, analyses, strict=True):
        unmatched = gold_relations(gold)
        for relation in unmatched:
            scores[relation.group] += Score(wanted=1)
        for clause, site in scored_sites(analysis):
            if match := next((relation for relation in unmatched if relation.is_at(clause, site)), None):
                unmatched.remove(match)
                scores[match.group] += Score(right=1, found=1)
            else:
                scores["omitted" if site.tie == "shared" else "direct"] += Score(found=1)
    return scores


def phrase_attachment(corpus: Sequence[WikipediaSentence], analyses: Sequence[Analysis]) -> float:
    marks = []
    for item, analysis in zip(map(from_wikipedia, corpus), analyses, strict=True):
        for phrase, governor in zip(item.phrases, item.governors, strict=True):
            if governor != IGNORE:
                marks.append(analysis.sentence.tokens[phrase.head].head == item.phrases[governor].head)
    return sum(marks) / len(marks)


def parse(parser: JapaneseParser, analyzer: Analyzer, texts: Iterable[str]) -> list[Analysis]:
    return parser.parse(encode_all(list(map(japanese_sentence, texts)), analyzer))


def score_wikipedia(parser: JapaneseParser, analyzer: Analyzer, corpus: Sequence[WikipediaSentence]) -> dict[str, str]:
    analyses = parse(parser, analyzer, (gold.text for gold in corpus))
    figures = {}
    for group, score in case_scores(corpus, analyses).items():
        figures[group] = f"P {score.precision:.3f}, R {score.recall:.3f}, F1 {score.f1:.3f}"
    figures["phrase attachment"] = f"{phrase_attachment(corpus, analyses):.3f}"
    return figures


def has_our_tokens(gold: Sentence) -> bool:
    return [token.span for token in japanese_sentence(gold.text).tokens] == [token.span for token in gold.tokens]


def score_gsd(parser: JapaneseParser, analyzer: Analyzer) -> str:
    """Against UD Japanese GSD, on the sentences that fugashi tokenises as the treebank does."""
    records = read_records(EVALUATION / "up2" / "ja_gsd-ud-test.conllu.gz", lang=JAPANESE.code)
    gold = [record.target for record in records if has_our_tokens(record.target)]
    analyses = parse(parser, analyzer, (sentence.text for sentence in gold))
    result = tree_accuracy(gold, (analysis.sentence for analysis in analyses))
    return f"UAS {result.uas:.1f}, LAS {result.las:.1f} ({len(gold)} sentences)"


def train(analyzer: Analyzer) -> None:
    human = list(map(from_wikipedia, load_wikipedia("train", RESOURCES)))
    with work(GINZA_PARSES).open(encoding="utf-8") as lines:
        silver = list(map(from_ginza, lines))
    rewritten = with_hidden_cases(silver)
    print(f"{len(human)} human, {len(silver)} silver and {len(rewritten)} rewritten sentences", flush=True)
    parser = JapaneseParser(valencies(human + silver))
    everything = HUMAN_COPIES * human + silver + rewritten
    items = [item for item in everything if len(item.phrases) > 1 and len(item.words) < TOO_MANY_WORDS]
    for item, encoded in zip(items, encode_all([item.analysis.sentence for item in items], analyzer), strict=True):
        item.analysis = replace(item.analysis, encoded=encoded.encoded)
        parser.describe(item)
    dev = load_wikipedia("dev", RESOURCES)
    fit(
        parser,
        items,
        parser.loss,
        lambda item: len(item.words),
        epochs=5,
        budget=1500,
        after_epoch=lambda epoch: print(epoch, score_wikipedia(parser, analyzer, dev), flush=True),
    )
    parser.save(FOLDER)


def test(analyzer: Analyzer) -> None:
    parser, lines = JapaneseParser.load(FOLDER), []
    for name, figures in score_wikipedia(parser, analyzer, load_wikipedia("test", RESOURCES)).items():
        lines.append(f"- Wikipedia test, {name}: {figures}")
    lines.append(f"- UD Japanese GSD test: {score_gsd(parser, analyzer)}")
    print(*lines, sep="\n")
    write_card(
        FOLDER,
        "Japanese parser and case model",
        data="The training list of the Wikipedia Annotated Corpus (Kyoto University), and GiNZA's parses of "
        "34,301 sentences from Tatoeba, JEC, NTREX-128 and NICT's Kyoto articles.",
        licence="CC BY-SA 4.0. The text is under CC BY 2.0 FR, CC BY 3.0, CC BY-SA 3.0 and CC BY-SA 4.0.",
        command="`python scripts/parse_with_ginza.py`, then `python scripts/train_japanese_parser.py`, "
        "and again with `--test`.",
        scores="\n".join(lines),
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--test", action="store_true", help="score the shipped one, and write its card")
    if arguments.parse_args().test:
        test(storing_analyzer())
    else:
        train(storing_analyzer())


if __name__ == "__main__":
    main()
