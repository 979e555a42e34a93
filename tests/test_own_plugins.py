"""A user's own tools."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from agents import following
from conftest import OFFICE
from fake_endpoint import calls, in_order

import tooltalk_sim

HEAD = "from typing import *\nfrom tooltalk_sim import *\n"
SHOP = ("--plugins", "shop", "--dataset", "shop")


def plugin(source, name="mine.py"):
    Path(name).write_text(HEAD + source)
    return name


@pytest.mark.slow
def test_a_new_plugin_runs_at_all_three_levels(cli):
    assert cli("new-plugin", "shop").code == 0
    tested = subprocess.run([sys.executable, "-m", "pytest", "-q", "shop"], capture_output=True, text=True)
    assert "2 passed" in tested.stdout
    assert json.loads(cli("call", "find_items", '{"name": "lamp"}', *SHOP).stdout)[0]["in_stock"] == 4
    assert cli("call", "ReserveItem", '{"item_id": "it-31", "quantity": 1}', *SHOP).code == 1
    assert cli("evaluate", *SHOP, "--model", "reference").summary["success_rate"] == 1
    assert "already there" in cli("new-plugin", "shop").stderr


def test_a_function_gives_its_schema(cli):
    source = '''
@action(needs_role="admin")
async def ship(to: Annotated[str, "Where."], ctx: Context, speed: Literal["slow", "fast"] = "slow",
               n: int | None = None):
    """Ship it.

    Args:
        speed (str): How
            fast.
    """
    return [to, speed, n, ctx.user]
'''
    [tool] = json.loads(cli("tools", "--json", "--plugins", plugin(source)).stdout)
    assert tool["function"] == {
        "name": "ship",
        "description": "Ship it.",
        "parameters": {
            "type": "object",
            "properties": {
                "to": {"type": "string", "description": "Where."},
                "speed": {"type": "string", "description": "How fast.", "enum": ["slow", "fast"], "default": "slow"},
                "n": {"type": "integer"},
            },
            "required": ["to"],
        },
    }
    assert "needs the admin role" in tooltalk_sim.World(plugins="mine.py").call("ship", to="Oslo").error
    world = tooltalk_sim.World(plugins="mine.py", role="admin", user="bo")
    assert world.call("ship", to="Oslo").result == ["Oslo", "slow", None, "bo"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("@lookup\ndef f() -> int: ...", "tool 'f': it has no description"),
        ("@lookup\ndef f(x):\n 'Doc.'", "the argument 'x' of f needs a type"),
        ("class F(Action):\n 'Doc.'", "needs a method `run(self, ctx)`"),
        ("@lookup\ndef f(x: Callable):\n 'Doc.'", "have no schema"),
        ("@lookup\ndef AddAlarm():\n 'Doc.'", "both have a tool named 'AddAlarm'"),
        ("x = 1", "defines no tool"),
        ("x = 1 / 0", "ZeroDivisionError: division by zero (mine.py, line 3)"),
        ("def (", "SyntaxError"),
    ],
)
def test_a_faulty_plugin_is_named_before_any_run(cli, source, message):
    ran = cli("evaluate", "--plugins", plugin(source), "--dataset", OFFICE, "--model", "silent")
    assert (ran.code, message in ran.stderr, ran.folder.exists()) == (2, True, False), ran.stderr


def test_a_clash_with_a_plugin_that_is_not_in_use_is_no_fault(cli):
    name = plugin("@lookup\ndef GetOrder():\n 'Mine.'\n return 7", "calendar_of_mine.py")
    assert cli("call", "GetOrder", "--plugins", name).stdout == "7\n"


@pytest.mark.parametrize("body", ["1 / 0", "float('nan')", "object()"])
def test_an_exception_in_a_tool_is_never_scored_against_the_model(body):
    name = plugin(f"@lookup\ndef f():\n 'Doc.'\n return {body}")
    run = tooltalk_sim.run(following(("f", {})), plugins=name, dataset=OFFICE, conversation="alarm")
    assert (run.complete, run.success_rate) == (False, None)
    assert "The tool f crashed" in run.results[0].turns[0].error


def test_tool_docs_rename_and_describe_and_the_scores_keep_the_own_names(endpoint, evaluate):
    Path("docs.yaml").write_text(
        "findalarms: {name: list_alarms}\nAddAlarm: {name: wake, description: Wakes., arguments: {time: When.}}"
    )
    tries = (
        calls("AddAlarm", {"time": "07:00:00"}),
        calls("DeleteAlarm", {"alarm_id": "x"}),
        calls("wake", {"time": "07:00:00"}),
    )
    server = endpoint(in_order(*tries))
    ran = evaluate(server, "--conversation", "alarm", "--tool-docs", "docs.yaml")
    tools = {tool["function"]["name"]: tool["function"] for tool in server.requests[0].body["tools"]}
    assert (tools["wake"]["description"], tools["wake"]["parameters"]["properties"]["time"]["description"]) == (
        "Wakes.",
        "When.",
    )
    assert "FindAlarms" not in str(server.requests[-1].body)
    made = [(call["name"], call["ok"]) for call in ran.results[0]["turns"][0]["calls"]]
    assert (made, ran.summary["success_rate"]) == ([("AddAlarm", False), ("DeleteAlarm", False), ("AddAlarm", True)], 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AddAlarn: x", "Did you mean 'AddAlarm'"),
        ("AddAlarm: {name: FindAlarms}", "must be unused"),
        ("- x", "must map"),
    ],
)
def test_bad_tool_docs_are_refused(cli, text, message):
    Path("docs.yaml").write_text(text)
    ran = cli("evaluate", "--dataset", OFFICE, "--model", "silent", "--tool-docs", "docs.yaml")
    assert (ran.code, message in ran.stderr) == (2, True)


NESTED = """
from decimal import Decimal
from pydantic import BaseModel, SecretStr
class Card(BaseModel):
    to: EmailAddress
    greeting: Text
