"""Find mistakes in conversations and tools, before any model is asked."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from tooltalk_sim.cli import shared_flags
from tooltalk_sim.cli.output import Exit
from tooltalk_sim.cli.parsing import Options, Parser, build, path
from tooltalk_sim.errors import counted

if TYPE_CHECKING:
    from tooltalk_sim.authoring.check import Checked

_COLOURS = {"error": "red", "warning": "yellow"}


def add_arguments(parser: Parser) -> None:
    add = shared_flags.add_data_flags(parser).add_argument
    add("--subset", metavar="NAME", help="only this folder of the dataset (default: all)")
    add("--conversation", action="append", metavar="NAME", help="only this one; may be repeated")
    add("--tool-docs", type=path, metavar="FILE", help="check the tools with these descriptions")
    add = parser.add_argument
    add("--json", action="store_true", help="print the problems as JSON")
    add("--schema", action="store_true", help="print a JSON Schema of conversation files for editors; check nothing")
    shared_flags.add_config_flag(add)
    parser.epilog = "With --plugins alone, only those tools are checked. Errors exit with 1, and warnings with 0."


def run(options: Options) -> Exit:
    from dataclasses import asdict

    if options.get("schema"):
        from tooltalk_sim.datasets.editor_schema import editor_schema
        from tooltalk_sim.scoring.results import Cause
        from tooltalk_sim.world.plugins import load_toolbox

        print(json.dumps(editor_schema(load_toolbox(options.get("plugins", ())), Cause), indent=2))
        return Exit.DONE
    from tooltalk_sim.authoring.check import Scope, check

    checked = check(build(Scope, options))
    if options.get("json"):
        print(json.dumps({"errors": checked.errors, "warnings": checked.warnings, **asdict(checked)}, indent=2))
    else:
        _print(checked)
    return Exit.NOT_MET if checked.errors else Exit.DONE


def _print(checked: Checked) -> None:
    from rich.text import Text

    from tooltalk_sim.report.terminal import console, plain

    out = console()
    for problem in checked.problems:
        place = plain(f"{problem.place}: ", "bold")
        severity = plain(f"{problem.severity}: ", _COLOURS[problem.severity])
        out.print(Text.assemble(place, severity, plain(" ".join(problem.message.split()))), soft_wrap=True)
    scope = f"{counted(checked.conversations, 'conversation')} and {counted(checked.tools, 'tool')}"
    verdict = f"{counted(checked.errors, 'error')}, {counted(checked.warnings, 'warning')}"
    out.print(plain(f"Checked {scope}: {verdict}.", "bold"))
