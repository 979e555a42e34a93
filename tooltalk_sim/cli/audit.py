"""Measure the scorer's own error on a dataset, and find references that are too loose or too strict."""

from __future__ import annotations

import shlex

from tooltalk_sim.cli import shared_flags
from tooltalk_sim.cli.output import Exit, completion, program, progress, say
from tooltalk_sim.cli.parsing import Options, Parser, build


def add_arguments(parser: Parser) -> None:
    group = shared_flags.add_data_flags(parser, default_subset="all")
    group.add_argument("--seed", type=int, metavar="N", help="chooses the changes (default: 0)")
    shared_flags.add_scoring_flags(parser)
    shared_flags.add_output_flags(parser)


def run(options: Options) -> Exit:
    from tooltalk_sim.authoring.audit import audit
    from tooltalk_sim.report.audit import print_findings
    from tooltalk_sim.report.terminal import console, plain
    from tooltalk_sim.runner.data import Selection
    from tooltalk_sim.runner.running import Destination, Observer

    selection, destination = build(Selection, {"subset": "all"} | options), build(Destination, options)
    grading, out = shared_flags.grading(options), console()
    finished, findings = audit(selection, grading, options.get("seed", 0), destination, Observer(say, progress))
    print_findings(findings, out)
    is_clean = not findings["too_loose"] and not findings["too_strict"]
    if not is_clean:
        folder = shlex.quote(str(finished.folder.path))
        out.print(plain(f"\nSee one of them: {program()} inspect {folder} ID"), soft_wrap=True)
    return completion(finished) or (Exit.DONE if is_clean else Exit.NOT_MET)
