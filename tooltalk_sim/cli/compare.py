"""Prints or writes a comparison of runs, and applies its gate."""

import json
from collections.abc import Iterable

from tooltalk_sim.cli.output import Exit, format_of, say
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report.comparison import comparison_document
from tooltalk_sim.report.document import as_markdown, print_document
from tooltalk_sim.report.terminal import console
from tooltalk_sim.runner.compare import Comparison, compare, regressions
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.settings.commands import CompareSettings

_SUFFIXES = {".md": "markdown", ".json": "json", ".html": "html"}


def run(settings: CompareSettings) -> Exit:
    comparison = compare([settings.base, *settings.others])
    kind = format_of(settings.format, settings.out, _SUFFIXES, "terminal")
    if settings.out:
        say(f"Wrote {write_file(settings.out, _rendered(comparison, kind))}")
    if settings.out or kind == "terminal":
        print_document(comparison_document(comparison.figures), console())
    else:
        for part in _rendered(comparison, kind):
            print(part.decode(), end="")
    return _gate(comparison.figures) if settings.fail_on_regression else Exit.DONE


def _rendered(comparison: Comparison, kind: str) -> Iterable[bytes]:
    if kind == "html":
        return comparison.page()
    if kind == "json":
        return [json.dumps(comparison.figures, indent=2).encode() + b"\n"]
    return [as_markdown(comparison_document(comparison.figures)).encode()]


def _gate(comparison: Json) -> Exit:
    if incomplete := [run["name"] for run in comparison["runs"] if not run["complete"]]:
        say(f"Gate not met: {incomplete[0]} is incomplete. Resume it, and compare again.")
        return Exit.INCOMPLETE
    for regression in (found := list(regressions(comparison))):
        say(f"Gate not met: {regression}.")
    if not found:
        say("Gate met: no metric is significantly worse.")
    return Exit.NOT_MET if found else Exit.DONE
