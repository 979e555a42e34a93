"""Gates and exports for a run in CI, and the end of a command that has them."""

from __future__ import annotations

import argparse
import re
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tooltalk_sim.cli.output import Exit, completion, program, say
from tooltalk_sim.cli.parsing import Options, Parser, output_path

if TYPE_CHECKING:
    from tooltalk_sim.runner.running import Finished
    from tooltalk_sim.scoring.gates import Gate


def _threshold(text: str) -> tuple[str, float]:
    found = re.fullmatch(r"\s*([\w-]+)\s*=\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", text)
    if not found or (value := float(found[2]) / (100 if found[3] else 1)) > 1:
        raise argparse.ArgumentTypeError(f"write '{text}' like success_rate=0.8 or success_rate=80%")
    return found[1].casefold().replace("-", "_"), value


def add_ci_flags(parser: Parser) -> None:
    add = parser.add_argument_group("CI").add_argument
    for side in ("under", "over"):
        text = f"exit 1 if the metric is {side} the value; may be repeated"
        add(f"--fail-{side}", type=_threshold, action="append", metavar="METRIC=VALUE", help=text)
    add("--junit", type=output_path, metavar="FILE", help="also write the results as JUnit XML")
    add("--csv", type=output_path, metavar="FILE", help="also write the results as CSV")


def gates(options: Options, kind: str = "conversations") -> list[Gate]:
    """Made before the run, so that a mistyped metric is refused before anything is paid for."""
    from tooltalk_sim.scoring.gates import Gate

    under = [Gate(kind, "under", *given) for given in options.get("fail_under", ())]
    return under + [Gate(kind, "over", *given) for given in options.get("fail_over", ())]


def conclude(finished: Finished, gates: Sequence[Gate], options: Options) -> Exit:
    from tooltalk_sim.report.terminal import console, plain, print_summary
    from tooltalk_sim.report.text import gate_sentence
    from tooltalk_sim.runs.folder import REPORT

    summary, folder, out = finished.summary, finished.folder.path, console()
    if summary["counts"]["turns_measured"] or not summary["stopped"]:
        print_summary(summary, out)
        out.print(plain(f"\nReport:  {folder / REPORT}"), soft_wrap=True)
        if summary["counts"]["passed"] < summary["attempts"]:
            out.print(plain(f"See why: {program()} inspect {shlex.quote(str(folder))}"), soft_wrap=True)
    for kind in filter(options.__contains__, ("junit", "csv")):
        from tooltalk_sim.runner.export import export

        export([folder], kind, options[kind])
    for gate in gates:
        say(gate_sentence(gate, summary))
    return completion(finished) or (Exit.DONE if all(gate.is_met(summary) for gate in gates) else Exit.NOT_MET)
