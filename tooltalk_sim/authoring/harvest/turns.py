"""A dialogue as any log gives it, and what went wrong in it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from pydantic import ConfigDict

from tooltalk_sim.errors import shorten
from tooltalk_sim.files import Section
from tooltalk_sim.jsontext import Json, digest, dumps, same
from tooltalk_sim.masking import masked
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.state import Record
from tooltalk_sim.world.tool import Role

ID_LENGTH = 12
_LONGEST_QUOTE = 300


class LogSection(Section):
    """Part of a log's record, which may hold any keys beside those that are read."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class Step(Record):
    """One message of the assistant. A call whose result was not logged is taken to have worked."""

    text: str = ""
    calls: tuple[Outcome, ...] = ()

    @property
    def worked(self) -> list[Outcome]:
        return [call for call in self.calls if call.ok]

    def hiding(self, secrets: set[str]) -> Step:
        fields = {"arguments", "result", "error"}
        calls = tuple(call.replace(**masked(call.model_dump(include=fields), secrets)) for call in self.calls)
        return Step(text=masked(self.text, secrets), calls=calls)


class LoggedTurn(Record):
    question: str
    steps: tuple[Step, ...] = ()
    error: str | None = None
    """Why it did not finish, if it did not."""
    flags: tuple[str, ...] = ()
    user: str | None = None
    role: Role | None = None
    now: datetime | None = None

    @property
    def worked(self) -> list[Outcome]:
        return [call for step in self.steps for call in step.worked]

    @property
    def answer(self) -> str:
        return self.steps[-1].text if self.steps and not self.steps[-1].calls else ""

    def hiding(self, secrets: set[str]) -> LoggedTurn:
        texts = masked({"question": self.question, "error": self.error}, secrets)
        flags = tuple(masked(note, secrets) for note in self.flags)
        return self.replace(**texts, flags=flags, steps=tuple(step.hiding(secrets) for step in self.steps))

    def troubles(self) -> Iterator[tuple[str, str]]:
        """Each as a tag and a sentence."""
        for note in self.flags:
            yield "flagged", f'The user flagged it: "{note}"' if note else "The user flagged it."
        latest: dict[str, tuple[Outcome, ...]] = {}
        for step in self.steps:
            for call in step.calls:
                if any(not tried.ok or same(tried.arguments, call.arguments) for tried in latest.get(call.name, ())):
                    yield "retry", f"{call.name} was tried again{', and worked' * call.ok}."
                if not call.ok:
                    yield "failed-call", f"{call.name} {_quoted(dumps(call.arguments))} failed: {_quoted(call.error)}"
            latest |= {call.name: tuple(c for c in step.calls if c.name == call.name) for call in step.calls}
        if self.error:
            yield "unfinished", f"It did not finish: {_quoted(self.error)}"


def _quoted(text: str | None) -> str:
    return shorten(" ".join((text or "").split()), _LONGEST_QUOTE)


class LoggedPrompt(Record):
    """What the model was given beside the dialogue, where the log has it."""

    opening: list[Json] = []
    tools: list[Json] = []


@dataclass(frozen=True)
class Dialogue:
    """It ends with the turn that was picked."""

    turns: list[LoggedTurn]
    context: LoggedPrompt | None
    origin: str
    lost_turns: int

    @property
    def id(self) -> str:
        """From what was said and done, so that a copy of the log gives the same. No secret goes into it."""
        said = [(turn.user, turn.role, turn.question, turn.answer, turn.flags, bool(turn.error)) for turn in self.turns]
        return digest([said, [(call.name, call.arguments, call.ok) for call in self.calls]])[:ID_LENGTH]

    @property
    def calls(self) -> list[Outcome]:
        return [call for turn in self.turns for step in turn.steps for call in step.calls]

    @property
    def tags(self) -> list[str]:
        return ["harvested", *sorted({tag for tag, _ in self.turns[-1].troubles()})]

    @property
    def about(self) -> str:
        lines = [f"From {self.origin}."]
        if self.lost_turns:
            lines.append(f"The log lacks {self.lost_turns} of the earlier turns.")
        for number, turn in enumerate(self.turns, 1):
            lines += [f"Turn {number}: {sentence}" for _, sentence in turn.troubles()]
        return "\n".join(dict.fromkeys(lines))
