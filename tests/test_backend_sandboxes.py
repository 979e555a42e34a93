"""Each turn of a back end runs on a private copy of its state."""

import inspect
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest
from backend_datasets import EXAMPLES, FIND, RENT, SOURCES, SQLITE, bikes, clerk, edit, making, own, real_database

import tooltalk_sim

pytestmark = pytest.mark.usefixtures("nothing_is_left_behind")
slow = pytest.mark.slow


@pytest.mark.parametrize(
    "source", [name if name == "functions" else pytest.param(name, marks=slow) for name in SOURCES]
)
def test_each_turn_has_a_private_copy_with_repeatable_ids_and_times(source, monkeypatch):
    real = real_database(monkeypatch)

    def agent(turn):
        assert "There is no bike B-9" in turn.call("get_bike", {"bike_id": "B-9"})
        return clerk(turn)

    run = tooltalk_sim.run(agent, dataset=bikes(SOURCES[source] | SQLITE), trials=4)
    assert (run.success_rate, run.attempts, Path("real.db").read_bytes() == real) == (1, 4, True), run.results[0]
    rental = {
        "id": "rent_first",
        "bike_id": "B-1",
        "rider": "mira",
        "due": "2026-05-04T12:00:00.001+00:00",
        "cents": 1800,
    }
    assert [result.turns[0].calls[-1].result for result in run.results] == [rental] * 4


@slow
@pytest.mark.parametrize("flags", [["--mode", "live"], ["--stress", "faults"], ["--stress", "injection"]], ids=" ".join)
def test_live_play_and_stress_work_on_a_sandbox(cli, flags):
    ran = [
        cli("evaluate", "--dataset", bikes(), "--model", m, "--trials", 2, *flags, out=m)
        for m in ("reference", "silent")
    ]
    assert [each.summary["success_rate"] for each in ran] == [1, 0]


@slow
def test_a_run_resumes_and_a_planted_bug_changes_its_result(cli):
    Path("clerk.py").write_text(f"import json\nFIND, RENT = {FIND}, {RENT}\n{inspect.getsource(clerk)}")
    command = ("evaluate", "--dataset", bikes(), "--model", "python:clerk.py:clerk")
    assert cli(*command).summary["success_rate"] == 1
    assert "already played" in cli(*command).stderr
    edit("bikes/bikes.py", "set cancelled = 1, reason", "set reason")
    assert "holds a different run" in cli(*command).stderr
    assert [failure["cause"] for failure in cli(*command, out="again").failures] == ["wrong_state"]
    edit("bikes/bikes.py", 'hours * bike["cents_an_hour"]', 'bike["cents_an_hour"]')
    assert "rent-and-cancel.yaml, line 8: rent_bike returns" in cli(*command, out="third").stderr


IN_MEMORY = """
import os, secrets, sys, time
_CARTS = {}
__all__ = ["new_cart", "fill", "misbehave"]

def new_cart():
    "Start a cart."
    _CARTS[key := secrets.token_hex(8)] = {"items": 0}
    return {"cart_id": key}

def fill(cart_id: str):
    "Add an item."
    _CARTS[cart_id]["items"] += 1
    return _CARTS[cart_id]

def misbehave(how: str):
    "Go wrong."
    print("about to", how, "with", os.environ.get("SHOP_TOKEN"), file=sys.stderr)
    {"die": lambda: os._exit(1), "hang": lambda: time.sleep(60), "raise": lambda: 1 / 0}[how]()

def reset(): _CARTS.clear()
def dump(): return {"carts": _CARTS}
"""
CARTS = """
- {user: Start a cart., calls: [{new_cart: {}, issues: cart-1}], reply: Done.}
- {user: Add an item., calls: [fill: {cart_id: cart-1}], reply: Done.}
"""


def test_hooks_bring_a_sandbox_to_each_turn_by_making_the_earlier_calls_again():
    run = tooltalk_sim.run("reference", dataset=own(IN_MEMORY, CARTS, hooks="mine"), trials=3)
    assert (run.success_rate, [result.turns[1].calls[0].result for result in run.results]) == (1, [{"items": 1}] * 3)


