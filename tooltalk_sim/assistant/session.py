"""One user's conversation with an assistant. It has its own history, identity and simulated world."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from time import monotonic

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.assistant.guard import GuardedWorld
from tooltalk_sim.assistant.playground import Playground, this_second
from tooltalk_sim.errors import RunAbortedError
from tooltalk_sim.jsontext import Json, digest, storable
from tooltalk_sim.masking import masked, secrets_stated
from tooltalk_sim.play.prompting import PromptedWorld, Prompting, timed
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.play.turn import TurnInput, TurnLoop
from tooltalk_sim.runs.audit_log import AuditLog, secrets_of_call
from tooltalk_sim.runs.entries import Entry, PlayedTurn, Reply
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.settings.commands import ChatSettings
from tooltalk_sim.threads import BackgroundLoop
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.tool import Role

_CLOCK_RETOLD_AFTER = timedelta(minutes=1)
_APOLOGY = "Sorry, I could not finish that."


class SessionExpiredError(Exception):
    """Raised on the use of a session that is closed, has been idle too long, or is another user's.

    >>> with contextlib.suppress(SessionExpiredError):
    ...     session = assistant.resume("ana", session_id)
    """

    def __init__(self) -> None:
        super().__init__("That session has ended, or is another user's. Start a new one.")


@dataclass(frozen=True)
class ToolCall:
    """A call that was made, with its `result` if it is `ok` and otherwise its `error`.

    >>> call = World().call("AddAlarm", time="07:00:00")
    >>> print(call.result if call.ok else call.error)
    """

    name: str
    arguments: object
    ok: bool
    result: object = None
    error: str | None = None
    retryable: bool | None = None

    @classmethod
    def of(cls, outcome: Outcome) -> ToolCall:
        return cls(outcome.name, outcome.arguments, outcome.ok, outcome.result, outcome.error, outcome.retryable)


@dataclass(frozen=True)
class Answer:
    """The assistant's reply to one question, and the calls that it made on the way.

    >>> answer = await session.ask("Wake me at seven.")
    >>> print(answer.error or answer.text, [call.name for call in answer.calls])
    """

    text: str
    calls: tuple[ToolCall, ...]
    reasoning: str
    error: str | None
    """Why the request did not finish, if it did not. Its calls may still have taken effect."""


@dataclass(frozen=True)
class SessionConfig:
    """What an assistant's sessions have in common. None of it holds anything of theirs."""

    settings: ChatSettings
    loop: TurnLoop
    playground: Playground
    prompting: Prompting
    log: AuditLog | None
    tool_loop: BackgroundLoop


@dataclass
class _Memory:
    guard: GuardedWorld
    transcript: Transcript
    secrets: set[str] = field(default_factory=set)
    requests: int = 0


class Session:
    """One user's conversation with an `Assistant`, with its own history and its own copy of the world.

    >>> session = assistant.session("ana", role="read")
    >>> answer = await session.ask("What is on today?")
    """

    def __init__(self, session_id: str, user: str, role: Role, config: SessionConfig) -> None:
        self.id, self.user, self.role = session_id, user, role
        self.idle_since: float | None = monotonic()
        self._config, self._one_at_a_time = config, asyncio.Lock()
        world = config.playground.enter(user, role)
        world.now = this_second() if config.playground.real_clock else world.now
        world.timeout_s, world.shared_loop = config.settings.tool_timeout, config.tool_loop
        playground = config.playground
        system = config.prompting.system(str(world.now), playground.location, user, role, playground.world.language)
        self._memory: _Memory | None = _Memory(GuardedWorld(config.prompting, world), system)

    @property
    def is_open(self) -> bool:
        idle_s = monotonic() - (self.idle_since or monotonic())
        return self._memory is not None and idle_s < self._config.settings.idle_timeout

    def close(self) -> None:
        """End it, and forget all that it held."""
        self._memory = None

    def _remembered(self) -> _Memory:
        if self._memory is None or not self.is_open:
            self.close()
            raise SessionExpiredError
        return self._memory

    async def ask(self, question: str) -> Answer:
        """A model or a tool that fails raises nothing: the answer has an `error`."""
        if not question.strip():
            raise ValueError("The question is empty.")
        async with self._one_at_a_time:
            memory, self.idle_since = self._remembered(), None
            try:
                return await self._answer(storable(question), memory)
            finally:
                self.idle_since = monotonic()

    def flag(self, note: str = "") -> bool:
        """Mark the last answer as wrong in the audit log, for `harvest`. False if there is no answer or no log."""
        if (memory := self._remembered()).requests:
            self._record(memory, {"flag": note})
        return bool(memory.requests and self._config.log)

    async def _answer(self, question: str, memory: _Memory) -> Answer:
        config, guard, entries = self._config, memory.guard, list[Entry]()
        is_later = config.playground.real_clock and this_second() - guard.world.now >= _CLOCK_RETOLD_AFTER
        guard.world.now = this_second() if is_later else guard.world.now
        now, memory.requests = str(guard.world.now), memory.requests + 1
        memory.transcript.add_user(timed(question, now if is_later else None, config.playground.world.language))
        prompted = PromptedWorld(config.prompting, guard.world)
        given = TurnInput(Transcript(memory.transcript.messages), prompted.tools, guard, 0, prompted.situation)
        error: str | None = "The request was cancelled."
        try:
            async with asyncio.timeout(config.settings.request_timeout):
                end = await config.loop.play(given, TurnLog(self.id, 0, entries.append))
            error = f"The model was still calling after {config.loop.max_calls} calls." if end.how == "capped" else None
        except TimeoutError:
            error = f"The request took over {config.settings.request_timeout:g} s."
        except (UnmeasuredError, RunAbortedError) as failure:
            error = str(failure)
        finally:
            answer = self._conclude(memory, PlayedTurn.of(entries), error)
            memory.secrets |= secrets_stated(question)
            self._record(memory, {"question": question, **self._logged(memory, answer)}, now=now)
        return answer

    def _conclude(self, memory: _Memory, played: PlayedTurn, error: str | None) -> Answer:
        """Enter what was done in the history, a step that was cut short too, so that nothing is done twice."""
        done, calls = list(played.calls), list[Outcome]()
        for reply in played.replies:
            outcomes, done = done[: len(reply.calls)], done[len(reply.calls) :]
            outcomes += [memory.guard.unanswered(call, "The request ended.") for call in reply.calls[len(outcomes) :]]
            memory.transcript.add_step(reply, outcomes)
            calls += outcomes
        if error:
            memory.transcript.add_step(Reply(text=_APOLOGY))
        return Answer(_APOLOGY if error else played.said, tuple(map(ToolCall.of, calls)), played.reasoning, error)

    def _logged(self, memory: _Memory, answer: Answer) -> Json:
        for call in answer.calls:
            memory.secrets |= secrets_of_call(
                call.name, call.arguments, call.result, memory.guard.world.environment.tools
            )
        crashes, memory.guard.crashes = memory.guard.crashes, []
        calls = [vars(call) for call in answer.calls]
        return {
            "reasoning": answer.reasoning,
            "calls": calls,
            "answer": answer.text,
            "error": answer.error,
            "crashes": crashes,
        }

    def _record(self, memory: _Memory, content: Json, **public: str) -> None:
        if log := self._config.log:
            # The id opens the session, so the log has only its hash.
            who = {"session": digest(self.id), "request": memory.requests, "user": self.user, "role": self.role}
            log.write({**who, "model": self._config.settings.model, **public, **masked(content, memory.secrets)})
