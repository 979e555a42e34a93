"""The turn loop as a working assistant, with a session for each of many users."""

from __future__ import annotations

import asyncio
import secrets
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Self, get_args

from tooltalk_sim.agents.embedded import SharedPrefix
from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.agents.protocol import LoopOwner
from tooltalk_sim.assistant.playground import Setting
from tooltalk_sim.assistant.session import Session, SessionConfig, SessionExpiredError
from tooltalk_sim.errors import InputError
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.turn import DEFAULT_MAX_CALLS, TurnLoop
from tooltalk_sim.runs.audit_log import AuditLog
from tooltalk_sim.world.tool import Role


@dataclass(frozen=True)
class Service:
    """An assistant's limits. The times are in seconds."""

    audit_log: Path | None = None
    idle_timeout: float = 1800
    max_sessions: int = 5
    step_timeout: float = 30
    tool_timeout: float = 10
    request_timeout: float = 90
    max_calls: int = DEFAULT_MAX_CALLS


class BaseAssistant:
    def __init__(self, model: Model, setting: Setting, prompting: Prompting, service: Service, say: Say) -> None:
        model.require_real()
        self._model, self._setting, self._framing, self._service, self._say = model, setting, prompting, service, say
        self._log = AuditLog(service.audit_log) if service.audit_log else None
        self._stack = AsyncExitStack()
        self._config: SessionConfig | None = None
        self._sessions: dict[str, dict[str, Session]] = {}

    async def __aenter__(self) -> Self:
        agent, _ = await self._stack.enter_async_context(self._model.opened(self._say))
        if self._model.is_local and not isinstance(agent, LoopOwner):
            agent = SharedPrefix(agent)
        service = self._service
        loop = TurnLoop(agent, service.max_calls, step_timeout_s=service.step_timeout)
        limits = service.tool_timeout, service.request_timeout, service.idle_timeout
        self._config = SessionConfig(loop, self._setting, self._framing, self._log, self._model.request.model, *limits)
        self._stack.callback(asyncio.create_task(self._sweep()).cancel)
        return self

    async def __aexit__(self, *exception: object) -> None:
        for sessions in self._sessions.values():
            for session in sessions.values():
                session.close()
        self._sessions, self._config = {}, None
        await self._stack.aclose()

    def session(self, user: str, role: Role = "write") -> Session:
        """Start one for a user whom you have authenticated. Past their limit, their longest idle one is closed."""
        if self._config is None:
            raise RuntimeError("Enter the assistant first: `async with Assistant(...) as assistant`.")
        if not isinstance(user, str) or not user.strip() or role not in get_args(Role):
            raise InputError(f"A session needs a user's name, and a role from {', '.join(get_args(Role))}.")
        own = self._open_sessions(user)
        while len(own) >= self._service.max_sessions:
            own.pop(min(own, key=lambda key: own[key].idle_since or monotonic())).close()
        session = Session(secrets.token_urlsafe(16), user, role, self._config)
        self._sessions.setdefault(user, own)[session.id] = session
        return session

    def resume(self, user: str, session_id: str) -> Session:
        """An open session, for its own user only."""
        if session := self._open_sessions(user).get(session_id):
            return session
        raise SessionExpiredError

    def _open_sessions(self, user: str) -> dict[str, Session]:
        own = self._sessions.get(user, {})
        for key in [key for key, session in own.items() if not session.is_open]:
            own.pop(key).close()
        if not own:
            self._sessions.pop(user, None)
        return own

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(min(self._service.idle_timeout, 60))
            self._close_idle_sessions()

    def _close_idle_sessions(self) -> None:
        for user in list(self._sessions):
            self._open_sessions(user)
