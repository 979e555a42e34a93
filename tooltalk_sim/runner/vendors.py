"""Measures how far each deployment's decisions agree with a baseline's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from tooltalk_sim.jsontext import Json
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runner.baseline import backend_of
from tooltalk_sim.scoring.statistics import clustered_rate

Counts = Mapping[str, Counter[str]]


def vendor_table(runs: Sequence[tuple[str, SavedRun, Counts]], shared: Sequence[str]) -> Json:
    """A run made with `--against` is set against its own labels, and any other against the first run."""
    base_name, base, base_counts = runs[0]

    def f1(counts: Counts, other: Counts | None) -> Json:
        if other is None:
            clusters = [(counts[n]["finish_f1_hits"], counts[n]["finish_f1_size"]) for n in shared]
        else:
            said = [(counts[n]["finished_with_calls"], other[n]["finished_with_calls"]) for n in shared]
            clusters = [(2 * first * second, first + second) for first, second in said]
        return vars(clustered_rate(clusters))

    vendors, reruns = [], []
    for name, run, counts in runs:
        summary, conditions = run.folder.summary(), run.manifest.conditions
        against = conditions["against"]
        similarity = f1(counts, None if against else base_counts) if against or run is not base else None
        vendors.append(
            {
                "name": name,
                "baseline": against or base_name,
                "trigger_similarity": similarity,
                "endpoint_faults": sum(summary["faults"]["endpoint"].values()),
                "requests": summary["requests"],
            }
        )
        if conditions["against_backend"] == backend_of(run.manifest.settings):
            reruns.append({"runs": [against, name], **f1(counts, None)})
    for (first, one, counts), (second, other, other_counts) in combinations(runs, 2):
        are_twins = backend_of(one.manifest.settings) == backend_of(other.manifest.settings)
        if are_twins and not any(rerun["runs"][1] == second for rerun in reruns):
            reruns.append({"runs": [first, second], **f1(counts, other_counts)})
    return {"vendors": vendors, "self_agreement": reruns}
