"""Reads decision rows: EvalScope's labelled ones, and whole request bodies as K2 Vendor Verifier has them."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, StrictStr

from tooltalk_sim.datasets.call_entry import ONE_OR_MANY, ArgumentRule, Wordings
from tooltalk_sim.datasets.folder import files_under, in_subset, mentions_key
from tooltalk_sim.datasets.model import Reference
from tooltalk_sim.datasets.rows import Labels, Move, Row
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, Section, read_json_lines
from tooltalk_sim.jsontext import Json, loads
from tooltalk_sim.traces.messages import SentMessage
from tooltalk_sim.world.calls import Call, PluginFaultError
from tooltalk_sim.world.json_schema import validator_for

FORMAT_VERSION = 1

LATER_FIELDS = frozenset(("enable_thinking", "min_tokens", "repeat_penalty", "thinking_budget", "verbosity"))
"""Release 0.1 did not send these."""
_REQUEST_FIELDS = LATER_FIELDS.union(
    """chat_template_kwargs frequency_penalty logit_bias max_completion_tokens max_tokens min_p parallel_tool_calls
    presence_penalty reasoning reasoning_effort repetition_penalty response_format seed stop temperature thinking
    tool_choice top_k top_p""".split()  # noqa: SIM905
)


class _OfferedFunction(BaseModel):
    name: str = Field(min_length=1)
    parameters: Json | None = None


class _OfferedTool(BaseModel):
    function: _OfferedFunction


class _ExpectedCall(Section):
    name: str
    arguments: Json = {}
    allow: dict[str, ArgumentRule] = {}


def _with_plain_role(message: Any) -> Any:
    if not isinstance(message, dict) or not isinstance(message.get("role"), str):
        return message
    role = message["role"].strip().casefold()
    return message | {"role": "system" if role == "_input" else role}


class _RowLine(Section):
    format: int = FORMAT_VERSION
    id: StrictStr | StrictInt | None = None
    tags: Wordings = ()
    unreviewed: bool = False
    messages: list[Annotated[Json, BeforeValidator(_with_plain_role)]] = Field(min_length=1)
    tools: list[Json] = []
    should_call_tool: bool | None = None
    expect: Annotated[tuple[Move, ...], ONE_OR_MANY] = ()
    expected_calls: Annotated[list[_ExpectedCall], ONE_OR_MANY] = []


def read_rows(source: Path, subset: str) -> Iterator[Row]:
    """Every row of a file, or of a folder in which each file is a subset."""
    paths = [source]
    if source.is_dir():
        found = files_under(source, ".jsonl", ".ndjson", ".json")
        paths = [path for path in found if path.suffix.lower() != ".json" or mentions_key(path, "messages")]
    if not paths:
        raise InputError(f"{source}: holds no .jsonl file of rows.")
    seen: set[str] = set()
    for path, name in in_subset({path: path.stem.casefold() for path in paths}, subset, source).items():
        for number, document in enumerate(read_json_lines(path), 1):
            row = read_row(document, name, f"{name}-{number}")
            if row.name in seen:
                raise document.error((), f"the id '{row.name}' is used twice. Give each row its own.")
            seen.add(row.name)
            yield row
    if not seen:
        raise InputError(f"{source}: holds no rows. Write one JSON object on each line.")


@lru_cache(maxsize=256)
def _is_meant_for_us(key: str) -> bool:
    """One of our keys, or a long one that is nearly ours and so a mistake. Any other is the user's own."""
    key, ours = key[:50].strip().casefold(), _RowLine.model_fields
    if key == "reviewed":  # Spelt nearly as `unreviewed` is, and no slip.
        return False
    return key in ours or bool(get_close_matches(key, (name for name in ours if len(name) > 4), cutoff=0.88))


def read_row(document: Document, subset: str, default_name: str) -> Row:
    if not isinstance(document.data, dict):
        raise document.error((), "a row must be an object with `messages` and `tools`.")
    ours = {key: value for key, value in document.data.items() if _is_meant_for_us(key)}
    if not isinstance(ours.get("format"), int):
        ours.pop("format", None)
    for key in ("messages", "tools"):  # EvalScope's datasets may hold these as JSON in a string.
        with suppress(KeyError, TypeError, ValueError):
            ours[key] = loads(ours[key])
    line = document.parse(_RowLine, ours)
    if line.format != FORMAT_VERSION:
        raise document.error((), f"has format {line.format}, and this release reads {FORMAT_VERSION}. Upgrade.")
    for number, message in enumerate(line.messages):
        document.parse(SentMessage, message, ("messages", number))
    offered: dict[str, _OfferedFunction] = {}
    for number, tool in enumerate(line.tools):
        function = document.parse(_OfferedTool, tool, ("tools", number)).function
        if offered.setdefault(function.name, function) != function:
            raise document.error((), f"the tool '{function.name}' is offered twice, with different schemas. Keep one.")
        try:
            validator_for(function.parameters or {})
        except ValueError as error:
            raise document.error((), f"the schema of '{function.name}' is not usable: {error}. Mend it.") from None
    row = Row(
        name=default_name if line.id is None else str(line.id),
        subset=subset,
        tags=line.tags,
        messages=line.messages,
        tools=line.tools,
        fields={
            key: value
            for key, value in document.data.items()
            if key in _REQUEST_FIELDS or (key, value) == ("tools", [])
        },
    )
    return row.replace(labels=_labels(line, row, document))


def _labels(line: _RowLine, row: Row, document: Document) -> Labels:
    should_call = (
        True if line.should_call_tool is None and line.expected_calls and not line.expect else line.should_call_tool
    )
    moves: tuple[Move, ...] = line.expect or (() if should_call is None else ("call",) if should_call else ("reply",))
    calling = {move == "call" for move in moves}
    if (should_call is not None and should_call not in calling) or (line.expected_calls and True not in calling):
        raise document.error((), "should_call_tool, expect and expected_calls disagree. Make them say one thing.")
    if should_call is None and len(calling) == 1:
        [should_call] = calling
    if True in calling and not row.tools:
        raise document.error((), "a call is expected, and no tool is offered. Add `tools`.")
    references = tuple(_reference(expected, row, document) for expected in line.expected_calls)
    return Labels(
        moves=moves,
        should_call=should_call,
        should_finish_with_calls=should_call,
        references=references,
        unreviewed=line.unreviewed,
    )


def _reference(expected: _ExpectedCall, row: Row, document: Document) -> Reference:
    try:
        outcome = row.dispatcher().dispatch(Call(name=expected.name, arguments=expected.arguments))
    except PluginFaultError as fault:
        raise document.error((), str(fault)) from None
    if not outcome.ok:
        raise document.error((), f"the expected call to {expected.name} is not valid. {outcome.error}")
    return Reference(outcome=outcome, allowances={name: rule.allowance() for name, rule in expected.allow.items()})
