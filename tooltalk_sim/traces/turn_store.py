"""Joins logged turns into dialogues, on disk, since a flag or the end of a turn may come at any later line."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate
from typing import Any

from tooltalk_sim.jsontext import digest, dumps, loads, storable
from tooltalk_sim.traces.dialogue import Dialogue, Flag, LoggedPrompt, LoggedTurn

# A turn has a key for each point at which it may have been logged or flagged, and the last is its own.
# The turn before it is the latest in the thread `parent` that has a lower number.
_TABLES = """
CREATE TABLE turns (key PRIMARY KEY, thread, parent, number, keys, prompt, origin, turn);
CREATE INDEX by_thread ON turns (thread, number);
CREATE TABLE prompts (key PRIMARY KEY, prompt);
CREATE TABLE continued (key PRIMARY KEY);
CREATE TABLE flags (key, note, origin, UNIQUE (key, note));
CREATE TABLE secrets (key, secret, UNIQUE (key, secret));
"""


class TurnStore:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # A private temporary file.
        self._database.row_factory = sqlite3.Row
        self._database.executescript(_TABLES)

    def close(self) -> None:
        self._database.close()

    def add(self, dialogue: Dialogue, secrets: Collection[str] = ()) -> None:
        """A turn that is here already is kept once. `secrets` come back with a dialogue that ends in these turns."""
        prompt, key = dialogue.prompt and dialogue.prompt.model_dump_json(), ""
        self._insert("prompts", [(prompt_key := digest(prompt), prompt)])
        for number, turn in enumerate(dialogue.turns, dialogue.first_number):
            content = turn.model_dump_json(exclude={"flags", "message_hashes"}, exclude_defaults=True)
            if dialogue.session is None:
                parent, *keys = accumulate(turn.message_hashes or [content], lambda *pair: digest(pair), initial=key)
                thread = keys[-1]
            else:
                thread, parent, keys = dialogue.session, dialogue.session, [f"{dialogue.session} {number}"]
            key, origin = keys[-1], storable(dialogue.origin)
            self._insert("turns", [(key, thread, parent, number, dumps(keys), prompt_key, origin, content)])
            self._insert("continued", [(earlier,) for earlier in keys[:-1]])
            self._insert("flags", [(key, note.strip(), origin) for note in turn.flags])
            self._insert("secrets", [(key, secret) for secret in secrets])

    def flag(self, flag: Flag) -> None:
        self._insert("flags", [(f"{flag.session} {flag.number}", flag.note.strip(), storable(flag.origin))])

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

    def dialogues(self, wanted: Callable[[LoggedTurn], bool]) -> Iterator[tuple[Dialogue, set[str]]]:
        """The dialogue up to each wanted turn, with its secrets. `first_number` is over 1 if turns are lost."""
        for row in self._database.execute("SELECT * FROM turns WHERE key NOT IN continued ORDER BY rowid"):
            if wanted(self._turn(row)):
                yield self._dialogue(row), set(self._column("SELECT secret FROM secrets WHERE key = ?", row["key"]))

    def _turn(self, row: sqlite3.Row) -> LoggedTurn:
        query = "SELECT note FROM flags WHERE key = ? ORDER BY note"
        notes = dict.fromkeys(note for key in loads(row["keys"]) for note in self._column(query, key))
        return LoggedTurn.model_validate_json(row["turn"]).replace(flags=tuple(notes))

    def _dialogue(self, last: sqlite3.Row) -> Dialogue:
        rows, before = [last], "SELECT * FROM turns WHERE thread = ? AND number < ? ORDER BY number DESC LIMIT 1"
        while row := self._database.execute(before, (rows[-1]["parent"], rows[-1]["number"])).fetchone():
            rows.append(row)
        [stored] = self._column("SELECT prompt FROM prompts WHERE key = ?", last["prompt"])
        turns, prompt = list(map(self._turn, reversed(rows))), stored and LoggedPrompt.model_validate_json(stored)
        return Dialogue(turns, last["origin"], prompt, first_number=last["number"] - len(rows) + 1)
