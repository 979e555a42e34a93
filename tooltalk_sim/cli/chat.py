"""Talk to a model that has your tools. /flag NOTE marks the last answer as wrong, and /new starts afresh."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tooltalk_sim.cli import model_flags, shared_flags
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, build, number, output_path
from tooltalk_sim.errors import printable, shorten
from tooltalk_sim.jsontext import dumps

if TYPE_CHECKING:
    from tooltalk_sim.assistant.playground import Setting
    from tooltalk_sim.assistant.service import BaseAssistant
    from tooltalk_sim.assistant.session import Answer, Session

_COMMANDS = "Commands: /flag NOTE, /new, /quit."
_MOST_IN_FLIGHT = 1000
_LOCAL_PATIENCE = {"step_timeout": 600, "request_timeout": 1800}


def add_arguments(parser: Parser) -> None:
    shared_flags.add_sandbox_flags(parser)
    shared_flags.add_framing_flags(parser)
    model_flags.add_model_flags(parser, scripted=False)
    add, seconds = parser.add_argument_group("the assistant").add_argument, number(float, 0.001)
    add("--audit-log", type=output_path, metavar="FILE", help="append each request to this file, secrets masked")
    add("--step-timeout", type=seconds, metavar="SECONDS", help="for one answer of the model (default: 30)")
    add("--tool-timeout", type=seconds, metavar="SECONDS", help="for one call (default: 10)")
    add("--request-timeout", type=seconds, metavar="SECONDS", help="for all of one question (default: 90)")
    add("--idle-timeout", type=seconds, metavar="SECONDS", help="after which a session ends (default: 1800)")
    add("--max-sessions", type=number(int, 1), metavar="N", help=argparse.SUPPRESS)  # For `Assistant`.
    shared_flags.add_config_flag(add)


def parts_of(options: Options, setting: Setting) -> dict[str, Any]:
    """What an assistant is made of."""
    from tooltalk_sim.assistant.service import Service
    from tooltalk_sim.datasets.tool_docs import read_tool_docs
    from tooltalk_sim.play.prompting import Prompting

    # On two cores the embedded model needs longer than an endpoint is given, just to read the tools.
    service = build(Service, (_LOCAL_PATIENCE if options.get("model", "local") == "local" else {}) | options)
    overrides = read_tool_docs(options["tool_docs"], setting.world.toolbox.specs) if "tool_docs" in options else {}
    return {
        "model": model_flags.model(options | {"concurrency": _MOST_IN_FLIGHT, "request_timeout": service.step_timeout}),
        "setting": setting,
        "prompting": build(Prompting, options, tool_overrides=overrides),
        "service": service,
    }


def run(options: Options) -> Exit:
    from tooltalk_sim.assistant.playground import Sandbox
    from tooltalk_sim.assistant.service import BaseAssistant
    from tooltalk_sim.threads import run_to_end

    setting = build(Sandbox, options).setting()
    assistant = BaseAssistant(**parts_of(options, setting), say=say)
    user, role = options.get("user") or setting.world.state.user or "user", options.get("role", setting.world.role)
    say(f"Signed in as {user}, on {setting.world.now}. {_COMMANDS}")
    return run_to_end(_converse(assistant, lambda: assistant.session(user, role)))


async def _converse(assistant: BaseAssistant, start: Callable[[], Session]) -> Exit:
    status = Exit.DONE
    async with assistant:
        session = start()
        while (line := await _next_line()) not in (None, "/quit"):
            if line == "/new" or not session.is_open:
                session.close()
                session = start()
                say("This is a new session.")
            command, _, note = (line or "").partition(" ")
            if command == "/flag":
                say("Flagged." if session.flag(note) else "Not flagged: that needs --audit-log, and an answer here.")
            elif re.fullmatch("/[a-z]+", command) and line != "/new":
                say(_COMMANDS)
            elif line and line != "/new":
                _show(answer := await session.ask(line))
                status = Exit.INCOMPLETE if answer.error else status
    return status


async def _next_line() -> str | None:
    import asyncio

    from tooltalk_sim.threads import in_thread

    if sys.stdin.isatty():
        print("> ", end="", flush=True)
    # Unbuffered, since a thread that waits in a buffered read would hold its lock while the program exits.
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    line: bytes = await asyncio.wrap_future(in_thread(source.readline))
    return line.decode("utf-8-sig", "replace").strip() if line else None


def _show(answer: Answer) -> None:
    for call in answer.calls:
        say(shorten(f"  {call.name} {dumps(call.arguments)} → {dumps(call.result) if call.ok else call.error}", 300))
    print(printable(answer.text), flush=True)
    if answer.error:
        say(f"  {answer.error}")
