"""Run one call through the dispatcher, with no model, and print what a model would see."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from tooltalk_sim.cli import shared_flags
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, build
from tooltalk_sim.errors import InputError, printable

if TYPE_CHECKING:
    from tooltalk_sim.world.dispatcher import World


def add_arguments(parser: Parser) -> None:
    parser.add_argument("name", metavar="NAME", help="the tool")
    parser.add_argument("arguments", nargs="?", default="{}", metavar="JSON", help="its arguments")
    shared_flags.add_sandbox_flags(parser)


def world_of(options: Options) -> World:
    """With every tool on offer."""
    from tooltalk_sim.assistant.playground import Sandbox

    world = build(Sandbox, options).setting().entered_by(options.get("user"), options.get("role"))
    world.offered = list(world.toolbox.specs)
    return world


def run(options: Options) -> Exit:
    from tooltalk_sim.report.text import change_sentence
    from tooltalk_sim.traces.messages import read_call
    from tooltalk_sim.world.dispatcher import PluginFaultError

    try:
        with redirect_stdout(sys.stderr):  # What a plugin prints is no part of the result.
            outcome = world_of(options).dispatch(read_call(options["name"], options["arguments"]))
    except PluginFaultError as fault:
        raise InputError(str(fault)) from None
    print(printable(outcome.shown()), flush=True)
    for change in outcome.changes:
        say(change_sentence(change))
    return Exit.DONE if outcome.ok else Exit.NOT_MET
