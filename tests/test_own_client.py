"""A user's configured client from the `openai` package."""

import asyncio
from importlib import import_module
from itertools import count

import pytest
from conftest import OFFICE
from fake_endpoint import Response, calls, delta, events, in_order, refuses, says, wire_call

import tooltalk_sim

pytestmark = [pytest.mark.usefixtures("quick_retries"), pytest.mark.slow]

ALARM = {"dataset": OFFICE, "conversation": "alarm"}
SEVEN = {"time": "07:00:00"}


@pytest.fixture
def openai():
    """Imported late, since the quick tests would otherwise wait for it."""
    return import_module("openai")


@pytest.mark.parametrize("kind", ["OpenAI", "AsyncOpenAI"])
def test_its_settings_apply_and_retries_stay_ours_run_after_run(openai, endpoint, kind):
    streamed = events(delta("tool_calls", tool_calls=[wire_call("AddAlarm", SEVEN)]), "[DONE]")
    server = endpoint(in_order(refuses(503, "Busy"), calls("AddAlarm", SEVEN), says("Done."), streamed))
    client = getattr(openai, kind)(base_url=server.url, api_key="made-up", default_headers={"X-Team": "a"})
    runs = [tooltalk_sim.run("m", client=client, stream=stream, **ALARM) for stream in (False, True)]
    assert [(run.success_rate, run.summary["retries"]) for run in runs] == [(1, 1), (1, 0)]
    assert {(r.headers["authorization"], r.headers["x-team"]) for r in server.requests} == {("Bearer made-up", "a")}
    assert set(server.requests[0].body) == {"model", "messages", "tools"}


@pytest.mark.parametrize("kind", ["AzureOpenAI", "AsyncAzureOpenAI"])
def test_azures_route_and_fresh_tokens_are_used_and_never_written(openai, endpoint, kind):
    def answer(request):
        echo = f"You sent {request.headers['authorization']}"
        return refuses(400, echo) if request.step else calls("AddAlarm", SEVEN, content=echo)

    server, tokens = endpoint(answer), (f"made-up-token-{n}" for n in count())
    root = server.url.removesuffix("/v1")
    client = getattr(openai, kind)(
        azure_endpoint=root, api_version="2024-10-21", azure_ad_token_provider=tokens.__next__
    )
    run = tooltalk_sim.run("mine", client=client, **ALARM)
    assert server.requests[0].path == "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    assert len({request.headers["authorization"] for request in server.requests}) == 2
    assert "Bearer [hidden]" in run.results[0].turns[0].error
    assert not any("made-up-token" in file.read_text() for file in run.path.iterdir())


def test_it_serves_the_responses_api_and_a_simulated_user(openai, endpoint):
    server = endpoint(lambda r: Response({"output": []}) if r.path == "/v1/responses" else says("[DONE]"))
    client = openai.OpenAI(base_url=server.url, api_key="made-up")
    run = tooltalk_sim.run("m", client=client, api="responses", mode="live", user_model="u", **ALARM)
    assert (run.measured, [request.body["model"] for request in server.requests]) == (1, ["m", "u"])


def test_an_assistant_shares_an_async_client_with_its_program(openai, endpoint):
    async def program(client):
        await client.chat.completions.create(model="m", messages=[])
        async with tooltalk_sim.Assistant("m", client=client, dataset=OFFICE) as assistant:
            answer = await assistant.session("ada").ask("Hello")
        return answer.text, (await client.chat.completions.create(model="m", messages=[])).choices[0].message.content

    server = endpoint(in_order(says("One."), says("Two."), says("Three.")))
    assert asyncio.run(program(openai.AsyncOpenAI(base_url=server.url, api_key="made-up"))) == ("Two.", "Three.")


def test_a_client_that_cannot_authenticate_or_connect_stops_the_run(openai, endpoint):
    server = endpoint(in_order())
    client = openai.OpenAI(base_url=server.url, api_key=lambda: 1 / 0)
    assert "The client failed: division by zero" in tooltalk_sim.run("m", client=client, **ALARM).summary["stopped"]
    server.close()
    client = openai.OpenAI(base_url=server.url, api_key="made-up")
    assert "is not answering" in tooltalk_sim.run("m", client=client, retries=0, **ALARM).summary["stopped"]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"base_url": "http://127.0.0.1:1"}, "Drop it, or `base_url`"),
        ({"api": "gemini"}, "chat or responses"),
        ({"client": "sk-made-up"}, "`client` is a str"),
    ],
)
def test_what_cannot_go_with_a_client_is_refused(openai, settings, complaint):
    client = openai.OpenAI(base_url="http://127.0.0.1:1", api_key="made-up")
    with pytest.raises(tooltalk_sim.InputError, match=complaint):
        tooltalk_sim.run("m", **{"client": client} | settings, **ALARM)
