"""Defines the message that every API's messages are read into, and the helpers that their readers share."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from tooltalk_sim.jsontext import Json, as_object, dumps, loads
from tooltalk_sim.world.calls import Call

Speaker = Literal["system", "developer", "user", "assistant", "tool"]

CUT_STREAM = "The stream ended before the reply did."
_START_OF_MESSAGES = re.compile(
    r'[\[\s]*\{\s*(?=").{0,500}?"(?:role|parts|messages|choices|tool_calls)"\s*:', re.DOTALL
)
MEDIA = re.compile(r"(input_|output_)?(image|audio|video|file|document|resource|blob|uri)(_url|_link)?")


class UnreadableError(ValueError):
    """Says what in a record cannot be read, and what to do. The caller adds the file and the line."""


@dataclass(frozen=True, slots=True)
class Result:
    call_id: str
    value: Any
    is_error: bool = False
    name: str = ""


Part = str | Call | Result


@dataclass(frozen=True, slots=True)
class Message:
    """A `tool` message has one result, and no other has any."""

    role: Speaker
    text: str = ""
    calls: tuple[Call, ...] = ()
    result: Result | None = None
    flag: str | None = None
    is_remark: bool = False
    """It was sent in one message with a result, so the assistant is still in the middle of its turn."""


def messages_of(role: Speaker, parts: Sequence[Part]) -> list[Message]:
    """Each result becomes a message of its own, between what was said before it and after it."""
    messages: list[Message] = []
    texts: list[str] = []
    calls: list[Call] = []
    is_remark = role == "user" and any(isinstance(part, Result) for part in parts)
    for part in (*parts, None):
        if isinstance(part, str):
            texts.append(part)
        elif isinstance(part, Call):
            calls.append(part)
        else:
            if texts or calls or not (part or messages):
                speaker = "assistant" if calls else role
                messages.append(Message(speaker, "\n".join(texts), tuple(calls), is_remark=is_remark and not calls))
            messages += [Message("tool", result=part)] if part else []
            texts, calls = [], []
    return messages


def fields(value: Any) -> Json:
    """An object's entries that have a value, under snake_case keys: SDKs and wires spell the same key differently."""
    return {_snake_case(key): item for key, item in as_object(value).items() if item is not None}


@lru_cache(maxsize=1024)
def _snake_case(key: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", key.strip()).casefold()


def first(found: Json, *keys: str) -> Any:
    for key in keys:
        if (value := found.get(key)) is not None:
            return value
    return None


def id_in(found: Json, *keys: str) -> str:
    value = first(found, *keys)
    return str(value) if isinstance(value, str | int) else ""


def decoded(value: Any) -> Any:
    """Loggers and tools often put JSON in a string."""
    if isinstance(value, str):
        with suppress(ValueError):
            return loads(value)
    return value


def decoded_whole(value: Any) -> Any:
    """For a request or a reply. One that an exporter's length limit cut would otherwise pass for plain text."""
    if isinstance(found := decoded(value), str) and _START_OF_MESSAGES.match(found):
        raise UnreadableError("has messages whose JSON is cut short. Raise the logger's limit on a value's length")
    return found


def written(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else dumps(value)


def result_value(content: Any) -> Any:
    """What a tool returned, from text, JSON in text, or content blocks that hold either."""
    value = decoded(content)
    if isinstance(value, list) and value and None not in (texts := list(map(_block_text, value))):
        return decoded("\n".join(filter(None, texts)))
    return value


def _block_text(block: Any) -> str | None:
    """None for a row of data, which may have a `type` or a `text` too."""
    found = as_object(block)
    kind = found.get("type")
    if kind in ("text", "input_text", "output_text") or found.keys() in ({"text"}, {"json"}):
        is_block = found.keys() <= {"type", "text", "json", "annotations", "cache_control", "citations", "meta", "id"}
        return written(first(found, "text", "json")) if is_block and found.keys() & {"text", "json"} else None
    is_media = isinstance(kind, str) and MEDIA.fullmatch(kind) and found.keys() & {kind, "source", "data", "image_url"}
    return f"[{kind}]" if is_media else None
