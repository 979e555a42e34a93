"""Reads the parts of OpenTelemetry GenAI messages, and the like ones of LangChain's blocks and Vercel's AI SDK."""

from tooltalk_sim.jsontext import Json, as_object, as_text
from tooltalk_sim.traces.shapes.chat import logged_call
from tooltalk_sim.traces.shapes.parts import Part, Result, first, id_in, result_value, written

_CALLS = ("tool_call", "invalid_tool_call", "server_tool_call")
_RESULTS = ("tool_call_response", "server_tool_call_response", "tool_result", "server_tool_result")


def read_part(part: Json) -> list[Part] | None:
    kind = as_text(part.get("type")).replace("-", "_")
    if kind == "text":
        return [written(first(part, "content", "text"))]
    if kind in _CALLS:
        return [logged_call(part)]
    if kind not in _RESULTS:
        return None
    value, failed = first(part, "response", "result", "output", "content"), part.get("status") == "error"
    if as_object(value).keys() == {"type", "value"}:
        value, failed = value["value"], as_text(value["type"]).startswith("error")
    name = id_in(part, "name", "tool_name")
    return [Result(id_in(part, "tool_call_id", "id"), result_value(value), failed or bool(part.get("is_error")), name)]
