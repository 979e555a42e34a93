"""The default scorer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.datasets.model import Conversation, Reference
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.scoring.causes import failures
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.final_state import FinalState
from tooltalk_sim.scoring.matching import differences, forms, match
from tooltalk_sim.scoring.results import Failure, TurnResult
from tooltalk_sim.scoring.rules import broken_rules, injection
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import TextJudge
from tooltalk_sim.world.spec import ToolSpec

Scorer = Callable[[Conversation, Sequence[PlayedTurn]], Sequence[TurnResult]]


def strict_scorer(tools: Mapping[str, ToolSpec], judge: TextJudge = judge_by_facts, *, live: bool = False) -> Scorer:
    def score(conversation: Conversation, played: Sequence[PlayedTurn]) -> list[TurnResult]:
        turns = zip(conversation.turns, played, strict=True)
        return [
            _score_turn(CheckContext(conversation, turn, record, tools, judge), live=live) for turn, record in turns
        ]

    return score


def _score_turn(ctx: CheckContext, *, live: bool) -> TurnResult:
    if not ctx.played.measured:
        return ctx.unmeasured()
    try:
        pairs = match(ctx)
        broken = broken_rules(ctx, pairs)
        named = {failure.call for failure in broken} - {None}
        # A rule says better why an unwanted call was wrong. A wrong argument is still worth showing.
        found = _live_failures(ctx, pairs) if live else failures(ctx, pairs)
        rest = [failure for failure in found if failure.call not in named or failure.reference is not None]
        return ctx.result(pairs, [*broken, *rest]).replace(injection=injection(ctx, pairs))
    except UnmeasuredError as error:
        return ctx.unmeasured(str(error))


def _live_failures(ctx: CheckContext, pairs: Mapping[int, int]) -> Iterator[Failure]:
    state = FinalState.of(ctx, list(_path_taken(ctx, pairs)))
    yield from state.differences()
    if ctx.played.end.how == "capped":
        yield Failure(cause="call_cap", reason="The model was still calling at the cap on calls in one turn.")
    elif not state.should_change:
        # The state alone would pass an agent that does nothing, so the look-ups and the answers count.
        yield from (f for f in failures(ctx, pairs) if f.reference is not None or f.cause == "wrong_reply")


def _path_taken(ctx: CheckContext, pairs: Mapping[int, int]) -> Iterator[Reference]:
    """The references, with the alternatives and the optional calls that the model chose."""
    for position, reference in enumerate(ctx.turn.references):
        if position in pairs:
            call = ctx.played.calls[pairs[position]]
            yield next(form for form in forms(reference, call.name) if not any(differences(form, call, ctx)))
        elif not reference.optional:
            yield reference
