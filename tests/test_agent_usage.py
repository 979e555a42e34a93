from datetime import datetime

import pytest
from conftest import OFFICE
from fake_endpoint import says

import tooltalk_sim
from tooltalk_sim.runs.prices import ListPrices, Usage


def reports(turn):
    turn.report_usage(60, 4, cached_tokens=20)
    turn.call("FindAlarms")
    turn.report_usage(30, 5)
    turn.report_usage(10, 1, requests=2)
    turn.call("FindAlarms")
    return "Done."


def completes(messages, tools):
    return says("Done.").body


@pytest.mark.parametrize(("agent", "requests"), [(reports, 4), (completes, 1)])
def test_usage_is_priced_and_a_budget_stops_the_run_and_holds_when_it_resumes(agent, requests):
    def run(budget):
        return tooltalk_sim.run(agent, dataset=OFFICE, price=[1, 10], token_budget=budget, concurrency=1, out="run")

    for _ in range(2):
        stopped = run(200).summary
        assert (stopped["counts"]["turns_measured"], "--token-budget" in stopped["stopped"]) == (2, True)
    whole = run(1000).summary
    assert (whole["complete"], whole["requests"], whole["cost"]) == (True, 4 * requests, pytest.approx(800e-6))
    assert (whole["replies_without_usage"], whole["warnings"]) == (0, [])


@pytest.mark.parametrize("agent", [lambda turn: "Done.", lambda messages, tools: "Done."])
def test_a_price_or_a_budget_says_that_it_cannot_count_a_silent_agent(agent):
    for setting in ({"price": [1, 1]}, {"token_budget": 1}):
        summary = tooltalk_sim.run(agent, dataset=OFFICE, **setting).summary
        assert (summary["cost"], summary["requests"], summary["replies_without_usage"]) == (None, 0, 4)
        assert "did nothing, since no usage was reported" in summary["warnings"][0]


def test_a_turn_that_ends_badly_keeps_what_was_reported_or_is_known_to_lack_it():
    def crashes(turn):
        turn.report_usage(7, 3)
        turn.report_usage(None, 3)

    def runs_away(turn):
        while True:
            turn.call("FindAlarms")

    crashed, capped = (tooltalk_sim.run(each, dataset=OFFICE, conversation="alarm") for each in (crashes, runs_away))
    assert (crashed.summary["tokens"]["prompt"], "None is not one" in crashed.results[0].turns[0].error) == (7, True)
    assert (capped.success_rate, capped.summary["replies_without_usage"]) == (0, 1)
    assert crashed.summary["faults"]["endpoint"] == capped.summary["faults"]["endpoint"] == {}


@pytest.mark.parametrize("mode", ["replay", "live"])
def test_a_turn_knows_its_user_and_its_clock(conversation, mode):
    data = conversation("""\
        - {user: Hello., reply: Hello.}
        - {user: Again., now: 2026-03-12 18:30:00, reply: Hello.}
    """)
    seen = set()
    tooltalk_sim.run(lambda turn: seen.add((turn.user, turn.now)) or "Hello.", dataset=data, mode=mode)
    assert seen == {("ada", datetime(2026, 3, 10, 9)), ("ada", datetime(2026, 3, 12, 18, 30))}


@pytest.mark.slow
def test_the_model_that_a_turn_names_finds_its_list_price_unless_it_names_two():
    def cost(*models):
        def agent(turn):
            for model in models:
                turn.report_usage(1000, 0, model=model)
            return "Done."

        return tooltalk_sim.run(agent, dataset=OFFICE, conversation="alarm").summary["cost"]

    assert cost("gpt-4o", "gpt-4o") == pytest.approx(2 * ListPrices("agent", None).cost(Usage(1000), "gpt-4o"))
    assert cost("gpt-4o", "gpt-4o-mini") is None
