"""Reads the parts, replies, streams and schemas of Gemini's generateContent API, in camelCase or snake_case."""

from collections.abc import Iterable
from typing import Any

from tooltalk_sim.jsontext import Json, as_objects, as_text
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.traces.shapes.parts import CUT_STREAM, Part, Result, fields, id_in, result_value

# A response must be an object, so clients put any other result under one of these keys.
_WRAPPERS = ("output", "result", "return_value", "content")
_FINISHED = ("STOP", "MAX_TOKENS", "CONTINUATION", "FINISH_REASON_UNSPECIFIED")


def read_part(given: Json) -> list[Part] | None:
    """The text, call or result in a part. A thought has none, and a part of another kind gives None."""
    part = fields(given)
    if call := fields(part.get("function_call")):
        return [read_call(call.get("name"), call.get("args"), id_in(call, "id"))]
    if response := fields(part.get("function_response")):
        return [Result(id_in(response, "id"), unwrapped(response.get("response")), name=id_in(response, "name"))]
    if "executable_code" in part:
        return [read_call("code_execution", part["executable_code"])]
    if ran := fields(part.get("code_execution_result")):
        return [Result("", ran.get("output"), ran.get("outcome", "OUTCOME_OK") != "OUTCOME_OK", "code_execution")]
    if part.get("thought") or part.keys() <= {"thought", "thought_signature"}:
        return []
    if "text" in part and "type" not in part:
        return [str(part["text"])] if part["text"] else []
    return ["[file]"] if "inline_data" in part or "file_data" in part else None


def unwrapped(response: Any) -> Any:
    if isinstance(response, dict) and len(response) == 1 and (key := next(iter(response))) in _WRAPPERS:
        return result_value(response[key])
    return response


def read_reply(reply: Json) -> tuple[list[Json], str | None]:
    """The first candidate's parts, and why it was stopped if it was."""
    candidate = _candidate(reply)
    reason = as_text(candidate.get("finish_reason") or fields(fields(reply).get("prompt_feedback")).get("block_reason"))
    stopped = f"{reason} {as_text(candidate.get('finish_message'))}".strip()
    parts = as_objects(fields(candidate.get("content")).get("parts"))
    return parts, stopped if reason and reason.upper() not in _FINISHED else None


def _candidate(reply: Json) -> Json:
    return fields(next(iter(as_objects(reply.get("candidates"))), None))


def joined_stream(chunks: Iterable[Json]) -> Json:
    """The reply that the chunks add up to, with an `error` if they hold one or stop short."""
    parts: list[Json] = []
    error: Any = CUT_STREAM
    for chunk in chunks:
        new, stopped = read_reply(chunk)
        for part in map(fields, new):
            if "text" in part and parts and "text" in parts[-1] and part.get("thought") == parts[-1].get("thought"):
                part["text"] = as_text(parts.pop()["text"]) + as_text(part["text"])
            parts.append(part)
        if stopped or chunk.get("error") or _candidate(chunk).get("finish_reason"):
            error = chunk.get("error") or stopped
    return {"role": "model", "parts": parts, "error": error}


def json_schema(schema: Any) -> Any:
    """Gemini's own `parameters` spell types in capitals, and have `nullable`."""
    if isinstance(schema, list):
        return list(map(json_schema, schema))
    if not isinstance(schema, dict):
        return schema
    found = {key: value for key, value in schema.items() if value is not None}
    found |= {key: json_schema(found[key]) for key in ("items", "anyOf") if key in found}
    if isinstance(properties := found.get("properties"), dict):
        found["properties"] = {name: json_schema(inner) for name, inner in properties.items()}
    if isinstance(kind := found.get("type"), str):
        found["type"] = [kind.lower(), "null"] if found.pop("nullable", False) else kind.lower()
    return found
