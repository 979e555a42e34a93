"""Turn logs into draft conversations or decision rows: failed calls, retries and flagged turns."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from tooltalk_sim.cli import shared_flags
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, build, output_path, path
from tooltalk_sim.errors import InputError, counted, printable

if TYPE_CHECKING:
    from tooltalk_sim.authoring.harvest.folder import SavedDraft


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("logs", nargs="*", type=path, default=[], metavar="LOG", help="an audit log, or an OpenAI-format chat log")
    add("--out", type=output_path, metavar="PATH", help="a folder, or a .jsonl file for rows (default: DATASET/drafts)")
    add("--all", dest="every_turn", action="store_true", help="every turn, not only those that went wrong")
    add("--dataset", type=path, metavar="DIR", help="the world to try drafts in (default: the one that --out is in)")
    shared_flags.add_plugins_flag(add)
    shared_flags.add_config_flag(add)


def run(options: Options) -> Exit:
    from tooltalk_sim.authoring.harvest import Harvest, harvested

    if not options["logs"]:
        raise InputError("Name a log to harvest. `chat --audit-log FILE` writes one.")
    out, as_rows = _destination(options)
    totals = Counter[str]()
    with harvested(build(Harvest, options, out=out, as_rows=as_rows)) as result:
        for problem in result.skipped.first:
            say(f"Skipped {problem}")
        for draft in result.drafts:
            totals[status := _status(draft)] += 1
            if status != "known":
                print(printable(f"{status:10}{draft.problem or draft.name}"))
    counts = ", ".join(f"{count:,} {status}" for status, count in totals.items())
    print(f"Picked {totals.total():,} of {counted(result.turns, 'turn')}{f': {counts}' if counts else ''}.")
    if result.skipped.count:
        say(f"Skipped {counted(result.skipped.count, 'record')} in all.")
    _advise(totals, out, as_rows=as_rows)
    return Exit.INCOMPLETE if totals["left out"] else Exit.DONE


def _destination(options: Options) -> tuple[Path, bool]:
    from tooltalk_sim.datasets.folder import usual_drafts_folder

    out: Path = options.get("out") or usual_drafts_folder(options.get("dataset"))
    as_rows = out.suffix.lower() == ".jsonl"
    if out.exists() and out.is_dir() == as_rows:
        raise InputError(f"{out}: conversations need a folder, and rows a .jsonl file. Choose another --out.")
    return out, as_rows


def _status(draft: SavedDraft) -> str:
    if draft.is_held:
        return "to mend" if draft.problem else "mended"
    return "left out" if draft.problem else "ready" if draft.is_new else "known"


def _advise(totals: Counter[str], out: Path, *, as_rows: bool) -> None:
    from tooltalk_sim.authoring.harvest.folder import TO_MEND

    if totals["ready"]:
        state = f"were added to {out}" if as_rows else "run in the dataset's world"
        say(f"Those that are ready {state}. Check each, and delete its `unreviewed` to confirm it.")
    if totals["to mend"]:
        say(f"No run reads {out / TO_MEND}. Mend those drafts or add their records; the same command tries them again.")
    if totals["mended"]:
        say(f"Those that are mended run now. Move them up out of {TO_MEND}.")
