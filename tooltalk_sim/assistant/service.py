"""Opens, finds and expires the sessions of an assistant's users."""

import asyncio
import secrets
from contextlib import AsyncExitStack
from time import monotonic
from typing import Self, get_args

from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.assistant.session import Session, SessionConfig, SessionExpiredError
from tooltalk_sim.errors import InputError
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runs.audit_log import AuditLog
from tooltalk_sim.settings.commands import ChatSettings
from tooltalk_sim.settings.groups import DEFAULT_MAX_CALLS, LOCAL
from tooltalk_sim.threads import BackgroundLoop
from tooltalk_sim.world.tool import Role

_MOST_IN_FLIGHT = 1000
# On two cores the embedded model needs longer than an endpoint is given, just to read the tools.
_LOCAL_PATIENCE = {"step_timeout": 600, "request_timeout": 1800}


class BaseAssistant:
    def __init__(self, settings: ChatSettings, playground: Playground, say: Say = lambda message: None) -> None:
        if settings.model == LOCAL:
            settings = settings.replace(**_LOCAL_PATIENCE | vars(settings))
        self._settings, self._playground, self._say = settings, playground, say
        self._prompting = Prompting.of(settings, playground.world.toolbox.specs)
        self._model = Model(settings.replace(concurrency=_MOST_IN_FLIGHT, request_timeout=settings.step_timeout))
        self._model.require_real()
        self._log = AuditLog(settings.audit_log) if settings.audit_log else None
        self._stack = AsyncExitStack()
        self._config: SessionConfig | None = None
        self._sessions: dict[str, dict[str, Session]] = {}

    async def __aenter__(self) -> Self:
        agent, _ = await self._stack.enter_async_context(self._model.opened_for_dialogue(self._say))
        loop = TurnLoop(
            agent, self._settings.max_calls or DEFAULT_MAX_CALLS, step_timeout_s=self._settings.step_timeout
        )
        tool_loop = BackgroundLoop(asyncio.get_running_loop() if self._settings.on_callers_loop else None)
        self._stack.callback(tool_loop.close)
        self._stack.callback(self._playground.world.environment.close)
        self._config = SessionConfig(self._settings, loop, self._playground, self._prompting, self._log, tool_loop)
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
        while len(own) >= self._settings.max_sessions:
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
            await asyncio.sleep(min(self._settings.idle_timeout, 60))
            self._close_idle_sessions()

    def _close_idle_sessions(self) -> None:
        for user in list(self._sessions):
            self._open_sessions(user)
