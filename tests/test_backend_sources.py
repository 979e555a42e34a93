"""A user's functions, MCP server or HTTP API is used as it is, or refused with one message."""

from pathlib import Path

import pytest
from backend_datasets import FUNCTIONS, SQLITE, bikes, making, own

import tooltalk_sim

pytestmark = pytest.mark.usefixtures("nothing_is_left_behind")
slow = pytest.mark.slow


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
