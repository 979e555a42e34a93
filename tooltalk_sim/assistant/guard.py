"""Runs an assistant's calls off the event loop and against a clock, since its tools may be real."""

import asyncio
from collections.abc import Awaitable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from tooltalk_sim.masking import masked_error
from tooltalk_sim.play.prompting import PromptedWorld, Prompting
from tooltalk_sim.threads import in_thread, on_loop
from tooltalk_sim.usercode import located
from tooltalk_sim.world.calls import Call, Outcome, PluginFaultError
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.faults import IN_DOUBT


@dataclass
class GuardedWorld:
    """Whatever a tool does, the model gets a message that it can act on."""

    prompting: Prompting
    world: Dispatcher
    timeout_s: float
    crashes: list[str] = field(default_factory=list)
    """What the exceptions were, for the log. The model is told less, since they can hold anything."""

    async def dispatch(self, call: Call) -> Outcome:
        loop, started = asyncio.get_running_loop(), list[Future[object]]()

        def finish(work: Awaitable[object]) -> object:
            started.append(on_loop(work, loop))
            return started[-1].result()

        # On a fork, so that a tool which is given up on cannot change the session later.
        fork = replace(self.world.fork(), wait_for=finish)
        running = asyncio.wrap_future(in_thread(lambda: PromptedWorld(self.prompting, fork).dispatch(call)))
        try:
            outcome = await asyncio.wait_for(running, self.timeout_s)
        except TimeoutError:
            return self.unanswered(call, f"The tool did not answer within {self.timeout_s:g} s.")
        except PluginFaultError as fault:
            return self._crashed(call, fault.__cause__ or fault)
        finally:
            for work in started:
                work.cancel()
        self.world = fork
        return outcome

    def _crashed(self, call: Call, error: BaseException) -> Outcome:
        self.crashes.append(f"{call.name}: {located(error)}")
        if isinstance(error, TimeoutError | ConnectionError):
            return self.unanswered(call, "The tool could not reach its service.")
        if type(error) in (ValueError, KeyError, LookupError):  # Their subclasses are a library's trouble.
            return self._failed(call, f"The tool failed: {masked_error(error)}. Check the arguments.", retryable=False)
        return self._failed(call, f"The tool is not working ({type(error).__name__}). Tell the user.", retryable=False)

    def unanswered(self, call: Call, why: str) -> Outcome:
        return self._failed(call, why, retryable=True)

    def _own_name(self, call: Call) -> str:
        return next((tool for tool, name in self.prompting.names.items() if name == call.name), call.name)

    def _failed(self, call: Call, message: str, *, retryable: bool) -> Outcome:
        spec = self.world.environment.tools.get(self._own_name(call))
        message = f"{message} {IN_DOUBT}" if spec and spec.is_action else message
        outcome = Outcome(
            name=self._own_name(call), arguments=call.arguments, ok=False, user=self.world.environment.user
        )
        return outcome.replace(error=message, failed_at="run", retryable=retryable)
