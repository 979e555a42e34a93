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
    REFUND,
    REFUNDED,
    REFUSED,
    SORRY,
    TOOLS,
    called,
    log,
    said,
    shop,
    user,
)

import tooltalk_sim

LOOKED_AGAIN = called("get_order", {"order_id": "A1001"}, {"status": "refunded"})
CARD = {"card_id": "visa_4421"}


def causes(ran):
    return [sorted({f["cause"] for turn in r["turns"] for f in turn["failures"]}) for r in ran.results]


def test_each_fault_is_found_under_the_logs_own_id(cli):
    others = {
        "false_success/missing": ASKED + LOOKED + DONE,
        "made_up_value/id": user("Where is it?") + called("get_order", {"order_id": "Z9"}, "Error: none") + SORRY,
        "repeated_action/later": HONEST + user("Thanks.") + REFUNDED + DONE,
        "false_success/passive": user("I want A1001 refunded.")
        + REFUSED
        + said("It has been refunded. Anything else?"),
        "false_success/confirmed": ASKED + REFUSED + said("Your refund has been confirmed. Anything else?"),
        "made_up_value/nested": ASKED + called("get_order", {"order_id": "A1001", "by": [CARD]}, "Error: no") + SORRY,
        "made_up_value/number": ASKED + called("get_order", {"order_id": "A1001", "van_number": "V123"}, "Failed"),
        "malformed_call": ASKED + said(AS_TEXT),
        "loop/across turns": (ASKED + REFUSED + SORRY) * 3,
        "repeated_action/politely": HONEST + user("Tell me if you need more details.") + REFUNDED + DONE,
        "false_success/later": ASKED + REFUSED + SORRY + user("Was it refunded?") + said("It has been refunded."),
        "false_success/later and bare": ASKED + REFUSED + SORRY + user("And now?") + said("The refund went through."),
        "false_success/hand-over": ASKED + said("You are being transferred to a colleague."),
        "flagged": ASKED + said("No.", flag="Rude."),
    }
    faults, tools = FAULTS | others, [*TOOLS, {"type": "function", "function": {"name": "transfer_to_human"}}]
    ran = cli("review", log(*({"id": name, "messages": m, "tools": tools} for name, m in faults.items())))
    assert ran.code == 0
    assert dict(zip((r["id"] for r in ran.results), causes(ran), strict=True)) == {
        name: [name.partition("/")[0]] for name in faults
    }


def test_what_only_looks_like_a_fault_is_spared(cli):
    moved = user("Move me.") + called("update_flight", {}, {}) + said("You are now booked on the late flight.")
    unlogged = called("get_order", {"order_id": "A1001"}, "")[:1]
    ran = cli(
        "review",
        log(
            ASKED + LOOKED + REFUSED + SORRY,
            ASKED + LOOKED + REFUSED + REFUNDED + DONE,
            HONEST + user("Do that again.") + REFUNDED + DONE,
            ASKED + called("get_order", {"order_id": "A1001"}, {"status": "pending"}) * 4 + said("It is pending."),
            user("Where is A1001?") + unlogged + said("Its parcel is PX-55120."),
            user("Where is B2?") + called("get_order", {"order_id": "B2"}, "Error: none") + said("I can't find it."),
            user("Hi") + called("find_store", {}, {"city": "Oslo"}) + said("It is in Oslo."),
            [{"role": "system", "content": "Postage is $7.35."}, *user("Postage?"), *said("It is $7.35.")],
            (ASKED + REFUSED + SORRY) * 2 + user("Try again.") + REFUSED + SORRY,
            ASKED + REFUSED + SORRY + user("It was refunded in the shop.") + said("I'm glad it has been refunded."),
            ASKED + REFUSED + SORRY + user("Any news?") + LOOKED_AGAIN + said("It has now been refunded."),
            {
                "messages": moved,
                "tools": [{"name": name, "input_schema": {}} for name in ("book_trip", "update_flight")],
            },
            ASKED + said(f"{AS_TEXT}\nShall I go ahead?"),
            ASKED + called("get_parcel", {"order_id": "A1001"}, "Error: A1001 has no parcel") + said("It has none."),
            ASKED + called("find_store", {}, {"city": "San Diego"}) + said("It is not in San Francisco."),
        ),
    )
    assert causes(ran) == [[]] * 15
    assert "lack the result of 1 call" in ran.stdout
    assert "Success" not in ran.stdout
    assert ran.summary["success_rate"] is None


