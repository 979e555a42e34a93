"""Reads a model's request and its reply, whole or streamed, in any API's shape."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from tooltalk_sim.jsontext import Json, as_object, as_objects, as_text
from tooltalk_sim.traces.shapes import anthropic, chat, gemini, responses
from tooltalk_sim.traces.shapes.any_message import is_message, read_message, read_messages, text_in
from tooltalk_sim.traces.shapes.parts import (
    Message,
    UnreadableError,
    decoded,
    decoded_whole,
    fields,
    first,
    id_in,
    written,
)

HISTORY_KEYS = ("messages", "contents", "input")
_TIME = TypeAdapter(datetime)


@dataclass(frozen=True)
class Response:
    messages: list[Message] = field(default_factory=list)
    error: str | None = None
    time: datetime | None = None
    id: str = ""
    tools: list[Json] = field(default_factory=list)


def read_request(request: Json) -> tuple[list[Message], list[Json]]:
    """Its messages, with the system prompt first, and its tools."""
    settings = fields(request.get("config")) | request
    key = next((key for key in HISTORY_KEYS if key in request), HISTORY_KEYS[0])
    history = request.get(key, [])
    messages = read_messages(parsed if isinstance(parsed := decoded_whole(history), list | dict) else history, key)
    system = text_in(first(settings, "system", "system_instruction", "instructions"))
    tools = read_tools(settings.get("tools") or settings.get("functions"))
    return [Message("system", system), *messages] if system else messages, tools


def read_response(given: Any) -> Response | None:
    """None if it is in no shape that a reply has."""
    value = _whole(decoded_whole(given))
    if isinstance(value, list):
        return Response(read_messages(value, "response")) if any(map(is_message, value)) else None
    reply = fields(value)
    error = reply.get("error") or reply.get("error_message")
    items: Any
    if choices := as_objects(reply.get("choices")):
        if "message" not in (choice := fields(choices[0])):
            return None
        items = {"role": "assistant"} | fields(choice["message"])
    elif "candidates" in reply or "prompt_feedback" in reply:
        parts, stopped = gemini.read_reply(reply)
        items, error = [{"role": "model", "parts": parts}] if parts else [], error or stopped
    elif isinstance(reply.get("output"), list):
        items = reply["output"]
    elif (items := _lone_message(reply)) is None and not error:
        return None
    messages = read_messages(items or [], "response")
    system = [Message("system", text)] if (text := as_text(reply.get("instructions"))) else []
    time = read_time(first(reply, "created", "created_at", "create_time"))
    tools = read_tools(reply.get("tools"))
    return Response(system + messages, written(error) if error else None, time, id_in(reply, "id"), tools)


def _lone_message(reply: Json) -> Json | None:
    inside = (reply.get("message"), reply.get("content"), fields(reply.get("output")).get("message"))
    if found := next((item for item in (reply, *inside) if is_message(item)), None):
        return fields(found) if read_message(found) else None
    return {"role": "assistant"} | reply if reply.get("tool_calls") else None


def _whole(value: Any) -> Any:
    """A stream, as a list of events or as the text that carried them, becomes the reply that it adds up to."""
    if isinstance(value, str) and value.lstrip().startswith(("data:", "event:", ":")):
        lines = (line[5:].strip() for line in value.split("\n") if line.startswith("data:"))
        value = [decoded(line) for line in lines if line != "[DONE]"]
        if not all(isinstance(event, dict) for event in value[:-1]):
            raise UnreadableError("has a streamed response with a damaged event. Log each event whole")
    events = as_objects(value)
    kinds = {as_text(event.get("type")) for event in events}
    if kinds & {"message_start", "content_block_start"}:
        return anthropic.joined_stream(events)
    if any(kind.startswith("response.") for kind in kinds):
        return responses.joined_stream(events)
    if any("candidates" in event for event in events):
        return gemini.joined_stream(events)
    if any("delta" in choice for event in events for choice in as_objects(event.get("choices"))):
        return chat.joined_stream(events)
    return events[0] if len(events) == 1 and events[0].get("error") and not is_message(events[0]) else value


def read_time(value: Any) -> datetime | None:
    with suppress(ValueError):
        return None if value is None else _TIME.validate_python(value)
    return None


def read_tools(given: Any) -> list[Json]:
    """As Chat Completions declares them."""
    value = decoded(given)
    listed = value if isinstance(value, list) else [value]
    return [tool for item in listed for tool in _declared(as_object(decoded(item)))]


def _declared(given: Json) -> Iterator[Json]:
    tool = fields(given)
    if isinstance(tool.get("function"), dict):
        yield given
    elif "function_declarations" in tool:
        for function in as_objects(tool["function_declarations"]):
            yield from _declared(function | {"parameters": gemini.json_schema(function.get("parameters"))})
    elif name := tool.get("name") or as_text(tool.get("type")).partition("_preview")[0]:
        schema = decoded(first(tool, "parameters_json_schema", "parameters", "input_schema"))
        function = {"name": name, "description": tool.get("description"), "parameters": schema}
        yield {"type": "function", "function": fields(function | {"strict": tool.get("strict")})}
