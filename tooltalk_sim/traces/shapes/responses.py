"""Reads the items and streams of OpenAI's Responses API, which the Agents SDK logs too."""

from collections.abc import Iterable

from tooltalk_sim.jsontext import Json, as_object, as_text
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.traces.shapes.parts import CUT_STREAM, Part, Result, first, id_in, result_value

_NO_DIALOGUE = ("reasoning", "mcp_list_tools", "mcp_approval_request", "mcp_approval_response", "compaction")
_NOT_ARGUMENTS = ("type", "id", "call_id", "status", "result", "results", "outputs", "provider_data")


def read_item(item: Json) -> list[Part] | None:
    """The call or result in an item, or the text in a message's part. None for anything else."""
    kind, call_id = as_text(item.get("type")), id_in(item, "call_id", "id")
    if kind in ("input_text", "output_text", "refusal"):
        return [as_text(first(item, "text", "refusal"))]
    if kind == "function_call":
        return [read_call(item.get("name"), item.get("arguments"), call_id)]
    if kind == "custom_tool_call":
        return [read_call(item.get("name"), {"input": item.get("input")}, call_id)]
    if kind.endswith(("_call_output", "_call_result")):
        output = item.get("output")
        return [Result(call_id, result_value([output] if as_object(output).get("type") == "text" else output))]
    if kind.endswith("_call"):
        return _built_in_call(kind.removesuffix("_call"), call_id, item)
    return [] if kind in _NO_DIALOGUE else None


def _built_in_call(tool: str, call_id: str, item: Json) -> list[Part]:
    """One that the provider ran holds its own result. One that the client runs has a `call_id`."""
    given = {key: value for key, value in item.items() if key not in _NOT_ARGUMENTS}
    call = read_call(item.get("name", tool), item.get("arguments", given), call_id)
    value = result_value(first(item, "error", "output", "outputs", "results"))
    failed = bool(item.get("error")) or item.get("status") == "failed"
    return [call] if "call_id" in item else [call, Result(call_id, value, failed)]


def joined_stream(events: Iterable[Json]) -> Json:
    """The reply that the events add up to, with an `error` if they hold one or stop short."""
    items: list[Json] = []
    error: object = CUT_STREAM
    for event in events:
        kind = event.get("type")
        if kind == "response.output_item.done":
            items.append(as_object(event.get("item")))
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            reply = as_object(event.get("response"))
            return reply | {"output": reply.get("output") or items}
        elif kind == "error":
            error = first(event, "error", "message") or error
    return {"output": items, "error": error}
