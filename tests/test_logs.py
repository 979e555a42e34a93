"""The reader of logs: every format gives the same dialogue, once, and what cannot be read is named."""

import json
import os
from pathlib import Path

import pytest

from tooltalk_sim.errors import InputError
from tooltalk_sim.traces import records
from tooltalk_sim.traces.logs import read_logs

PUBLIC = os.environ.get("TOOLTALK_TRACES")
TRIES = [("c1", {"cents": -1}, "No.", True), ("c2", {"cents": 3}, "Sent.", False)]
TOLD = [("Pay.", [("pay", {"cents": -1}, False), ("pay", {"cents": 3}, True)], "Paid.")]
ASK, DONE = {"role": "user", "content": "Pay."}, {"role": "assistant", "content": "Paid."}


def read(*lines):
    Path("log.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return read_path("log.jsonl")


def read_path(path):
    with read_logs([Path(path)]) as logs:
        return list(logs.dialogues), logs.unread


def told(dialogue):
    return [
        (turn.question, [(c.name, c.arguments, c.ok) for step in turn.steps for c in step.calls], turn.answer)
        for turn in dialogue.turns
    ]


def only(*lines):
    [dialogue], unread = read(*lines)
    assert unread.first == []
    return dialogue


def chat(call_id, arguments, result, failed):
    call = {"id": call_id, "function": {"name": "pay", "arguments": json.dumps(arguments)}}
    answer = {"role": "tool", "tool_call_id": call_id, "content": "Error: " * failed + result}
    return {"role": "assistant", "tool_calls": [call]}, answer


def responses(call_id, arguments, result, failed):
    call = {"type": "function_call", "id": "x", "call_id": call_id, "name": "pay", "arguments": json.dumps(arguments)}
    return call, {"type": "function_call_output", "call_id": call_id, "output": str({"ok": not failed, "a": result})}


def anthropic(call_id, arguments, result, failed):
    use = {"type": "tool_use", "id": call_id, "name": "pay", "input": arguments}
    answer = {"type": "tool_result", "tool_use_id": call_id, "content": result, "is_error": failed}
    return {"role": "assistant", "content": [use]}, {"role": "user", "content": [answer]}


def gemini(call_id, arguments, result, failed):
    answer = {"functionResponse": {"name": "pay", "response": {"error" if failed else "output": result}}}
    return {"role": "model", "parts": [{"functionCall": {"name": "pay", "args": arguments}}]}, {"parts": [answer]}


def langchain(call_id, arguments, result, failed):
    """The call stands three times in its message."""
    call = {
        "content": anthropic(call_id, arguments, result, failed)[0]["content"],
        "tool_calls": [{"id": call_id, "name": "pay", "args": arguments}],
        "additional_kwargs": {"tool_calls": chat(call_id, arguments, result, failed)[0]["tool_calls"]},
    }
    answer = {"content": result, "tool_call_id": call_id, "status": "error" if failed else "success"}
    constructor = {"lc": 1, "type": "constructor", "id": ["langchain", "AIMessage"], "kwargs": call}
    return constructor, {"type": "tool", "data": answer}


def genai(call_id, arguments, result, failed):
    call = {"type": "tool_call", "id": call_id, "name": "pay", "arguments": arguments}
    answer = {"type": "tool_call_response", "id": call_id, "response": "Error: " * failed + result}
    return {"role": "assistant", "parts": [call]}, {"role": "tool", "parts": [answer]}


def messages(shape=chat, tries=TRIES):
    return [ASK, *(message for attempt in tries for message in shape(*attempt)), DONE]


@pytest.mark.parametrize("shape", [chat, responses, anthropic, gemini, langchain, genai])
def test_each_shape_reads_the_same_as_a_list_as_lines_and_as_requests_in_any_order(shape):
    said = messages(shape)
    pairs = [{"id": n, "request": {"messages": said[:n]}, "response": [said[n]]} for n in (3, 5, 1)]
    assert told(only(said)) == told(only(*said)) == told(only(*pairs)) == TOLD


def test_text_beside_a_result_starts_no_turn():
    said = messages(anthropic)
    said[2]["content"].append({"type": "text", "text": "Be quick."})
    pairs = [{"request": {"messages": said[:n]}, "response": [said[n]]} for n in (1, 3, 5)]
    for dialogue in (only(said), only(*pairs)):
        [turn] = dialogue.turns
        assert (turn.question, len(dialogue.calls)) == (f"{ASK['content']}\nBe quick.", 2)


@pytest.mark.parametrize(
    ("result", "ok"),
    [
        ("Failed deliveries: 3", True),
        ("Error rate: 2.5%\nUptime: 99%", True),
        ("Failed with status: 500", False),
        ("Failed validation: 3 fields are missing", False),
        ("Error code: 429", False),
    ],
)
def test_a_tally_of_failures_is_no_failure(result, ok):
    assert only([ASK, *chat("c1", {}, result, failed=False), DONE]).calls[0].ok is ok


def test_a_record_keeps_its_id_prompt_and_results_even_where_another_repeats_it():
    record = {"system": "Be brief.", "tools": [{"name": "pay", "input_schema": {}}], "messages": messages(anthropic)}
    longer = record | {"id": "c", "messages": [*record["messages"], ASK]}
    dialogues, _ = read(
        record | {"id": "a", "conversation": "task"}, record | {"id": "b"}, record | {"id": "b"}, longer
    )
    assert [(dialogue.id, dialogue.conversation) for dialogue in dialogues] == [("a", "task"), ("b", None), ("c", None)]
    assert dialogues[0].prompt.opening == [{"role": "system", "content": "Be brief."}]
    assert [tool["function"]["name"] for tool in dialogues[0].prompt.tools] == ["pay"]
    assert [(call.result, call.error) for call in dialogues[0].calls] == [("No.", "No."), ("Sent.", None)]


def test_dialogues_that_differ_only_in_a_result_stay_apart():
    dialogues, _ = read(*(messages(tries=[("c1", {}, "Hm.", failed)]) for failed in (True, False)))
    assert [call.ok for dialogue in dialogues for call in dialogue.calls] == [False, True]


def test_a_call_that_is_really_made_twice_under_one_id_counts_twice():
    assert len(only(messages(tries=TRIES[1:] * 2)).calls) == 2


def test_responses_are_followed_by_their_previous_ids():
    said = messages(responses)
    linked = [
        {
            "request": {"input": [said[n]], "previous_response_id": f"r{n - 2}" if n else None},
            "response": {"id": f"r{n}", "output": [said[n + 1]]},
        }
        for n in (4, 0, 2)
    ]
    assert told(only(*linked)) == TOLD
    assert "line 1: follows the response r2" in read(*linked[:2])[1].first[0]


def span(name, start, attributes, parent="", trace="t", **more):
    pairs = [
        {"key": k, "value": {"stringValue": v if isinstance(v, str) else json.dumps(v)}} for k, v in attributes.items()
    ]
    times = {"startTimeUnixNano": str(start), "endTimeUnixNano": str(start + 1)}
    return {"traceId": trace, "spanId": name, "parentSpanId": parent, "name": name, "attributes": pairs} | times | more


def otlp(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def asked(said, **more):
    return {
        "gen_ai.operation.name": "chat",
        "gen_ai.input.messages": said[:-1],
        "gen_ai.output.messages": said[-1:],
    } | more


def ran(arguments, name="pay"):
    return {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, "gen_ai.tool.call.arguments": arguments}


def flattened(value, prefix):
    if not isinstance(value, dict | list):
        return {prefix: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    wrapper = {"messages": ".message", "calls": ".tool_call"}.get(prefix.rpartition("_")[2], "")
    return {k: v for key, item in items for k, v in flattened(item, f"{prefix}.{key}{wrapper}").items()}


def openinference(said):
    sides = flattened(said[:-1], "llm.input_messages") | flattened(said[-1:], "llm.output_messages")
    return {"openinference.span.kind": "LLM"} | sides


@pytest.mark.parametrize(("shape", "convention"), [(genai, asked), (chat, openinference)])
def test_a_call_in_a_reply_a_tool_span_and_later_requests_counts_once(shape, convention):
    said = messages(shape)
    spans = [span(f"m{n}", n * 10, convention(said[:n])) for n in (2, 4, 6)]
    spans += [span("client", 21, convention(said[:2]), parent="m2")]
    spans += [span("t1", 25, ran({"cents": -1})), span("t2", 45, ran({"input": {"cents": 3}}))]
    dialogue = only(*map(otlp, reversed(spans)), otlp(span("ping", 1, {"http.method": "GET"}, trace="other")))
    assert (told(dialogue), dialogue.id) == (TOLD, "t")


def test_results_under_other_ids_go_to_parallel_calls_in_order():
    (one, bad), (two, good) = (genai(*attempt) for attempt in TRIES)
    both = {"role": "assistant", "parts": [part | {"id": "fc"} for part in one["parts"] + two["parts"]]}
    said = [ASK, both, bad, good, DONE]
    assert told(only(said)) == told(only(otlp(span("m", 1, asked(said))))) == TOLD


def test_flattened_messages_are_in_the_order_of_their_numbers():
    said = messages(tries=[(f"c{n}", {"cents": n}, "Sent.", False) for n in range(7)])
    assert [call.arguments["cents"] for call in only(otlp(span("m", 1, openinference(said)))).calls] == list(range(7))


@pytest.mark.parametrize("has_history", [True, False])
def test_a_session_joins_its_traces_and_keeps_what_was_said_twice(has_history):
    session, said = {"gen_ai.conversation.id": "s"}, messages(genai)
    again = (said if has_history else []) + [ASK, DONE]
    dialogue = only(otlp(span("b", 9, asked(again, **session), trace="t2"), span("a", 1, asked(said, **session))))
    assert (told(dialogue), dialogue.id) == ([*TOLD, ("Pay.", [], "Paid.")], "s")


@pytest.mark.parametrize("parent", ["tool", ""])
def test_a_sub_agent_adds_its_calls_and_no_turn(parent):
    inner = [{"role": "user", "content": "Do it."}, *messages(genai)[1:]]
    spans = [
        span("m", 1, asked([ASK, {"role": "assistant", "tool_calls": [{"name": "ask", "args": {}}]}])),
        span("tool", 2, ran({}, "ask"), endTimeUnixNano="9"),
        span("agent", 3, {"gen_ai.operation.name": "invoke_agent"}, parent),
        span("inner", 3, asked(inner), "agent"),
    ]
    assert told(only(otlp(*spans))) == [("Pay.", [("ask", {}, True), *TOLD[0][1]], "")]


def test_events_that_were_exported_as_logs_join_their_span():
    def event(name, **body):
        return {"traceId": "t", "spanId": "m", "eventName": name, "body": {"stringValue": json.dumps(body)}}

    events = [event(f"gen_ai.{m['role']}.message", **m) for m in messages()[:-1]] + [
        event("gen_ai.choice", message=DONE)
    ]
    logs = {"resourceLogs": [{"scopeLogs": [{"logRecords": events}]}]}
    assert told(only(logs, otlp(span("m", 1, {"gen_ai.operation.name": "chat"})))) == TOLD


def test_arguments_that_were_not_captured_are_not_empty_ones(cli):
    bare = span("t", 1, {"gen_ai.tool.name": "a.b c"}, status={"code": "STATUS_CODE_ERROR", "message": "Down"})
    assert [(call.name, call.arguments, call.error) for call in only(otlp(bare)).calls] == [("a.b c", None, "Down")]
    result = cli("harvest", "log.jsonl")
    assert (result.code, "without its arguments" in result.stderr) == (3, True)


def test_messages_that_were_captured_without_content_have_unknown_arguments():
    said = [
        {"role": "user", "parts": [{"type": "text"}]},
        {"role": "ai", "parts": [{"type": "tool_call", "name": "a"}]},
    ]
    assert [(call.name, call.arguments) for call in only(otlp(span("m", 1, asked(said)))).calls] == [("a", None)]


def test_a_langfuse_export_reads_whole_or_as_rows_of_observations():
    def observation(second, kind, given, output, **more):
        head = {"id": f"o{second}", "traceId": "t", "type": kind, "startTime": f"2026-01-01T09:00:0{second}Z"}
        return head | {"name": "pay", "input": json.dumps(given), "output": output} | more

    said = messages(anthropic)
    observations = [observation(n, "GENERATION", said[:n], said[n]) for n in (1, 3, 5)]
    observations += [
        observation(2, "TOOL", "{'cents': -1}", None, level="ERROR"),
        observation(4, "TOOL", {"cents": 3}, ""),
    ]
    whole = {"id": "t", "observations": observations}
    assert told(only(whole)) == told(only(*observations)) == told(only({"data": observations})) == TOLD


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        ([ASK, {"role": "assistant", "content": [{"type": "tool-invocation"}]}], "messages[1] has a part"),
        ([ASK, {"role": "assistant", "tool_call": [{"name": "pay"}]}], "the unknown key 'tool_call'"),
        ([{"parts": [{"part_kind": "user-prompt", "content": "Hi."}]}], "messages[0] has a part"),
        ([ASK, {"role": "critic", "content": "Hm."}], "the role 'critic'"),
        ([ASK, DONE, chat(*TRIES[0])[1]], "a result (c1) of a call that it lacks"),
        ({"request": {"messages": [ASK]}, "response": {"text": "Hi."}}, "neither a message nor an `error`"),
        (otlp(span("m", 1, {"gen_ai.operation.name": "chat"})), "Turn on the capture of content"),
        ({"id": "t", "observations": ["o1"]}, "Export the observations too"),
    ],
)
def test_what_cannot_be_read_is_named_and_counted(record, problem):
    dialogues, unread = read(messages(), record)
    assert (len(dialogues), unread.count) == (1, 1)
    assert unread.first[0].startswith("log.jsonl, line 2")
    assert problem in unread.first[0]


def test_a_file_of_other_spans_is_refused():
    with pytest.raises(InputError, match="has no span of a model"):
        read(otlp(span("ping", 1, {})))


def test_a_folder_is_read_to_any_depth_and_its_other_json_is_counted():
    Path("logs/old").mkdir(parents=True)
    Path("logs/old/log.jsonl.1").write_text(json.dumps(messages()))
    Path("logs/notes.md").write_text("Notes")
    Path("logs/settings.json").write_text("{}")
    [dialogue], unread = read_path("logs")
    assert (told(dialogue), unread.count, "settings.json" in unread.first[0]) == (TOLD, 1, True)


@pytest.mark.parametrize("document", [[{"messages": messages()}] * 2, otlp(span("m", 1, asked(messages(genai))))])
def test_a_document_over_the_size_limit_is_streamed_up_to_where_it_is_torn(monkeypatch, document):
    monkeypatch.setattr(records, "MAX_FILE_BYTES", 100)
    Path("log.json").write_text(json.dumps(document, indent=1)[:-1])
    [dialogue], unread = read_path("log.json")
    assert (told(dialogue), "is not valid JSON to its end" in unread.first[0]) == (TOLD, True)


@pytest.mark.skipif(not PUBLIC, reason="TOOLTALK_TRACES does not name a folder of real traces with an expected.jsonl")
def test_real_frameworks_traces_give_their_calls():
    cases = [json.loads(line) for line in Path(PUBLIC, "expected.jsonl").read_text("utf-8").splitlines()]
    assert cases
    for case in cases:
        dialogues, unread = read_path(Path(PUBLIC, case["file"]))
        found = [(call.name, call.arguments, not call.ok) for dialogue in dialogues for call in dialogue.calls]
        expected = [(call["name"], call["arguments"], call["failed"]) for call in case["calls"]]
        assert (found, unread.first) == (expected, []), case["file"]
