"""The one frozen encoder whose word states feed the aligner and every trained head."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from tokenizers import Tokenizer

from rolebridge.errors import InputError
from rolebridge.formats.output import atomic
from rolebridge.languages.normalize import plain
from rolebridge.resources.cache import cache_dir
from rolebridge.resources.hub import REVISION, encoder_folder

LAYERS = (4, 8)
LAYER_WIDTH = 768
WIDTH = LAYER_WIDTH * len(LAYERS)
MAX_PIECES = 512
NAME = f"LaBSE-{REVISION[:8]}-layers-4-8"  # stored with each model, which is valid for this encoder only

Pieces = list[list[int]]  # for each word, its word-piece ids


def resolve_device(device: str) -> str:
    """``auto`` takes a CUDA device where there is one."""
    return device if device != "auto" else "cuda" if torch.cuda.is_available() else "cpu"


class Encoder:
    """LaBSE cut after layer 8: int8 on the processor, float32 on any other device."""

    def __init__(self, device: str = "cpu", *, int8: bool = True, batch_pieces: int = 1024) -> None:
        folder = encoder_folder()
        self.batch_pieces = batch_pieces
        device = resolve_device(device)
        self._path = folder / "model.safetensors"
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end, self._unknown = self._tokenizer.encode(
            "[CLS] [SEP] [UNK]", add_special_tokens=False
        ).ids
        with self._path.open("rb") as stream:
            size = int.from_bytes(stream.read(8), "little")
            entry = json.loads(stream.read(size))["embeddings.word_embeddings.weight"]
        self._table_offset = 8 + size + entry["data_offsets"][0]
        with safe_open(self._path, "np") as weights:
            segment = weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
            self._positions = weights.get_tensor("embeddings.position_embeddings.weight") + segment
        self.precision = "int8" if device == "cpu" and int8 else "float32"
        self._run = self._int8_runner() if self.precision == "int8" else self._float_runner(folder, device)

    def _int8_runner(self) -> Callable[[np.ndarray], np.ndarray]:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        path = cache_dir() / f"{NAME}-int8-1.onnx"
        if not path.exists():
            from rolebridge.srl.encoder.int8 import build_graph

            with safe_open(self._path, "np") as weights, atomic(path) as scratch:
                scratch.write_bytes(build_graph(weights.get_tensor, LAYERS).SerializeToString())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.enable_mem_pattern = False  # it would keep a plan for every batch shape
        options.add_session_config_entry("session.force_spinning_stop", "1")  # torch needs the cores next
        session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        return lambda embedded: session.run(None, {"embedded": embedded})[0]

    def _float_runner(self, folder: Path, device: str) -> Callable[[np.ndarray], np.ndarray]:
        from transformers import BertConfig, BertModel

        config = BertConfig.from_pretrained(folder, num_hidden_layers=max(LAYERS), vocab_size=1)
        model = BertModel(config, add_pooling_layer=False)
        with safe_open(self._path, "pt") as weights:
            wanted = [name for name in model.state_dict() if "word_embeddings" not in name]
            model.load_state_dict({name: weights.get_tensor(name) for name in wanted}, strict=False)
        try:
            model.eval().to(device)
        except (RuntimeError, AssertionError) as error:
            raise InputError(f"The device {device!r} cannot be used: {error}. Try --device cpu.") from None

        @torch.inference_mode()
        def run(embedded: np.ndarray) -> np.ndarray:
            x, kept = model.embeddings.LayerNorm(torch.from_numpy(embedded).to(device)), []
            for depth, layer in enumerate(model.encoder.layer, 1):
                x = layer(x)
                kept += [x] if depth in LAYERS else []
            return torch.cat(kept, -1).cpu().numpy()

        return run

    def pieces(self, words: Sequence[str]) -> Pieces:
        encoding = self._tokenizer.encode([plain(w) for w in words], is_pretokenized=True, add_special_tokens=False)
        pieces: Pieces = [[] for _ in words]
        for word, piece in zip(encoding.word_ids, encoding.ids, strict=True):
            pieces[word or 0].append(piece)
        return [ids or [self._unknown] for ids in pieces]

    @staticmethod
    def length(pieces: Pieces) -> int:
        return sum(map(len, pieces)) + 2

    def _embeddings(self, ids: np.ndarray) -> np.ndarray:
        """Rows of the 1.5 GB embedding table, read as needed: mapping it would count as memory used."""
        unique, inverse = np.unique(ids, return_inverse=True)
        rows = np.empty((len(unique), LAYER_WIDTH), np.float32)
        with self._path.open("rb", buffering=0) as stream:
            for row, piece in zip(rows, unique.tolist(), strict=True):
                stream.seek(self._table_offset + piece * row.nbytes)
                stream.readinto(row.data)
        return rows[inverse.reshape(ids.shape)]

    def word_vectors(self, words: Sequence[str]) -> np.ndarray:
        """Context-free unit vectors, straight from the embedding table."""
        if not words:
            return np.zeros((0, LAYER_WIDTH), np.float32)
        pieces = self.pieces(words)
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        sums = np.add.reduceat(self._embeddings(np.concatenate(pieces)), starts)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def encode(self, sentences: Sequence[Pieces]) -> list[torch.Tensor]:
        """For each sentence, ``[words, WIDTH]``: the mean state of each word's pieces.

        Only sentences of equal length share a batch. Nothing is padded, so no work is wasted and a
        sentence's states do not depend on its neighbours.
        """
        by_length = defaultdict(list)
        for i, pieces in enumerate(sentences):
            by_length[self.length(pieces)].append(i)
        states = [torch.zeros(0, WIDTH)] * len(sentences)
        by_length.pop(2, None)
        for length, members in by_length.items():
            if length > MAX_PIECES:
                raise InputError(f"A sentence has {length} word pieces; the limit is {MAX_PIECES}. Split it.")
            step = max(1, self.batch_pieces // length)
            for batch in (members[at : at + step] for at in range(0, len(members), step)):
                ids = np.array([[self._start, *(p for word in sentences[i] for p in word), self._end] for i in batch])
                output = torch.from_numpy(self._run(self._embeddings(ids) + self._positions[:length]))
                for i, rows in zip(batch, output, strict=True):
                    sizes = torch.tensor([len(word) for word in sentences[i]])
                    owners = torch.repeat_interleave(sizes)
                    states[i] = torch.zeros(len(sizes), WIDTH).index_add_(0, owners, rows[1:-1]).div_(sizes[:, None])
        return states

    def encode_words(self, sentences: Sequence[Sequence[str]]) -> list[torch.Tensor]:
        return self.encode([self.pieces(words) for words in sentences])


@cache
def shared_encoder(device: str = "cpu") -> Encoder:
    """The process's one encoder."""
    return Encoder(device) if device == resolve_device(device) else shared_encoder(resolve_device(device))
