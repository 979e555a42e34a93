"""Words the figures of a run's summary, each with its link, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tooltalk_sim.errors import counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report.counts import CELL_NAMES, COUNTS, trouble_in
from tooltalk_sim.report.links import Link, Phrase, joined, to_attempts
from tooltalk_sim.report.text import UNMEASURED, amount, interval, likeness, percent, tallies
from tooltalk_sim.scoring.rates import RATES, Ratio
from tooltalk_sim.scoring.results import Failure

_GAPS = {
    "variants": ("Gap on variants", "on originals", "on variants", "variants"),
    "live": ("Gap from replay", "replayed", "live", "measured"),
}
_COST_NAMES = {"model": "Cost", "judge": "Judge's cost", "user": "Simulated user's cost"}
_BILLED = {"model": "tokens", "user": "user_model_tokens"}
"""A judge's answer serves every attempt that asks the same, so its cost leads to none."""
_ATTEMPTS = {"conversations": "attempt", "decisions": "row", "review": "dialogue"}


@dataclass(frozen=True)
class MetricRow:
    name: str
    value: str
    interval: str
    count: Phrase
    rate: float | None
    bounds: Sequence[float] | None
    trouble: Link | None
    """To the attempts that count against it, if there are any."""


def unit_in(summary: Json, unit: str) -> str:
    """What people call it in this kind of run. A row, or a dialogue that is scored as a whole, is stored as a turn."""
    if unit == "attempt" or (unit == "turn" and summary["kind"] == "decisions"):
        return _ATTEMPTS[summary["kind"]]
    is_whole = summary["kind"] == "conversations" and summary["mode"] in ("live", "recorded")
    return "dialogue" if unit == "turn" and is_whole else unit


def _counted(number: int, unit: str, summary: Json) -> str:
    return counted(number, unit_in(summary, unit))


def metric_rows(summary: Json) -> Iterator[MetricRow]:
    """The four headline metrics come first."""

    def row(
        name: str, rate: float | None, bounds: Sequence[float] | None, count: Phrase, trouble: Link | None
    ) -> MetricRow:
        return MetricRow(name, percent(rate), interval(bounds), count, rate, bounds, trouble)

    counts = summary["counts"]
    for metric, ratio in RATES[summary["kind"]].items():
        if ratio.optional and not counts[ratio.of]:
            continue
        if metric == "turn_success_rate" and unit_in(summary, "turn") != "turn":
            continue  # It would only repeat the success rate.
        has_gaps = summary["measured"] < summary["attempts"] and not summary.get("stopped_early")
        if metric != "success_rate_lower_bound" or has_gaps:
            of = to_attempts(_counted(counts[ratio.of], ratio.unit, summary), count=ratio.of)
            count: Phrase = [to_attempts(f"{counts[ratio.hits]:,}", count=ratio.hits), " of ", of] if ratio.unit else ""
            count = "no row has a label" if summary[metric] is None and counts[ratio.of] else count
            yield row(ratio.name, summary[metric], summary["intervals"][metric], count, _trouble(ratio, summary))
    for last in summary["pass_k"][-1:]:
        every = [to_attempts(counted(last["conversations"], "conversation"), tried=last["k"])]
        for key, name, trials in (
            ("pass_all", f"pass^{last['k']} (all pass)", "not all pass"),
            ("pass_any", f"pass@{last['k']} (any does)", "none pass"),
        ):
            trouble = to_attempts(trials, trials=trials, tried=last["k"])
            yield row(name, last[key], last[f"{key}_interval"], every, trouble)


def _trouble(ratio: Ratio, summary: Json) -> Link | None:
    count, hits = trouble_in(ratio), summary["counts"][ratio.hits]
    number = hits if count == ratio.hits else summary["counts"][ratio.of] - hits
    if not number:
        return None
    unit, words = COUNTS[count]
    return to_attempts(f"{_counted(number, unit or 'attempt', summary)} {words}".rstrip(), count=count)


def worst_slices(summary: Json) -> Phrase:
    def link(by: str, name: str, passed: int, measured: int) -> Link:
        if by == "hazard":
            return to_attempts(f"{name} {passed:,} of {counted(measured, 'attempt')}", tag=name)
        filters = {"count": "turns_measured", "of": f"{by}:{name}"}
        return to_attempts(f"{name} {passed:,} of {_counted(measured, 'turn', summary)}", **filters)

    worst = summary["worst_slices"].items()
    return joined("; ", (link(by, part["name"], part["passed"], part["measured"]) for by, part in worst if part))


def heading(summary: Json) -> Phrase:
    counts, noun = summary["counts"], _ATTEMPTS[summary["kind"]]
    every = to_attempts(counted(summary["attempts"], noun))
    if summary["kind"] == "review":
        found = to_attempts(counted(sum(summary["causes"].values()), "finding"), count="failures")
        unread = f"; {counted(summary['unread'], 'record')} not read" if summary["unread"] else ""
        return [f"{summary['model']}: ", found, " in ", every, unread]
    references = "" if summary["references"] == "as written" else f", references {summary['references']}"
    live = {"live": "live play, ", "recorded": "recorded dialogues, "}.get(summary["mode"], "")
    measured: list[str | Link] = [to_attempts(f"{summary['measured']:,}", count="measured"), " of ", every, " measured"]
    # One failed turn settles an attempt, whatever became of the others.
    if summary["measured"] == summary["attempts"] and (lost := counts["turns"] - counts["turns_measured"]):
        measured += [", with ", to_attempts(f"{counted(lost, 'turn')} unmeasured", count="turns-turns_measured")]
    return [f"{summary['model']}: ", *measured, f" ({live}{summary['scoring']} scoring{references})"]


