"""Users' code cannot stall a run, and a result is not reused once the code behind it has changed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from agents import following
from fake_endpoint import calls, says

import tooltalk_sim

MINE = ("--plugins", "data", "--dataset", "data")
STALLS = {
    "sleeps": ("def", "time.sleep(60)"),
    "spins": ("def", "while True: pass"),
    "awaits": ("async def", "await asyncio.sleep(60)"),
    "blocks-a-loop": ("async def", "time.sleep(60)"),
}


def dataset(body, keyword="def", words=("one",)):
    Path("data").mkdir(exist_ok=True)
    Path("data/tools.py").write_text(
        "import asyncio, threading, time\nfrom tooltalk_sim import lookup\nMEETING = threading.Barrier(3)\n"
        f"@lookup\n{keyword} find(word: str):\n 'Find.'\n if word == 'odd':\n  {body}\n return word\n"
    )
    Path("data/world.yaml").write_text("plugins: [tools]")
    for word in words:
        turn = {"user": word, "calls": [{"find": {"word": word}}], "reply": "Found."}
        Path(f"data/{word}.yaml").write_text(json.dumps({"user": "ana", "now": "2026-03-10 09:00:00", "turns": [turn]}))


@pytest.mark.slow
@pytest.mark.parametrize(("keyword", "body"), STALLS.values(), ids=STALLS)
def test_a_tool_that_hangs_costs_only_its_own_turn(keyword, body):
    dataset(body, keyword, ["one", "two"])

    def agent(turn):
        return turn.call("find", {"word": turn.messages[-1]["content"].replace("one", "odd")})

    run = tooltalk_sim.run(agent, plugins="data", dataset="data", tool_timeout=2)
    assert [result.success for result in run.results] == [None, True]
    assert "find took over 2 s" in run.results[0].turns[0].error


def test_a_tool_may_use_a_sqlite_connection_of_its_module():
    dataset("return DB.execute('SELECT ?', [word]).fetchone()[0]", words=["odd"])
    with Path("data/tools.py").open("a") as module:
        module.write("import sqlite3\nDB = sqlite3.connect(':memory:')\n")
    run = tooltalk_sim.run(following(("find", {"word": "odd"})), plugins="data", dataset="data", trials=2)
    assert [result.success for result in run.results] == [True, True]


def test_tools_of_different_turns_run_at_the_same_time():
    dataset("MEETING.wait(10)")
    assert tooltalk_sim.run(following(("find", {"word": "odd"})), plugins="data", dataset="data", trials=3).complete


@pytest.mark.parametrize(
    "command",
    [
        ["evaluate", "--model", "silent", "--turn-timeout", "0.1"],
        ["evaluate", "--model", "silent", "--dry-run", "--tool-timeout", "0.1"],
        ["check", "--tool-timeout", "0.1"],
        pytest.param(["mcp", "odd", "--tool-timeout", "0.1"], marks=pytest.mark.slow),
        ["call", "find", '{"word": "odd"}', "--tool-timeout", "0.1"],
    ],
)
def test_a_call_outside_a_turn_has_a_limit_too(cli, command):
    dataset("time.sleep(60)", words=["odd"])
    ran = cli(*command, *MINE)
    assert (ran.code > 0, "find took over 0.1 s" in ran.stdout + ran.stderr) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize(("signature", "messages"), [("turn", "turn.messages"), ("messages, tools", "messages")])
def test_an_async_agent_that_blocks_its_loop_costs_only_its_own_turn(cli, signature, messages):
    dataset("pass", words=["one", "two"])
    Path("stuck.py").write_text(
        f"import time\nasync def f({signature}):\n if {messages}[-1]['content'] == 'one': time.sleep(60)\n return 'No.'"
    )
    ran = cli("evaluate", *MINE, "--model", "python:stuck.py:f", "--turn-timeout", 3, "--concurrency", 1)
    assert (ran.code, [result["success"] for result in ran.results]) == (3, [None, False])


def test_after_a_tool_is_mended_only_what_follows_a_changed_answer_is_paid_for_again(cli, endpoint):
    def answer(request):
        return says("Found.") if request.step else calls("find", {"word": request.asked.replace("one", "odd")})

    server = endpoint(answer)
    command = ("evaluate", *MINE, "--model", "m", "--base-url", server.url)
    dataset("return 'nothing'", words=["one", "two"])
    assert [result["success"] for result in cli(*command).results] == [False, True]
    assert ("already played" in cli(*command).stderr, len(server.requests)) == (True, 4)
    dataset("return 'one'")
    ran = cli(*command)
    assert (ran.summary["success_rate"], len(server.requests), "changed in 1 turn" in ran.stderr) == (1, 5, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "adapter",
    [
        "import sys\nsys.path.append('lib')\nfrom brain.words import WORD\ndef f(turn): return WORD",
        "import sys\ndef f(turn):\n sys.path.append('lib')\n return __import__('brain.words').words.WORD",
    ],
    ids=["at-the-top", "by-a-computed-name"],
)
def test_an_agent_is_not_resumed_after_an_edit_to_a_module_that_it_imports(adapter):
    dataset("pass")
    Path("lib/brain").mkdir(parents=True)
    Path("lib/brain/words.py").write_text("WORD = 'One.'")
    Path("adapter.py").write_text(adapter)
    command = [sys.executable, "-m", "tooltalk_sim", "evaluate", *MINE, "--model", "python:adapter:f", "--out", "run"]
    subprocess.run(command, capture_output=True, check=True)
    Path("lib/brain/words.py").write_text("WORD = 'Another.'")
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, "words.py has changed" in ran.stderr) == (2, True)


def test_without_out_an_agent_resumes_an_unfinished_run_and_never_a_finished_one(cli):
    dataset("pass")
    Path("reader.py").write_text("from pathlib import Path\ndef f(turn): return Path('prompt.txt').read_text()")
    command = ("evaluate", *MINE, "--model", "python:reader.py:f")
    assert cli(*command, out=None).code == 3
    for text in ("One.", "Two."):
        Path("prompt.txt").write_text(text)
        assert cli(*command, out=None).code == 0
    runs = [tooltalk_sim.Run(folder) for folder in sorted(Path("runs").iterdir())]
    assert [run.results[0].turns[0].reply for run in runs] == ["One.", "Two."]


def test_an_edited_helper_is_imported_afresh_in_the_same_process():
    dataset("return WORD")
    Path("data/tools.py").write_text("from _words import WORD\n" + Path("data/tools.py").read_text())
    for word in "ab":
        Path("data/_words.py").write_text(f"WORD = '{word}'")
        assert tooltalk_sim.World(plugins="data", dataset="data").call("find", word="odd").result == word


def test_a_changed_bound_makes_another_run(cli):
    dataset("pass")
    cli("evaluate", *MINE, "--model", "silent")
    bounded = "word: __import__('pydantic').constr(max_length=9)"
    Path("data/tools.py").write_text(Path("data/tools.py").read_text().replace("word: str", bounded))
    assert "the tool 'find' has changed" in cli("evaluate", *MINE, "--model", "silent").stderr


@pytest.mark.parametrize("keyword", ["def", "async def"])
@pytest.mark.parametrize("culprit", ["tool", "agent"])
def test_an_error_that_is_no_exception_costs_only_its_own_turn(keyword, culprit):
    dataset("raise BaseException('Panic')", keyword, ["one", "two"])

    def agent(turn):
        word = turn.messages[-1]["content"].replace("one", "odd")
        if (word, culprit) == ("odd", "agent"):
            raise BaseException("Panic")
        return turn.call("find", {"word": word})

    async def async_agent(turn):
        return agent(turn)

    run = tooltalk_sim.run(agent if keyword == "def" else async_agent, plugins="data", dataset="data")
    assert [result.success for result in run.results] == [None, True]
    assert "Panic" in run.results[0].turns[0].error
