"""Each API's reply, whole and streamed, is read into the same message."""

import json

import pytest

from tooltalk_sim.traces.shapes.exchange import read_response, read_tools

CALL = {"type": "function_call", "call_id": "c1", "name": "pay", "arguments": '{"cents": 3}'}
SAID = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "On it."}]}
USE = {"type": "tool_use", "id": "c1", "name": "pay", "input": {"cents": 3}}
PART = {"functionCall": {"id": "c1", "name": "pay", "args": {"cents": 3}}}


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def candidate(*parts, **more):
    return {"candidates": [{"content": {"role": "model", "parts": list(parts)}, **more}]}


def block_delta(index, **delta):
    return {"type": "content_block_delta", "index": index, "delta": delta}


STREAMS = {
    "chat": [
        chunk(content="On "),
        chunk(content="it.", tool_calls=[{"index": 0, "id": "c1", "function": {"name": "pay", "arguments": '{"ce'}}]),
        chunk(tool_calls=[{"index": 0, "function": {"arguments": 'nts": 3}'}}]),
        chunk("tool_calls"),
    ],
    "responses": [
        {"type": "response.output_item.done", "item": SAID},
        {"type": "response.output_item.done", "item": CALL},
        {"type": "response.completed", "response": {"output": []}},
    ],
    "anthropic": [
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        block_delta(0, type="text_delta", text="On it."),
        {"type": "content_block_start", "index": 1, "content_block": USE | {"input": {}}},
        block_delta(1, type="input_json_delta", partial_json='{"ce'),
        block_delta(1, type="input_json_delta", partial_json='nts": 3}'),
        {"type": "message_stop"},
    ],
    "gemini": [
        candidate({"text": "Hm.", "thought": True}, {"text": "On "}),
        candidate({"text": "it."}, PART),
        candidate({"text": "", "thoughtSignature": "s"}, finishReason="STOP"),
    ],
}
WHOLE = [
    {"output": [{"type": "reasoning", "summary": []}, SAID, CALL]},
    {
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "On it."}, USE],
    },
    candidate({"text": "On it."}, PART, finishReason="STOP"),
]


def as_sent(events):
    return "".join(f"data: {json.dumps(event)}\r\n\r\n" for event in events)


@pytest.mark.parametrize("reply", [*WHOLE, *STREAMS.values(), *map(as_sent, STREAMS.values())])
def test_a_reply_gives_its_text_and_its_call(reply):
    response = read_response(reply)
    calls = [(call.id, call.name, call.arguments) for message in response.messages for call in message.calls]
    assert "".join(message.text for message in response.messages) == "On it."
    assert (calls, response.error) == ([("c1", "pay", {"cents": 3})], None)


@pytest.mark.parametrize("api", STREAMS)
def test_a_stream_that_stops_short_is_an_error(api):
    assert "ended before" in read_response(STREAMS[api][:-1]).error


def test_a_reply_that_gemini_stopped_is_an_error():
    assert read_response(candidate(finishReason="MALFORMED_FUNCTION_CALL")).error == "MALFORMED_FUNCTION_CALL"


def test_each_apis_schemas_become_the_same_tool():
    schema = {"type": "object", "properties": {"type": {"type": "string"}}}
    capitals = {"type": "OBJECT", "properties": {"type": {"type": "STRING"}}}
    given = [
        {"type": "function", "name": "pay", "parameters": schema},
        {"name": "pay", "input_schema": schema},
        {"functionDeclarations": [{"name": "pay", "parameters": capitals}]},
        {"function_declarations": [{"name": "pay", "parameters_json_schema": schema}]},
    ]
    assert read_tools(given) == [{"type": "function", "function": {"name": "pay", "parameters": schema}}] * 4