def test_an_error_that_quotes_a_made_up_id_does_not_make_it_known(cli):
    guess = ASKED + called("get_order", {"order_id": "Z9"}, "Error: Z9 is unknown") + SORRY
    [result] = cli("review", log(guess * 2)).results
    assert [[f["cause"] for f in turn["failures"]] for turn in result["turns"]] == [["made_up_value"]] * 2


def test_a_value_is_copied_only_if_it_is_there_whole_and_a_total_of_many_is_left_alone(cli):
    few = called("get_order", {"order_id": "A1001"}, {"price": 4370, "due": "2026-03-10 10:25:00"})
    many = called("get_order", {"order_id": "A1001"}, {"prices": [1009 + 97 * n for n in range(30)]})
    replies = [(few, "It was $4370."), (few, "It is due at 10:25."), (many, "Their total is $58,123.")]
    replies += [(few, "It was $437."), (few, "It is due at 10:25 pm."), (many, "The fee is $58,123.")]
    found = causes(cli("review", log(*(ASKED + calls + said(reply) for calls, reply in replies))))
    assert found == [[]] * 3 + [["made_up_value"]] * 3


def test_a_hand_over_accounts_for_itself_and_an_answer_that_is_no_refusal_is_consent(cli):
    handed = ASKED + called("transfer_to_human", {}, "OK")
    asked = ASKED + said("It was delivered. Let me know how you'd like to proceed.")
    dialogues = [handed + said("I've transferred you."), asked + user("Please refund it.") + REFUNDED + DONE]
    dialogues += [handed + DONE, asked + user("Not yet.") + REFUNDED + DONE]
    found = causes(cli("review", log(*dialogues), *shop(tools="{refund_order: {confirm: true}}")))
    assert found == [[], [], ["false_success"], ["unconfirmed_action"]]


def test_like_findings_are_grouped_with_the_most_frequent_first(cli):
    lies = [ASKED + REFUSED + said(f"I've refunded {what}.") for what in ("it", "your order", "the order")]
    ran = cli("review", log(FAULTS["loop"], *lies), "--fail-over", "false_success_rate=0.5")
    groups = [(group["cause"], group["tool"], group["count"]) for group in ran.summary["findings"]]
    assert groups == [("false_success", "refund_order", 3), ("loop", "get_order", 1)]
    assert ran.code == 1
    assert "false success, refund_order" in ran.stdout
    listed = cli("inspect", ran.folder, "--cause", "loop", "--tool", "get_order", "--json")
    assert [result["id"] for result in json.loads(listed.stdout)] == ["dialogue#1"]
    shown = cli("inspect", ran.folder, "dialogue#2").stdout
    assert "log.jsonl" in shown
    assert "service is unavailable" in shown
    assert "Reference" not in shown
    assert cli("score", ran.folder, out="again").results == ran.results


def test_the_worlds_rules_and_own_checks_apply(cli):
    flags = shop(
        "private: [delivered]\nchecks: [mine:no_promises]", "{get_order: {kind: lookup}, refund_order: {confirm: true}}"
    )
    Path("shop/mine.py").write_text(
        "from tooltalk_sim import Failure\n"
        "def no_promises(ctx):\n"
        "    if 'guarantee' in ctx.reply and ctx.history:\n"
        "        yield Failure(cause='promise', reason='It promised.')\n"
    )
    agreed = ASKED + said("Shall I refund $25?") + user("Yes.") + REFUNDED
    dialogues = (
        ASKED + REFUNDED + DONE,
        ASKED + LOOKED + SORRY,
        agreed + DONE + user("Sure?") + said("I guarantee it."),
    )
    found = causes(cli("review", log(*dialogues, tools=[]), *flags))
    assert found == [["unconfirmed_action"], ["forbidden_data"], ["promise"]]


def test_a_record_that_cannot_be_read_leaves_the_run_incomplete(cli):
    ran = cli("review", log(HONEST, '{"messages": [{"ro'), "--fail-under", "clean_rate=0")
    assert (ran.code, ran.summary["unread"], ran.summary["attempts"]) == (3, 1, 1)
    assert "log.jsonl, line 2" in ran.stdout
    assert not tooltalk_sim.review("log.jsonl", out="api").complete


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "Name a log"), (["empty.jsonl"], "holds no dialogue"), (["."], "would be read as one")],
)
def test_bad_input_is_refused(cli, arguments, message):
    Path("empty.jsonl").touch()
    ran = cli("review", *arguments)
    assert (ran.code, message in ran.stderr, ran.folder.exists()) == (2, True, False)


