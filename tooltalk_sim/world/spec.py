"""A tool described as plain data: all that a model, a scorer or a report needs to know of it."""

import inspect
from collections.abc import Iterator
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any, get_args

from pydantic import BaseModel, SecretStr

from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.state import Record
from tooltalk_sim.world.tool import Action, Role, Tool

_EXACTLY = Compare()


class ToolSpec(Record):
    name: str
    plugin: str
    description: str
    parameters: Json
    is_action: bool
    needs_session: bool
    needs_role: Role = "read"
    comparisons: dict[str, Compare]

    def comparison(self, argument: str) -> Compare:
        """A field inside an argument is named by its path, as in `address.city`."""
        return self.comparisons.get(argument, _EXACTLY)

    def canonical(self, path: str, value: Any, typed: Any, user: str | None) -> Any:
        """The one spelling of an argument, from its JSON form and the value that the tool gets."""
        if isinstance(typed, Decimal):
            return float(typed)
        if isinstance(typed, SecretStr):
            return typed.get_secret_value()
        if isinstance(typed, BaseModel) and isinstance(value, dict):
            kept = (key for key in value if not self.comparison(f"{path}.{key}").ignored)
            return {key: self.canonical(f"{path}.{key}", value[key], getattr(typed, key, None), user) for key in kept}
        if isinstance(typed, list | tuple) and isinstance(value, list):
            value = [self.canonical(path, *pair, user) for pair in zip(value, typed, strict=False)]
        how = self.comparison(path)
        return (replace(how, any_order=True) if isinstance(typed, set | frozenset) else how).canonical(value, user)


def describe(tool: type[Tool], plugin: str) -> ToolSpec:
    schema = tool.model_json_schema()
    parameters = _portable(schema, schema.get("$defs", {}))
    parameters.pop("description", None)
    return ToolSpec(
        name=tool.__name__,
        plugin=plugin,
        description=" ".join(inspect.cleandoc(tool.__doc__ or "").split()),
        parameters=parameters,
        is_action=issubclass(tool, Action),
        needs_session=tool.needs_session,
        needs_role=tool.needs_role,
        comparisons={name: how for name, how in _comparisons(tool) if how != _EXACTLY},
    )


def _comparisons(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, Compare]]:
    for name, field in model.model_fields.items():
        parts = [*_parts(field.annotation), *field.metadata]
        markers = [Compare(secret=True) if part is SecretStr else part for part in parts]
        yield prefix + name, _combined([marker for marker in markers if isinstance(marker, Compare)])
        for inner in (part for part in parts if inspect.isclass(part) and issubclass(part, BaseModel)):
            yield from _comparisons(inner, f"{prefix}{name}.")


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for part in get_args(annotation):
        yield from _parts(part)


def _combined(markers: list[Compare]) -> Compare:
    return Compare(**{key: value for marker in markers for key, value in asdict(marker).items() if value})


def _portable(schema: Json, definitions: Json) -> Json:
    """Keep to the keywords that every vendor accepts. An optional argument is simply not required."""
    if "$ref" in schema:
        rest = {key: value for key, value in schema.items() if key != "$ref"}
        return _portable(definitions[schema["$ref"].rpartition("/")[2]] | rest, definitions)
    if "anyOf" in schema:
        options = [option for option in schema["anyOf"] if option.get("type") != "null"]
        rest = {key: value for key, value in schema.items() if key != "anyOf"}
        options = options[:1] if [o.get("type") for o in options] == ["number", "string"] else options  # A Decimal.
        return _portable((options[0] if len(options) == 1 else {}) | rest, definitions)
    kept: Json = {key: schema[key] for key in ("type", "description", "enum") if key in schema}
    if "const" in schema:
        kept["enum"] = [schema["const"]]
    if schema.get("type") == "array":
        kept["items"] = _portable(schema.get("items", {}), definitions)
    if schema.get("type") == "object":
        kept["properties"] = {k: _portable(v, definitions) for k, v in schema.get("properties", {}).items()}
    if schema.get("required"):
        kept["required"] = schema["required"]
    return kept
