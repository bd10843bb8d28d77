"""Train the Japanese parser and case model, after parse_with_ginza.py. --test scores it on test data."""

from __future__ import annotations

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

from corpora import EVALUATION, work

from rolebridge.annotation import Sentence, Span, overlaps
from rolebridge.annotation.clauses import Clause, Site
from rolebridge.formats.labels import conllu
from rolebridge.languages.japanese import trees
from rolebridge.languages.japanese.sites import find_clauses
from rolebridge.languages.japanese.tokens import tokenize
from rolebridge.resources.cache import bundled
from rolebridge.srl.encoder.cached import CachedEncoder
from rolebridge.srl.networks.japanese_parser import CASES, JapaneseParser, Reading
from rolebridge.srl.networks.layers import IGNORE
from rolebridge.srl.networks.storage import write_card
from rolebridge.training.corpora.wikipedia import WikipediaSentence, load_wikipedia
from rolebridge.training.loop import fit

FOLDER = bundled("models", "japanese-parser")
SCORED = {"ガ": "ga", "ヲ": "o", "ニ": "ni"}
RELATIONS = SCORED | {
    "ガ２": "topic",
    "時間": "time",
    "デ": "oblique",
    "ト": "oblique",
    "カラ": "oblique",
    "ヘ": "oblique",
}
NOT_ARGUMENTS = ("外の関係", "=", "ノ", "トイウ")


def read(text: str) -> Reading:
    return Reading.of(Sentence("ja", text, tokenize(text)))


def settle(reading: Reading, governors: list[int | None]) -> Reading:
    """Keep the governors as training targets, and fill the gaps among them to get a whole tree."""
    size, rules = len(reading.phrases), trees.penalties(reading.phrases, reading.words)
    reading.governors = [IGNORE if g is None or rules[k][g] == trees.FORBIDDEN else g for k, g in enumerate(governors)]
    scores = [[rules[k][j] + 20 * (j == g) - 0.01 * j for j in range(size)] for k, g in enumerate(governors)]
    trees.attach_phrases(reading.phrases, scores)
    reading.sentence = trees.with_tree(reading.sentence, reading.phrases, reading.words)
    reading.clauses = find_clauses(reading.sentence, reading.phrases, reading.words)
    return reading


def base_phrase(gold: WikipediaSentence, span: Span) -> int:
    return max(i for i, phrase in enumerate(gold.phrases) if overlaps(phrase.span, span))


def from_wikipedia(gold: WikipediaSentence) -> Reading:
    reading = read(gold.text)
    spans = [reading.sentence.cover(phrase.first, phrase.last) for phrase in reading.phrases]
    governors = []
    for k, span in enumerate(spans):
        head = gold.phrases[base_phrase(gold, span)].head
        later = (
            j for j in range(k + 1, len(spans)) if head is not None and overlaps(spans[j], gold.phrases[head].span)
        )
        governors.append(next(later, None))
    settle(reading, governors)
    for clause in reading.clauses:
        relations = gold.phrases[base_phrase(gold, clause.span)].relations
        for site in clause.sites:
            named = [name for name, target in relations if overlaps(gold.phrases[target].span, site.head)]
            other = "oblique" if any(not name.startswith(NOT_ARGUMENTS) for name in named) else ""
            case = next((RELATIONS[name] for name in named if name in RELATIONS), other)
            reading.cases.append(CASES.index(case) if relations and site.tie != "negation" else IGNORE)
    return reading


def evident_case(clause: Clause, site: Site) -> int:
    """The case of a silver site, where its form leaves no doubt."""
    if site.tie != "direct" or site.category in ("verb", "adjective", "clause"):
        return IGNORE
    alone = not any(other.marker in ("が", "は") for other in clause.sites if other.tie == "direct" and other != site)
    if site.marker == "は" and site.category == "person" and alone:
        return CASES.index("ga")
    return CASES.index({"が": "ga", "を": "o"}[site.marker]) if site.marker in ("が", "を") else IGNORE


def from_ginza(line: str) -> Reading:
    entry = json.loads(line)
    reading = read(entry["text"])
    heads = [None if head == i else head for i, (head, _) in enumerate(entry["arcs"])]
    governors = trees.governors(reading.phrases, heads)
    # A phrase that GiNZA took for part of a compound tells nothing about its governor.
    settle(
        reading,
        [
            None if entry["arcs"][p.head][1] in ("compound", "nummod") else g
            for p, g in zip(reading.phrases, governors, strict=True)
        ],
    )
    reading.cases = [evident_case(clause, site) for clause in reading.clauses for site in clause.sites]
    return reading


