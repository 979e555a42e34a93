"""The append-only record of a run. Only offsets stay in memory, so its size does not matter.

Requests repeat the tools and the history, so each of their fields and list items is written once, as a piece on a line
of its own. A piece's id is the offset that it was written at, so finding it takes no index.
"""

from __future__ import annotations

import hashlib
import os
import re
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from tooltalk_sim.errors import RunAbortedError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import AttemptId, End, Entry, PlayedTurn, Reply, RequestPieces
from tooltalk_sim.runs.traffic import Traffic
from tooltalk_sim.world.calls import Outcome

TurnKey = tuple[AttemptId, int]

_PIECE = re.compile(rb'\{"piece":([0-9]{1,18}),')
_MOST_PIECES_REMEMBERED = 50_000


class Journal:
    def __init__(self, path: Path, *, writable: bool) -> None:
        self.traffic = Traffic()
        self.damaged_lines = 0
        self._path = path
        self._offsets: dict[TurnKey, array[int]] = {}
        self._finished: set[TurnKey] = set()
        self._piece_ids: dict[bytes, int] = {}
        self._moved_pieces: dict[int, int] = {}
        self._size = 0
        # Unbuffered, so that an entry outlives the process from the moment it is written.
        self._writer = path.open("ab", buffering=0) if writable else None
        self._reader = path.open("rb")
        self._load()

    def _load(self) -> None:
        for line in self._reader:
            if not line.endswith(b"\n"):
                break
            try:
                if not (piece := _PIECE.match(line)):
                    self._index(Entry.model_validate_json(line), self._size)
                elif int(piece[1]) != self._size:  # Damage has changed the length of an earlier line.
                    self._moved_pieces[int(piece[1])] = self._size
            except ValidationError:
                self.damaged_lines += bool(line.strip())
            self._size += len(line)
        if self._writer:
            self._writer.truncate(self._size)
        self._reader.close()
        self._reader = self._path.open("rb")

    def _index(self, entry: Entry, offset: int) -> None:
        self.traffic.add(entry)
        key = entry.attempt, entry.turn
        offsets = self._offsets.setdefault(key, array("q"))
        if entry.position > len(offsets):
            return  # It follows a damaged line, so the turn is played again from there.
        offsets[entry.position :] = array("q", [offset])
        if entry.end and entry.end.how != "unmeasured":
            self._finished.add(key)
        else:
            self._finished.discard(key)

    def append(self, entry: Entry) -> None:
        if entry.request is not None:
            pieces: RequestPieces = {
                key: [*map(self._store, value)] if isinstance(value, list) else self._store(value)
                for key, value in entry.request.items()
            }
            entry = entry.replace(request=None, request_pieces=pieces)
        self._index(entry, self._write(entry.model_dump_json(exclude_defaults=True).encode() + b"\n"))

    def extend(self, entries: Sequence[Entry]) -> bytes:
        """Append entries that hold no request, in one write. Returns what was written."""
        lines = [entry.model_dump_json(exclude_defaults=True).encode() + b"\n" for entry in entries]
        offset = self._write(written := b"".join(lines))
        for entry, line in zip(entries, lines, strict=True):
            self._index(entry, offset)
            offset += len(line)
        return written

    def _store(self, piece: Any) -> int:
        content = to_json(piece)
        if (checksum := hashlib.sha256(content).digest()) not in self._piece_ids:
            if len(self._piece_ids) >= _MOST_PIECES_REMEMBERED:
                self._piece_ids.clear()
            self._piece_ids[checksum] = self._write(b'{"piece":%d,"value":%b}\n' % (self._size, content))
        return self._piece_ids[checksum]

    def _write(self, line: bytes) -> int:
        """Returns the line's offset."""
        if self._writer is None:
            raise RunAbortedError(f"{self._path} can no longer be written.")
        try:
            written = 0
            while written < len(line):
                written += self._writer.write(line[written:])
        except OSError as error:
            # Nothing may follow a torn line. The next run cuts it off.
            self._writer.close()
            self._writer = None
            raise RunAbortedError(f"{self._path} cannot be written ({error.strerror}). Make room.") from None
        self._size += len(line)
        return self._size - len(line)

    def piece(self, piece_id: int) -> Any:
        self._reader.seek(self._moved_pieces.get(piece_id, max(piece_id, 0)))
        with suppress(ValueError, LookupError, TypeError):
            if (line := from_json(self._reader.readline()))["piece"] == piece_id:
                return line["value"]
        return "(damaged in the journal)"

    def is_finished(self, attempt: AttemptId, turn: int) -> bool:
        return (attempt, turn) in self._finished

    def entries(self, attempt: AttemptId, turn: int) -> list[Entry]:
        entries = []
        for offset in self._offsets.get((attempt, turn), ()):
            self._reader.seek(offset)
            entries.append(Entry.model_validate_json(self._reader.readline()))
        return entries

    def played(self, attempt: AttemptId, turn: int) -> PlayedTurn:
        return PlayedTurn.of(self.entries(attempt, turn))

    def log(self, attempt: AttemptId, turn: int) -> TurnLog:
        return TurnLog(attempt, turn, self.append, self.entries(attempt, turn))

    def close(self) -> None:
        self._reader.close()
        if self._writer:
            with self._writer:
                os.fsync(self._writer.fileno())


class TurnLog:
    """One turn's place in the journal. It gives back what was recorded before it records anything new."""

    def __init__(
        self, attempt: AttemptId, turn: int, append: Callable[[Entry], object], recorded: Iterable[Entry] = ()
    ) -> None:
        self.attempt, self.turn, self.append = attempt, turn, append
        self.recorded = deque(entry for entry in recorded if entry.user or entry.reply or entry.call)
        self._position = 0

    def recalled(self, speaker: Literal["user", "reply"]) -> Reply | None:
        said: Reply | None = getattr(self.recorded[0], speaker) if self.recorded else None
        if said:
            self._position = self.recorded.popleft().position + 1
        return said

    def forget_unfinished(self) -> None:
        """For an agent with a loop of its own, which cannot be put back into the middle of a turn."""
        if not any(entry.reply and not entry.reply.calls for entry in self.recorded):
            self.recorded.clear()

    def record_request(self, body: Json) -> None:
        self.record(request=body)

    def record(self, **content: Json | Reply | Outcome | End) -> None:
        if "call" in content and self.recorded and self.recorded[0].call == content["call"]:
            self.recorded.popleft()
        else:
            # If a tool now answers otherwise, the replies that followed its old answer no longer hold.
            self.recorded.clear()
            place: Json = {"attempt": self.attempt, "turn": self.turn, "position": self._position}
            self.append(Entry(**(place | content)))
        self._position += 1
