"""Reads one entry under `calls` in a conversation file: a tool, its arguments and what else is right."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tooltalk_sim.datasets.model import Allowance, Facts
from tooltalk_sim.datasets.parsed_turn import ParsedCall
from tooltalk_sim.datasets.typing_by_schema import may_be_object, typed
from tooltalk_sim.errors import shorten, suggest
from tooltalk_sim.files import Document, M, Place, Section
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.arguments import NonBlank
from tooltalk_sim.world.schema_shapes import shapes
from tooltalk_sim.world.spec import ToolSpec

ONE_OR_MANY = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
Wordings = Annotated[tuple[NonBlank, ...], ONE_OR_MANY]
SomeWordings = Annotated[Wordings, Field(min_length=1)]
Entries = Annotated[list[Any], ONE_OR_MANY]


class WithFacts(Section):
    says: Annotated[tuple[SomeWordings, ...], ONE_OR_MANY] | None = None
    never: Wordings = ()

    def facts(self) -> Facts | None:
        if self.says is None and not self.never:
            return None
        return Facts(says=self.says or (), never=self.never)


class ArgumentRule(WithFacts):
    also: Entries = Field([], alias="or")
    optional: bool = False
    between: tuple[Any, Any] | None = None
    anything: bool = Field(False, alias="any")

    def allowance(self, read: Callable[[Any], Any] = lambda value: value) -> Allowance:
        return Allowance(
            also=(*map(read, self.also), *[None] * self.optional),
            between=self.between and (read(self.between[0]), read(self.between[1])),
            anything=self.anything,
            facts=self.facts(),
        )


class ArgumentEntry(ArgumentRule):
    value: Any = None
    text: str | None = None


class CallOptions(Section):
    optional: bool = False
    fails: bool = False
    finds: Wordings | None = None
    issues: NonBlank | None = None
    returns: Any = None
    alternatives: Entries = Field([], alias="or")


@dataclass(frozen=True)
class CallReader:
    document: Document
    specs: Mapping[str, ToolSpec]

    def read(self, entry: Any, place: Place) -> ParsedCall:
        spec, given, at, options = self.split(entry, place, CallOptions)
        arguments, allowances = self._arguments(spec, given, at)
        return ParsedCall(
            name=spec.name,
            arguments=arguments,
            where=self.document.where(place),
            allowances=allowances,
            optional=options.optional,
            fails=options.fails,
            finds=options.finds,
            issues=options.issues,
            has_result=isinstance(entry, dict) and "returns" in map(str.casefold, entry),
            returns=typed(options.returns, {}, {}),
            alternatives=[self.read(e, (*place, "or", n)) for n, e in enumerate(options.alternatives)],
        )

    def split(self, entry: Any, place: Place, kind: type[M]) -> tuple[ToolSpec, Json, Place, M]:
        """`Tool: {arguments}` with options beside it: the tool, the arguments and their place, and the options."""
        known = sorted(info.alias or name for name, info in kind.model_fields.items())
        entry = {entry: None} if isinstance(entry, str) else entry
        tools = [key for key in entry if key.casefold() not in known] if isinstance(entry, dict) else []
        if not tools:
            raise self.document.error(place, "a call must be written as `ToolName: {argument: value}`.")
        written = next((key for key in tools if key in self.specs), tools[0])
        spec = self.specs[self.resolve(written, self.specs, "tool", (*place, written))]
        for key in (key for key in tools if key != written):
            hint = suggest(key, known) if known else "It takes none."
            raise self.document.error(
                (*place, key),
                f"'{shorten(key)}' is not an option of a call. {hint} Indent an argument under {spec.name}, "
                "and start another call with '- '.",
            )
        if not isinstance(given := entry[written] or {}, dict):
            raise self.document.error((*place, written), f"the arguments of {spec.name} must be `name: value` pairs.")
        options = self.document.parse(kind, {k: v for k, v in entry.items() if k != written}, place)
        return spec, given, (*place, written), options

    def resolve(self, written: str, names: Iterable[str], noun: str, place: Place) -> str:
        names = list(names)
        for name in (written, *names):
            if name in names and name.casefold() == written.casefold():
                return name
        raise self.document.error(place, f"unknown {noun} '{shorten(written)}'. {suggest(written, names)}")

    def resolve_keys(self, given: Iterable[str], names: Iterable[str], noun: str, at: Place) -> dict[str, str]:
        """By each name that is given, how it is written."""
        spellings: dict[str, str] = {}
        for written in given:
            if spellings.setdefault(name := self.resolve(written, names, noun, (*at, written)), written) != written:
                raise self.document.error((*at, written), f"the {noun} '{name}' is given twice. Keep one.")
        return spellings

    def _arguments(self, spec: ToolSpec, given: Json, at: Place) -> tuple[Json, dict[str, Allowance]]:
        properties = spec.parameters["properties"]
        arguments, allowances = {}, {}
        for name, written in self.resolve_keys(given, properties, f"{spec.name} argument", at).items():
            value, place = given[written], (*at, written)
            keeps_null = name in spec.parameters.get("required", ())
            if _is_allowance(value, properties[name], spec.parameters):
                keeps_null &= "value" in value
                value, allowances[name] = self._allowance(spec, name, value, place)
            if value is not None or keeps_null:
                arguments[name] = typed(value, properties[name], spec.parameters)
        return arguments, allowances

    def _allowance(self, spec: ToolSpec, name: str, entry: Json, place: Place) -> tuple[Any, Allowance]:
        argument, schema = self.document.parse(ArgumentEntry, entry, place), spec.parameters["properties"][name]
        if argument.facts() and not spec.comparison(name).text:
            raise self.document.error(place, f"'{name}' is not free text, so it has no facts. Use `or`.")
        allowance = argument.allowance(lambda value: typed(value, schema, spec.parameters))
        return argument.value if argument.text is None else argument.text, allowance


def _is_allowance(value: Any, schema: Json, root: Json) -> bool:
    if not isinstance(value, dict):
        return False
    objects = list(filter(may_be_object, shapes(schema, root)))
    return not objects or ("value" in value and all("value" not in shape.get("properties", {}) for shape in objects))
