"""The Python API, a user's own agent, and an agent behind MCP."""

import asyncio
import json
import subprocess
import sys
import threading
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from agents import following
from conftest import OFFICE
from fake_endpoint import perfect_model

import tooltalk_sim

ALARM = {"dataset": OFFICE, "conversation": "alarm"}


def loops(turn):
    tools = {tool.name: tool for tool in turn.tools}
    assert "error" in json.loads(turn.call("AddAlarm", '{"time": '))
    return f"Set: {json.loads(tools['AddAlarm'](time='07:00:00'))['alarm_id']}"


async def loops_async(turn):
    await turn.call_async("NoSuchTool")
    return await turn.call_async("AddAlarm", {"time": "07:00:00"})


async def exits(messages, tools):
    sys.exit(0)


async def steps_async(messages, tools):
    return following(("AddAlarm", {"time": "07:00:00"}))(messages, tools)


def test_every_public_name_is_there_and_results_are_typed():
    assert all(hasattr(tooltalk_sim, name) for name in tooltalk_sim.__all__)
    run = tooltalk_sim.run("silent", dataset=OFFICE, trials=2)
    assert (run.attempts, run.success_rate, run.precision, run.report.is_file()) == (4, 0, None, True)
    assert isinstance(run.results[0], tooltalk_sim.Result)
    assert run.results[0].failures[0].cause == "missing_tool"
    assert tooltalk_sim.score(run.path).results == tooltalk_sim.Run(run.path).results


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"trails": 2}, "Did you mean 'trials'"), ({"trials": 0}, "whole number"), ({"fail_under": "x"}, "command line")],
)
def test_a_bad_setting_raises(settings, message):
    with pytest.raises(tooltalk_sim.InputError, match=message):
        tooltalk_sim.run("silent", **settings)


def test_it_runs_inside_a_running_event_loop(endpoint, office):
    async def cell():
        return tooltalk_sim.run("m", base_url=endpoint(perfect_model(office)).url, dataset=OFFICE)

    assert asyncio.run(cell()).success_rate == 1


@pytest.mark.parametrize(("agent", "precision"), [(loops, 0.5), (loops_async, 0.5), (steps_async, 1)])
def test_each_shape_of_agent_is_scored(agent, precision):
    run = tooltalk_sim.run(agent, **ALARM, trials=20)
    assert (run.complete, run.success_rate, run.precision) == (True, 1, precision)


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        (lambda turn: 1 / 0, "ZeroDivisionError: division by zero (test_own_agents.py, line"),
        (lambda turn: None, "not its reply as text"),
        (lambda messages, tools: {"answer": 1}, "not text or a Chat Completions message"),
        (lambda messages, tools: sys.exit(1), "SystemExit(1)"),
        (exits, "SystemExit(0)"),
        (lambda turn: exits([], []), "SystemExit(0)"),
        (lambda messages, tools=None: next(iter(())), "StopIteration"),
        (lambda messages, tools: {"content": [{"type": "tool_use", "name": "AddAlarm"}]}, "not text or a Chat"),
        (lambda turn: threading.Event().wait(), "took over"),
    ],
)
def test_an_agent_that_breaks_is_unmeasured(agent, message):
    run = tooltalk_sim.run(agent, **ALARM, turn_timeout=0.5)
    assert (run.measured, message in run.results[0].turns[0].error) == (0, True), run.results[0].turns[0].error


def test_a_key_in_an_agents_exception_is_kept_out_of_the_run(monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "made-up-key-123")

    def refused(turn):
        raise RuntimeError("401 made-up-key-123, Bearer other-key-456")

    run = tooltalk_sim.run(refused, **ALARM)
    assert "401 [hidden], Bearer [hidden]" in run.results[0].turns[0].error
    assert not any("-key-" in file.read_text() for file in run.path.iterdir())


def test_an_endless_loop_is_capped_and_unwound():
    unwound = threading.Event()

    def endless(turn):
        try:
            while True:
                turn.call("FindAlarms", {})
        finally:
            unwound.set()

    assert "call_cap" in tooltalk_sim.run(endless, **ALARM).summary["causes"]
    assert unwound.wait(10)


def test_an_agent_with_its_own_loop_resumes_by_whole_turn():
    crashes = [RuntimeError()]

    def flaky(turn):
        turn.call("AddAlarm", {"time": "07:00:00"})
        if crashes:
            raise crashes.pop()
        return "Set."

    assert not tooltalk_sim.run(flaky, **ALARM, out="run").complete
    run = tooltalk_sim.run(flaky, **ALARM, out="run")
    assert (run.success_rate, run.results[0].predictions) == (1, 1)


def test_two_functions_of_one_name_do_not_share_results():
    replies = [tooltalk_sim.run(following(text), **ALARM).results[0].turns[0].reply for text in ("One.", "Two.")]
    assert replies == ["One.", "Two."]


def test_an_edited_agent_is_a_new_run(cli):
    flags = "--dataset", OFFICE, "--model", "python:my_agent:step"
    Path("my_agent.py").write_text(
        "import functools\nstep = functools.partial(lambda messages, tools, text: text, text='One.')"
    )
    assert cli("evaluate", *flags).results[0]["turns"][0]["reply"] == "One."
    Path("its_helper.py").write_text("WORD = 'Two.'")
    assert "agent-source was" in cli("evaluate", *flags).stderr
    assert "Did you mean 'step'" in cli("evaluate", "--model", "python:my_agent:stpe").stderr


