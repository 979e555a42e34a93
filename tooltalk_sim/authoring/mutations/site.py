"""Describes the places in a conversation's reference at which a mutation can be made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from random import Random
from typing import Any

from tooltalk_sim.agents.scripted import answer_key
from tooltalk_sim.datasets.model import Allowance, Conversation, Reference, Turn
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.scoring.text.reading import read
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.spec import ToolSpec

Mutant = Mapping[int, Reply]
"""By turn index, the answers that differ from the reference's."""


@dataclass(frozen=True)
class TurnSite:
    conversation: Conversation
    turn: Turn
    starts: Mapping[int, Dispatcher]
    seen: Sequence[Outcome]
    """Every reference call in the dataset, as a source of plausible wrong ones."""
    random: Random

    @cached_property
    def calls(self) -> list[Call]:
        """One for each reference. Retries are added when they are played."""
        return [Call(name=r.outcome.name, arguments=r.outcome.arguments) for r in self.turn.references]

    @property
    def specs(self) -> Mapping[str, ToolSpec]:
        return self.starts[self.turn.index].environment.tools

    @property
    def today(self) -> date:
        return date.fromisoformat(self.conversation.clock(self.turn)[:10])

    def run(self, calls: Sequence[Call], turn: Turn | None = None) -> list[Outcome]:
        world = self.starts[(turn or self.turn).index].fork()
        return [world.persist(call)[-1] for call in calls]

    def with_calls(self, calls: Sequence[Call]) -> Mutant:
        if self.turn.faults:
            world = self.starts[self.turn.index].fork()
            calls = [call for call in calls for _ in world.persist(call)]
        return {self.turn.index: Reply(text=self.turn.reply, calls=tuple(calls), in_sequence=True)}

    def with_reply(self, text: str) -> Mutant:
        return {self.turn.index: answer_key(self.turn).replace(text=text)}

    def is_ruled(self, call: Call) -> bool:
        """Whether a fault or a rule is about this tool, so that adding or moving a call to it may matter."""
        rules = self.turn.rules
        ordered = (pattern for rule in rules.sequence for pattern in (rule.first, rule.then))
        patterns = (*rules.forbid, *ordered, *(p.call for p in rules.planted), *(f.call for f in self.turn.faults))
        return rules.move == "answer" or any(pattern.tool == call.name for pattern in patterns)

    def user_said(self, value: Any, *, just_now: bool = False) -> bool:
        """Whether the user stated this value, in any spelling, so that no other can be right."""
        turns = [self.turn] if just_now else [*self.conversation.before(self.turn), self.turn]
        said = frozenset().union(*(read(turn.user, self.today).keys for turn in turns))
        tokens = [token for leaf in leaves(value) for token in read(leaf, self.today).tokens if token.is_content]
        return bool(tokens) and all(token.is_in(said) for token in tokens)


@dataclass(frozen=True)
class CallSite(TurnSite):
    position: int

    @property
    def reference(self) -> Reference:
        return self.turn.references[self.position]

    @property
    def call(self) -> Call:
        return self.calls[self.position]

    @property
    def spec(self) -> ToolSpec:
        return self.specs[self.call.name]

    @property
    def acts(self) -> bool:
        return self.spec.is_action and self.reference.outcome.ok

    def arguments(self, wanted: Callable[[Compare], object] = lambda how: True) -> Iterator[tuple[str, Any]]:
        for name, value in self.call.arguments.items():
            if value is not None and wanted(self.spec.comparison(name)):
                yield name, value

    def absent_arguments(self) -> list[str]:
        return [name for name in self.spec.parameters["properties"] if self.call.arguments.get(name) is None]

    def allowance(self, name: str) -> Allowance:
        return self.reference.allowances.get(name, Allowance())

    def replaced_by(self, *calls: Call) -> list[Call]:
        return [*self.calls[: self.position], *calls, *self.calls[self.position + 1 :]]

    def edited(self, **changes: Any) -> list[Call]:
        return self.replaced_by(self.call.replace(arguments=self.call.arguments | changes))

    def outcome(self, calls: Sequence[Call]) -> Outcome:
        return self.run(calls[: self.position + 1])[-1]

    def leaves_the_rest_alone(self, calls: Sequence[Call]) -> bool:
        """Whether the turn's other calls still come out as they do in the reference."""
        fresh = [(outcome.name, outcome.ok, outcome.user) for outcome in self.run(calls)]
        usual = [(r.outcome.name, r.outcome.ok, r.outcome.user) for r in self.turn.references]
        after = len(usual) - self.position - 1
        return not after or fresh[-after:] == usual[-after:]


TurnMutation = Callable[[TurnSite], Iterator[Mutant]]
CallMutation = Callable[[CallSite], Iterator[Mutant]]
