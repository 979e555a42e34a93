"""Reads a predictions file, in which each line is an attempt that was made elsewhere."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, StrictInt, StrictStr, model_validator

from tooltalk_sim.errors import InputError, shorten, suggest
from tooltalk_sim.files import Document, OpenSection
from tooltalk_sim.traces.messages import read_arguments
from tooltalk_sim.world.calls import Call


def _refuse_misnamed(data: Any, key: str, looks_like_it: Callable[[str, Any], bool]) -> None:
    """Passing over such a key would score as never made what the model did make."""
    if isinstance(data, dict) and key not in map(str.casefold, data):
        for other, value in data.items():
            if value and looks_like_it(other.casefold(), value):
                raise ValueError(f"has the key '{shorten(other)}' and no '{key}'. Name it '{key}'")


class PredictedCall(OpenSection):
    name: str
    arguments: Annotated[Any, BeforeValidator(lambda given: read_arguments(given)[0])] = {}

    @model_validator(mode="before")
    @classmethod
    def _no_other_name_for_arguments(cls, data: Any) -> Any:
        _refuse_misnamed(data, "arguments", lambda key, value: key != "result" and str(value).startswith("{"))
        return data


class PredictedTurn(OpenSection):
    index: int
    calls: list[PredictedCall] = []
    reply: str = ""
    error: str | None = None
    """Why the turn is unmeasured, if it is."""

    @model_validator(mode="before")
    @classmethod
    def _no_other_names(cls, data: Any) -> Any:
        _refuse_misnamed(data, "calls", lambda key, value: str(value).startswith(("[{", "{'name'")))
        _refuse_misnamed(data, "reply", lambda key, value: key in ("answer", "content", "output", "response", "text"))
        return data

    def made(self) -> tuple[Call, ...]:
        return tuple(Call(name=call.name, arguments=call.arguments) for call in self.calls)


class _PredictionLine(OpenSection):
    id: StrictStr | StrictInt | None = None
    conversation: str
    turns: list[PredictedTurn]
    status: Any = None
    error: Any = None

    def gap(self, index: int) -> PredictedTurn:
        """A turn that is left out makes no call, unless the attempt itself broke down."""
        if self.error or self.status == "error":
            return PredictedTurn(index=index, error=f"The attempt broke down: {self.error or 'no reason given'}")
        return PredictedTurn(index=index)


@dataclass(frozen=True)
class Prediction:
    id: str | int
    conversation: str
    trial: int
    turns: Mapping[int, PredictedTurn]


def read_predictions(
    documents: Iterable[Document], turn_indexes: Mapping[str, list[int]], path: Path
) -> list[Prediction]:
    """`turn_indexes` gives the assistant turns of each conversation that may be named."""
    predictions: dict[str, Prediction] = {}
    trials: Counter[str] = Counter()
    for document in documents:
        line = document.parse(_PredictionLine, document.data)
        name = line.conversation
        if name not in turn_indexes:
            hint = f"{suggest(name, turn_indexes)} If it is in another dataset, give --dataset."
            raise document.error((), f"unknown conversation '{shorten(name)}'. {hint}")
        trials[name] += 1
        attempt = f"{name}#{trials[name]}" if line.id is None else line.id
        if str(attempt) in predictions:
            raise document.error((), f"the id '{attempt}' is used twice. Give each attempt its own.")
        turns = dict(_by_index(line, turn_indexes[name], document))
        predictions[str(attempt)] = Prediction(attempt, name, trials[name], turns)
    if not predictions:
        raise InputError(f"{path}: holds no attempts. Write one JSON object on each line.")
    return list(predictions.values())


def _by_index(line: _PredictionLine, indexes: list[int], document: Document) -> Iterator[tuple[int, PredictedTurn]]:
    unused = set(indexes)
    for turn in line.turns:
        if turn.index not in unused:
            problem = "is given twice" if turn.index in indexes else "is not an assistant's turn"
            listed = ", ".join(map(str, indexes))
            raise document.error((), f"index {turn.index} {problem}. '{line.conversation}' has {listed}.")
        unused.remove(turn.index)
        yield turn.index, turn
    yield from ((index, line.gap(index)) for index in sorted(unused))
