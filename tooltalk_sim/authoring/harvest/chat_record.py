"""One record of a chat log in the Chat Completions format, in any of the shapes that it is logged in."""

from __future__ import annotations

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from tooltalk_sim.authoring.harvest.turns import LogSection
from tooltalk_sim.files import ANY_CASE, Document
from tooltalk_sim.jsontext import Json, dumps, loads
from tooltalk_sim.traces.messages import calls_of
from tooltalk_sim.world.calls import Call


def decoded(value: Any) -> Any:
    """Loggers and tools often put JSON in a string."""
    with suppress(TypeError, ValueError):
        return loads(value)
    return value


def _text(content: Any) -> str:
    """A part that is not text, such as an image, leaves its type in brackets."""
    if isinstance(content, list) and all(isinstance(part, dict) and "type" in part for part in content) and content:
        return "\n".join(str(part.get("text", f"[{part['type']}]")) for part in content)
    return content if isinstance(content, str) else dumps(content)


_DECODED = BeforeValidator(decoded)
_Flag = Annotated[bool | str, Field(union_mode="left_to_right")]


class _Function(LogSection):
    name: str
    arguments: Any = None


class _ToolCall(LogSection):
    id: str = ""
    function: _Function


class Message(LogSection):
    role: Annotated[Literal["system", "developer", "user", "assistant", "tool", "function"], ANY_CASE]
    content: Annotated[str, BeforeValidator(_text)] = ""
    refusal: str = ""
    tool_calls: list[_ToolCall] = []
    function_call: _Function | None = None
    tool_call_id: str = ""
    is_error: bool = False
    status: Any = None
    flag: _Flag = False

    @property
    def text(self) -> str:
        return self.content or self.refusal

    @property
    def calls(self) -> tuple[Call, ...]:
        return calls_of(self.model_dump(include={"tool_calls", "function_call"}))


class _Choice(LogSection):
    message: Message


class _Response(LogSection):
    choices: list[_Choice] = []
    created: datetime | None = None
    error: Any = None


class _Request(LogSection):
    messages: Annotated[list[Message], _DECODED] = Field(min_length=1)
    tools: Annotated[list[Json], _DECODED] = []
    functions: list[Json] = []


class _Envelope(LogSection):
    request: Annotated[Any, _DECODED] = None
    response: Annotated[Any, _DECODED] = None
    flag: _Flag = False


class ChatRecord:
    def __init__(self, document: Document) -> None:
        data = {"messages": document.data} if isinstance(document.data, list) else document.data
        envelope = document.parse(_Envelope, data)
        is_pair = isinstance(envelope.request, dict)
        request = document.parse(_Request, envelope.request if is_pair else data, ("request",) * is_pair)
        response = _response(envelope.response, document)
        self.messages = [*request.messages, *(choice.message for choice in response.choices[:1])]
        self.tools = request.tools or [{"type": "function", "function": function} for function in request.functions]
        self.flag = envelope.flag
        self.error = _text(response.error) if response.error else None
        self.time = response.created and response.created.replace(microsecond=0, tzinfo=None)


def has_role(value: Any) -> bool:
    return isinstance(value, dict) and any(key.strip().casefold() == "role" for key in value)


def _response(value: Any, document: Document) -> _Response:
    if has_role(value):
        return _Response(choices=[_Choice(message=document.parse(Message, value, ("response",)))])
    response = document.parse(_Response, value or {}, ("response",))
    if value and not (response.choices or response.error):
        raise document.error((), "response has neither `choices` nor `error`. Log the endpoint's whole reply.")
    return response
