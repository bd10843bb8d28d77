"""The English sentences that were analysed last. Corpora repeat them: Tatoeba has a row for each translation."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence

from rolebridge.annotation import Sentence
from rolebridge.srl.analysis import Analysis

_MOST_WORDS = 4000  # whose states take 20 MB


class RecentAnalyses:
    """The oldest goes first, however often it was wanted: its states may keep their whole batch's in memory."""

    def __init__(
        self, analyse: Callable[[Sequence[Sentence]], Sequence[Analysis]], most_words: int = _MOST_WORDS
    ) -> None:
        self._analyse, self._most_words = analyse, most_words
        self._kept: OrderedDict[Sentence, Analysis] = OrderedDict()
        self._words = 0
        self._lock = threading.Lock()  # the app's sessions share a projector

    def __call__(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        with self._lock:
            found = {sentence: self._kept[sentence] for sentence in sentences if sentence in self._kept}
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in found]
        for sentence, analysis in zip(new, self._analyse(new), strict=True):
            found[sentence] = analysis
            self._keep(sentence, analysis)
        return [found[sentence] for sentence in sentences]

    def _keep(self, sentence: Sentence, analysis: Analysis) -> None:
        with self._lock:
            if not analysis.usable or sentence in self._kept:  # a text past the limit has no words to count it by
                return
            self._kept[sentence] = analysis
            self._words += analysis.length
            while self._words > self._most_words:
                _, oldest = self._kept.popitem(last=False)
                self._words -= oldest.length
