"""Reads and writes the records in world files and in a conversation's own `world` section."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tooltalk_sim.errors import suggest
from tooltalk_sim.files import Document, Place
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.state import State, Table


def add_records(state: State, tables: Json, toolbox: Toolbox, document: Document, at: Place = ()) -> None:
    """Add records to `state`. One that has the key of a record from an earlier file replaces it."""
    for name, content in tables.items():
        table = next((table for table in toolbox.tables.values() if table.name.casefold() == name.casefold()), None)
        if table is None:
            hint = toolbox.set_aside.get(name) or f"{suggest(name, toolbox.tables)} For your own, give --plugins."
            raise document.error((*at, name), f"unknown table '{name}'. {hint}")
        for owner, rows, place in _by_owner(table, content, document, (*at, name)):
            if not isinstance(rows, list):
                raise document.error(place, f"'{place[-1]}' must be a list of records.")
            added: Json = {}
            for number, row in enumerate(rows):
                record = document.parse(table.record, row, (*place, number))
                if added.setdefault(key := table.key_of(record), record) is not record:
                    raise document.error((*place, number), f"the {table.key} '{key}' is used twice.")
            partition = table.name, owner
            state.write(partition, {**state.partitions.get(partition, {}), **added})


def _by_owner(table: Table[Any], content: Any, document: Document, place: Place) -> Iterator[tuple[str, Any, Place]]:
    if table.per is None:
        yield "", content or [], place
    elif isinstance(content or {}, dict):
        for owner, rows in (content or {}).items():
            yield (owner if table.per == "user" else owner.casefold()), rows or [], (*place, owner)
    else:
        raise document.error(place, f"'{table.name}' must give a list of records for each {table.per}.")


def dump_records(state: State) -> Json:
    """The state's records in the layout of a world file."""
    tables: Json = {}
    for (name, owner), records in state.partitions.items():
        rows = [record.model_dump(mode="json") for record in records.values()]
        tables[name] = {**tables.get(name, {}), owner: rows} if owner else rows
    return tables