def hidden_cases(reading: Reading, chance: random.Random) -> Iterator[Reading]:
    """Rewrite a one-clause sentence so that a known case is hidden: 本を読んだ as 本は読んだ, or 読んだ本."""
    if len(reading.clauses) != 1 or len(reading.phrases) > 6 or reading.clauses[0].kind != "verb":
        return
    clause, text = reading.clauses[0], reading.sentence.text
    sites = [s for s in clause.sites if s.tie == "direct" and s.marker in ("が", "を") and s.category != "verb"]
    if not sites or reading.phrases[-1].head != clause.index:
        return
    site = chance.choice(sites)
    (start, end), plain = site.span, text.endswith(("た。", "る。", "だ。")) and not text.endswith("ました。")
    if plain and chance.random() < 0.6:
        rest = (text[:start] + text[end:-1]).replace("は", "が", any(s.marker == "は" for s in clause.sites))
        rewritten, at = (
            rest + text[start : end - 1] + chance.choice(["です。", "を見た。", "はどこですか。", "が好きだ。"]),
            len(rest) + end - start - 2,
        )
    elif chance.random() < 0.6:
        rewritten, at = text[: end - 1] + chance.choice(["は", "は", "も", ""]) + text[end:], end - 2
    else:
        return
    new = read(rewritten)
    verb = next((k for k, phrase in enumerate(new.phrases) if phrase.category == "verb"), None)
    moved = next(
        (k for k, p in enumerate(new.phrases) if overlaps(new.sentence.tokens[p.head].span, (at, at + 1))), None
    )
    if verb is None or moved is None or moved == verb:
        return
    governors: list[int | None] = [None] * len(new.phrases)
    governors[min(verb, moved)] = max(verb, moved)
    for k, phrase in enumerate(new.phrases[:verb]):
        governors[k] = verb if phrase.marker in ("が", "を", "に", "は", "で") else governors[k]
    settle(new, governors)
    wanted = (new.phrases[verb].head, new.phrases[moved].head)
    case = CASES.index("ga" if site.marker == "が" else "o")
    new.cases = [case if (c.index, s.index) == wanted else IGNORE for c in new.clauses for s in c.sites]
    yield new


