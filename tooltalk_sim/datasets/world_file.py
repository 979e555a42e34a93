"""Reads world files: the records and the tools that all of a dataset's conversations start from."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any

from tooltalk_sim.backends.section import SOURCES
from tooltalk_sim.datasets.call_entry import CallReader
from tooltalk_sim.datasets.model import Language
from tooltalk_sim.datasets.shared_rules import SharedEntry, SharedRules, tool_entries, with_tool_entries
from tooltalk_sim.datasets.turn_entry import TurnReader
from tooltalk_sim.datasets.typing_by_schema import typed_record
from tooltalk_sim.errors import suggest
from tooltalk_sim.files import ANY_CASE, Document, Place, Section
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.groups import DataSource
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.environment import Environment, Recording
from tooltalk_sim.world.plugins import Plugin, Toolbox
from tooltalk_sim.world.simulated import Simulated
from tooltalk_sim.world.state import Partition, Record, State, Table
from tooltalk_sim.world.tool import Role


def _users_backend(section: Json, document: Document, settings: DataSource) -> Environment:
    from tooltalk_sim.backends.opening import open_backend

    return open_backend(section, document, settings)


BACKENDS: dict[str, Callable[[Json, Document, DataSource], Environment]] = dict.fromkeys(SOURCES, _users_backend)
"""By its key under `backend`, what makes an environment of that section."""

WORLD_KEYS = ("backend", "language", "plugins", "tools", "vary", *SharedEntry.model_fields)
"""What a world file may hold beside tables."""


@dataclass(frozen=True)
class DatasetWorld:
    toolbox: Toolbox
    environment: Environment
    state: State
    plugins: Sequence[str]
    """Those that are offered where a conversation names none."""
    language: Language = "en"
    """Of the conversations that name none."""
    rules: SharedRules = field(default_factory=SharedRules)
    documents: Sequence[Document] = ()
    assumed_actions: frozenset[str] = frozenset()
    """The back end's tools that count as actions only because nothing says what they are."""

    def dispatcher(
        self, state: State, offered: Sequence[str], now: datetime, role: Role, recordings: Sequence[Recording] = ()
    ) -> Dispatcher:
        """On a private copy of the world."""
        return Dispatcher(
            self.environment.start(state, recordings), offered, now, role, timeout_s=self.toolbox.settings.tool_timeout
        )


class _Spoken(Section):
    language: Annotated[Language, ANY_CASE]


def build_world(documents: Sequence[Document], toolbox: Toolbox) -> DatasetWorld:
    state, plugins, environment = State(), toolbox.own or toolbox.plugins, None
    language: Language = "en"
    sections = []
    for document in documents:
        if not isinstance(document.data or {}, dict):
            raise document.error((), "a world file must map table names to records.")
        tables: Json = {}
        for name, content in (document.data or {}).items():
            if name.casefold() in tables:
                raise document.error((name,), f"the key '{name}' is given twice. Keep one.")
            tables[name.casefold()] = content
        tables.pop("vary", None)
        if "backend" in tables and "backend" not in toolbox.tables:
            environment = _backend(tables.pop("backend"), document, toolbox.settings)
            plugins = ["backend"]
            toolbox = Toolbox([Plugin("backend", specs=dict(environment.tools))], (), toolbox.settings)
            toolbox.columns = environment.columns
        if "language" in tables and "language" not in toolbox.tables:
            language = document.parse(_Spoken, {"language": tables.pop("language")}).language
        if names := tables.pop("plugins", None):
            listed = names if isinstance(names, list) else [names]
            plugins = [*known_plugins([str(name) for name in listed], toolbox, document), *toolbox.own]
        keys = [key for key in ("tools", *SharedEntry.model_fields) if key in tables and key not in toolbox.tables]
        sections.append((document, {key: tables.pop(key) for key in keys}))
        add_records(state, tables, toolbox, document)
    world = DatasetWorld(toolbox, environment or Simulated(toolbox), state, plugins, language, documents=documents)
    if environment:
        world = replace(world, assumed_actions=frozenset(n for n, spec in toolbox.specs.items() if spec.is_action))
    for document, section in sections:  # Last, since any file may name the tools.
        world = _with_rules(world, section, document) if section else world
    return world


def _with_rules(world: DatasetWorld, section: Json, document: Document) -> DatasetWorld:
    toolbox, environment = copy(world.toolbox), copy(world.environment)
    entries = tool_entries(toolbox.specs, section.pop("tools", None) or {}, document)
    toolbox.specs = environment.tools = with_tool_entries(toolbox.specs, entries, document)
    assumed = world.assumed_actions - {name for name, _, entry in entries if entry.kind or entry.confirm}
    reader = TurnReader(CallReader(document, toolbox.specs), toolbox)
    rules = world.rules.extended(document.parse(SharedEntry, section), reader)
    return replace(world, toolbox=toolbox, environment=environment, rules=rules, assumed_actions=assumed)


def _backend(section: Any, document: Document, settings: DataSource) -> Environment:
    if kind := next((key for key in BACKENDS if isinstance(section, dict) and key in map(str.casefold, section)), None):
        return BACKENDS[kind](section, document, settings)
    raise document.error(("backend",), f"names no kind of backend. {suggest('', BACKENDS)}")


def known_plugins(names: Sequence[str], toolbox: Toolbox, document: Document) -> list[str]:
    installed = {name.casefold(): name for name in toolbox.plugins}
    for name in names:
        if name.casefold() not in installed and name in toolbox.set_aside:
            raise document.error(("plugins",), toolbox.set_aside[name])
        if name.casefold() not in installed:
            hint = f"{suggest(name, toolbox.plugins)} For your own, give --plugins."
            raise document.error(("plugins",), f"unknown plugin '{name}'. {hint}")
    return [installed[name.casefold()] for name in names]


def add_records(state: State, tables: Json, toolbox: Toolbox, document: Document, at: Place = ()) -> None:
    """Add records to `state`. One that has the key of a record from an earlier file replaces it."""
    for partition, added in read_records(tables, toolbox, document, at):
        records = {key: record for key, (record, _) in added.items()}
        state.write(partition, {**state.partitions.get(partition, {}), **records})


def read_records(
    tables: Json, toolbox: Toolbox, document: Document, at: Place = ()
) -> Iterator[tuple[Partition, dict[str, tuple[Record, Json]]]]:
    """By key, each record and the entry that it is written as."""
    for name, content in tables.items():
        table = next((table for table in toolbox.tables.values() if table.name.casefold() == name.casefold()), None)
        if table is None:
            hint = toolbox.set_aside.get(name) or f"{suggest(name, toolbox.tables)} For your own, give --plugins."
            raise document.error((*at, name), f"unknown table '{name}'. {hint}")
        for owner, rows, place in _by_owner(table, content, document, (*at, name)):
            if not isinstance(rows, list):
                raise document.error(place, f"'{place[-1]}' must be a list of records.")
            added: dict[str, tuple[Record, Json]] = {}
            for number, row in enumerate(rows):
                record = document.parse(table.record, typed_record(row, table.record), (*place, number))
                if added.setdefault(key := table.key_of(record), (record, row))[0] is not record:
                    raise document.error((*place, number), f"the {table.key} '{key}' is used twice.")
            yield (table.name, owner), added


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
