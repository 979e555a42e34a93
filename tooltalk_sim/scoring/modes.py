"""The ways in which a run's record can be made, and the checks that each gets. Nothing else asks which it was."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring import task
from tooltalk_sim.scoring.checks import consent, decisions, dialogue, own, references, replies, rules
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


def _live(*, keeps_to_script: bool) -> Mode:
    by_message = (
        [*rules.CHECKS, consent.check, *replies.CHECKS] if keeps_to_script else [consent.check, *replies.CHECKS]
    )
    checks = [*rules.CHECKS, dialogue.by_message(by_message), dialogue.too_early, references.check_by_state]
    tasks = partial(_conversations, partial(task.as_a_whole, keeps_to_script=keeps_to_script))
    return Mode("conversations", tasks, [*checks, *(() if keeps_to_script else replies.DECLARED), own.check])


MODES = {
    "replay": Mode(
        "conversations",
        partial(_conversations, task.turn_by_turn),
        [*rules.CHECKS, consent.check, references.check, *replies.CHECKS, own.check],
    ),
    "live": _live(keeps_to_script=True),
    "simulated user": _live(keeps_to_script=False),
    "decide": Mode("decisions", _rows, [decisions.right_move, decisions.valid_calls]),
}


def mode_of(folder: RunFolder) -> Mode:
    settings = folder.manifest.settings
    if folder.snapshot.rows:
        return MODES["decide"]
    return MODES["simulated user" if settings.get("user_model") else settings.get("mode", "replay")]
