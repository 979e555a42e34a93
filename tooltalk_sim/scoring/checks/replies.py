"""Checks what a reply says, against the record and against what the turn declares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tooltalk_sim.scoring.context import Check, CheckContext
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Question


def _reply(ctx: CheckContext) -> Iterator[Failure]:
    return _failures(ctx, only_declared=False)


def _declared_facts(ctx: CheckContext) -> Iterator[Failure]:
    return _failures(ctx, only_declared=True)


def _failures(ctx: CheckContext, *, only_declared: bool) -> Iterator[Failure]:
    turn = ctx.turn
    if ctx.task.published and not turn.reply_facts:
        return
    events = Events(ctx.played.calls, ctx.history, ctx.tools, turn.rules, turn.rubric, only_declared)
    question = Question(
        [ctx.played.said], turn.reply, turn.reply_facts, ctx.today, ctx.dialogue, ctx.sources, (), events
    )
    if ctx.played.end.how == "capped":
        question = replace(question, facts=None)
    # A model's reading could not save a turn that has already failed.
    judge = judge_by_facts if ctx.failures else ctx.judge
    causes = {failure.cause for failure in ctx.failures}
    for objection in judge(question):
        if objection.cause not in causes:
            causes.add(objection.cause)
            yield Failure(cause=objection.cause, reason=f"The reply {objection.predicate}.")


CHECKS: Sequence[Check] = (_reply,)
DECLARED: Sequence[Check] = (_declared_facts,)
"""For all the replies of a dialogue together, where no one of them answers a turn of the script."""
