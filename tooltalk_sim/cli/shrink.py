"""Runs `shrink`, and prints what mattered and the command that plays the result."""

import shlex
from math import ceil

from tooltalk_sim.authoring.shrink import shrink
from tooltalk_sim.authoring.shrink.explanation import explanation
from tooltalk_sim.authoring.shrink.folder import PROMPT_FILE
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.search import is_frequent
from tooltalk_sim.cli.output import Exit, program, say
from tooltalk_sim.errors import counted, printable
from tooltalk_sim.runner.running import INTERRUPTED
from tooltalk_sim.settings.commands import ShrinkSettings

_FAILURES_TO_SEE = 5


def run(settings: ShrinkSettings) -> Exit:
    shrunk = shrink(settings, say)
    cost = "" if shrunk.cost is None else f", costing {shrunk.cost:,.4f}"
    spent = f"That took {counted(shrunk.attempts, 'attempt')} and {counted(shrunk.requests, 'request')}{cost}."
    paragraphs = [*explanation(shrunk), spent]
    if shrunk.kept:
        paragraphs.append(f"Read it: {shrunk.case.file}\nRun it:  {_command(shrunk)}")
    print(printable("\n\n".join(paragraphs)))
    if shrunk.stopped:
        say(f"Stopped: {shrunk.stopped}\nThe attempts are kept, and the same command goes on from them.")
        return Exit.INTERRUPTED if shrunk.stopped == INTERRUPTED else Exit.INCOMPLETE
    return Exit.DONE if shrunk.after and is_frequent(shrunk.after) else Exit.NOT_MET


def _command(shrunk: Shrunk) -> str:
    out, count = shrunk.case.file.parent, shrunk.after or shrunk.before
    words = [program(), "evaluate --dataset", shlex.quote(str(out)), shrunk.flags]
    if shrunk.has_prompt:
        words.append(f'--system-prompt="$(cat {shlex.quote(str(out / PROMPT_FILE))})"')
    if count and 0 < count.failures < count.trials:
        words.append(f"--trials {ceil(_FAILURES_TO_SEE * count.trials / count.failures)}")
    return " ".join(words)
