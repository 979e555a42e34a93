"""No command touches a back end's real data unasked."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from backend_datasets import FUNCTIONS, SOURCES, bikes, edit, making, own, real_database

import tooltalk_sim

pytestmark = pytest.mark.usefixtures("nothing_is_left_behind")
slow = pytest.mark.slow


@slow
@pytest.mark.parametrize("source", ["functions", "mcp"])
def test_a_back_end_that_ignores_the_variable_is_stopped_short_of_its_real_database(cli, monkeypatch, source):
    real = real_database(monkeypatch)
    dataset = bikes(SOURCES[source] | {"sqlite": {"seed": "seed.sql", "env": "BIKE_DB"}})
    ran = cli("evaluate", "--dataset", dataset, "--model", "reference")
    assert (ran.code, "outside the sandbox" in ran.stderr, Path("real.db").read_bytes() == real) == (2, True, True)


AT_IMPORT = """
import sqlite3
DB = sqlite3.connect({database!r}, isolation_level=None, uri=True)
DB.execute({first!r}, {bound!r})
DB.execute("delete from bikes")

def get_count():
    "Count."
"""


@slow
@pytest.mark.parametrize("attach", ["attach '../real.db' as real", "ATTACH DATABASE ? AS real"])
def test_a_real_database_cannot_be_attached(cli, monkeypatch, attach):
    real = real_database(monkeypatch)
    code = AT_IMPORT.format(database=":memory:", first=attach, bound=["../real.db"] * attach.count("?"))
    ran = cli("check", "--dataset", own(code, "- {user: Hi., reply: Hi.}", sqlite={"env": "MY_DB"}))
    assert ("outside the sandbox" in ran.stdout + ran.stderr, Path("real.db").read_bytes() == real) == (True, True)


@slow
@pytest.mark.parametrize("database", ["real.db", "file:real.db?mode=rw"])
def test_listing_the_tools_of_a_back_end_with_no_sandbox_writes_to_a_copy(cli, monkeypatch, database):
    real = real_database(monkeypatch)
    Path("mine.py").write_text(AT_IMPORT.format(database=database, first="select 1", bound=[]))
    assert cli("init", "mine.py").code == 0
    assert cli("evaluate", "--dataset", "evals", "--model", "reference", "--dry-run").code == 0
    assert Path("real.db").read_bytes() == real


@slow
def test_with_no_sandbox_only_a_flag_reaches_real_data(cli, monkeypatch):
    real, dataset = real_database(monkeypatch), bikes(FUNCTIONS)
    edit(f"{dataset}/rent-and-cancel.yaml", "    state: {table: rentals, where: {cancelled: 0}, count: 0}\n", "")
    command = ("evaluate", "--dataset", dataset, "--model", "reference", "--reset")
    assert "list_bikes has no recorded answer" in cli(*command).stderr
    assert "list_bikes has no recorded answer" in cli(*command, "--dry-run", "--real-calls", "all").stderr
    assert cli(*command, "--real-calls", "lookups").summary["success_rate"] == 1
    assert Path("real.db").read_bytes() == real
    cli(*command, "--real-calls", "all")
    with closing(sqlite3.connect("real.db")) as database:
        assert database.execute("select count(*) from rentals").fetchone() == (1,)


WRAPPED = """
import uuid
from tooltalk_sim import Context, Record, Table, action
class Flag(Record):
    name: str
FLAGS = Table("flags", Flag, key="name", per=None)
@action
def pay(cents: int):
    "Pay."
    open("payments", "a").write("paid")
@action
def flag(ctx: Context):
    "Flag."
    ctx.rows(FLAGS).put(Flag(name="on"))
    return uuid.uuid4().hex
"""


@pytest.mark.parametrize(
    ("call", "warning"), [(("pay", {"cents": 5}), "changes no table"), (("flag", {}), "differently")]
)
def test_a_plugin_that_acts_outside_its_tables_is_warned_of_and_judged_by_its_calls(cli, conversation, call, warning):
    Path("wrapped.py").write_text(WRAPPED)
    dataset = conversation(f"- {{user: Do it for 5., calls: [{json.dumps(dict([call]))}], reply: Done.}}")
    for command in (["check"], ["evaluate", "--dry-run", "--model", "reference"]):
        ran = cli(*command, "--plugins", "wrapped.py", "--dataset", dataset)
        assert (ran.code, warning in ran.stdout + ran.stderr, Path("payments").exists()) == (0, True, False)
    rates = [tooltalk_sim.run(making(*[call] * n), plugins="wrapped.py", dataset=dataset).success_rate for n in (1, 2)]
    assert rates == [1, 0]
