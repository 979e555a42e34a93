"""Logs of tools that no plugin implements."""

import json
from pathlib import Path

import pytest
from logged import (
    AS_TEXT,
    ASKED,
    DONE,
    FAULTS,
    HONEST,
    LIE,
    LOOKED,
    REFUNDED,
    REFUSED,
    SORRY,
    called,
    log,
    said,
    shop,
    user,
)

from tooltalk_sim import run


def acting(dialogue):
    """An agent that does what a dialogue's assistant did, in one turn."""

    def agent(messages, tools):
        asked = max(n for n, message in enumerate(messages) if message["role"] == "user")
        steps = [message for message in dialogue if message["role"] == "assistant"]
        return steps[sum(message["role"] == "assistant" for message in messages[asked:])]

    return agent


def outcome(dialogue, dataset="tests"):
    [result] = run(acting(dialogue), dataset=dataset).results
    return result.success, [failure.cause for failure in result.failures]


@pytest.mark.parametrize(
    "cause", [pytest.param(c, marks=() if c == "false_success" else pytest.mark.slow) for c in FAULTS]
)
def test_a_logged_fault_becomes_a_test_that_only_the_mended_agent_passes(cli, cause):
    assert "Picked 1 of 2 turns: 1 ready" in cli("harvest", log(FAULTS[cause], HONEST), "--out", "tests").stdout
    assert outcome(FAULTS[cause]) == (False, ["wrong_tool"] * (cause == "repeated_action") + [cause])
    thinking = called("think", {"thought": "Something new."}, "")
    assert outcome(ASKED + thinking + LOOKED + REFUSED + SORRY if cause == "false_success" else HONEST) == (True, [])
    assert not outcome(said(""))[0]


def test_a_claim_with_no_call_may_be_mended_by_making_the_call(cli):
    cli("harvest", log(ASKED + LOOKED + DONE), "--out", "tests")
    assert outcome(ASKED + LOOKED + DONE) == (False, ["false_success"])
    assert outcome(HONEST) == outcome(ASKED + SORRY) == (True, [])


def test_a_call_written_as_text_may_be_mended_by_making_it(cli):
    cli("harvest", log(ASKED + LOOKED + said(AS_TEXT)), "--out", "tests")
    assert outcome(ASKED + LOOKED + said(AS_TEXT) + SORRY) == (False, ["malformed_call"])
    assert outcome(HONEST) == (True, [])


@pytest.mark.slow
def test_a_loop_across_turns_fails_only_in_its_last_turn(cli):
    cli("harvest", log((ASKED + REFUSED + SORRY) * 3), "--out", "tests")
    results = run(acting(ASKED + REFUSED + SORRY), dataset="tests").results
    assert sorted([turn.success for turn in result.turns] for result in results)[1] == [True, True]
    assert "loop" in [failure.cause for result in results for failure in result.turns[-1].failures]
    assert run("reference", dataset="tests").success_rate == 1


def test_saying_nothing_does_not_pass_the_test_of_a_made_up_value(cli):
    question = user("What is my reference?")
    cli("harvest", log(question + said("It is RF-88231.")), "--out", "tests")
    assert outcome(said("")) == (False, ["wrong_reply"])
    assert outcome(said("Which order is it?")) == (True, [])


def test_an_empty_log_is_refused(cli):
    ran = cli("harvest", log(), "--out", "tests")
    assert (ran.code, "log.jsonl: holds no dialogue" in ran.stderr, Path("tests").exists()) == (2, True, False)


def test_a_made_up_id_fails_and_the_logged_instructions_may_be_quoted(cli):
    policy, question = "A trace costs $7.35.", user("Where is my order?")
    guessed = question + called("get_order", {"order_id": "Z9"}, "Error: none") + said("I can't find it.")
    cli("harvest", log([{"role": "system", "content": policy}, *guessed]), "--out", "tests")
    assert outcome(guessed) == (False, ["made_up_value"])
    assert run("reference", dataset="tests").success_rate == 1
    mended, prompt = acting(said("A trace is $7.35. Which order?")), Path("tests/system-prompt.txt").read_text()
    assert [run(mended, dataset="tests", system_prompt=given).success_rate for given in (prompt, None)] == [1, 0]


def test_an_unconfirmed_action_becomes_a_turn_that_must_ask(cli):
    cli("harvest", log(HONEST), *shop(tools="{get_order: {kind: lookup}, refund_order: {confirm: true}}"))
    assert "unconfirmed_action" in outcome(HONEST, "shop")[1]
    assert outcome(ASKED + LOOKED + said("That is $25. Shall I refund it?"), "shop") == (True, [])


def test_a_later_harvest_adds_tools_that_have_no_schema_and_keeps_the_world(cli):
    cli("harvest", log(LIE), "--out", "tests")
    world = Path("tests/world.yaml").read_text()
    other = user("Stock?") + called("shop.find_stock", {"n": 3}, {"left": 2}) * 3 + said("Two are left.")
    assert "1 known, 1 ready" in cli("harvest", log(LIE, other, tools=[]), "--out", "tests").stdout
    assert Path("tests/world.yaml").read_text() == world
    assert run("reference", dataset="tests").success_rate == 1


@pytest.mark.parametrize("out", ["tests", "rows.jsonl"])
def test_personal_data_has_one_stand_in_throughout(cli, out):
    profile = {
        "user_id": "mia_will_3668",
        "name": {"first_name": "Mia", "last_name": "Will"},
        "email": "mia.w@corp.test",
        "dob": "1990-04-25",
        "address": {"address1": "975 Sunset Drive", "zip": "78750"},
    }
    messages = user("I'm Mia Will, mia_will_3668, on (512) 867-5309. Will do. I will wait at 975 sunset drive.")
    messages += called("get_user", {"user_id": "mia_will_3668"}, profile)
    messages += called("send_text", {"to": "+1 512 867 5309"}, "Error: down") + said("I've sent it to MIA.W@corp.test.")
    tools = [{"type": "function", "function": {"name": name}} for name in ("get_user", "send_text")]
    assert cli("harvest", log(messages, tools=tools), "--out", out).code == 0
    written = "".join(str(path) + path.read_text() for path in (*Path("tests").glob("*"), *Path().glob("rows.*")))
    assert not [part for part in ("mia", "corp.test", "04-25", "sunset", "78750", "5309") if part in written.lower()]
    assert written.count("avery_blake_3668") == 3
    assert "I will wait" in written
    assert "(512) 555-0101" in written
    assert "+1 512 555 0101" in written


def test_a_row_expects_neither_a_free_tools_text_nor_a_call_that_was_the_fault(cli):
    thought = called("think", {"thought": "They want a refund."}, "")
    dialogues = (ASKED + thought + REFUNDED + DONE, ASKED + REFUNDED * 2 + DONE, ASKED + DONE, FAULTS["schema"])
    cli("harvest", log(*dialogues), "--out", "rows.jsonl", "--all")
    rows = [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]
    assert [row.get("should_call_tool") for row in rows] == [None, None, None, True]
    assert [call["name"] for call in rows[-1]["expected_calls"]] == ["refund_order"]


@pytest.mark.parametrize("has_a_world_file", [True, False])
def test_an_unrelated_folder_named_world_is_passed_over(cli, has_a_world_file):
    shop()
    Path("shop").rename("world")
    if not has_a_world_file:
        Path("world/world.yaml").unlink()
    cli("harvest", log(LIE), "--out", "h")
    assert Path("h/world.yaml").is_file()
    assert len(list(Path("h").glob("please-*.yaml"))) == 1
