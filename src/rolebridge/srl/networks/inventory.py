"""The label inventory of a labeler: each roleset as a point among the encoder's states.

A roleset's prototype is the state of its predicate in the frame file's examples and definition. It
lets a labeler choose a sense that its training data never showed, in any language.
"""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import torch
from torch import Tensor, nn

from rolebridge.annotation import Sentence
from rolebridge.resources.downloads import PROPBANK, members
from rolebridge.resources.propbank import load_propbank, roleset_elements
from rolebridge.srl.encoder.labse import LAYER_WIDTH, Encoder

CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5")
SIZE = 160
SLOT_IDS = 256
_WINDOW = 6  # words kept on each side of an example's predicate


class Inventory(nn.Module):
    prototypes: Tensor
    slots: Tensor  # [roleset, core role, (function tag, VerbNet role)] as hashes; 0 for no such role
    centre: Tensor
    basis: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("prototypes", torch.zeros(size, SIZE, dtype=torch.int8))
        self.register_buffer("slots", torch.zeros(size, len(CORE), 2, dtype=torch.uint8))
        self.register_buffer("centre", torch.zeros(LAYER_WIDTH))
        self.register_buffer("basis", torch.zeros(LAYER_WIDTH, SIZE))

    def place(self, states: Tensor) -> Tensor:
        """Word states as unit vectors in the prototypes' space."""
        return nn.functional.normalize((states[..., -LAYER_WIDTH:] - self.centre) @ self.basis, dim=-1)

    def vectors(self, rolesets: Tensor | slice) -> Tensor:
        return self.prototypes[rolesets].float() / 254


def _contexts(node: Element, held_out: set[str]) -> Iterable[tuple[list[str], int]]:
    for example in list(node.iter("example"))[:4]:
        words, rel = (example.findtext("text") or "").split(), example.find("propbank/rel")
        at = (rel.get("relloc", "") if rel is not None else "").partition(" ")[0]
        if at.isdigit() and int(at) < len(words) and "".join(words) not in held_out:
            start = max(0, int(at) - _WINDOW)
            yield words[start : int(at) + _WINDOW + 1], int(at) - start


def _slot_id(name: str) -> int:
    return zlib.crc32(name.encode()) % (SLOT_IDS - 1) + 1


def build_inventory(
    encoder: Encoder, light_verbs: Sequence[str], held_out: Iterable[Sentence]
) -> tuple[list[str], dict[str, list[tuple[int, str, str]]], Inventory]:
    """Rolesets, each English word's (roleset, parts of speech, particle), and the prototypes."""
    propbank = load_propbank()
    rolesets = sorted({*propbank, *light_verbs})
    nodes = {node.attrib["id"]: node for node in roleset_elements(members(PROPBANK), warn=False)}
    unseen = {"".join(sentence.words) for sentence in held_out}
    inventory, words = Inventory(len(rolesets)), defaultdict(list)
    uses: list[tuple[int, list[str], int]] = []
    definitions = []
    for r, roleset in enumerate(rolesets):
        lemma, entry = roleset.rpartition(".")[0], propbank.get(roleset)
        tags: dict[tuple[str, str], str] = defaultdict(str)
        for alias, pos in (entry.aliases if entry else ()) or [(lemma, "v")]:
            first, _, particle = alias.lower().replace(" ", "_").partition("_")
            if pos != "l":  # "make_decision" is an alias of decide.01, but the noun carries it
                tags[first, particle] += pos
        for (first, particle), pos in tags.items():
            words[first].append((r, pos, particle))
        for role in entry.roles if entry else ():
            if role.label in CORE:
                inventory.slots[r, CORE.index(role.label)] = torch.tensor(
                    [*map(_slot_id, (role.function, role.verbnet))]
                )
        definitions.append(["to", *lemma.split("_"), ":", *(entry.name.split()[:8] if entry else ["do"])])
        uses += [(r, *context) for context in _contexts(nodes[roleset], unseen)] if entry else []
    sums, counts = torch.zeros(len(rolesets), LAYER_WIDTH), torch.zeros(len(rolesets), 1)
    for r, states in enumerate(encoder.encode_words(definitions)):
        sums[r] += states[1, -LAYER_WIDTH:] + states[definitions[r].index(":") :, -LAYER_WIDTH:].mean(0) / 2
        counts[r] += 1.5
    for (r, _, at), states in zip(uses, encoder.encode_words([context for _, context, _ in uses]), strict=True):
        sums[r] += states[at, -LAYER_WIDTH:]
        counts[r] += 1
    means = sums / counts
    inventory.centre.copy_(means.mean(0))
    _, spread, directions = torch.linalg.svd(means - inventory.centre, full_matrices=False)
    inventory.basis.copy_(directions[:SIZE].T * (spread[0] / spread[:SIZE]).sqrt())  # half whitened
    inventory.prototypes.copy_((inventory.place(means) * 254).round().clamp(-127, 127))
    return rolesets, dict(words), inventory
