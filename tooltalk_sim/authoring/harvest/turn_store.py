"""Holds logged turns on disk until all are read: a flag, a secret or the end of a turn may come at any later line."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tooltalk_sim.authoring.harvest.turns import Dialogue, LoggedPrompt, LoggedTurn
from tooltalk_sim.jsontext import digest, dumps, loads, storable
from tooltalk_sim.masking import masked

_TABLES = """
CREATE TABLE turns (key PRIMARY KEY, thread, parent, number, stages, context, origin, turn);
CREATE INDEX by_thread ON turns (thread, number);
CREATE TABLE contexts (key PRIMARY KEY, context);
CREATE TABLE continued (key PRIMARY KEY);
CREATE TABLE flags (key, note, origin, UNIQUE (key, note));
CREATE TABLE secrets (key, secret, UNIQUE (key, secret));
"""


@dataclass(frozen=True)
class Position:
    """Where a turn stands. The one before it is the latest in the thread `parent` that has a lower number."""

    stages: Sequence[str]
    """A key for each stage at which it may have been logged or flagged. The last is its own."""
    thread: str
    parent: str
    number: int


class TurnStore:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # A private temporary file.
        self._database.row_factory = sqlite3.Row
        self._database.executescript(_TABLES)

    def close(self) -> None:
        self._database.close()

    def add(self, turn: LoggedTurn, at: Position, origin: str, context: LoggedPrompt | None = None) -> None:
        *earlier, key = at.stages
        stored_context = context and context.model_dump_json()
        self._insert("contexts", [(context_key := digest(stored_context), stored_context)])
        self._insert("continued", [(stage,) for stage in earlier])
        content = turn.model_dump_json(exclude_defaults=True)
        self._insert(
            "turns", [(key, at.thread, at.parent, at.number, dumps(at.stages), context_key, storable(origin), content)]
        )

    def flag(self, key: str, note: str, origin: str) -> None:
        self._insert("flags", [(key, note.strip(), storable(origin))])

    def hide(self, key: str, secrets: Iterable[str]) -> None:
        """In the dialogue that ends with this turn."""
        self._insert("secrets", [(key, secret) for secret in secrets])

    def _insert(self, table: str, rows: Sequence[tuple[object, ...]]) -> None:
        if rows:
            self._database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._database.execute(query, values)]

    def __len__(self) -> int:
        return int(self._column("SELECT count(*) FROM turns WHERE key NOT IN continued")[0])

    def stray_flags(self) -> list[str]:
        """The places of flags on turns that no log has."""
        return self._column(
            "SELECT origin FROM flags WHERE key NOT IN continued AND key NOT IN (SELECT key FROM turns)"
        )

    def dialogues(self, *, every_turn: bool) -> Iterator[Dialogue]:
        for row in self._database.execute("SELECT * FROM turns WHERE key NOT IN continued ORDER BY rowid"):
            if every_turn or any(self._turn(row).troubles()):
                yield self._dialogue(row)

    def _turn(self, row: sqlite3.Row) -> LoggedTurn:
        query = "SELECT note FROM flags WHERE key = ? ORDER BY note"
        notes = dict.fromkeys(note for stage in loads(row["stages"]) for note in self._column(query, stage))
        return LoggedTurn.model_validate_json(row["turn"]).replace(flags=tuple(notes))

    def _dialogue(self, last: sqlite3.Row) -> Dialogue:
        rows, before = [last], "SELECT * FROM turns WHERE thread = ? AND number < ? ORDER BY number DESC LIMIT 1"
        while row := self._database.execute(before, (rows[-1]["parent"], rows[-1]["number"])).fetchone():
            rows.append(row)
        secrets = set(self._column("SELECT secret FROM secrets WHERE key = ?", last["key"]))
        [stored] = self._column("SELECT context FROM contexts WHERE key = ?", last["context"])
        if context := stored and LoggedPrompt.model_validate_json(stored):
            opening = [message | {"content": masked(message["content"], secrets)} for message in context.opening]
            context = context.replace(opening=opening)
        turns = [self._turn(row).hiding(secrets) for row in reversed(rows)]
        return Dialogue(turns, context, last["origin"], lost_turns=last["number"] - len(rows))
