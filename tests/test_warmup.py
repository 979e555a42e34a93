"""What a vendor's prefix cache sees. Order is read from the requests, so a slow machine cannot fail these."""

import os
import subprocess
import sys
import threading
from time import sleep

import pytest
from conftest import OFFICE
from fake_endpoint import perfect_model, refuses, says

LONG = ["--system-prompt", "Mind the rules. " * 300]


def counting(model):
    """Notes, for each request, how many had been answered when it came."""
    answered, seen = [], []

    def answer(request):
        seen.append(len(answered))
        sleep(0.05)
        answered.append(request)
        return model(request)

    return answer, seen


def test_one_request_is_answered_before_the_others_that_share_its_prefix_start(endpoint, evaluate, office):
    answer, answered_before = counting(perfect_model(office))
    ran = evaluate(endpoint(answer), *LONG, "--trials", 3)
    assert (ran.summary["success_rate"], answered_before.count(0)) == (1, 1)


def test_the_others_then_go_together_even_if_the_first_was_refused(endpoint, evaluate):
    together, first = threading.Barrier(3, timeout=20), [refuses(400, "content_filter")]

    def answer(request):
        if first:
            return first.pop()
        together.wait()
        return says("No.")

    assert evaluate(endpoint(answer), *LONG).summary["counts"]["turns_measured"] == 3


def test_a_slow_first_reply_is_not_waited_out(endpoint, evaluate, monkeypatch):
    monkeypatch.setattr("tooltalk_sim.play.warmup._LONGEST_WAIT_S", 0.01)
    together = threading.Barrier(4, timeout=20)
    server = endpoint(lambda request: (together.wait(), says("No."))[1])
    assert evaluate(server, *LONG, "--retries", 0).summary["complete"]


def test_trials_of_a_turn_are_kept_apart(endpoint, evaluate):
    server = endpoint(lambda request: says("No."))
    evaluate(server, "--trials", 2, "--concurrency", 1)
    asked = [request.asked for request in server.requests]
    assert any(asked[n] != asked[n + 1] and asked[n] in asked[n + 2 :] for n in range(len(asked) - 1))


@pytest.mark.slow
def test_a_prompt_only_grows_and_is_the_same_in_another_process(endpoint, evaluate, office):
    here, there = endpoint(perfect_model(office)), endpoint(perfect_model(office))
    evaluate(here, "--concurrency", 1)
    flags = ["--dataset", OFFICE, "--model", "m", "--base-url", there.url, "--concurrency", "1"]
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    subprocess.run([sys.executable, "-m", "tooltalk_sim.evaluate", *flags], env=environment, capture_output=True)
    assert [repr(request.body) for request in here.requests] == [repr(request.body) for request in there.requests]
    assert len({repr(request.body["tools"]) for request in here.requests}) == 1
    steps = [(last, this) for last, this in zip(here.requests, here.requests[1:], strict=False) if this.step]
    assert steps
    assert all(repr(this.messages[: len(last.messages)]) == repr(last.messages) for last, this in steps)
