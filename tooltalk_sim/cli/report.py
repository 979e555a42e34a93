"""Write a saved run's HTML report again, or export it as JUnit XML or CSV."""

from __future__ import annotations

from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, format_of, path

_SUFFIXES = {".html": "html", ".xml": "junit", ".csv": "csv"}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("runs", type=path, nargs="+", metavar="RUN", help="run folders")
    add("--format", choices=list(_SUFFIXES.values()), help="default: by the ending of --out, or html")
    add("--out", type=path, metavar="FILE", help="one file for all the runs (default: one in each run's folder)")


def run(options: Options) -> Exit:
    from tooltalk_sim.runner.export import export

    for written in export(options["runs"], format_of(options, _SUFFIXES, "html"), options.get("out")):
        say(f"Wrote {written}")
    return Exit.DONE
