"""Reads the content blocks and streams of Anthropic's Messages API."""

from collections.abc import Iterable

from tooltalk_sim.jsontext import Json, as_object, as_text
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.traces.shapes.parts import CUT_STREAM, Part, Result, decoded, id_in, result_value


def read_block(block: Json) -> list[Part] | None:
    """The text, call or result in a block. Thinking has none, and a block of another type gives None."""
    kind = as_text(block.get("type"))
    if kind == "text" and "text" in block:
        return [str(block["text"])]
    if kind in ("tool_use", "server_tool_use", "mcp_tool_use"):
        return [read_call(block.get("name"), block.get("input"), id_in(block, "id"))]
    if kind.endswith("tool_result") and "tool_use_id" in block:
        content = block.get("content")
        failed = bool(block.get("is_error")) or as_text(as_object(content).get("type")).endswith("_error")
        return [Result(id_in(block, "tool_use_id"), result_value(content), failed)]
    return [] if kind in ("thinking", "redacted_thinking") else None


def joined_stream(events: Iterable[Json]) -> Json:
    """The reply that the events add up to, with an `error` if they hold one or stop short."""
    blocks: dict[str, Json] = {}
    pieces: dict[tuple[str, str], list[str]] = {}
    reply: Json = {"role": "assistant", "error": CUT_STREAM}
    for event in events:
        kind, index = event.get("type"), str(event.get("index"))
        if kind == "content_block_start":
            blocks[index] = dict(as_object(event.get("content_block")))
        elif kind == "content_block_delta":
            for key, piece in as_object(event.get("delta")).items():
                if key != "type" and isinstance(piece, str):
                    pieces.setdefault((index, key), []).append(piece)
        elif kind in ("message_stop", "error"):
            reply["error"] = event.get("error")
            break
    for (index, key), texts in pieces.items():
        block, text = blocks.setdefault(index, {}), "".join(texts)
        if key != "partial_json":
            block[key] = as_text(block.get(key)) + text
        elif text:
            block["input"] = decoded(text)
    return reply | {"content": list(blocks.values())}
