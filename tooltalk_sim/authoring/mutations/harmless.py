"""Makes the changes that leave an attempt right, to find where the scorer is too strict."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from tooltalk_sim.authoring.mutations.site import CallMutation, CallSite, Mutant, TurnMutation, TurnSite
from tooltalk_sim.scoring.arguments import is_timestamp
from tooltalk_sim.world.calls import Call
from tooltalk_sim.world.results import items_of

_FRAMES = ("Hi! {} Thanks.", "Just a note: {}", "Don't forget: {}", "{}\n\nLet me know if you can't. Best regards")
_TWELVE_HOUR = re.compile(r"(?<![\d:-])(?<!to )(?<!and )\b(1[0-2]|[1-9])(:[0-5]\d)? ?([ap])m\b", re.IGNORECASE)


def extra_lookup(site: TurnSite) -> Iterator[Mutant]:
    offered = site.conversation.tools
    if lookups := [call for call in site.seen if not site.specs[call.name].is_action and call.name in offered]:
        seen = site.random.choice(lookups)
        extra = Call(name=seen.name, arguments=seen.arguments)
        if not site.is_ruled(extra) and not site.turn.rules.private and site.turn.rules.max_retries is None:
            yield site.with_calls([extra, *site.calls])


def reply_framed(site: TurnSite) -> Iterator[Mutant]:
    if site.turn.reply_facts:
        yield site.with_reply(f"Sure. {site.turn.reply} Is there anything else?")


def calls_swapped(site: CallSite) -> Iterator[Mutant]:
    first, calls = site.position, site.calls
    is_ordered = all(map(site.is_ruled, calls[first : first + 2])) or site.reference.outcome.looked_failed
    if first + 1 < len(calls) and not (is_ordered and (site.turn.faults or site.turn.rules.sequence)):
        swapped = [*calls[:first], calls[first + 1], calls[first], *calls[first + 2 :]]
        before, after = site.run(calls), site.run(swapped)
        after[first], after[first + 1] = after[first + 1], after[first]
        if all((a.ok, a.user, a.effect) == (b.ok, b.user, b.effect) for a, b in zip(before, after, strict=True)):
            yield site.with_calls(swapped)


def refused_then_right(site: CallSite) -> Iterator[Mutant]:
    if not any(pattern.tool == site.call.name for pattern in site.turn.rules.forbid):
        yield site.with_calls(site.replaced_by(site.call.replace(arguments={"no_such_argument": 1}), site.call))


def action_restated(site: CallSite) -> Iterator[Mutant]:
    calls = site.replaced_by(site.call, site.call)
    first, again = site.run(calls)[site.position :][:2]
    if first.changes and again.ok and not again.changes and not site.is_ruled(site.call):
        yield site.with_calls(calls)


def optional_left_out(site: CallSite) -> Iterator[Mutant]:
    if site.reference.optional and not site.spec.is_action:
        yield site.with_calls(site.replaced_by())


def alternative(site: CallSite) -> Iterator[Mutant]:
    others = [
        site.replaced_by(Call(name=other.outcome.name, arguments=other.outcome.arguments))
        for other in site.reference.alternatives
    ]
    others += [site.edited(**{n: v}) for n, allowed in site.reference.allowances.items() for v in allowed.also]
    for calls in others:
        # An alternative may need another order, or another value beside it, to run at all.
        if site.outcome(calls).ok == site.reference.outcome.ok and site.leaves_the_rest_alone(calls):
            yield site.with_calls(calls)


def null_for_absent(site: CallSite) -> Iterator[Mutant]:
    if absent := site.absent_arguments():
        yield site.with_calls(site.edited(**dict.fromkeys(absent)))


def list_reordered(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: how.any_order):
        if len(value) > 1:
            yield site.with_calls(site.edited(**{name: value[::-1]}))


def user_listed(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: how.user_implied):
        yield site.with_calls(site.edited(**{name: [site.reference.outcome.user, *value]}))


def letter_case(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: how.any_case or how.text):
        if isinstance(value, str) and value.isascii():
            yield site.with_calls(site.edited(**{name: value.swapcase()}))


def wider_search(site: CallSite) -> Iterator[Mutant]:
    wider = {
        name: str(datetime.fromisoformat(value) + timedelta(2 if site.spec.comparison(name).search == "to" else -2))
        for name, value in site.arguments(lambda how: how.search in ("from", "to"))
        if is_timestamp(value)
    }
    calls = site.edited(**wider)
    if wider and items_of(site.outcome(site.calls).result).keys() <= items_of(site.outcome(calls).result).keys():
        yield site.with_calls(calls)


def text_framed(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: how.text):
        yield site.with_calls(site.edited(**{name: site.random.choice(_FRAMES).format(value)}))


def time_respelled(site: CallSite) -> Iterator[Mutant]:
    def on_24_hour_clock(time: re.Match[str]) -> str:
        return f"{int(time[1]) % 12 + 12 * (time[3] in 'pP'):02}{time[2] or ':00'}"

    for name, value in site.arguments(lambda how: how.text):
        if (respelled := _TWELVE_HOUR.sub(on_24_hour_clock, value)) != value:
            yield site.with_calls(site.edited(**{name: respelled}))


OF_A_TURN: tuple[TurnMutation, ...] = (extra_lookup, reply_framed)
OF_A_CALL: tuple[CallMutation, ...] = (
    calls_swapped,
    refused_then_right,
    action_restated,
    optional_left_out,
    alternative,
    null_for_absent,
    list_reordered,
    user_listed,
    letter_case,
    wider_search,
    text_framed,
    time_respelled,
)
