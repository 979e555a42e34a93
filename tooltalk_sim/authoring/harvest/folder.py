"""Saves draft conversations, and keeps those that do not run out of the dataset."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.authoring.harvest.conversation import conversation_text, file_name, mended_turns, shortened
from tooltalk_sim.authoring.harvest.mending import MendedTurn
from tooltalk_sim.authoring.harvest.picking import ID_LENGTH, Draft
from tooltalk_sim.authoring.harvest.recorded_world import other_schemas
from tooltalk_sim.authoring.probes import ProbePlayer, reference_probe
from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.loading import LoadedConversation, run_references
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.jsontext import leaves, same
from tooltalk_sim.masking import masked, secrets_in
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.world.results import items_of

TO_MEND = "__to-mend"
"""A dataset passes over a folder whose name starts so."""
PROMPT = "system-prompt.txt"
"""That of the first draft that had one. Others are numbered."""

_ID = re.compile(rf"\b[0-9a-f]{{{ID_LENGTH}}}\b")


@dataclass(frozen=True)
class SavedDraft:
    """What became of one picked turn."""

    name: str
    is_new: bool
    problem: str | None = None
    is_held: bool = False
    """It is in the folder `TO_MEND`."""
    other_schemas: Sequence[str] = ()


class DraftFolder:
    def __init__(self, out: Path, dataset: Path | None, playground: Playground) -> None:
        self._out, self._playground = out, playground
        self._known = {found: path for folder in filter(None, (dataset, out)) for found, path in _ids_under(folder)}
        self._prompts = {path.read_bytes(): path.name for path in saved_prompts(out)}

    def add(self, dialogues: Iterable[Draft]) -> Iterator[SavedDraft]:
        for dialogue in map(shortened, dialogues):
            if (path := self._known.get(dialogue.draft_id)) is None:
                yield self._write(dialogue)
            elif path.parent.name == TO_MEND:
                problem = self._problem(path, dialogue, conversation_text(dialogue, self._playground))
                yield SavedDraft(str(path), is_new=False, problem=problem, is_held=True)
            else:
                yield SavedDraft(str(path), is_new=False)
        with suppress(OSError):
            (self._out / TO_MEND).rmdir()

    def _write(self, dialogue: Draft) -> SavedDraft:
        changed = other_schemas(dialogue.offered, self._playground.world)
        notes = [f"The log gives {name} another schema than the world does." for name in changed]
        opening = dialogue.prompt.opening if dialogue.prompt and self._playground.world.environment.is_recorded else ()
        if instructions := "\n\n".join(message["content"] for message in opening if message["role"] != "assistant"):
            notes.append(f"Its system prompt is in {self._saved_prompt(instructions.encode())}.")
        text = conversation_text(dialogue, self._playground, notes)
        path = write_file(self._out / TO_MEND / file_name(dialogue), [text.encode()])
        if not (problem := self._problem(path, dialogue, text)):
            path = path.rename(self._out / path.name)
        self._known[dialogue.draft_id] = path
        return SavedDraft(str(path), is_new=True, problem=problem, is_held=bool(problem), other_schemas=changed)

    def _saved_prompt(self, text: bytes) -> str:
        if text not in self._prompts:
            names = chain([PROMPT], (PROMPT.replace(".", f"-{n}.") for n in count(max(len(self._prompts) + 1, 2))))
            self._prompts[text] = next(name for name in names if not (self._out / name).exists())
            write_file(self._out / self._prompts[text], [text])
        return self._prompts[text]

    def _problem(self, path: Path, dialogue: Draft, text: str) -> str | None:
        world = self._playground.world
        try:
            draft = read_conversation(read_yaml(path), "", world)
            loaded = run_references(draft)
        except InputError as error:
            is_known = all(call.name in world.toolbox.specs for turn in dialogue.turns for call in turn.worked)
            return (
                str(error)
                if is_known or world.environment.is_recorded
                else f"{error} For your own tools, give --plugins."
            )
        # Once a person has changed its calls, it need not agree with the log.
        is_as_written = path.read_bytes().endswith(_turns_of(text).encode())
        is_compared = is_as_written and not world.environment.is_recorded
        differences = _differences(loaded.conversation, mended_turns(dialogue, world)) if is_compared else ()
        problem = next(chain(differences, _reference_failures(loaded)), None)
        return problem and f"{path}: {problem}"


def _reference_failures(loaded: LoadedConversation) -> Iterator[str]:
    for number, turn in enumerate(ProbePlayer(loaded).result(reference_probe(loaded.conversation)).turns, 1):
        for reason in filter(None, (turn.error, *(failure.reason for failure in turn.failures))):
            yield f"its own reference fails turn {number}. {reason}"


def saved_prompts(out: Path) -> list[Path]:
    return sorted(out.glob(PROMPT.replace(".", "*.")))


def _turns_of(text: str) -> str:
    return text[text.index("\nturns:\n") :]


def _differences(conversation: Conversation, mended: Iterable[MendedTurn]) -> Iterator[str]:
    """Where a draft that runs does not do as the log did."""
    for turn, logged_turn in zip(conversation.turns, mended, strict=False):
        worked = (kept.call for kept in logged_turn.calls(failed_too=False))
        for simulated, logged in zip(turn.history, worked, strict=False):
            for name, value in logged.arguments.items():
                if not same(simulated.arguments.get(name), value):
                    yield f"the '{name}' of {logged.name} is read back as another value. Give it a type in the tool."
            for key in () if simulated.changes else _not_found(logged.result, simulated.result):
                yield f"{logged.name} found {shorten(key)} in the log, and not here. Add the record under `world`."


def _not_found(logged: object, simulated: object) -> Iterator[str]:
    found = items_of(masked(simulated, set(secrets_in(simulated))))
    for key, item in items_of(None if isinstance(logged, str) else logged).items():
        # A logger that sorts keys may have moved the item's id from the front.
        if found.keys().isdisjoint([key, *leaves(item)]):
            yield key


def _ids_under(folder: Path) -> Iterator[tuple[str, Path]]:
    """From names and contents both, so that a draft is still known once it is renamed or rewritten."""
    for path in folder.rglob("*.y*ml"):
        yield from ((found, path) for found in _ID.findall(path.name))
        with suppress(OSError):
            yield from ((found, path) for found in _ID.findall(path.read_text("utf-8", "replace")))
