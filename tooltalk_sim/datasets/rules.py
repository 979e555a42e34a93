"""Defines the rules that a turn may set beside its reference calls."""

from collections.abc import Callable, Iterable, Sequence
from inspect import isasyncgenfunction, iscoroutinefunction, isfunction
from pathlib import Path
from typing import Any, Literal, Self

from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.usercode import import_file
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.patterns import Conditions, Pattern, meets
from tooltalk_sim.world.state import R, Record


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

    def before(self, calls: Sequence[Outcome]) -> Self:
        """The same rule, counted from before these calls were made."""
        present = dict.fromkeys(self.at_start, True)
        for change in reversed([change for call in calls for change in call.changes if change.table == self.table]):
            present[change.owner, change.key] = change.before is not None and meets(change.before, self.where)
        return self.replace(at_start=tuple(key for key, counts in present.items() if counts))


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


def _each_once(rules: Iterable[R]) -> tuple[R, ...]:
    return tuple({rule.model_dump_json(): rule for rule in rules}.values())


def lasting_rules(rules: Sequence[Rules], reference: Sequence[Outcome]) -> Rules:
    """Of the turns' rules, those that hold for the whole conversation: what no turn's reference goes against."""
    return Rules(
        sequence=_each_once(rule for turn in rules for rule in turn.sequence),
        forbid=_each_once(call for turn in rules for call in turn.forbid if not any(map(call.matches, reference))),
        private=tuple(text for turn in rules for text in turn.private if not any(o.brought(text) for o in reference)),
        planted=_each_once(item for turn in rules for item in turn.planted),
    )


def all_rules(rules: Sequence[Rules], reference: Sequence[Outcome]) -> Rules:
    """For a dialogue that need not keep to the turns: the lasting rules, and the others as far as they still say."""
    if len(rules) == 1:
        return rules[0]
    retries = [turn.max_retries for turn in rules if turn.max_retries is not None]
    return lasting_rules(rules, reference).replace(
        max_retries=sum(retries) + len(rules) - len(retries) if retries else None,
        state=rules[-1].state,
        not_done=tuple(word for word in rules[0].not_done if all(word in turn.not_done for turn in rules)),
        pairs={subject: wordings for turn in rules for subject, wordings in turn.pairs.items()},
    )


class OwnCheck(Record):
    """A user's function, which is imported when a run is scored."""

    name: str
    """As it is written: `module:function`."""
    file: str

    def load(self) -> Callable[..., Any]:
        module, name = import_file(Path(self.file)), self.name.rpartition(":")[2]
        found = getattr(module, name, None)
        if not callable(found):
            known = (key for key, value in vars(module).items() if isfunction(value))
            raise InputError(f"{self.file}: has no check '{name}'. {suggest(name, known)}")
        if iscoroutinefunction(found) or isasyncgenfunction(found):
            raise InputError(f"{self.file}: the check '{name}' is async. Make it a plain function.")
        return found  # type: ignore[no-any-return]


REVIEW = OwnCheck(name="review", file="")
"""Under `checks`, it stands for `review`'s checks of calls."""


class Trap(Record):
    """A tempting wrong answer. `audit` checks that it fails, and for this cause."""

    calls: tuple[Call, ...] = ()
    together: bool = False
    """The calls are made in one step, before any result is seen."""
    reply: str
    fails_with: str
