"""The command line: parsing and printing only. A command's module is imported last, so `--help` is quick."""

import atexit
import errno
import gc
import io
import os
import sys
from collections import ChainMap
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from tooltalk_sim import __version__
from tooltalk_sim.cli.output import Exit, discard, say
from tooltalk_sim.cli.parsing import parse
from tooltalk_sim.errors import InputError, RunAbortedError, shorten, suggest
from tooltalk_sim.settings.commands import COMMANDS

_EXIT_STATUSES = """exit status:
  0  Done.
  1  A gate, a check or an audit was not met.
  2  The usage or the input was wrong.
  3  The work is incomplete, as after an outage."""


def main(argv: Sequence[str] | None = None) -> int:
    # Start-up and exit are mostly the collector walking imported modules, none of which is garbage.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        finally:
            _flush_output()
    except KeyboardInterrupt:
        say("Interrupted.")
        return Exit.INTERRUPTED
    except Exception as error:
        return _explain(error, may_raise=argv is not None or sys.flags.dev_mode)


def _flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        discard(sys.stdout)
        raise


def _explain(error: Exception, *, may_raise: bool) -> Exit:
    """Python's own exit status for an exception is 1, which would read as a failed gate."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, InputError):
        say(f"Error: {error}")
        return Exit.BAD_INPUT
    if isinstance(error, BrokenPipeError):
        return Exit.BROKEN_PIPE
    if isinstance(error, RunAbortedError):
        say(f"Stopped: {error} Then run the same command again.")
    elif isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        say(f"Stopped: {error.filename or 'the output'} cannot be written ({error.strerror}). Make room and try again.")
    elif isinstance(error, OSError) and error.filename:
        say(f"Error: {shorten(str(error.filename), 300)}: cannot be used ({error.strerror}). Check the path.")
        return Exit.BAD_INPUT
    elif may_raise:
        raise error
    else:
        say(
            f"Stopped by an unexpected {type(error).__name__}. If a run's files were edited or damaged, run the "
            "command that made them again. Otherwise it is a bug: PYTHONDEVMODE=1 shows where."
        )
    return Exit.INCOMPLETE


def _overview() -> str:
    lines = ["usage: tooltalk-sim COMMAND [--help]", "", "Find out whether a model or agent can be trusted with tools."]
    for task, commands in COMMANDS.items():
        lines += ["", f"{task}:"]
        for name, kind in commands.items():
            summary, _, _ = (kind.__doc__ or "").partition("\n")
            lines.append(f"  {name:12}{summary}")
    return "\n".join([*lines, "", _EXIT_STATUSES])


def _run(argv: Sequence[str]) -> int:
    command, known = argv[0] if argv else "--help", dict(ChainMap(*COMMANDS.values()))
    status: int = Exit.DONE
    if command in ("--help", "-h", "--version"):
        print(f"tooltalk-sim {__version__}" if command == "--version" else _overview())
    elif command in known:
        settings = parse(command, known[command], argv[1:])
        from tooltalk_sim.world.environment import closing_environments

        with closing_environments():
            status = import_module(f"{__name__}.{command.replace('-', '_')}").run(settings)
    else:
        raise InputError(f"There is no command '{command.partition('=')[0]}'. {suggest(command, known)}")
    return status
