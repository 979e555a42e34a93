"""What a run costs, and the limits and gates on that."""

import socket
import sys
from datetime import UTC, datetime

import pytest
from conftest import OFFICE
from fake_endpoint import HANG_UP, Response, completion, in_order, perfect_model, says

from tooltalk_sim.runs.bill import Bill
from tooltalk_sim.runs.entries import Exchange
from tooltalk_sim.runs.prices import ListPrices, Usage

OPENAI, ANTHROPIC = "https://api.openai.com/v1", "https://api.anthropic.com/v1"
A_REQUEST = 100 * 2 / 1e6 + 10 * 10 / 1e6
PRICE = ("--price", "2,10")


@pytest.fixture
def at_openai(monkeypatch):
    """Has the loopback server's requests priced as OpenAI's."""

    def listed(given, model, base_url, extra_body):
        return ListPrices(model, OPENAI, extra_body)

    monkeypatch.setattr("tooltalk_sim.runner.spending.pricing_of", listed)


def test_list_prices_need_no_network_and_count_the_cache(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    usage = Usage(10_000, cached=8000, written=1000, completion=500)
    by_hand = (1000 * 3 + 8000 * 0.3 + 1000 * 3.75 + 500 * 15) / 1e6
    assert ListPrices("claude-sonnet-4-6", ANTHROPIC).cost(usage) == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("model", "url"),
    [
        ("gpt-4o", "http://localhost:8000/v1"),
        ("gpt-4o", "https://llm.example.com/v1"),
        ("no-such-model", OPENAI),
        ("gemma-3", "https://generativelanguage.googleapis.com/v1beta"),
    ],
)
def test_a_price_that_is_not_listed_is_unknown(model, url):
    assert ListPrices(model, url).cost(Usage(1000)) is None


def test_a_deployment_or_an_agent_is_priced_by_the_model_that_answered():
    usual = ListPrices("gpt-4o", OPENAI).cost(Usage(1000))
    assert ListPrices("prod", "https://ours.openai.azure.com/openai/v1").cost(Usage(1000), "gpt-4o") == usual
    assert ListPrices("python:gpt:agent", None).cost(Usage(1000), "gpt-4o") == usual
    assert ListPrices("gpt-4o", OPENAI, {"service_tier": "priority"}).cost(Usage(1000)) > usual


def test_a_bill_is_the_sum_of_its_requests_across_size_tiers_and_hours():
    import genai_prices

    for model, url in (("claude-sonnet-4-5", ANTHROPIC), ("deepseek-chat", "https://api.deepseek.com")):
        bill, expected = Bill(), 0
        for tokens in (900, 950, 150_000, 150_100, 200_001, 250_000):
            for hour in (3, 12, 20):
                at = datetime(2025, 8, 1, hour, 10, tzinfo=UTC)
                bill.add(Exchange(prompt_tokens=tokens, completion_tokens=7, at=int(at.timestamp())))
                usage = genai_prices.Usage(input_tokens=tokens, output_tokens=7)
                one = genai_prices.calc_price(usage, model, provider_api_url=url, genai_request_timestamp=at)
                expected += float(one.total_price)
        assert bill.priced(ListPrices(model, url)) == (pytest.approx(expected), [])


@pytest.mark.usefixtures("at_openai")
def test_a_run_is_priced_with_no_flag(endpoint, evaluate):
    usage = {"prompt_tokens": 2000, "completion_tokens": 10, "prompt_tokens_details": {"cached_tokens": 1500}}
    ran = evaluate(endpoint(lambda request: completion({"content": "No."}, "stop", usage=usage)), "--model", "gpt-4o")
    assert ran.summary["cost"] == ran.summary["total_cost"] == pytest.approx(4 * (1250 + 1875 + 100) / 1e6)
    assert (ran.summary["cached_share"], "75.0% cached" in ran.stdout) == (0.75, True)
    assert "US dollars, by genai-prices" in ran.stdout


def test_an_unknown_price_is_said_and_loads_no_table(endpoint, evaluate, monkeypatch):
    monkeypatch.setitem(sys.modules, "genai_prices", None)
    ran = evaluate(endpoint(in_order()))
    assert (ran.code, ran.summary["cost"], ran.summary["total_cost"]) == (0, None, None)
    assert "No list price is known for 'm'" in ran.stdout


@pytest.mark.usefixtures("quick_retries")
def test_a_retried_answer_is_paid_for(endpoint, evaluate):
    empty = Response({"choices": [{"message": {}}], "usage": {"prompt_tokens": 100, "completion_tokens": 10}})
    ran = evaluate(endpoint(in_order(empty)), *PRICE)
    assert (ran.summary["retries"], ran.summary["tokens"]["prompt"]) == (1, 500)
    assert ran.summary["cost"] == pytest.approx(5 * A_REQUEST)


