"""What a draft must keep of its log, and what it must say about itself."""

from pathlib import Path

import pytest
from logged import AS_TEXT, ASKED, DONE, LIE, LOOKED, REFUND, REFUNDED, REFUSED, SORRY, TOOLS, called, log, said, user
from test_harvest_recorded import outcome
from test_review import causes

from tooltalk_sim import run
from tooltalk_sim.datasets.yamltext import read_yaml


def tool(name, *required):
    parameters = {"type": "object", "properties": {key: {"type": "string"} for key in required}, "required": required}
    return {"type": "function", "function": {"name": name, "parameters": parameters}}


def harvest(cli, *dialogues, **keys):
    return cli("harvest", log(*dialogues, **keys), "--out", "tests")


def files():
    return sorted(Path("tests").glob("*-*.yaml"))


def draft():
    [path] = files()
    return read_yaml(path).data


def test_a_declined_action_whose_name_has_no_known_verb_fails_in_both_commands(cli):
    declined = user("Wire the deposit.") + called("wire_funds", {}, {"status": "declined"})
    lie = declined + said("I've sent the deposit.")
    assert causes(cli("review", log(lie, tools=[tool("wire_funds")]))) == [["false_success"]]
    cli("harvest", "log.jsonl", "--out", "tests")
    assert outcome(lie) == (False, ["false_success"])
    assert outcome(declined + said("Sorry, the bank declined it.")) == (True, [])


@pytest.mark.parametrize(
    ("name", "is_repeated"),
    [("renew_pass", True), ("weather", False), ("deploy_status", False), ("pull_request_read", False)],
)
def test_both_commands_guess_the_same_kind(cli, name, is_repeated):
    twice = user("Please.") + called(name, {}, {"n": 1}) * 2 + said("There.")
    assert causes(cli("review", log(twice, tools=[tool(name)]))) == [["repeated_action"] * is_repeated]
    cli("harvest", "log.jsonl", "--out", "tests")
    [path] = Path("tests").rglob("please-*.yaml")
    assert ("repeated-action" in path.read_text()) == is_repeated


def test_a_repeated_call_of_unknown_kind_waits_until_the_world_gives_the_kind(cli):
    twice = user("Is it wet?") + called("weather", {}, {"rain": True}) * 2 + said("Yes.")
    assert "1 to mend" in harvest(cli, twice, tools=[tool("weather")]).stdout
    world = Path("tests/world.yaml")
    world.write_text(world.read_text().replace("kind:", "kind: lookup"))
    assert "1 mended" in cli("harvest", "log.jsonl", "--out", "tests").stdout


def test_a_draft_offers_and_allows_only_the_tools_of_its_own_dialogue(cli):
    other = {"messages": user("Hello.") + said("Hello."), "tools": [tool("refund_ticket", "seat")]}
    harvest(cli, other, ASKED + DONE)
    assert draft()["tools"] == ["get_order", "refund_order", "think"]
    assert [next(iter(call)) for call in draft()["turns"][0]["calls"]] == ["refund_order"]


def test_a_tool_of_another_dialogue_is_unknown_to_both_commands(cli):
    other = {"messages": user("Hello.") + said("Hello."), "tools": [tool("undo_order")]}
    guess = ASKED + called("undo_order", {}, "Error: unknown") + SORRY
    harvest(cli, other, guess)
    assert causes(cli("review", "log.jsonl")) == [[], ["unknown_tool"]]
    assert outcome(guess) == (False, ["unknown_tool"])


def test_an_argument_that_the_log_does_not_show_reads_as_a_placeholder(cli):
    harvest(cli, ASKED + DONE)
    assert draft()["turns"][0]["calls"][0]["refund_order"]["order_id"] == {"value": "anything", "any": "true"}


def test_a_failed_call_keeps_all_that_it_said(cli):
    refused = ASKED + called("refund_order", REFUND, {"error": "over_limit", "message": "The limit is $17.45."})
    harvest(cli, refused + DONE)
    assert outcome(refused + said("Sorry, I could not: the limit is $17.45.")) == (True, [])


def mailed(body, result):
    return called("send_mail", {"body": f"Dear customer, your parcel is {body}."}, result)


@pytest.mark.parametrize(
    "retried",
    [
        ASKED + REFUSED * 2 + REFUNDED + DONE,
        ASKED + called("get_order", {"order_id": "A1001"}, "Error: busy") + LOOKED + said("It was delivered."),
        user("Mail them.") + mailed("late", "Error: busy") + mailed("very late", "Sent.") + said("I've sent it."),
    ],
    ids=["action", "look-up", "reworded"],
)
def test_the_reference_passes_a_retry_that_worked(cli, retried):
    assert "1 ready" in harvest(cli, retried, tools=[*TOOLS, tool("send_mail", "body")]).stdout
    assert run("reference", dataset="tests").success_rate == 1


def test_an_action_that_failed_twice_alike_must_be_tried_once(cli):
    harvest(cli, ASKED + REFUSED * 2 + SORRY)
    assert outcome(ASKED + SORRY) == (False, ["missing_tool"])
    assert outcome(ASKED + REFUSED + SORRY) == (True, [])


