"""Says when two attempts have failed in the same way, and lists the failures that can be shrunk."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tooltalk_sim.scoring.results import Failure, Result, TurnResult

_PARTICULARS = re.compile(r"""["'{:\d].*""", re.DOTALL)


@dataclass(frozen=True)
class Symptom:
    """A failure, less the values that may differ from one attempt to the next."""

    cause: str
    tool: str | None
    arguments: frozenset[str]
    called: str | None
    """The tool of the call at fault, if that is on offer: calling one that was cut is another mistake."""
    is_unasked: bool
    """No reference stands against it, so only an instruction or a rule makes it wrong."""
    complaint: str
    """For a failure that is about no tool, how its reason begins."""

    @classmethod
    def of(cls, failure: Failure, turn: TurnResult, offered: Collection[str]) -> "Symptom":
        called = None if failure.call is None else turn.calls[failure.call].name
        return cls(
            failure.cause,
            failure.tool,
            frozenset(failure.arguments),
            called if called is None or called in offered else "",
            failure.reference is None,
            "" if failure.tool else _PARTICULARS.sub("", failure.reason),
        )

    def is_in(self, turn: TurnResult, offered: Collection[str]) -> bool:
        return any(Symptom.of(failure, turn, offered) == self for failure in turn.failures)


@dataclass(frozen=True)
class Target:
    symptom: Symptom
    turn: int
    """Its position among the turns that were scored."""
    reason: str


def targets_in(results: Sequence[Result], offered: Collection[str]) -> list[Target]:
    """The failures of these attempts: the most frequent first, and otherwise in their order."""
    reasons, counts = dict[tuple[Symptom, int], str](), Counter[tuple[Symptom, int]]()
    for position, turn in (each for result in results for each in enumerate(result.turns)):
        found = {(Symptom.of(failure, turn, offered), position): failure.reason for failure in turn.failures}
        reasons = found | reasons
        counts.update(found.keys())
    return [Target(*key, reasons[key]) for key, _ in counts.most_common()]
