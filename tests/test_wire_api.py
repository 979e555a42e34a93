"""A wire API that is added from outside the package."""

import pytest
from conftest import OFFICE
from fake_endpoint import Response, events, in_order
from seams.toy_wire_api import ToyApi

from tooltalk_sim.agents.providers import WIRE_APIS

KEY = "toy-key-made-up-for-this-test"
TOY = ("--api", "toy", "--conversation", "alarm")
CALL = {"do": {"AddAlarm": {"time": "07:00:00"}}, "say": ""}
DONE = {"do": {}, "say": f"It is set, {KEY}."}
USAGE = {"heard": 7, "toy": "robot"}


@pytest.fixture(autouse=True)
def registered(monkeypatch, quick_retries):
    monkeypatch.setitem(WIRE_APIS, "toy", ToyApi)
    monkeypatch.setenv("TOY_KEY", KEY)
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-the-toy")


@pytest.mark.parametrize("stream", [False, True])
def test_evaluate_plays_through_it(endpoint, cli, monkeypatch, stream):
    replies = [events(reply, USAGE) if stream else Response(reply | USAGE) for reply in (CALL, DONE)]
    server = endpoint(in_order(Response({"oops": "busy"}, 529), *replies))
    monkeypatch.setenv("TOY_URL", f"{server.url}?team=a")
    ran = cli("evaluate", "--dataset", OFFICE, "--model", "m", *TOY, "--stream" if stream else "--no-stream")
    assert (ran.code, ran.summary["success_rate"], ran.summary["retries"]) == (0, 1, 1)
    assert (ran.summary["tokens"]["prompt"], ran.summary["served_by"][0]["model"]) == (14, "robot")
    last = server.requests[-1]
    assert (last.path, last.headers["x-toy-key"]) == (f"/v1/toys/m:talk?team=a{'&alt=sse' * stream}", KEY)
    assert last.body["lines"][-1] == 'tool: {"alarm_id": "al-9001"}'
    assert "not-for-the-toy" not in repr(last)
    assert KEY not in ran.everything_written


def test_its_own_errors_apply_and_those_of_other_apis_do_not(endpoint, evaluate):
    asleep = evaluate(endpoint(in_order(Response({"oops": "zzz"}, 400))), *TOY)
    assert "Wake the toy." in asleep.summary["stopped"]
    refused = evaluate(endpoint(in_order(Response({"oops": "insufficient_quota"}, 400))), *TOY, out="other")
    assert (refused.summary["stopped"], refused.summary["faults"]["endpoint"]) == (None, {"refused": 1})


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--api", "smoke"], "Choose from anthropic, chat, gemini, responses, toy."),
        (["--api", "responses", "--seed", 1], "has no seed"),
    ],
)
def test_an_unknown_api_or_a_setting_that_it_cannot_send_is_refused(endpoint, evaluate, flags, complaint):
    ran = evaluate(endpoint(in_order()), *flags)
    assert (ran.code, complaint in ran.stderr, ran.folder.exists()) == (2, True, False)
