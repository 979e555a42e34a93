"""Serve one turn's tools to an MCP client on stdio, and keep its calls for `score`."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from importlib.util import find_spec

from tooltalk_sim.cli import shared_flags
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, build, output_path
from tooltalk_sim.errors import InputError


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("name", metavar="CONVERSATION")
    add("--predictions", type=output_path, required=True, metavar="FILE", help="the file to add the calls to")
    add("--turn", type=int, metavar="INDEX", help="the assistant's turn (default: the first without a reply)")
    add("--id", metavar="ID", help="the attempt's id in that file (default: the conversation's name)")
    shared_flags.add_data_flags(parser)


def run(options: Options) -> Exit:
    if not find_spec("mcp"):
        raise InputError("This needs the extra 'mcp'. Run, in the project's folder: pip install '.[mcp]'")
    from tooltalk_sim.runner.data import Selection
    from tooltalk_sim.runner.mcp_server import serve
    from tooltalk_sim.runner.mcp_turn import ServedTurn, Serving
    from tooltalk_sim.threads import run_to_end

    with redirect_stdout(sys.stderr):  # A plugin that prints as it loads must not break the protocol.
        turn = ServedTurn(build(Selection, options, conversation=[options["name"]]), build(Serving, options))
    say(f"Serving turn {turn.job.turn.index} of {options['name']}.")
    run_to_end(serve(turn))
    return Exit.DONE
