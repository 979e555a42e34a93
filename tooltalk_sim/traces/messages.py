"""Reads tool calls and Chat Completions messages. A model's mistakes are kept as they came, never repaired."""

from typing import Any, Literal

from pydantic import BaseModel

from tooltalk_sim.jsontext import Json, as_object, as_objects, as_text, loads
from tooltalk_sim.world.calls import Call

INSTRUCTING_ROLES = ("system", "developer")
ARGUMENT_KEYS = ("arguments", "args", "input")
"""Where APIs and frameworks keep a call's arguments."""


class _SentFunction(BaseModel):
    name: str
    arguments: Any


class _SentCall(BaseModel):
    id: str
    function: _SentFunction


class SentMessage(BaseModel):
    """The shape that a message must have to be sent to an endpoint as it is."""

    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[Json] | None = None
    tool_calls: list[_SentCall] | None = None
    tool_call_id: str | None = None


def read_arguments(given: Any) -> tuple[Any, str | None]:
    """Arguments as an object, from an object, JSON text or nothing. Bad ones come back unchanged, with the defect."""
    if given is None or (isinstance(given, str) and not given.strip()):
        return {}, None
    try:
        parsed = loads(given) if isinstance(given, str) else given
    except ValueError as error:
        return given, f"The arguments are not valid JSON: {error}."
    return (parsed, None) if isinstance(parsed, dict) else (given, "The arguments must be a JSON object, encoded once.")


def read_call(name: Any, arguments: Any, call_id: Any = "", dialects: list[str] | None = None) -> Call:
    """Harmless departures from the protocol are accepted, and noted in `dialects`."""
    if not as_text(name):
        return Call(name="", arguments=arguments, id=as_text(call_id), defect="The call names no tool.")
    parsed, defect = read_arguments(arguments)
    if dialects is not None and not defect and not as_text(arguments).strip():
        dialects.append("arguments_as_object" if isinstance(arguments, dict) else "arguments_empty")
    return Call(name=name, arguments=parsed, id=as_text(call_id), defect=defect)


def calls_of(message: Json, dialects: list[str] | None = None) -> tuple[Call, ...]:
    """A message's `tool_calls`, or else its older `function_call`."""
    given, calls = as_objects(message.get("tool_calls")), []
    if not given and message.get("function_call"):
        given = [{"function": message["function_call"]}]
        if dialects is not None:
            dialects.append("legacy_function_call")
    for wire in given:
        function = as_object(wire.get("function"))
        call = read_call(function.get("name"), function.get("arguments"), wire.get("id"), dialects)
        calls.append(call.replace(echo={"extra_content": extra}) if (extra := wire.get("extra_content")) else call)
    return tuple(calls)


def text_of(message: Json) -> str:
    """A message's content, which may be text or a list of parts."""
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
    return content or ""
