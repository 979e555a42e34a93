"""A back end's real state is compared, whatever ids and times it generates."""

import json
from pathlib import Path

import pytest
from backend_datasets import FIND, RENT, bikes, making, own, turn_calls

import tooltalk_sim

pytestmark = pytest.mark.usefixtures("nothing_is_left_behind")
slow = pytest.mark.slow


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
