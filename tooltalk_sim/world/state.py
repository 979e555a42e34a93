"""Typed tables of immutable records. Writes copy what they touch, so forks and roll-backs are free."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict

from tooltalk_sim.jsontext import Json


class Record(BaseModel):
    """One immutable row of a table, or a part of a tool's result. `replace` makes an edited copy.

    >>> class Task(Record):
    ...     task_id: str
    ...     done: bool = False
    >>> Task(task_id="t-1").replace(done=True)
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Table(Generic[R]):
    """A plugin's store of records. `name` is its key in world files, and `key` the field that identifies a record.

    >>> TASKS = Table("tasks", Task, key="task_id")
    >>> ctx.rows(TASKS).put(Task(task_id="t-1"))
    """

    name: str
    record: type[R]
    key: str
    per: Literal["user", "group"] | None = "user"
    """Whether each user has their own records, each named group (such as a city) has, or all are shared."""
    lists_users: bool = False
    """Its keys are the usernames that exist."""

    def key_of(self, record: R) -> str:
        return str(getattr(record, self.key))


class Change(Record):
    """What one call did to one record. `before` is None for a new one, and `after` for a deleted one."""

    table: str
    owner: str
    key: str
    before: Json | None
    after: Json | None
    generated: tuple[str, ...] = ()
    """The random values, such as a booking's code, that a back end made up in this call and wrote here."""


SESSION = "session"
"""Stands for a table in the change that signing in or out makes."""

Partition = tuple[str, str]
"""A table's name, and the user or group whose records these are ("" in a shared table)."""


@dataclass
class State:
    """Everything that calls can change."""

    partitions: Mapping[Partition, Mapping[str, Record]] = field(default_factory=dict)
    user: str | None = None
    serials: Mapping[str, int] = field(default_factory=dict)
    _written: dict[Partition, None] = field(default_factory=dict, compare=False)

    def fork(self) -> State:
        return State(self.partitions, self.user, self.serials)

    def write(self, partition: Partition, records: Mapping[str, Record]) -> None:
        self.partitions = {**self.partitions, partition: records}
        self._written[partition] = None

    def changes_since(self, origin: State) -> Iterator[Change]:
        """What has changed since this state was forked from `origin`."""
        for table, owner in self._written:
            old, new = origin.partitions.get((table, owner), {}), self.partitions[table, owner]
            for key in {**old, **new}:
                if (before := old.get(key)) is not (after := new.get(key)) and before != after:
                    yield Change(table=table, owner=owner, key=key, before=_dump(before), after=_dump(after))
        if self.user != origin.user:
            yield Change(table=SESSION, owner="", key="user", before={"user": origin.user}, after={"user": self.user})


def _dump(record: Record | None) -> Json | None:
    return None if record is None else record.model_dump(mode="json")


class Rows(Mapping[str, R]):
    """One owner's records in one table, by key, in the order they were added."""

    def __init__(self, state: State, table: Table[R], owner: str) -> None:
        self._state, self._table, self._partition = state, table, (table.name, owner)

    @property
    def _records(self) -> Mapping[str, R]:
        return cast("Mapping[str, Any]", self._state.partitions.get(self._partition, {}))

    def __getitem__(self, key: str) -> R:
        return self._records[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    def put(self, record: R) -> None:
        self._state.write(self._partition, {**self._records, self._table.key_of(record): record})

    def delete(self, key: str) -> None:
        self._state.write(self._partition, {k: record for k, record in self._records.items() if k != key})
