"""Adds results up into a summary, one at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from tooltalk_sim.datasets.generated import LEVEL_TAG
from tooltalk_sim.errors import counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.scoring.findings import Findings
from tooltalk_sim.scoring.paired import Pair, paired_differences
from tooltalk_sim.scoring.rates import CELLS, RATES, Kind, counts_of
from tooltalk_sim.scoring.results import FAMILIES, Result
from tooltalk_sim.scoring.slices import ToolSlices, worst_of
from tooltalk_sim.scoring.statistics import Cluster, Rate, by_family, clustered_rate, pass_all, pass_any
from tooltalk_sim.world.spec import ToolSpec

Key = TypeVar("Key")

_MOST_K = 10
_ALWAYS_COUNTED = ("turns", "turns_measured", "unsafe_attempts", "forbidden_attempts", "forbidden_data")


class Tally:
    """The unit of chance is a source conversation: its trials and its variants are one cluster. So is a family."""

    def __init__(
        self, kind: Kind, tools: Mapping[str, ToolSpec] | None = None, replayed: Mapping[str, Cluster] | None = None
    ) -> None:
        self._kind, self._slices, self._replayed = (
            kind,
            ToolSlices(tools if tools and kind != "review" else {}),
            replayed,
        )
        self._tagged: dict[str, list[str]] = defaultdict(list)
        self._families: dict[str, str] = {}
        self._hazards: set[str | None] = set()
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._variants: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._causes: dict[str, Counter[str]] = defaultdict(Counter)
        self._unmeasured: Counter[str] = Counter()
        self._failed_in_part = 0
        self._findings = Findings()

    def add(
        self,
        result: Result,
        tags: Iterable[str],
        hazard: str | None = None,
        source: str | None = None,
        family: str | None = None,
    ) -> None:
        """A conversation's hazard, family and level are among its tags."""
        cluster, counts = source or result.conversation, counts_of(result)
        for tag in set(tags) if cluster not in self._counts else ():
            self._tagged[tag].append(cluster)
        self._hazards.add(hazard)
        self._families |= {cluster: family} if family else {}
        self._counts[cluster].update(counts)
        if source:
            self._variants[source][result.conversation].update(passed=counts["passed"], measured=counts["measured"])
        self._failed_in_part += result.success is False and any(turn.error for turn in result.turns)
        for turn in result.turns:
            if turn.error:
                self._unmeasured[turn.error] += 1
            else:
                self._slices.add(turn)
        for failure in result.failures:
            self._causes[cluster][failure.cause] += 1
        if self._kind == "review":
            self._findings.add(result)

    def summary(self) -> Json:
        clusters = list(self._counts.values())
        total = _sum(clusters)
        ratios = RATES[self._kind]
        rates = {name: self._rate(self._counts, r.hits, r.of) for name, r in ratios.items()}
        if _has_no_label(total):
            rates |= dict.fromkeys(("success_rate", "success_rate_lower_bound"), clustered_rate([]))
        counts = [*(count for r in ratios.values() for count in (r.hits, r.of)), *_ALWAYS_COUNTED]
        causes = _sum(self._causes.values())
        families = _sum(Counter({FAMILIES.get(cause, cause): count}) for cause, count in causes.items())
        by_tag = self._by_tag()
        by_hazard = {name: figures for name, figures in by_tag.items() if name in self._hazards}
        slices = self._slices.summary() | {"by_tag": by_tag, "by_hazard": by_hazard}
        if self._families:
            slices["by_level"] = {tag: figures for tag, figures in by_tag.items() if tag.startswith(LEVEL_TAG)}
            slices["by_family"] = {family: by_tag[family] for family in sorted(set(self._families.values()))}
        return {
            "kind": self._kind,
            "attempts": total["attempts"],
            "measured": total["measured"],
            **{name: rate.value for name, rate in rates.items()},
            **(_decision_figures(total) if self._kind == "decisions" else {}),
            **({"success_rate": None, "findings": self._findings.summary()} if self._kind == "review" else {}),
            "intervals": {name: rate.interval for name, rate in rates.items()},
            "counts": {"conversations": len(clusters), **{name: total[name] for name in counts}},
            "pass_k": self._pass_k(),
            "gaps": dict(self._gaps()),
            "causes": dict(causes.most_common()),
            "cause_families": dict(families.most_common()),
            **slices,
            "worst_slices": {by: worst_of(slices[f"by_{by}"]) for by in ("hazard", "tool", "kind")},
            "unmeasured": [{"reason": why, "turns": turns} for why, turns in self._unmeasured.most_common(10)],
        }

    def warnings(self) -> Iterator[str]:
        if unlabelled := sum(counts["unlabelled"] for counts in self._counts.values()):
            yield (
                f"There is no label in {counted(unlabelled, 'row')}. Such a row passes unless it has an invalid call, "
                "and so does saying nothing. Label the rows, or give --against."
            )
        if self._failed_in_part:
            yield (
                f"The success rate leans low: it counts {counted(self._failed_in_part, 'partly measured attempt')} "
                "that had already failed, and none that was still passing."
            )

    def _rate(self, names: Iterable[str], hits: str, of: str) -> Rate:
        counts = self._counts
        return clustered_rate(
            by_family({name: (counts[name][hits], counts[name][of]) for name in names}, self._families)
        )

    def _trials(self, cluster: str) -> list[tuple[int, int]]:
        """Passes and measured trials: of the original, and then of each variant."""
        variants = [(counts["passed"], counts["measured"]) for counts in self._variants.get(cluster, {}).values()]
        passed, measured = _totals(variants)
        return [(self._counts[cluster]["passed"] - passed, self._counts[cluster]["measured"] - measured), *variants]

    def _pass_k(self) -> list[Json]:
        """For each k, over the conversations that have k measured trials."""
        most = max((size for cluster in self._counts for _, size in self._trials(cluster)), default=0)
        rows = []
        for k in sorted({*range(1, min(most, _MOST_K) + 1), most}) if most > 1 else ():
            clusters = {name: [trials for trials in self._trials(name) if trials[1] >= k] for name in self._counts}
            row: Json = {"k": k, "conversations": sum(map(len, clusters.values()))}
            for name, chance in (("pass_all", pass_all), ("pass_any", pass_any)):
                sums = {n: (sum(chance(*trials, k) for trials in some), len(some)) for n, some in clusters.items()}
                rate = clustered_rate(by_family(sums, self._families))
                row |= {name: rate.value, f"{name}_interval": rate.interval}
            rows.append(row)
        return rows

    def _gaps(self) -> Iterator[tuple[str, Json | None]]:
        if self._variants:
            trials = map(self._trials, self._variants)
            yield "variants", _gap((original, _totals(variants)) for original, *variants in trials)
        if self._replayed is not None:
            shared = (name for name in self._counts if name in self._replayed)
            yield "live", _gap((self._replayed[name], _totals(self._trials(name))) for name in shared)

    def _by_tag(self) -> Json:
        slices = {}
        for tag, names in sorted(self._tagged.items()):
            counts = _sum(self._counts[name] for name in names)
            rate = self._rate([] if _has_no_label(counts) else names, "passed", "measured")
            slices[tag] = {
                **{name: counts[name] for name in ("attempts", "measured", "passed")},
                "success_rate": rate.value,
                "interval": rate.interval,
                "causes": dict(_sum(self._causes.get(name, Counter()) for name in names).most_common()),
            }
        return slices


