"""Finds what keeps a model from calling a tool rightly, or an endpoint from accepting its schema."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from tooltalk_sim.authoring.check.problem import Problem
from tooltalk_sim.errors import InputError, complaint
from tooltalk_sim.files import read_text
from tooltalk_sim.jsontext import Json, as_object, dumps
from tooltalk_sim.usercode import import_file
from tooltalk_sim.world.plugins import Plugin, Toolbox, plugin_files
from tooltalk_sim.world.tool import Tool

_LONGEST_DESCRIPTION = 1024
_PORTABLE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_NAMES_A_MOMENT = re.compile(r"(^|_)(date|time|datetime|timestamp)$", re.IGNORECASE)
_SHOWS_A_FORMAT = re.compile(
    r"""yyyy|hh:mm|ddd|\d|["'`]\S+["'`]|e\.g\."""
    r"|\b(such as|like|example|format|digits?|letters?|email address(es)?|urls?|uuids?)\b",
    re.IGNORECASE,
)
_ORDINARY_TEXTS = ("Some text", "text")


def unloadable(paths: Sequence[Path], error: InputError) -> list[Problem]:
    """Why each of the plugins does not load; or `error`, if they fail only together."""
    problems = []
    for file in (file for path in paths for file in plugin_files(path)):
        try:
            Plugin.of(file.stem, import_file(file))
        except InputError as own_error:
            problems.append(Problem.of(own_error, "plugin", file))
    return problems or [Problem.of(error, "plugin", paths[0])]


def warning(kind: str, tool: str, message: str, toolbox: Toolbox, world_file: str) -> Problem:
    """At the tool's definition or, for a back end's, at the world file."""
    place = _definition(toolbox.tools[tool]) if tool in toolbox.tools else (world_file, None)
    return Problem("warning", kind, *place, f"{tool}: {message}")


def findings(tool: type[Tool] | None, shown: Json, *, is_covered: bool) -> Iterator[tuple[str, str]]:
    """`shown` is the tool's name, description and parameters, as a model gets them. A back end's has no class."""
    if not shown["description"]:
        yield "no_description", "it has no description. Say what it does."
    if len(shown["description"]) > _LONGEST_DESCRIPTION:
        limit = f"{_LONGEST_DESCRIPTION:,} characters"
        yield "unportable_schema", f"its description is over {limit}, which some endpoints refuse. Shorten it."
    for name, given in shown["parameters"]["properties"].items():
        schema = as_object(given)
        # A back end's schemas are shown as they are in use, so they have suited its owner's endpoint.
        for path, part in _parts(name, schema) if tool else ():
            yield from (("unportable_schema", f"'{path}' {fault}") for fault in _unportable(path, part))
        if not schema.get("description", "").strip() and (tool or f"{name}:" not in shown["description"]):
            yield "no_description", f"'{name}' has no description. Say what it is, in a Field or under `Args:`."
        if tool and (demand := _unstated_format(tool, name, schema)):
            yield "no_format", f"'{name}' {demand}, and its description shows no format. Add it, or an example."
    if not is_covered:
        yield "uncovered_tool", "no conversation calls it. Write one, or draft some with `generate`."


def _parts(path: str, schema: Json) -> Iterator[tuple[str, Json]]:
    yield path, schema
    if "items" in schema:
        yield from _parts(f"{path}[]", schema["items"])
    for name, inner in schema.get("properties", {}).items():
        yield from _parts(f"{path}.{name}", inner)


def _unportable(path: str, schema: Json) -> Iterator[str]:
    if not path.endswith("]") and not _PORTABLE_NAME.fullmatch(path.rpartition(".")[2]):
        yield "has a name that some endpoints refuse. Use up to 64 ASCII letters, digits and _."
    if "type" not in schema:
        yield "has no single type, which some endpoints refuse. Give it one, in place of a union, a tuple or Any."
    elif schema["type"] == "object" and not schema["properties"]:
        yield "is an object with no named fields, which some endpoints refuse. Use a model, or a list of them."
    elif "enum" in schema and schema["type"] != "string":
        yield "has choices that are not text, which some endpoints refuse. Make them text."


def _unstated_format(tool: type[Tool], name: str, schema: Json) -> str | None:
    """A validator's demands are not in the schema, so a model learns of them from the description or an error."""
    element = schema.get("items", schema)
    is_stated = element.keys() & {"enum", "pattern", "format"}
    if element.get("type") != "string" or is_stated or _SHOWS_A_FORMAT.search(schema.get("description", "")):
        return None
    refusals = [_refusal(tool, name, [text] if "items" in schema else text) for text in _ORDINARY_TEXTS]
    if all(refusals):
        return refusals[0]
    return "seems to be a date or a time" if _NAMES_A_MOMENT.search(name) else None


def _refusal(tool: type[Tool], name: str, value: object) -> str | None:
    # A plugin's validator may not expect the other arguments to be missing, and that is no fault of its own.
    with suppress(Exception):
        try:
            tool.model_validate_json(dumps({name: value}), strict=True)
        except ValidationError as error:
            return next((complaint(problem) for problem in error.errors() if problem["loc"][:1] == (name,)), None)
    return None


def _definition(tool: type[Tool]) -> tuple[str, int | None]:
    """Its file and line. `inspect` cannot find a class that was made from a function."""
    file = getattr(sys.modules.get(tool.__module__), "__file__", None)
    if file is None:
        return tool.__module__, None
    source = read_text(Path(file))
    found = re.search(rf"^[ \t]*(class|def|async def) {tool.__name__}\b", source, re.MULTILINE)
    return file, source.count("\n", 0, found.start()) + 1 if found else None
