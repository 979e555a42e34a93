"""Runs `check`, and prints its problems."""

import json
from dataclasses import asdict

from rich.text import Text

from tooltalk_sim.authoring.check import Checked, check
from tooltalk_sim.cli.output import Exit
from tooltalk_sim.datasets.editor_schema import editor_schema
from tooltalk_sim.datasets.folder import toolbox_of
from tooltalk_sim.errors import counted
from tooltalk_sim.report.terminal import console, plain
from tooltalk_sim.scoring.results import Cause
from tooltalk_sim.settings.commands import CheckSettings

_COLOURS = {"error": "red", "warning": "yellow"}


def run(settings: CheckSettings) -> Exit:
    if settings.schema:
        print(json.dumps(editor_schema(toolbox_of(settings), Cause), indent=2))
        return Exit.DONE
    checked = check(settings)
    if settings.json:
        print(json.dumps({"errors": checked.errors, "warnings": checked.warnings, **asdict(checked)}, indent=2))
    else:
        _print(checked)
    return Exit.NOT_MET if checked.errors else Exit.DONE


def _print(checked: Checked) -> None:
    out = console()
    for problem in checked.problems:
        place = plain(f"{problem.place}: ", "bold")
        severity = plain(f"{problem.severity}: ", _COLOURS[problem.severity])
        out.print(Text.assemble(place, severity, plain(" ".join(problem.message.split()))), soft_wrap=True)
    scope = f"{counted(checked.conversations, 'conversation')} and {counted(checked.tools, 'tool')}"
    verdict = f"{counted(checked.errors, 'error')}, {counted(checked.warnings, 'warning')}"
    out.print(plain(f"Checked {scope}: {verdict}.", "bold"))
