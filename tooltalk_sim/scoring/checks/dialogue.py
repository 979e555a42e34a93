"""Applies checks of one turn to a live dialogue, message by message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.runs.entries import End, PlayedTurn
from tooltalk_sim.scoring.context import Check, CheckContext
from tooltalk_sim.scoring.matching import fits, match
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.requests import asks


def by_message(checks: Sequence[Check]) -> Check:
    """Each check sees one of the user's messages as a turn, whose history is what the agent itself did and said."""

    def check(ctx: CheckContext) -> Iterator[Failure]:
        known = {(failure.cause, failure.call) for failure in ctx.failures if failure.call is not None}
        messages = list(_messages(ctx))
        for number, (first_call, part) in enumerate(messages, 1):
            match(part)
            for each in checks:
                part.failures += list(each(part))
            for failure in part.failures:
                call = None if failure.call is None else first_call + failure.call
                reason = f"After message {number}: {failure.reason}" if len(messages) > 1 else failure.reason
                if (failure.cause, call) not in known:
                    yield failure.replace(reason=reason, call=call, reference=None)

    return check


def on_script(checks: Sequence[Check]) -> Check:
    """Only where the user's messages are those of the script."""
    return lambda ctx: _in_turn(checks, ctx) if ctx.task.keeps_to_script else ()


def off_script(checks: Sequence[Check]) -> Check:
    return lambda ctx: () if ctx.task.keeps_to_script else _in_turn(checks, ctx)


def _in_turn(checks: Sequence[Check], ctx: CheckContext) -> Iterator[Failure]:
    return (failure for check in checks for failure in check(ctx))


def _messages(ctx: CheckContext) -> Iterator[tuple[int, CheckContext]]:
    """Each with the position of its first call in the whole dialogue."""
    played, script = ctx.played, ctx.task.script if ctx.task.keeps_to_script else ()
    earlier, first_call = list[Turn](), 0
    for number, ((start, text), (end, _)) in enumerate(pairwise([*played.asked, (len(played.replies), "")])):
        if not text:
            break
        replies = played.replies[start:end]
        calls = played.calls[first_call : first_call + sum(len(reply.calls) for reply in replies)]
        part = PlayedTurn(replies, calls, played.end if end == len(played.replies) else End(how="replied"))
        turn = script[number] if script else Turn(index=number, user=text, history=(), references=(), reply="")
        task = replace(ctx.task, turns=[*earlier, turn, *script[number + 1 :]])
        yield first_call, CheckContext(task, turn, part, ctx.judge)
        earlier.append(turn.replace(history=tuple(calls), reply=part.said))
        first_call += len(calls)


def too_early(ctx: CheckContext) -> Iterator[Failure]:
    """The right action is still wrong before the user has asked for it, or has been asked what the script asks."""
    script, explained = ctx.task.script, {failure.call for failure in ctx.failures}
    due = [number for number, turn in enumerate(script) for _ in turn.references]
    references = {call: reference for reference, call in ctx.pairs.items()}
    has_asked = False
    for number, (first_call, part) in enumerate(_messages(ctx)):
        for position, call in enumerate(part.calls, first_call):
            if position not in references or position in explained or not (call.ok and ctx.is_action(call.name)):
                continue
            turns = script[: due[references[position]]]
            if ctx.task.keeps_to_script:
                so_far = (reference for turn in turns[: number + 1] for reference in turn.references)
                is_early = number < len(turns) and position in ctx.exact and not any(fits(r, call, ctx) for r in so_far)
            else:
                is_early = not has_asked and any(turn.rules.move == "ask" for turn in turns)
            if is_early:
                reason = f"{call.name} was done after message {number + 1}, before the user had asked for it in full."
                yield Failure(cause="premature_call", reason=reason, tool=call.name, call=position)
        has_asked = has_asked or asks(part.reply)
