"""Starts the MCP server for one turn."""

import sys
from contextlib import ExitStack, redirect_stdout
from importlib.util import find_spec

from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.errors import InputError
from tooltalk_sim.runner.mcp_turn import served_turn
from tooltalk_sim.settings.commands import McpSettings
from tooltalk_sim.threads import run_to_end


def run(settings: McpSettings) -> Exit:
    if not find_spec("mcp"):
        raise InputError("This needs the extra 'mcp'. Run, in the project's folder: pip install '.[mcp]'")
    from tooltalk_sim.runner.mcp_server import serve

    with ExitStack() as stack:
        with redirect_stdout(sys.stderr):  # A plugin that prints as it loads must not break the protocol.
            turn = stack.enter_context(served_turn(settings))
        number = 1 + len(turn.job.loaded.conversation.before(turn.job.turn))
        say(f"Serving turn {number} of {settings.name}, whose index is {turn.job.index}.")
        run_to_end(serve(turn))
    return Exit.DONE
