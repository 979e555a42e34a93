"""A user's own functions, MCP server and HTTP API, in sandboxes and from recordings."""

import inspect
import io
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import psutil
import pytest
from fake_endpoint import calls, in_order, says

import tooltalk_sim
from tooltalk_sim.authoring.init.guessing import guessed_backend
from tooltalk_sim.settings.commands import InitSettings

slow = pytest.mark.slow
EXAMPLES = Path(__file__).parents[1] / "examples"
SQLITE = {"sqlite": {"seed": "seed.sql", "env": "BIKES_DB"}}
FUNCTIONS = {"functions": "bikes:TOOLS", "errors": "bikes:RentalError"}
OVER_HTTP = "import os, bikes_mcp; bikes_mcp.server.run('streamable-http', port=int(os.environ['PORT']))"
SOURCES = {
    "functions": FUNCTIONS,
    "mcp": {"mcp": "python bikes_mcp.py"},
    "mcp-http": {"mcp": "http://127.0.0.1:$PORT/mcp", "start": ["python", "-c", OVER_HTTP]},
    "openapi": {
        "openapi": "http://127.0.0.1:$PORT/openapi.json",
        "start": "python -m uvicorn bikes_api:app --port $PORT",
    },
}
RENT = ("rent_bike", {"bike_id": "B-1", "rider": "mira", "hours": 2})
FIND = ("list_bikes", {"station": "Harbour"})


