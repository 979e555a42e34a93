"""Reads what a world file or a conversation declares for all of its turns, and what a world says of its tools."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from tooltalk_sim.datasets.call_entry import CallReader, Entries, Wordings
from tooltalk_sim.datasets.parsed_turn import ParsedTurn
from tooltalk_sim.datasets.rules import REVIEW, OwnCheck
from tooltalk_sim.datasets.turn_entry import TurnReader
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import ANY_CASE, Document, Place, Section
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.patterns import Pattern
from tooltalk_sim.world.spec import ToolSpec

_COMPARISONS: dict[str, dict[str, Any]] = {
    "text": {"text": True},
    "note": {"text": True, "note": True},
    "id": {"identity": True},
    "ignored": {"ignored": True},
    "any_case": {"any_case": True},
    "any_order": {"any_order": True},
}


class SharedEntry(Section):
    forbid: Entries = []
    private: Wordings = ()
    checks: Wordings = ()
    lookups: Annotated[Literal["required", "optional"], ANY_CASE] | None = None


class ToolEntry(Section):
    kind: Annotated[Literal["lookup", "action", "free"], ANY_CASE] | None = None
    confirm: bool = False
    arguments: dict[str, Annotated[Literal["text", "note", "id", "ignored", "any_case", "any_order"], ANY_CASE]] = {}


@dataclass(frozen=True)
class SharedRules:
    forbid: tuple[Pattern, ...] = ()
    private: tuple[str, ...] = ()
    checks: tuple[OwnCheck, ...] = ()
    lookups: str = "required"

    def extended(self, entry: SharedEntry, reader: TurnReader) -> Self:
        return replace(
            self,
            forbid=(*self.forbid, *reader.patterns(entry.forbid, "forbid")),
            private=(*self.private, *entry.private),
            checks=tuple(dict.fromkeys([*self.checks, *_checks(entry.checks, reader.calls.document)])),
            lookups=entry.lookups or self.lookups,
        )

    def applied(self, turn: ParsedTurn, specs: Mapping[str, ToolSpec]) -> ParsedTurn:
        def is_needless(spec: ToolSpec) -> bool:
            return spec.free or (self.lookups == "optional" and not spec.is_action)

        calls = [replace(call, optional=True) if is_needless(specs[call.name]) else call for call in turn.calls]
        forbid, private = (*turn.rules.forbid, *self.forbid), (*turn.rules.private, *self.private)
        return replace(turn, calls=calls, rules=turn.rules.replace(forbid=forbid, private=private))


def _checks(names: tuple[str, ...], document: Document) -> Iterator[OwnCheck]:
    """A module is looked for beside the file that names it, and then one folder up."""
    folder = Path(document.origin).resolve().parent
    for name in names:
        if name.casefold() == REVIEW.name:
            yield REVIEW
            continue
        module, _, function = name.rpartition(":")
        relative = module if module.endswith(".py") else f"{module.replace('.', '/')}.py"
        files = (home / relative for home in (folder, folder.parent))
        if not module or not (file := next(filter(Path.is_file, files), None)):
            fix = f"There is no {relative} beside this file." if module else "Write it as module:function."
            raise document.error(("checks",), f"the check '{name}' cannot be found. {fix}")
        try:
            (check := OwnCheck(name=f"{module}:{function}", file=str(file))).load()
        except InputError as error:
            raise document.error(("checks",), str(error)) from None
        yield check


def tool_entries(specs: Mapping[str, ToolSpec], section: Any, document: Document) -> list[tuple[str, Place, ToolEntry]]:
    """Each entry of a world's `tools` section, with its tool's name and its place."""
    if not isinstance(section, dict):
        raise document.error(("tools",), "must give each tool's name, with its `kind`, `confirm` or `arguments`.")
    resolve, entries = CallReader(document, specs).resolve, list[tuple[str, Place, ToolEntry]]()
    for written, given in section.items():
        place = ("tools", written)
        entries.append((resolve(written, specs, "tool", place), place, document.parse(ToolEntry, given or {}, place)))
    return entries


def with_tool_entries(
    specs: Mapping[str, ToolSpec], entries: list[tuple[str, Place, ToolEntry]], document: Document
) -> dict[str, ToolSpec]:
    """The tools, as the entries say that they are to be judged."""
    resolve, amended = CallReader(document, specs).resolve, dict(specs)
    for name, place, entry in entries:
        spec = specs[name]
        comparisons, known = dict(spec.comparisons), spec.parameters.get("properties", {})
        for argument, how in entry.arguments.items():
            top, dot, inner = argument.partition(".")
            path = resolve(top, known, f"{spec.name} argument", (*place, "arguments", argument)) + dot + inner
            comparisons[path] = replace(comparisons.get(path, Compare()), **_COMPARISONS[how])
        spec = spec.replace(comparisons=comparisons, confirm=entry.confirm or spec.confirm)
        if entry.kind:
            role = spec.needs_role if spec.needs_role == "admin" else "write" if entry.kind == "action" else "read"
            spec = spec.replace(is_action=entry.kind == "action", free=entry.kind == "free", needs_role=role)
        amended[spec.name] = spec
    return amended