def valency(readings: list[Reading]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for clause in (clause for reading in readings for clause in reading.clauses if not clause.voice):
        counts[clause.lemma].update(["all", *{site.marker for site in clause.sites if site.tie == "direct"}])
    return {
        lemma: "".join(str(sum(seen[marker] / seen["all"] > step for step in (0.08, 0.35))) for marker in "をに")
        for lemma, seen in sorted(counts.items())
        if seen["all"] >= 3
    }


def score_cases(parser: JapaneseParser, encoder: CachedEncoder, corpus: list[WikipediaSentence]) -> dict[str, str]:
    """F1 of (predicate, case, argument), apart for arguments in direct dependency and omitted ones."""
    sentences = [Sentence("ja", gold.text, tokenize(gold.text)) for gold in corpus]
    tally: Counter[tuple[str, str]] = Counter()
    for gold, analysis in zip(
        corpus, parser.parse(sentences, encoder.encode_words([s.words for s in sentences])), strict=True
    ):
        wanted = {
            (p, SCORED[name], a): "direct" if gold.phrases[a].head == p or phrase.head == a else "omitted"
            for p, phrase in enumerate(gold.phrases)
            for name, a in phrase.relations
            if phrase.predicate and name in SCORED
        }
        tally.update((group, "gold") for group in wanted.values())
        for clause in (clause for clause in analysis.clauses if clause.kind != "copula"):
            for site in clause.sites:
                if case := {"topic": "ga", "time": "", "oblique": ""}.get(site.case, site.case):
                    matches = (
                        k
                        for k in wanted
                        if k[1] == case
                        and overlaps(gold.phrases[k[0]].span, clause.span)
                        and overlaps(gold.phrases[k[2]].span, site.head)
                    )
                    hit = next(matches, None)
                    group = wanted.pop(hit) if hit else "omitted" if site.tie == "shared" else "direct"
                    tally[group, "found"] += 1
                    tally[group, "right"] += hit is not None
    scores = {}
    for group in ("direct", "omitted"):
        right, found, total = (tally[group, key] for key in ("right", "found", "gold"))
        scores[group] = f"P {right / max(found, 1):.3f}, R {right / total:.3f}, F1 {2 * right / (found + total):.3f}"
    readings = [from_wikipedia(gold) for gold in corpus]
    parsed = parser.parse(sentences, encoder.encode_words([s.words for s in sentences]))
    arcs = [
        a.sentence.tokens[phrase.head].head == r.phrases[g].head
        for r, a in zip(readings, parsed, strict=True)
        for phrase, g in zip(r.phrases, r.governors, strict=True)
        if g != IGNORE
    ]
    return scores | {"phrase attachment": f"{sum(arcs) / len(arcs):.3f}"}


def score_trees(parser: JapaneseParser, encoder: CachedEncoder) -> str:
    """Against UD Japanese GSD, on the sentences that fugashi tokenises as the treebank does."""
    gold = [record.target for record in conllu.read(EVALUATION / "up2" / "ja_gsd-ud-test.conllu.gz", lang="ja")]
    gold = [s for s in gold if [t.span for t in tokenize(s.text)] == [t.span for t in s.tokens]]
    sentences = [Sentence("ja", s.text, tokenize(s.text)) for s in gold]
    parsed = parser.parse(sentences, encoder.encode_words([s.words for s in sentences]))
    pairs = [pair for a, b in zip(gold, parsed, strict=True) for pair in zip(a.tokens, b.sentence.tokens, strict=True)]
    attached = [a.dep.partition(":")[0] == b.dep.partition(":")[0] for a, b in pairs if a.head == b.head]
    return (
        f"UAS {100 * len(attached) / len(pairs):.1f}, "
        f"LAS {100 * sum(attached) / len(pairs):.1f} ({len(gold)} sentences)"
    )


def train(encoder: CachedEncoder) -> None:
    human = [from_wikipedia(gold) for gold in load_wikipedia("train")]
    with work("ginza.jsonl").open(encoding="utf-8") as lines:
        silver = [from_ginza(line) for line in lines]
    chance = random.Random(0)
    rewritten = [new for reading in silver for new in hidden_cases(reading, chance)]
    parser = JapaneseParser(valency(human + silver))
    readings = [r for r in 2 * human + silver + rewritten if len(r.phrases) > 1 and len(r.words) < 120]
    for reading in readings:
        parser.describe(reading)
    dev = load_wikipedia("dev")
    print(f"{len(human)} human, {len(silver)} silver and {len(rewritten)} rewritten sentences", flush=True)
    fit(
        parser,
        list(zip(readings, encoder.store([reading.sentence.words for reading in readings]), strict=True)),
        lambda batch: parser.loss([reading for reading, _ in batch], [encoder.read(key) for _, key in batch]),
        lambda example: len(example[0].words),
        epochs=5,
        budget=1500,
        after_epoch=lambda n: print(n, score_cases(parser, encoder, dev), flush=True),
    )
    parser.save(FOLDER)


def main() -> None:
    encoder = CachedEncoder(work("states.db"))
    if "--test" not in sys.argv:
        return train(encoder)
    parser = JapaneseParser.load(FOLDER)
    scores = {f"Wikipedia test, {k}": v for k, v in score_cases(parser, encoder, load_wikipedia("test")).items()}
    scores["UD Japanese GSD test"] = score_trees(parser, encoder)
    print(scores)
    write_card(
        FOLDER,
        "Japanese parser and case model",
        data="The training list of the Wikipedia Annotated Corpus (Kyoto University), and GiNZA's parses of "
        "34,301 sentences from Tatoeba, JEC, NTREX-128 and NICT's Kyoto articles.",
        licence="CC BY-SA 4.0. The text is under CC BY 2.0 FR, CC BY 3.0, CC BY-SA 3.0 and CC BY-SA 4.0.",
        command=(
            "`python scripts/parse_with_ginza.py`, then `python scripts/train_japanese_parser.py`, "
            "and again with `--test`."
        ),
        scores="\n".join(f"- {name}: {value}" for name, value in scores.items()),
    )


if __name__ == "__main__":
    main()
