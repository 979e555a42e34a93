"""A check that no call is made twice in a row."""

from itertools import pairwise

from tooltalk_sim import Failure


def no_repeats(ctx):
    for position, (before, call) in enumerate(pairwise(ctx.played.calls), 1):
        if (before.name, before.arguments) == (call.name, call.arguments):
            yield Failure(cause="too_many_retries", reason=f"{call.name} was repeated.", tool=call.name, call=position)
