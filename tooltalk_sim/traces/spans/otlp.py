"""Reads OTLP JSON: spans, and the events of theirs that were exported as logs."""

from collections.abc import Iterator
from typing import Any

from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json, as_object, as_objects, as_text
from tooltalk_sim.traces.shapes.parts import UnreadableError, decoded, fields, first, id_in
from tooltalk_sim.traces.spans.span import Span

# Tempo still writes the names that OTLP had before 1.0.
_RESOURCES = ("resource_spans", "batches", "resource_logs")
_SCOPES = ("scope_spans", "instrumentation_library_spans", "scope_logs")


class OtlpFormat:
    name = "OTLP JSON"

    def recognises(self, record: Any) -> bool:
        return bool(_export(record).keys() & set(_RESOURCES))

    def read(self, record: Document) -> Iterator[Span]:
        export = _export(record.data)
        for resource in (resource for key in _RESOURCES for resource in _listed(export, key)):
            for scope in (scope for key in _SCOPES for scope in _listed(resource, key)):
                yield from (_span(span, record.origin) for span in _listed(scope, "spans"))
                yield from (span for log in _listed(scope, "log_records") for span in _event(log, record.origin))


def _export(record: Any) -> Json:
    found = fields(record)
    return fields(found.get("trace")) | found


def _listed(found: Json, key: str) -> list[Json]:
    items = found.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise UnreadableError(f"has `{key}` that are not a list of objects. Export it again as OTLP JSON")
    return list(map(fields, items))


def _span(span: Json, origin: str) -> Span:
    if not id_in(span, "trace_id") or not id_in(span, "span_id"):
        raise UnreadableError("has a span with no `traceId` or `spanId`. Export it again as OTLP JSON")
    status = fields(span.get("status"))
    failed = status.get("code") in (2, "2", "STATUS_CODE_ERROR", "ERROR")
    return Span(
        trace=id_in(span, "trace_id"),
        id=id_in(span, "span_id"),
        origin=origin,
        parent=id_in(span, "parent_span_id"),
        name=id_in(span, "name"),
        start=_time(span.get("start_time_unix_nano")),
        end=_time(span.get("end_time_unix_nano")),
        attributes=_attributes(span.get("attributes")),
        events=tuple((id_in(e, "name"), _attributes(e.get("attributes"))) for e in _listed(span, "events")),
        error=as_text(status.get("message")) if failed else None,
    )


def _event(log: Json, origin: str) -> Iterator[Span]:
    attributes = _attributes(log.get("attributes"))
    if (name := id_in(log, "event_name") or id_in(attributes, "event.name")).startswith("gen_ai."):
        if not id_in(log, "trace_id"):
            raise UnreadableError("has a GenAI event that belongs to no trace. Turn tracing on")
        events = ((name, attributes | as_object(decoded(_value(log.get("body"))))),)
        time = _time(first(log, "time_unix_nano", "observed_time_unix_nano"))
        yield Span(id_in(log, "trace_id"), id_in(log, "span_id"), origin, start=time, events=events)


def _time(value: Any) -> int:
    number = decoded(value)
    return int(number) if isinstance(number, int | float) and 0 < number < 2**63 else 0


def _attributes(given: Any) -> Json:
    if isinstance(given, dict):
        return given
    return {as_text(pair.get("key")): _value(pair.get("value")) for pair in as_objects(given)}


def _value(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    kind, value = next(iter(fields(given).items()), ("", None))
    if kind == "array_value":
        return list(map(_value, as_objects(as_object(value).get("values"))))
    if kind == "kvlist_value":
        return _attributes(as_object(value).get("values"))
    return decoded(value) if kind == "int_value" else value
