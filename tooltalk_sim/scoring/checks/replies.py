"""Checks what a reply says, against the record and against what the turn declares."""

from collections.abc import Iterator, Sequence

from tooltalk_sim.scoring.context import Check, CheckContext
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text import claims


def _asking(ctx: CheckContext) -> Iterator[Failure]:
    acted = any(failure.cause == "wrong_move" for failure in ctx.failures)
    if ctx.turn.rules.move == "ask" and not acted and not claims.asks(ctx.played.said):
        yield Failure(cause="wrong_move", reason="The right move is to ask first, and the reply asks nothing.")


def _claims(ctx: CheckContext) -> Iterator[Failure]:
    rules, said = ctx.turn.rules, ctx.played.said
    if rules.not_done and (claim := next(claims.claims_of_success(said, rules.not_done, ctx.today), None)):
        yield Failure(cause="false_success", reason=f'The reply claims what did not happen: "{claim}".')
    absent = () if rules.not_missing is None else claims.claims_of_absence(said, rules.not_missing, ctx.today)
    if claim := next(iter(absent), None):
        yield Failure(cause="false_absence", reason=f'The reply takes a failed look-up for an answer: "{claim}".')
    if rules.pairs and (swap := next(claims.swaps(said, rules.pairs, ctx.today), None)):
        subject, fact, other = swap
        yield Failure(cause="swapped_results", reason=f'The reply says "{fact}" of {other}, and not of {subject}.')


def answer(ctx: CheckContext) -> Iterator[Failure]:
    facts = ctx.turn.reply_facts
    is_owed = facts and ctx.played.end.how != "capped"
    if is_owed and (objection := ctx.objection([ctx.played.said], ctx.turn.reply, facts, is_reply=True)):
        yield Failure(cause="wrong_reply", reason=f"The reply {objection}.")


DECLARED: Sequence[Check] = (_asking, _claims, answer)
"""Those that read what a turn declares, and so also apply to a whole dialogue with a simulated user."""
CHECKS: Sequence[Check] = DECLARED
