"""Reads LangChain's messages: flat, under `data`, or serialised as constructors."""

from tooltalk_sim.jsontext import Json, as_objects, as_text
from tooltalk_sim.traces.shapes.parts import fields

_TYPES = ("system", "human", "ai", "tool", "function", "chat")


def as_chat(item: Json) -> Json:
    """A LangChain message with a `role` and all its calls in `tool_calls`. Anything else comes back as it is."""
    if "type" not in item and "additional_kwargs" not in item and "invalid_tool_calls" not in item:
        return item
    kind, body = as_text(item.get("type")), item
    if kind == "constructor" and isinstance(path := item.get("id"), list) and path:
        kind, body = as_text(path[-1]), fields(item.get("kwargs"))
    elif isinstance(item.get("data"), dict):
        body = fields(item["data"])
    kind = kind.casefold().removesuffix("chunk").removesuffix("message")
    if kind in _TYPES and body.keys() & {"content", "tool_calls"}:
        body = {"role": kind} | body
    elif "role" not in item:
        return item
    if not body.get("additional_kwargs") and not body.get("invalid_tool_calls"):
        return body
    # The provider's own form of the calls, in `additional_kwargs`, repeats the parsed ones.
    raw = fields(body.get("additional_kwargs"))
    parsed = as_objects(body.get("tool_calls")) + as_objects(body.get("invalid_tool_calls"))
    kept = {key: raw[key] for key in ("tool_calls", "function_call", "tool_call_id", "refusal") if key in raw}
    return kept | body | {"tool_calls": parsed or raw.get("tool_calls")}
