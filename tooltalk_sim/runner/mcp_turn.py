"""`mcp`: plays one turn with an MCP client as the agent, into a run folder or a predictions file."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.datasets.generated import usual_max_calls
from tooltalk_sim.datasets.predictions import PredictedTurn, read_predictions
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, read_json_lines
from tooltalk_sim.jsontext import dumps
from tooltalk_sim.play.jobs import TurnJob, turn_jobs
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runner.data import load_data, recorded_paths, recorded_selection
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.runner.grading import grade
from tooltalk_sim.runner.running import claimed
from tooltalk_sim.runner.scoring_setup import recorded_scoring
from tooltalk_sim.runs.entries import Attempt, End, Entry, Reply
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.settings.commands import McpSettings
from tooltalk_sim.settings.groups import DataSource, ScoringSettings, Selection
from tooltalk_sim.world.calls import Call, Outcome, PluginFaultError


class ServedTurn:
    """The MCP client as an agent of the turn loop. Each of its calls is one step."""

    def __init__(self, job: TurnJob, log: TurnLog) -> None:
        self.job, self._record = job, log.append
        self._log = TurnLog(log.attempt, log.turn, self._on_entry, log.recorded)
        self._steps: asyncio.Queue[tuple[Reply, asyncio.Future[Entry]]] = asyncio.Queue()
        self._waiting: list[asyncio.Future[Entry]] = []
        self._given, self._calls_left = job.start(), usual_max_calls([job.loaded.conversation])

    async def step(self, message: Reply) -> Entry:
        """Returns the entry of the call's outcome, or of the end of the turn."""
        self._steps.put_nowait((message, answer := asyncio.Future[Entry]()))
        return await asyncio.shield(answer)

    async def reply(self, prompt: Prompt) -> Reply:
        message, answer = await self._steps.get()
        self._waiting.append(answer)
        return message

    async def dispatch(self, call: Call) -> Outcome:
        self._calls_left -= 1
        return await self._given.world.dispatch(call)

    def _on_entry(self, entry: Entry) -> None:
        self._record(entry)
        if self._waiting and (entry.call or entry.end):
            self._waiting.pop().set_result(entry)

    async def play(self) -> None:
        """Until it is cancelled, since a client may go on after the turn has ended. The first bad end stands."""
        given, end = replace(self._given, world=self), End(how="replied")
        while True:
            try:
                latest = await TurnLoop(self, self._calls_left).play(given, self._log)
            except PluginFaultError as fault:
                latest = End(how="unmeasured", fault="plugin", message=str(fault))
            self._log.record(end=(end := latest if end.how == "replied" else end))


@contextmanager
def served_turn(settings: McpSettings) -> Iterator[ServedTurn]:
    """A server that is started again carries on where the last one was."""
    data = load_data(selection := Selection(**settings.given(DataSource), conversation=[settings.name]))
    jobs = {job.index: job for job in turn_jobs(data.conversations[settings.name], Prompting())}
    attempt = Attempt(id=settings.id or settings.name, conversation=settings.name, trial=1)

    def chosen(is_answered: Callable[[int], bool], place: Path) -> int:
        index = next((n for n in jobs if not is_answered(n)), None) if settings.turn is None else settings.turn
        if index is not None and index not in jobs:
            raise InputError(f"--turn {index} is not an assistant's turn. Choose from {', '.join(map(str, jobs))}.")
        if index is None or is_answered(index):
            raise InputError(f"{place}: '{attempt.id}' has answered already. Give another --id for another attempt.")
        return index

    if settings.predictions:
        file = PredictionsFile(settings.predictions, attempt, list(jobs))
        index = chosen(file.is_answered, settings.predictions)
        yield ServedTurn(jobs[index], file.log(index))
        return
    snapshot, scoring = data.snapshot([attempt]), ScoringSettings()
    recorded = {"model": f"mcp-{attempt.id}", **recorded_selection(selection), **recorded_scoring(scoring, snapshot)}
    with (
        claimed(settings, "mcp", recorded, recorded_paths(selection), snapshot) as folder,
        folder.writable_journal() as journal,
    ):
        answered = [
            n for n in jobs if journal.is_finished(attempt.id, n) and _has_reply(journal.entries(attempt.id, n))
        ]
        if answered:  # The last server may have been killed before it could score its turn.
            grade(folder, journal, scoring, lambda message: None)
        log = journal.log(attempt.id, chosen(answered.__contains__, folder.path))
        if _has_reply(log.recorded):  # It was unmeasured, and a client that has answered starts from the beginning.
            log.recorded.clear()
        yield ServedTurn(jobs[log.turn], log)
        grade(folder, journal, scoring, lambda message: None)


def _has_reply(entries: Iterable[Entry]) -> bool:
    return any(entry.reply and not entry.reply.calls for entry in entries)


@dataclass(frozen=True)
class PredictionsFile:
    """Keeps one attempt's entries as its line in a file that other servers may be writing too."""

    path: Path
    attempt: Attempt
    indexes: list[int]

    def is_answered(self, index: int) -> bool:
        return "reply" in self._turns(self._lines())[index].model_fields_set

    def log(self, index: int) -> TurnLog:
        made = Reply(calls=self._turns(self._lines())[index].made(), in_sequence=True)
        recorded = [Entry(attempt=self.attempt.id, turn=index, position=0, reply=made)] if made.calls else []
        return TurnLog(self.attempt.id, index, self._save, recorded)

    def _lines(self) -> list[Document]:
        documents = list(read_json_lines(self.path)) if self.path.exists() else []
        for document in documents:
            if not isinstance(document.data, dict) or "conversation" not in document.data:
                raise document.error((), "is not a prediction. Choose another --predictions file.")
        return documents

    def _turns(self, lines: list[Document]) -> dict[int, PredictedTurn]:
        if own := [line for line in lines if line.data.get("id") == self.attempt.id]:
            return dict(read_predictions(own, {self.attempt.conversation: self.indexes}, self.path)[0].turns)
        return {n: PredictedTurn(index=n, error="The turn has not been served over MCP.") for n in self.indexes}

    def _save(self, entry: Entry) -> None:
        if entry.reply is None:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_name(f".{self.path.name}.lock")):
            lines = self._lines()
            turns = {n: t.model_dump(exclude_unset=True, exclude_none=True) for n, t in self._turns(lines).items()}
            (turn := turns[entry.turn]).pop("error", None)
            for call in entry.reply.calls:
                turn.setdefault("calls", []).append({"name": call.name, "arguments": call.arguments})
            if not entry.reply.calls:
                turn["reply"] = f"{turn.get('reply', '')}\n{entry.reply.text}".strip()
            own = {"id": self.attempt.id, "conversation": self.attempt.conversation, "turns": list(turns.values())}
            others = (line.data for line in lines if line.data.get("id") != self.attempt.id)
            write_file(self.path, [dumps(line).encode() + b"\n" for line in (*others, own)])
