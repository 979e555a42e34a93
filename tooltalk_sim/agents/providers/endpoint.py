"""Asks a model at an HTTP endpoint, and retries only what is the endpoint's fault."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic, time
from typing import TYPE_CHECKING, Any

from tooltalk_sim.agents.protocol import Prompt, RequireBudget, UnmeasuredError, no_budget
from tooltalk_sim.agents.providers import WIRE_APIS, text_tools
from tooltalk_sim.agents.providers.echoes import without_echoes
from tooltalk_sim.agents.providers.http_response import MAX_REPLY_BYTES, HttpResponse
from tooltalk_sim.agents.providers.pacing import EndpointHealth, Throttle, backoff_s
from tooltalk_sim.agents.providers.replies import UNREADABLE_CALL, bad_call, read_reply
from tooltalk_sim.agents.providers.request_errors import ReportedError, RequestError
from tooltalk_sim.agents.providers.transport import Transport, in_time
from tooltalk_sim.agents.providers.wire_api import Address, WireApi
from tooltalk_sim.credentials import SHORTEST_KEY, Secrets, in_fields, recorded_fields
from tooltalk_sim.errors import RunAbortedError
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.masking import masked
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import Limits, RequestSettings

if TYPE_CHECKING:
    from tooltalk_sim.agents.providers.sdk_transport import SdkTransport

LONGEST_WAIT_S = 120
_MOST_TRIES = 100
# Each of these is a group of settings. --extra-body adds to it, where it replaces any other field.
_GROUPS = ("generationConfig", "output_config", "reasoning", "text")


def request_body(prompt: Prompt, api: WireApi, settings: RequestSettings) -> Json:
    if settings.tool_format == "prompt" and prompt.tools:
        prompt = text_tools.describe_tools(prompt)
    return _overlaid(api.body(prompt), settings.extra_body)


def _overlaid(body: Json, extra: Json) -> Json:
    groups = [key for key in _GROUPS if isinstance(body.get(key), dict) and isinstance(extra.get(key), dict)]
    merged = body | extra | {key: _overlaid(body[key], extra[key]) for key in groups}
    return {key: value for key, value in merged.items() if value is not None}


class EndpointAgent:
    def __init__(
        self,
        settings: RequestSettings,
        address: Address,
        limits: Limits,
        require_budget: RequireBudget = no_budget,
        client: object = None,
    ) -> None:
        self._address, self._limits, self._require_budget = address, limits, require_budget
        self._settings, self._api = settings, WIRE_APIS[settings.api](settings, address)
        self._read_calls = text_tools.read_calls if settings.tool_format == "prompt" else None
        secrets = Secrets()
        self._hide, self._secrets, self._keys = secrets.add, secrets.in_errors, secrets.everywhere
        self._hide([*address.credentials(), *in_fields(settings.extra_body)])
        self._transport = self._transport_for(client)
        self._throttle = Throttle(limits.concurrency, limits.max_rpm)
        self._health = EndpointHealth()

    def _transport_for(self, client: object) -> "Transport | SdkTransport":
        if client is None:
            return Transport(self._api, self._address, self._limits, self._hide)
        from tooltalk_sim.agents.providers.sdk_transport import SdkTransport

        return SdkTransport(client, self._api, self._hide)

    async def aclose(self) -> None:
        await self._transport.close()

    async def reply(self, prompt: Prompt) -> Reply:
        request = request_body(prompt, self._api, self._settings)
        content = dumps(request).encode()
        retried: list[str] = []
        billed: list[Exchange] = []
        failures, answers_seen = 0, self._health.answers
        while True:
            try:
                return await self._try(prompt, request, content, tuple(retried), billed)
            except RequestError as error:
                # While other requests get through, a rate limit is a queue and not a failure.
                if error.kind != "rate_limit" or self._health.answers == answers_seen:
                    failures += 1
                answers_seen = self._health.answers
                so_far = Exchange(retries=tuple(retried), discarded=tuple(billed))
                wait_s = self._wait_or_give_up(error, content, failures, so_far)
                retried.append(error.kind)
            await asyncio.sleep(wait_s)

    def _wait_or_give_up(self, error: RequestError, content: bytes, failures: int, so_far: Exchange) -> float:
        message, where = masked(str(error), self._secrets, shortest=1), self._address.shown
        if error.handling == "abort":
            raise RunAbortedError(f"{where} refused the run. {message}") from None
        if (error.wait_s or 0) > LONGEST_WAIT_S:
            raise RunAbortedError(f"{where} asks for a wait of {error.wait_s:,.0f} s. {message}") from None
        given_up = failures > self._limits.retries or len(so_far.retries) >= _MOST_TRIES
        if self._health.is_down(error, hash(content), given_up=given_up):
            if error.kind == "rate_limit":
                raise RunAbortedError(f"{where} keeps limiting the rate. {message} — Wait, or set --max-rpm.") from None
            raise RunAbortedError(
                f"{where} is not answering. {message} Check that the server is up and --base-url is right."
            ) from None
        if given_up:
            raise UnmeasuredError(error.kind, message, so_far) from None
        return backoff_s(error, max(failures, 1))

    async def _try(
        self, prompt: Prompt, request: Json, content: bytes, retried: tuple[str, ...], billed: list[Exchange]
    ) -> Reply:
        """One request. Of the faults, only those to retry or abort on come out as RequestError.

        An answer that is retried, and was paid for, is added to `billed`.
        """
        exchange = Exchange(retries=retried, discarded=tuple(billed))
        tools = [tool["function"]["name"] for tool in prompt.tools]
        dialects: list[str] = []
        body = None
        try:
            async with self._throttle.slot():
                self._require_budget()
                if prompt.record_request and not retried:
                    prompt.record_request(self._as_recorded(request, content))
                began = monotonic()
                with nullcontext() if retried else self._health.first_try():
                    received = await in_time(self._transport.post(request, content), self._limits.request_timeout)
                with self._classing_errors(request):
                    body = self._body(received, dialects)
            exchange = self._api.usage(body).replace(
                request_bytes=len(content),
                latency_s=round(monotonic() - began, 4),
                retries=retried,
                at=int(time()),
                discarded=exchange.discarded,
            )
            with self._classing_errors(request):
                reply = read_reply(self._api, body, tools, dialects, self._read_calls)
        except RequestError as error:
            if prompt.fields is not None and error.kind in ("history_refused", "setting_refused"):
                error.handling, error.kind = "error", "refused"  # Each row has its own history and settings.
            elif error.kind == "forbidden" and self._health.replies:
                error.handling = "error"  # The key has worked, so this is a firewall's view of one request.
            if error.handling in ("retry", "abort"):
                if exchange.prompt_tokens is not None:
                    billed.append(exchange.replace(retries=(), discarded=()))
                raise
            message = masked(str(error), self._secrets, shortest=1)
            if error.kind == "refused" and self._health.refuses_everything(message, hash(content)):
                raise RequestError("abort", error.kind, f"{message} — Every request is refused so.") from None
            if error.handling == "error":
                self._health.answered()
                raise UnmeasuredError(error.kind, message, exchange) from None
            reply = Reply(calls=(bad_call(message, UNREADABLE_CALL, tools),))
        self._health.answered()
        self._health.replies += 1
        return reply.replace(raw=body, exchange=exchange.replace(dialects=tuple(dict.fromkeys(dialects))))

    @contextmanager
    def _classing_errors(self, request: Json) -> Iterator[None]:
        try:
            yield
        except ReportedError as reported:
            # Hidden before the message is shortened, which could cut one in two.
            body = masked(reported.body, {secret for secret in self._secrets if len(secret) >= SHORTEST_KEY})
            whole, meant = (
                self._api.error(reported.status, each, reported.headers)
                for each in (body, without_echoes(body, request))
            )
            raise whole if (whole.kind, whole.wait_s) == (meant.kind, meant.wait_s) else meant from None

    def _without_keys(self, value: Any, encoded: bytes = b"") -> Any:
        """Searching the JSON text is much cheaper than walking the value, and seldom finds anything."""
        if not self._keys:
            return value
        encoded = encoded or dumps(value).encode()
        holds_one = any(dumps(key)[1:-1].encode() in encoded for key in self._keys)
        return masked(value, self._keys, names_too=True) if holds_one else value

    def _as_recorded(self, request: Json, content: bytes) -> Json:
        request = request | recorded_fields({key: request[key] for key in self._settings.extra_body if key in request})
        request = self._without_keys(request, content)
        # The lists are copied because the transcript goes on growing.
        return {key: list(value) if isinstance(value, list) else value for key, value in request.items()}

    def _body(self, received: HttpResponse, dialects: list[str]) -> Json:
        if received.events is not None:
            body = self._api.join_stream(self._without_keys(received.events), dialects)
            if len(dumps(body)) > MAX_REPLY_BYTES:
                raise RequestError("error", "too_large", f"The reply is over the limit of {MAX_REPLY_BYTES >> 20} MB.")
            return dict(self._without_keys(body))
        body = self._without_keys(received.body)
        if received.status >= 300 or not isinstance(body, dict) or body.get("error"):
            raise ReportedError(body, received.status, received.headers)
        return body
