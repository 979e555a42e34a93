"""`compare`: pairs runs on the conversations that all of them measured."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tooltalk_sim.errors import InputError, counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report.html import comparison_page
from tooltalk_sim.report.saved import SavedRun, is_whole
from tooltalk_sim.runner.data import OVERLAYS
from tooltalk_sim.runner.vendors import vendor_table
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.runs.manifest import changed_settings
from tooltalk_sim.scoring.paired import RateDifference, paired_differences
from tooltalk_sim.scoring.rates import HEADLINE, RATES, counts_of
from tooltalk_sim.scoring.statistics import Cluster, by_family, clustered_rate

FORMAT_VERSION = 1
SIGNIFICANCE = 0.05

_LOWER_IS_BETTER = ("incorrect_action_rate",)
_SCORING_SETTINGS = ("scoring", "as_published", "judge_model", "max_calls")
_NEED_NO_LABEL = ("call_rate", "schema_accuracy", "valid_call_rate")
_MOST_NAMED = 3


@dataclass(frozen=True)
class _Run:
    name: str
    saved: SavedRun
    summary: Json
    counts: Mapping[str, Counter[str]]
    """By source conversation, summed over its wholly measured attempts."""
    reasons: Mapping[str, str]

    def cluster(self, conversation: str, metric: str) -> Cluster:
        """For one attempt on average, so that a conversation weighs the same however many trials it had."""
        counts, ratio = self.counts[conversation], RATES[self.summary["kind"]][metric]
        return counts[ratio.hits] / counts["measured"], counts[ratio.of] / counts["measured"]

    def clusters(self, conversations: Sequence[str], metric: str) -> list[Cluster]:
        families = {name: c.family for name, c in self.saved.folder.snapshot.conversations.items() if c.family}
        return by_family({name: self.cluster(name, metric) for name in conversations}, families)


@dataclass(frozen=True)
class Comparison:
    figures: Json
    runs: Mapping[str, SavedRun]
    paired: set[str]

    def page(self) -> Iterator[bytes]:
        return comparison_page(self.figures, self.runs, self.paired)


def compare(paths: Sequence[Path]) -> Comparison:
    base, *others = runs = list(map(_load, paths, _names(paths)))
    kind = base.summary["kind"]
    if reviewed := next((run for run in runs if run.summary["kind"] == "review"), None):
        raise InputError(f"{reviewed.saved.folder.path}: is a run of `review`. Compare runs that have references.")
    if any(run.summary["kind"] != kind for run in others):
        raise InputError("Some of these are runs of `decide`, and some are not. Compare runs of one kind.")
    shared = [name for name in base.counts if all(name in run.counts for run in others)]
    if not shared:
        raise InputError("These runs have measured no conversation in common. Compare runs on the same data.")
    figures = {
        "format_version": FORMAT_VERSION,
        "kind": kind,
        "conversations": len(shared),
        "runs": [_standing(run, shared) for run in runs],
        "comparisons": [_against(base, other, shared, len(others)) for other in others],
        "failed_by_all": [
            {"conversation": name, "reason": base.reasons[name]}
            for name in shared
            if not any(run.counts[name]["passed"] for run in runs)
        ],
        **(vendor_table([(run.name, run.saved, run.counts) for run in runs], shared) if kind == "decisions" else {}),
        "warnings": list(_warnings(runs, shared)),
    }
    return Comparison(figures, {run.name: run.saved for run in runs}, set(shared))


def _names(paths: Sequence[Path]) -> list[str]:
    for names in ([path.resolve().name for path in paths], list(map(str, paths))):
        if len(set(names)) == len(names):
            return names
    return [f"{path} ({number})" for number, path in enumerate(paths, 1)]


def _load(path: Path, name: str) -> _Run:
    saved = SavedRun(RunFolder(path))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    reasons: dict[str, str] = {}
    for result in saved.results():
        # Part of an attempt must not be set against the whole of one, even where that part has failed.
        cluster = saved.source(result)
        if is_whole(result):
            counts[cluster].update(counts_of(result))
            if result.failures:
                reasons.setdefault(cluster, result.failures[0].reason)
    return _Run(name, saved, saved.folder.summary(), dict(counts), reasons)


def _standing(run: _Run, shared: Sequence[str]) -> Json:
    metrics = RATES[run.summary["kind"]]
    rates = {metric: clustered_rate(run.clusters(shared, metric)) for metric in metrics}
    return {
        "name": run.name,
        "path": str(run.saved.folder.path),
        **{key: run.summary[key] for key in ("model", "complete", "attempts", "measured", "cost", "latency_s")},
        **{metric: rate.value for metric, rate in rates.items()},
        "intervals": {metric: rate.interval for metric, rate in rates.items()},
    }


def _against(base: _Run, other: _Run, shared: Sequence[str], comparisons: int) -> Json:
    # Under other labels, only what needs no label can be compared.
    same_labels = _labels(base) == _labels(other)
    metrics = HEADLINE[base.summary["kind"]] if same_labels and _has_labels(base) else _NEED_NO_LABEL
    pairs = {m: list(zip(base.clusters(shared, m), other.clusters(shared, m), strict=True)) for m in metrics}
    differences = paired_differences(pairs)
    moves = {n: other.cluster(n, "success_rate")[0] - base.cluster(n, "success_rate")[0] for n in shared if same_labels}

    def moved(name: str, failing: _Run) -> Json:
        tries = {side: run.counts[name] for side, run in (("base", base), ("other", other))}
        passes = {side: {"passed": counts["passed"], "measured": counts["measured"]} for side, counts in tries.items()}
        return {"conversation": name, **passes, "reason": failing.reasons[name]}

    return {
        "base": base.name,
        "other": other.name,
        "metrics": {m: _judged(m, differences[m], comparisons) if m in differences else None for m in metrics},
        "fixed": [moved(name, base) for name, move in moves.items() if move > 0],
        "broke": [moved(name, other) for name, move in moves.items() if move < 0],
    }


def _labels(run: _Run) -> str | None:
    return run.saved.manifest.conditions.get("labels")


def _has_labels(run: _Run) -> bool:
    return run.summary["kind"] == "conversations" or any(run.summary["confusion_matrix"].values())


def _judged(metric: str, difference: RateDifference, comparisons: int) -> Json:
    adjusted, (low, high) = min(1.0, difference.adjusted_p_value * comparisons), difference.interval
    verdict = "cannot_tell"
    if adjusted < SIGNIFICANCE and not low <= 0 <= high:
        verdict = "better" if (difference.value > 0) != (metric in _LOWER_IS_BETTER) else "worse"
        if metric == "call_rate":  # With no label, neither direction is better. The base is the yardstick.
            verdict = "different"
    return {
        "difference": difference.value,
        "interval": difference.interval,
        "p_value": difference.p_value,
        "adjusted_p_value": adjusted,
        "verdict": verdict,
    }


def regressions(comparison: Json) -> Iterator[str]:
    for pair in comparison["comparisons"]:
        for metric, figures in pair["metrics"].items():
            if figures and figures["verdict"] in ("worse", "different"):
                yield f"against {pair['base']}, {pair['other']} is {figures['verdict']} in {metric}"


def _warnings(runs: Sequence[_Run], shared: Sequence[str]) -> Iterator[str]:
    for run in runs:
        if not run.summary["complete"]:
            counts = run.summary["counts"]
            yield f"{run.name} is incomplete: {counts['turns_measured']:,} of {counts['turns']:,} turns measured."
        if left_out := len(run.counts) - len(shared):
            yield f"{run.name} has {counted(left_out, 'conversation')} that not every run measured, left out here."
    base = runs[0]
    affected = defaultdict(list)
    for run in runs[1:]:
        for difference in _unlike(base, run):
            affected[difference].append(run.name)
    yield from (f"From {base.name} to {' and '.join(names)}, {difference}." for difference, names in affected.items())


def _unlike(base: _Run, other: _Run) -> Iterator[str]:
    manifests = base.saved.manifest, other.saved.manifest
    scoring = [{key: m.settings[key] for key in _SCORING_SETTINGS if key in m.settings} for m in manifests]
    common = [{key: value for key, value in s.items() if all(key in each for each in scoring)} for s in scoring]
    yield from (f"the scoring differs: {change}" for change in changed_settings(*common))
    if _labels(base) != _labels(other):
        yield "the labels differ, so only what needs none is compared"
    if base.summary["scorer"] != other.summary["scorer"]:
        yield "the scorer's code differs; score them again to compare like with like"
    snapshots = base.saved.folder.snapshot, other.saved.folder.snapshot
    if snapshots[0].rows:
        yield from ["the rows differ"] if snapshots[0].rows != snapshots[1].rows else ()
        return
    if snapshots[0].world != snapshots[1].world:
        yield "the world's data differs"
    overlays = [
        {"mode": "replay"} | {k: m.settings[k] for k in ("mode", *OVERLAYS) if k in m.settings} for m in manifests
    ]
    if overlays[0] != overlays[1]:
        yield next(changed_settings(*overlays))
    elif edited := [
        name for name, c in snapshots[0].conversations.items() if snapshots[1].conversations.get(name, c) != c
    ]:
        named = ", ".join(edited[:_MOST_NAMED]) + (", ..." if edited[_MOST_NAMED:] else "")
        yield f"the data or the tools on offer differ in {counted(len(edited), 'conversation')} ({named})"
    if any(snapshots[1].tools.get(name, spec) != spec for name, spec in snapshots[0].tools.items()):
        yield "the tools' descriptions or schemas differ"
