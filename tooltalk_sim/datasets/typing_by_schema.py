"""Gives the text that YAML is read as the types that a JSON Schema asks for."""

from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel, PydanticUserError

from tooltalk_sim import jsontext
from tooltalk_sim.datasets.yamltext import Unquoted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.schema_shapes import schema_at, shapes

_KINDS = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


def typed(value: Any, schema: Any, root: Json, *, may_wrap: bool = True) -> Any:
    """Where the schema allows text and more, quotes decide. Validation reports what does not convert."""
    options = shapes(schema, root)
    if value is None:
        return None
    if isinstance(value, dict):
        shape = max(filter(may_be_object, options), key=lambda shape: _likeness(value, shape), default={})
        return {key: typed(item, schema_at(shape, key), root) for key, item in value.items()}
    lists = [shape for shape in options if _allows(shape, [])]
    if isinstance(value, list):
        return [typed(item, {"anyOf": [schema_at(s, n) for s in lists]}, root) for n, item in enumerate(value)]
    for reading in _readings(value):
        if any(_allows(shape, reading) for shape in options):
            return reading
    if lists and may_wrap:  # One item may stand for a list of it.
        return [typed(value, {"anyOf": [schema_at(shape, 0) for shape in lists]}, root, may_wrap=False)]
    return _readings(value)[0]


def typed_record(row: Any, record: type[BaseModel]) -> Any:
    if not isinstance(row, dict):
        return row
    fields, root = _open_fields(record)
    return row | {name: typed(row[name], schema, root) for name, schema in fields.items() if name in row}


@cache
def _open_fields(record: type[BaseModel]) -> tuple[Json, Json]:
    """The schemas of the fields that pydantic cannot convert text for: it takes any text for `int | str` or `Any`."""
    try:
        root = record.model_json_schema(mode="serialization")  # In this mode a Decimal is text, and keeps its zeros.
    except PydanticUserError:
        return {}, {}
    fields = shapes(root, root)[0].get("properties", {})
    plain = ("string", "integer", "number", "boolean")
    return {name: field for name, field in fields.items() if field.get("type") not in plain or _listed(field)}, root


def may_be_object(shape: Json) -> bool:
    return _allows(shape, {})


def _readings(value: Any) -> list[Any]:
    """What a scalar may mean, the likeliest first."""
    if not isinstance(value, str):
        return [value]
    with suppress(ValueError):
        if isinstance(parsed := jsontext.loads(value.casefold()), int | float):
            return [parsed, str(value)] if isinstance(value, Unquoted) else [value, parsed]
    return [str(value)]


def _listed(shape: Json) -> list[Any] | None:
    return [shape["const"]] if "const" in shape else shape.get("enum")


def _allows(shape: Json, value: Any) -> bool:
    if (listed := _listed(shape)) is not None and not isinstance(value, dict | list):
        return any(jsontext.same(value, choice) for choice in listed)
    kind, named = _KINDS.get(type(value), ""), shape.get("type")
    if named is None:
        return listed is None or any(type(choice) is type(value) for choice in listed)
    kinds = named if isinstance(named, list) else [named]
    is_whole = kind == "integer" or (kind == "number" and value.is_integer())
    return kind in kinds or (is_whole and ("integer" in kinds or "number" in kinds))


def _likeness(value: Json, shape: Json) -> int:
    """How well an object fits one of a union's shapes: by its keys, and by a key whose value tells them apart."""
    known = {key: jsontext.as_object(inner) for key, inner in shape.get("properties", {}).items() if key in value}
    fitting = (any(_allows(inner, each) for each in _readings(value[key])) for key, inner in known.items())
    return sum(fitting)
