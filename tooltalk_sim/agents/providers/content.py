"""Reads what a Chat Completions request holds, for the formats that must write it in another way.

What a format has no place for leaves the item unmeasured. Dropping it would fail the model for what it never saw.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, as_object, as_text, dumps
from tooltalk_sim.traces.messages import INSTRUCTING_ROLES, read_arguments

_DATA_URL = re.compile(r"data:([\w.+/-]+)(?:;[\w=.-]+)*;base64,")
_UNIONS = ("anyOf", "oneOf", "allOf")


class Media(NamedTuple):
    """An image, a file or a sound: its type and its bytes in base64, or else only its address."""

    mime_type: str
    data: str
    url: str = ""


def not_sendable(what: str, way: str) -> UnmeasuredError:
    return UnmeasuredError("not_sendable", f"{what} cannot be sent with {way}. Remove it, or drop that flag.")


def parts_of(message: Json, way: str) -> list[Json]:
    """Its content as a list of parts, of which the texts are `{"type": "text", "text": ...}`."""
    for key in ("function_call", "audio", *(("name",) if message["role"] != "tool" else ())):
        if message.get(key):
            raise not_sendable(f"A message's '{key}'", way)
    content = message.get("content") or message.get("refusal") or ""
    if isinstance(content, str):
        return [{"type": "text", "text": content}] if content else []
    return [
        {"type": "text", "text": as_text(part.get("text") or part.get("refusal"))}
        if part.get("type", "text") in ("text", "input_text", "output_text", "refusal")
        else part
        for part in content
    ]


def only_text(message: Json, way: str) -> str:
    parts = parts_of(message, way)
    for part in parts:
        if part["type"] != "text":
            raise unsendable_part(part, way)
    return "\n".join(part["text"] for part in parts)


def unsendable_part(part: Json, way: str) -> UnmeasuredError:
    return not_sendable(f"Content of the type '{shorten(str(part['type']))}'", way)


def media_of(part: Json, way: str) -> Media:
    held = part.get(str(part["type"]))
    about = as_object(held)
    if part["type"] == "input_audio" and about.get("data"):
        return Media(f"audio/{about.get('format')}", about["data"])
    url = as_text(about.get("url") or about.get("file_data") or held)
    if inline := _DATA_URL.match(url):
        return Media(inline[1], url[inline.end() :])
    if part["type"] == "image_url" and url:
        return Media("", "", url)
    raise unsendable_part(part, way)


def split_instructions(messages: Sequence[Json], way: str) -> tuple[list[str], Sequence[Json]]:
    """The texts of the opening system messages, and the dialogue after them."""
    opening = list(takewhile(lambda message: message["role"] in INSTRUCTING_ROLES, messages))
    dialogue = messages[len(opening) :]
    if any(message["role"] in INSTRUCTING_ROLES for message in dialogue):
        raise not_sendable("A system message within the dialogue", way)
    return [text for message in opening if (text := only_text(message, way)).strip()], dialogue


def arguments(call: Json, way: str) -> Any:
    parsed, defect = read_arguments(call["function"]["arguments"])
    if defect:
        raise not_sendable("A call whose arguments are not a JSON object", way)
    return parsed


def is_failure(result: Json) -> bool:
    return as_text(result.get("content")).startswith('{"error": "')


def declaration(function: Json, schema_key: str) -> Json:
    """For a format that takes any JSON Schema but for a union at its root, which is told in the description."""
    schema = {"type": "object", "properties": {}} | (function.get("parameters") or {})
    description = function.get("description") or ""
    if unions := {key: schema.pop(key) for key in _UNIONS if key in schema}:
        description = f"{description}\n\nThe arguments must also fit this JSON Schema: {dumps(unions)}".lstrip()
    return {"name": function["name"], **({"description": description} if description else {}), schema_key: schema}


def renamed(fields: Json, /, **names: str) -> Json:
    """The fields that are set, under a format's own names, with `stop` as a list."""
    listed = {"stop": [fields["stop"]]} if isinstance(fields.get("stop"), str) else {}
    return {names.get(key, key): value for key, value in (fields | listed).items() if value is not None}


def forced_tool(tool_choice: Any) -> str:
    return as_text(as_object(as_object(tool_choice).get("function")).get("name"))


def reply_schema(fields: Json) -> Json:
    return as_object(as_object(as_object(fields.get("response_format")).get("json_schema")).get("schema"))
