"""Prints an audit's findings in a terminal."""

from rich.console import Console

from tooltalk_sim.jsontext import Json
from tooltalk_sim.report import text
from tooltalk_sim.report.terminal import plain, table

_MOST_LISTED = 30


def print_findings(findings: Json, out: Console) -> None:
    for should_pass, headers in ((False, ("Mistake", "Accepted")), (True, ("Harmless change", "Rejected"))):
        kinds = findings["by_kind"].items()
        rows = [
            (text.label(name), plain(f"{kind['errors']:,}", "red" if kind["errors"] else ""), f"{kind['probes']:,}")
            for name, kind in kinds
            if kind["should_pass"] == should_pass and name != "silent"
        ]
        out.print(table((*headers, "Of"), rows, numeric=(1, 2)), "")
    for key, title in (
        ("too_loose", "Too loose: these wrong attempts pass"),
        ("too_strict", "Too strict: these right attempts fail"),
    ):
        if errors := findings[key]:
            out.print(plain(title, "bold"))
            for error in errors[:_MOST_LISTED]:
                out.print(plain(f"  {error['id']}  {error['reason'] or ''}".rstrip()), soft_wrap=True)
            out.print(f"  and {len(errors) - _MOST_LISTED:,} more, in audit.json\n" if errors[_MOST_LISTED:] else "")
    totals = {
        "false_accepts": "False accepts",
        "false_rejects": "False rejects",
        "silent_passes": "The silent agent passes",
    }
    for key, name in totals.items():
        figure = findings[key]
        out.print(
            plain(f"{name}: {text.percent(figure['rate'])} ({figure['errors']:,} of {figure['probes']:,})", "bold")
        )


def print_error_rates(rates: Json, out: Console) -> None:
    """Of an audit on labelled attempts."""

    def cell(figure: Json) -> str:
        return f"{text.percent(figure['rate'])} ({figure['errors']:,} of {figure['attempts']:,})"

    for part, areas in rates["parts"].items():
        rows = [(plain(area), cell(r["false_accepts"]), cell(r["false_rejects"])) for area, r in areas.items()]
        out.print(table((text.label(part), "Wrong accepted", "Right rejected"), rows, numeric=(1, 2)), "")
    out.print(plain(f"Each error, and the run that holds it: {rates['file']}"), soft_wrap=True)
