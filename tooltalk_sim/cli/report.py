"""Writes saved runs out, and says where."""

from tooltalk_sim.cli.output import Exit, format_of, say
from tooltalk_sim.runner.export import export
from tooltalk_sim.settings.commands import ReportSettings

_SUFFIXES = {".html": "html", ".xml": "junit", ".csv": "csv"}


def run(settings: ReportSettings) -> Exit:
    for written in export(settings.runs, format_of(settings.format, settings.out, _SUFFIXES, "html"), settings.out):
        say(f"Wrote {written}")
    return Exit.DONE
