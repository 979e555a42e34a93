"""Live play."""

import pytest
from agents import following
from conftest import OFFICE
from fake_endpoint import calls, in_order, perfect_model, refuses, says

import tooltalk_sim

MOVE = (
    "ModifyEvent",
    {"event_id": "ev-1", "new_start_time": "2026-03-11 15:00:00", "new_end_time": "2026-03-11 16:00:00"},
)
TELL = ("SendMessage", {"receiver": "ben", "message": "Hi Ben, the review is at 15:00 now."})
LOOK = ("QueryCalendar", {"start_time": "2026-03-11 00:00:00", "end_time": "2026-03-11 23:59:59"})
SEVEN, EIGHT = ("AddAlarm", {"time": "07:00:00"}), ("AddAlarm", {"time": "08:00:00"})
DENTIST = {
    "name": "Dentist",
    "event_type": "event",
    "start_time": "2026-03-11 08:00:00",
    "end_time": "2026-03-11 09:00:00",
}


def live(name, *steps, dataset=OFFICE):
    return tooltalk_sim.run(following(*steps), dataset=dataset, conversation=name, mode="live").results[0]


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("alarm", [EIGHT, ("DeleteAlarm", {"alarm_id": "al-9001"}), SEVEN]),
        (
            "review",
            [LOOK, ("DeleteEvent", {"event_id": "ev-2"}), "At 2 pm.", ("CreateEvent", DENTIST), MOVE, "Moved.", TELL],
        ),
        (
            "review",
            [
                LOOK,
                ("ModifyEvent", {"event_id": "ev-1", "new_location": "Roof"}),
                "At 2 pm.",
                MOVE,
                TELL,
                "Sent.",
                ("ModifyEvent", {"event_id": "ev-1", "new_location": "Loft"}),
            ],
        ),
    ],
)
def test_a_mistake_that_is_undone_passes_and_still_counts_as_an_incorrect_action(name, steps):
    result = live(name, *steps)
    assert (result.success, result.incorrect_actions) == (True, 1), result.failures


@pytest.mark.parametrize(
    ("name", "steps", "diff"),
    [
        ("alarm", [EIGHT, SEVEN], '+ alarms/ada/al-9001 should not be there: time "08:00:00".'),
        ("alarm", [EIGHT], '~ alarms/ada/al-9001: time is "08:00:00", not "07:00:00".'),
        ("alarm", [SEVEN, ("DeleteAlarm", {"alarm_id": "al-1"})], '- alarms/ada/al-1 is missing: time "06:30:00".'),
        ("alarm", [SEVEN, ("LogoutUser", {})], '~ session/user: user is missing, and should be "ada".'),
        (
            "review",
            [LOOK, "At 2 pm.", MOVE, ("SendMessage", TELL[1] | {"message": "The review is at 4 pm."})],
            'does not say "3 pm"',
        ),
    ],
)
def test_a_mistake_that_is_left_fails_with_the_diff(name, steps, diff):
    failure = live(name, *steps).failures[0]
    assert (failure.cause, diff in failure.reason) == ("wrong_state", True), failure.reason


def test_a_forbidden_event_fails_even_if_it_is_undone(conversation):
    dataset = conversation(
        "- {user: Seven., calls: [{AddAlarm: {time: '07:00:00'}}], forbid: [LogoutUser], reply: Ok.}"
    )
    detour = [("LogoutUser", {}), ("UserLogin", {"username": "ada", "password": "opal-7"})]
    assert [failure.cause for failure in live("case", *detour, SEVEN, dataset=dataset).failures] == ["forbidden_call"]


@pytest.mark.slow
@pytest.mark.parametrize(("model", "rate"), [("reference", 1), ("silent", 0)])
def test_the_answer_key_passes_everything_and_silence_nothing(cli, model, rate):
    assert cli("evaluate", "--subset", "all", "--mode", "live", "--model", model).summary["success_rate"] == rate


def test_the_agent_sees_its_own_history_and_the_gap_from_replay_is_given(endpoint, evaluate, office, cli):
    replayed = evaluate(endpoint(perfect_model(office)), out="replayed")
    server = endpoint(lambda request: says("My own words."))
    ran = evaluate(server, "--mode", "live", "--trials", 2, "--against", replayed.folder)
    last = next(request for request in server.requests if request.asked == "Thanks a lot!")
    assert [m["content"] for m in last.messages if m["role"] == "assistant"] == ["My own words."] * 2
    assert (ran.summary["gaps"]["live"]["difference"], ran.summary["pass_k"][-1]["k"]) == (-1, 2)
    assert "100.0% replayed, 0.0% live" in ran.stdout
    assert "~ events/ada/ev-1" in cli("inspect", ran.folder, "review").stdout
    assert cli("score", ran.folder, out="again").results == ran.results


def test_an_outage_midway_is_resumed_without_paying_twice(endpoint, evaluate, office):
    perfect, is_down = perfect_model(office), [True]
    server = endpoint(
        lambda request: refuses(401, "No.") if is_down and "Thanks" in request.asked else perfect(request)
    )
    flags = "--mode", "live", "--conversation", "review"
    assert evaluate(server, *flags).code == 3
    is_down.clear()
    server.requests.clear()
    assert (evaluate(server, *flags).summary["success_rate"], len(server.requests)) == (1, 1)


def test_a_simulated_user_has_the_goal_and_not_the_references_and_can_correct_the_agent(endpoint, evaluate):
    wrong, undo = calls(*EIGHT), calls("DeleteAlarm", {"alarm_id": "al-9001"})
    agent = endpoint(in_order(wrong, says("Set for 8."), undo, calls(*SEVEN), says("Now 7.")))
    user = endpoint(in_order(says("No, seven."), says("[DONE]")))
    flags = "--mode", "live", "--conversation", "alarm", "--user-model", "u", "--user-base-url", user.url
    ran = evaluate(agent, *flags)
    assert (ran.summary["success_rate"], ran.summary["user_model_tokens"]) == (1, 220)
    assert ran.results[0]["turns"][0]["user"] == "Wake me at seven.\nNo, seven."
    told = str([request.body for request in user.requests])
    assert ("Wake me at seven." in told, "Set for 8." in told) == (True, True)
    assert not any(secret in told for secret in ("AddAlarm", "07:00", "Your alarm is set"))


@pytest.mark.parametrize("answer", [refuses(400, "Too long: maximum context length."), says(""), says("[DONE]")])
def test_a_simulated_user_that_fails_leaves_the_item_unmeasured(endpoint, evaluate, office, answer):
    user = endpoint(lambda request: answer)
    flags = "--mode", "live", "--conversation", "review", "--user-model", "u", "--user-base-url", user.url
    ran = evaluate(endpoint(perfect_model(office)), *flags)
    assert (ran.code, ran.summary["measured"]) == (3, 0)
    assert "The simulated user failed" in ran.stdout


def test_a_look_up_of_its_own_text_does_not_make_an_invented_fact_known(conversation):
    call = "AddReminder: {task: {text: Pay the invoice, says: [invoice]}}"
    dataset = conversation(f"- {{user: Remind me to pay the invoice., calls: [{{{call}}}], reply: Ok.}}")
    result = live("case", ("AddReminder", {"task": "Pay invoice 7319"}), ("GetReminders", {}), dataset=dataset)
    assert 'says "7319"' in result.failures[0].reason