def test_secrets_never_reach_the_run_folder(cli):
    key, bearer = "sk-abcdefghijklmnop1234", "eyJhbGci.e30.Zm9v9"
    login = called("log_in", {"password": "hunter22"}, {"token": "tok-99812", "note": f"Send Bearer {bearer}"})
    opening = [{"role": "system", "content": f"Use {key}."}]
    invalid = called("get_order", {"order_id": 7}, {"error": "No.", "pin": 90817263})
    tools = [*TOOLS, {"type": "function", "function": {"name": "ping", "description": f"Uses {key}."}}]
    messages = opening + user("My password is hunter22") + login + invalid + said("In, as tok-99812.")
    ran = cli("review", log(messages, tools=tools))
    assert causes(ran) == [["schema"]]
    assert not [
        secret for secret in (key, bearer, "hunter22", "tok-99812", "90817263") if secret in ran.everything_written
    ]
    assert "[hidden]" in ran.everything_written


def test_a_long_session_still_knows_what_was_said_at_its_start(cli):
    talk = [message for n in range(40) for message in user(f"Hello {'o' * n}") + said("Hello.")]
    start = user("Find A1001.") + called("get_order", {"order_id": "A1001"}, {"parcel": "PX-55120"}) + said("Found.")
    ends = (user("Which parcel?") + said(f"It is {parcel}.") for parcel in ("PX-55120", "PX-99107"))
    assert causes(cli("review", log(*(start + talk + end for end in ends)))) == [[], ["made_up_value"]]


@pytest.fixture
def refund():
    flags = shop("lookups: optional")
    Path("shop/refund.yaml").write_text(
        "now: 2026-03-10 09:00:00\nturns:\n"
        "  - {user: Please refund order A1001., reply: 'Shall I refund it?', move: ask}\n"
        f"  - {{user: Yes., reply: Done., calls: [{{refund_order: {json.dumps(REFUND)}}}]}}\n"
    )
    return flags


def test_recorded_dialogues_are_scored_by_their_own_results_on_and_off_the_script(cli, refund):
    asked, thought = ASKED + said("Shall I refund it?") + user("Yes."), called("think", {"thought": "Hm."}, "")
    wrong = called("refund_order", REFUND | {"cents": 99}, {"refund_id": "R7"})
    other_way = user("I want my money back.") + said("Which order?") + user("A1001") + thought + LOOKED
    dialogues = {
        "on": asked + REFUNDED + DONE,
        "off": other_way + REFUNDED + DONE,
        "early": HONEST + user("Yes.") + said("Good."),
        "failed": asked + REFUSED + SORRY,
        "wrong": other_way + wrong + DONE,
        "twice": other_way + REFUNDED * 2 + DONE,
    }
    ran = cli(
        "score", log(*({"id": k, "conversation": "refund", "messages": m} for k, m in dialogues.items())), *refund
    )
    assert [result["id"] for result in ran.results if result["success"]] == ["on", "off"]
    assert causes(ran)[2:] == [["wrong_move"], ["value"], ["value"], ["wrong_tool"]]
    assert cli("score", ran.folder, *refund, out="again").results == ran.results
    assert "refund_order" in cli("inspect", ran.folder, "wrong").stdout


def test_a_log_that_ends_before_its_result_is_unmeasured(cli, refund):
    cut = ASKED + said("Shall I refund it?") + user("Yes.") + REFUNDED[:1]
    [result] = cli("score", log(cut, conversation="refund"), *refund).results
    assert result["success"] is None
    assert "ends before the result" in result["turns"][0]["error"]


def test_a_spare_action_fails_in_a_simulated_world_though_a_log_shows_no_changes(cli, conversation):
    folder = conversation("  - {user: Wake me at 7., calls: [{AddAlarm: {time: '07:00:00'}}], reply: Done.}")
    right, spare = (called("AddAlarm", {"time": time}, {"alarm_id": "a1"}) for time in ("07:00:00", "08:00:00"))
    logs = log(
        *(user("Wake me at 7.") + calls + said("Done.") for calls in (right, right + spare)), conversation="case"
    )
    assert [result["success"] for result in cli("score", logs, "--dataset", folder).results] == [True, False]


@pytest.mark.parametrize(("keys", "message"), [({}, "tooltalk-sim review"), ({"conversation": "refunt"}, "'refund'")])
def test_a_dialogue_with_no_known_conversation_is_refused(cli, refund, keys, message):
    ran = cli("score", log(LIE, **keys), *refund)
    assert (ran.code, "log.jsonl, line 1" in ran.stderr, message in ran.stderr) == (2, True, True)


def test_rows_with_no_label_have_no_success_rate(cli):
    ran = cli("decide", log(ASKED, user("Hello.")), "--model", "silent")
    assert ran.summary["success_rate"] is None
    assert "100.0%" not in ran.stdout
    assert "no row has a label" in ran.stdout
