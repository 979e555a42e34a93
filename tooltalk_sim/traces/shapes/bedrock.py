"""Reads the content blocks of Amazon Bedrock's Converse API, which the spans of Strands agents hold."""

from tooltalk_sim.jsontext import Json
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.traces.shapes.parts import Part, Result, fields, id_in, result_value


def read_block(block: Json) -> list[Part] | None:
    if use := fields(block.get("tool_use")):
        return [read_call(use.get("name"), use.get("input"), id_in(use, "tool_use_id"))]
    if ran := fields(block.get("tool_result")):
        return [Result(id_in(ran, "tool_use_id"), result_value(ran.get("content")), ran.get("status") == "error")]
    if block.keys() & {"reasoning_content", "cache_point"}:
        return []
    return [f"[{next(iter(block))}]"] if len(block) == 1 and block.keys() <= {"image", "document", "video"} else None
