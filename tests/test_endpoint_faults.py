"""Credentials, replies that are no answer, errors that mislead, and content that must not be dropped."""

import json
from base64 import b64decode, b64encode
from urllib.parse import quote

import pytest
from conftest import OFFICE
from fake_endpoint import Response, calls, completion, delta, events, in_order, refuses, says, wire_call

import tooltalk_sim
from tooltalk_sim.agents.providers.chat import ChatApi
from tooltalk_sim.agents.providers.leaked_calls import holds_a_call
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.credentials import recorded_fields
from tooltalk_sim.runs.entries import Entry, Exchange, Reply
from tooltalk_sim.runs.manifest import changed_settings
from tooltalk_sim.runs.traffic import Traffic
from tooltalk_sim.settings.groups import RequestSettings

pytestmark = pytest.mark.usefixtures("quick_retries")

SECRET = "Zq81made0up2for4tests"
TOOL = {"type": "function", "function": {"name": "find", "parameters": {"type": "object", "properties": {}}}}
PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,UElD"}}


def row(content, **more):
    return {"messages": [{"role": "user", "content": content}], "tools": [TOOL], "should_call_tool": False, **more}


@pytest.fixture
def decide(cli, tmp_path):
    def run(server, rows, *flags, url=None):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return cli("decide", "rows.jsonl", "--model", "m", "--base-url", url or server.url, *flags)

    return run


def echoes_the_request(request):
    basic = request.headers.get("authorization", "").partition("Basic ")[2]
    extras = {key: value for key, value in request.body.items() if key not in ("messages", "tools")}
    own = [value for name, value in request.headers.items() if name.startswith(("x-", "auth", "cookie"))]
    return refuses(400, f"{request.path} {own} {b64decode(basic).decode()} {json.dumps(extras)}")


@pytest.mark.parametrize(
    ("url", "flags"),
    [
        (f"http://{SECRET}@HOST/v1", []),
        (f"http://ada:p%40{SECRET}@HOST/v1", []),
        (f"http://HOST/{SECRET}/v1", []),
        (f"http://HOST/v1?tenant={SECRET}", []),
        ("http://HOST/v1?credential=open%2Fsesame", []),
        ("http://HOST/v1", ["--header", "X-Gate: sesame-street"]),
        ("http://HOST/v1", ["--header", f"Cookie: id={SECRET}; theme=dark"]),
        ("http://HOST/v1", ["--header", f"Authorization: Basic {b64encode(b'ada:sesame').decode()}"]),
        ("http://HOST/v1", ["--extra-body", json.dumps({"credentials": {"value": 'é"sesame'}})]),
        ("http://HOST/v1", ["--extra-body", json.dumps({"api_base": "https://u:sesame@a.invalid", "x": SECRET})]),
    ],
)
def test_no_spelling_of_a_credential_is_written(endpoint, decide, url, flags):
    server = endpoint(echoes_the_request)
    ran = decide(server, [row("Hi")], *flags, url=url.replace("HOST", server.url.split("/")[2]))
    basic = server.requests[0].headers.get("authorization", "Basic sesame")[6:]
    assert "[hidden]" in ran.stdout
    assert [secret for secret in (SECRET, "sesame", basic) if secret in ran.everything_written] == []


@pytest.mark.parametrize(
    "flags",
    [
        ["--header", 'X-Config: {"api_key": "open-sesame-now", "retries": 1}'],
        ["--extra-body", json.dumps({"headers": ["Authorization: Bearer open-sesame-now"]})],
        ["--extra-body", json.dumps({"config": json.dumps({"tenant": SECRET, "token": "open-sesame-now"})})],
        ["--extra-body", json.dumps({"dsn": "host=db;password=open-sesame-now"})],
    ],
)
def test_a_credential_inside_a_longer_value_is_not_written(endpoint, decide, flags):
    server = endpoint(in_order(refuses(400, "The key open-sesame-now is unknown.")))
    ran = decide(server, [row("Hi")], *flags)
    assert "The key [hidden] is unknown" in ran.stdout
    assert [secret for secret in (SECRET, "sesame") if secret in ran.everything_written] == []


