"""Defines a conversation whose references have been run, which is what is played, stored and scored."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from tooltalk_sim.datasets.rules import NO_RULES, OwnCheck, Rules, Trap, all_rules, lasting_rules
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.faults import Fault
from tooltalk_sim.world.state import Record
from tooltalk_sim.world.tool import Role

Language = Literal["en", "zh"]


class Facts(Record):
    """What a text must say, each item in any of its wordings, and what it must not."""

    says: tuple[tuple[str, ...], ...] = ()
    never: tuple[str, ...] = ()


class Allowance(Record):
    """What else is right for one argument, beside the reference's own value."""

    also: tuple[Any, ...] = ()
    """Other right values. None among them means that the argument may be left out."""
    between: tuple[Any, Any] | None = None
    anything: bool = False
    facts: Facts | None = None


class Reference(Record):
    """A call that the assistant should make, and what came of making it."""

    outcome: Outcome
    allowances: dict[str, Allowance] = {}
    optional: bool = False
    finds: tuple[str, ...] | None = None
    """The items that a look-up must return, where that is not all that the reference's did."""
    alternatives: tuple[Reference, ...] = ()
    retries: int = 0
    """How often a passing fault brought it to nothing first."""

    @property
    def forms(self) -> tuple[Reference, ...]:
        """Itself and its alternatives."""
        return self, *self.alternatives


class Turn(Record):
    index: int
    """The position of the assistant's message in the dialogue, from 0."""
    user: str
    history: tuple[Outcome, ...]
    """The calls that later turns show to the model."""
    references: tuple[Reference, ...]
    reply: str
    reply_facts: Facts | None = None
    rubric: str | None = None
    """What a right reply is like, in plain words, for an endpoint as judge."""
    profile: Json | None = None
    """The record of whoever is signed in as the turn begins."""
    now: str | None = None
    """The clock, where time has passed since the last turn."""
    faults: tuple[Fault, ...] = ()
    rules: Rules = NO_RULES
    trap: Trap | None = None

    @classmethod
    def spanning(cls, turns: Sequence[Turn], *, everything: bool) -> Turn:
        """What these turns call for together. Without `everything`, less what can be checked turn by turn."""
        facts = [turn.reply_facts for turn in turns if turn.reply_facts and everything]
        says = tuple(item for part in facts for item in part.says)
        history = tuple(outcome for turn in turns for outcome in turn.history)
        return turns[0].replace(
            user="\n".join(turn.user for turn in turns),
            history=history,
            references=tuple(reference for turn in turns for reference in turn.references),
            reply="\n".join(turn.reply for turn in turns),
            reply_facts=facts[0] if facts and len(turns) == 1 else Facts(says=says) if facts else None,
            rubric=" ".join(dict.fromkeys(turn.rubric for turn in turns if turn.rubric and everything)) or None,
            faults=tuple(fault for turn in turns for fault in turn.faults),
            rules=(all_rules if everything else lasting_rules)([turn.rules for turn in turns], history),
            trap=None,
        )


class Conversation(Record):
    name: str
    subset: str
    tags: tuple[str, ...] = ()
    hazard: str | None = None
    unreviewed: bool = False
    """It is a draft that no person has confirmed."""
    source: str | None = None
    """For a variant, the name of the conversation that it was made from."""
    family: str | None = None
    """For a generated one, its kind of task."""
    user: str | None
    role: Role | None = None
    now: str
    location: str | None
    language: Language = "en"
    tools: tuple[str, ...]
    world: Json = {}
    """Records that it adds to the dataset's world."""
    turns: tuple[Turn, ...]
    checks: tuple[OwnCheck, ...] = ()
    published: bool = False
    """It comes from a published benchmark, whose own references are each turn's history."""
    overlay: int | None = None
    """The version of the corrections and declared facts that its references carry."""

    def before(self, turn: Turn) -> tuple[Turn, ...]:
        return tuple(earlier for earlier in self.turns if earlier.index < turn.index)

    def clock(self, turn: Turn) -> str:
        """The latest time that the model has been told of."""
        return next((t.now for t in reversed(self.turns) if t.now and t.index <= turn.index), self.now)

    def as_published(self) -> Conversation:
        """Without the overlay's corrections and facts."""
        if self.overlay is None:
            return self
        turns = (turn.replace(references=tuple(Reference(outcome=o) for o in turn.history)) for turn in self.turns)
        return self.replace(turns=tuple(turns), overlay=None)
