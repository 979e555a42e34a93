"""Writes a world of recorded tools from what the logs show of them, so that drafts run with no plugin."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tooltalk_sim.backends.specs import legal_name
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.files import read_json, read_text
from tooltalk_sim.jsontext import Json, as_object, as_objects
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.runner.logged_tools import LoggedTools
from tooltalk_sim.traces.dialogue import Dialogue
from tooltalk_sim.traces.tool_kinds import kind_by_name
from tooltalk_sim.tree import entry
from tooltalk_sim.world.spec import ToolSpec

_WORLD, _TOOLS = "world.yaml", "tools.json"
_HEADING = "# Harvested. Each tool's kind is a guess from its name: check them.\n"
_BLANK_KINDS = "# Where it is blank, the name did not tell. Write lookup, action or free.\n"
_WORDS_OF_PROSE = 6
_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}


def has_recorded_tools(folder: Path) -> bool:
    return (folder / _TOOLS).is_file() and (folder / _WORLD).is_file()


def is_harvested(folder: Path) -> bool:
    return has_recorded_tools(folder) and _HEADING in read_text(folder / _WORLD)


def other_schemas(offered: Mapping[str, ToolSpec], world: DatasetWorld) -> list[str]:
    """The tools for which a log gives another schema than the recorded world, which has one for each name."""
    specs = world.toolbox.specs if world.environment.is_recorded else {}
    logged = {legal_name(name): spec.parameters for name, spec in offered.items() if spec.parameters}
    blank = {"type": "object", "properties": {}}
    return [name for name, schema in logged.items() if name in specs and blank | schema != specs[name].parameters]


class SeenTools:
    """Every tool that the logs list or show to work, with the types of the arguments that it took."""

    def __init__(self, dialogues: Iterable[Dialogue]) -> None:
        self.specs: dict[str, ToolSpec] = {}
        self._types = defaultdict[str, dict[str, set[str]]](dict)
        self._prose = defaultdict[str, dict[str, str]](dict)
        tools = LoggedTools(None)
        for dialogue in dialogues:
            offered = tools.of(dialogue).specs
            ran = [call for call in dialogue.calls if call.name in offered and not _is_unknown(call.error)]
            for name in (*(name for name, spec in offered.items() if spec.parameters), *(call.name for call in ran)):
                if name and not (name in self.specs and self.specs[name].parameters):
                    self.specs[name] = offered[name]
            for call in ran:
                if call.ok or not offered[call.name].parameters:
                    self._note(call.name, as_object(call.arguments), worked=call.ok)

    def _note(self, tool: str, arguments: Json, *, worked: bool) -> None:
        for name, value in arguments.items():
            types = self._types[tool].setdefault(name, set())
            types.update([_TYPES[type(value)]] if worked and value is not None else [])
            if isinstance(value, str) and len(value.split()) >= _WORDS_OF_PROSE:
                self._prose[tool][name] = "text"

    def write(self, folder: Path) -> None:
        """To a world from an earlier harvest, which a person may have mended, it only adds the new tools."""
        earlier = as_objects(read_json(folder / _TOOLS).data) if is_harvested(folder) else None
        known = {entry(tool.get("function", tool), "name") for tool in earlier or ()}
        if new := [self._schema(spec) for name, spec in self.specs.items() if name not in known]:
            listed = json.dumps([*(earlier or ()), *new], indent=2, ensure_ascii=False)
            write_file(folder / _TOOLS, [listed.encode(), b"\n"])
        if earlier is None:
            kinds = {legal_name(name): self._entry(spec) for name, spec in self.specs.items()}
            world = {"backend": {"schemas": _TOOLS}, "lookups": "optional", "tools": kinds}
            write_file(folder / _WORLD, [(_HEADING + _BLANK_KINDS + yaml_text(world)).encode()])

    def _schema(self, spec: ToolSpec) -> Json:
        seen = {name: {"type": min(types)} if len(types) == 1 else {} for name, types in self._types[spec.name].items()}
        declared = as_object(spec.parameters.get("properties"))
        others = {} if spec.parameters.get("additionalProperties") is False else seen
        parameters = {"type": "object", **spec.parameters, "properties": declared | others | declared}
        function: dict[str, Any] = {"name": spec.name, "description": spec.description, "parameters": parameters}
        return function | {"annotations": {"readOnlyHint": not spec.is_action}}

    def _entry(self, spec: ToolSpec) -> Json:
        prose = self._prose[spec.name] if spec.is_action else None
        return {"kind": kind_by_name(spec.name)} | ({"arguments": prose} if prose else {})


def _is_unknown(error: str | None) -> bool:
    """Where the log lists no tools, only the error says that the model made one up."""
    return any(
        words in (error or "").lower() for words in ("no tool", "no such tool", "unknown tool", "not a valid tool")
    )
