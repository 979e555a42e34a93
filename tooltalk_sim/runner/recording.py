"""Makes a run of recorded dialogues: their messages and calls go into the journal as if they had been played."""

import hashlib
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from tooltalk_sim.errors import counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runner.grading import grade
from tooltalk_sim.runner.running import Finished, Observer
from tooltalk_sim.runs.dialogues import DialogueHead, LogFacts
from tooltalk_sim.runs.entries import Attempt, End, Entry, Reply
from tooltalk_sim.runs.folder import DIALOGUES, JOURNAL, RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.settings.groups import ScoringSettings
from tooltalk_sim.traces.dialogue import Dialogue, LoggedTurn
from tooltalk_sim.traces.logs import Unread
from tooltalk_sim.world.calls import Call

NO_QUESTION = "(No message was logged.)"


def head_of(dialogue: Dialogue, tools: Sequence[str] = ()) -> DialogueHead:
    return DialogueHead(
        origin=dialogue.origin,
        turns=len(dialogue.turns),
        now=next((str(turn.now) for turn in dialogue.turns if turn.now), None),
        opening=tuple(dialogue.opening),
        tools=tuple(tools),
    )


def entries_of(attempt: str | int, index: int, turns: Sequence[LoggedTurn]) -> list[Entry]:
    """Of turns that are scored as one."""
    contents: list[Json] = []
    for turn in turns:
        contents.append({"user": Reply(text=turn.question or NO_QUESTION)})
        for step in turn.steps:
            calls = tuple(Call(name=call.name, arguments=call.arguments) for call in step.calls)
            contents += [{"reply": Reply(text=step.text, calls=calls)}, *({"call": call} for call in step.calls)]
    flags = tuple(note for turn in turns for note in turn.flags)
    contents.append({"end": End(how="replied", message=turns[-1].error, flags=flags)})
    return [Entry(attempt=attempt, turn=index, position=n, **content) for n, content in enumerate(contents)]


class Recorder:
    """It writes to a scratch folder, since a run is claimed only once all of its attempts are known."""

    def __init__(self, scratch: Path, journal: Journal, heads: BinaryIO) -> None:
        self._scratch, self._journal, self._heads = scratch, journal, heads
        self._hash, self._gaps = hashlib.sha256(), Counter[str]()
        self.attempts: list[Attempt] = []

    def add(self, attempt: Attempt, head: DialogueHead, entries: Sequence[Entry]) -> None:
        self.attempts.append(attempt)
        self._heads.write(head.model_dump_json(exclude_defaults=True).encode() + b"\n")
        self._hash.update(head.model_dump_json(exclude={"origin"}).encode() + attempt.conversation.encode())
        self._hash.update(self._journal.extend(entries))
        for call in (entry.call for entry in entries if entry.call):
            self._gaps["arguments"] += call.arguments is None
            self._gaps["result"] += call.ok and call.result is None

    def facts(self, unread: Unread) -> LogFacts:
        warnings = [f"Skipped {problem}" for problem in unread.first]
        warnings += [f"{counted(unread.count, 'record')} could not be read in all."] * bool(unread.count)
        warnings += [
            f"The logs lack the {what} of {counted(count, 'call')}, so what depends on that was not checked."
            for what, count in self._gaps.items()
            if count
        ]
        return LogFacts(hash=self._hash.hexdigest()[:16], unread=unread.count, warnings=tuple(warnings))

    def graded(self, folder: RunFolder, settings: ScoringSettings, observer: Observer) -> Finished:
        self._heads.flush()
        for name in (JOURNAL, DIALOGUES):
            with (self._scratch / name).open("rb") as original, folder.writing(name) as copy:
                shutil.copyfileobj(original, copy)
        return Finished(folder, grade(folder, self._journal, settings, observer.say))


@contextmanager
def recording() -> Iterator[Recorder]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Journal(Path(scratch, JOURNAL), writable=True)) as journal,
        Path(scratch, DIALOGUES).open("wb") as heads,
    ):
        yield Recorder(Path(scratch), journal, heads)


class UniqueIds:
    """A dialogue goes by the log's own id. Where that is missing or taken, it is numbered."""

    def __init__(self) -> None:
        self._taken, self._copies = set[str](), Counter[str]()

    def take(self, own: str | None, stem: str) -> str:
        name, stem = own, own or stem
        while not name or name in self._taken:
            self._copies[stem] += 1
            name = f"{stem}#{self._copies[stem] + bool(own)}"
        self._taken.add(name)
        return name
