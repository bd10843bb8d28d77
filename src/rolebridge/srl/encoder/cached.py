"""Encoder states kept on disk, so that training reads them instead of computing them each epoch."""

from __future__ import annotations

import hashlib
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from rolebridge.srl.encoder.labse import NAME, WIDTH, Encoder, Pieces


class CachedEncoder(Encoder):
    """An encoder that computes each sentence once. A kill loses only the batch in hand."""

    def __init__(self, path: Path, device: str = "cpu") -> None:
        super().__init__(device)
        self._db = sqlite3.connect(path, timeout=600)
        self._db.execute("PRAGMA page_size = 16384")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS states (key BLOB UNIQUE, value BLOB)")

    def close(self) -> None:
        self._db.close()

    def keys(self, sentences: Sequence[Pieces]) -> list[bytes]:
        """Make sure that the sentences are stored, and return the keys to ``read`` them by."""
        keys = [hashlib.blake2b(f"{NAME}{pieces}".encode(), digest_size=16).digest() for pieces in sentences]
        known = "SELECT 1 FROM states WHERE key = ?"
        wanted = {k: p for k, p in zip(keys, sentences, strict=True) if not self._db.execute(known, (k,)).fetchone()}
        missing = sorted(wanted, key=lambda key: self.length(wanted[key]))
        for at in range(0, len(missing), 256):
            batch = missing[at : at + 256]
            values = [states.half().numpy().tobytes() for states in super().encode([wanted[key] for key in batch])]
            with self._db:
                self._db.executemany("INSERT OR IGNORE INTO states VALUES (?, ?)", zip(batch, values, strict=True))
        return keys

    def store(self, sentences: Sequence[Sequence[str]]) -> list[bytes]:
        return self.keys([self.pieces(words) for words in sentences])

    def read(self, key: bytes) -> torch.Tensor:
        (value,) = self._db.execute("SELECT value FROM states WHERE key = ?", (key,)).fetchone()
        return torch.from_numpy(np.frombuffer(bytearray(value), np.float16)).view(-1, WIDTH).float()

    def encode(self, sentences: Sequence[Pieces]) -> list[torch.Tensor]:
        return [self.read(key) for key in self.keys(sentences)]
