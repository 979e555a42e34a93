"""`mcp`: one turn's world for an outside agent, whose calls are kept as a predictions file."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from tooltalk_sim.datasets.predictions import PredictedCall, PredictedTurn, read_predictions
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, read_json_lines
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.replay import TurnJob
from tooltalk_sim.runner.data import Selection, load_data
from tooltalk_sim.runner.export import write_file
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.dispatcher import PluginFaultError

_NOT_SERVED = "The turn has not been served over MCP."


@dataclass(frozen=True)
class Serving:
    predictions: Path
    turn: int | None = None
    id: str | None = None


def _is_answered(turn: PredictedTurn) -> bool:
    return "reply" in turn.model_fields_set


class ServedTurn:
    """Each call is saved as it is made, so a server that is started again carries on where it was."""

    def __init__(self, selection: Selection, serving: Serving) -> None:
        [loaded] = load_data(selection).conversations.values()
        self._conversation, self._file = loaded.conversation, serving.predictions
        self._id, turns = serving.id or loaded.conversation.name, {t.index: t for t in loaded.conversation.turns}
        saved = self._saved_turns(self._lines())
        unanswered = (index for index in turns if not _is_answered(saved[index]))
        index = serving.turn if serving.turn is not None else next(unanswered, None)
        if index is not None and index not in turns:
            raise InputError(f"--turn {index} is not an assistant's turn. Choose from {', '.join(map(str, turns))}.")
        if index is None or _is_answered(saved[index]):
            raise InputError(f"{self._file}: '{self._id}' has answered already. Give another --id for another attempt.")
        self.job = TurnJob(loaded, turns[index], Prompting())
        self._answer, self._world = saved[index].model_copy(update={"error": None}), self.job.fresh_world()
        for call in self._answer.made():
            self._dispatch(call)

    def call(self, name: str, arguments: Json) -> Outcome:
        self._save(calls=[*self._answer.calls, PredictedCall(name=name, arguments=arguments)])
        return self._dispatch(Call(name=name, arguments=arguments))

    def _dispatch(self, call: Call) -> Outcome:
        """A tool that crashes does so again in `score`, which leaves the turn unmeasured."""
        try:
            with redirect_stdout(sys.stderr):
                return self._world.dispatch(call)
        except PluginFaultError as fault:
            return Outcome(name=call.name, arguments=call.arguments, ok=False, error=str(fault))

    def reply(self, text: str) -> None:
        self._save(reply=f"{self._answer.reply}\n{text}".strip())

    def _lines(self) -> list[Json]:
        documents = list(read_json_lines(self._file)) if self._file.exists() else []
        for document in documents:
            if not isinstance(document.data, dict) or "conversation" not in document.data:
                raise document.error((), "is not a prediction. Choose another --predictions file.")
        return [document.data for document in documents]

    def _saved_turns(self, lines: list[Json]) -> dict[int, PredictedTurn]:
        """A turn that was never served is unmeasured, not a turn without calls."""
        indexes = [turn.index for turn in self._conversation.turns]
        if not (own := [Document(str(self._file), line) for line in lines if line.get("id") == self._id]):
            return {index: PredictedTurn(index=index, error=_NOT_SERVED) for index in indexes}
        return dict(read_predictions(own, {self._conversation.name: indexes}, self._file)[0].turns)

    def _save(self, **changes: object) -> None:
        self._answer = self._answer.model_copy(update=changes)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._file.with_name(f".{self._file.name}.lock")):
            lines = self._lines()
            turns = self._saved_turns(lines) | {self._answer.index: self._answer}
            dumped = [turn.model_dump(exclude_unset=True, exclude_none=True) for _, turn in sorted(turns.items())]
            own = {"id": self._id, "conversation": self._conversation.name, "turns": dumped}
            others = (line for line in lines if line.get("id") != self._id)
            write_file(self._file, [dumps(line).encode() + b"\n" for line in (*others, own)])
