"""The one way in which any call runs: parse, schema, session and permission, fault, run, record."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from tooltalk_sim.errors import shorten, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.threads import BackgroundLoop, InThread, run_to_end
from tooltalk_sim.usercode import located
from tooltalk_sim.world.calls import Call, FailedAt, Outcome, PluginFaultError, RefusalError, ToolTimeoutError
from tooltalk_sim.world.environment import CallContext, Environment
from tooltalk_sim.world.faults import Fault, after_striking
from tooltalk_sim.world.permissions import require_role
from tooltalk_sim.world.results import require_sendable
from tooltalk_sim.world.tool import ForbiddenError, Role, ToolError

NO_SUCH_TOOL = "There is no tool named"


class _BoundToThreadError(Exception):
    """The tool uses a connection that its module opened, so the call is made again in the thread that imported it."""


@dataclass
class Dispatcher:
    environment: Environment
    offered: Sequence[str]
    now: datetime = field(default_factory=datetime.now)
    role: Role = "write"
    faults: tuple[Fault, ...] = ()
    planned: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    """By tool, the ids or codes that its next calls hand out."""
    timeout_s: float | None = None
    """For a call that may block."""
    shared_loop: BackgroundLoop | None = None
    """For tools that may be real: their coroutines share this loop, and a late call is never cut off halfway."""
    plays_references: bool = False
    _wait_for: Callable[[Awaitable[object]], object] = run_to_end

    def fork(self) -> Dispatcher:
        return replace(self, environment=self.environment.fork())

    def context(self, tool: str = "") -> CallContext:
        return CallContext(self.now, self.role, list(self.planned.get(tool, ())), self._wait_for, self.plays_references)

    def dispatch(self, call: Call) -> Outcome:
        if self._limit_s is not None and self._may_block(call):
            with suppress(_BoundToThreadError), self._in_thread(call) as running:
                return running.result(self._limit_s)
        return self._dispatch(call)

    async def dispatch_async(self, call: Call) -> Outcome:
        """The same, without holding up the event loop."""
        if self._may_block(call):
            with suppress(_BoundToThreadError), self._in_thread(call) as running:
                return await asyncio.wait_for(asyncio.wrap_future(running), self._limit_s)
        return self._dispatch(call)

    @property
    def _limit_s(self) -> float | None:
        return None if self.environment.keeps_time else self.timeout_s

    def _may_block(self, call: Call) -> bool:
        return call.name in self.offered and self.environment.may_block(call.name)

    @contextmanager
    def _in_thread(self, call: Call) -> Iterator[Future[Outcome]]:
        """On a fork that is kept only if the call ends in time, so that a late tool can change nothing."""
        own_loop, coroutines = BackgroundLoop(), list[Future[object]]()

        def wait_for(work: Awaitable[object]) -> object:
            coroutines.append((self.shared_loop or own_loop).start(work))
            return coroutines[-1].result()

        def run() -> Outcome:
            with closing(own_loop):
                return fork._dispatch(call)

        fork = replace(self.fork(), _wait_for=wait_for)
        running = InThread(run)
        try:
            yield running.future
        except TimeoutError:
            raise ToolTimeoutError(call.name, self.timeout_s) from None
        except PluginFaultError as error:
            # A tool that may be real is never run a second time.
            if not self.shared_loop and "SQLite objects created in a thread" in str(error.__cause__):
                raise _BoundToThreadError from error
            raise
        finally:
            for coroutine in coroutines:
                coroutine.cancel()
            if not (self.shared_loop or coroutines or self.environment.keeps_time):
                running.interrupt()
        self.environment, self.now, self.faults, self.planned = fork.environment, fork.now, fork.faults, fork.planned

    def _dispatch(self, call: Call) -> Outcome:
        environment, context = self.environment, self.context(call.name)
        facts: Json = {"name": call.name, "arguments": call.arguments, "user": environment.user}
        fault = next((fault for fault in self.faults if fault.call.matches(call)), None)
        try:
            require_callable(call, self.offered)
            valid, spec = environment.validate(call, context), environment.tools[call.name]
            facts["effect"] = valid.effect
            if spec.needs_session and environment.user is None:
                raise RefusalError("session", "Nobody is signed in. Sign the user in, then call again.")
            require_role(spec, self.role)
            if fault and fault.stops(is_action=spec.is_action):
                self.faults = after_striking(self.faults, fault)
                return fault.stopped(facts, is_action=spec.is_action)
            result, changes = environment.run(valid, context)
            require_sendable(call.name, result, changes)
        except RefusalError as refusal:
            facts |= {"retryable": refusal.retryable, "changes": refusal.changes}
            return Outcome(**facts, ok=False, error=refusal.message, failed_at=refusal.failed_at)
        except ToolError as error:
            failed_at: FailedAt = "permission" if isinstance(error, ForbiddenError) else "run"
            return Outcome(**facts, ok=False, error=str(error), failed_at=failed_at, retryable=error.retryable)
        except (PluginFaultError, KeyboardInterrupt):
            raise
        except BaseException as error:
            raise PluginFaultError(f"The tool {call.name} crashed: {located(error)}. Mend the plugin.") from error
        self.now, self.planned = context.now, {**self.planned, call.name: context.planned_ids}
        outcome = Outcome(**facts, ok=True, result=result, changes=tuple(changes))
        if fault:
            outcome = fault.distorted(outcome, self.now)
            self.faults, self.now = after_striking(self.faults, fault), self.now + fault.delay
        return outcome

    def persist(self, call: Call) -> list[Outcome]:
        """Make a call, and make it again for as long as a fault that will pass brings it to nothing."""
        outcomes: list[Outcome] = []
        while True:
            faults = self.faults
            outcomes.append(outcome := self.dispatch(call))
            took_effect = outcome.ok and self.environment.tools[call.name].is_action
            if not outcome.retryable or took_effect or faults == self.faults:
                return outcomes


def require_callable(call: Call, offered: Sequence[str]) -> None:
    if call.defect:
        raise RefusalError("parse", call.defect)
    if call.name not in offered:
        raise RefusalError("tool", f"{NO_SUCH_TOOL} '{shorten(call.name)}'. {suggest(call.name, offered)}")
    if not isinstance(call.arguments, dict):
        raise RefusalError("parse", "The arguments must be a JSON object.")
