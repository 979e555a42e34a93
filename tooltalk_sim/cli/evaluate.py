"""Play conversations against a model, and score them."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from tooltalk_sim.cli import ci_flags, model_flags, shared_flags
from tooltalk_sim.cli.output import Exit, progress, say
from tooltalk_sim.cli.parsing import Options, Parser, build, number, path
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json

if TYPE_CHECKING:
    from tooltalk_sim.runner.evaluate import Evaluation

_TOOLTALK_API_MODES = {"exact": "used", "suite": "plugins", "all": "all"}


def add_arguments(parser: Parser) -> None:
    add = shared_flags.add_data_flags(parser, default_subset="hard; all with --dataset").add_argument
    add("--trials", type=number(int, 1, 10_000), metavar="K", help="attempts at each one (default: 1)")
    add("--stress", choices=("faults", "injection"), help="add a passing fault, or a planted instruction, to each turn")
    add("--stress-seed", type=int, metavar="N", help="chooses them (default: 0)")

    add = shared_flags.add_framing_flags(parser).add_argument
    add("--tools", choices=("used", "plugins", "all"), help="offer its own tools, their plugins', or all (default)")

    add = parser.add_argument_group("live play").add_argument
    add("--mode", choices=("replay", "live"), help="live keeps the agent's own history and world (default: replay)")
    shared_flags.add_second_model_flags(add, "user", "a model to play the user, in place of the script")
    add("--against", type=path, metavar="RUN", help="a replayed run, to give the gap from")
    model_flags.add_model_flags(parser)
    model_flags.add_limit_flags(parser)
    shared_flags.add_scoring_flags(parser)
    ci_flags.add_ci_flags(parser)
    add = shared_flags.add_output_flags(parser).add_argument
    add("--ray", metavar="ADDRESS", help="play on this Ray cluster, such as auto or HOST:PORT")
    add("--dry-run", action="store_true", help="estimate requests and tokens; send and write nothing")
    _add_tooltalk_aliases(parser)


def _add_tooltalk_aliases(parser: Parser) -> None:
    add, hidden = parser.add_argument, argparse.SUPPRESS
    add("--database", type=path, help=hidden)
    add("--api_key", dest="api_key_file", type=path, help=hidden)
    add("--output_dir", dest="out", type=path, help=hidden)
    add("--api_mode", choices=_TOOLTALK_API_MODES, help=hidden)
    add("--disable_documentation", dest="no_tool_docs", action="store_true", help=hidden)
    add("--modes", nargs="+", choices=("predict", "evaluate", "validate"), help=hidden)


def _from_tooltalk_aliases(options: Options) -> Options:
    if "api_mode" in options:
        options.setdefault("tools", _TOOLTALK_API_MODES[options["api_mode"]])
    modes = options.get("modes", ["predict"])
    if "predict" not in modes:
        if "evaluate" in modes:
            raise InputError("To score saved predictions, run: tooltalk-sim score FOLDER --dataset DIR")
        options["dry_run"] = True
    return options


def evaluation_of(options: Options) -> Evaluation:
    from tooltalk_sim.play.prompting import Prompting
    from tooltalk_sim.runner.data import Selection
    from tooltalk_sim.runner.evaluate import Evaluation

    return build(
        Evaluation,
        options,
        model=model_flags.model(options),
        selection=build(Selection, options),
        prompting=build(Prompting, options),
        grading=shared_flags.grading(options),
        user=shared_flags.second_model(options, "user"),
    )


def run(options: Options) -> Exit:
    from tooltalk_sim.runner.evaluate import estimate, evaluate
    from tooltalk_sim.runner.running import Destination, Observer

    options = _from_tooltalk_aliases(options)
    evaluation, gates = evaluation_of(options), ci_flags.gates(options)
    if options.get("dry_run"):
        _print_estimate(estimate(evaluation))
        return Exit.DONE
    return ci_flags.conclude(evaluate(evaluation, build(Destination, options), Observer(say, progress)), gates, options)


def _print_estimate(figures: Json) -> None:
    cost = "" if figures["cost"] is None else f", costing about {figures['cost']:,.2f}"
    print(
        f"{figures['attempts']:,} attempts, {figures['turns']:,} turns: about {figures['requests']:,} requests, "
        f"{figures['prompt_tokens']:,} tokens in and {figures['completion_tokens']:,} out{cost}.\n"
        "That is for a model that makes the reference calls one at a time, at 4 bytes a token. Reasoning is extra."
    )
