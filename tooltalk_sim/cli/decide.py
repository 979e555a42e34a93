"""Test single-turn decisions: should it call a tool, and do the arguments fit the schema?"""

from __future__ import annotations

from tooltalk_sim.cli import ci_flags, model_flags, shared_flags
from tooltalk_sim.cli.output import Exit, progress, say
from tooltalk_sim.cli.parsing import Options, Parser, build, number, path


def add_arguments(parser: Parser) -> None:
    kinds = "JSON Lines, or a folder of such subsets (default: the built-in rows)"
    parser.add_argument("source", nargs="?", type=path, default=None, metavar="FILE", help=kinds)
    add = parser.add_argument_group("rows").add_argument
    add("--subset", metavar="NAME", help="one file of the folder (default: all)")
    add("--row", action="append", metavar="NAME", help="only this one; may be repeated")
    add("--limit", type=number(int, 1), metavar="N", help="only the first N")
    add(
        "--against",
        type=path,
        metavar="RUN",
        help="label by this run's decisions, or a K2 Vendor Verifier results file",
    )
    model_flags.add_model_flags(parser)
    model_flags.add_limit_flags(parser)
    ci_flags.add_ci_flags(parser)
    shared_flags.add_output_flags(parser)


def run(options: Options) -> Exit:
    from tooltalk_sim.runner.decide import Decisions, decide
    from tooltalk_sim.runner.running import Destination, Observer

    decisions = build(Decisions, options, model=model_flags.model(options), prices=model_flags.prices_of(options))
    gates = ci_flags.gates(options, "decisions")
    return ci_flags.conclude(decide(decisions, build(Destination, options), Observer(say, progress)), gates, options)
