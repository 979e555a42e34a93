"""Score predictions that were made elsewhere, or a saved run again, with no model."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from tooltalk_sim.cli import ci_flags, shared_flags
from tooltalk_sim.cli.output import Exit, progress, say
from tooltalk_sim.cli.parsing import Options, Parser, build, path

if TYPE_CHECKING:
    from tooltalk_sim.runner.running import Finished, Observer


def add_arguments(parser: Parser) -> None:
    kinds = "a predictions file (JSON Lines), a run folder, or a ToolTalk output folder"
    parser.add_argument("source", type=path, metavar="FILE_OR_RUN", help=kinds)
    shared_flags.add_data_flags(parser).add_argument("--database", type=path, help=argparse.SUPPRESS)
    shared_flags.add_scoring_flags(parser)
    ci_flags.add_ci_flags(parser)
    shared_flags.add_output_flags(parser)


def scored(options: Options, observer: Observer) -> Finished:
    from tooltalk_sim.runner.data import Selection
    from tooltalk_sim.runner.running import Destination
    from tooltalk_sim.runner.score import score

    selection, destination = build(Selection, options), build(Destination, options)
    return score(options["source"], selection, shared_flags.grading(options), destination, observer)


def run(options: Options) -> Exit:
    from tooltalk_sim.runner.running import Observer
    from tooltalk_sim.runner.score import kind_of

    gates = ci_flags.gates(options, kind_of(options["source"]))
    return ci_flags.conclude(scored(options, Observer(say, progress)), gates, options)
