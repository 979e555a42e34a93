"""The ways in which a run's record can be made, and the checks that each gets. Nothing else asks which it was."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runs.entries import Attempt
from tooltalk_sim.runs.folder import SNAPSHOT, RunFolder
from tooltalk_sim.scoring import task
from tooltalk_sim.scoring.checks import consent, decisions, dialogue, logged, own, references, replies, rules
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
    own_tasks: Callable[[RunFolder], Callable[[Attempt], Task]] | None = None
    """Where what an attempt is scored against depends on more than its conversation."""


def _conversations(make: Callable[..., Task], folder: RunFolder) -> TaskByName:
    conversations = folder.snapshot.as_scored(as_published=folder.manifest.settings.get("as_published", False))
    prompt = folder.manifest.settings.get("system_prompt")
    is_ours = prompt == Prompting().recorded(conversations.values())["system_prompt"]

    def of(name: str) -> Task:
        """A reply may quote the user's own instructions, such as a fee in a policy."""
        made = make(conversations[name], folder.snapshot.tools)
        return replace(made, background=(*made.background, prompt)) if prompt and not is_ours else made

    return cache(of)


def _rows(folder: RunFolder) -> TaskByName:
    rows = folder.rows()
    return lambda name: task.of_row(rows[name])


def _logs(folder: RunFolder) -> TaskByName:
    heads, facts = folder.dialogues(), folder.snapshot.logs

    def of(name: str) -> Task:
        if not facts or not facts.tools.keys() >= set((head := heads[name]).tools):
            raise folder.damaged(SNAPSHOT)
        return task.of_log(
            head, {facts.tools[key].name: facts.tools[key] for key in head.tools}, facts.rules, facts.checks
        )

    return of


def _recorded(folder: RunFolder) -> Callable[[Attempt], Task]:
    heads = folder.dialogues()
    tasks = {kept: _conversations(partial(task.as_recorded, keeps_to_script=kept), folder) for kept in (True, False)}

    def of(attempt: Attempt) -> Task:
        head = heads[str(attempt.id)]
        whole = tasks[head.keeps_to_script](attempt.conversation)
        return replace(whole, background=(*whole.background, *head.opening))

    return of


def _as_a_whole(of_replies: Sequence[Check]) -> list[Check]:
    by_message = [dialogue.on_script(rules.CHECKS), consent.check, *of_replies]
    checks = [*rules.CHECKS, dialogue.by_message(by_message), dialogue.too_early, references.check_by_state]
    return [*checks, dialogue.off_script(replies.DECLARED), own.check]


def _live(*, keeps_to_script: bool) -> Mode:
    tasks = partial(_conversations, partial(task.as_a_whole, keeps_to_script=keeps_to_script))
    return Mode("conversations", tasks, _as_a_whole(replies.CHECKS))


MODES = {
    "replay": Mode(
        "conversations",
        partial(_conversations, task.turn_by_turn),
        [*rules.CHECKS, consent.check, references.check, *replies.CHECKS, own.check],
    ),
    "live": _live(keeps_to_script=True),
    "simulated user": _live(keeps_to_script=False),
    "recorded": Mode(
        "conversations",
        partial(_conversations, partial(task.as_recorded, keeps_to_script=False)),
        _as_a_whole([logged.reply]),
        _recorded,
    ),
    "review": Mode(
        "review", _logs, [logged.noted, *logged.OF_CALLS, *rules.CHECKS, consent.check, logged.reply, own.check]
    ),
    "decide": Mode("decisions", _rows, [decisions.right_move, decisions.valid_calls]),
}


def mode_of(folder: RunFolder) -> Mode:
    settings = folder.manifest.settings
    if folder.snapshot.rows:
        return MODES["decide"]
    return MODES["simulated user" if settings.get("user_model") else settings.get("mode", "replay")]
