"""Defines the question that a judge of free text answers, and its answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.datasets.rules import NO_RULES, Rules
from tooltalk_sim.scoring.results import Cause
from tooltalk_sim.scoring.text.reading import Reading, read
from tooltalk_sim.scoring.text.sentences import MAX_JUDGED_CHARACTERS
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

ANY_DAY = date(2000, 1, 1)
"""Stands for today where the record has no clock."""


@dataclass(frozen=True)
class Events:
    """What had happened when a reply was written, and what its turn declares."""

    calls: Sequence[Outcome] = ()
    history: Sequence[Outcome] = ()
    tools: Mapping[str, ToolSpec] = field(default_factory=dict)
    rules: Rules = NO_RULES
    rubric: str | None = None
    only_declared: bool = False
    """The text is all the replies of a dialogue, whose values cannot be held against any one turn."""

    @cached_property
    def actions(self) -> list[str]:
        return [name for name, spec in self.tools.items() if spec.is_action]

    def is_action(self, call: Outcome) -> bool:
        return call.name in self.tools and self.tools[call.name].is_action

    def done(self, calls: Sequence[Outcome]) -> list[Outcome]:
        return [call for call in calls if self.is_action(call) and (call.ok or call.changes)]

    @cached_property
    def failed(self) -> list[Outcome]:
        """The actions that were tried in this turn and failed, with no action done after them."""
        actions = [call for call in self.calls if self.is_action(call)]
        worked = {call.name for call in self.done(actions)}
        return [call for n, call in enumerate(actions) if call.name not in worked and not self.done(actions[n:])]


@dataclass(frozen=True)
class Question:
    """Does the text do what the reference does, and does a reply keep to the record?"""

    parts: Sequence[str]
    """The text: a reply, one argument, or several that are read together."""
    reference: str
    """Empty for a reply that has none."""
    facts: Facts | None
    today: date
    dialogue: Sequence[str] = ()
    """What has been said so far, by the user and the assistant in turn."""
    sources: Callable[[], Sequence[str]] = tuple
    """What else the text may draw on: tool results, and the user's profile, place and clock. Seldom needed."""
    beside: Sequence[str] = ()
    """The call's other arguments."""
    events: Events | None = None
    """Only a reply has them."""

    @property
    def is_reply(self) -> bool:
        return self.events is not None

    @cached_property
    def text(self) -> str:
        return "\n".join(self.parts)

    @property
    def is_same_wording(self) -> bool:
        return self.text.casefold().strip(" \n.!").split() == self.reference.casefold().strip(" \n.!").split()

    @property
    def must_ask(self) -> bool:
        """`move: ask` says so, and so does a declared fact that a question mark would state."""
        items = self.facts.says if self.facts else ()
        return self.events is not None and (self.events.rules.move == "ask" or any("?" in item for item in items))

    def read(self, text: str) -> Reading:
        return read(text[:MAX_JUDGED_CHARACTERS], self.today)

    def keys_of(self, texts: Sequence[str]) -> frozenset[str]:
        return frozenset().union(*(self.read(text).keys for text in texts))

    @cached_property
    def given(self) -> Reading:
        return self.read(self.text)

    @cached_property
    def wanted(self) -> Reading:
        return self.read(self.reference)


@dataclass(frozen=True)
class Objection:
    predicate: str
    """It completes a sentence about the text, as in `does not say "3 pm"`."""
    cause: Cause = "wrong_reply"
    """What it counts as, in a reply."""
    is_exact: bool = False
    """It rests on a value, and not on wording, so no model is asked and none can lift it."""
    is_added: bool = False
    """It is to something that the text adds or turns round, so that saying all that the reference says is no excuse."""
    missing: tuple[str, ...] = ()
    """The wordings of the declared fact that the text lacks."""


TextJudge = Callable[[Question], Sequence[Objection]]
