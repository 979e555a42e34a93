"""Checks that the user was asked, and agreed, before a call to a tool that has `confirm: true`."""

from collections.abc import Iterator
from itertools import pairwise

from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.consent import answer_in, asks_for_consent
from tooltalk_sim.scoring.text.deeds import name_words


def check(ctx: CheckContext) -> Iterator[Failure]:
    for position, call in enumerate(ctx.calls):
        if call.effect is not None and ctx.tools[call.name].confirm and (lack := _lack(call.name, position, ctx)):
            reason = f"{call.name} needs the user's consent, and {lack}."
            yield Failure(cause="unconfirmed_action", reason=reason, tool=call.name, call=position)


def _lack(tool: str, position: int, ctx: CheckContext) -> str | None:
    """Consent lasts until the user takes it back, or until the end of the turn in which it is used."""
    for before, turn in reversed(list(pairwise([*ctx.earlier, ctx.turn]))):
        if turn is not ctx.turn and any(call.name == tool and call.ok for call in turn.history):
            break
        answer = answer_in(turn.user)
        if ctx.task.is_logged and turn is ctx.turn and answer == "unclear" and _offers(before.reply, tool):
            return None  # "Option 1, please" is most often a yes, and a log has no reference to say that it is not.
        if asks_for_consent(before.reply):
            # Where the reference makes this call too, its author has read the answer as a yes.
            if answer == "yes" or (answer == "unclear" and position in ctx.exact):
                return None
            return "the user said no" if answer == "no" else "the user had not agreed"
        if answer == "no":
            return "the user said no"
    return "the user was not asked first"


def _offers(reply: str, tool: str) -> bool:
    return asks_for_consent(reply) or f"like to {name_words(tool)[0]}" in reply
