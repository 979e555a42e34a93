"""Reads the calls and streams of Chat Completions, as endpoints send them and as frameworks log them."""

from collections.abc import Iterable
from typing import Any

from tooltalk_sim.jsontext import Json, as_object, as_objects, as_text, dumps
from tooltalk_sim.traces.messages import ARGUMENT_KEYS, read_call
from tooltalk_sim.traces.shapes.parts import CUT_STREAM, UnreadableError, decoded, fields, first, id_in
from tooltalk_sim.world.calls import Call


def logged_calls(message: Json) -> list[Call]:
    """Its `tool_calls`, or else its older `function_call`."""
    given = decoded(message.get("tool_calls") or message.get("function_call") or [])
    return [logged_call(call) for call in (given if isinstance(given, list) else [given])]


def logged_call(given: Any) -> Call:
    """Frameworks often log a call without the `function` around its name and arguments."""
    call = fields(decoded(given))
    if custom := fields(call.get("custom")):
        return read_call(custom.get("name"), {"input": custom.get("input")}, id_in(call, "id"))
    function = fields(call.get("function")) or call
    if (name := first(function, "name", "tool_name")) is None:
        raise UnreadableError("has a tool call with no name. Log each call as the model made it")
    return read_call(name, first(function, *ARGUMENT_KEYS), id_in(call, "tool_call_id", "call_id", "id"))


def joined_stream(chunks: Iterable[Json]) -> Json:
    """The reply that the chunks add up to, with an `error` if they hold one or stop short."""
    texts: list[str] = []
    calls: list[Json] = []
    by_index: dict[str, Json] = {}
    reply: Json = {"role": "assistant", "error": CUT_STREAM}
    for chunk in chunks:
        choice = next((choice for choice in as_objects(chunk.get("choices")) if not choice.get("index")), {})
        delta = as_object(choice.get("delta"))
        texts.append(as_text(delta.get("content") or delta.get("refusal")))
        older = [{"function": delta["function_call"]}] if delta.get("function_call") else []
        for piece in as_objects(delta.get("tool_calls")) or older:
            function, index = as_object(piece.get("function")), str(piece.get("index"))
            call = by_index.get(index)
            # Some endpoints give every call the same index, and others give every piece a new id.
            if call is None or (function.get("name") and piece.get("id") not in (None, "", call["id"])):
                calls.append(call := {"id": piece.get("id"), "name": "", "arguments": ""})
                by_index[index] = call
            call["name"] = call["name"] or function.get("name") or ""
            arguments = function.get("arguments")
            call["arguments"] += dumps(arguments) if isinstance(arguments, dict) else as_text(arguments)
        if chunk.get("error") or choice.get("finish_reason"):
            reply |= {"error": chunk.get("error"), "created": chunk.get("created")}
    return reply | {"content": "".join(texts), "tool_calls": calls}
