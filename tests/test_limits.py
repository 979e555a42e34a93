"""Pacing, budgets and outages. Waits are checked only from below, so a slow machine cannot fail them."""

import threading
from random import Random
from time import sleep

import pytest
from fake_endpoint import HANG_UP, Response, completion, delta, events, in_order, perfect_model, refuses, says

TRANSIENT = [
    refuses(408, "timeout"),
    refuses(409, "conflict"),
    refuses(429, "slow down", {"retry-after": "0.01"}),
    refuses(500, "oops"),
    Response(b"<html></html>", 502),
    Response({"choices": None}),
    Response({"error": {"message": "upstream", "code": 503}}),
    events(delta(content="Hal")),
    events(delta(content="Hal"), {"error": {"message": "lost"}}),
    HANG_UP,
    "stall",
]


class Gauge:
    """Wraps an answer, and notes how many requests were in flight as each arrived."""

    def __init__(self, answer):
        self.answer, self.levels, self._now, self._lock = answer, [], 0, threading.Lock()

    def __call__(self, request):
        with self._lock:
            self._now += 1
            self.levels.append(level := self._now)
        sleep(0.02)
        with self._lock:
            self._now -= 1
        return self.answer(request, level)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_retries")
def test_a_flaky_endpoint_gives_the_same_results_as_a_clean_one(endpoint, evaluate, office):
    random, perfect = Random(5), perfect_model(office)

    def steady(request):
        return says("No idea.") if "When" in request.asked else perfect(request)

    def flaky(request):
        fault = random.choice(TRANSIENT) if random.random() < 0.2 else steady(request)
        return sleep(1.5) or HANG_UP if fault == "stall" else fault

    clean = evaluate(endpoint(steady), "--trials", 60, out="clean")
    troubled = evaluate(endpoint(flaky), "--trials", 60, "--request-timeout", 1, "--retries", 12)
    assert (troubled.code, troubled.summary["success_rate"]) == (0, 0.5)
    assert set(troubled.summary["faults"]["endpoint"]) == {
        "server_error",
        "rate_limit",
        "dropped",
        "no_output",
        "timeout",
    }
    assert troubled.results == clean.results


def test_concurrency_is_used_and_never_passed(endpoint, evaluate, monkeypatch):
    monkeypatch.setattr("tooltalk_sim.play.warmup._LONGEST_WAIT_S", 0)
    together = threading.Barrier(4, timeout=20)
    gauge = Gauge(lambda request, level: says("Hi"))
    evaluate(endpoint(lambda request: (together.wait(), gauge(request))[1]), "--trials", 3, "--concurrency", 4)
    assert (len(gauge.levels), max(gauge.levels)) == (12, 4)


def test_the_longest_turns_go_first(endpoint, evaluate):
    server = endpoint(in_order())
    evaluate(server, "--concurrency", 1)
    assert [server.requests[0].asked[:4], server.requests[-1].asked[:6]] == ["Push", "Thanks"]


@pytest.mark.usefixtures("quick_retries")
def test_concurrency_backs_off_on_429_and_recovers(endpoint, evaluate):
    gauge = Gauge(lambda request, level: refuses(429, "busy") if level > 2 and len(gauge.levels) < 80 else says("Hi"))
    ran = evaluate(endpoint(gauge), "--trials", 60, "--concurrency", 16)
    assert (ran.code, ran.summary["measured"]) == (0, 120)
    assert max(gauge.levels[55:75]) <= 5 < max(gauge.levels[-100:])


@pytest.mark.parametrize(
    "limited",
    [
        refuses(429, "wait", {"retry-after": "0.7"}),
        refuses(429, "Try again in 700ms."),
        refuses(429, "try again in 0.7s"),
    ],
)
def test_retry_after_is_obeyed(endpoint, evaluate, limited):
    server = endpoint(in_order(limited))
    evaluate(server, "--conversation", "alarm")
    assert server.requests[1].at - server.requests[0].at >= 0.7


