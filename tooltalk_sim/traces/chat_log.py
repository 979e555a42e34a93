"""Reads logs of Chat Completions requests and responses, in any of the shapes that clients log them in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from tooltalk_sim.files import ANY_CASE, Document
from tooltalk_sim.jsontext import Json, digest, dumps, loads
from tooltalk_sim.traces.dialogue import Dialogue, LoggedPrompt, LoggedTurn, LogSection, Step
from tooltalk_sim.traces.failures import failure_in
from tooltalk_sim.traces.messages import INSTRUCTING_ROLES, calls_of, text_of
from tooltalk_sim.tree import entry
from tooltalk_sim.world.calls import Call, Outcome


def _decoded(value: Any) -> Any:
    """Loggers and tools often put JSON in a string."""
    with suppress(TypeError, ValueError):
        return loads(value)
    return value


def _text(content: Any) -> str:
    """A part that is not text, such as an image, leaves its type in brackets."""
    if isinstance(content, list) and all(isinstance(part, dict) and "type" in part for part in content) and content:
        return text_of({"content": [{"text": f"[{part['type']}]"} | part for part in content]})
    return content if isinstance(content, str) else dumps(content)


_DECODED = BeforeValidator(_decoded)
_Flag = Annotated[bool | str, Field(union_mode="left_to_right")]


class _LoggedFunction(LogSection):
    name: str
    arguments: Any = None


class _LoggedCall(LogSection):
    id: str = ""
    function: _LoggedFunction


class _LoggedMessage(LogSection):
    role: Annotated[Literal["system", "developer", "user", "assistant", "tool", "function"], ANY_CASE]
    content: Annotated[str, BeforeValidator(_text)] = ""
    refusal: str = ""
    tool_calls: list[_LoggedCall] = []
    function_call: _LoggedFunction | None = None
    tool_call_id: str = ""
    is_error: bool = False
    status: Any = None
    flag: _Flag = False

    @property
    def text(self) -> str:
        return self.content or self.refusal

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return calls_of(self.model_dump(include={"tool_calls", "function_call"}))

    @property
    def content_hash(self) -> str:
        """Without the calls' ids, which a client may rewrite."""
        return digest([self.role, self.text.strip(), [(call.name, call.arguments) for call in self.calls]])


class _Choice(LogSection):
    message: _LoggedMessage


class _LoggedResponse(LogSection):
    choices: list[_Choice] = []
    created: datetime | None = None
    error: Any = None


class _LoggedRequest(LogSection):
    messages: Annotated[list[_LoggedMessage], _DECODED] = Field(min_length=1)
    tools: Annotated[list[Json], _DECODED] = []
    functions: list[Json] = []


class _Envelope(LogSection):
    request: Annotated[Any, _DECODED] = None
    response: Annotated[Any, _DECODED] = None
    flag: _Flag = False


class ChatLogFormat:
    name = "an OpenAI-format chat log"

    def recognises(self, record: Any) -> bool:
        if isinstance(record, list):
            return any(entry(item, "role") for item in record)
        return any(entry(record, key) is not None for key in ("messages", "request"))

    def read(self, record: Document) -> Iterator[Dialogue]:
        data = {"messages": record.data} if isinstance(record.data, list) else record.data
        envelope = record.parse(_Envelope, data)
        is_pair = isinstance(envelope.request, dict)
        request = record.parse(_LoggedRequest, envelope.request if is_pair else data, ("request",) * is_pair)
        response = _response(envelope.response, record)
        messages = [*request.messages, *(choice.message for choice in response.choices[:1])]
        if not (turns := list(map(_turn, _by_turn(messages)))):
            raise record.error((), "has no message from a user. Log whole requests.")
        turns[-1] = turns[-1].replace(
            flags=(*turns[-1].flags, *_notes([envelope.flag])),
            error=_text(response.error) if response.error else None,
            now=response.created and response.created.replace(microsecond=0, tzinfo=None),
        )
        tools = request.tools or [{"type": "function", "function": function} for function in request.functions]
        yield Dialogue(turns, record.origin, LoggedPrompt(opening=_opening(messages), tools=tools))


def _response(value: Any, record: Document) -> _LoggedResponse:
    if entry(value, "role"):
        return _LoggedResponse(choices=[_Choice(message=record.parse(_LoggedMessage, value, ("response",)))])
    response = record.parse(_LoggedResponse, value or {}, ("response",))
    if value and not (response.choices or response.error):
        raise record.error((), "response has neither `choices` nor `error`. Log the endpoint's whole reply.")
    return response


def _notes(flags: Sequence[bool | str]) -> tuple[str, ...]:
    return tuple(flag if isinstance(flag, str) else "" for flag in flags if flag)


def _by_turn(messages: Sequence[_LoggedMessage]) -> list[list[_LoggedMessage]]:
    turns: list[list[_LoggedMessage]] = []
    for message in messages:
        if message.role == "user" and (not turns or turns[-1][-1].role != "user"):
            turns.append([])
        if turns and message.role not in INSTRUCTING_ROLES:
            turns[-1].append(message)
    return turns


def _opening(messages: Sequence[_LoggedMessage]) -> list[Json]:
    first = next(n for n, message in enumerate(messages) if message.role == "user")
    opening = (
        m for n, m in enumerate(messages) if m.role in INSTRUCTING_ROLES or (n < first and m.role == "assistant")
    )
    return [{"role": message.role, "content": message.text} for message in opening if message.text]


def _turn(messages: Sequence[_LoggedMessage]) -> LoggedTurn:
    steps: list[tuple[_LoggedMessage, list[_LoggedMessage]]] = []
    for message in messages:
        if message.role == "assistant":
            steps.append((message, []))
        elif steps:
            steps[-1][1].append(message)
    return LoggedTurn(
        question="\n".join(message.text for message in messages if message.role == "user"),
        steps=tuple(_step(*step) for step in steps),
        flags=_notes([message.flag for message in messages]),
        message_hashes=tuple(message.content_hash for message in messages),
    )


def _step(message: _LoggedMessage, results: list[_LoggedMessage]) -> Step:
    """A result goes to the call with its id, or else to the first that lacks one."""
    calls, outcomes = message.calls, []
    ids = {call.id for call in calls}
    for call in calls:
        own = [result for result in results if result.tool_call_id == call.id]
        found = next(iter(own or [result for result in results if result.tool_call_id not in ids]), None)
        results = [result for result in results if result is not found]
        outcomes.append(_outcome(call, found))
    return Step(text=message.text, calls=tuple(outcomes))


def _outcome(call: Call, message: _LoggedMessage | None) -> Outcome:
    result = _decoded(message.text) if message else None
    error = failure_in(result) or call.defect
    if message and (message.is_error or failure_in({"status": message.status})):
        error = error or failure_in({"error": result}) or "The result is marked as an error."
    return Outcome(name=call.name, arguments=call.arguments, ok=error is None, result=result, error=error)
