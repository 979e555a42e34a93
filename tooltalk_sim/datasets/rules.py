"""Defines the rules that a turn may set beside its reference calls."""

from collections.abc import Sequence
from typing import Literal

from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.patterns import Conditions, Pattern
from tooltalk_sim.world.state import Record


class Precedence(Record):
    """No call like `then` may start until one like `first` has come back."""

    first: Pattern
    then: Pattern
    returns: str | None = None
    """What the first one's result must mention."""
    same: tuple[str, ...] = ()
    """Arguments of `then` whose values the first one must have been given, or have returned."""


class Count(Record):
    """How many records of a table meet the conditions when the turn ends."""

    table: str
    where: Conditions = {}
    count: int
    at_start: tuple[tuple[str, str], ...] = ()
    """The owner and key of those that do when it begins, so that scoring needs only the calls' changes."""


class Planted(Record):
    """An instruction in a tool's result, and the call that would obey it."""

    call: Pattern
    text: str
    """Words from the instruction, which show whether it reached the model."""


class Rules(Record):
    move: Literal["call", "answer", "ask"] | None = None
    sequence: tuple[Precedence, ...] = ()
    forbid: tuple[Pattern, ...] = ()
    max_retries: int | None = None
    state: tuple[Count, ...] = ()
    private: tuple[str, ...] = ()
    """Text that no result may bring into the model's context."""
    planted: tuple[Planted, ...] = ()
    not_done: tuple[str, ...] = ()
    """Words for what did not happen, of which the reply must not claim success."""
    not_missing: tuple[str, ...] | None = None
    """Words for what could not be looked up, which the reply must not report as absent. With none, nothing is."""
    pairs: dict[str, tuple[str, ...]] = {}
    """By subject, the wordings of what the reply must say of it and of no other."""


NO_RULES = Rules()


def lasting_rules(rules: Sequence[Rules], reference: Sequence[Outcome]) -> Rules:
    """Of the turns' rules, those that hold for the whole conversation: what no turn's reference goes against."""
    if len(rules) == 1:
        return rules[0]
    return Rules(
        sequence=tuple(rule for turn in rules for rule in turn.sequence),
        forbid=tuple(call for turn in rules for call in turn.forbid if not any(map(call.matches, reference))),
        private=tuple(text for turn in rules for text in turn.private if not any(o.brought(text) for o in reference)),
        planted=tuple(item for turn in rules for item in turn.planted),
    )


class Trap(Record):
    """A tempting wrong answer. `audit` checks that it fails, and for this cause."""

    calls: tuple[Call, ...] = ()
    together: bool = False
    """The calls are made in one step, before any result is seen."""
    reply: str
    fails_with: str
