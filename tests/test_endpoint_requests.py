"""What is sent."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys

import pytest
from conftest import OFFICE
from fake_endpoint import Response, calls, completion, delta, events, in_order, perfect_model, refuses, says, wire_call
from pydantic import TypeAdapter

from tooltalk_sim.agents.models import Model
from tooltalk_sim.agents.providers.chat import ChatApi
from tooltalk_sim.agents.providers.proxies import proxy_for
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.errors import InputError
from tooltalk_sim.settings.groups import ModelSettings, RequestSettings

KEY = "sk-made-up-for-this-test"
SEVEN = {"time": "07:00:00"}
ALARM = ("--conversation", "alarm")


def last_turn(server):
    return next(request for request in server.requests if "Thanks" in request.asked)


def test_by_default_only_the_portable_shape_is_sent(endpoint, evaluate, office):
    server = endpoint(perfect_model(office))
    assert evaluate(server).summary["success_rate"] == 1
    request = last_turn(server)
    assert (request.path, set(request.body)) == ("/v1/chat/completions", {"model", "messages", "tools"})
    assert "authorization" not in request.headers
    system, *rest = request.messages
    assert system["content"].endswith("Tuesday, 2026-03-10 09:00:00\nLocation: Lisbon\nSigned in at the start: ada")
    assert "".join(message["role"][0] for message in rest) == "uatauatatau"
    results = [message for message in rest if message["role"] == "tool"]
    assert all(set(result) == {"role", "tool_call_id", "content"} for result in results)
    assert len({re.fullmatch("[a-z0-9]{9}", result["tool_call_id"])[0] for result in results}) == 3
    assert all("content" not in message for message in rest if "tool_calls" in message)


def test_each_turn_starts_from_the_reference_whatever_the_model_did(endpoint, evaluate):
    server = endpoint(lambda r: says("Gone.") if r.step else calls("DeleteEvent", {"event_id": "ev-1"}))
    ran = evaluate(server, "--conversation", "review")
    assert [turn["calls"][0]["ok"] for turn in ran.results[0]["turns"]] == [True, True, True]
    assert "DeleteEvent" not in json.dumps(last_turn(server).messages)


def test_settings_and_switches_are_sent_and_recorded(endpoint, evaluate, office):
    server = endpoint(perfect_model(office))
    sampling = ["--temperature", 0, "--top-p", 0.5, "--max-tokens", 9, "--seed", 4, "--stream"]
    switches = ["--history-ids", "kimi", "--reasoning-placeholder", " ", "--tool-result-names"]
    extras = [
        "--extra-body",
        '{"top_k": 3, "stream_options": null}',
        "--system-prompt",
        "Be brief.",
        "--header",
        "X-Team: a",
    ]
    ran = evaluate(server, *sampling, *switches, *extras)
    request = last_turn(server)
    sent = {key: value for key, value in request.body.items() if key not in ("model", "messages", "tools")}
    assert sent == {"temperature": 0, "top_p": 0.5, "max_tokens": 9, "seed": 4, "stream": True, "top_k": 3}
    assert (request.headers["x-team"], request.messages[0]["content"][:9]) == ("a", "Be brief.")
    results = [(m["tool_call_id"], m["name"]) for m in request.messages if m["role"] == "tool"]
    assert results[1] == ("functions.ModifyEvent:1", "ModifyEvent")
    assert all(m["reasoning_content"] == " " for m in request.messages if m["role"] == "assistant")
    assert json.loads((ran.folder / "manifest.json").read_text())["settings"]["history_ids"] == "kimi"


def test_live_reasoning_and_signatures_go_back(endpoint, evaluate):
    signed = wire_call("AddAlarm", SEVEN) | {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    server = endpoint(in_order(completion({"reasoning": "Seven it is.", "tool_calls": [signed]}, "tool_calls")))
    evaluate(server, *ALARM)
    assistant = server.requests[1].messages[-2]
    assert (assistant["reasoning"], assistant["tool_calls"]) == ("Seven it is.", [signed])


def test_fewer_tools_and_no_descriptions(endpoint, evaluate):
    server = endpoint(in_order(calls("GetReminders", {})))
    ran = evaluate(server, *ALARM, "--tools", "plugins", "--no-tool-docs")
    tools = server.requests[0].body["tools"]
    assert [tool["function"]["name"] for tool in tools] == ["AddAlarm", "DeleteAlarm", "FindAlarms"]
    assert "HH:MM" not in json.dumps(tools)
    assert "no tool named 'GetReminders'" in ran.results[0]["turns"][0]["calls"][0]["error"]


@pytest.mark.parametrize(
    "response",
    [
        refuses(401, f"Wrong key {KEY}"),
        refuses(400, f"Odd request from {KEY}"),
        says(f"Your key is {KEY}"),
        events(delta(content=KEY[:9]), delta("stop", content=KEY[9:])),
    ],
)
@pytest.mark.parametrize("given_as", ["variable", "header", "url", "body"])
def test_a_key_never_reaches_disk_or_output(endpoint, cli, monkeypatch, response, given_as):
    server = endpoint(lambda request: response)
    monkeypatch.setenv("TEAM_KEY", KEY)
    flags = {
        "variable": ["--base-url", server.url, "--api-key-env", "TEAM_KEY"],
        "header": ["--base-url", server.url, "--header", f"api-key: {KEY}"],
        "url": ["--base-url", f"{server.url}?key={KEY}"],
        "body": ["--base-url", server.url, "--extra-body", json.dumps({"fallbacks": [{"api_key": KEY}]})],
    }
    ran = cli("evaluate", "--dataset", OFFICE, "--limit", 1, "--model", "m", *flags[given_as])
    assert KEY in repr(server.requests[0])
    assert KEY not in ran.everything_written


def test_openais_account_headers_go_to_openai_only(endpoint, evaluate, monkeypatch):
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "private: 1")
    server = endpoint(in_order())
    evaluate(server, *ALARM)
    assert "private" not in repr(server.requests[0].headers)
    assert ChatApi(RequestSettings(model="m"), Address(ChatApi.vendor.url)).headers()["openai-project"] == "private: 1"


@pytest.mark.parametrize(
    "text",
    [
        'Thought: set it.\nAction: AddAlarm\nAction Input: {"time": "07:00:00"}',
        '**Action:** `AddAlarm`\n**Action Input:**\n```json\n{"time": "07:00:00"}\n```',
        'Action: AddAlarm\nAction Input: {"time": "07:00:00"}\nObservation: ok\nAction: LogoutUser\nAction Input: {}',
        '{"name": "AddAlarm", "arguments": {"time": "07:00:00"}}',
        'Sure.\n```json\n[{"action": "AddAlarm", "action_input": {"time": "07:00:00"}}]\n```',
        '<tool_call>{"arguments": {"time": "07:00:00"}, "name": "AddAlarm"}</tool_call>',
    ],
)
def test_prompted_tools(endpoint, evaluate, text):
    server = endpoint(in_order(says(text), says("Final Answer: It is set.")))
    ran = evaluate(server, *ALARM, "--tool-format", "prompt")
    assert (ran.summary["success_rate"], ran.summary["precision"]) == (1, 1)
    assert ran.results[0]["turns"][0]["reply"] == "It is set."
    request = server.requests[1]
    assert "tools" not in request.body
    assert [message["role"] for message in request.messages] == ["system", "user", "assistant", "user"]
    assert "HH:MM:SS" in request.messages[0]["content"]
    assert request.asked == 'Observation: {"alarm_id": "al-9001"}'


@pytest.mark.parametrize(
    "text", ["Action: AddAlarm\nAction Input: seven", '{"name": "AddAlarm", "arguments": {"time": 07}}']
)
def test_a_broken_prompted_call_is_a_bad_call(endpoint, evaluate, text):
    ran = evaluate(endpoint(in_order(says(text), says("It failed."))), *ALARM, "--tool-format", "prompt")
    assert [failure["cause"] for failure in ran.failures] == ["malformed_call"]


def response_object(output, **more):
    """A reply of the Responses API, which the SDK's own type must accept."""
    from openai.types.responses import Response as SdkResponse

    details = {
        "input_tokens_details": {"cached_tokens": 4, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 1},
    }
    body = {"id": "r", "object": "response", "created_at": 1, "model": "m", "status": "completed", "output": output}
    body |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], **more}
    body["usage"] = {"input_tokens": 9, "output_tokens": 2, "total_tokens": 11, **details}
    SdkResponse.model_validate(body)
    return body


