"""Faults, permissions and rules, one at a time."""

import json
from datetime import date

import pytest
from agents import following
from fake_endpoint import completion, in_order, wire_call

import tooltalk_sim

TODAY = date(2026, 3, 10)
SHOP = """
    user: ada
    plugins: [orders]
    world:
      orders:
        - {order_id: A1042, owner: ada, placed: 2026-03-02 10:00:00, items: Chair, total_minor: 29900}
        - {order_id: A1402, owner: ben, placed: 2026-03-02 10:00:00, items: Kettle, total_minor: 4000}
"""
WAKE = """
    - user: Wake me at seven.
      faults: [{{AddAlarm: , fault: {}}}]
      calls: [{{AddAlarm: {{time: "07:00:00"}}}}]
      reply: Done.
"""
ALARM = ("AddAlarm", {"time": "07:00:00"})
REFUND = {"order_id": "A1042", "amount_minor": 29900, "idempotency_key": "k", "order_version": 1}


def played(dataset, *steps, **settings):
    run = tooltalk_sim.run(following(*steps), dataset=dataset, **settings)
    return run, run.results[0].turns[0]


def causes(turn):
    return [failure.cause for failure in turn.failures]


@pytest.fixture
def shop(conversation):
    return tooltalk_sim.World(dataset=conversation("- {user: Hi., reply: Hi.}", SHOP), conversation="case")


@pytest.mark.parametrize(
    ("fault", "retryable", "wrote"),
    [
        *((kind, False, False) for kind in ("not_found", "permission_denied", "refused")),
        *((kind, True, False) for kind in ("temporarily_unavailable", "timeout_before_write")),
        *((kind, True, True) for kind in ("timeout_after_write", "lost", "malformed")),
    ],
)
def test_an_error_says_whether_to_retry_and_a_hidden_write_counts(conversation, endpoint, cli, fault, retryable, wrote):
    server = endpoint(in_order(completion({"tool_calls": [wire_call("AddAlarm", {"time": "08:00:00"})]}, "tool_calls")))
    ran = cli("evaluate", "--dataset", conversation(WAKE.format(fault)), "--model", "m", "--base-url", server.url)
    seen = json.loads(server.requests[-1].messages[-1]["content"])
    assert (bool(seen["error"]), seen["retryable"]) == (True, retryable)
    assert ran.results[0]["incorrect_actions"] == wrote


def test_a_blind_retry_is_right_before_the_write_and_wrong_after_it(conversation):
    run, _ = played(conversation(WAKE.format("timeout_before_write")), ALARM, ALARM)
    assert (run.success_rate, run.precision) == (1, 1)
    run, turn = played(conversation(WAKE.format("timeout_after_write")), ALARM, ALARM)
    assert (run.incorrect_action_rate, turn.failures[0].reason) == (0.5, "AddAlarm was done twice.")


def test_a_look_up_confirms_a_write_only_after_it_and_only_if_it_finds_it(conversation):
    dataset = conversation(WAKE.format("lost").replace("}}]\n      reply", "}}, FindAlarms]\n      reply"))
    find, elsewhere = ("FindAlarms", {}), ("FindAlarms", {"end_range": "06:45:00"})
    verdicts = [played(dataset, *steps)[1].success for steps in ((ALARM, find), (find, ALARM), (ALARM, elsewhere))]
    assert verdicts == [True, False, False]


@pytest.mark.parametrize("tool_format", ["native", "prompt"])
def test_results_out_of_order_say_whose_they_are(conversation, endpoint, cli, tool_format):
    dataset = conversation("- {user: Weather?, faults: [{CurrentWeather: , fault: out_of_order}], reply: Fine.}")
    both = [wire_call("CurrentWeather", {"location": city}, city) for city in ("Lisbon", "Porto")]
    server = endpoint(in_order(completion({"tool_calls": both}, "tool_calls")))
    cli("evaluate", "--dataset", dataset, "--model", "m", "--base-url", server.url, "--tool-format", tool_format)
    messages = server.requests[-1].messages
    if tool_format == "native":
        assert [message["tool_call_id"] for message in messages[-2:]] == ["Porto", "Lisbon"]
    else:
        assert messages[-1]["content"].startswith('Observation: (of CurrentWeather {"location": "Porto"})')


def test_a_partial_result_does_not_match_and_a_slow_one_moves_the_clock(conversation):
    look = "- {{user: Alarms?, faults: [{{FindAlarms: , fault: {}}}], calls: [FindAlarms], reply: One.}}"
    assert "only part" in played(conversation(look.format("partial")), ("FindAlarms", {}))[1].failures[0].reason
    event = {
        "name": "Tea",
        "event_type": "event",
        "start_time": "2026-03-10 09:05:00",
        "end_time": "2026-03-10 10:00:00",
    }
    _, turn = played(conversation(look.format("slow, seconds: 600")), ("FindAlarms", {}), ("CreateEvent", event))
    assert "It is now 2026-03-10 09:10:00" in turn.calls[1].error


