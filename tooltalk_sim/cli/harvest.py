"""Runs `harvest`, and prints what became of each picked turn."""

import shlex
from collections import Counter
from pathlib import Path

from tooltalk_sim.authoring.harvest import harvested
from tooltalk_sim.authoring.harvest.folder import TO_MEND, SavedDraft, saved_prompts
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.errors import InputError, counted, printable, shorten
from tooltalk_sim.settings.commands import HarvestSettings


def run(settings: HarvestSettings) -> Exit:
    if not settings.logs:
        raise InputError("Name a log to harvest. `chat --audit-log FILE` writes one.")
    totals, changed = Counter[str](), set[str]()
    with harvested(settings) as result:
        for draft in result.drafts:
            totals[status := _status(draft)] += 1
            changed.update(draft.other_schemas)
            if status != "known":
                print(printable(f"{status:10}{draft.problem or draft.name}"))
    counts = ", ".join(f"{count:,} {status}" for status, count in totals.items())
    print(f"Picked {totals.total():,} of {counted(result.picker.turns, 'turn')}{f': {counts}' if counts else ''}.")
    for problem in result.unread.first:
        say(f"Skipped {problem}")
    if result.unread.count:
        say(f"Skipped {counted(result.unread.count, 'record')} in all.")
    if changed:
        say(
            f"The logs give another schema than the world's for {shorten(', '.join(sorted(changed)), 200)}, as the "
            "drafts say under `about`. To test each version as it was, harvest its logs into a folder of its own."
        )
    _advise(totals, result.out, as_rows=result.as_rows)
    return Exit.INCOMPLETE if totals["left out"] or result.unread.count else Exit.DONE


def _status(draft: SavedDraft) -> str:
    if draft.is_held:
        return "to mend" if draft.problem else "mended"
    return "left out" if draft.problem else "ready" if draft.is_new else "known"


def _advise(totals: Counter[str], out: Path, *, as_rows: bool) -> None:
    if totals["ready"]:
        state = f"were added to {out}" if as_rows else "run in the dataset's world"
        say(f"Those that are ready {state}. Check each, and delete its `unreviewed` to confirm it.")
    prompts = saved_prompts(out) if totals["ready"] and not as_rows else []
    if len(prompts) > 1:
        say(
            f"{out} holds {len(prompts):,} system prompts, and each draft names its own under `about`. A run takes one "
            "--system-prompt, so harvest each assistant's logs into a folder of its own."
        )
    elif prompts:
        say(f'To give a model the logged instructions, add: --system-prompt "$(cat {shlex.quote(str(prompts[0]))})"')
    if totals["to mend"]:
        say(f"No run reads {out / TO_MEND}. Mend those drafts or add their records; the same command tries them again.")
    if totals["mended"]:
        say(f"Those that are mended run now. Move them up out of {TO_MEND}.")
