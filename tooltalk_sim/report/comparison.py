"""Describes a comparison of runs as a short document of paragraphs and tables."""

from collections.abc import Iterator, Sequence

from tooltalk_sim.errors import counted, shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report import text
from tooltalk_sim.report.counts import trouble_in
from tooltalk_sim.report.document import Block, Grid, Heading, Paragraph
from tooltalk_sim.report.links import Link, Phrase, to_attempts, to_both
from tooltalk_sim.scoring.rates import HEADLINE, RATES, Ratio

_LONGEST_REASON = 1000


def comparison_document(comparison: Json) -> Iterator[Block]:
    runs, several, kind = comparison["runs"], len(comparison["runs"]) > 2, comparison["kind"]
    noun = "row" if kind == "decisions" else "conversation"
    shared = counted(comparison["conversations"], noun)
    yield Heading(
        [f"{len(runs)} runs, paired on the ", to_attempts(shared, pairing="paired"), " that all of them measured"],
        level=1,
    )
    yield from (Paragraph(f"Warning: {warning}", "warning") for warning in comparison["warnings"])
    if kind == "decisions":
        yield from _vendors(comparison)
    elif several:
        yield Heading("Leaderboard")
        yield _leaderboard(runs)
    for pair in comparison["comparisons"]:
        yield from _pair(pair, runs, RATES[kind], noun)
    if several and (failed := comparison["failed_by_all"]):
        yield Heading(f"Failed by every run ({len(failed)})")
        yield Paragraph("Check these references first: what no model passes is often wrong or unfair.")
        every = range(len(runs))
        rows = [([to_both(item["conversation"], every)], shorten(item["reason"], _LONGEST_REASON)) for item in failed]
        yield Grid((noun.capitalize(), f"Why {runs[0]['name']} fails"), rows)


def _behind(figure: str, run: Json, **filters: str) -> list[Link]:
    return [to_attempts(figure, run=run["name"], **filters)]


def _rate(run: Json, metric: str, ratios: dict[str, Ratio]) -> list[Link]:
    return _behind(text.percent(run[metric]), run, count=trouble_in(ratios[metric]), pairing="paired")


def _named(run: Json) -> str:
    return str(run["name"] if run["name"] == run["model"] else f"{run['name']} ({run['model']})")


def _vendors(comparison: Json) -> Iterator[Block]:
    def row(vendor: Json, run: Json) -> tuple[Phrase, ...]:
        similar, latency = vendor["trigger_similarity"], run["latency_s"]
        # A baseline that is not among the runs is there only as the labels.
        unlike = {"count": trouble_in(RATES["decisions"]["tool_call_f1"])}
        if vendor["baseline"] == comparison["runs"][0]["name"]:
            unlike = {"unlike": "finished_with_calls"}
        return (
            _named(run),
            _behind(text.percent(similar["value"]), run, pairing="paired", **unlike) if similar else "baseline",
            text.interval(similar["interval"]) if similar else "",
            _rate(run, "schema_accuracy", RATES["decisions"]),
            _behind(f"{vendor['endpoint_faults']:,} in {vendor['requests']:,}", run, count="faults", of="endpoint:"),
            _behind(f"{latency['p50']:.2f} / {latency['p90']:.2f} s", run, count="latency_ms") if latency else "n/a",
        )

    yield Heading("Vendors")
    baselines = " or ".join(dict.fromkeys(vendor["baseline"] for vendor in comparison["vendors"][::-1]))
    yield Paragraph(f"Trigger similarity is the tool-call F1 with the decisions of {baselines} as the labels.")
    headers = ("Run", "Trigger similarity", "95% interval", "Schema accuracy", "Endpoint faults", "Latency p50 / p90")
    yield Grid(headers, list(map(row, comparison["vendors"], comparison["runs"])), numeric=(1, 3, 4, 5))
    for rerun in comparison["self_agreement"]:
        figure = f"{text.percent(rerun['value'])} ({text.interval(rerun['interval'])})"
        yield Paragraph(f"{' and '.join(rerun['runs'])} are one deployment, which agrees with itself at {figure}.")
    if not comparison["self_agreement"]:
        yield Paragraph("Sampling alone keeps similarity under 100%. Add a second run of the baseline to see how far.")