def test_a_run_that_stored_a_credential_inside_a_longer_value_still_resumes():
    body = {"config": f"tenant: {SECRET}, token: open-sesame-now"}
    assert list(changed_settings({"extra_body": body}, {"extra_body": recorded_fields(body)})) == []


def test_an_ordinary_header_does_not_alter_a_reply(endpoint, decide):
    ran = decide(endpoint(in_order(says("Hi, ada@example.com"))), [row("Hi")], "--header", "X-User: ada@example.com")
    assert ran.results[0]["turns"][0]["reply"] == "Hi, ada@example.com"


def test_a_run_that_stored_what_is_now_hidden_still_resumes():
    url = f"http://a.invalid/{SECRET}/v1?api-version=2026-10-21-preview"
    earlier, now = {"base_url": url, "headers": {}}, Address(url).recorded()
    assert (list(changed_settings(earlier, now)), now["base_url"].endswith("2026-10-21-preview")) == ([], True)
    [change] = changed_settings(earlier, Address(url.replace("81", "82")).recorded())
    assert SECRET not in change


def test_a_key_in_a_url_in_an_agents_exception_is_hidden():
    def refused(turn):
        raise RuntimeError(f"403 for https://a.invalid/v1?alt=sse&key={quote(SECRET)}")

    run = tooltalk_sim.run(refused, dataset=OFFICE, conversation="alarm")
    assert "alt=sse&key=[hidden]" in run.results[0].turns[0].error


NO_ANSWER = {
    "filtered": says("I can", "content_filter").body,
    "cut in thought": says("<thought>Hm", "length").body,
    "failed": says(None, "error").body,
    "stopped for an unknown reason": says("", "preempted").body,
    "filtered behind a gateway": {"choices": [{"finish_reason": "stop", "native_finish_reason": "SAFETY"}]},
    "filtered in a call": calls("find", '{"ci', "content_filter").body,
    "another API's call": says([{"type": "tool_use", "name": "find", "input": {}}]).body,
    "calls under another name": completion({"toolCalls": [wire_call("find", {})]}, "stop").body,
    "one call and no list": completion({"tool_calls": wire_call("find", {})}, "stop").body,
    "a text completion": {"choices": [{"text": "Hello", "finish_reason": "stop"}]},
    "an error": {"error": {"message": "Overloaded"}},
}


@pytest.mark.parametrize("body", NO_ANSWER.values(), ids=NO_ANSWER)
def test_no_answer_is_unmeasured_from_an_endpoint_and_from_an_agent(endpoint, decide, body):
    assert decide(endpoint(lambda r: Response(body)), [row("Hi")], "--retries", 0).results[0]["success"] is None
    assert tooltalk_sim.decide(lambda messages, tools: body, "rows.jsonl").measured == 0


@pytest.mark.parametrize(
    ("message", "success"),
    [
        ({"content": "", "response_metadata": {"finish_reason": "length"}}, None),
        ({"content": "", "invalid_tool_calls": [{"name": "find", "args": "{"}]}, None),
        ({"role": "user", "content": "Hi"}, None),
        ({"content": "", "tool_calls": [{"name": "find", "args": {}, "id": "a"}]}, True),
        ({"output": [{"type": "function_call", "name": "find", "arguments": "{}", "call_id": "a"}]}, True),
    ],
)
def test_an_agents_message_in_another_shape_is_read_or_unmeasured(tmp_path, message, success):
    (tmp_path / "rows.jsonl").write_text(json.dumps(row("Hi", should_call_tool=True)))
    assert tooltalk_sim.decide(lambda messages, tools: message, "rows.jsonl").results[0].success is success


def test_a_call_in_the_last_words_of_an_agent_with_its_own_loop_is_a_bad_call():
    run = tooltalk_sim.run(lambda turn: 'AddAlarm(time="07:00:00")', dataset=OFFICE, conversation="alarm")
    assert [failure.cause for failure in run.results[0].failures] == ["malformed_call"]


@pytest.mark.parametrize(("text", "success"), [(None, False), ("No need to look.", True)])
def test_a_call_in_reasoning_counts_unless_an_answer_follows(endpoint, decide, text, success):
    reply = completion({"content": text, "reasoning": 'Look.\n<tool_call>{"name": "find"}</tool_call>'}, "stop")
    assert decide(endpoint(in_order(reply)), [row("Hi")]).results[0]["success"] is success


