"""Prints the tools, or their schemas."""

import json

from tooltalk_sim.cli.output import Exit
from tooltalk_sim.datasets.folder import toolbox_of
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.report.terminal import console, table
from tooltalk_sim.settings.commands import ToolsSettings


def run(settings: ToolsSettings) -> Exit:
    toolbox, name = toolbox_of(settings), settings.name
    specs = [toolbox.specs[tool] for tool in toolbox.names_in(toolbox.own or toolbox.plugins)]
    if name and not (specs := [spec for spec in toolbox.specs.values() if name in (spec.name, spec.plugin)]):
        raise InputError(f"There is no tool or plugin '{name}'. {suggest(name, [*toolbox.specs, *toolbox.plugins])}")
    if name or settings.json:
        print(json.dumps([Prompting().tool(spec) for spec in specs], indent=2))
    else:
        rows = [(s.plugin, s.name, "action" if s.is_action else "look-up", s.needs_role, s.description) for s in specs]
        console().print(table(("Plugin", "Tool", "Kind", "Role", "Description"), rows))
    return Exit.DONE