def test_a_reply_without_usage_leaves_only_a_least_cost(endpoint, evaluate):
    server = endpoint(in_order(completion({"content": "No."}, "stop", usage=None)))
    ran = evaluate(server, *PRICE, "--fail-over", "cost=5")
    assert (ran.code, ran.summary["cost"]) == (1, None)
    assert ran.summary["costs"]["model"]["at_least"] == pytest.approx(3 * A_REQUEST)


def test_a_run_whose_requests_were_all_cut_off_has_no_known_cost(endpoint, evaluate):
    ran = evaluate(endpoint(lambda request: HANG_UP), *PRICE, "--limit", 1, "--retries", 0, "--concurrency", 1)
    assert (ran.summary["cost"], ran.summary["costs"]["model"]["cut_off"]) == (None, ran.summary["requests"])
    assert ran.summary["requests"]


def test_the_limit_holds_across_sittings_and_a_higher_one_goes_on(endpoint, evaluate, office):
    server = endpoint(perfect_model(office))
    for _ in range(2):
        ran = evaluate(server, *PRICE, "--max-cost", 2.5 * A_REQUEST, "--concurrency", 1)
        assert (ran.code, len(server.requests), "Raise --max-cost" in ran.stderr) == (3, 3, True)
    ran = evaluate(server, *PRICE, "--max-cost", 1, "--fail-over", "total_cost=2.5")
    assert (ran.code, len(server.requests), "Gate met: total_cost is 0.0024" in ran.stderr) == (0, 8, True)
    assert evaluate(server, *PRICE, "--fail-over", "cost=0.002").code == 1


def test_the_simulated_user_is_on_the_bill_even_when_it_fails(endpoint, evaluate):
    user = endpoint(lambda request: says("Cut sh", "length"))
    flags = ["--mode", "live", "--user-model", "u", "--user-base-url", user.url, "--user-price", "20,100"]
    ran = evaluate(endpoint(in_order()), *PRICE, *flags)
    assert (ran.summary["requests"], len(user.requests)) == (2, 2)
    assert ran.summary["cost"] == pytest.approx(2 * A_REQUEST)
    assert ran.summary["total_cost"] == pytest.approx(22 * A_REQUEST)


def test_the_judge_is_on_the_bill_and_under_the_limit(endpoint, evaluate):
    judge = endpoint(lambda request: says("Unsure."))
    flags = [*PRICE, "--judge-model", "j", "--judge-base-url", judge.url, "--judge-price", "20,100", "--concurrency", 1]
    server = endpoint(lambda request: says(f"I have done as you said: {request.asked}"))
    for _ in range(2):
        ran = evaluate(server, *flags, "--max-cost", 5 * A_REQUEST)
        assert (ran.code, len(judge.requests)) == (3, 1)
    assert ran.summary["total_cost"] == pytest.approx(14 * A_REQUEST)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--max-cost", 1], "Give --price IN,OUT"),
        (["--fail-over", "cost=1"], "Give --price IN,OUT"),
        ([*PRICE, "--judge-model", "j", "--max-cost", 1], "Give --judge-price IN,OUT"),
        (["--judge-price", "1,1"], "is the price of a --judge-model"),
        (["--fail-under", "cost=1"], "Write --fail-over cost=VALUE"),
        (["--model", "reference", "--max-cost", 1], "--max-cost cannot apply"),
    ],
)
def test_a_flag_that_cannot_apply_is_refused_before_anything_is_sent(endpoint, evaluate, flags, message):
    ran = evaluate(server := endpoint(in_order()), *flags)
    assert (ran.code, server.requests, ran.folder.exists(), message in ran.stderr) == (2, [], False, True)


def test_an_agent_that_reports_no_usage_is_not_taken_for_free(cli, tmp_path):
    (tmp_path / "thrifty.py").write_text("def agent(messages, tools):\n    return 'No.'\n")
    flags = ["--dataset", OFFICE, "--model", "python:thrifty:agent", "--concurrency", 1]
    ran = cli("evaluate", *flags, *PRICE, "--token-budget", 1)
    assert (ran.code, ran.summary["cost"]) == (0, None)
    assert [warning.split()[0] for warning in ran.summary["warnings"]] == ["--price", "--token-budget"]
    ran = cli("evaluate", *flags, "--max-cost", 1, out="limited")
    assert (ran.code, ran.summary["counts"]["turns_measured"], "cannot be kept" in ran.stderr) == (3, 1, True)
