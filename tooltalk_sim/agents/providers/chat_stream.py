"""Puts a Chat Completions stream together into the body that an unstreamed reply would have had."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from tooltalk_sim import jsontext
from tooltalk_sim.agents.providers.replies import as_object, as_objects, as_text
from tooltalk_sim.agents.providers.request_errors import RequestError, classify
from tooltalk_sim.agents.providers.transport import END_OF_STREAM
from tooltalk_sim.jsontext import Json

_HEAD_KEYS = ("id", "model", "provider", "usage")
_BLOCK_TEXT_KEYS = ("text", "summary", "thinking")
_TEXT_KEYS = ("content", "refusal", "reasoning_content", "reasoning")
_LIST_KEYS = ("content", "reasoning_details", "thinking_blocks")


@dataclass
class _PartialCall:
    index: Any
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    extras: Json = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        try:
            return isinstance(jsontext.loads("".join(self.pieces)), dict)
        except ValueError:
            return False

    def wire(self) -> Json:
        function = {"name": self.name, "arguments": "".join(self.pieces)}
        return {"id": self.id, "type": "function", "function": function, **self.extras}


def assemble(events: list[Any], dialects: list[str]) -> Json:
    body: Json = {}
    ending: Json = {}
    deltas = []
    for event in (event for event in events if event != END_OF_STREAM):
        if not isinstance(event, dict):
            raise RequestError("retry", "dropped", "The stream holds a broken event.")
        choice = next((c for c in as_objects(event.get("choices")) if not c.get("index")), {})
        if event.get("error") or choice.get("error") or event.get("object") == "error":
            raise classify(200, choice if choice.get("error") else event, {})
        body |= {key: value for key in _HEAD_KEYS if (value := event.get(key) or choice.get(key))}
        deltas.append(as_object(choice.get("delta")))
        ending |= {key: choice[key] for key in ("finish_reason", "native_finish_reason") if choice.get(key)}
    message, calls = _message(deltas, dialects)
    if not ending:
        # Whole calls that the server signs off on are a whole reply. With text, there is no telling.
        if END_OF_STREAM not in events or not calls or not all(call.is_whole for call in calls):
            raise RequestError("retry", "dropped", "The stream ended before the reply did.")
        dialects.append("no_finish_reason")
    return body | {"choices": [{**ending, "message": message}]}


def _message(deltas: list[Json], dialects: list[str]) -> tuple[Json, list[_PartialCall]]:
    message: Json = {"role": "assistant"}
    texts: dict[str, list[str]] = defaultdict(list)
    lists: dict[str, list[Any]] = defaultdict(list)
    calls: list[_PartialCall] = []
    for delta in deltas:
        for key, value in delta.items():
            if key in _TEXT_KEYS and isinstance(value, str):
                texts[key].append(value)
            elif key in _LIST_KEYS and isinstance(value, list):
                _add_blocks(lists[key], as_objects(value))
            elif key == "extra_content" and value:
                message[key] = value
        legacy = [{"index": 0, "function": delta["function_call"]}] if delta.get("function_call") else []
        for piece in as_objects(delta.get("tool_calls")) or legacy:
            _extend(calls, piece)
    message |= {key: "".join(pieces) for key, pieces in texts.items()}
    if "content" in lists and message.get("content"):
        lists["content"].append({"type": "text", "text": message["content"]})
    if [call.index for call in calls] != list(range(len(calls))):
        dialects.append("odd_stream_indexes")
    return message | lists | ({"tool_calls": [call.wire() for call in calls]} if calls else {}), calls


def _add_blocks(blocks: list[Json], pieces: list[Json]) -> None:
    """Join the pieces of each block, since a signature holds only for the whole of its text."""
    for piece in pieces:
        last = blocks[-1] if blocks else {}
        goes_on = last and all(last.get(key) == piece.get(key) for key in ("type", "index"))
        if not goes_on or last.get("signature") or "data" in piece:
            blocks.append(dict(piece))
            continue
        for key, value in piece.items():
            if key in _BLOCK_TEXT_KEYS and isinstance(value, str | list) and type(last.get(key)) is type(value):
                last[key] += value
            elif value:
                last[key] = value


def _extend(calls: list[_PartialCall], piece: Json) -> None:
    function = as_object(piece.get("function"))
    index, call_id, name = piece.get("index"), as_text(piece.get("id")), as_text(function.get("name"))
    arguments = function.get("arguments")
    arguments = jsontext.dumps(arguments) if isinstance(arguments, dict) else as_text(arguments)
    if not (call_id or name or arguments or piece.get("extra_content")):
        return
    here = [call for call in calls if index is None or call.index == index]
    call = next((c for c in reversed(here) if call_id and c.id == call_id), here[-1] if here else None)
    if (
        call
        and call_id
        and (call_id, index, arguments) == (call.id, call.index, "".join(call.pieces))
        and call.is_whole
    ):
        arguments = ""  # Some servers end by repeating the whole call.
    if call is None or _starts_another(call, call_id, name, arguments):
        calls.append(call := _PartialCall(index))
    call.id, call.name = call.id or call_id, call.name or name
    call.pieces.append(arguments)
    if piece.get("extra_content"):
        call.extras["extra_content"] = piece["extra_content"]


def _starts_another(call: _PartialCall, call_id: str, name: str, arguments: str) -> bool:
    """Some servers give every call the same index; others repeat the name, or a new id, on every piece."""
    if not (name and call.name):
        return False
    if name != call.name or (call_id and call.id and call_id != call.id):
        return True
    return bool(arguments.strip()) and call.is_whole
