import asyncio
import json
import signal
import socket
import subprocess
import sys
import threading
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from conftest import OFFICE
from fake_endpoint import HANG_UP, Response, says

pytest.importorskip("mcp")
STANDING = "a-standing-secret-0123"
SET_ALARM = ("AddAlarm", {"time": "07:00:00"})


def rpc(mcp, method, **params):
    """The JSON-RPC answer, or the HTTP status of a refusal."""
    headers = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
    headers |= {"authorization": f"Bearer {mcp['token']}"} if mcp["token"] else {}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    try:
        with build_opener(ProxyHandler({})).open(Request(mcp["url"], body, headers), timeout=60) as response:
            return json.load(response)
    except HTTPError as refusal:
        return refusal.code


def call(mcp, name, arguments):
    return rpc(mcp, "tools/call", name=name, arguments=arguments)


def names_called(ran):
    return [[call["name"] for turn in result["turns"] for call in turn["calls"]] for result in ran.results]


@pytest.fixture
def play(cli, endpoint):
    def run(agent, *flags, conversation=("--conversation", "alarm")):
        return cli("evaluate", "--dataset", OFFICE, "--model", f"agent:{endpoint(agent).url}", *conversation, *flags)

    return run


@pytest.fixture
def fixed(monkeypatch):
    """The flags for a fixed tool address, and that address."""
    monkeypatch.setenv("TOOLTALK_TOOLS_TOKEN", STANDING)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    return ("--tools-port", port), {"url": f"http://127.0.0.1:{port}/mcp", "token": STANDING}


def test_turns_in_flight_together_each_have_their_own_world_and_token(play, office, monkeypatch):
    turns = {turn.user: turn for loaded in office.conversations.values() for turn in loaded.conversation.turns}
    together, seen = threading.Barrier(2 * len(turns)), []

    def agent(request):
        together.wait(60)
        mcp, turn = request.body["mcp"], turns[request.asked]
        seen.append(request)
        hints = {t["name"]: t["annotations"]["readOnlyHint"] for t in rpc(mcp, "tools/list")["result"]["tools"]}
        assert (hints["FindAlarms"], hints["AddAlarm"]) == (True, False)
        for right in turn.history:
            assert call(mcp, right.name, right.arguments)["result"]["content"][0]["text"] == right.shown()
        return Response({"reply": turn.reply, "usage": {"input_tokens": 100, "output_tokens": 10, "requests": 2}})

    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-the-agent")
    ran = play(agent, "--trials", 2, "--price", "1,10", conversation=())
    assert (ran.code, ran.summary["success_rate"], ran.summary["precision"]) == (0, 1, 1)
    assert (ran.summary["requests"], ran.summary["cost"]) == (16, pytest.approx(1600e-6))
    assert len({request.body["mcp"]["token"] for request in seen}) == 8
    facts = {(r.path, r.body["user"], r.body["now"], r.headers.get("authorization")) for r in seen}
    assert facts == {("/v1", "ada", "2026-03-10T09:00:00", None)}


def test_a_late_or_unauthorised_call_lands_nowhere(play):
    addresses, answers = [], []

    def agent(request):
        addresses.append(mcp := request.body["mcp"])
        rpc(mcp, "tools/list")
        for token in (None, "guess", *(earlier["token"] for earlier in addresses[:-1])):
            answers.append(call(mcp | {"token": token}, *SET_ALARM))
        return Response({"reply": "Done."})

    ran = play(agent, "--trials", 2, "--concurrency", 1)
    assert (answers, names_called(ran)) == ([401] * 5, [[], []])


@pytest.mark.slow
def test_an_agent_that_cannot_get_at_the_tools_is_not_quietly_failed(play):
    def sends_no_token(request):
        call(request.body["mcp"] | {"token": None}, *SET_ALARM)
        return Response({"reply": "I cannot."})

    ran = play(sends_no_token)
    assert (ran.code, ran.summary["measured"], "had the right token" in ran.stderr) == (3, 0, True)
    assert "never reached the tools" in play(lambda request: Response({"reply": "No."}), "--reset").stderr


def test_mistakes_are_scored_and_no_key_or_token_is_kept(play, monkeypatch):
    tokens = []

    def agent(request):
        mcp, secrets = request.body["mcp"], f"{request.headers['authorization']} {request.body['mcp']['token']}"
        tokens.append(mcp["token"])
        assert call(mcp, "Nothing", {})["error"]["code"] == -32602
        assert call(mcp, "AddAlarm", {"time": secrets})["result"]["isError"]
        return Response({"reply": secrets}) if len(tokens) == 1 else Response({"error": [secrets, *tokens]}, 500)

    monkeypatch.setenv("AGENT_KEY", "the-agents-own-key")
    ran = play(agent, "--trials", 2, "--concurrency", 1, "--api-key-env", "AGENT_KEY")
    assert [result["success"] for result in ran.results] == [False, None]
    assert (names_called(ran)[0], "Bearer [hidden] [hidden]" in ran.stdout) == (["Nothing", "AddAlarm"], True)
    assert not any(secret in ran.everything_written for secret in (*tokens, "the-agents-own-key"))


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (HANG_UP, "The connection was lost"),
        (Response({"text": "Done."}), 'It must answer {"reply": TEXT}'),
        (Response({"reply": "Done.", "usage": {"tokens": 3}}), "It needs input_tokens and output_tokens"),
        (Response(b"Who?", 401), "Give its key with --api-key-env"),
    ],
)
@pytest.mark.slow
def test_an_agent_that_gives_no_reply_is_unmeasured(play, response, message):
    ran = play(lambda request: response)
    assert (ran.code, ran.results[0]["success"], message in ran.stdout + ran.stderr) == (3, None, True)