def _leaderboard(runs: list[Json]) -> Grid:
    def standing(run: Json) -> tuple[float, float]:
        return run["success_rate"], run["recall"] or 0

    rows = [
        (
            str(1 + sum(standing(other) > standing(run) for other in runs)),
            run["name"],
            run["model"],
            _rate(run, "success_rate", RATES["conversations"]),
            text.interval(run["intervals"]["success_rate"]),
            *(_rate(run, metric, RATES["conversations"]) for metric in HEADLINE["conversations"][1:]),
        )
        for run in sorted(runs, key=standing, reverse=True)
    ]
    headers = ("#", "Run", "Model", "Success", "95% interval", "Precision", "Recall", "Incorrect actions")
    return Grid(headers, rows, numeric=(0, 3, 5, 6, 7))


def _pair(pair: Json, runs: list[Json], ratios: dict[str, Ratio], noun: str) -> Iterator[Block]:
    base, other = names = pair["base"], pair["other"]
    positions = [[run["name"] for run in runs].index(name) for name in names]
    yield Heading(" against ".join(_named(runs[position]) for position in reversed(positions)))
    yield _conclusion(pair, ratios)
    rows: list[Sequence[Phrase]] = [
        (
            ratios[metric].name,
            *(_rate(runs[position], metric, ratios) for position in positions),
            *_figures(figures, runs[positions[1]], ratios[metric]),
        )
        for metric, figures in pair["metrics"].items()
    ]
    yield Grid(("Metric", base, other, "Points", "95% interval", "Adjusted p", "Verdict"), rows, numeric=(1, 2, 3, 5))
    for key, failing in (("broke", other), ("fixed", base)):
        if items := pair[key]:
            yield Heading(f"{key.capitalize()} ({len(items):,})", level=3)
            moves: list[Sequence[Phrase]] = [
                ([to_both(item["conversation"], positions)], _passes(item), shorten(item["reason"], _LONGEST_REASON))
                for item in items
            ]
            yield Grid((noun.capitalize(), "Passes", f"Why {failing} fails"), moves, numeric=(1,))


def _passes(item: Json) -> str:
    return " → ".join(f"{item[side]['passed']}/{item[side]['measured']}" for side in ("base", "other"))


def _figures(figures: Json | None, other: Json, ratio: Ratio) -> tuple[Phrase, ...]:
    if figures is None:
        return "n/a", "n/a", "n/a", "n/a"
    points, low, high = (f"{100 * rate:+.1f}" for rate in (figures["difference"], *figures["interval"]))
    p_value = figures["adjusted_p_value"]
    moved = _behind(points, other, pairing="paired", unlike=trouble_in(ratio))
    return moved, f"{low} to {high}", "<0.001" if p_value < 0.001 else f"{p_value:.3f}", text.label(figures["verdict"])


def _conclusion(pair: Json, ratios: dict[str, Ratio]) -> Paragraph:
    found = {
        verdict: [ratios[m].name.lower() for m, f in pair["metrics"].items() if f and f["verdict"] == verdict]
        for verdict in ("better", "worse", "different")
    }
    if claims := [f"{verdict} in {', '.join(metrics)}" for verdict, metrics in found.items() if metrics]:
        return Paragraph(
            f"{pair['other']} is {'; and '.join(claims)}.", "bad" if found["worse"] or found["different"] else "good"
        )
    doubt = "The data cannot tell these runs apart."
    if any(f and f["interval"][0] * f["interval"][1] > 0 for f in pair["metrics"].values()):
        return Paragraph(f"{doubt} An interval leaves out zero, but among this many comparisons that may be chance.")
    for metric, figures in pair["metrics"].items():
        if figures:
            low, high = (f"{100 * bound:+.0f}" for bound in figures["interval"])
            span = f"The true difference in {ratios[metric].name.lower()} may be anywhere from {low} to {high} points"
            return Paragraph(f"{doubt} {span}; more data would narrow that.")
    return Paragraph(doubt)
