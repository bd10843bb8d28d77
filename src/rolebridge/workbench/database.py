"""The SQLite file under the store: its creation, its version and its transactions."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

from rolebridge.errors import InputError

VERSION = 1  # as schema.sql sets it
_PATIENCE = 30  # seconds to wait while another process writes


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._check_or_create()
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{path} cannot be opened as an annotation database: {error}. Name another with --database."
            ) from None

    def _check_or_create(self) -> None:
        ((version, tables),) = self.rows(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        )
        if version > VERSION or (tables and not version):
            raise sqlite3.DatabaseError("a newer release or another program made it")
        if not version:
            schema = resources.files("rolebridge.workbench").joinpath("schema.sql").read_text(encoding="utf-8")
            with self.transaction() as connection:
                connection.executescript(schema)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """It is on the disk when the block ends."""
        with closing(sqlite3.connect(self.path, timeout=_PATIENCE)) as connection, connection:
            yield connection

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as connection:
            return connection.execute(query, values).fetchall()

    def change(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        with self.transaction() as connection:
            return connection.execute(statement, values).rowcount
