"""Compare runs on the conversations that all of them measured: is one really better?"""

from __future__ import annotations

import json

from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, format_of, path
from tooltalk_sim.jsontext import Json

_SUFFIXES = {".md": "markdown", ".json": "json", ".html": "html"}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("base", type=path, metavar="BASE", help="the run to compare with")
    add("others", type=path, nargs="+", metavar="OTHER")
    add("--format", choices=("terminal", *_SUFFIXES.values()), help="default: by the ending of --out, or terminal")
    add("--out", type=path, metavar="FILE", help="write the comparison here, as well as showing it")
    add("--fail-on-regression", action="store_true", help="exit 1 if a run is significantly worse than BASE")


def run(options: Options) -> Exit:
    from tooltalk_sim.report.comparison import comparison_document
    from tooltalk_sim.report.document import print_document
    from tooltalk_sim.report.terminal import console
    from tooltalk_sim.runner.compare import compare
    from tooltalk_sim.runner.export import write_file

    comparison = compare([options["base"], *options["others"]])
    kind = format_of(options, _SUFFIXES, "terminal")
    if "out" in options:
        say(f"Wrote {write_file(options['out'], [_rendered(comparison, kind).encode()])}")
    if "out" in options or kind == "terminal":
        print_document(comparison_document(comparison), console())
    else:
        print(_rendered(comparison, kind), end="")
    return _gate(comparison) if options.get("fail_on_regression") else Exit.DONE


def _rendered(comparison: Json, kind: str) -> str:
    from tooltalk_sim.report.comparison import comparison_document
    from tooltalk_sim.report.document import as_html, as_markdown

    if kind == "json":
        return json.dumps(comparison, indent=2) + "\n"
    blocks = comparison_document(comparison)
    return as_html(blocks, "Comparison") if kind == "html" else as_markdown(blocks)


def _gate(comparison: Json) -> Exit:
    from tooltalk_sim.runner.compare import regressions

    if incomplete := [run["name"] for run in comparison["runs"] if not run["complete"]]:
        say(f"Gate not met: {incomplete[0]} is incomplete. Resume it, and compare again.")
        return Exit.INCOMPLETE
    for regression in (found := list(regressions(comparison))):
        say(f"Gate not met: {regression}.")
    if not found:
        say("Gate met: no metric is significantly worse.")
    return Exit.NOT_MET if found else Exit.DONE
