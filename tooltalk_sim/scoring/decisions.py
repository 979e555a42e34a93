"""The verdict on a decision row: was it the right move, and were the calls valid and right."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tooltalk_sim.datasets.rows import Move, Row
from tooltalk_sim.errors import shorten
from tooltalk_sim.runs.entries import CALLS_LOST, Attempt, PlayedTurn
from tooltalk_sim.scoring.causes import failures
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.matching import match
from tooltalk_sim.scoring.results import Cause, Decision, Failure, Result
from tooltalk_sim.scoring.text.claims import asks
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.spec import ToolSpec

_CAUSES: dict[str | None, Cause] = {"parse": "malformed_call", "tool": "wrong_tool", "schema": "schema"}


def score_row(attempt: Attempt, row: Row, played: PlayedTurn) -> Result:
    reply = played.replies[0] if played.replies else None
    if reply and reply.exchange and CALLS_LOST in reply.exchange.dialects:
        played = PlayedTurn(played.replies, (), played.end)  # A finish reason with no call is no decision to call.
    conversation = row.as_conversation()
    ctx = CheckContext(conversation, conversation.turns[0], played, _specs(row, played), judge_by_facts)
    if reply is None or not played.measured:
        return Result.of(attempt, [ctx.unmeasured()])
    labels = row.labels
    move: Move = "call" if played.calls else "clarify" if asks(played.said) else "reply"
    # A plain answer may end on a question, such as an offer of more help.
    right_move = not labels.moves or move in labels.moves or (move == "clarify" and "reply" in labels.moves)
    pairs = match(ctx)
    found = list(_failures(ctx, pairs, move, row, right_move=right_move))
    is_compared = bool(labels.references) and (move == "call" or not right_move)
    decision = Decision(
        move=move,
        finish_reason=reply.finish_reason,
        valid=all(call.ok for call in played.calls) if played.calls else None,
        should_call=labels.should_call,
        should_finish_with_calls=labels.should_finish_with_calls,
        exact=not found if is_compared else None,
        clarified=move == "clarify" if labels.moves == ("clarify",) else None,
    )
    # With no expected call to compare with, any valid call is as good as a match.
    accepted = None if labels.references or not right_move else [n for n, call in enumerate(played.calls) if call.ok]
    return Result.of(attempt, [ctx.result(pairs, found, accepted)]).replace(decision=decision)


def _failures(
    ctx: CheckContext, pairs: Mapping[int, int], move: Move, row: Row, *, right_move: bool
) -> Iterator[Failure]:
    calls, explained = ctx.played.calls, set()
    if not right_move and move == "call":
        reason = f"{shorten(calls[0].name) or 'A tool'} was called. {ctx.turn.reply}"
        yield Failure(cause="premature_call", reason=reason, tool=calls[0].name or None, call=0)
    elif row.labels.references and (move == "call" or not right_move):
        for failure in failures(ctx, pairs):
            explained.add(failure.call)
            yield failure
    elif not right_move:
        cause: Cause = "missing_tool" if "call" in row.labels.moves else "wrong_reply"
        yield Failure(
            cause=cause, reason=f"The model only {'asked' if move == 'clarify' else 'answered'}. {ctx.turn.reply}"
        )
    for position, call in enumerate(calls):
        if not call.ok and position not in explained:
            reason = f"{shorten(call.name) or 'A call'} is invalid. {call.error}"
            yield Failure(cause=_CAUSES[call.failed_at], reason=reason, tool=call.name or None, call=position)


def _specs(row: Row, played: PlayedTurn) -> dict[str, ToolSpec]:
    """Every tool counts as an action, so that it is compared by its arguments."""
    references = row.labels.references
    outcomes = [*(reference.outcome for reference in references), *played.calls]
    return {
        name: ToolSpec(
            name=name,
            plugin=row.subset,
            description="",
            parameters={"properties": {k: {} for o in outcomes if o.name == name for k in o.effect or ()}},
            is_action=True,
            needs_session=False,
            comparisons={
                argument: Compare(text=True)
                for reference in references
                for argument, allowance in reference.allowances.items()
                if reference.outcome.name == name and allowance.facts
            },
        )
        for name in {outcome.name for outcome in outcomes}.intersection(row.schemas)
    }
