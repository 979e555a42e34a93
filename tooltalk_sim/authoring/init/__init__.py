"""`init`: looks at a user's back end, and writes its world file and a first conversation."""

import os
import re
from pathlib import Path

from tooltalk_sim.authoring.init.conversation import first_conversation
from tooltalk_sim.authoring.init.guessing import guessed_backend
from tooltalk_sim.datasets.world_file import build_world
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.settings.commands import InitSettings
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.schema_shapes import shapes
from tooltalk_sim.world.spec import ToolSpec

TO_CONFIRM = "# CONFIRM:"

_READS = re.compile(
    r"(get|list|search|find|read|look_?up|query|fetch|show|describe|count|view)(?![a-z])(?!.*(_or_|_and_|Or[A-Z]))"
)
_PROSE = re.compile(r"(^|_)(reason|notes?|body|message|comment|description|text|summary|subject|title|content)$")
_DOUBTS = {
    "functions": "these, and only these, are what a model may call",
    "errors": "a model may read these exceptions",
    "start": "this runs your server on $PORT",
    "sqlite": "your back end opens the database that this variable names, and the seed holds no private data",
}
_NO_SANDBOX = (
    f"{TO_CONFIRM} there is no sandbox, so no tool runs and each look-up needs `returns`. For one, add under backend:\n"
    "#   sqlite: {seed: seed.sql, env: DATABASE_PATH}\n"
    "# or, for any other store, `hooks`.\n"
)


def init(settings: InitSettings) -> list[Path]:
    files = [settings.out / "world.yaml", settings.out / "first.yaml"]
    if taken := [path for path in files if path.exists()]:
        raise InputError(f"{taken[0]}: is already there. Choose another --out.")
    backend, folder = guessed_backend(settings)
    origin, toolbox = str(folder / files[0].name), Toolbox()
    try:
        specs = build_world([Document(origin, {"backend": backend})], toolbox).toolbox.specs
    except InputError as error:
        raise InputError(f"{settings.source}: {str(error).removeprefix(f'{origin}: ')}") from None
    # A server that marks any tool as read-only has said which are not.
    is_told = any(not spec.is_action for spec in specs.values())
    tools = {name: entry for name, spec in specs.items() if (entry := _tool_entry(spec, is_told=is_told))}
    conversation = first_conversation(build_world([Document(origin, {"backend": backend, "tools": tools})], toolbox))
    home = {"folder": os.path.relpath(folder, settings.out)}
    texts = _world_text(home | backend, tools), conversation
    return [write_file(path, [text.encode()]) for path, text in zip(files, texts, strict=True)]


def _tool_entry(spec: ToolSpec, *, is_told: bool) -> Json:
    if not spec.is_action:
        return {}
    if not is_told and _READS.match(spec.name[:1].lower() + spec.name[1:]):
        return {"kind": "lookup"}
    prose = {
        name: "text"
        for name, schema in spec.parameters["properties"].items()
        if _PROSE.search(name.casefold())
        and any(shape.get("type") == "string" and "enum" not in shape for shape in shapes(schema, spec.parameters))
    }
    return {"kind": "action"} | ({"arguments": prose} if prose else {})


def _world_text(backend: Json, tools: Json) -> str:
    lines = ["backend:\n"]
    for key, value in backend.items():
        lines += [f"  {TO_CONFIRM} {_DOUBTS[key]}.\n"] if key in _DOUBTS else []
        lines += (f"  {line}\n" for line in yaml_text({key: value}, inline=False).splitlines())
    if not backend.keys() & {"sqlite", "schemas"}:
        lines.append(_NO_SANDBOX)
    if tools:
        lines += (
            f"\n{TO_CONFIRM} a `lookup` only reads, and `text` may be worded freely. Both are guessed from names.\n",
            "# Add `confirm: true` to an action that the user must agree to first.\n",
            yaml_text({"tools": tools}),
        )
    return "".join(lines)
