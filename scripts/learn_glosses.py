"""Learn the app's lexicon of English glosses for Japanese words, with IBM Model 1 in both directions.

python scripts/learn_glosses.py tatoeba.en-ja.tsv.gz jec.en-ja.tsv.gz
"""

from __future__ import annotations

import argparse
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np

from rolebridge.languages.general import dictionary_form
from rolebridge.languages.japanese.unidic import best_analysis
from rolebridge.resources import Resources
from rolebridge.resources.tables import Table
from rolebridge.runs.corpus import ParallelText
from rolebridge.workbench.glosses import LEXICON, UNKNOWN, compounds, is_content, lexicon_key

ROUNDS = 8
LEAST_LINKS = 0.7  # expected links of a word to its gloss; a single occurrence must leave little doubt
SURE_LINKS = 2.5  # a gloss with fewer is marked as doubtful, and a compound is then glossed by its parts
LEAST_SHARE = 0.1  # of a word's occurrences; below it, the word has no one translation
NOTHING = ""  # the word that a word without a counterpart is linked to
ENGLISH_WORD = re.compile(r"(?<!['’])\b[A-Za-z]+\b(?!['’]t)")  # without the halves of "don't" and the s of "it's"
NO_GLOSS = frozenset(("the", "a", "to", "of"))

Words = list[str]
Pair = tuple[Words, Words]  # Japanese, English


def english_words(text: str) -> Words:
    lemmas = [dictionary_form(word.lower(), "en") for word in ENGLISH_WORD.findall(text)]
    return [lemma for lemma in lemmas if lemma not in NO_GLOSS]


def read(paths: Sequence[Path]) -> tuple[list[Pair], list[Pair]]:
    """The pairs twice: in UniDic's short words, and with prefixes and suffixes joined to their words."""
    short, joined = [], []
    for path in paths:
        for pair in ParallelText(paths=(path,), lang="ja"):
            words, english = list(filter(is_content, best_analysis(pair.target.text))), english_words(pair.source.text)
            short.append((list(map(lexicon_key, words)), english))
            joined.append((["".join(map(lexicon_key, parts)) for parts in compounds(words)], english))
    return short, joined


def posteriors(cells: np.ndarray, given: np.ndarray, explained: np.ndarray) -> np.ndarray:
    """Model 1's probability of each possible link.

    ``cells`` is each link's pair of words, ``given`` each such pair's explaining word, and ``explained`` each link's
    explained token, whose links' probabilities add up to 1.
    """
    translation = np.ones(len(given))
    for _ in range(ROUNDS):
        weights = translation[cells]
        found = weights / np.bincount(explained, weights)[explained]
        counts = np.bincount(cells, found)
        translation = counts / np.bincount(given, counts)[given] + np.finfo(float).tiny
    return found


def expected_links(pairs: Sequence[Pair]) -> dict[tuple[str, str], float]:
    """For each Japanese and English word, how often both directions link them."""
    numbers: dict[tuple[str, str], int] = {}
    cells, japanese_tokens, english_tokens = [], [], []
    japanese_seen = english_seen = 0
    for japanese, english in pairs:
        for (i, word), (j, gloss) in product(enumerate([NOTHING, *japanese]), enumerate([NOTHING, *english])):
            cells.append(numbers.setdefault((word, gloss), len(numbers)))
            japanese_tokens.append(japanese_seen + i)
            english_tokens.append(english_seen + j)
        japanese_seen += len(japanese) + 1
        english_seen += len(english) + 1
    words, glosses = (np.unique(side, return_inverse=True)[1] for side in zip(*numbers, strict=True))
    links = np.array(cells)
    both = posteriors(links, words, np.array(english_tokens)) * posteriors(links, glosses, np.array(japanese_tokens))
    return dict(zip(numbers, np.bincount(links, np.sqrt(both)), strict=True))


def lexicon(pairs: Sequence[Pair]) -> dict[str, str]:
    occurrences = Counter(word for japanese, _ in pairs for word in japanese)
    candidates: dict[str, dict[str, float]] = defaultdict(dict)
    for (word, gloss), count in expected_links(pairs).items():
        if word and gloss and count >= max(LEAST_LINKS, LEAST_SHARE * occurrences[word]):
            candidates[word][gloss] = count
    learned = {}
    for word, counts in sorted(candidates.items()):
        best = max(counts, key=counts.__getitem__)
        learned[word] = best if counts[best] >= SURE_LINKS else best + UNKNOWN
    return learned


def with_verbs(learned: dict[str, str], rolesets: Table) -> dict[str, str]:
    """Model 1 gives 帰る "home" and 入る "in". What projection never gave to a verb yields to its commonest."""
    corrected = dict(learned)
    for word, counts in rolesets.items():
        verbs = [roleset.rpartition(".")[0].replace("_", " ") for roleset in sorted(counts, key=counts.__getitem__)]
        is_verb = [each.feature.pos1 for each in best_analysis(word)] == ["動詞"]
        if is_verb and max(counts.values(), default=0) >= SURE_LINKS and learned.get(word) not in verbs:
            corrected[word] = verbs[-1]
    return corrected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="parallel text, English and Japanese")
    short, joined = read(parser.parse_args().corpora)
    learned = lexicon(short) | {word: gloss for word, gloss in lexicon(joined).items() if not gloss.endswith(UNKNOWN)}
    learned = with_verbs(learned, Resources().tables("ja").lexicon)
    Path(str(LEXICON)).write_bytes(gzip.compress(json.dumps(learned, ensure_ascii=False).encode(), mtime=0))
    print(f"{len(learned):,} words from {len(short):,} pairs")


if __name__ == "__main__":
    main()
