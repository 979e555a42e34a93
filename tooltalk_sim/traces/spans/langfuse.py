"""Reads Langfuse exports: a trace with its observations, observations alone, or a page of either from its API."""

from collections.abc import Iterator
from datetime import UTC
from typing import Any

from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json, as_object, as_objects, as_text
from tooltalk_sim.traces.shapes.exchange import read_time
from tooltalk_sim.traces.shapes.parts import UnreadableError, decoded, fields, id_in
from tooltalk_sim.traces.spans.span import Span

_KINDS = {"GENERATION": "LLM", "TOOL": "TOOL", "AGENT": "AGENT", "SPAN": "CHAIN", "CHAIN": "CHAIN"}


class LangfuseFormat:
    name = "a Langfuse export"

    def recognises(self, record: Any) -> bool:
        return any(_is_observation(found) or "observations" in found for found in _items(record))

    def read(self, record: Document) -> Iterator[Span]:
        for found in _items(record.data):
            trace = fields(found.get("trace")) or found
            observations = [found] if _is_observation(found) else found.get("observations", [])
            if not isinstance(observations, list) or not all(_is_observation(fields(o)) for o in observations):
                raise UnreadableError("has a trace without its observations' content. Export the observations too")
            yield from (_span(fields(observation), trace, record.origin) for observation in observations)
            if not _is_observation(found) and (trace_id := id_in(trace, "id")):
                whole = {"id": f"trace {trace_id}", "trace_id": trace_id, "start_time": trace.get("timestamp")}
                yield _span(trace | whole | {"type": "SPAN", "metadata": None}, trace, record.origin)


def _items(record: Any) -> list[Json]:
    found = fields(record)
    return list(map(fields, as_objects(found.get("data")))) or [found]


def _is_observation(found: Json) -> bool:
    return found.keys() >= {"id", "trace_id", "type", "start_time"}


def _span(observation: Json, trace: Json, origin: str) -> Span:
    """An observation is an OpenInference span by other names. One that came by OTLP keeps its attributes too."""
    metadata = as_object(decoded(observation.get("metadata")))
    output = _unquoted(observation.get("output"))
    kind = _KINDS.get(as_text(observation["type"]).upper())
    # LangChain's tools were plain spans before Langfuse had a type for tools.
    if kind == "CHAIN" and "tool_call_id" in (message := fields(decoded(output))):
        kind = "TOOL" if message.get("name") == observation.get("name") else kind
    own = {
        "openinference.span.kind": kind,
        "input.value": _unquoted(observation.get("input")),
        "output.value": output,
        "session.id": observation.get("session_id") or trace.get("session_id"),
        "gen_ai.tool.definitions": metadata.get("tools"),
    }
    failed = observation.get("level") == "ERROR"
    return Span(
        trace=id_in(observation, "trace_id"),
        id=id_in(observation, "id"),
        origin=origin,
        parent=id_in(observation, "parent_observation_id"),
        name=id_in(observation, "name"),
        start=_time(observation.get("start_time")),
        end=_time(observation.get("end_time")),
        attributes=as_object(decoded(metadata.get("attributes"))) | {k: v for k, v in own.items() if v is not None},
        error=as_text(observation.get("status_message")) if failed else None,
    )


def _unquoted(value: Any) -> Any:
    """An export may encode JSON text a second time."""
    return inner if isinstance(inner := decoded(value), str) else value


def _time(value: Any) -> int:
    time = read_time(value)
    return int(time.replace(tzinfo=time.tzinfo or UTC).timestamp() * 1e6) * 1000 if time else 0
