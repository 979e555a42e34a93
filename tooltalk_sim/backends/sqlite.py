"""Seeds, reads, saves and restores the SQLite database of one sandbox, while its back end may have it open."""

import math
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from time import monotonic
from typing import Any

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import read_text
from tooltalk_sim.jsontext import Json

Tables = dict[str, dict[str, Json]]
"""Each table's rows, by key. With no primary key that is like `#3`, which no column can hold by chance."""

_LOCKED_S = 5
_JOURNAL_MODE = slice(18, 20)
_NOT_WAL = b"\x01\x01"


def _seed(database: sqlite3.Connection, seed: Path) -> None:
    try:
        with seed.open("rb") as opened:
            is_database = opened.read(16) == b"SQLite format 3\x00"
        if is_database:
            with closing(sqlite3.connect(f"{seed.resolve().as_uri()}?mode=ro", uri=True)) as original:
                original.backup(database)
        else:
            database.executescript(read_text(seed))
            database.commit()
    except OSError as error:
        raise InputError(f"the seed {seed.name} cannot be read ({error.strerror}). Check the path.") from None
    except sqlite3.Error as error:
        raise InputError(f"SQLite refuses the seed {seed.name} ({error}). Mend it.") from None


class Database:
    def __init__(self, file: Path, seeds: Iterable[Path]) -> None:
        with closing(sqlite3.connect(file)) as new:
            new.execute("pragma synchronous = off")
            for seed in seeds:
                _seed(new, seed)
        self._file, self._version = file, None

    def connect(self) -> None:
        """Once the back end has started, since it may make the file anew."""
        self._connection = sqlite3.connect(self._file, _LOCKED_S, isolation_level=None, check_same_thread=False)
        self._connection.text_factory = lambda raw: raw.decode(errors="replace")
        self._connection.execute("pragma synchronous = off")

    def was_written(self) -> bool:
        """By the back end, since this was last asked."""
        before, self._version = self._version, self._connection.execute("pragma data_version").fetchone()
        return bool(before != self._version)

    def save(self) -> bytes:
        if not self._connection.execute("pragma page_count").fetchone()[0]:
            self._connection.execute("pragma user_version = 0")  # An empty file cannot be serialised.
        image = bytearray(self._connection.serialize())
        image[_JOURNAL_MODE] = _NOT_WAL  # Or the image cannot be opened in memory.
        return bytes(image)

    def restore(self, image: bytes) -> None:
        """Through SQLite's own locks, so that the connections of the back end see it."""
        deadline = monotonic() + _LOCKED_S

        def give_up_if_late(status: int, *_: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and monotonic() > deadline:
                raise sqlite3.OperationalError("database is locked")

        with closing(sqlite3.connect(":memory:")) as saved:
            saved.deserialize(image)
            saved.backup(self._connection, progress=give_up_if_late, sleep=0.01)
        self.was_written()

    def columns(self) -> dict[str, list[str]]:
        return {table: [column[1] for column in self._info(table)] for table in self._tables()}

    def dump(self) -> Tables:
        return {table: self._rows(table) for table in self._tables()}

    def _tables(self) -> list[str]:
        """Less SQLite's own, and full-text indexes with the tables behind them."""
        found = self._connection.execute("select name, rootpage from sqlite_master where type = 'table'").fetchall()
        internal = ("sqlite_", *(f"{name}_" for name, page in found if not page))
        return [name for name, page in found if page and not name.startswith(internal)]

    def _info(self, table: str) -> list[Any]:
        return self._connection.execute("select * from pragma_table_info(?)", (table,)).fetchall()

    def _rows(self, table: str) -> dict[str, Json]:
        keys = [column[1] for column in self._info(table) if column[5]]
        quoted = table.replace('"', '""')
        cursor = self._connection.execute(f'select {"null" if keys else "rowid"}, * from "{quoted}"')
        names, rows = [column[0] for column in cursor.description[1:]], {}
        for rowid, *values in cursor:
            row = dict(zip(names, map(_plain, values), strict=True))
            rows["/".join(str(row[key]) for key in keys) if keys else f"#{rowid}"] = row
        return rows


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and math.isinf(value) else value