def test_calls_in_text_are_told_from_sentences():
    written = [
        "call:find{city:Oslo}",
        'Let me see.\nprint(default_api.find(city="Oslo"))',
        'One moment. find({"city": "Oslo"})',
        '{"arguments": {"city": "Oslo"}, "name": "find"}',
        "[{'name': 'find', 'args': {}}]",
        '{"find": {"city": "Oslo"}}',
        '{"recipient_name": "functions.find", "parameters": {}}',
        'find\n{"city": "Oslo"}',
        "<find><city>Oslo</city></find>",
        "<use><tool_name>find</tool_name></use>",
        '[Calling find with arguments: {"city": "Oslo"}]',
        "name: find\narguments:\n  city: Oslo",
        "Action: find\nAction Input: Oslo",
    ]
    prose = [
        "I could use find if you name a city.",
        'I could run find(city="Oslo") for you, if you like.',
        "My tools:\n- find(city: str)\n- book()",
        "find (a search tool) is all that I have.",
        'The result of find: {"hits": 0}',
        '{"name": "find", "description": "Finds.", "parameters": {}}',
        'refind(city="Oslo")',
    ]
    assert [text for text in (*written, *prose) if holds_a_call(text, ["find"])] == written


def test_an_incomplete_response_is_unmeasured_whatever_stopped_it(endpoint, decide):
    output = [{"type": "message", "content": [{"type": "output_text", "text": "Let me"}]}]
    body = {"status": "incomplete", "incomplete_details": {"reason": "max_messages"}, "output": output}
    ran = decide(endpoint(in_order(Response(body))), [row("Hi")], "--api", "responses")
    assert ran.summary["faults"]["endpoint"] == {"cut_short": 1}


