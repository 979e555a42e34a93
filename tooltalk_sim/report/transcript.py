"""Lays one attempt out in the order that it happened, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.datasets.rows import Row
from tooltalk_sim.errors import counted, shorten
from tooltalk_sim.jsontext import dumps
from tooltalk_sim.play.prompting import timed
from tooltalk_sim.report import text
from tooltalk_sim.report.alignment import AlignedCall, side_by_side, type_of
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.scoring.results import Failure, Result, TurnResult
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.traces.messages import calls_of, text_of
from tooltalk_sim.world.calls import Outcome

_MOST_MESSAGES = 30
_LONGEST_MESSAGE = 4000
_SPEAKERS = {"assistant": "Model", "tool": "Result", "function": "Result"}


class Argument(NamedTuple):
    name: str
    value: str
    type: str


@dataclass(frozen=True)
class Message:
    """One of the user's messages, and what came of it."""

    user: str
    calls: Sequence[AlignedCall]
    reply: str
    reference_reply: str | None
    unanswered: bool = False


@dataclass(frozen=True)
class ShownTurn:
    title: str
    verdict: TurnResult
    turn: Turn
    played: PlayedTurn
    messages: Sequence[Message]
    """Several, where the dialogue is scored as a whole."""
    failures: Sequence[Failure]
    """Those that stand beside no call."""

    @property
    def changes(self) -> tuple[list[str], list[str]]:
        """The model's, and the references'."""
        wanted = (reference.outcome for reference in self.turn.references)
        return text.change_sentences(self.played.calls), text.change_sentences(wanted)


def transcript(result: Result, task: Task, played: Sequence[PlayedTurn]) -> Iterator[ShownTurn]:
    for number, (verdict, turn, record) in enumerate(zip(result.turns, task.turns, played, strict=True), 1):
        rows = side_by_side(verdict, record.calls, turn, task)
        if any(said for _, said in record.asked):
            messages = _dialogue(rows, record, task)
        else:
            user = "" if task.labels else timed(turn.user, turn.now, task.language)
            messages = [Message(user, rows, verdict.reply, None if task.is_logged else turn.reply)]
        if not record.measured:
            messages[-1] = replace(messages[-1], unanswered=True)
        beside_a_call = {id(failure) for row in rows for failure in row.failures}
        others = [failure for failure in verdict.failures if id(failure) not in beside_a_call]
        yield ShownTurn(text.turn_name(number, task).capitalize(), verdict, turn, record, messages, others)


def _dialogue(rows: Sequence[AlignedCall], record: PlayedTurn, task: Task) -> list[Message]:
    """A reference that no call stands beside goes where the script has it, or else last.

    Those of messages that an outage kept from being sent are left out, since the model was never asked for them.
    """
    asked = [(start, said) for start, said in record.asked if said]
    script = task.script[: len(asked)] if task.keeps_to_script else ()
    spans = pairwise([0, *(start for start, _ in asked[1:]), len(record.replies)])
    replies = [record.replies[start:end] for start, end in spans]
    of_call = [n for n, some in enumerate(replies) for reply in some for _ in reply.calls]
    of_reference = [n for n, turn in enumerate(script) for _ in turn.references]
    placed: list[list[AlignedCall]] = [[] for _ in asked]
    is_cut_short = task.keeps_to_script and not record.measured
    for row in rows:
        if is_cut_short and row.call is None and (row.reference or 0) >= len(of_reference):
            continue
        homes, position = (of_reference, row.reference or 0) if row.call is None else (of_call, row.call)
        placed[homes[position] if position < len(homes) else -1].append(row)
    return [
        Message(said, placed[n], PlayedTurn(replies[n]).said, script[n].reply if n < len(script) else None)
        for n, (_, said) in enumerate(asked)
    ]


def arguments_of(call: Outcome) -> list[Argument]:
    given = call.arguments if isinstance(call.arguments, dict) else {"(unreadable)": call.arguments}
    return [Argument(name, _literal(value), type_of(value)) for name, value in given.items()]


def _literal(value: Any) -> str:
    """A string keeps its quotes, so that "12" is not read as 12, and its line breaks."""
    return f'"{value}"' if isinstance(value, str) else dumps(value)


def request_of(row: Row) -> list[tuple[str, str]]:
    """Who said what in a decision row's request, with the earlier calls and their results."""
    lines = []
    for message in row.messages:
        made = (f"{call.name} {text.value(call.arguments)}" for call in calls_of(message))
        said = "\n".join(filter(None, [text_of(message), *made]))
        lines.append((_SPEAKERS.get(message["role"], message["role"].capitalize()), shorten(said, _LONGEST_MESSAGE)))
    if len(lines) > _MOST_MESSAGES + 2:
        left_out = counted(len(lines) - _MOST_MESSAGES - 1, "message")
        lines[1:-_MOST_MESSAGES] = [("Left out", f"{left_out}, which rows.jsonl has.")]
    return lines
