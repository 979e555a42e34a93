"""Anthropic's and Gemini's own formats. What is sent, and the replies here, are checked by the vendors' SDK types."""

import json
import re

import pytest
from conftest import OFFICE
from fake_endpoint import Response, events, refuses

import tooltalk_sim
from tooltalk_sim.agents.models import Model
from tooltalk_sim.settings.commands import EvaluateSettings

pytestmark = pytest.mark.usefixtures("quick_retries")

KEY = "made-up-key-for-this-test"
SEVEN = {"time": "07:00:00"}
THINKING = [{"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}, {"type": "redacted_thinking", "data": "eA=="}]
USE = {"type": "tool_use", "id": "toolu_1", "name": "AddAlarm", "input": SEVEN}
SIGNED = [
    {"text": "Hm.", "thought": True},
    {"functionCall": {"name": "AddAlarm", "args": SEVEN}, "thoughtSignature": "c2ln"},
]


def claude(blocks, reason="end_turn"):
    usage = {"input_tokens": 10, "cache_creation_input_tokens": 40, "cache_read_input_tokens": 50, "output_tokens": 7}
    head = {"id": "msg", "type": "message", "role": "assistant", "model": "m"}
    return head | {"content": blocks, "stop_reason": reason, "usage": usage}


def claude_stream(body):
    yield {"type": "message_start", "message": body | {"content": [], "stop_reason": None}}
    for index, block in enumerate(body["content"]):
        texts = {key: block[key] for key in ("text", "thinking", "signature") if key in block}
        start = block | dict.fromkeys(texts, "") | ({"input": {}} if "input" in block else {})
        yield {"type": "content_block_start", "index": index, "content_block": start}
        for key, text in (texts | ({"partial_json": json.dumps(block["input"])} if "input" in block else {})).items():
            for piece in (text[:2], text[2:]):
                yield {"type": "content_block_delta", "index": index, "delta": {key: piece}}
    yield {"type": "message_delta", "delta": {"stop_reason": body["stop_reason"]}, "usage": {"input_tokens": None}}
    yield {"type": "message_stop"}


def gemini(parts, reason="STOP"):
    usage = {"promptTokenCount": 100, "cachedContentTokenCount": 50, "candidatesTokenCount": 4, "thoughtsTokenCount": 3}
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": reason}
    return {"candidates": [candidate], "usageMetadata": usage, "modelVersion": "m"}


def gemini_stream(body):
    [candidate] = body["candidates"]
    for part in candidate["content"]["parts"]:
        for piece in [part | {"text": letter} for letter in part.get("text", "")] or [part]:
            yield {"candidates": [{"content": {"parts": [piece]}}]}
    yield body | {"candidates": [{"finishReason": candidate["finishReason"]}]}


CALLS = {"anthropic": claude([*THINKING, USE], "tool_use"), "gemini": gemini(SIGNED)}
SAYS = {"anthropic": lambda text: claude([{"type": "text", "text": text}]), "gemini": lambda t: gemini([{"text": t}])}
STREAMS = {"anthropic": claude_stream, "gemini": gemini_stream}
APIS = pytest.mark.parametrize("api", ["anthropic", "gemini"])


def history(request):
    return request.body.get("messages") or request.body["contents"]


def sets_the_alarm(api):
    def answer(request):
        body = CALLS[api] if "seven" in json.dumps(history(request)[-1]) else SAYS[api]("It is set.")
        is_streamed = request.body.get("stream") or request.path.endswith("alt=sse")
        return events(*STREAMS[api](body)) if is_streamed else Response(body)

    return answer


PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,UElD"}}
PROPERTIES = {"n": {"type": "integer", "minimum": 1}, "id": {"anyOf": [{"type": "string", "pattern": "^a"}]}}
SCHEMA = {"type": "object", "properties": PROPERTIES, "oneOf": [{"required": ["n"]}, {"required": ["id"]}]}
PAST_CALLS = [
    {"id": f"functions.find:{n}", "type": "function", "function": {"name": "find", "arguments": f'{{"n": {n}}}'}}
    for n in (1, 2)
]
ROW = {
    "messages": [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Find this."}, PICTURE]},
        {"role": "assistant", "content": None, "tool_calls": PAST_CALLS},
        {"role": "tool", "tool_call_id": "functions.find:2", "content": '{"error": "No."}'},
        {"role": "tool", "tool_call_id": "functions.find:1", "content": "[1]"},
    ],
    "tools": [{"type": "function", "function": {"name": "find", "parameters": SCHEMA}}],
    "tool_choice": "required",
    "max_completion_tokens": 50,
    "stop": "END",
    "reasoning_effort": "low",
}


@pytest.fixture
def decide(cli, endpoint, tmp_path):
    def run(api, response, *flags, row=ROW):
        (tmp_path / "rows.jsonl").write_text(json.dumps(row))
        server = endpoint(lambda request: response if isinstance(response, Response) else Response(response))
        ran = cli("decide", "rows.jsonl", "--model", "m", "--base-url", server.url, "--api", api, *flags)
        return ran, server.requests

    return run


@APIS
@pytest.mark.parametrize("stream", ["--stream", "--no-stream"])
def test_thinking_goes_back_unchanged_after_a_resume(endpoint, evaluate, monkeypatch, api, stream):
    monkeypatch.setenv(f"{api.upper()}_API_KEY", KEY)
    server = endpoint(lambda r: sets_the_alarm(api)(r) if len(server.requests) != 2 else refuses(401, f"Not {KEY}"))
    flags = ["--api", api, stream, "--conversation", "alarm", "--price", "1000000,0,0"]
    assert evaluate(server, *flags).code == 3
    ran = evaluate(server, *flags)
    assert (ran.summary["success_rate"], len(server.requests), KEY in ran.everything_written) == (1, 3, False)
    assert ran.summary["tokens"] == {"prompt": 200, "cached": 100, "completion": 14}
    assert ran.summary["cost"] == (120 if api == "anthropic" else 100)
    _, refused, resumed = server.requests
    assert resumed.body == refused.body
    assert [*history(resumed)[1].values()][1] == ([*THINKING, USE] if api == "anthropic" else SIGNED)
    assert resumed.headers["x-api-key" if api == "anthropic" else "x-goog-api-key"] == KEY


@pytest.mark.slow
def test_anthropics_marked_prefix_is_the_same_in_every_conversation(cli, endpoint):
    server = endpoint(lambda request: Response(claude([])))
    cli("evaluate", "--subset", "easy", "--limit", 4, "--model", "m", "--base-url", server.url, "--api", "anthropic")
    [(tools, shared)] = {(json.dumps(r.body["tools"]), json.dumps(r.body["system"][0])) for r in server.requests}
    assert (tools.count("cache_control"), shared.count("cache_control")) == (1, 1)
    assert len({request.body["system"][1]["text"] for request in server.requests}) > 1


def test_a_row_is_sent_whole_to_anthropic(decide):
    _, [request] = decide("anthropic", claude([]))
    asked, called, results = (message["content"] for message in request.body.pop("messages"))
    assert asked[1]["source"] == {"type": "base64", "media_type": "image/png", "data": "UElD"}
    assert [block["id"] for block in called] == ["functions_find_1", "functions_find_2"]
    assert [(block["tool_use_id"][-1], block.get("is_error")) for block in results] == [("2", True), ("1", None)]
    [tool] = request.body.pop("tools")
    assert tool["input_schema"] == {"type": "object", "properties": PROPERTIES}
    assert json.dumps(SCHEMA["oneOf"]) in tool["description"]
    assert request.body == {
        "model": "m",
        "max_tokens": 50,
        "system": [{"type": "text", "text": "Be brief."}],
        "tool_choice": {"type": "any"},
        "stop_sequences": ["END"],
        "output_config": {"effort": "low"},
    }


def test_a_row_is_sent_whole_to_gemini(decide):
    _, [request] = decide("gemini", gemini([]), "--seed", 1, "--extra-body", '{"generationConfig": {"topK": 2}}')
    asked, called, results = (content["parts"] for content in request.body["contents"])
    assert asked[1] == {"inlineData": {"mimeType": "image/png", "data": "UElD"}}
    assert [part.get("thoughtSignature") for part in called] == ["skip_thought_signature_validator", None]
    assert [part["functionResponse"]["response"] for part in results] == [{"output": [1]}, {"error": "No."}]
    assert request.body["tools"][0]["functionDeclarations"][0]["parametersJsonSchema"]["properties"] == PROPERTIES
    assert request.body["toolConfig"] == {"functionCallingConfig": {"mode": "ANY"}}
    assert request.body["generationConfig"] == {
        "maxOutputTokens": 50,
        "stopSequences": ["END"],
        "seed": 1,
        "topK": 2,
        "thinkingConfig": {"thinkingLevel": "LOW"},
    }


@APIS
def test_what_has_no_form_is_unmeasured_and_never_dropped(decide, api):
    ran, requests = decide(api, {}, row=ROW | {"messages": [*ROW["messages"], {"role": "system", "content": "Stop."}]})
    assert (requests, "cannot be sent" in ran.results[0]["turns"][0]["error"]) == ([], True)


@pytest.mark.parametrize(
    ("api", "response", "fault"),
    [
        ("anthropic", claude([USE], "refusal"), "content_filter"),
        ("anthropic", claude(THINKING, "max_tokens"), "token_limit"),
        ("anthropic", claude([{"type": "text", "text": "One moment."}], "pause_turn"), "cut_short"),
        ("anthropic", events(*list(claude_stream(claude([USE])))[:-1]), "dropped"),
        ("anthropic", events({"type": "error", "error": {"type": "overloaded_error"}}), "server_error"),
        ("anthropic", refuses(400, "prompt is too long: 250000 tokens > 200000 maximum"), "context_overflow"),
        ("gemini", {"promptFeedback": {"blockReason": "OTHER"}}, "content_filter"),
        ("gemini", gemini([{"text": "As the song"}], "RECITATION"), "content_filter"),
        ("gemini", gemini(SIGNED[:1], "MAX_TOKENS"), "token_limit"),
        ("gemini", gemini([], "OTHER"), "cut_short"),
        ("gemini", gemini(SIGNED[1]), "foreign_reply"),
        ("gemini", gemini(["Hello."]), "foreign_reply"),
        ("gemini", gemini([{"text": {"value": "Hello."}}]), "foreign_reply"),
        ("anthropic", claude([{"type": "text", "text": {"value": "Hello."}}]), "foreign_reply"),
        ("gemini", gemini([{"executableCode": {"code": "1"}}]), "foreign_reply"),
        ("gemini", events(*list(gemini_stream(gemini(SIGNED)))[:-1]), "no_output"),
    ],
)
def test_no_answer_is_unmeasured(decide, api, response, fault):
    ran, _ = decide(api, response, "--retries", 0)
    assert (ran.summary["measured"], ran.summary["faults"]["endpoint"]) == (0, {fault: 1})


@pytest.mark.parametrize(
    ("api", "response"),
    [("anthropic", claude([USE | {"name": "find"}], "max_tokens")), ("gemini", gemini([], "MALFORMED_FUNCTION_CALL"))],
)
def test_a_cut_or_malformed_call_is_the_models(decide, api, response):
    assert [failure["cause"] for failure in decide(api, response)[0].failures] == ["malformed_call"]


@pytest.mark.parametrize(
    ("api", "response", "fix"),
    [
        ("anthropic", refuses(429, "Cap", details={"error_code": "enforced_spend_limit_reached"}), "Add credit"),
        ("gemini", refuses(400, "No", details=[{"reason": "API_KEY_INVALID"}]), "GOOGLE_API_KEY"),
        ("gemini", gemini([], "PUP_LIMITED_DISABLED"), "restricted"),
        ("gemini", Response(b'data: {}\n\n{\n "error": {"code": 401, "message": "No."}\n}'), "GOOGLE_API_KEY"),
    ],
)
def test_a_fault_of_the_account_stops_the_run(decide, api, response, fix):
    ran, requests = decide(api, response)
    assert (len(requests), fix in ran.summary["stopped"]) == (1, True)


def test_blocks_that_share_an_index_are_all_read(decide):
    body = claude([USE | {"name": "find", "input": {"n": 1}}, {"type": "text", "text": "Wait."}], "tool_use")
    stream = [event | {"index": 0} for event in claude_stream(body)]
    [turn] = decide("anthropic", events(*stream))[0].results[0]["turns"]
    assert ([call["arguments"] for call in turn["calls"]], turn["reply"]) == ([{"n": 1}], "Wait.")


@APIS
def test_it_plays_the_user(endpoint, api):
    user = endpoint(lambda request: Response(SAYS[api]("[DONE]")))
    model = endpoint(sets_the_alarm(api))
    where = {"base_url": model.url, "api": api, "user_model": "u", "user_base_url": user.url, "user_api": api}
    run = tooltalk_sim.run("m", dataset=OFFICE, conversation="alarm", mode="live", **where)
    assert (run.success_rate, run.settings["user_api"], len(user.requests)) == (1, api, 1)


@APIS
@pytest.mark.parametrize(("verdict", "rate"), [("no", 1), ("yes", 0)])
def test_it_judges(endpoint, tmp_path, api, verdict, rate):
    def answer(request):
        mark = re.search(r"(\w+) NUMBER no", json.dumps(request.body).replace("\\n", " "))[1]
        return Response(SAYS[api]("\n".join(f"{mark} {number} {verdict}" for number in range(1, 9))))

    (tmp_path / "data").mkdir()
    (tmp_path / "data/gate.yaml").write_text(
        "user: ingrid\nnow: 2026-03-01 09:00:00\nturns:\n  - user: Remind me to oil the gate.\n"
        "    calls: [AddReminder: {task: Oil the gate}]\n    reply: Done.\n"
    )
    turn = {"index": 1, "calls": [{"name": "AddReminder", "arguments": {"task": "Lubricate hinges"}}]}
    (tmp_path / "calls.jsonl").write_text(json.dumps({"conversation": "gate", "turns": [turn]}))
    judge = {"judge_model": "j", "judge_api": api, "judge_base_url": endpoint(answer).url}
    run = tooltalk_sim.score("calls.jsonl", dataset="data", **judge)
    assert (run.success_rate, run.settings["judge_api"]) == (rate, api)


HERE, THERE = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"api": "anthropic"}, ("anthropic", HERE, "tested")),
        ({"api": "responses"}, ("chat", HERE, "tested")),
        ({"api": "anthropic", "judge_base_url": THERE}, ("chat", THERE, None)),
        ({"judge_api": "gemini"}, ("gemini", THERE, "google")),
        ({"judge_api": "gemini", "judge_base_url": HERE}, ("gemini", HERE, "tested")),
    ],
)
def test_a_judge_gets_only_the_key_of_its_own_endpoint(monkeypatch, given, expected):
    for name, value in {"MINE": "tested", "GOOGLE_API_KEY": "google", "GOOGLE_GEMINI_BASE_URL": THERE}.items():
        monkeypatch.setenv(name, value)
    judge = Model.second(
        "judge", EvaluateSettings(model="m", base_url=HERE, api_key_env="MINE", judge_model="j", **given)
    )
    assert (judge.settings.api, judge.address.base_url, judge.address.api_key) == expected