@pytest.fixture(autouse=True)
def nothing_is_left_behind(monkeypatch, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    before = set(psutil.Process().children(recursive=True))
    yield
    assert (list(temporary.iterdir()), set(psutil.Process().children(recursive=True)) - before) == ([], set())


def bikes(backend=FUNCTIONS | SQLITE):
    """The example, reached in this way. Returns its dataset."""
    shutil.copytree(EXAMPLES / "bikes", "bikes", dirs_exist_ok=True)
    world = Path("bikes/evals/world.yaml")
    world.write_text(f"backend: {json.dumps({'folder': '..'} | backend)}\ntools:{world.read_text().split('tools:')[1]}")
    return "bikes/evals"


def edit(file, old, new):
    text = Path(file).read_text()
    assert old in text
    Path(file).write_text(text.replace(old, new))


def own(code, turns, tools=None, **backend):
    """A back end of these functions. Returns its dataset."""
    Path("own").mkdir(exist_ok=True)
    Path("own/mine.py").write_text(dedent(code))
    Path("own/world.yaml").write_text(json.dumps({"backend": {"functions": "mine"} | backend, "tools": tools}))
    Path("own/case.yaml").write_text(f"user: ana\nnow: 2026-03-10 09:00:00\nturns:\n{dedent(turns)}")
    return "own"


def real_database(monkeypatch):
    with closing(sqlite3.connect("real.db")) as database:
        database.executescript((EXAMPLES / "bikes/seed.sql").read_text())
    monkeypatch.setenv("BIKES_DB", str(Path("real.db").resolve()))
    return Path("real.db").read_bytes()


def clerk(turn):
    """Takes the price and the id from what the back end has returned."""
    if turn.messages[-1]["content"].startswith("Rent"):
        turn.call(*FIND)
        return f"It is yours for ${json.loads(turn.call(*RENT))['cents'] / 100:g}."
    rental = json.loads([message for message in turn.messages if message["role"] == "tool"][-1]["content"])
    turn.call("cancel_rental", {"rental_id": rental["id"], "reason": "The weather turned"})
    return "It is cancelled."


def making(*made):
    """An agent that makes these calls in every turn."""
    return lambda turn: [turn.call(*call) for call in made] and "Done."


def turn_calls(run, turn=0):
    return run.results[0].turns[turn].calls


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
def test_real_state_is_judged_by_its_outcome():
    other = ("rent_bike", {"bike_id": "B-2", "rider": "mira"})
    paths = {
        "refused-first": [FIND, ("rent_bike", {"bike_id": "B-9", "rider": "mira"}), RENT],
        "two": [FIND, other, RENT],
    }
    with Path("attempts.jsonl").open("w") as file:
        for name, made in paths.items():
            first = {"index": 1, "calls": [{"name": n, "arguments": a} for n, a in made], "reply": "That is $18."}
            second = {"index": 3, "calls": [], "reply": "No."}
            print(json.dumps({"id": name, "conversation": "rent-and-cancel", "turns": [first, second]}), file=file)
    run = tooltalk_sim.score("attempts.jsonl", dataset=bikes())
    assert [[turn.success for turn in result.turns] for result in run.results] == [[True, False], [False, False]]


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


WRITING = """
import os, sqlite3
DB = sqlite3.connect(os.environ["MY_DB"], isolation_level=None)
DB.executescript("create table pets (name primary key, age); insert into pets values ('Rex', 3), ('Tom', 5)")
def sql(query: str): DB.execute(query)
def add(pets: list[dict]): DB.executemany("insert into pets values (:name, :age)", pets)
"""


@slow
def test_where_arguments_cannot_tell_the_rows_decide():
    turns = """
    - {user: Rex is 4., calls: [sql: {query: update pets set age = 4 where name = 'Rex'}], reply: Done.}
    - {user: Add two., calls: [add: {pets: [{name: Bo, age: 1}, {name: Cy, age: 2}]}], reply: Done.}
    """
    dataset = own(WRITING, turns, {"sql": {"arguments": {"query": "ignored"}}}, sqlite={"env": "MY_DB"})

    def verdicts(query, *ages):
        batches = [
            ("add", {"pets": [{"name": name, "age": age}]}) for name, age in zip(("Cy", "Bo"), ages, strict=True)
        ]
        first, second = making(("sql", {"query": query})), making(*batches)
        run = tooltalk_sim.run(lambda turn: (first if len(turn.messages) == 2 else second)(turn), dataset=dataset)
        return [turn.success for turn in run.results[0].turns]

    assert verdicts("UPDATE pets SET age = age + 1 WHERE age = 3", 2, 1) == [True, True]
    assert verdicts("update pets set age = 4", 1, 2) == [False, False]


CLINIC = """
import os, sqlite3, uuid
from tooltalk_sim import ToolError
DB = sqlite3.connect(os.environ["MY_DB"], isolation_level=None)
DB.executescript('''
    create table visit_log (id integer primary key, line);
    create table visits (id integer primary key, code, patient);
    create table visit_tags (visit_id, tag);
    create table letters (about);
    insert into visits values (1, 'old', 'Ada');
''')

def book(patient: str):
    "Book a visit."
    code = str(uuid.uuid4())
    DB.execute("insert into visit_log (line) values (?)", (f"booked {code}",))
    number = DB.execute("insert into visits values (null, ?, ?)", (code, patient)).lastrowid
    if patient == "Di":
        raise ToolError("Di has no address to confirm it to.")
    return {"id": number, "code": code}

def tag(visit_id: int, tags: list[str]):
    "Tag a visit."
    DB.executemany("insert into visit_tags values (?, ?)", [(visit_id, tag) for tag in tags])

def peek():
    "Look at the diary."
    DB.execute("insert into visit_log (line) values ('read')")

def write(code: str):
    "Send a letter about a visit."
    DB.execute("insert into letters values (?)", (code,))
"""


@slow
def test_new_rows_are_known_by_what_they_hold_in_whatever_order_they_were_made():
    both = "book: {patient: Bo}, book: {patient: Cy}"
    turns = f"- {{user: Book., calls: [{both}, tag: {{visit_id: 2, tags: [urgent, fasting]}}], reply: Done.}}"
    dataset = own(CLINIC, turns, sqlite={"env": "MY_DB"})
    first_code = turn_calls(tooltalk_sim.run("reference", dataset=dataset))[0].result["code"]
    own(
        CLINIC,
        f"- {{user: Book., calls: [{both}, write: {{code: {first_code}}}], reply: Done.}}",
        sqlite={"env": "MY_DB"},
    )
    Path("own/case.yaml").rename("own/letter.yaml")
    own(CLINIC, turns, {"peek": {"kind": "lookup"}}, sqlite={"env": "MY_DB"})
    second_code = turn_calls(tooltalk_sim.run("reference", dataset=dataset, out="both"))[1].result["code"]
    bo, cy = (("book", {"patient": name}) for name in ("Bo", "Cy"))

    def tag(visit, *tags):
        return "tag", {"visit_id": visit, "tags": tags}

    paths = {
        "other order": (True, "case", cy, bo, tag(3, "urgent", "fasting")),
        "tags one by one": (True, "case", bo, cy, tag(2, "fasting"), tag(2, "urgent")),
        "tags on the other": (False, "case", cy, bo, tag(2, "urgent", "fasting")),
        "other order after a logged look": (True, "case", ("peek", {}), cy, bo, tag(3, "urgent", "fasting")),
        "the other after a logged look": (False, "case", ("peek", {}), cy, bo, tag(2, "urgent", "fasting")),
        "a refused call left a visit": (
            False,
            "case",
            bo,
            cy,
            ("book", {"patient": "Di"}),
            tag(2, "urgent", "fasting"),
        ),
        "a tag too few": (False, "case", bo, cy, tag(2, "urgent")),
        "a tag twice": (False, "case", bo, cy, tag(2, "urgent", "fasting"), tag(2, "urgent")),
        "letter in other order": (True, "letter", cy, bo, ("write", {"code": second_code})),
        "letter about the other": (False, "letter", cy, bo, ("write", {"code": first_code})),
    }
    with Path("attempts.jsonl").open("w") as file:
        for name, (_, conversation, *made) in paths.items():
            turn = {"index": 1, "calls": [{"name": n, "arguments": a} for n, a in made], "reply": "Done."}
            print(json.dumps({"id": name, "conversation": conversation, "turns": [turn]}), file=file)
    run = tooltalk_sim.score("attempts.jsonl", dataset=dataset)
    assert {result.id: result.success for result in run.results} == {name: path[0] for name, path in paths.items()}


GENERATING = """
import os, random, sqlite3, time, uuid
DB = sqlite3.connect(os.environ["MY_DB"], isolation_level=None)
DB.execute("pragma journal_mode = wal")
DB.execute("create table notes (id text primary key, number int, hash, made, day, expires, epoch, seen)")
DB.execute("create table log (line)")

async def add(title: str):
    "Add a note."
    key = str(uuid.uuid4())
    DB.execute(
        "insert into notes values (?, ?, ?, current_timestamp, date('now'), datetime('now', '+30 days'), ?, 0)",
        (key, random.randrange(10**6, 10**7), f"$2b${os.urandom(9).hex()}/{os.urandom(3).hex()}", int(time.time())),
    )
    DB.execute("insert into log values (?)", (random.random(),))
    return f"Created {title} at https://notes.example/{key} just now."

def show():
    "Show the notes."
    return [dict(zip(("id", "number", "made", "day", "expires", "epoch"), row))
            for row in DB.execute("select id, number, made, day, expires, epoch from notes")]

def mark(number: int):
    "Mark a note, and then fail."
    DB.execute("update notes set seen = 1 where number = ?", (number,))
    raise KeyError("too late")
"""


@slow
def test_whatever_is_generated_is_the_same_on_every_run_and_can_be_passed_back():
    turns = """
    - {user: Add one., calls: [add: {title: a}], reply: Done.}
    - {user: Add another., now: 2026-03-11 10:00:00, calls: [add: {title: b}, show], reply: Done.}
    """
    backend = {"sqlite": {"env": "MY_DB"}, "errors": "builtins:KeyError", "ignore": "log"}
    dataset = own(GENERATING, turns, {"show": {"kind": "lookup"}}, **backend)

    def marks(turn):
        for note in json.loads(turn.call("show")):
            turn.call("mark", {"number": note["number"]})
        return "Done."

    first, second = (tooltalk_sim.run("reference", dataset=dataset, out=out) for out in "ab")
    assert Path("a/snapshot.json").read_bytes() == Path("b/snapshot.json").read_bytes()
    assert (first.success_rate, first.results == second.results) == (1, True)
    added, shown = (call.result for call in turn_calls(first, 1))
    assert (shown[1]["id"] in added, shown[0]["id"] != shown[1]["id"]) == (True, True)
    assert [(note["made"], note["expires"], note["epoch"]) for note in shown] == [
        ("2026-03-10 09:00:00", "2026-04-09 09:00:00", 1773133200),
        ("2026-03-11 10:00:00", "2026-04-10 10:00:00", 1773223200),
    ]
    assert shown[0]["day"] == "2026-03-10"
    marked = tooltalk_sim.run(marks, dataset=dataset, out="c").results[0].turns[1].calls[-1]
    journal = map(json.loads, Path("c/journal.jsonl").read_text().splitlines())
    [entry] = [line["call"] for line in journal if line.get("call", {}).get("name") == "mark"]
    assert (marked.ok, [(c["before"]["seen"], c["after"]["seen"]) for c in entry["changes"]]) == (False, [(0, 1)])


TYPED = """
from __future__ import annotations
import contextlib, dataclasses, datetime, decimal, functools
from pydantic import BaseModel
class Line(BaseModel):
    price: decimal.Decimal
@dataclasses.dataclass
class Quote:
    total: decimal.Decimal
    weekday: int
@contextlib.contextmanager
def connection(): yield
def logged(function):
    return functools.wraps(function)(lambda *a, **k: function(*a, **k))
@logged
async def quote(lines: list[Line], day: datetime.date, untyped=1, *, note: str | None = None) -> Quote:
    return Quote(sum(line.price for line in lines) * untyped, day.weekday())
del logged
"""


def test_functions_get_their_arguments_as_their_types_say():
    world = tooltalk_sim.World(dataset=own(TYPED, "- {user: Hi., reply: Hi.}", sqlite={"env": "MY_DB"}))
    quoted = world.call("quote", lines=[{"price": 1.5}], day="2026-03-10", untyped=2, note=None)
    assert quoted.result == {"total": "3.0", "weekday": 1}
    assert "'day' must be a valid date" in world.call("quote", lines=[], day="Tuesday").error
    assert "no tool named 'connection'" in world.call("connection").error


DOCUMENT = """
openapi: 3.0.3
info: {title: Pets, version: 1}
servers: [{url: "https://pets.invalid/v2"}]
paths:
  /pets/{id}:
    put:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}}
        - {name: X-Api-Key, in: header, required: true, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
      responses: {200: {description: Echoed.}}
components:
  schemas:
    Pet: {type: object, properties: {born: {type: string, example: 2020-01-01}, age: {type: integer, minimum: 0}}}
"""
ECHOING = """
import http.server, json, os
class Handler(http.server.BaseHTTPRequestHandler):
    def do_PUT(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.send_response(int(self.path.rpartition("/")[2]))
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps([self.path, self.headers["x-api-key"], body]).encode())
http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""


@slow
def test_an_openapi_document_is_followed_but_never_to_its_own_host(monkeypatch):
    monkeypatch.setenv("PETS", "open-sesame")
    backend = {"functions": None, "openapi": "api.yaml", "start": "python mine.py", "headers": {"X-Api-Key": "$PETS"}}
    dataset = own(ECHOING, "- {user: Hi., reply: Hi.}", sqlite={"env": "MY_DB"}, **backend)
    Path("own/api.yaml").write_text(DOCUMENT)
    made = [("put_pets_id", {"id": status, "age": age}) for status, age in ((200, 3), (200, -1), (404, 3), (500, 3))]
    [turn] = tooltalk_sim.run(making(*made), dataset=dataset).results[0].turns
    assert turn.calls[0].result == ["/v2/pets/200", "[hidden]", {"age": 3}]
    assert ("less than the minimum" in turn.calls[1].error, turn.calls[2].error[:8]) == (True, "HTTP 404")
    assert (turn.success, "HTTP 500" in turn.error) == (None, True)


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
@pytest.mark.parametrize(
    ("backend", "message"),
    [
        ({"mcp": ["python", "-c", "exit('No licence.')"]}, "Its last output:\n  No licence"),
        ({"mcp": "no-such-program serve"}, "there is no program 'no-such-program'"),
        ({"mcp": "python -c 'import time; time.sleep(60)'", "start_timeout": 1}, "took over 1 s to start"),
        ({"openapi": "x.json", "start": "python -m uvicorn nothing:app"}, 'Could not import module "nothing"'),
        ({"functions": "bikes:TOOL"}, "Did you mean 'TOOLS'?"),
        (FUNCTIONS | {"sqlite": {"seed": "bikes.py", "env": "BIKES_DB"}}, "SQLite refuses the seed bikes.py"),
    ],
)
def test_a_back_end_that_will_not_start_gets_one_message(cli, backend, message):
    ran = cli("evaluate", "--dataset", bikes(SQLITE | backend), "--model", "silent")
    assert (ran.code, "world.yaml, line 1" in ran.stderr, message in ran.stderr) == (2, True, True), ran.stderr


@pytest.mark.parametrize(
    ("backend", "message"),
    [
        ({"functions": "bikes", "mcp": "x"}, "exactly one of"),
        ({"mcp": "http://127.0.0.1:1/mcp"} | SQLITE, "a running server would not use"),
        ({"mcp": "http://127.0.0.1:1/mcp", "start": "x"}, "address with $PORT"),
        ({"functions": "bikes", "sqlight": {}}, "Did you mean 'sqlite'?"),
        ({"mcp": "python 'x"}, "No closing quotation"),
        ({"schemas": "seed.sql"}, "is not valid JSON"),
    ],
)
def test_a_mistaken_section_is_refused_before_anything_starts(cli, backend, message):
    ran = cli("evaluate", "--dataset", bikes(backend), "--model", "silent")
    assert (ran.code, message in ran.stderr) == (2, True), ran.stderr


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


RECORDED = """\
user: ana
now: 2026-03-10 09:00:00
turns:
  - user: Is A1 paid?
    calls:
      - orders_get: {id: A1}
        returns: {id: A1, status: paid, cents: 500}
    reply: {text: It is paid., says: [paid]}
  - user: Refund it, as it broke.
    calls:
      - refund: {id: A1, reason: {text: It broke, says: [[broke, broken]]}}
        returns: {refund_id: R7}
      - orders_get: {id: A1}
        optional: true
        returns: {id: A1, status: refunded, cents: 500}
    reply: Refunded.
"""
GET, REFUND = ("orders_get", {"id": "A1"}), ("refund", {"id": "A1", "reason": "Arrived broken"})


@pytest.fixture
def recorded():
    def tool(name, *arguments):
        properties = {argument: {"type": "string"} for argument in arguments}
        return {
            "type": "function",
            "function": {"name": name, "parameters": {"type": "object", "properties": properties}},
        }

    Path("data").mkdir()
    Path("data/tools.json").write_text(json.dumps([tool("orders.get", "id"), tool("refund", "id", "reason")]))
    tools = "{orders_get: {kind: lookup}, refund: {arguments: {reason: text, id: any_case}}}"
    Path("data/world.yaml").write_text(f"backend: {{schemas: tools.json}}\ntools: {tools}")
    Path("data/refund.yaml").write_text(RECORDED)
    return lambda *made: tooltalk_sim.run(making(*made), dataset="data").results[0].turns[1]


def test_a_recorded_look_up_answers_as_it_did_before_or_after_the_action(recorded):
    turn = recorded(GET, REFUND, GET)
    assert [call.result.get("status", call.result) for call in turn.calls] == ["paid", {"refund_id": "R7"}, "refunded"]
    assert turn.success


@pytest.mark.parametrize(
    ("made", "success"),
    [([("refund", REFUND[1] | {"id": "a1"})], True), ([REFUND, REFUND], False), ([("refund", {"id": "A2"})], False)],
)
def test_a_recorded_action_is_compared_by_its_arguments(recorded, made, success):
    assert recorded(*made).success is success


def test_a_look_up_with_no_recording_is_never_invented(recorded):
    turn = recorded(("orders_get", {"id": "A2"}), REFUND)
    assert (turn.success, '{orders_get: {"id": "A2"}, optional: true, returns: ...}' in turn.error) == (None, True)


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


@slow
@pytest.mark.parametrize("source", ["bikes.py", "bikes_mcp.py", "bikes_api.py"])
def test_init_writes_a_dataset_that_runs(cli, monkeypatch, source):
    shutil.copytree(EXAMPLES / "bikes", "bikes", ignore=shutil.ignore_patterns("evals"))
    monkeypatch.chdir("bikes")
    assert "Confirm at line" in cli("init", source).stdout
    assert all(text in Path("evals/world.yaml").read_text() for text in ("env: BIKES_DB", "reason: text"))
    assert "says: [cargo]" in Path("evals/first.yaml").read_text()
    assert cli("evaluate", "--dataset", "evals", "--model", "reference").summary["success_rate"] == 1
    assert "already there" in cli("init", source).stderr


def test_init_knows_a_server_whose_import_is_indented():
    Path("server.py").write_text("try:\n    from mcp.server import FastMCP\nexcept ImportError:\n    pass\n")
    assert guessed_backend(InitSettings(source="server.py"))[0] == {"mcp": "python server.py"}


def test_init_takes_schemas_alone(cli, recorded):
    assert cli("init", "data/tools.json").code == 0
    assert cli("evaluate", "--dataset", "evals", "--model", "reference").summary["success_rate"] == 1


@slow
def test_a_chat_on_a_sandbox_is_saved_as_a_conversation(cli, endpoint, monkeypatch):
    def answer(request):
        if request.step or request.asked.startswith("Rent"):
            return says("Done.") if request.step else calls(*RENT)
        rental = json.loads(next(m for m in request.messages if m["role"] == "tool")["content"])
        return calls("cancel_rental", {"rental_id": rental["id"], "reason": "rain"})

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"/save\nRent B-1.\nCancel: rain.\n/save rain\n")))
    ran = cli("chat", "--dataset", dataset := bikes(), "--model", "m", "--base-url", endpoint(answer).url)
    assert ("nothing to save" in ran.stderr, "issues: rent_" in Path(dataset, "rain.yaml").read_text()) == (True, True)
    command = ("evaluate", "--dataset", dataset, "--conversation", "rain", "--model", "m", "--base-url")
    assert cli(*command, endpoint(answer).url).summary["success_rate"] == 1
    assert cli(*command, endpoint(in_order()).url, out="idle").summary["success_rate"] == 0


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
