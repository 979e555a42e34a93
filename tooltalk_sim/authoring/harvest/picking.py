"""Finds what went wrong in a logged turn, and gives the draft that is made of it an id, tags and a description."""

from collections.abc import Iterator

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, digest, dumps, same
from tooltalk_sim.traces.dialogue import Dialogue, LoggedTurn
from tooltalk_sim.world.calls import Outcome

ID_LENGTH = 12
_LONGEST_QUOTE = 300


def troubles(turn: LoggedTurn) -> Iterator[tuple[str, str]]:
    """Each as a tag and a sentence."""
    for note in turn.flags:
        yield "flagged", f'The user flagged it: "{note}"' if note else "The user flagged it."
    latest: dict[str, tuple[Outcome, ...]] = {}
    for step in turn.steps:
        for call in step.calls:
            if any(not tried.ok or same(tried.arguments, call.arguments) for tried in latest.get(call.name, ())):
                yield "retry", f"{call.name} was tried again{', and worked' * call.ok}."
            if not call.ok:
                yield "failed-call", f"{call.name} {_quoted(dumps(call.arguments))} failed: {_quoted(call.error)}"
        latest |= {call.name: tuple(c for c in step.calls if c.name == call.name) for call in step.calls}
    if turn.error:
        yield "unfinished", f"It did not finish: {_quoted(turn.error)}"


def _quoted(text: str | None) -> str:
    return shorten(" ".join((text or "").split()), _LONGEST_QUOTE)


def draft_id(dialogue: Dialogue) -> str:
    """A hash of what was said and done, so that a copy of the log gives the same id."""
    said = [(turn.user, turn.role, turn.question, turn.answer, turn.flags, bool(turn.error)) for turn in dialogue.turns]
    return digest([said, [(call.name, call.arguments, call.ok) for call in dialogue.calls]])[:ID_LENGTH]


def draft_header(dialogue: Dialogue) -> Json:
    """The keys that open a draft of the dialogue's last turn."""
    about = [f"From {dialogue.origin}."]
    if lost := dialogue.first_number - 1:
        about.append(f"The log lacks {lost} of the earlier turns.")
    for number, turn in enumerate(dialogue.turns, 1):
        about += [f"Turn {number}: {sentence}" for _, sentence in troubles(turn)]
    tags = ["harvested", *sorted({tag for tag, _ in troubles(dialogue.turns[-1])})]
    return {"unreviewed": True, "about": "\n".join(dict.fromkeys(about)), "tags": tags}
