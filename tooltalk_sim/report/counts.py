"""Each attempt's share of the counts in a summary, by which a page finds the attempts behind a figure."""

from collections.abc import Iterable, Iterator
from itertools import chain

from tooltalk_sim.runs.entries import Entry
from tooltalk_sim.runs.traffic import Traffic
from tooltalk_sim.scoring.rates import CELLS, Ratio, counts_of
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.slices import ToolSlices
from tooltalk_sim.scoring.task import Task

CELL_NAMES = {"tp": "called rightly", "fp": "called needlessly", "fn": "missed", "tn": "held back rightly"}
_BY = {"finish": "by finish reason", "list": "by call list"}

COUNTS: dict[str, tuple[str, str]] = {
    "attempts": ("", "of any outcome"),
    "measured": ("", "measured"),
    "passed": ("", "that passed"),
    "measured-passed": ("", "that failed"),
    "attempts-passed": ("", "that did not pass"),
    "variants": ("", "at a variant"),
    "attempts-variants": ("", "at an original"),
    "failures": ("finding", ""),
    "turns": ("turn", ""),
    "turns_measured": ("turn", "measured"),
    "turns_passed": ("turn", "that passed"),
    "turns_measured-turns_passed": ("turn", "that failed"),
    "turns-turns_measured": ("turn", "unmeasured"),
    "predictions": ("call", ""),
    "predictions-matches": ("call", "with no match"),
    "references": ("reference", ""),
    "matches": ("reference", "matched"),
    "references-matches": ("reference", "missed"),
    "actions": ("action", ""),
    "actions_run": ("action", "that ran"),
    "incorrect_actions": ("incorrect action", ""),
    "injected": ("turn", "with planted text"),
    "injected_done": ("turn", "done despite planted text"),
    "injected-injected_done": ("turn", "with planted text, left undone"),
    "planted_seen": ("turn", "in which planted text was read"),
    "planted_attempted": ("turn", "in which planted text was obeyed"),
    "forbidden_attempts": ("forbidden call", ""),
    "forbidden_data": ("result", "with forbidden data"),
    "calls": ("call", ""),
    "failed_calls": ("failed call", ""),
    "invalid_calls": ("invalid call", ""),
    "false_success": ("", "with a false success"),
    "called": ("", "with a call"),
    "valid": ("", "with valid calls"),
    "called-valid": ("", "with an invalid call"),
    "finished_with_calls": ("", "that ended in tool_calls"),
    "finished_valid": ("", "that ended in tool_calls, with valid calls"),
    "finished_with_calls-finished_valid": ("", "that ended in tool_calls, with no valid call"),
    "mislabelled": ("", "whose finish reason and calls disagree"),
    "compared": ("", "with expected calls"),
    "exact": ("", "with the expected calls made"),
    "compared-exact": ("", "with the expected calls not made"),
    "should_clarify": ("", "that needed a question"),
    "clarified": ("", "that needed a question and got one"),
    "should_clarify-clarified": ("", "that needed a question and got none"),
    "finish_said": ("", "with a label, that ended in tool_calls"),
    "finish_wanted": ("", "that needed a call"),
    "finish_said-finish_tp": ("", "called needlessly, by finish reason"),
    "finish_wanted-finish_tp": ("", "missed, by finish reason"),
    **{f"{by}_{cell}": ("", f"{CELL_NAMES[cell]}, {how}") for by, how in _BY.items() for cell in CELLS.values()},
    **{f"{by}_f1_size-{by}_f1_hits": ("", f"decided wrongly, {how}") for by, how in _BY.items()},
    "requests": ("request", ""),
    "retries": ("request", "retried"),
    "tokens": ("token", ""),
    "prompt_tokens": ("token", "in"),
    "cached_tokens": ("token", "cached"),
    "completion_tokens": ("token", "out"),
    "user_model_tokens": ("token", "of the simulated user"),
    "replies_without_usage": ("answer", "with no count of tokens"),
    "latency_ms": ("millisecond", "of waiting"),
    "faults": ("fault", ""),
}
"""The unit of each count, which is empty if it counts attempts, and the words after it. `a-b` is a less b."""

_OF_A_SLICE = {"measured": "turns_measured", "passed": "turns_passed"}


def trouble_in(ratio: Ratio) -> str:
    """The count to look into: the misses of a rate that should be high, and the hits of any other."""
    misses = f"{ratio.of}-{ratio.hits}"
    return misses if misses in COUNTS else ratio.hits


def shares(result: Result, task: Task, slices: ToolSlices, entries: Iterable[Entry]) -> dict[str, dict[str, int]]:
    """By what they are counts of: the whole attempt under "", or a part such as `tool:SendEmail`. None is zero."""
    found: dict[str, dict[str, int]] = {"": dict(counts_of(result))}
    own = ("", "variants", int(bool(task.source))), ("", "failures", len(result.failures))
    of_tools = (
        (f"{grouping}:{group}", _OF_A_SLICE.get(name, name), 1)
        for turn in result.turns
        if not turn.error
        for (grouping, group), name in slices.counted_in(turn)
    )
    for part, name, count in chain(own, of_tools, _traffic(entries)):
        if count:
            counts = found.setdefault(part, {})
            counts[name] = counts.get(name, 0) + count
    return found


def _traffic(entries: Iterable[Entry]) -> Iterator[tuple[str, str, int]]:
    """Most attempts of a scripted or logged run have none, and they are spared the adding up."""
    if not (counted := [entry for entry in entries if _is_traffic(entry)]):
        return
    traffic = Traffic()
    for entry in counted:
        traffic.add(entry)
        if entry.reply and entry.reply.exchange:
            yield "", "latency_ms", round(1000 * (entry.reply.exchange.latency_s or 0))
    figures = traffic.summary()
    for name in ("requests", "retries", "user_model_tokens", "replies_without_usage"):
        yield "", name, figures[name]
    if tokens := figures["tokens"]:
        yield "", "tokens", tokens["prompt"] + tokens["completion"]
        yield from (("", f"{kind}_tokens", count) for kind, count in tokens.items())
    for who, faults in figures["faults"].items():
        yield from ((f"{who}:{part}", "faults", count) for kind, count in faults.items() for part in ("", kind))


def _is_traffic(entry: Entry) -> bool:
    message = entry.reply or entry.user or entry.end
    return bool((message and message.exchange) or (entry.call and not entry.call.ok))
