"""A user's own agent: a Python function that takes one step, or one that runs its own loop."""

import asyncio
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic_core import to_jsonable_python

from tooltalk_sim.agents.protocol import Agent, LoopOwner, Prompt, Situation, UnmeasuredError
from tooltalk_sim.agents.providers.returned import read_returned
from tooltalk_sim.agents.relay import Relay, TurnOver
from tooltalk_sim.agents.usage import as_recorded, reported
from tooltalk_sim.errors import InputError, shorten, suggest
from tooltalk_sim.jsontext import Json, storable
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.threads import BackgroundLoop, InThread
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.usercode import import_file, located
from tooltalk_sim.world.calls import Outcome

PREFIX = "python:"

Function = Callable[..., Any]

_UNWINDING_S = 1
_SHAPES = "It must take (messages, tools) and return the next message, or take (turn) and return the reply."


def module_and_name(model: str) -> tuple[str, str]:
    where, _, name = model.removeprefix(PREFIX).rpartition(":")
    return where, name


def find_module(model: str) -> ModuleType:
    """Of `python:MODULE:NAME`, where MODULE is importable from the working folder, or is a file."""
    where, name = module_and_name(model)
    if not where or not name:
        raise InputError(f"Write '{shorten(model)}' as python:MODULE:NAME, such as python:my_agent:step.")
    file = Path(where if where.endswith(".py") else f"{where}.py")
    if where.endswith(".py") or file.is_file():
        return import_file(file)
    sys.path += {str(Path.cwd())}.difference(sys.path)
    try:
        return import_module(where)
    except Exception as error:
        raise InputError(f"The module '{where}' failed to load: {located(error)}. Check --model.") from error


def find_function(model: str) -> Function:
    found: Any = find_module(model)
    for part in module_and_name(model)[1].split("."):
        if not hasattr(found, part):
            raise InputError(f"{model}: there is no '{part}'. {suggest(part, (n for n in dir(found) if n[0] != '_'))}")
        found = getattr(found, part)
    return found  # type: ignore[no-any-return]


def owns_its_loop(function: Function) -> bool:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        raise InputError(f"The agent is not a function. {_SHAPES}") from None
    needed = sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in signature.parameters.values())
    if needed not in (1, 2):
        raise InputError(f"The agent takes {signature}. {_SHAPES}")
    return needed == 1 and "tools" not in list(signature.parameters)[1:2]


@contextmanager
def own_agent(function: Function, lent: asyncio.AbstractEventLoop | None = None) -> Iterator[Agent | LoopOwner]:
    # An agent with its own loop never borrows ours, so that a tool can be a plain function that waits for its result.
    is_looper = owns_its_loop(function)
    with closing(BackgroundLoop(None if is_looper else lent)) as loop:
        yield (_Looper if is_looper else _Stepper)(function, loop)


def _crashed(error: BaseException) -> UnmeasuredError:
    return UnmeasuredError("agent", f"The agent crashed: {located(error)}.")


async def _result_of(function: Function, loop: BackgroundLoop, *arguments: object) -> Any:
    if inspect.iscoroutinefunction(function):
        return await asyncio.wrap_future(loop.start(function(*arguments)))
    running = InThread(lambda: function(*arguments))
    try:
        result = await asyncio.wrap_future(running.future)
    finally:
        asyncio.get_running_loop().call_later(_UNWINDING_S, running.interrupt)
    return await asyncio.wrap_future(loop.start(result)) if inspect.isawaitable(result) else result


@dataclass(frozen=True)
class _Stepper:
    function: Function
    loop: BackgroundLoop

    async def reply(self, prompt: Prompt) -> Reply:
        try:
            given = deepcopy((list(prompt.messages), list(prompt.tools)))
            answer = await _result_of(self.function, self.loop, *given)
        except Exception as error:
            raise _crashed(error) from error
        try:
            reply = read_returned(answer, prompt.tools)
        except UnmeasuredError as error:
            error.exchange = error.exchange and as_recorded(error.exchange)
            raise
        return reply.replace(exchange=as_recorded(reply.exchange))


@dataclass(frozen=True)
class BoundTool:
    """A tool in one turn's world. Calling it returns what a model would be shown: JSON text, for errors too.

    >>> tools = {tool.name: tool for tool in turn.tools}
    >>> result = json.loads(tools["AddAlarm"](time="07:00:00"))
    """

    name: str
    description: str
    parameters: Json
    _relay: Relay = field(repr=False)

    def __call__(self, /, **arguments: Any) -> str:
        return _start(self._relay, self.name, arguments).result().shown()


@dataclass(frozen=True)
class AgentTurn:
    """The history and the tools of one turn, for an agent that runs its own loop and returns its reply.

    >>> def agent(turn: AgentTurn) -> str:
    ...     return "Your alarms: " + turn.call("FindAlarms")
    """

    messages: Sequence[Json]
    """The history in the Chat Completions format. It ends with the user's message."""
    tools: Sequence[BoundTool]
    user: str | None
    """Who is signed in at the start of the turn."""
    now: datetime
    """The time in the turn's world."""
    _relay: Relay = field(repr=False)

    def call(self, name: str, arguments: Any = None) -> str:
        """The arguments are an object, or JSON text. Bad calls are scored too."""
        return _start(self._relay, name, arguments).result().shown()

    async def call_async(self, name: str, arguments: Any = None) -> str:
        """The same, without holding up other turns while a slow tool runs."""
        try:
            return (await asyncio.wrap_future(_start(self._relay, name, arguments))).shown()
        except TurnOver:
            raise asyncio.CancelledError from None  # The one way of ending that a framework's tasks expect.

    def report_usage(
        self,
        input_tokens: int,
        output_tokens: int,
        *,
        cached_tokens: int = 0,
        requests: int = 1,
        model: str | None = None,
    ) -> None:
        """Add to the turn's tokens, for its cost and the budget. Cached tokens are a part of the input tokens."""
        self._relay.report(reported(input_tokens, output_tokens, cached_tokens, requests, model))


@dataclass(frozen=True)
class _Looper(LoopOwner):
    function: Function
    loop: BackgroundLoop

    def for_one_turn(self, situation: Situation) -> closing[Relay]:
        return closing(Relay(partial(self._play, situation)))

    async def _play(self, situation: Situation, prompt: Prompt, relay: Relay) -> str:
        tools = [BoundTool(**deepcopy(tool["function"]), _relay=relay) for tool in prompt.tools]
        turn = AgentTurn(deepcopy(list(prompt.messages)), tools, situation.user, situation.now, relay)
        try:
            text = await _result_of(self.function, self.loop, turn)
        except (asyncio.CancelledError, KeyboardInterrupt):
            raise
        except BaseException as error:  # Such as the TurnOver of another turn, whose tools the agent kept.
            raise _crashed(error) from error
        if not isinstance(text, str):
            raise UnmeasuredError("agent", f"The agent returned {shorten(repr(text))}, not its reply as text.")
        return text


def _start(relay: Relay, name: str, arguments: Any) -> Future[Outcome]:
    encoded = arguments if isinstance(arguments, str) else json.dumps(to_jsonable_python(arguments or {}))
    return relay.start(read_call(storable(name), storable(encoded)))