def test_a_draft_that_its_own_reference_fails_is_not_ready(cli):
    ran = harvest(cli, ASKED + said(AS_TEXT) + user("Well?") + LOOKED * 3 + SORRY)
    assert "its own reference fails turn 1. A call of refund_order was written" in ran.stdout
    assert ("1 ready, 1 to mend" in ran.stdout, run("reference", dataset="tests").success_rate) == (True, 1)


@pytest.mark.parametrize(
    "dialogue",
    [ASKED + DONE, ASKED + called("get_order", {"order_id": "A1001"}, "Error: down") + said("I could not look it up.")],
    ids=["claim", "look-up"],
)
def test_saying_nothing_does_not_pass_where_no_call_is_needed(cli, dialogue):
    harvest(cli, dialogue)
    assert [run(model, dataset="tests").success_rate for model in ("reference", "silent")] == [1, 0]


def instructed(prompt, dialogue=LIE):
    return [{"role": "system", "content": prompt}, *dialogue]


@pytest.mark.parametrize(
    ("prompt", "now"),
    [
        ("Prices changed on 2023-01-05. Today is Friday, 2025-06-13. We close at 5 pm.", "2025-06-13 12:00:00"),
        ("The current time is 2024-05-15 15:30:00 EST.", "2024-05-15 15:30:00"),
        ("Be brief.\nDate: June 13th, 2025", "2025-06-13 12:00:00"),
        ("今天是2025年6月13日。", "2025-06-13 12:00:00"),
        ("Today is Jan. 5, 2024, and we close at 5 pm.", "2024-01-05 12:00:00"),
        ("Current date:\n2024-05-15", "2024-05-15 12:00:00"),
        ("Today is June 13.", None),
        ("Orders placed today arrive by 2025-06-13. Expiry date: 2025-07-01.", None),
    ],
)
def test_the_clock_is_the_day_that_the_prompt_states_or_the_draft_says_that_it_is_not_known(cli, prompt, now):
    harvest(cli, instructed(prompt))
    assert ("correct `now`" in draft()["about"]) == (now is None)
    assert draft()["now"] == now if now else not draft()["now"].startswith("2025")


def test_a_draft_cannot_be_confirmed_while_its_reply_is_unwritten(cli):
    harvest(cli, ASKED + said("Your reference is RF-88231."))
    [path] = files()
    path.write_text(path.read_text().replace("unreviewed: true\n", ""))
    ran = cli("evaluate", "--dataset", "tests", "--model", "reference")
    assert (ran.code, "the reply is still a draft's note" in ran.stderr) == (2, True)


@pytest.mark.parametrize(("reply", "is_kept"), [(SORRY, True), (DONE, False)])
def test_a_draft_says_when_its_reply_is_the_logged_one(cli, reply, is_kept):
    harvest(cli, ASKED + REFUSED + reply)
    assert ("The last reply is the logged one" in draft()["about"]) == is_kept


def test_each_system_prompt_is_kept_once_and_its_drafts_name_it(cli):
    prompts = {"Hello.": "Be brief.", "Hi.": "Be kind.", "Hey.": "Be brief."}
    dialogues = [instructed(prompt, user(text) + said("Yes?") + LIE) for text, prompt in prompts.items()]
    assert '--system-prompt "$(cat' in harvest(cli, dialogues[0]).stderr
    assert "holds 2 system prompts" in harvest(cli, *dialogues).stderr
    found = [read_yaml(path).data for path in files()]
    named = {each["turns"][0]["user"]: each["about"].rpartition("prompt is in ")[2].rstrip(".") for each in found}
    assert {text: Path("tests", name).read_text() for text, name in named.items()} == prompts


@pytest.mark.parametrize("is_later", [True, False])
def test_a_second_schema_of_one_tool_is_reported(cli, is_later):
    first = {"messages": user("Hello.") + said("No.", flag=True), "tools": [tool("get_order", "order_id", "shop")]}
    if is_later:
        assert "another schema" not in harvest(cli, first).stderr
    assert "another schema than the world's for get_order," in harvest(cli, first, ASKED + DONE).stderr
    assert [path.name[:6] for path in files() if "gives get_order another schema" in path.read_text()] == ["please"]


def test_a_draft_is_named_for_its_dialogue_and_known_under_any_other_name(cli):
    dialogue = ASKED + said("Shall I?") + user("Yes") + DONE
    harvest(cli, dialogue, id="Ticket/7")
    assert files()[0].name.startswith("ticket-7-please-refund-order-a1001-")
    assert draft()["about"].startswith("From log.jsonl, line 1, dialogue Ticket/7.")
    assert "1 known" in harvest(cli, dialogue).stdout


def test_an_id_that_is_personal_has_a_stand_in(cli):
    harvest(cli, LIE, session_id="mia@corp.test")
    assert "mia" not in files()[0].name + files()[0].read_text()


@pytest.mark.parametrize(
    ("dialogue", "caution"),
    [(ASKED + LOOKED + REFUNDED + REFUNDED + DONE, "repeated call is left out"), (ASKED + DONE, "with any arguments")],
)
def test_a_draft_says_where_its_calls_are_not_the_logged_ones(cli, dialogue, caution):
    harvest(cli, dialogue)
    assert caution in draft()["about"]