def read_through(value):
    """Pydantic checks an `Iterable` only as it is read, and leaves out keys that it does not know."""
    if isinstance(value, dict):
        return {key: read_through(item) for key, item in value.items()}
    return value if isinstance(value, str | int | float | None) else list(map(read_through, value))


@pytest.mark.slow
@APIS
def test_requests_and_replies_fit_the_vendors_types(endpoint, evaluate, decide, api):
    server = endpoint(sets_the_alarm(api))
    evaluate(server, "--api", api, "--stream", "--max-tokens", 99, out="played")
    bodies = [request.body for request in (*server.requests, *decide(api, SAYS[api]("Hi"))[1])]
    assert len(bodies) == 6
    if api == "anthropic":
        from anthropic.types import Message, MessageCreateParams
        from pydantic import TypeAdapter

        adapter, reply = TypeAdapter(MessageCreateParams), Message.model_validate(CALLS[api])
        assert [read_through(adapter.validate_python(body)) for body in bodies] == bodies
    else:
        from google.genai import types

        reply = types.GenerateContentResponse.model_validate(CALLS[api])
        for body in bodies:  # These types refuse a field that they do not know.
            contents, generation = body.pop("contents"), body.pop("generationConfig")
            types.GenerateContentConfig.model_validate(body | generation)
            assert all(types.Content.model_validate_json(json.dumps(content)).parts for content in contents)
    agent = lambda messages, tools: reply if messages[-1]["role"] == "user" else "It is set."  # noqa: E731
    assert tooltalk_sim.run(agent, dataset=OFFICE, conversation="alarm").success_rate == 1


@pytest.mark.parametrize("api", ["responses", "anthropic", "gemini"])
def test_a_switch_of_chat_completions_is_warned_of(decide, api):
    body = SAYS[api]("No.") if api in SAYS else {"status": "completed", "output": []}
    switches = ("--history-ids", "kimi", "--reasoning-placeholder", "", "--tool-result-names")
    ran, _ = decide(api, body, *switches, row=ROW | {"should_call_tool": False})
    flags = ("--reasoning-placeholder", "--history-ids", "--tool-result-names")
    assert (ran.code, ran.summary["warnings"]) == (0, [f"{flag} has no effect with --api {api}." for flag in flags])
