"""Runs the checks that users write in Python."""

from collections.abc import Iterator
from copy import copy

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.datasets.rules import REVIEW
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import storable
from tooltalk_sim.scoring.checks import logged
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.usercode import located


def check(ctx: CheckContext) -> Iterator[Failure]:
    """A check that crashes has found neither a pass nor a failure, so the turn is unmeasured."""
    for own in ctx.task.checks:
        if own == REVIEW:
            known = {(failure.cause, failure.call) for failure in ctx.failures}
            yield from (f for each in logged.OF_CALLS for f in each(ctx) if (f.cause, f.call) not in known)
            continue
        function = own.load()
        try:
            given = function(_as_documented(ctx)) or ()
            failures = [_checked(found, ctx) for found in ([given] if isinstance(given, Failure) else given)]
        except (Exception, SystemExit) as error:
            raise UnmeasuredError("check", f"The check {own.name} crashed: {located(error)}. Mend it.") from error
        yield from failures


def _as_documented(ctx: CheckContext) -> CheckContext:
    """Our checks take a live agent's own words for no evidence, so their `dialogue` leaves those out."""
    view = copy(ctx)
    view.dialogue = [text for _, text in ctx.played.dialogue()][:-1] or ctx.dialogue
    return view


def _checked(found: object, ctx: CheckContext) -> Failure:
    if not isinstance(found, Failure) or not found.cause.strip():
        raise TypeError(f"it must yield Failure(cause=..., reason=...), not {shorten(repr(found))}")
    for name, items in (("call", ctx.calls), ("reference", ctx.references)):
        if getattr(found, name) not in (None, *range(len(items))):
            raise IndexError(f"a failure's `{name}` must be a position in `ctx.{name}s`")
    return found.replace(cause=storable(found.cause), reason=storable(found.reason))
