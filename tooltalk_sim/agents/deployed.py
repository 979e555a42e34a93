"""An agent behind a URL, in any language. We post it a turn, it calls our tools over MCP, and it answers."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Any

from tooltalk_sim.agents.deployment import standing_token
from tooltalk_sim.agents.protocol import LoopOwner, Prompt, Situation, UnmeasuredError
from tooltalk_sim.agents.providers.http_response import HttpResponse
from tooltalk_sim.agents.providers.pacing import Throttle
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.agents.providers.transport import Transport, in_time
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.agents.relay import Relay
from tooltalk_sim.agents.tool_server import TOKEN, OpenTurn, ToolServer
from tooltalk_sim.agents.usage import reported
from tooltalk_sim.credentials import Credential, Secrets
from tooltalk_sim.errors import RunAbortedError, excerpt
from tooltalk_sim.jsontext import Json, as_object, dumps
from tooltalk_sim.masking import masked
from tooltalk_sim.settings.groups import ModelSettings

_GATEWAY_GAVE_UP = (502, 504)
_USAGE_KEYS = ("input_tokens", "output_tokens", "cached_tokens", "requests", "model")
_FIXES = {
    **dict.fromkeys((401, 403), "Give its key with --api-key-env or --header."),
    **dict.fromkeys((*range(300, 400), 404, 405), "Give --model the address that takes the POST."),
}


@asynccontextmanager
async def deployed_agent(
    address: Address, settings: ModelSettings, say: Callable[[str], None]
) -> AsyncIterator[LoopOwner]:
    server = ToolServer()
    async with server.serving(settings.tools_port):
        agent = _DeployedAgent(address, settings, server)
        try:
            yield agent
        finally:
            await agent.close()
    if agent.has_replied and not server.was_reached:
        say(f"Warning: The agent never reached the tools at {server.url}, so it may have played without them.")


class _AgentRoute:
    end_of_stream = None

    def __init__(self, address: Address) -> None:
        self._key = address.api_key

    def route(self) -> str:
        return ""

    def headers(self) -> dict[str, str]:
        # A turn is never sent twice, so it must not be sent on a connection that the agent is just closing.
        return {"connection": "close"} | ({"authorization": f"Bearer {self._key}"} if self._key else {})


class _DeployedAgent(LoopOwner):
    def __init__(self, address: Address, settings: ModelSettings, server: ToolServer) -> None:
        self._shown, self._server = address.shown, server
        self._standing_token = standing_token(settings)
        self._secrets, self._timeout_s = Secrets(), settings.request_timeout
        self._secrets.add([*address.credentials(), Credential(self._standing_token or "")])
        self._transport = Transport(_AgentRoute(address), address, settings, self._secrets.add)
        self._throttle = Throttle(settings.concurrency, settings.max_rpm)
        self._last_post: asyncio.Task[HttpResponse] | None = None
        self.has_replied = False

    def for_one_turn(self, situation: Situation) -> closing[Relay]:
        return closing(Relay(partial(self._play, situation)))

    async def _play(self, situation: Situation, prompt: Prompt, relay: Relay) -> str:
        turn = OpenTurn(relay, prompt.tools, situation.only_reads, self._without_keys)
        body = {
            "messages": list(prompt.messages),
            "user": situation.user,
            "now": situation.now.isoformat(timespec="seconds"),
            "attempt": str(prompt.attempt),
            "turn": prompt.turn,
        }
        try:
            async with self._throttle.slot():
                await self._require_idle()
                with self._server.opened(turn, self._standing_token) as token:
                    response = await self._post(body | {"mcp": {"url": self._server.url, "token": token}})
        except RequestError as error:
            message = masked(str(error), self._secrets.in_errors, shortest=1)
            if error.kind == "unreachable":
                raise RunAbortedError(f"The agent at {self._shown} is not answering. {message} Start it.") from None
            raise UnmeasuredError("agent", f"The agent gave no answer. {message}") from None
        return self._read(response, relay)

    async def _post(self, body: Json) -> HttpResponse:
        if not self._standing_token:
            return await self._post_in_time(body)
        # It outlives a turn that we cut short, because only the answer shows that the agent has stopped calling.
        self._last_post = asyncio.create_task(self._post_in_time(body))
        return await asyncio.shield(self._last_post)

    async def _post_in_time(self, body: Json) -> HttpResponse:
        return await in_time(self._transport.post(body, dumps(body).encode()), self._timeout_s)

    async def _require_idle(self) -> None:
        """A standing token cannot tell this turn's calls from those of an earlier turn that is still at work."""
        if (post := self._last_post) is None:
            return
        await asyncio.wait([post])
        if post.exception() or post.result().status in _GATEWAY_GAVE_UP:
            raise RunAbortedError(
                "The agent did not answer a turn, and with --tools-port its late calls would be taken for the next "
                "turn's. Restart the agent, and raise --request-timeout if it is slow."
            )

    def _read(self, response: HttpResponse, relay: Relay) -> str:
        answer = as_object(self._without_keys(response.body))
        if (usage := answer.get("usage")) is not None:
            counts = {"cached_tokens": 0, "requests": 1} | as_object(usage)
            try:
                relay.report(reported(*map(counts.get, _USAGE_KEYS)))
            except ValueError as error:
                shape = "It needs input_tokens and output_tokens"
                raise UnmeasuredError("agent", f"The agent's `usage` cannot be read. {shape}: {error}.") from None
        if response.status < 300 and isinstance(reply := answer.get("reply"), str) and not answer.get("error"):
            if self._server.has_refused and not self._server.was_reached:  # So the model had no tools.
                raise RunAbortedError(
                    "No request to the tools had the right token. The agent must send `Authorization: Bearer TOKEN`."
                )
            self.has_replied = True
            return reply
        body = masked(self._without_keys(response.body), self._secrets.in_errors, shortest=1)
        said = "a stream" if response.events is not None else body if isinstance(body, str) else dumps(body)
        quoted = f"HTTP {response.status}: {excerpt(said) or 'no message'}"
        # Once it has replied, the address and the key are right, and the status is about this turn only.
        if response.status in _FIXES and not self.has_replied:
            raise RunAbortedError(f"The agent at {self._shown} answered {quoted} — {_FIXES[response.status]}")
        wanted = ' — It must answer {"reply": TEXT}.' * (response.status < 300)
        raise UnmeasuredError("agent", f"The agent answered {quoted}{wanted}")

    def _without_keys(self, value: Any) -> Any:
        return masked(value, self._secrets.everywhere.union(TOKEN.findall(dumps(value))), names_too=True)

    async def close(self) -> None:
        if self._last_post:
            self._last_post.cancel()
            await asyncio.gather(self._last_post, return_exceptions=True)
        await self._transport.close()