def _has_no_label(counts: Counter[str]) -> bool:
    return 0 < counts["unlabelled"] == counts["measured"]


def _totals(trials: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(passed for passed, _ in trials), sum(measured for _, measured in trials)


def _gap(pairs: Iterable[Pair]) -> Json | None:
    """Success on two sides, paired on the conversations that both measured, each of which weighs the same."""
    shares = [((a[0] / a[1], 1.0), (b[0] / b[1], 1.0)) for a, b in pairs if a[1] and b[1]]
    if not shares:
        return None
    difference = paired_differences({"": shares})[""]
    base, other = (sum(pair[side][0] for pair in shares) / len(shares) for side in (0, 1))
    figures = {"difference": difference.value, "interval": difference.interval, "p_value": difference.p_value}
    return {"conversations": len(shares), "base": base, "other": other, **figures}


def _decision_figures(total: Counter[str]) -> Json:
    return {
        "count_finish_reason_tool_call": total["finished_with_calls"],
        "count_successful_tool_call": total["finished_valid"],
        "mislabelled": total["mislabelled"],
        "confusion_matrix": {cell: total[f"finish_{cell}"] for cell in CELLS.values()},
        "decision_confusion_matrix": {cell: total[f"list_{cell}"] for cell in CELLS.values()},
    }


def _sum(counters: Iterable[Counter[Key]]) -> Counter[Key]:
    total: Counter[Key] = Counter()
    for counter in counters:
        total.update(counter)
    return total