def test_max_rpm_spaces_requests(endpoint, evaluate):
    server = endpoint(in_order())
    evaluate(server, "--max-rpm", 200)
    assert server.requests[-1].at - server.requests[0].at >= 2 * 0.3


def test_a_token_budget_stops_the_run_cleanly_and_a_larger_one_goes_on(endpoint, evaluate, office):
    server = endpoint(perfect_model(office))
    ran = evaluate(server, "--token-budget", 300, "--concurrency", 1)
    assert (ran.code, len(server.requests), "--token-budget" in ran.stderr) == (3, 3, True)
    assert (evaluate(server, "--token-budget", 300).code, len(server.requests)) == (3, 3)
    ran = evaluate(server, "--token-budget", 9000, "--price", "2,10")
    assert (ran.code, len(server.requests), ran.summary["success_rate"]) == (0, 8, 1)
    assert ran.summary["tokens"] == {"prompt": 800, "cached": 0, "completion": 80}
    assert ran.summary["cost"] == pytest.approx(0.0024)
    assert ran.summary["served_by"] == [{"model": "served-m", "provider": None, "replies": 8}]
    assert list(ran.summary["latency_s"]) == ["p50", "p90", "p99"]


@pytest.mark.usefixtures("quick_retries")
def test_an_unreachable_endpoint_gets_one_message(endpoint, evaluate):
    server = endpoint(in_order())
    server.close()
    ran = evaluate(server)
    assert (ran.code, ran.stdout, ran.summary["success_rate"]) == (3, "", None)
    assert f"{server.url} is not answering. The connection was refused." in ran.stderr


@pytest.mark.usefixtures("quick_retries")
def test_a_dead_endpoint_ends_the_run_long_before_every_item_has_used_its_retries(endpoint, evaluate):
    server = endpoint(lambda request: refuses(503, "down"))
    ran = evaluate(server, "--trials", 100, "--concurrency", 4)
    assert (ran.code, "is not answering" in ran.stderr) == (3, True)
    assert len(server.requests) < 300  # Of the 2,800 that the retries would allow.


@pytest.mark.usefixtures("quick_retries")
def test_one_item_that_always_fails_is_no_outage(endpoint, evaluate, office):
    perfect = perfect_model(office)
    ran = evaluate(endpoint(lambda r: refuses(500, "oops") if "Push" in r.asked else perfect(r)), "--concurrency", 1)
    assert [(result["status"], result["success"]) for result in ran.results] == [("scored", True), ("error", None)]
    assert [ran.summary[key] for key in ("success_rate", "success_rate_lower_bound", "stopped")] == [1, 0.5, None]
    assert "Success, unmeasured as failed" in ran.stdout


def test_a_measured_failure_stands_whatever_became_of_other_turns(endpoint, evaluate):
    ran = evaluate(endpoint(lambda r: says("", "content_filter") if "Thanks" in r.asked else says("No.")))
    assert (ran.code, ran.results[1]["status"], ran.results[1]["success"]) == (3, "scored", False)


@pytest.mark.parametrize(("ceiling", "warnings"), [(50, 1), (10**6, 0)])
def test_a_server_that_cuts_prompts_is_noticed(endpoint, evaluate, ceiling, warnings):
    def answer(request):
        usage = {"prompt_tokens": min(len(str(request.body)) // 4, ceiling)}
        return completion({"content": "Hi"}, "stop", usage=usage)

    assert len(evaluate(endpoint(answer), "--tools", "used").summary["warnings"]) == warnings


def test_a_dry_run_sends_and_writes_nothing(endpoint, evaluate):
    server = endpoint(in_order())
    ran = evaluate(server, "--dry-run", "--trials", 2, "--price", "1,1")
    assert (ran.code, server.requests, ran.folder.exists()) == (0, [], False)
    assert "4 attempts, 8 turns: about 16 requests" in ran.stdout
