"""Reads the `--tool-docs` file, which gives tools other names and descriptions with no change to their code."""

from collections.abc import Mapping
from pathlib import Path

from tooltalk_sim.datasets.call_entry import CallReader
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.files import Section
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import LEGAL_TOOL_NAME
from tooltalk_sim.world.spec import ToolSpec


class _Override(Section):
    name: str | None = None
    description: str | None = None
    arguments: dict[str, str] = {}


def read_tool_docs(path: Path, specs: Mapping[str, ToolSpec]) -> Json:
    document = read_yaml(path)
    if not isinstance(document.data, dict):
        raise document.error((), "must map each tool's name to its description, or to name, description, arguments.")
    resolve, overrides, taken = CallReader(document, specs).resolve_keys, {}, set(specs)
    for tool, written in resolve(document.data, specs, "tool", ()).items():
        entry = document.data[written]
        override = document.parse(_Override, {"description": entry} if isinstance(entry, str) else entry, (written,))
        if override.name not in (None, tool):
            if override.name in taken or not LEGAL_TOOL_NAME.fullmatch(override.name or ""):
                raise document.error((written, "name"), "a name must be unused, and up to 64 ASCII letters and digits.")
            taken.add(override.name or "")
        known = specs[tool].parameters["properties"]
        spellings = resolve(override.arguments, known, f"{tool} argument", (written, "arguments"))
        arguments = {name: " ".join(override.arguments[key].split()) for name, key in spellings.items()}
        description = override.description and " ".join(override.description.split())
        tidied = override.model_copy(update={"description": description, "arguments": arguments})
        overrides[tool] = tidied.model_dump(exclude_defaults=True)
    return overrides
