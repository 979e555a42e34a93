"""Scores attempts as ToolTalk does, flaws included, for comparison with the strict verdicts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import Attempt, PlayedTurn
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.results import Failure, Result
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.results import items_of

Similarity = Callable[[str, str], float]

_BY_IDS = ("FindAlarms", "QueryCalendar", "SearchInbox", "SearchMessages", "GetReminders")
_EVENT_TEXTS = dict.fromkeys(("name", "description", "location"), 0.9)
_THRESHOLDS = {
    "CreateEvent": _EVENT_TEXTS,
    "ModifyEvent": {f"new_{name}": threshold for name, threshold in _EVENT_TEXTS.items()},
    "AddAlarm": {},
    "AddReminder": {"task": 0.9},
    "SendEmail": {"subject": 0.9, "body": 0.8},
    "SendMessage": {"message": 0.8},
}


@dataclass(frozen=True)
class PaperScorer:
    similarity: Similarity

    def __call__(self, attempt: Attempt, task: Task, played: Sequence[PlayedTurn]) -> Result:
        contexts = [CheckContext(task, *turn) for turn in zip(task.turns, played, strict=True)]
        # A call may match in any turn, so one unmeasured turn leaves all of them in doubt.
        if gap := next((ctx for ctx in contexts if not ctx.played.measured), None):
            return Result.of(attempt, [ctx.unmeasured(gap.played.end.message) for ctx in contexts])
        waiting = [(t, n) for t, ctx in enumerate(contexts) for n in range(len(ctx.turn.references))]
        pairs: list[dict[int, int | None]] = [{} for _ in contexts]
        matched: list[list[int]] = [[] for _ in contexts]
        for turn, ctx in enumerate(contexts):
            for position, call in enumerate(ctx.played.calls):
                fitting = ((t, n) for t, n in waiting if self._fits(contexts[t].turn.references[n].outcome, call, task))
                if found := next(fitting, None):
                    waiting.remove(found)
                    pairs[found[0]][found[1]] = position if found[0] == turn else None
                    matched[turn].append(position)
        for ctx, its_pairs, its_calls in zip(contexts, pairs, matched, strict=True):
            ctx.pairs = {reference: call for reference, call in its_pairs.items() if call is not None}
            ctx.failures = list(_failures(ctx, its_pairs, its_calls))
        return Result.of(attempt, [ctx.result(pairs[t], matched[t]) for t, ctx in enumerate(contexts)])

    def _fits(self, reference: Outcome, call: Outcome, task: Task) -> bool:
        if call.name != reference.name or call.error != reference.error:
            return False
        if task.tools[call.name].needs_session and call.user != reference.user:
            return False
        if call.name in _BY_IDS:
            return items_of(reference.result).keys() <= items_of(call.result).keys()
        if call.name not in _THRESHOLDS and call.result != reference.result:
            return False
        return all(
            self._argument_fits(call.name, name, reference.arguments, call.arguments) for name in reference.arguments
        )

    def _argument_fits(self, tool: str, name: str, wanted: Json, given: Json) -> bool:
        if (tool, name) == ("SendMessage", "receiver"):
            return True
        if given.get(name) is None or wanted[name] is None:
            return name in given and given[name] is wanted[name]
        if threshold := _THRESHOLDS.get(tool, {}).get(name):
            return wanted[name] == given[name] or self.similarity(wanted[name], given[name]) >= threshold
        if (tool, name) == ("AddReminder", "due_date"):
            return bool(wanted[name][:10] == given[name][:10])
        if (tool, name) == ("SendEmail", "to"):
            return set(wanted[name]) == set(given[name])
        return bool(wanted[name] == given[name])


def _failures(ctx: CheckContext, pairs: Mapping[int, int | None], matched: Sequence[int]) -> Iterator[Failure]:
    calls = ctx.played.calls
    spare = [n for n in range(len(calls)) if n not in matched]
    for position, reference in enumerate(ctx.turn.references):
        if position in pairs:
            continue
        tool = reference.outcome.name
        near = next((n for n in spare if calls[n].name == tool), None)
        failure = Failure(cause="missing_tool", reason=f"No call fits {tool}.", tool=tool, reference=position)
        spare = [n for n in spare if n != near]
        yield failure if near is None else failure.replace(cause="value", call=near)
    for position in spare:
        if calls[position].ok and ctx.is_action(tool := calls[position].name):
            yield Failure(
                cause="wrong_tool" if ctx.turn.references else "premature_call",
                reason=f"{tool} fits no reference.",
                tool=tool,
                call=position,
            )
