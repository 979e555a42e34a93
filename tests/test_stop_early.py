"""`--stop-early`: how often it is wrong, what it plays, and how it ends."""

import threading
from collections import Counter
from random import Random
from statistics import median
from xml.etree import ElementTree

import pytest
from fake_endpoint import in_order, judging, perfect_model, refuses, says

from tooltalk_sim.scoring.rates import Gate
from tooltalk_sim.scoring.sequential import gate_tests, random_order

SUCCESS = Gate("conversations", "under", "success_rate", 0.6)
EARLY = ("--trials", 40, "--fail-under", "success_rate=0.6", "--stop-early")


def attempt(passed, turns=1):
    counts = {"turns": turns, "turns_measured": turns, "turns_passed": turns * passed}
    return Counter(measured=1, passed=passed, **counts)


def clustered(conversations, trials, passes, chance):
    """A whole run with just that many passes, in which most conversations always pass or always fail."""
    ease = [chance.gauss() for _ in range(conversations)]
    luck = [each + chance.gauss(sigma=0.2) for each in ease for _ in range(trials)]
    bar = sorted(luck)[-passes]
    return [attempt(each >= bar) for each in luck]


def verdict(gates, run, seed, most_turns=1):
    """The gates' verdicts and the attempts that they took. What is left open is left to the whole run."""
    tests = gate_tests(gates, len(run), most_turns)
    for count, place in enumerate(random_order(len(run), seed), 1):
        for test in tests:
            test.add(run[place])
        if all(test.is_met is not None for test in tests):
            return [test.is_met for test in tests], count
    return None, len(run)


def wrong_share(conversations, trials, passes, runs):
    chance, attempts, wrong, taken = Random(passes), conversations * trials, 0, []
    for seed in range(runs):
        met, count = verdict([SUCCESS], clustered(conversations, trials, passes, chance), seed)
        wrong += met == [passes < 0.6 * attempts]
        taken.append(count)
    print(f"\n{passes} of {conversations} x {trials} pass: {wrong / runs:.1%} wrong, median {median(taken)} attempts")
    return wrong / runs, median(taken)


@pytest.mark.parametrize("passes", [59, 60])
def test_it_is_seldom_wrong_just_beside_the_gate(passes):
    assert 0 < wrong_share(25, 4, passes, runs=200)[0] <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize(
    ("conversations", "trials", "passes"),
    [*((50, 4, passes) for passes in (60, 100, 119, 120, 140, 160, 190)), (20, 25, 299), (20, 25, 300)],
)
def test_it_is_wrong_at_most_one_time_in_twenty(conversations, trials, passes):
    wrong, taken = wrong_share(conversations, trials, passes, runs=2000)
    assert wrong <= 0.05
    assert taken <= 50 or abs(passes / conversations / trials - 0.6) < 0.15


@pytest.mark.slow
def test_two_gates_share_the_risk_where_the_long_conversations_fail():
    run = [attempt(True)] * 160 + [attempt(False, turns=6)] * 40
    gates = [
        Gate("conversations", "under", "success_rate", 0.8),
        Gate("conversations", "over", "turn_success_rate", 0.399),
    ]
    wrong = 0
    for seed in range(2000):
        tests = gate_tests(gates, len(run), 6)
        for place in random_order(len(run), seed):
            for test in tests:
                test.add(run[place])
        wrong += tests[0].is_met is False or tests[1].is_met is True
    print(f"\nTwo gates: {wrong / 2000:.1%} wrong")
    assert wrong / 2000 <= 0.05


def test_one_failure_settles_a_gate_that_allows_none():
    gate = Gate("conversations", "under", "success_rate", 1)
    run = [attempt(True)] * 99 + [attempt(False)]
    assert verdict([gate], run, 0) == ([False], random_order(100, 0).index(99) + 1)


def test_what_is_unmeasured_settles_nothing():
    assert verdict([SUCCESS], [Counter(turns=1)] * 70 + [attempt(True)] * 30, 0) == (None, 100)


