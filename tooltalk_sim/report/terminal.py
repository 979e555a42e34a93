"""Prints a run's summary and its list of attempts in a terminal or a pipe."""

import sys
from collections.abc import Iterable, Sequence
from itertools import islice

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tooltalk_sim.errors import counted, printable, shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report import figures, text
from tooltalk_sim.report.links import unlinked
from tooltalk_sim.report.saved import SavedRun, outcomes_of
from tooltalk_sim.scoring.results import Result

_PIPED_WIDTH = 120
_MOST_REASONS = 3
_MOST_FINDINGS = 10

OUTCOMES = {True: ("PASS", "green"), False: ("FAIL", "red"), None: ("UNMEASURED", "yellow")}
COLOURS = {"": "", "good": "green", "bad": "red", "warning": "yellow"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which means a failed gate.


def console() -> Console:
    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    return _Console(markup=False, highlight=False, emoji=False, width=width)


def plain(content: str, style: str = "") -> Text:
    return Text(printable(content), style)


def table(headers: Sequence[str], rows: Iterable[Sequence[str | Text]], numeric: Sequence[int] = ()) -> Table:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headers))
    for position, header in enumerate(headers):
        grid.add_column(plain(header), justify="right" if position in numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(plain(cell) if isinstance(cell, str) else cell for cell in row))
    return grid


def print_summary(summary: Json, out: Console) -> None:
    out.print(plain(unlinked(figures.heading(summary)), "bold"), "", sep="\n", soft_wrap=True)
    if unsafe := summary["counts"].get("unsafe_attempts"):
        note = f"Unsafe: {unsafe:,} of {summary['attempts']:,} made an unsafe call, which need not fail a turn."
        out.print(plain(f"{note} To list them, give `inspect` --outcome unsafe.\n", "red"), soft_wrap=True)
    rows = [(row.name, row.value, row.interval, unlinked(row.count)) for row in figures.metric_rows(summary)]
    out.print(table(("Metric", "Value", "95% interval", "Count"), rows, numeric=(1,)))
    failures = [("Worst slices", figures.worst_slices(summary)), ("Causes", text.tallies(summary["causes"]))]
    if facts := [(name, unlinked(fact)) for name, fact in (*failures, *figures.further_facts(summary)) if fact]:
        out.print("", table(("", ""), facts))
    if groups := summary.get("findings"):
        out.print("", table(("Times", "Finding", "For example"), map(_finding, groups[:_MOST_FINDINGS]), numeric=(0,)))
        if rest := sum(summary["causes"].values()) - sum(group["count"] for group in groups[:_MOST_FINDINGS]):
            out.print(f"The report has {counted(rest, 'more finding')}.")
    for by in ("hazard", "level", "family"):
        if parts := sorted(summary.get(f"by_{by}", {}).items(), key=lambda item: item[1]["success_rate"] or 0):
            slices = [
                (name, f"{part['passed']:,} of {part['measured']:,}", _usual_causes(part)) for name, part in parts
            ]
            out.print("", table((by.capitalize(), "Passed", "Usual causes"), slices, numeric=(1,)))
    for sentence in islice(figures.unmeasured(summary), _MOST_REASONS):
        out.print(plain(f"\n{unlinked(sentence)}", "yellow"), soft_wrap=True)
    if count := summary.get("by_wording_alone"):
        note = (
            f"By wording alone: {counted(count, 'verdict')}. To have a model read those texts, add --judge-model nli."
        )
        out.print(plain(f"\n{note}"), soft_wrap=True)
    for warning in summary["warnings"]:
        out.print(plain(f"\nWarning: {warning}", "yellow"), soft_wrap=True)


def _finding(group: Json) -> tuple[str, str, str]:
    first = group["examples"][0]
    number = first["turn"] // 2 + 1  # A log's turns have the indexes 1, 3, 5.
    example = f"{shorten(str(first['id']))}, turn {number}: {shorten(first['reason'], 200)}"
    return f"{group['count']:,}", text.finding_name(group), example


def _usual_causes(part: Json) -> str:
    return text.tallies(dict(list(part["causes"].items())[:_MOST_REASONS]))


def outcome_of(result: Result) -> Text:
    unsafe = [(" UNSAFE", "bold red")] * ("unsafe" in outcomes_of(result))
    return Text.assemble(OUTCOMES[result.success], *unsafe)


def print_attempts(results: Iterable[Result], saved: SavedRun, out: Console) -> int:
    """A line for each attempt and one for each thing that went wrong in it. Returns how many attempts."""
    count = 0
    for count, result in enumerate(results, 1):  # noqa: B007
        lines = Text.assemble(outcome_of(result), " ", plain(str(result.id), "bold"))
        if not str(result.id).startswith(result.conversation):
            lines.append(plain(f" ({result.conversation})"))
        for place, reason in text.problems(result, saved.task(result.conversation)):
            lines.append(plain(f"\n  {place}: ", "dim")).append(plain(shorten(reason, 300)))
        out.print(lines, soft_wrap=True)
    return count
