"""Defines a decision row, which is one request with what is known of the right move."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from tooltalk_sim.datasets.model import Reference, Turn
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.traces.messages import INSTRUCTING_ROLES, text_of
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.environment import SchemaOnly
from tooltalk_sim.world.schema_shapes import shapes
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import R, Record

Move = Literal["call", "reply", "clarify"]
TURN = 1

_LONGEST_DIALOGUE = 1500
_MOVES = {"call": "a call", "reply": "an answer with no call", "clarify": "a question with no call"}


class Labels(Record):
    moves: tuple[Move, ...] = ()
    """Each move that is right. Empty for a row without a label."""
    should_call: bool | None = None
    should_finish_with_calls: bool | None = None
    """The label of the published metrics. It differs only where another run's mislabelled reply is the label."""
    references: tuple[Reference, ...] = ()
    unreviewed: bool = False
    """They are a draft's, which no person has confirmed."""


class Row(Record):
    name: str
    subset: str
    tags: tuple[str, ...] = ()
    messages: list[Json]
    tools: list[Json] = []
    fields: Json = {}
    """The rest of a whole request body."""
    labels: Labels = Labels()

    def specs(self) -> dict[str, ToolSpec]:
        """Every tool counts as an action, so that it is compared by its arguments."""
        texts = [(r.outcome.name, name) for r in self.labels.references for name, a in r.allowances.items() if a.facts]
        return {
            function["name"]: ToolSpec(
                name=function["name"],
                parameters=function.get("parameters") or {},
                comparisons={name: Compare(text=True) for tool, name in texts if tool == function["name"]},
                plugin=self.subset,
                description=str(function.get("description", "")),
                is_action=True,
                needs_session=False,
            )
            for function in (tool["function"] for tool in self.tools)
        }

    def dispatcher(self) -> Dispatcher:
        return Dispatcher(SchemaOnly(specs := self.specs()), list(specs))

    def warnings(self) -> Iterator[str]:
        for reference in (each for each in self.labels.references if each.allowances):
            call, schema = reference.outcome, self.specs()[reference.outcome.name].parameters
            known = set(call.effect or ()).union(*(shape.get("properties", ()) for shape in shapes(schema, schema)))
            for name in sorted(reference.allowances.keys() - known):
                yield (
                    f"Row {self.name}: `allow` names '{name}', which is no argument of {call.name}. "
                    f"{suggest(name, known)}"
                )

    def instructions(self) -> list[str]:
        return [text_of(message) for message in self.messages if message["role"] in INSTRUCTING_ROLES]

    def turn(self) -> Turn:
        spoken = [message for message in self.messages if message["role"] not in INSTRUCTING_ROLES]
        lines = [f"{m['role']}: {text_of(m) or '(calls a tool)'}" if len(spoken) > 1 else text_of(m) for m in spoken]
        dialogue = "\n".join(lines)
        right = " or ".join(_MOVES[move] for move in self.labels.moves)
        return Turn(
            index=TURN,
            user=dialogue if len(dialogue) <= _LONGEST_DIALOGUE else f"…{dialogue[-_LONGEST_DIALOGUE:]}",
            history=(),
            references=self.labels.references,
            reply=f"The right move is {right}." if right else "This row has no label.",
        )


class RowFile(Mapping[str, R]):
    """A run's stored rows, or dialogues, by name. Each is read when it is asked for, so their size does not matter."""

    def __init__(self, path: Path, names: list[str], model: type[R]) -> None:
        self._path, self._names, self._model = path, names, model

    @cached_property
    def _offsets(self) -> dict[str, int]:
        offsets, position = [], 0
        try:
            with self._path.open("rb") as file:
                for line in file:
                    offsets.append(position)
                    position += len(line)
            return dict(zip(self._names, offsets, strict=True))
        except (OSError, ValueError):
            raise self._damaged() from None

    def _damaged(self) -> InputError:
        return InputError(f"{self._path}: is missing or damaged. Run the command that made it again.")

    def __getitem__(self, name: str) -> R:
        offset = self._offsets[name]
        with self._path.open("rb") as file:
            file.seek(offset)
            try:
                return self._model.model_validate_json(file.readline())
            except ValidationError:
                raise self._damaged() from None

    def __contains__(self, name: object) -> bool:
        return name in self._offsets

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
