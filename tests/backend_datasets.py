"""Datasets on small back ends, and agents that use them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from textwrap import dedent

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