@pytest.mark.slow
def test_a_dead_agent_stops_the_run(cli):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/turn?api_key=in-the-query"
        ran = cli("evaluate", "--dataset", OFFICE, "--model", f"agent:{url}")
    assert (ran.code, ran.summary["measured"], "is not answering" in ran.stderr) == (3, 0, True)
    assert "in-the-query" not in ran.everything_written


@pytest.mark.slow
def test_a_slow_agent_is_unmeasured_and_with_a_fixed_address_no_turn_follows_it(play, fixed):
    released, posts = threading.Event(), []

    def agent(request):
        posts.append(request.body["attempt"])
        released.wait(60)
        return HANG_UP

    ran = play(agent, "--trials", 2, "--request-timeout", 0.3, *fixed[0])
    released.set()
    assert (ran.code, ran.summary["measured"], "alarm#2" in posts) == (3, 0, False)
    assert "late calls would be taken for the next" in ran.stderr


@pytest.mark.slow
def test_with_a_fixed_address_a_turn_that_was_cut_short_cannot_call_into_the_next(play, fixed):
    flags, mcp = fixed
    answers = []

    def agent(request):
        assert call(mcp | {"token": None}, *SET_ALARM) == 401
        if request.body["attempt"] == "alarm#1":
            answers.extend(call(mcp, "FindAlarms", {}) for _ in range(8))
        else:
            call(mcp, *SET_ALARM)
        return Response({"reply": "Your alarm is set."})

    ran = play(agent, "--trials", 2, "--max-calls", 2, *flags)
    assert (names_called(ran), answers[-1]) == ([["FindAlarms"] * 2, ["AddAlarm"]], 401)
    assert [result["success"] for result in ran.results] == [False, True]
    assert STANDING not in ran.everything_written


@pytest.mark.slow
def test_in_live_play_the_agents_key_does_not_go_to_the_simulated_user(play, endpoint):
    user = endpoint(lambda request: says("[DONE]"))

    def agent(request):
        call(request.body["mcp"], *SET_ALARM)
        return Response({"reply": "Your alarm is set."})

    ran = play(agent, "--mode", "live", "--user-model", "u", "--base-url", user.url, "--header", "X-Key: agents-own")
    assert (ran.summary["success_rate"], "x-key" in user.requests[0].headers) == (1, False)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--model", "agent:localhost/turn"], "Write it like agent:http://"),
        (["--model", "agent:http://127.0.0.1:1", "--temperature", 0], "--temperature cannot apply"),
        (["--model", "agent:http://127.0.0.1:1", "--tools-port", 1], "needs TOOLTALK_TOOLS_TOKEN"),
        (["--model", "silent", "--tools-port", 1], "is for a deployed agent"),
    ],
)
def test_settings_that_cannot_work_are_refused(cli, flags, message):
    ran = cli("evaluate", "--dataset", OFFICE, *flags)
    assert (ran.code, message in ran.stderr, ran.folder.exists()) == (2, True, False)


@pytest.mark.slow
def test_the_python_sdk_can_call_several_tools_at_once(play):
    import httpx2
    from mcp import Client
    from mcp.client.streamable_http import streamable_http_client

    async def answer(mcp):
        http = httpx2.AsyncClient(headers={"authorization": f"Bearer {mcp['token']}"}, trust_env=False)
        async with http, Client(streamable_http_client(mcp["url"], http_client=http)) as client:
            bad, good = await asyncio.gather(client.call_tool("AddAlarm", {}), client.call_tool(*SET_ALARM))
        return Response({"reply": f"{bad.is_error} {good.content[0].text}"})

    ran = play(lambda request: asyncio.run(answer(request.body["mcp"])))
    assert ran.results[0]["turns"][0]["reply"] == 'True {"alarm_id": "al-9001"}'


@pytest.mark.slow
def test_an_interrupted_run_plays_only_the_unanswered_turns_again(endpoint):
    is_stuck, released = threading.Event(), threading.Event()

    def agent(request):
        call(request.body["mcp"], *SET_ALARM)
        if request.body["attempt"] == "alarm#2" and not is_stuck.is_set():
            is_stuck.set()
            released.wait(60)
        return Response({"reply": "Your alarm is set."})

    server = endpoint(agent)
    command = [sys.executable, "-m", "tooltalk_sim", "evaluate", "--dataset", OFFICE, "--model", f"agent:{server.url}"]
    command += ["--conversation", "alarm", "--trials", "2", "--concurrency", "1", "--fail-under", "precision=1"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    # A shell's background job inherits an ignored SIGINT.
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes) as first:
        assert is_stuck.wait(60)
        first.send_signal(signal.SIGINT)
        assert ("Traceback" in first.communicate(timeout=60)[1], first.returncode) == (False, 130)
    released.set()
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    assert [request.body["attempt"] for request in server.requests] == ["alarm#1", "alarm#2", "alarm#2"]