def test_a_clear_pass_stops_says_so_and_can_be_played_to_the_end(endpoint, evaluate, office, tmp_path):
    server = endpoint(perfect_model(office))
    ran = evaluate(server, *EARLY, "--junit", tmp_path / "junit.xml")
    early, measured, sent = ran.summary["stopped_early"], ran.summary["measured"], len(server.requests)
    assert (ran.code, ran.summary["complete"], early["gates"][0]["met"]) == (0, False, True)
    assert early["settled_after"] <= measured < 35
    assert f"settled after {early['settled_after']} of 80 attempts" in ran.summary["stopped"] in ran.stderr
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    assert (suite.get("errors"), suite.get("skipped"), len(suite.findall("*/skipped"))) == (
        "0",
        str(80 - measured),
        80 - measured,
    )
    assert (evaluate(server, *EARLY).summary["stopped_early"], len(server.requests)) == (early, sent)
    whole = evaluate(server, *EARLY[:-1])
    assert (whole.code, whole.summary["complete"], whole.summary["stopped"]) == (0, True, None)
    assert len(server.requests) == 40 * 8


def test_a_slow_attempt_is_waited_for_and_those_played_are_the_first_drawn(endpoint, evaluate):
    others_done = threading.Event()

    def answer(request):
        if any(request is each for each in server.requests[1:2]):  # The very first is the one that warms the cache.
            others_done.wait(20)
        elif len(server.requests) >= 25:
            others_done.set()
        return says("No.")

    server = endpoint(answer)
    ran = evaluate(server, *EARLY, "--concurrency", 64, "--order-seed", 7)
    played = [ran.results[place]["status"] == "scored" for place in random_order(80, 7)]
    assert (ran.code, "Gate not met" in ran.stderr) == (1, True)
    assert played == sorted(played, reverse=True)
    assert ran.summary["stopped_early"]["settled_after"] <= sum(played) < 30
    assert len(server.requests) == ran.summary["counts"]["turns_measured"]


def test_a_budget_ends_it_as_any_run(endpoint, evaluate):
    ran = evaluate(endpoint(in_order()), *EARLY, "--concurrency", 64, "--token-budget", 1)
    assert (ran.code, ran.summary["stopped_early"], "Raise --token-budget" in ran.stderr) == (3, None, True)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "code"), [("no", 0), ("yes", 1)])
def test_the_judge_is_heard_before_an_attempt_counts(endpoint, evaluate, office, answer, code):
    def reworded(request):
        reply = perfect_model(office)(request)
        text = reply.body["choices"][0]["message"]["content"]
        return says(f"{text} Take care.") if text else reply

    judge = endpoint(judging(answer))
    ran = evaluate(endpoint(reworded), *EARLY, "--judge-model", "j", "--judge-base-url", judge.url)
    assert (ran.code, ran.summary["success_rate"], bool(ran.summary["stopped_early"])) == (code, 1 - code, True)


def test_a_judge_that_fails_stops_the_run(endpoint, evaluate):
    judge = endpoint(lambda request: refuses(401, "bad key"))
    server = endpoint(lambda request: says(f"I have done as you said: {request.asked}"))
    ran = evaluate(server, *EARLY, "--judge-model", "j", "--judge-base-url", judge.url)
    assert (ran.code, ran.summary["stopped_early"], "bad key" in ran.stderr) == (3, None, True)
    assert len(server.requests) <= 20 * 3


@pytest.mark.slow
def test_decision_rows_stop_too(cli):
    ran = cli("decide", "--model", "reference", "--fail-under", "success_rate=0.5", "--stop-early")
    assert (ran.code, ran.summary["measured"] < 12 < ran.summary["attempts"]) == (0, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--stop-early"], "needs a gate"),
        (["--stop-early", "--fail-under", "precision=0.5"], "cannot settle precision"),
        (["--stop-early", "--fail-over", "cost=1"], "Use --max-cost"),
        (["--order-seed", 1], "order of --stop-early"),
    ],
)
def test_what_cannot_be_settled_is_refused(endpoint, evaluate, flags, message):
    ran = evaluate(endpoint(in_order()), *flags)
    assert (ran.code, ran.folder.exists(), message in ran.stderr) == (2, False, True)
