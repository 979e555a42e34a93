"""Reads a message in whichever shape it has. Shapes mix: LangChain keeps a provider's blocks inside its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, as_text
from tooltalk_sim.traces.failures import failure_in
from tooltalk_sim.traces.shapes import anthropic, bedrock, chat, gemini, langchain, responses, typed_parts
from tooltalk_sim.traces.shapes.parts import (
    Message,
    Part,
    Result,
    Speaker,
    UnreadableError,
    fields,
    first,
    id_in,
    messages_of,
    result_value,
    written,
)
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Call

_PART_READERS = (anthropic.read_block, typed_parts.read_part, responses.read_item, bedrock.read_block, gemini.read_part)
_ROLES: dict[str, Speaker] = {
    "system": "system",
    "developer": "developer",
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "tool": "tool",
    "function": "tool",
}
_ABOUT_A_CALL = re.compile(
    r"(tool|function)[-_ ]?(call|use|invocation|request|result|response)(s|_id)?$|^(tool|function)\b"
)


def is_message(item: Any) -> bool:
    found = langchain.as_chat(fields(item))
    kind = as_text(found.get("type"))
    return "role" in found or "parts" in found or kind == "reasoning" or kind.endswith(("_call", "_call_output"))


def read_messages(items: Any, place: str = "messages") -> list[Message]:
    """Text alone is the user's message."""
    if isinstance(items, str):
        return [Message("user", items)]
    messages: list[Message] = []
    for number, item in enumerate(items if isinstance(items, list) else [items]):
        try:
            messages += read_message(item)
        except UnreadableError as error:
            raise UnreadableError(f"{place}[{number}] {error}") from None
    return messages


def read_message(item: Any) -> list[Message]:
    """One message may hold several of ours, as the results of parallel calls do, or none, as reasoning does."""
    if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str):
        item = {"role": item[0], "content": item[1]}
    found = langchain.as_chat(fields(item))
    if "role" not in found and "parts" not in found:
        if (parts := responses.read_item(found)) is None:
            raise UnreadableError("is not a message in any shape that this release reads. Give it a `role`")
        return messages_of("assistant", parts) if parts else []
    given = str(found.get("role") or "user")
    if (role := _ROLES.get(given.strip().casefold().removeprefix("messagerole."))) is None:
        raise UnreadableError(f"has the role '{shorten(given)}'. Use system, user, assistant or tool")
    content = first(found, "parts", "content", "contents")
    if len(found) == 2 and isinstance(content, str) and role != "tool":
        return [Message(role, content)]  # Half of most logs, so worth a short cut.
    is_result = role == "tool" or (role == "user" and found.get("tool_call_id"))
    messages = messages_of(role, _results(found, content) if is_result else _said(found, content))
    if (flag := read_flag(found.get("flag"))) is not None:
        messages[0] = replace(messages[0], flag=flag)
    return messages


def read_flag(value: Any) -> str | None:
    """The user's note, which may be empty, if the value flags something."""
    if not value or (word := str(value).casefold()) in ("false", "f", "no", "n", "off", "0"):
        return None
    return "" if word in ("true", "t", "yes", "y", "on", "1") else written(value)


def text_in(content: Any) -> str:
    """Of a system prompt, which may be text, blocks or a whole message."""
    return "\n".join(part for part in _parts(first(fields(content), "parts") or content) if isinstance(part, str))


def hides_calls(value: Any) -> bool:
    """Whether something that could not be read looks as if it held a call or a result."""
    return any(
        _ABOUT_A_CALL.search(as_text(found.get("type"))) or any(found[k] and _ABOUT_A_CALL.search(k) for k in found)
        for found in map(fields, mappings(value))
    )


def _said(message: Json, content: Any) -> list[Part]:
    parts, calls = list(_parts(content)), chat.logged_calls(message)
    if not any(parts) and message.get("refusal"):
        parts = [written(message["refusal"])]
    inside = [part for part in parts if isinstance(part, Call)]
    if not calls and not inside:
        for key, value in message.items():
            if value and isinstance(value, dict | list) and _ABOUT_A_CALL.search(key):
                raise UnreadableError(f"has the unknown key '{shorten(key)}'. Put its calls in `tool_calls`")
    # Where blocks repeat the calls, the list has the whole arguments: a streamed block's stay empty.
    ids = {call.id for call in calls}
    repeats = {id(call) for call in inside if calls and (call.id in ids or not call.id)}
    return [*(part for part in parts if id(part) not in repeats), *calls]


def _parts(content: Any) -> Iterator[Part]:
    if not isinstance(content, list):
        if isinstance(content, dict) and (content.keys() == {"text"} or hides_calls(content)):
            yield from _part(content)
        elif content is not None:
            yield written(content)
        return
    for part in content:
        yield from _part(part) if isinstance(part, dict) else [written(part)]


def _part(given: Json) -> list[Part]:
    part = fields(given)
    if (parts := _known_part(part)) is not None:
        return parts
    kind = as_text(part.get("type"))
    if hides_calls(part) or "part_kind" in part or ("name" in part and part.keys() & {"arguments", "args"}):
        what = shorten(kind or ", ".join(part))
        raise UnreadableError(f"has a part ({what}) that may be a call or a result. Log it in its API's own shape")
    return [written(part.get("text", f"[{kind}]")) if kind else written(given)]


def _known_part(part: Json) -> list[Part] | None:
    return next((parts for read in _PART_READERS if (parts := read(part)) is not None), None)


def _results(message: Json, content: Any) -> list[Part]:
    blocks = content if isinstance(content, list) and "tool_call_id" not in message else ()
    if inside := [part for block in blocks for part in _known_part(fields(block)) or () if isinstance(part, Result)]:
        return list(inside)
    if "parts" in message:
        content = text_in(content)
    failed = read_flag(message.get("is_error")) is not None
    failed = failed or ("status" in message and bool(failure_in({"status": message["status"]})))
    value = result_value("" if content is None else content)
    return [Result(id_in(message, "tool_call_id", "call_id", "id"), value, failed, id_in(message, "name"))]