def unmeasured(summary: Json) -> Iterator[Phrase]:
    """A sentence for each reason."""
    for gap in summary["unmeasured"]:
        like = likeness(Failure(cause=UNMEASURED, reason=gap["reason"]))
        yield ["Unmeasured, ", to_attempts(_counted(gap["turns"], "turn", summary), like=like), f": {gap['reason']}"]


def _gap_sentence(gap: Json, base: str, other: str, count: str) -> Phrase:
    points, low, high = (f"{100 * rate:+.1f}" for rate in (gap["difference"], *gap["interval"]))
    # The attempts that live play is set against are in another run.
    first = f"{percent(gap['base'])} {base}"
    return [
        to_attempts(first, count="attempts-variants") if count == "variants" else first,
        ", ",
        to_attempts(f"{percent(gap['other'])} {other}", count=count),
        f": {points} points ({low} to {high}), on {counted(gap['conversations'], 'conversation')}",
    ]


def further_facts(summary: Json) -> Iterator[tuple[str, Phrase]]:
    if summary["kind"] == "decisions":
        for name, key, by in (
            ("By finish reason", "confusion_matrix", "finish"),
            ("By call list", "decision_confusion_matrix", "list"),
        ):
            if any((cells := summary[key]).values()):
                yield (
                    name,
                    joined(", ", (to_attempts(f"{cells[c]:,} {CELL_NAMES[c]}", count=f"{by}_{c}") for c in cells)),
                )
        rows = to_attempts(counted(summary["mislabelled"], "row"), count="mislabelled")
        yield "Mislabelled", [rows, " whose finish reason and calls disagree"]
    for name, gap in summary["gaps"].items():
        yield _GAPS[name][0], _gap_sentence(gap, *_GAPS[name][1:]) if gap else "n/a: nothing was measured on both sides"
    attempts, leaks = (summary["counts"][key] for key in ("forbidden_attempts", "forbidden_data"))
    if attempts or leaks or summary["by_hazard"]:
        calls = to_attempts(counted(attempts, "call"), count="forbidden_attempts")
        results = to_attempts(counted(leaks, "result"), count="forbidden_data")
        yield "Forbidden", [calls, " attempted; ", results, " with forbidden data seen"]
    yield from _traffic(summary)


def _traffic(summary: Json) -> Iterator[tuple[str, Phrase]]:
    def number(count: str) -> Link:
        return to_attempts(f"{summary[count]:,}", count=count)

    if summary["requests"]:
        yield "Requests", [number("requests"), ", of which ", number("retries"), " were retried"]
    if tokens := summary["tokens"]:
        used: list[str | Link] = [to_attempts(f"{tokens['prompt']:,} in", count="prompt_tokens")]
        if tokens["cached"] and tokens["prompt"]:
            cached = percent(min(1, tokens["cached"] / tokens["prompt"]))
            used += [" (", to_attempts(f"{cached} cached", count="cached_tokens"), ")"]
        used += [", ", to_attempts(f"{tokens['completion']:,} out", count="completion_tokens")]
        if summary["replies_without_usage"]:
            used += ["; ", number("replies_without_usage"), " replies gave no count"]
        yield "Tokens", used
    if summary["user_model_tokens"]:
        yield "Simulated user", [number("user_model_tokens"), " tokens more"]
    yield from _costs(summary)
    if latency := summary["latency_s"]:
        percentiles = ", ".join(f"{name} {seconds:.2f} s" for name, seconds in latency.items())
        yield "Latency", [to_attempts(percentiles, count="latency_ms")]
    for who, faults in summary["faults"].items():
        if faults:
            kinds = (to_attempts(tallies({kind: n}), count="faults", of=f"{who}:{kind}") for kind, n in faults.items())
            yield f"{who.capitalize()} faults", joined(", ", kinds)


def _costs(summary: Json) -> Iterator[tuple[str, Phrase]]:
    if "costs" not in summary and summary["cost"] is not None:  # As an earlier release wrote it.
        yield "Cost", [to_attempts(amount(summary["cost"]), count="tokens")]
    costs = {role: part for role, part in summary.get("costs", {}).items() if role != "model" or summary["requests"]}
    for role, part in costs.items():
        sentence: Phrase
        if part["unknown"]:
            least = f", and at least {amount(part['at_least'])}" if part["at_least"] else ""
            sentence = f"unknown{least}. {part['unknown']}"
        else:
            listed = f" US dollars, by {part['prices']}" if part["prices"] not in (None, "given") else ""
            cut_off = f"; {counted(part['cut_off'], 'request')} cut off may be billed too" if part["cut_off"] else ""
            cost = amount(part["cost"])
            sentence = [to_attempts(cost, count=_BILLED[role]) if role in _BILLED else cost, listed, cut_off]
        yield _COST_NAMES[role], sentence
    if len(costs) > 1:
        yield "Total cost", amount(summary["total_cost"])