@pytest.mark.slow
def test_a_real_mcp_client_lists_and_calls_the_tools_and_is_scored(office):
    mcp = pytest.importorskip("mcp")
    arguments = ["-m", "tooltalk_sim", "mcp", "review", "--dataset", str(OFFICE), "--predictions", "calls.jsonl"]

    async def answer(turn):
        async with mcp.Client(
            mcp.StdioServerParameters(command=sys.executable, args=arguments), read_timeout_seconds=60
        ) as client:
            assert {tool.name for tool in (await client.list_tools()).tools} > set(
                office.conversations["review"].conversation.tools
            )
            assert (await client.get_prompt("conversation")).messages[-1].content.text == turn.user
            assert (await client.call_tool("DeleteEvent", {"event_id": "none"})).is_error
            with pytest.raises(mcp.MCPError, match="no prompt named") as refused:
                await client.get_prompt("dialogue")
            assert refused.value.error.code == -32602
            with pytest.raises(mcp.MCPError, match="no tool named"):
                await client.call_tool("Nothing", {})
            for call in turn.history:
                assert (await client.call_tool(call.name, call.arguments)).content[0].text == call.shown()
            await client.call_tool("reply_to_user", {"text": turn.reply})

    first, *rest = office.conversations["review"].conversation.turns
    asyncio.run(answer(first))
    assert tooltalk_sim.score("calls.jsonl", dataset=OFFICE).measured == 0
    for turn in rest:
        asyncio.run(answer(turn))
    run = tooltalk_sim.score("calls.jsonl", dataset=OFFICE)
    assert (run.success_rate, run.precision) == (1, 1 / 3)
    again = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, input="")
    assert (again.returncode, "has answered already" in again.stderr) == (2, True)


@pytest.fixture
def served(cli, monkeypatch):
    """What one MCP client is told, from connecting to disconnecting. Streams in memory stand for stdio."""
    mcp = pytest.importorskip("mcp")
    from mcp.shared.memory import create_client_server_memory_streams

    def serve(*calls, conversation="alarm", flags=()):
        told = []

        async def talk(read, write):
            async with write, mcp.ClientSession(read, write) as client:
                await client.initialize()
                for call in calls:
                    told.append((await client.call_tool(*call)).content[0].text)

        @asynccontextmanager
        async def connected():
            async with create_client_server_memory_streams() as (client, server), asyncio.TaskGroup() as group:
                group.create_task(talk(*client))
                yield server

        monkeypatch.setattr("tooltalk_sim.runner.mcp_server.stdio_server", connected)
        assert cli("mcp", conversation, "--dataset", OFFICE, "--out", "run", *flags).code == 0
        return told

    return serve


FIND, ADD, REPLY = ("FindAlarms", {}), ("AddAlarm", {"time": "07:00:00"}), ("reply_to_user", {"text": "Set."})


def test_an_mcp_client_is_journalled_as_an_ordinary_run_and_carries_on_after_a_restart(served):
    served(ADD)
    assert tooltalk_sim.Run("run").measured == 0
    assert "07:00:00" in served(FIND, REPLY)[0]
    [result] = tooltalk_sim.Run("run").results
    assert (result.success, [made.name for made in result.turns[0].calls]) == (True, ["AddAlarm", "FindAlarms"])


def test_the_cap_on_an_mcp_clients_calls_holds_for_the_whole_turn(served):
    told = served(*[FIND] * 20, REPLY, *[FIND] * 7)
    assert ["Too many calls" in text for text in told] == [False] * 26 + [True] * 2
    assert "call_cap" in tooltalk_sim.Run("run").summary["causes"]


def test_a_capped_mcp_turn_is_served_until_it_has_a_reply(served):
    served(*[FIND] * 26, conversation="review")
    served(REPLY, conversation="review")
    first, second, *_ = tooltalk_sim.Run("run").results[0].turns
    assert (first.reply, first.success, second.success) == ("Set.", False, None)


def test_an_mcp_turn_that_was_answered_despite_a_crash_is_played_afresh(served):
    plugin = "from tooltalk_sim import lookup\n@lookup\ndef ping() -> int:\n    'Ping.'\n    return {}"
    Path("extra.py").write_text(plugin.format("1 // 0"))
    served(ADD, ("ping", {}), REPLY, flags=["--plugins", "extra.py"])
    assert tooltalk_sim.Run("run").measured == 0
    Path("extra.py").write_text(plugin.format("1"))
    served(ADD, ("ping", {}), REPLY, flags=["--plugins", "extra.py"])
    [result] = tooltalk_sim.Run("run").results
    assert (result.success, [made.name for made in result.turns[0].calls]) == (True, ["AddAlarm", "ping"])


def test_an_mcp_run_that_was_killed_after_its_last_reply_is_scored_on_restart(served, cli):
    served(ADD, REPLY)
    for name in ("results.jsonl", "summary.json", "report.html"):
        Path("run", name).unlink()
    assert "has answered already" in cli("mcp", "alarm", "--dataset", OFFICE, "--out", "run").stderr
    assert json.loads(Path("run/summary.json").read_text())["success_rate"] == 1