THOUGHT = {
    "type": "reasoning",
    "id": "rs",
    "summary": [{"type": "summary_text", "text": "Hm."}],
    "encrypted_content": "x",
}
CALL = {"type": "function_call", "id": "fc", "call_id": "c1", "name": "AddAlarm", "arguments": json.dumps(SEVEN)}
TEXT = [{"type": "output_text", "text": "Set.", "annotations": []}]
MESSAGE = {"type": "message", "id": "ms", "role": "assistant", "status": "completed", "content": TEXT}


@pytest.mark.parametrize("stream", [False, True])
def test_the_responses_api_by_the_sdks_own_types(endpoint, evaluate, stream):
    from openai.types.responses import FunctionToolParam, ResponseInputItemParam
    from openai.types.responses.response_create_params import ResponseCreateParamsStreaming

    def answer(request):
        asked_for_alarm = "seven" in request.body["input"][-1].get("content", "")
        body = response_object([THOUGHT, CALL] if asked_for_alarm else [MESSAGE])
        return (
            events({"type": "response.created"}, {"type": "response.completed", "response": body})
            if stream
            else Response(body)
        )

    server = endpoint(answer)
    ran = evaluate(server, "--api", "responses", "--max-tokens", 50, "--stream" if stream else "--no-stream")
    assert (ran.results[0]["success"], ran.results[0]["turns"][0]["reply"]) == (True, "Set.")
    assert ran.summary["tokens"] == {"prompt": 45, "cached": 20, "completion": 10}
    items, tools = TypeAdapter(list[ResponseInputItemParam]), TypeAdapter(list[FunctionToolParam])
    for request in server.requests:
        assert (request.path, request.body["store"], request.body["max_output_tokens"]) == ("/v1/responses", False, 50)
        assert set(request.body) <= set(ResponseCreateParamsStreaming.__annotations__)
        assert len(items.validate_python(request.body["input"])) == len(request.body["input"])
        assert tools.validate_python(request.body["tools"]) == request.body["tools"]
        assert all(tool["strict"] is False for tool in request.body["tools"])
    [echo] = [r.body["input"][-3:] for r in server.requests if r.body["input"][-1]["type"] == "function_call_output"]
    assert echo[:2] == [THOUGHT, CALL]


