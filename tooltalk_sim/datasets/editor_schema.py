"""Builds a JSON Schema of conversation files for editors, from the models that read them and from the tools.

Pydantic's own schema would not do. Our reader takes every scalar as text and many lists as one bare value, whereas an
editor gives scalars types; and calls are read by tool, not by a model.
"""

from collections.abc import Iterable, Mapping
from datetime import date, time
from inspect import isclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from tooltalk_sim.datasets.call_entry import ONE_OR_MANY, ArgumentEntry, CallOptions
from tooltalk_sim.datasets.conversation_file import ConversationFile
from tooltalk_sim.datasets.turn_entry import FaultOptions, PlantedOptions
from tooltalk_sim.datasets.variants.rules import VaryEntry
from tooltalk_sim.files import Section
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Table

_ANYTHING: Json = {}
_NOTHING = {"type": "null"}
_TEXT = {"type": ["string", "number", "boolean"]}  # As an editor reads 007, 14:00:00 and no.
_SWITCH = {"enum": [True, False, "yes", "no"]}
_SCALARS: dict[Any, Json] = {
    bool: _SWITCH,
    int: {"type": "integer"},
    float: {"type": "number"},
    NoneType: _NOTHING,
    **dict.fromkeys((str, date, time), _TEXT),
}


def editor_schema(toolbox: Toolbox, cause: Any) -> Json:
    """`cause` is the Literal type of what a trap may fail with."""
    builder = _SchemaBuilder(toolbox, cause)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A tooltalk-sim conversation",
        **builder.section(ConversationFile),
        "definitions": builder.definitions,
    }


def _either(*schemas: Json) -> Json:
    return _ANYTHING if _ANYTHING in schemas else {"anyOf": list(schemas)}


def _list_of(item: Json) -> Json:
    return {"type": "array", "items": item}


def _one_or_many(item: Json) -> Json:
    return _either(item, _list_of(item))


def _keys(properties: Mapping[str, Json], required: Iterable[str] = ()) -> Json:
    """A key that is not required may be left without a value."""
    needed = list(required)
    kinds = {name: schema if name in needed else _either(schema, _NOTHING) for name, schema in properties.items()}
    return {"type": "object", "properties": kinds, "required": needed, "additionalProperties": False}


def _reference(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


class _SchemaBuilder:
    def __init__(self, toolbox: Toolbox, cause: Any) -> None:
        self.definitions: Json = {}
        self._names: dict[type[BaseModel], str] = {}
        self._toolbox = toolbox
        calls, pattern = _one_or_many(_reference("call")), _reference("pattern")
        self._loosely_typed: dict[str, Json] = {}
        """The fields whose types in the models say less than their readers demand."""
        self._loosely_typed |= {
            "ConversationFile.plugins": _one_or_many({"enum": toolbox.plugins}),
            "ConversationFile.tools": _one_or_many({"enum": list(toolbox.specs)}),
            "ConversationFile.world": _keys({name: self._records(table) for name, table in toolbox.tables.items()}),
            "ConversationFile.vary": _either(_SWITCH, self._of(VaryEntry)),
            "ConversationFile.forbid": _one_or_many(pattern),
            "TurnEntry.calls": calls,
            "TurnEntry.faults": _one_or_many(_reference("fault")),
            "TurnEntry.forbid": _one_or_many(pattern),
            "TurnEntry.planted": _one_or_many(_reference("planted")),
            "CallOptions.alternatives": calls,
            "_Precedence.first": pattern,
            "_Precedence.then": pattern,
            "_Count.table": {"enum": list(toolbox.columns)},
            "_Trap.calls": _one_or_many(pattern),  # A trap's values may be wrong on purpose.
            "_Trap.fails_with": self._of(cause),
        }
        self._define_calls()

    def section(self, model: type[BaseModel]) -> Json:
        properties, required = {}, []
        for name, field in model.model_fields.items():
            key, path = field.alias or name, f"{model.__name__}.{name}"
            schema = self._loosely_typed.get(path) or self._of(field.annotation, field.metadata)
            properties[key] = _either(schema, _TEXT) if path == "TurnEntry.reply" else schema
            required += [key] * field.is_required()
        return _keys(properties, required)

    def _define_calls(self) -> None:
        specs = self._toolbox.specs
        for name, spec in specs.items():
            self.definitions[f"arguments.{name}"] = self._arguments(spec, typed=True)
            self.definitions[f"conditions.{name}"] = self._arguments(spec, typed=False)
        options: dict[str, type[Section]] = {
            "call": CallOptions,
            "pattern": Section,
            "fault": FaultOptions,
            "planted": PlantedOptions,
        }
        for kind, model in options.items():
            schema, part = self.section(model), "arguments" if kind == "call" else "conditions"
            schema["properties"] |= {name: _reference(f"{part}.{name}") for name in specs}
            self.definitions[kind] = schema if schema["required"] else _either({"enum": list(specs)}, schema)

    def _arguments(self, spec: ToolSpec, *, typed: bool) -> Json:
        arguments = {}
        for name, schema in spec.parameters["properties"].items():
            value = _either(_value(schema), self._of(ArgumentEntry), _NOTHING) if typed else _ANYTHING
            arguments[name] = value | {"description": schema.get("description", "")}
        return _keys({}) | {"type": ["object", "null"], "description": spec.description, "properties": arguments}

    def _records(self, table: Table[Any]) -> Json:
        records = _list_of(self._of(table.record))
        return {"type": "object", "additionalProperties": _either(records, _NOTHING)} if table.per else records

    def _of(self, annotation: Any, metadata: Iterable[Any] = ()) -> Json:
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._of(parts[0], [*metadata, *parts[1:]])
        if origin in (Union, UnionType):
            return _either(*(self._of(part, metadata) for part in parts))
        if origin is Literal:
            return {"enum": list(parts)}
        if origin in (list, tuple, set, frozenset) and parts:
            item = self._of(parts[0]) if len(set(parts) - {...}) == 1 else _ANYTHING
            return _one_or_many(item) if any(note is ONE_OR_MANY for note in metadata) else _list_of(item)
        if origin is dict and parts:
            return {"type": "object", "additionalProperties": self._of(parts[1])}
        if not isclass(annotation):
            return _ANYTHING
        if issubclass(annotation, BaseModel):
            return self._defined(annotation)
        return next((schema for kind, schema in _SCALARS.items() if issubclass(annotation, kind)), _ANYTHING)

    def _defined(self, model: type[BaseModel]) -> Json:
        if model not in self._names:
            # Numbered, since two plugins may name their records alike.
            name = self._names[model] = f"model.{len(self._names)}"
            self.definitions[name] = self.section(model)
        return _reference(self._names[model])


def _value(schema: Any) -> Json:
    """An argument's schema, as its value may be written in a file."""
    if not isinstance(schema, dict):
        return _ANYTHING
    if "enum" in schema:
        return {"enum": schema["enum"]}
    match schema.get("type"):
        case "array":
            return _one_or_many(_value(schema.get("items")))
        case "object" if schema.get("properties"):
            return _keys({name: _value(inner) for name, inner in schema["properties"].items()})
        case "string":
            return _TEXT
        case kind:
            return {"type": kind} if kind else _ANYTHING
