"""The command line: parsing and printing only. A command's module is imported last, so `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from collections import ChainMap
from collections.abc import Sequence
from importlib import import_module

from tooltalk_sim import __version__
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import parse
from tooltalk_sim.errors import InputError, RunAbortedError, suggest
from tooltalk_sim.settings.commands import COMMANDS


def main(argv: Sequence[str] | None = None) -> int:
    # Start-up and exit are mostly the collector walking imported modules, none of which is garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except InputError as error:
        say(f"Error: {error}")
        return Exit.BAD_INPUT
    except RunAbortedError as error:
        say(f"Stopped: {error} Then run the same command again.")
        return Exit.INCOMPLETE
    except KeyboardInterrupt:
        say("Interrupted.")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.BROKEN_PIPE


def _overview() -> str:
    lines = ["usage: tooltalk-sim COMMAND [--help]", "", "Find out whether a model or agent can be trusted with tools."]
    for task, commands in COMMANDS.items():
        lines += ["", f"{task}:", *(f"  {name:12}{kind.__doc__}" for name, kind in commands.items())]
    return "\n".join(lines)


def _run(argv: Sequence[str]) -> int:
    command, known = argv[0] if argv else "--help", dict(ChainMap(*COMMANDS.values()))
    status: int = Exit.DONE
    if command in ("--help", "-h", "--version"):
        print(f"tooltalk-sim {__version__}" if command == "--version" else _overview())
    elif command in known:
        settings = parse(command, known[command], argv[1:])
        status = import_module(f"{__name__}.{command.replace('-', '_')}").run(settings)
    else:
        raise InputError(f"There is no command '{command.partition('=')[0]}'. {suggest(command, known)}")
    sys.stdout.flush()
    return status
