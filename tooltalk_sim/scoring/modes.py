"""The ways in which a run's record can be made, and the checks that each gets. Nothing else asks which it was."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring import task
from tooltalk_sim.scoring.checks import decisions, final_state, references, replies, rules
from tooltalk_sim.scoring.context import Check
from tooltalk_sim.scoring.rates import Kind
from tooltalk_sim.scoring.task import Task

TaskByName = Callable[[str], Task]


@dataclass(frozen=True)
class Mode:
    kind: Kind
    tasks: Callable[[RunFolder], TaskByName]
    checks: Sequence[Check]
    """In the order in which their failures are listed."""


def _conversations(make: Callable[..., Task], folder: RunFolder) -> TaskByName:
    conversations = folder.snapshot.as_scored(as_published=folder.manifest.settings.get("as_published", False))
    return cache(lambda name: make(conversations[name], folder.snapshot.tools))


def _rows(folder: RunFolder) -> TaskByName:
    rows = folder.rows()
    return lambda name: task.of_row(rows[name])


MODES = {
    "replay": Mode(
        "conversations", partial(_conversations, task.turn_by_turn), [*rules.CHECKS, references.check, *replies.CHECKS]
    ),
    "live": Mode(
        "conversations", partial(_conversations, task.as_a_whole), [*rules.CHECKS, *replies.RULES, final_state.check]
    ),
    "decide": Mode("decisions", _rows, [decisions.right_move, decisions.valid_calls]),
}


def mode_of(folder: RunFolder) -> Mode:
    return MODES["decide" if folder.snapshot.rows else folder.manifest.settings.get("mode", "replay")]
