"""One running copy of a back end, which can be brought to any state that a conversation has reached."""

from __future__ import annotations

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from time import time
from typing import Any

from tooltalk_sim.backends.clock import Clock, Span
from tooltalk_sim.backends.process import DATABASE, SandboxProcess
from tooltalk_sim.backends.section import BackendSection
from tooltalk_sim.backends.sqlite import Database, Tables
from tooltalk_sim.backends.stand_ins import StandIns, Token, tokens_in
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import PluginFaultError

RowChange = tuple[str, str, Json | None, Json | None]
"""A table, a key, and the real row before and after."""


@dataclass(frozen=True)
class Step:
    name: str
    arguments: Json
    """With stand-ins."""
    now: datetime


@dataclass(frozen=True)
class Contents:
    """What one sandbox holds, with real ids and times."""

    tables: Tables
    stand_ins: StandIns
    image: bytes | None = None
    """With SQLite, the whole database."""


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """A state, and the calls that lead to it from the seed."""

    contents: Contents
    earlier: Checkpoint | None = None
    step: Step | None = None
    issued: tuple[Token, ...] = ()
    """The stand-ins of the ids that the step made."""
    first_runs: dict[str, list[Token]] = field(default_factory=dict)
    """By call, the new values of its first run from here. Another trial then need not run it twice."""


@dataclass
class Ran:
    answer: Json
    changes: list[RowChange]
    contents: Contents
    new: list[Token] = field(default_factory=list)
    """What it came up with that is no time and has not been seen before."""


class Sandbox:
    def __init__(
        self,
        section: BackendSection,
        folder: Path,
        timeout_s: float,
        fixed: Collection[Token],
        *,
        is_called: bool = True,
    ) -> None:
        """`fixed` are the tokens that are known to be the same on every run."""
        self._section, self._folder, self._timeout_s, self._fixed = section, folder, timeout_s, fixed
        self._process = SandboxProcess(section, folder, only_lists=not is_called)
        self._is_called = is_called
        self._database: Database | None = None
        self.at: Checkpoint | None = None
        self._contents: Contents | None = None

    @property
    def is_open(self) -> bool:
        return self._process.close.alive

    def close(self) -> None:
        self._process.close()

    def open(self) -> None:
        self._opened = time()
        if sqlite := self._section.sqlite:
            self._database = Database(self._process.folder / DATABASE, map(self._folder.joinpath, sqlite.seed))
        self.tools: list[Json] = self._process.ask("to start", self._section.start_timeout, "open", self._is_called)[
            "result"
        ]
        if self._database:
            self._database.connect()

    def ask(self, name: str, arguments: Json) -> Json:
        return self._process.ask(f"to run {name}", self._timeout_s, "call", name, arguments)

    def seeded(self) -> Contents:
        """With SQLite, this is asked only of a sandbox that has just started."""
        start = self._opened if self._database else time()
        if not self._database:
            self._process.ask("to reset its state", self._timeout_s, "reset")
        return self._read(StandIns(Clock((Span(start, time(), None),))))

    def columns(self) -> dict[str, list[str]]:
        return self._database.columns() if self._database else {}

    def run(self, step: Step, start: Checkpoint) -> Ran:
        """Until `reached` is called, the state that this leaves belongs to no checkpoint."""
        with self._database_faults():
            before = self._bring_to(start)
            self.at = self._contents = None
            ran = self._run(step, before)
        if self._database:
            self._contents = ran.contents
        return ran

    def reached(self, checkpoint: Checkpoint, contents: Contents) -> None:
        self.at, self._contents = checkpoint, contents

    def _bring_to(self, target: Checkpoint) -> Contents:
        if self._database and target.contents.image:
            # A write that came after its call had answered must not reach another turn.
            if self._database.was_written() or not self._contents or self._contents.image is not target.contents.image:
                self._database.restore(target.contents.image)
            return target.contents
        path = [target]
        while path[-1] is not self.at and path[-1].earlier:
            path.append(path[-1].earlier)
        contents = self._contents if path.pop() is self.at else None
        self.at, contents = None, contents or self.seeded()
        for checkpoint in reversed(path):
            assert checkpoint.step
            ran = self._run(checkpoint.step, contents)
            if len(ran.new) != len(checkpoint.issued):
                raise PluginFaultError(
                    f"The back end answers {checkpoint.step.name} differently each time that the same calls are made. "
                    "Have the hook `reset()` put back all of its state."
                )
            contents = ran.contents
            contents.stand_ins.add(ran.new, checkpoint.issued)
        return contents

    def _run(self, step: Step, before: Contents) -> Ran:
        stand_ins = before.stand_ins.copy()
        stand_ins.clock.begin(step.now)
        arguments, start = stand_ins.inward(step.arguments), time()
        answer = self.ask(step.name, arguments)
        span = Span(start, time(), step.now)
        is_same = self._database and not self._database.was_written()
        after = Contents(before.tables, stand_ins, before.image) if is_same else self._read(stand_ins)
        changes = list(_changes(before.tables, after.tables))
        written: list[Any] = [
            {k: v for k, v in (new or {}).items() if v != (old or {}).get(k)} for *_, old, new in changes
        ]
        given = set(tokens_in(arguments))
        keys = [key for _, key, old, _ in changes if old is None]
        new = [t for t in dict.fromkeys(tokens_in([answer, written, keys])) if t not in given and t not in self._fixed]
        stand_ins.note_times(span, new, written, arguments)
        # An id that is a number in one place may be text in another.
        unknown = {str(token): token for token in reversed(new) if not stand_ins.is_known(token)}
        return Ran(answer, changes, after, [token for token in new if unknown.get(str(token)) is token])

    def _read(self, stand_ins: StandIns) -> Contents:
        if self._database:
            self._database.was_written()
            tables, image = self._database.dump(), self._database.save()
        else:
            tables, image = self._process.ask("to dump its state", self._timeout_s, "dump")["result"], None
        for table, _, column in (name.partition(".") for name in self._section.ignore):
            if not column:
                tables.pop(table, None)
            for row in tables.get(table, {}).values():
                row.pop(column, None)
        return Contents(tables, stand_ins, image)

    @contextmanager
    def _database_faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            self.close()
            fix = "Have each tool commit or roll back before it returns."
            raise PluginFaultError(f"The back end left its database unusable ({error}). {fix}") from None


def _changes(before: Tables, after: Tables) -> Iterator[RowChange]:
    for table in () if before is after else before | after:
        old, new = before.get(table, {}), after.get(table, {})
        if old != new:
            yield from ((table, key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key))
