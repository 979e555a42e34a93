"""Checks a decision row: was it the right move, and were the calls valid and right."""

from collections.abc import Iterator
from dataclasses import replace

from tooltalk_sim.datasets.rows import Labels, Move
from tooltalk_sim.errors import shorten
from tooltalk_sim.runs.entries import CALLS_LOST, Attempt, PlayedTurn
from tooltalk_sim.scoring.checks import references
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.results import Cause, Decision, Failure, Result, TurnResult
from tooltalk_sim.scoring.text.requests import asks

_CAUSES: dict[str | None, Cause] = {"parse": "malformed_call", "tool": "wrong_tool", "schema": "schema"}


def calls_as_decided(played: PlayedTurn) -> PlayedTurn:
    """A finish reason that promises calls, with none, is no decision to call."""
    is_lost = any(reply.exchange and CALLS_LOST in reply.exchange.dialects for reply in played.replies)
    return replace(played, calls=()) if is_lost else played


def _move(ctx: CheckContext) -> tuple[Move, bool]:
    """The move that was made, and whether it is right. A plain answer may end on a question, such as an offer."""
    move: Move = "call" if ctx.played.calls else "clarify" if asks(ctx.played.said) else "reply"
    right = ctx.task.labels.moves if ctx.task.labels else ()
    return move, not right or move in right or (move == "clarify" and "reply" in right)


def right_move(ctx: CheckContext) -> Iterator[Failure]:
    move, is_right = _move(ctx)
    if not is_right and move == "call":
        name = ctx.played.calls[0].name
        reason = f"{shorten(name) or 'A tool'} was called. {ctx.turn.reply}"
        yield Failure(cause="premature_call", reason=reason, tool=name or None, call=0)
    elif ctx.turn.references and (move == "call" or not is_right):
        yield from references.check(ctx)
    elif not is_right:
        cause: Cause = "missing_tool" if ctx.task.labels and "call" in ctx.task.labels.moves else "wrong_reply"
        did = "asked" if move == "clarify" else "answered"
        yield Failure(cause=cause, reason=f"The model only {did}. {ctx.turn.reply}")


def valid_calls(ctx: CheckContext) -> Iterator[Failure]:
    explained = {failure.call for failure in ctx.failures if failure.cause != "premature_call"}
    for position, call in enumerate(ctx.played.calls):
        if not call.ok and position not in explained:
            reason = f"{shorten(call.name) or 'A call'} is invalid. {call.error}"
            yield Failure(cause=_CAUSES[call.failed_at], reason=reason, tool=call.name or None, call=position)


def with_decision(attempt: Attempt, verdict: TurnResult, ctx: CheckContext, labels: Labels) -> Result:
    """A row's result, with the figures that the published metrics are made of."""
    if verdict.error:
        return Result.of(attempt, [verdict])
    (move, is_right), calls = _move(ctx), ctx.played.calls
    if is_right and not labels.references:  # With no expected call to compare with, a valid call is a match.
        verdict = verdict.replace(calls=tuple(call.replace(matched=call.ok) for call in verdict.calls))
    decision = Decision(
        move=move,
        finish_reason=ctx.played.replies[0].finish_reason,
        valid=all(call.ok for call in calls) if calls else None,
        should_call=labels.should_call,
        should_finish_with_calls=labels.should_finish_with_calls,
        exact=verdict.success if labels.references and (move == "call" or not is_right) else None,
        clarified=move == "clarify" if labels.moves == ("clarify",) else None,
        labelled=bool(labels.moves),
    )
    return Result.of(attempt, [verdict]).replace(decision=decision)