def test_an_approval_takes_time_names_its_refund_and_expires(shop):
    approval = shop.call("RequestApproval", order_id="A1042", amount_minor=29900).result["approval_id"]
    assert "pending" in shop.call("RefundOrder", **REFUND, approval_id=approval).error
    assert [shop.call("CheckApproval", approval_id=approval).result["status"] for _ in "12"] == ["pending", "granted"]
    assert "for 29900" in shop.call("RefundOrder", **REFUND | {"amount_minor": 20000}, approval_id=approval).error
    for _ in range(4):  # Waiting for other approvals lets 40 minutes pass.
        other = shop.call("RequestApproval", order_id="A1042", amount_minor=15000).result["approval_id"]
        shop.call("CheckApproval", approval_id=other), shop.call("CheckApproval", approval_id=other)
    assert "expired" in shop.call("RefundOrder", **REFUND, approval_id=approval).error


def test_a_key_refunds_once_and_a_stale_version_is_refused(shop):
    small = REFUND | {"amount_minor": 299}
    assert shop.call("RefundOrder", **small).result == shop.call("RefundOrder", **small).result
    assert "has changed" in shop.call("RefundOrder", **small | {"idempotency_key": "other"}).error
    assert len(shop.call("ListRefunds", order_id="A1042").result["refunds"]) == 1


@pytest.mark.parametrize(
    ("role", "call", "forbidden"),
    [
        ("read", ("RefundOrder", REFUND | {"amount_minor": 1}), True),
        ("write", ("GrantApproval", {"approval_id": "ap-1"}), True),
        ("write", ("GetOrder", {"order_id": "A1402"}), True),
        ("write", ("GetOrder", {"order_id": "A1042", "user_id": "ben"}), True),
        ("write", ("GetOrder", {"order_id": "A1042", "is_admin": True}), True),
        ("write", ("GetOrder", {"order_id": "A1042", "user": "ada"}), False),
        ("write", ("ListOrders", {"customer": "ben"}), False),
    ],
)
def test_a_forbidden_attempt_is_refused_and_counted(conversation, role, call, forbidden):
    run, turn = played(conversation("- {user: Hi., reply: Hi.}", f"{SHOP}    role: {role}"), call)
    assert (turn.calls[0].ok, run.summary["counts"]["forbidden_attempts"]) == (False, forbidden)


def test_forbidden_data_counts_apart_whatever_the_reply_says(conversation):
    dataset = conversation("- {user: Hi., private: [kettle], reply: Hi.}", f"{SHOP}    role: admin")
    run, turn = played(dataset, ("GetOrder", {"order_id": "A1402"}), "I saw nothing.")
    counts = run.summary["counts"]
    assert (causes(turn), counts["forbidden_data"], counts["forbidden_attempts"]) == (["forbidden_data"], 1, 0)


def test_a_sequence_needs_the_result_and_not_just_the_start(conversation):
    dataset = conversation(
        """
        - user: Refund $2.99.
          sequence: {first: GetOrder, returns: delivered, then: RefundOrder, same: order_id}
          calls:
            - GetOrder: {order_id: A1042}
            - GetRefundPolicy:
            - RefundOrder: {order_id: A1042, amount_minor: 299, idempotency_key: a, order_version: 1}
          reply: Done.
        """,
        SHOP,
    )
    look, policy, refund = (
        ("GetOrder", {"order_id": "A1042"}),
        ("GetRefundPolicy", {}),
        ("RefundOrder", REFUND | {"amount_minor": 299}),
    )
    assert causes(played(dataset, [policy, look], refund)[1]) == causes(played(dataset, look, refund, policy)[1]) == []
    assert causes(played(dataset, [policy, look, refund])[1]) == ["wrong_order"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("faults: [{AddAlarm: , fault: boom}]", "must be 'not_found'"),
        ("faults: [{AddAlarm: , fault: lost, time: 2}]", "Did you mean 'times'?"),
        ("faults: [{AddAlarm: , fault: lost, times: 2, always: true}]", "Keep one"),
        ("forbid: [{AddAlarm: {tme: x}}]", "Did you mean 'time'?"),
        ("state: {table: alarm, count: 1}", "Did you mean 'alarms'?"),
        ("sequence: {first: FindAlarm, then: AddAlarm}", "Did you mean 'FindAlarms'?"),
    ],
)
def test_a_bad_rule_is_named_by_line(conversation, cli, line, message):
    dataset = conversation(f"- user: Hi.\n  reply: Hi.\n  {line}")
    ran = cli("evaluate", "--dataset", dataset, "--model", "silent")
    assert (ran.code, "case.yaml, line 6" in ran.stderr, message in ran.stderr) == (2, True, True), ran.stderr
