"""What a check is given: one played turn, with all that its verdict may depend on."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from tooltalk_sim.datasets.model import Facts, Turn
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.masking import masked, secrets_in
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.scoring.results import CallResult, Failure, ReferenceResult, TurnResult
from tooltalk_sim.scoring.retries import excused
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import ANY_DAY, Question, TextJudge
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec


class WrongState(NamedTuple):
    """Tables that end otherwise than they should, with the references and the calls that write to them."""

    references: Sequence[int]
    calls: Sequence[int]
    failures: Callable[[], Iterable[Failure]]
    is_unexplained: bool
    """Every call matches a reference or was refused, so only the state shows what is wrong."""


@dataclass
class CheckContext:
    """What a check is given: one turn of an attempt or, in live play, the whole dialogue.

    Your own checks may rely on `calls`, `reply`, `dialogue`, `history` and `references`.

    >>> if any(call.name == "Refund" and call.ok for call in ctx.calls) and "refund" not in ctx.reply:
    ...     print(ctx.dialogue[-1], [call.result for call in ctx.history])
    """

    task: Task
    turn: Turn
    played: PlayedTurn
    judge: TextJudge = judge_by_facts
    pairs: dict[int, int] = field(default_factory=dict)
    """By position, the call that matches each reference, or that stands for the calls which did its work."""
    exact: set[int] = field(default_factory=set)
    """The calls that match a reference by themselves."""
    helping: set[int] = field(default_factory=set)
    """Calls that did a reference's work together with the one in `pairs`."""
    harmless: set[int] = field(default_factory=set)
    """Actions that only restate a value, or undo a slip."""
    slips: set[int] = field(default_factory=set)
    """Incorrect actions that were fully undone."""
    waived: set[int] = field(default_factory=set)
    """References that the outcome did not need."""
    wrong_states: list[WrongState] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    """What the checks before this one found."""
    _objections: dict[object, str | None] = field(default_factory=dict)

    @property
    def tools(self) -> Mapping[str, ToolSpec]:
        return self.task.tools

    @property
    def calls(self) -> Sequence[Outcome]:
        """Each has `name`, `arguments`, `ok`, `result`, `error`, and the `changes` that it made to records."""
        return self.played.calls

    @property
    def reply(self) -> str:
        """All that the model said in this turn."""
        return self.played.said

    @property
    def references(self) -> list[Outcome]:
        """The calls of this turn's reference."""
        return [reference.outcome for reference in self.turn.references]

    def is_met(self, reference: int) -> bool:
        return reference in self.pairs or reference in self.waived

    def uncounted(self, matched: Container[int | None]) -> set[int]:
        """The calls that count as one with another, or cost nothing."""
        free = {n for n, call in enumerate(self.calls) if call.name in self.tools and self.tools[call.name].free}
        spare = (n for n in (*self.helping, *self.harmless, *free) if n not in matched)
        return {*excused(self.calls, self.tools, matched), *spare}

    def is_action(self, name: str) -> bool:
        return name in self.tools and self.tools[name].is_action

    @cached_property
    def earlier(self) -> list[Turn]:
        return [turn for turn in self.task.turns if turn.index < self.turn.index]

    @cached_property
    def now(self) -> str | None:
        """The latest time that the model has been told of."""
        return next((turn.now for turn in reversed([*self.earlier, self.turn]) if turn.now), self.task.now)

    @cached_property
    def today(self) -> date:
        return date.fromisoformat(self.now[:10]) if self.now else ANY_DAY

    @cached_property
    def history(self) -> list[Outcome]:
        """The calls of earlier turns."""
        return [outcome for turn in self.earlier for outcome in turn.history]

    @cached_property
    def dialogue(self) -> list[str]:
        """The messages before the reply, by the user and the assistant in turn."""
        asked = "\n".join(dict.fromkeys([self.turn.user, *(text for _, text in self.played.asked)]))
        return [*(text for turn in self.earlier for text in (turn.user, turn.reply)), asked]

    def sources(self) -> list[str]:
        # A look-up that returns the model's own text is no evidence for it.
        own = {v for c in self.played.calls for k, v in (c.effect or {}).items() if self._is_own_text(c, k, v)}
        profile = masked(self.turn.profile, set(secrets_in(self.turn.profile)))
        known = [
            [self.now, *self.task.background, profile],
            [outcome.result for outcome in (*self.history, *self.turn.history)],
            [leaf for call in self.played.calls for leaf in leaves(call.result) if leaf not in own],
            [outcome.arguments for outcome in (*self.history, *self.turn.history)],
            # An edit may rightly speak of the record as it stood.
            [change.before for outcome in self.turn.history for change in outcome.changes],
        ]
        return list(dict.fromkeys(leaves(known)))

    def _is_own_text(self, call: Outcome, name: str, value: Any) -> bool:
        return bool(call.changes) and isinstance(value, str) and self.tools[call.name].comparison(name).text

    def objection(self, parts: Sequence[str], reference: str, facts: Facts | None, beside: Any = None) -> str | None:
        """What is wrong with a text, which may also draw on the values `beside` it."""
        if "\n".join(parts) == reference:
            return None
        # Explaining a failure asks again about the pairs that matching has already judged.
        others = tuple(leaves(beside))
        if (key := (tuple(parts), reference, facts, others)) not in self._objections:
            question = Question(parts, reference, facts, self.today, self.dialogue, self.sources, others)
            self._objections[key] = next((found.predicate for found in self.judge(question)), None)
        return self._objections[key]

    def result(
        self, elsewhere: Container[int] = (), matched_calls: Sequence[int] | None = None, error: str | None = None
    ) -> TurnResult:
        """`elsewhere` are the references that a call in another turn matched."""
        pairs, failures = ({}, []) if error else (self.pairs, self.failures)
        matched = set(pairs.values() if matched_calls is None else matched_calls)
        uncounted = self.uncounted(matched)
        forbidden = {failure.call for failure in failures if failure.cause == "forbidden_call"}
        calls = (
            CallResult(
                name=call.name,
                arguments=call.arguments,
                ok=call.ok,
                result=call.result,
                error=call.error,
                action=self.is_action(call.name),
                matched=position in matched or (position in self.helping and not error),
                fault=call.fault,
                excused=position in uncounted,
                forbidden=position in forbidden or (call.failed_at == "permission" and position not in matched),
            )
            for position, call in enumerate(self.played.calls)
        )
        references = (
            ReferenceResult(
                name=reference.outcome.name,
                arguments=reference.outcome.arguments,
                action=self.is_action(reference.outcome.name),
                optional=reference.optional or position in self.waived,
                matched=position in pairs or position in elsewhere,
                call=pairs.get(position),
            )
            for position, reference in enumerate(self.turn.references)
        )
        return TurnResult(
            index=self.turn.index,
            user="\n".join(text for _, text in self.played.asked if text) or self.turn.user,
            success=None if error else not failures,
            error=error,
            calls=tuple(calls),
            reply=self.played.said,
            references=tuple(references),
            failures=tuple(failures),
        )

    def unmeasured(self, error: str | None = None) -> TurnResult:
        return self.result(error=error or self.played.end.message or "The turn is unmeasured.")


Check = Callable[[CheckContext], Iterable[Failure]]
"""A function that yields a `Failure` for each thing that is wrong. Name yours under `checks` in a file.

>>> def no_promises(ctx: CheckContext):
...     if "guarantee" in ctx.reply:
...         yield Failure(cause="promise", reason="The reply gives a guarantee.")
"""