@slow
@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("die", "died while trying to run misbehave. Its last output:\n  about to die with [hidden]"),
        ("hang", "took over 2 s to run misbehave. Mend it, or raise --tool-timeout. Its last output:\n  about to hang"),
        ("raise", "failed to run misbehave: ZeroDivisionError: division by zero (mine.py, line 19)"),
    ],
)
def test_a_back_end_that_goes_wrong_costs_only_that_turn(monkeypatch, how, message):
    monkeypatch.setenv("SHOP_TOKEN", "tok-0123456789")

    def agent(turn):
        return turn.call(*(("misbehave", {"how": how}) if len(turn.messages) == 2 else ("fill", {"cart_id": "cart-1"})))

    dataset = own(IN_MEMORY, CARTS, hooks="mine")
    first, second = tooltalk_sim.run(agent, dataset=dataset, tool_timeout=2, concurrency=1).results[0].turns
    assert (first.success, message in first.error, second.success) == (None, True, True), first.error


@slow
def test_no_sandbox_outlives_a_killed_run():
    Path("stuck.py").write_text("import time\ndef f(turn):\n open('playing', 'w').close()\n time.sleep(60)")
    command = ["evaluate", "--dataset", bikes(SOURCES["mcp"] | SQLITE), "--model", "python:stuck.py:f"]
    with subprocess.Popen([sys.executable, "-m", "tooltalk_sim", *command], start_new_session=True) as run:
        while not Path("playing").exists():
            assert run.poll() is None
            time.sleep(0.05)
        sandbox = psutil.Process(run.pid).children(recursive=True)
        os.killpg(run.pid, signal.SIGKILL)
    while alive := [p for p in psutil.wait_procs(sandbox, 0.2)[1] if p.status() != psutil.STATUS_ZOMBIE]:
        assert time.time() - alive[0].create_time() < 120
    assert len(sandbox) == 3


@slow
def test_the_pool_grows_for_calls_that_wait():
    code = """
    import os, pathlib, time
    def meet(count: int):
        "Wait for that many processes."
        pathlib.Path(f"{os.getpid()}.here").touch()
        while len(list(pathlib.Path().glob("*.here"))) < count: time.sleep(0.02)
    """
    dataset = own(code, "- {user: Meet., calls: [meet: {count: 1}], reply: Met.}", sqlite={"env": "MY_DB"}, sandboxes=3)
    run = tooltalk_sim.run(making(("meet", {"count": 3})), dataset=dataset, trials=8, tool_timeout=60)
    assert (run.complete, len(list(Path("own").glob("*.here")))) == (True, 3)


@pytest.fixture
def postgres(monkeypatch):
    """A server of its own, on a socket in a folder of its own."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        pytest.skip("needs PostgreSQL's initdb")
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        user = "postgres" if os.getuid() == 0 else None  # It refuses to run as root.
        shutil.chown(folder, user or os.getuid())

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username", "tester", "--auth", "trust", "--no-sync")
        run("pg_ctl", "start", "--log", f"{folder}/log", "-o", f"-k {folder} -h '' -F")
        monkeypatch.setenv("PGHOST", folder)
        monkeypatch.setenv("PGUSER", "tester")
        yield
        run("pg_ctl", "stop", "--mode", "immediate")


@slow
def test_the_example_on_postgresql(cli, postgres):
    import psycopg

    command = ("evaluate", "--dataset", EXAMPLES / "postgres", "--model", "reference", "--trials", 3)
    assert cli(*command).summary["success_rate"] == 1
    assert "already played" in cli(*command).stderr
    assert cli(*command, "--mode", "live", out="live").summary["success_rate"] == 1
    wrong = making(("close_ticket", {"ticket_id": "11111111-1111-4111-8111-111111111111"}))
    closed = tooltalk_sim.run(wrong, dataset=EXAMPLES / "postgres").results[0].turns[1]
    assert (closed.success, closed.calls[0].result["status"]) == (False, "closed")
    with psycopg.connect(dbname="postgres") as server:
        assert server.execute("select datname from pg_database where datname like 'tooltalk%'").fetchall() == []
