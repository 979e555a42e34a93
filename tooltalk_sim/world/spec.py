"""A tool described as plain data: all that a model, a scorer or a report needs to know of it."""

import inspect
from collections.abc import Iterator
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any, get_args

from pydantic import AliasChoices, BaseModel, SecretStr
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.shown_schema import inlined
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
    free: bool = False
    """A call to it is never needed and never wrong, as with thinking or handing over to a person."""
    is_unrepeatable: bool = False
    """It answers differently from the same state, so the tables do not show all that it does."""
    confirm: bool = False
    """The user must have been asked, and have agreed, before it is called."""

    def comparison(self, argument: str) -> Compare:
        """A field inside an argument is named by its path, as in `address.city`."""
        return self.comparisons.get(argument, _EXACTLY)

    def compared(self, value: Any, user: str | None, path: str = "") -> Any:
        """The one spelling of arguments that are plain JSON, less those that are ignored."""
        if not self.comparisons:
            return value
        if isinstance(value, dict):
            paths = {key: f"{path}.{key}" if path else key for key in value}
            return {k: self.compared(value[k], user, at) for k, at in paths.items() if not self.comparison(at).ignored}
        items = [self.compared(item, user, path) for item in value] if isinstance(value, list) else value
        return self.comparison(path).canonical(items, user)

    def canonical(self, path: str, value: Any, typed: Any, user: str | None) -> Any:
        """The one spelling of an argument, from its JSON form and the value that the tool gets."""
        if isinstance(typed, Decimal):
            return float(typed)
        if isinstance(typed, SecretStr):
            return typed.get_secret_value()
        if isinstance(typed, BaseModel) and isinstance(value, dict):
            fields = ((name, f"{path}.{name}", plain, inner) for name, plain, inner in given_fields(typed))
            return {
                name: self.canonical(at, plain, inner, user)
                for name, at, plain, inner in fields
                if not self.comparison(at).ignored
            }
        if isinstance(typed, dict) and isinstance(value, dict):
            pairs = zip(value.items(), typed.values(), strict=False)
            return {k: self.canonical(path, v, t, user) if isinstance(t, BaseModel) else v for (k, v), t in pairs}
        if isinstance(typed, list | tuple) and isinstance(value, list):
            value = [self.canonical(path, *pair, user) for pair in zip(value, typed, strict=False)]
        how = self.comparison(path)
        return (replace(how, any_order=True) if isinstance(typed, set | frozenset) else how).canonical(value, user)


def argument_names(model: type[BaseModel]) -> dict[str, str]:
    """By field, the name that the schema gives it, which is its alias if it has one."""
    by_alias = model.model_config.get("validate_by_alias") is not False
    return {name: (by_alias and _alias(field)) or name for name, field in model.model_fields.items()}


def _alias(field: FieldInfo) -> str | None:
    alias = field.validation_alias
    for choice in alias.choices if isinstance(alias, AliasChoices) else [alias]:
        if isinstance(choice, str):
            return choice
        if isinstance(alias, AliasChoices) and choice and len(choice.path) == 1:
            return str(choice.path[0])
    return None


def given_fields(model: BaseModel) -> Iterator[tuple[str, Any, Any]]:
    """Each argument that has a value: its name in the schema, its JSON form, and what the tool gets."""
    names, dumped = argument_names(type(model)), model.model_dump(mode="json", exclude_none=True, by_alias=False)
    for field, typed in model:
        if typed is not None:  # A field that is left out of dumps still reaches the tool.
            yield names.get(field, field), dumped[field] if field in dumped else to_jsonable_python(typed), typed


def describe(tool: type[Tool], plugin: str) -> ToolSpec:
    schema = tool.model_json_schema()
    parameters = inlined(schema, schema.get("$defs", {}))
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
    for name, field in zip(argument_names(model).values(), model.model_fields.values(), strict=True):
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
