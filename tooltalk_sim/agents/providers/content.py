"""Reads what a Chat Completions message holds, for the formats that must write it in another way.

What a format has no place for leaves the item unmeasured. Dropping it would fail the model for what it never saw.
"""

import re
from typing import NamedTuple

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, as_object, as_text

_DATA_URL = re.compile(r"data:([\w.+/-]+)(?:;[\w=.-]+)*;base64,")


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
