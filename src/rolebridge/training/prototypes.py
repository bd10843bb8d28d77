"""Building a labeler's inventory from PropBank's frame files.

A roleset's prototype is the mean state of its predicate in the frame file's examples and definition.
"""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from xml.etree.ElementTree import Element

import torch
from torch import Tensor

from rolebridge.annotation import Sentence, from_words
from rolebridge.languages.english import ENGLISH
from rolebridge.resources.catalogue import PROPBANK
from rolebridge.resources.propbank import Roleset, roleset_elements
from rolebridge.srl.analyzer import Analyzer
from rolebridge.srl.encoder.labse import LAYER_WIDTH
from rolebridge.srl.networks.inventory import CORE, PROTOTYPE_SCALE, SIZE, SLOT_IDS, Inventory

Aliases = dict[str, list[tuple[int, str, str]]]  # an English word's (roleset, parts of speech, particle)

_MOST_EXAMPLES = 4
_WINDOW = 6  # words kept on each side of an example's predicate
_DEFINITION_WORDS = 8
_DEFINITION_WEIGHT = 0.5  # of its words' mean, beside 1 for each use of the predicate


def _uses(node: Element, held_out: set[str]) -> Iterator[tuple[list[str], int]]:
    """The words around the predicate of each example, and its place among them."""
    for example in islice(node.iter("example"), _MOST_EXAMPLES):
        words, predicate = (example.findtext("text") or "").split(), example.find("propbank/rel")
        if predicate is None or "".join(words) in held_out:
            continue
        at = predicate.get("relloc", "").partition(" ")[0]
        if at.isdigit() and int(at) < len(words):
            start = max(0, int(at) - _WINDOW)
            yield words[start : int(at) + _WINDOW + 1], int(at) - start


def _states(sentences: Iterable[list[str]], analyzer: Analyzer) -> Iterator[Tensor]:
    for analysis in analyzer.encode([from_words(ENGLISH.code, " ".join(words)) for words in sentences]):
        yield analysis.states[:, -LAYER_WIDTH:]


def _lemma(roleset: Roleset) -> str:
    return roleset.id.rpartition(".")[0]


def _mean_states(rolesets: Sequence[Roleset], held_out: set[str], analyzer: Analyzer) -> Tensor:
    files = analyzer.resources.downloads.members(PROPBANK)
    nodes = {node.attrib["id"]: node for node in roleset_elements(files, warn=False)}
    definitions, uses = [], []
    for r, roleset in enumerate(rolesets):
        definitions.append(["to", *_lemma(roleset).split("_"), ":", *roleset.name.split()[:_DEFINITION_WORDS]])
        if roleset.id in nodes:
            uses += [(r, words, at) for words, at in _uses(nodes[roleset.id], held_out)]
    sums, counts = torch.zeros(len(rolesets), LAYER_WIDTH), torch.full((len(rolesets), 1), 1 + _DEFINITION_WEIGHT)
    for r, states in enumerate(_states(definitions, analyzer)):
        sums[r] = states[1] + _DEFINITION_WEIGHT * states[definitions[r].index(":") :].mean(0)
    for (r, _, at), states in zip(uses, _states((words for _, words, _ in uses), analyzer), strict=True):
        sums[r] += states[at]
        counts[r] += 1
    return sums / counts


def _aliases(rolesets: Sequence[Roleset]) -> Aliases:
    words = defaultdict(list)
    for r, roleset in enumerate(rolesets):
        tags: dict[tuple[str, str], str] = defaultdict(str)
        for alias, pos in roleset.aliases or [(_lemma(roleset), "v")]:
            first, _, particle = alias.lower().replace(" ", "_").partition("_")
            if pos != "l":  # "make_decision" is an alias of decide.01, but the noun carries it
                tags[first, particle] += pos
        for (first, particle), pos in tags.items():
            words[first].append((r, pos, particle))
    return dict(words)


def _slot_id(name: str) -> int:
    return zlib.crc32(name.encode()) % (SLOT_IDS - 1) + 1


def build_inventory(
    analyzer: Analyzer, light_verbs: Sequence[str], held_out: Iterable[Sentence]
) -> tuple[list[str], Aliases, Inventory]:
    """The rolesets' ids, their aliases and their prototypes. No ``held_out`` sentence serves as an example."""
    propbank = analyzer.resources.propbank()
    ids = sorted({*propbank, *light_verbs})
    rolesets = [propbank.get(name) or Roleset(name, "do", (), ()) for name in ids]
    inventory = Inventory(len(rolesets))
    for r, roleset in enumerate(rolesets):
        for role in roleset.roles:
            if role.label in CORE:
                slot = [_slot_id(role.function), _slot_id(role.verbnet)]
                inventory.slots[r, CORE.index(role.label)] = torch.tensor(slot)
    means = _mean_states(rolesets, {"".join(sentence.words) for sentence in held_out}, analyzer)
    inventory.centre.copy_(means.mean(0))
    _, spread, directions = torch.linalg.svd(means - inventory.centre, full_matrices=False)
    inventory.basis.copy_(directions[:SIZE].T * (spread[0] / spread[:SIZE]).sqrt())  # half whitened
    limit = torch.iinfo(torch.int8).max
    inventory.prototypes.copy_((inventory.place(means) * PROTOTYPE_SCALE).round().clamp(-limit, limit))
    return ids, _aliases(rolesets), inventory