@action
def send(fee: Decimal, cards: list[Card], pin: SecretStr, copies: int, signed_by: str | None):
    'Send.'
"""


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, None),
        ({"fee": 12.51}, "fee is 12.51, not 12.5"),
        ({"pin": "4321"}, "pin is"),
        ({"cards": [{"to": "bo@example.com", "greeting": "Happy birthday!"}]}, "cards[0].to is"),
        ({"cards": [{"to": "ana@example.com", "greeting": "Get well soon"}]}, "cards[0].greeting"),
    ],
)
def test_arguments_of_any_type_are_compared_by_their_meaning(conversation, change, reason):
    card = "{to: ana@example.com, greeting: Happy birthday}"
    call = f"send: {{fee: 12.50, cards: [{card}], pin: 1234, copies: 2, signed_by: null}}"
    dataset = conversation(f"- {{user: Wish Ana a happy birthday., calls: [{{{call}}}], reply: Sent.}}")
    cards = [{"to": "Ana@example.com", "greeting": "Hi Ana, happy birthday!"}]
    given = {"fee": 12.5, "cards": cards, "pin": "1234", "copies": 2.0, "signed_by": None} | change
    [result] = tooltalk_sim.run(following(("send", given)), plugins=plugin(NESTED), dataset=dataset).results
    assert result.success if reason is None else reason in result.failures[0].reason, result.failures


def test_each_folder_has_its_own_helpers_and_a_package_imports_as_one():
    for name, line in (
        ("a", "from _util import WORD"),
        ("b", "from _util import WORD"),
        ("c", "from ._util import WORD"),
    ):
        Path(f"kit_{name}").mkdir()
        Path(f"kit_{name}/_util.py").write_text(f"WORD = '{name}'")
        plugin(f"{line}\n@lookup\ndef get_{name}():\n 'Doc.'\n return WORD", f"kit_{name}/tools_{name}.py")
    Path("kit_c/__init__.py").touch()
    world = tooltalk_sim.World(plugins=["kit_a", "kit_b", "kit_c"])
    assert [world.call(f"get_{name}").result for name in "abc"] == ["a", "b", "c"]


CONSTRAINED = """
from datetime import date
from pydantic import BaseModel, Field
class Cat(BaseModel):
    kind: Literal["cat"]
class Dog(BaseModel):
    kind: Literal["dog"]
    title: str = Field(description="Its name.", min_length=2)
@action
def book(
    nights: Annotated[int, Field(ge=1, le=30)], code: Annotated[str, Field(pattern="^[A-Z]{3}$")], day: date,
    pet: Annotated[Cat | Dog, Field(discriminator="kind")], payer: str | None, tips: dict[str, int],
    room: int | str | None = None, guests: int = 2,
):
    'Book.'
"""


def test_the_model_is_shown_every_constraint(cli):
    [tool] = json.loads(cli("tools", "--json", "--plugins", plugin(CONSTRAINED)).stdout)
    shown = tool["function"]["parameters"]["properties"]
    assert shown.pop("pet")["oneOf"][1]["properties"] == {
        "kind": {"type": "string", "enum": ["dog"]},
        "title": {"type": "string", "description": "Its name.", "minLength": 2},
    }
    assert shown == {
        "nights": {"type": "integer", "minimum": 1, "maximum": 30},
        "code": {"type": "string", "pattern": "^[A-Z]{3}$"},
        "day": {"type": "string", "format": "date"},
        "payer": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "tips": {"type": "object", "properties": {}, "additionalProperties": {"type": "integer"}},
        "room": {"anyOf": [{"type": "integer"}, {"type": "string"}]},
        "guests": {"type": "integer", "default": 2},
    }


ALIASED = """
from pydantic import AliasChoices, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
class Payee(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)
    account_id: Id
    cover_note: Text
class Pay(Action):
    'Pay.'
    source: Id = Field(alias="from")
    cents: int = Field(validation_alias=AliasChoices("amount", "sum"), serialization_alias="total")
    pin: str = Field(exclude=True)
    payee: Payee
    def run(self, ctx): ...
"""
PAYMENT = {"from": "savings", "amount": 299, "pin": "a1", "payee": {"accountId": "B2", "coverNote": "March rent"}}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"payee": {"accountId": "B2", "coverNote": "The rent for March"}}, None),
        ({"from": "pension"}, "from is"),
        ({"amount": 29900}, "amount is 29900, not 299"),
        ({"pin": "b2"}, "pin is"),
        ({"payee": {"accountId": "Z9", "coverNote": "March rent"}}, "payee.accountId is"),
    ],
)
def test_an_argument_is_compared_under_the_name_that_the_model_sees(conversation, change, reason):
    dataset = conversation(f"- {{user: Pay the March rent., calls: [{{Pay: {json.dumps(PAYMENT)}}}], reply: Paid.}}")
    [result] = tooltalk_sim.run(following(("Pay", PAYMENT | change)), plugins=plugin(ALIASED), dataset=dataset).results
    assert result.success if reason is None else reason in result.failures[0].reason, result.failures