def test_a_response_that_spent_its_tokens_on_reasoning_is_unmeasured(endpoint, evaluate):
    body = response_object([THOUGHT], status="incomplete", incomplete_details={"reason": "max_output_tokens"})
    ran = evaluate(endpoint(lambda request: Response(body)), *ALARM, "--api", "responses")
    assert (ran.code, ran.summary["faults"]["endpoint"]) == (3, {"token_limit": 1})


def test_a_proxy_is_used_except_for_loopback_and_its_password_is_hidden(endpoint, evaluate, monkeypatch):
    proxy, direct = endpoint(lambda r: refuses(407, r.headers["proxy-authorization"])), endpoint(in_order())
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1").replace("//", f"//ada:{KEY}@"))
    assert (evaluate(direct, *ALARM).code, proxy.requests) == (0, [])
    ran = evaluate(direct, *ALARM, "--base-url", "http://model.invalid/v1", out="proxied")
    assert proxy.requests[0].path == "http://model.invalid/v1/chat/completions"
    assert "HTTP 407: Basic [hidden]" in ran.stderr


def test_which_hosts_are_never_proxied(monkeypatch):
    monkeypatch.setenv("http_proxy", "proxy.invalid:3128")
    monkeypatch.setenv("no_proxy", "192.0.2.0/25, .corp.invalid")
    direct = ["127.8.0.2", "127.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0", "LOCALHOST.", "a.localhost", "192.0.2.7"]
    proxied = ["192.0.2.200", "127.example.invalid", "notlocalhost"]
    assert [host for host in (*direct, "a.corp.invalid", *proxied) if proxy_for(f"http://{host}:80/v1")] == proxied


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
def test_https_is_verified(endpoint, tmp_path):
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    server = endpoint(in_order(), context)
    flags = ["--dataset", OFFICE, *ALARM, "--model", "m", "--base-url", server.url, "--retries", "0"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SSL_")}

    def run(**extra):
        command = [sys.executable, "-m", "tooltalk_sim.evaluate", *flags]
        return subprocess.run(command, env=environment | extra, capture_output=True, text=True)

    assert ("certificate verify failed" in run().stderr, server.requests) == (True, [])
    assert run(SSL_CERT_FILE=str(tmp_path / "cert.pem")).returncode == 0


@pytest.mark.parametrize("host", ["127.0.0.1", "[::1]", "ada:secret@localhost"])
def test_a_url_with_an_empty_port_is_refused(host):
    for settings in ({"model": "m", "base_url": f"http://{host}:/v1"}, {"model": f"agent:http://{host}:/turn"}):
        with pytest.raises(InputError, match="a colon with no port"):
            Model(ModelSettings(**settings)).recorded()
    assert Model(ModelSettings(model="m", base_url=f"http://{host}/v1")).recorded()["model"] == "m"
