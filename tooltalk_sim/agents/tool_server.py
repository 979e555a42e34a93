"""Serves the tools of the turns in play over streamable HTTP MCP, on loopback. A token says which turn is meant."""

import asyncio
import os
import re
import socket
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from secrets import token_hex
from typing import Any

import uvicorn
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from tooltalk_sim import __version__
from tooltalk_sim.agents.mcp_tools import call_of, listed, refuse_cursor, result_of, text_result
from tooltalk_sim.agents.relay import Relay, TurnOver
from tooltalk_sim.errors import RunAbortedError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Call, error_text

TOKEN = re.compile(r"tooltalk-[0-9a-f]{48}")
"""So that the token of any turn, past ones too, can be found in what an agent sends."""

_HOST = "127.0.0.1"
_TURN = "tooltalk.turn"
_CLOSING_S = 1


@dataclass(frozen=True)
class OpenTurn:
    relay: Relay
    tools: Sequence[Json]
    only_reads: Callable[[str], bool]
    hide_keys: Callable[[Any], Any]


class ToolServer:
    def __init__(self) -> None:
        self.url, self.was_reached, self.has_refused = "", False, False
        self._turns: dict[bytes, OpenTurn] = {}
        server = Server("tooltalk-sim", version=__version__, on_list_tools=_list_tools, on_call_tool=_call_tool)
        # With no sessions, nothing that a client holds can outlive a turn.
        self._mcp = StreamableHTTPSessionManager(server, json_response=True, stateless=True)

    @contextmanager
    def opened(self, turn: OpenTurn, standing_token: str | None) -> Iterator[str]:
        """Yields the turn's own token. A standing one leads here too, so only one turn at a time may have it."""
        token = f"tooltalk-{token_hex(24)}"
        keys = [_key(each) for each in (token, standing_token) if each]
        self._turns |= dict.fromkeys(keys, turn)
        try:
            yield token
        finally:
            self._turns = {key: other for key, other in self._turns.items() if other is not turn}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        # The turn is fixed here, before the body is read, so a slow request cannot slip into the next one.
        if scheme.casefold() == "bearer" and (turn := self._turns.get(_key(token.strip()))):
            self.was_reached = True
            await self._mcp.handle_request({**scope, _TURN: turn}, receive, send)
        else:
            self.has_refused = True
            refusal = {"error": "No turn in play has this token. Send `Authorization: Bearer TOKEN` before replying."}
            await JSONResponse(refusal, 401, {"www-authenticate": "Bearer"})(scope, receive, send)

    @asynccontextmanager
    async def serving(self, port: int | None) -> AsyncIterator[None]:
        try:
            listener = socket.create_server((_HOST, port or 0), backlog=socket.SOMAXCONN)
        except OSError as error:
            why = os.strerror(error.errno or 0)
            raise RunAbortedError(f"The tools cannot be served on port {port} ({why}). Check --tools-port.") from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://{_HOST}:{listener.getsockname()[1]}/mcp"
        quiet: Json = {"log_config": None, "log_level": "critical", "access_log": False}
        config = uvicorn.Config(self, lifespan="off", ws="none", timeout_graceful_shutdown=_CLOSING_S, **quiet)
        server = _Uvicorn(config)

        async def serve() -> None:
            async with self._mcp.run():
                await server.serve([listener])

        # In a task of its own, or the SDK's task group would wrap the run's exceptions.
        with listener:
            running = asyncio.create_task(serve())
            try:
                yield
            finally:
                server.should_exit = True
                await running


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is for the run.


def _key(token: str) -> bytes:
    """The time that a look-up takes then says nothing about any token."""
    return sha256(token.encode()).digest()


async def _list_tools(ctx: Any, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
    refuse_cursor(params)
    turn: OpenTurn = ctx.request.scope[_TURN]
    return types.ListToolsResult(tools=listed(turn.tools, turn.only_reads))


async def _call_tool(ctx: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
    turn: OpenTurn = ctx.request.scope[_TURN]
    call = Call.model_validate(turn.hide_keys(call_of(params).model_dump()))
    try:
        return result_of(await asyncio.wrap_future(turn.relay.start(call)))
    except TurnOver:
        return text_result(error_text("The turn is over.", retryable=False), failed=True)
