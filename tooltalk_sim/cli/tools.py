"""List the tools, or show their schemas as a model gets them."""

from __future__ import annotations

import json

from tooltalk_sim.cli import shared_flags
from tooltalk_sim.cli.output import Exit
from tooltalk_sim.cli.parsing import Options, Parser
from tooltalk_sim.errors import InputError, suggest


def add_arguments(parser: Parser) -> None:
    parser.add_argument("name", nargs="?", default=None, metavar="NAME", help="a tool or a plugin, to show its schemas")
    shared_flags.add_plugins_flag(parser.add_argument)
    parser.add_argument("--json", action="store_true", help="print the schemas, in the Chat Completions format")


def run(options: Options) -> Exit:
    from tooltalk_sim.play.prompting import Prompting
    from tooltalk_sim.report.terminal import console, table
    from tooltalk_sim.world.plugins import load_toolbox

    toolbox, name = load_toolbox(options.get("plugins", ())), options["name"]
    specs = [toolbox.specs[tool] for tool in toolbox.names_in(toolbox.own or toolbox.plugins)]
    if name and not (specs := [spec for spec in toolbox.specs.values() if name in (spec.name, spec.plugin)]):
        raise InputError(f"There is no tool or plugin '{name}'. {suggest(name, [*toolbox.specs, *toolbox.plugins])}")
    if name or options.get("json"):
        print(json.dumps([Prompting().tool(spec) for spec in specs], indent=2))
    else:
        rows = [(s.plugin, s.name, "action" if s.is_action else "look-up", s.needs_role, s.description) for s in specs]
        console().print(table(("Plugin", "Tool", "Kind", "Role", "Description"), rows))
    return Exit.DONE
