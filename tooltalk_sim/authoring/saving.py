"""Saves what was said in `chat` as a draft conversation."""

from collections.abc import Sequence
from pathlib import Path

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.assistant.session import Answer, Session
from tooltalk_sim.authoring.harvest.conversation import conversation_text, file_name
from tooltalk_sim.authoring.harvest.picking import Picker
from tooltalk_sim.errors import InputError
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.traces.dialogue import Dialogue, LoggedTurn, Step
from tooltalk_sim.traces.logs import Unread
from tooltalk_sim.world.calls import Outcome


def logged_turn(question: str, answer: Answer, session: Session) -> LoggedTurn:
    steps = (*(Step(calls=(Outcome(**vars(call)),)) for call in answer.calls), Step(text=answer.text))
    return LoggedTurn(question=question, steps=steps, error=answer.error, user=session.user, role=session.role)


def save_chat(turns: Sequence[LoggedTurn], playground: Playground, folder: Path, name: str) -> Path:
    picker = Picker(playground.world, Unread(), every_turn=True, verbatim=True)
    if not (drafts := list(picker.drafts(Dialogue(turns, "a chat")))):
        raise InputError("There is nothing to save yet. Ask something first.")
    path = folder / (f"{name.removesuffix('.yaml')}.yaml" if name else file_name(drafts[-1]))
    if path.exists():
        raise InputError(f"{path}: is already there. Choose another name.")
    return write_file(path, [conversation_text(drafts[-1], playground).encode()])
