"""Reads questions from the terminal, and prints the assistant's answers."""

import asyncio
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tooltalk_sim.agents.providers.wire_api import idle_flags
from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.assistant.service import BaseAssistant
from tooltalk_sim.assistant.session import Answer, Session
from tooltalk_sim.authoring.saving import logged_turn, save_chat
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.errors import InputError, printable, shorten
from tooltalk_sim.jsontext import dumps
from tooltalk_sim.settings.commands import ChatSettings
from tooltalk_sim.threads import InThread, run_to_end
from tooltalk_sim.traces.dialogue import LoggedTurn

_COMMANDS = "Commands: /save NAME, /flag NOTE, /new, /quit."


def run(settings: ChatSettings) -> Exit:
    assistant = BaseAssistant(settings, playground := Playground.of(settings), say)
    user, role = settings.user or playground.user or "user", settings.role or playground.role
    say(f"Signed in as {user}, on {playground.now}. {_COMMANDS}")
    if notice := playground.notice(settings):
        say(notice)
    for warning in idle_flags(settings):
        say(f"Warning: {warning}")
    save = partial(save_chat, playground=playground, folder=settings.dataset or Path())
    return run_to_end(_converse(assistant, lambda: assistant.session(user, role), save))


async def _converse(assistant: BaseAssistant, start: Callable[[], Session], save: Callable[..., Path]) -> Exit:
    status = Exit.DONE
    async with assistant:
        session, turns = start(), list[LoggedTurn]()
        while (line := await _next_line()) not in (None, "/quit"):
            if line == "/new" or not session.is_open:
                session.close()
                session, turns = start(), []
                say("This is a new session.")
            command, _, note = (line or "").partition(" ")
            if command == "/flag":
                say("Flagged." if session.flag(note) else "Not flagged: that needs --audit-log, and an answer here.")
            elif command == "/save":
                try:
                    say(f"Saved {save(turns, name=note.strip())}. Check it, and delete its `unreviewed` to confirm it.")
                except InputError as error:
                    say(f"Not saved: {error}")
            elif re.fullmatch("/[a-z]+", command) and line != "/new":
                say(_COMMANDS)
            elif line and line != "/new":
                _show(answer := await session.ask(line))
                turns.append(logged_turn(line, answer, session))
                status = Exit.INCOMPLETE if answer.error else status
    return status


async def _next_line() -> str | None:
    if sys.stdin.isatty():
        print("> ", end="", flush=True)
    # Unbuffered, since a thread that waits in a buffered read would hold its lock while the program exits.
    source = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    line: bytes = await asyncio.wrap_future(InThread(source.readline).future)
    return line.decode("utf-8-sig", "replace").strip() if line else None


def _show(answer: Answer) -> None:
    for call in answer.calls:
        say(shorten(f"  {call.name} {dumps(call.arguments)} → {dumps(call.result) if call.ok else call.error}", 300))
    print(printable(answer.text), flush=True)
    if answer.error:
        say(f"  {answer.error}")
