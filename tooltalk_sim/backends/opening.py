"""Makes the environment that a world file's `backend` section describes."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from tooltalk_sim.backends.pool import Pool
from tooltalk_sim.backends.recorded import RealCalls, Recorded
from tooltalk_sim.backends.sandbox import Sandbox
from tooltalk_sim.backends.sandboxed import Sandboxed
from tooltalk_sim.backends.section import BackendSection
from tooltalk_sim.backends.specs import specs_of
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, read_json
from tooltalk_sim.jsontext import Json, as_object
from tooltalk_sim.settings.groups import DataSource
from tooltalk_sim.world.calls import PluginFaultError
from tooltalk_sim.world.environment import Environment, opened_once


def open_backend(given: Json, document: Document, settings: DataSource) -> Environment:
    section = document.parse(BackendSection, given, ("backend",))
    folder = Path(document.origin).parent / section.folder
    if not folder.is_dir():
        raise document.error(("backend", "folder"), f"there is no folder {folder}. Check the path.")
    try:
        key = section.model_dump_json(), folder.resolve()
        return opened_once(key, partial(_environment, section, folder.absolute(), settings))
    except (InputError, PluginFaultError) as error:
        raise document.error(("backend",), str(error)) from None


def _environment(section: BackendSection, folder: Path, settings: DataSource) -> Environment:
    real_calls = getattr(settings, "real_calls", None)
    if real_calls and (section.is_sandboxed or section.schemas):
        raise InputError("--real-calls is for functions or a server with no sandbox. Drop the flag.")
    if section.schemas:
        return Recorded(specs_of(_listed(read_json(folder / section.schemas)))[0], could_run=False)
    if os.name != "posix":
        raise InputError("a back end can be run on Linux and macOS only. Use `schemas`, or WSL.")
    make = partial(Sandbox, section, folder, settings.tool_timeout)
    if section.is_sandboxed:
        return Sandboxed(make, 1 if section.is_remote else section.sandboxes)
    if not real_calls:
        with closing(make((), is_called=False)) as sandbox:
            sandbox.open()
            return Recorded(specs_of(sandbox.tools)[0], could_run=True)
    with (pool := Pool(partial(make, ()), section.sandboxes)).lent() as sandbox:
        specs, own_names = specs_of(sandbox.tools)
    return Recorded(specs, RealCalls(pool, own_names, real_calls == "all"), could_run=True)


def _listed(document: Document) -> Iterator[Json]:
    """In OpenAI's form, or as Anthropic's API or an MCP server lists them."""
    tools = document.data.get("tools") if isinstance(document.data, dict) else document.data
    for number, entry in enumerate(tools if isinstance(tools, list) else [None]):
        tool = as_object(as_object(entry).get("function", entry))
        if not isinstance(tool.get("name"), str) or not isinstance(tool.get("description") or "", str):
            fix = "Give a list of tools, each with a name, a description and parameters."
            raise document.error((), f"entry {number + 1} is not a tool. {fix}")
        parameters = tool.get("parameters") or tool.get("input_schema") or tool.get("inputSchema")
        yield tool | {"parameters": parameters, "read_only": as_object(tool.get("annotations")).get("readOnlyHint")}
