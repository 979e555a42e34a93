"""Writes results as JUnit XML for CI servers, and as CSV for spreadsheets."""

import csv
import io
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import quoteattr

from tooltalk_sim.errors import printable
from tooltalk_sim.report import text
from tooltalk_sim.report.saved import OUTCOME_NAMES, SavedRun
from tooltalk_sim.runs.entries import NOT_PLAYED, AttemptId
from tooltalk_sim.runs.folder import JOURNAL
from tooltalk_sim.scoring.results import Result

_COUNTS = ("predictions", "references", "matches", "actions", "incorrect_actions")
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def _problems(result: Result, run: SavedRun) -> str:
    return "\n".join(f"{place}: {reason}" for place, reason in text.problems(result, run.task(result.conversation)))


def _is_unplayed(result: Result) -> bool:
    return all(turn.error == NOT_PLAYED.message for turn in result.turns)


def _seconds(run: SavedRun) -> dict[AttemptId, float]:
    """By attempt, how long the endpoint took to answer. A run may have been kept without its journal."""
    if not (run.folder.path / JOURNAL).exists():
        return {}
    with run.folder.journal() as journal:
        return {
            result.id: sum(
                reply.exchange.latency_s or 0
                for turn in result.turns
                for reply in journal.played(result.id, turn.index).replies
                if reply.exchange
            )
            for result in run.results()
        }


def junit_xml(runs: Sequence[SavedRun]) -> Iterator[bytes]:
    """An attempt is a test case. An unmeasured one is an error, so that it is never read as a pass.

    One that --stop-early had no need of is skipped.
    """
    yield b'<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n'
    for number, run in enumerate(runs):
        summary, seconds = run.folder.summary(), _seconds(run)
        attempts, measured, passed = (summary["counts"][key] for key in ("attempts", "measured", "passed"))
        name = quoteattr(printable(summary["model"]))
        spared = {r.id for r in run.results() if _is_unplayed(r)} if summary.get("stopped_early") else set()
        errors = attempts - measured - len(spared)
        totals = f'tests="{attempts}" failures="{measured - passed}" errors="{errors}" skipped="{len(spared)}"'
        started = quoteattr(printable(run.manifest.created.removesuffix("+00:00")))
        facts = f'id="{number}" package="tooltalk-sim" hostname="localhost" timestamp={started}'
        yield f'<testsuite name={name} {totals} time="{sum(seconds.values()):.3f}" {facts}>\n<properties/>\n'.encode()
        for result in run.results():
            subset = run.task(result.conversation).subset or "conversations"
            case = Element("testcase", classname=printable(subset), name=printable(str(result.id)))
            case.set("time", f"{seconds.get(result.id, 0):.3f}")
            if result.id in spared:
                SubElement(case, "skipped", message=summary["stopped"])
            elif not result.success:
                problems = printable(_problems(result, run))
                tag, kind = ("failure", result.failures[0].cause) if result.failures else ("error", "unmeasured")
                SubElement(case, tag, type=kind, message=problems.partition("\n")[0]).text = problems
            yield tostring(case, encoding="unicode").encode() + b"\n"
        yield b"<system-out/>\n<system-err/>\n</testsuite>\n"
    yield b"</testsuites>\n"


def csv_table(runs: Sequence[SavedRun]) -> Iterator[bytes]:
    """A row for each attempt. The byte order mark makes Excel read it as UTF-8."""
    yield _line(["model", "id", "conversation", "trial", "outcome", *_COUNTS, "tags", "causes", "reasons"], "utf-8-sig")
    for run in runs:
        for result in run.results():
            yield _line(
                [
                    run.manifest.settings["model"],
                    *(result.id, result.conversation, result.trial, OUTCOME_NAMES[result.success]),
                    *(getattr(result, count) for count in _COUNTS),
                    " ".join(run.task(result.conversation).tags),
                    " ".join(dict.fromkeys(failure.cause for failure in result.failures)),
                    _problems(result, run),
                ]
            )


def _line(cells: Sequence[str | int], encoding: str = "utf-8") -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerow(_inert(c) if isinstance(c, str) else c for c in cells)
    return buffer.getvalue().encode(encoding)


def _inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