@pytest.mark.parametrize(("most", "warnings"), [(2048, 1), (10**6, 0)])
def test_one_count_for_requests_that_differ_a_little_is_a_sign_of_cut_prompts(most, warnings):
    traffic = Traffic()
    for size in range(20_000, 20_400, 25):
        exchange = Exchange(prompt_tokens=min(most, size // 4), request_bytes=size)
        traffic.add(Entry(attempt=0, turn=0, position=0, reply=Reply(text="Hi", exchange=exchange)))
    assert len(traffic.warnings()) == warnings


CALL = calls("find", {}).body
STREAM = events(delta(tool_calls=[wire_call("find", {})]), delta("tool_calls")).body
READABLE = {
    "infinity where we do not look": Response(CALL | {"logprobs": [float("-inf")]}),
    "half a character": Response(json.dumps(CALL).encode().replace(b"served", b"\xe4\xb8")),
    "long and many headers": Response(CALL, headers={f"x-{n}": "a" * (9000 if n == 0 else 1) for n in range(200)}),
    "a byte order mark": Response(b"\xef\xbb\xbf" + STREAM),
    "a comment, a ping and bare CRs": Response(b": hi\n\nevent: ping\ndata: up\n\n" + STREAM.replace(b"\n", b"\r")),
    "a whole message in a stream": events(CALL),
}


@pytest.mark.parametrize("response", READABLE.values(), ids=READABLE)
def test_a_good_reply_in_odd_wrapping_is_read(endpoint, decide, response):
    ran = decide(endpoint(in_order(response)), [row("Hi", should_call_tool=True)])
    assert (ran.summary["success_rate"], ran.summary["requests"]) == (1, 1)


def test_infinity_in_arguments_is_still_the_models_mistake(endpoint, decide):
    reply = completion({"tool_calls": [{"function": {"name": "find", "arguments": {"n": float("inf")}}}]}, "stop")
    ran = decide(endpoint(in_order(reply)), [row("Hi", should_call_tool=True)])
    assert [failure["cause"] for failure in ran.failures] == ["malformed_call"]


@pytest.mark.parametrize(
    "refusal",
    [
        lambda said: refuses(403, "Flagged by moderation", metadata={"flagged_input": said}),
        lambda said: refuses(400, f"Cannot process: {said}"),
        lambda said: events({"error": {"message": f"Bad input {said!r}", "code": 400}}),
    ],
)
def test_the_users_own_words_never_decide_an_errors_class(endpoint, decide, refusal):
    texts = ["My card says\ninsufficient funds", "invalid api-key", "out of credits", "The temperature, please"]
    server = endpoint(lambda request: refusal(request.asked))
    ran = decide(server, map(row, [*texts, "error parsing tool call", "no such model"]))
    assert (ran.summary["stopped"], ran.summary["measured"], len(server.requests)) == (None, 0, 6)


@pytest.mark.parametrize(
    ("status", "error", "headers", "expected"),
    [
        (429, "Request too large on tokens per min: Limit 300, Requested 410.", {}, ("error", None)),
        (429, "Limit 300, Used 290, Requested 41. Please try again in 1m2.5s.", {}, ("retry", 62.5)),
        (429, {"code": "insufficient_quota", "message": "See error-code#token-limit"}, {}, ("retry", None)),
        (429, "Tokens per day: Limit 9000, Used 8990. Try again in 250ms", {}, ("retry", 0.25)),
        (429, {"details": [{"quotaId": "RequestsPerDay"}, {"retryDelay": "34s"}]}, {}, ("abort", 34)),
        (429, "Please retry after 3 seconds.", {}, ("retry", 3)),
        (429, "Please wait 1 minute and 5 seconds before retrying.", {}, ("retry", 65)),
        (429, {"metadata": {"retry_after_seconds": 7}}, {}, ("retry", 7)),
        (429, "No", {"x-ratelimit-reset-requests": "4s", "x-ratelimit-remaining-requests": "0"}, ("retry", 4)),
        (429, "No", {"x-ratelimit-reset-tokens": "4s", "x-ratelimit-remaining-tokens": "9"}, ("retry", None)),
        (503, "No", {"retry-after": "Sun Nov  6 08:49:39 1994", "date": "Sun, 06 Nov 1994 08:49:37 GMT"}, ("retry", 2)),
        (400, {"type": "ThrottlingException", "message": "Too many tokens"}, {}, ("retry", None)),
        (404, "No endpoints found that support image input", {}, ("error", None)),
        (500, "1 validation error: Input should be a valid string", {}, ("error", None)),
        (502, {"code": 400, "message": "The provider refused"}, {}, ("error", None)),
        (500, "No", {"x-should-retry": "false"}, ("error", None)),
    ],
)
def test_the_class_of_an_error_and_its_wait(status, error, headers, expected):
    classed = ChatApi(RequestSettings(), Address("")).error(status, {"error": error}, headers)
    assert (classed.handling, classed.wait_s) == expected


def test_a_firewall_that_refuses_one_request_costs_one_row(endpoint, decide):
    server = endpoint(in_order(says("Hi"), Response(b"<html>Forbidden</html>", 403)))
    ran = decide(server, map(row, "abc"), "--concurrency", 1)
    assert (ran.summary["stopped"], ran.summary["measured"]) == (None, 2)


@pytest.mark.slow
def test_a_rows_picture_and_fields_reach_the_responses_api(endpoint, decide):
    from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
    from pydantic import TypeAdapter

    server = endpoint(lambda request: Response({"output": []}))
    fields = {"tool_choice": {"type": "function", "function": {"name": "find"}}, "reasoning_effort": "low"}
    sound = row([{"type": "input_audio", "input_audio": {"data": "QQ==", "format": "wav"}}])
    flags = ["--api", "responses", "--extra-body", '{"reasoning": {"summary": "auto"}}']
    ran = decide(server, [row([PICTURE], **fields, response_format={"type": "json_object"}), sound], *flags)
    [body] = (request.body for request in server.requests)
    assert body["input"][0]["content"][0]["image_url"] == PICTURE["image_url"]["url"]
    assert body["reasoning"] == {"effort": "low", "summary": "auto"}
    assert set(TypeAdapter(ResponseCreateParamsNonStreaming).validate_python(body)) == set(body)
    assert "'input_audio' cannot be sent with --api responses" in ran.results[1]["turns"][0]["error"]


def test_a_rows_picture_and_tool_choice_reach_a_model_with_prompted_tools(endpoint, decide):
    server = endpoint(in_order())
    decide(server, [row([PICTURE], tool_choice="none")], "--tool-format", "prompt")
    system, user = server.requests[0].messages
    assert (system["content"].endswith("You must not call a tool now."), user["content"]) == (True, [PICTURE])
