"""The turn loop: the agent calls tools and sees the results until it replies."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import Protocol

from tooltalk_sim.agents.protocol import Agent, LoopOwner, Prompt, Situation, UnmeasuredError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.runs.entries import End, Exchange, Reply
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.settings.groups import DEFAULT_MAX_CALLS
from tooltalk_sim.world.calls import Call, Outcome, PluginFaultError


class Dispatches(Protocol):
    async def dispatch(self, call: Call) -> Outcome: ...


@dataclass(frozen=True)
class TurnInput:
    """The messages and tools that the agent starts a turn with, and what runs its calls."""

    transcript: Transcript
    tools: Sequence[Json]
    world: Dispatches
    turn: int
    situation: Situation
    fields: Json | None = None


async def ended(play: Awaitable[End], log: TurnLog) -> End:
    """Record how play ends. What is no fault of the model leaves it unmeasured."""
    try:
        end = await play
    except UnmeasuredError as error:
        end = End(how="unmeasured", fault=error.fault, message=str(error), exchange=error.exchange)
    except PluginFaultError as error:
        end = End(how="unmeasured", fault="plugin", message=str(error))
    log.record(end=end)
    return end


@dataclass(frozen=True)
class TurnLoop:
    agent: Agent | LoopOwner
    max_calls: int = DEFAULT_MAX_CALLS
    timeout_s: float | None = None
    step_timeout_s: float | None = None
    one_step: bool = False
    """End after the first reply, calls or not."""

    async def play(self, given: TurnInput, log: TurnLog) -> End:
        if not isinstance(self.agent, LoopOwner):
            return await self._timed(self.agent, given, log)
        log.forget_unfinished()
        with self.agent.for_one_turn(given.situation) as agent:
            try:
                end = await self._timed(agent, given, log)
            except UnmeasuredError as error:
                error.exchange = agent.last_usage()
                raise
            return end.replace(exchange=agent.last_usage()) if end.how == "capped" else end

    async def _timed(self, agent: Agent, given: TurnInput, log: TurnLog) -> End:
        try:
            async with asyncio.timeout(self.timeout_s):
                return await self._steps(agent, given, log)
        except TimeoutError:
            message = f"The turn took over {self.timeout_s:g} s. Raise --turn-timeout."
            raise UnmeasuredError("turn_timeout", message, Exchange()) from None

    async def _steps(self, agent: Agent, given: TurnInput, log: TurnLog) -> End:
        step, calls_left, outcomes = 0, self.max_calls, list[Outcome]()
        while True:
            if (reply := log.recalled("reply")) is None:
                messages, record = given.transcript.messages, log.record_request
                prompt = Prompt(messages, given.tools, log.attempt, given.turn, step, given.fields, record, outcomes)
                reply = await (agent.reply(prompt) if self.step_timeout_s is None else self._in_time(agent, prompt))
                log.record(reply=reply)
            outcomes = []
            for call in reply.calls[:calls_left]:
                outcomes.append(await given.world.dispatch(call))
                log.record(call=outcomes[-1])
            if len(reply.calls) > calls_left:
                return End(how="capped")
            given.transcript.add_step(reply, outcomes)
            if not reply.calls or self.one_step:
                return End(how="replied")
            step, calls_left = step + 1, calls_left - len(outcomes)

    async def _in_time(self, agent: Agent, prompt: Prompt) -> Reply:
        try:
            return await asyncio.wait_for(agent.reply(prompt), self.step_timeout_s)
        except TimeoutError:
            raise UnmeasuredError("step_timeout", f"The model took over {self.step_timeout_s:g} s to answer.") from None
