"""Sends one HTTP request and reads its response, within limits of size and time."""

from __future__ import annotations

import asyncio
import os
import ssl
from collections.abc import Awaitable, Callable, Iterable
from time import monotonic
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

from tooltalk_sim import __version__
from tooltalk_sim.agents.providers.http_response import HttpResponse, ResponseReader
from tooltalk_sim.agents.providers.proxies import proxy_for
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.credentials import Credential, basic_authorization, in_url
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.groups import Limits

if TYPE_CHECKING:
    from aiohttp import ClientResponse

_CONNECT_TIMEOUT_S = 5
_STALE_WITHIN_S = 0.25
_LONGEST_HEADER = 2**17
_MOST_HEADERS = 1024


class Route(Protocol):
    """The part of a `WireApi` that says where a request goes."""

    @property
    def end_of_stream(self) -> str | None: ...

    def route(self) -> str: ...

    def headers(self) -> dict[str, str]: ...


class Transport:
    """Speaks HTTP through aiohttp, the transport that the `openai` SDK offers, and not through the SDK.

    The SDK takes longer to import than the rest of start-up, reads error bodies of any size, and sends
    OpenAI's account headers to every host.
    """

    def __init__(
        self, api: Route, address: Address, limits: Limits, hide: Callable[[Iterable[Credential]], None]
    ) -> None:
        import aiohttp

        self._url, self._end_of_stream = address.url(api.route()), api.end_of_stream
        self._has_streamed, self._reuses = False, True
        headers = {"content-type": "application/json", "user-agent": f"tooltalk-sim/{__version__}"} | api.headers()
        if basic := basic_authorization(address.base_url):
            headers["authorization"] = basic
        closes = headers.get("connection") == "close"  # A server may then close without saying so in its answer.
        proxy = proxy_for(address.base_url)
        hide(in_url(proxy or ""))
        self._session = aiohttp.ClientSession(
            headers=headers | {name.lower(): value for name, value in address.headers.items()},
            connector=aiohttp.TCPConnector(limit=limits.concurrency, ssl=_certificates(address), force_close=closes),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_TIMEOUT_S),
            proxy=proxy,
            max_line_size=_LONGEST_HEADER,
            max_field_size=_LONGEST_HEADER,
            max_headers=_MOST_HEADERS,
        )

    async def post(self, request: Json, content: bytes) -> HttpResponse:
        import aiohttp

        try:
            async with await self._send(content) as response:
                reader = ResponseReader(response.status, response.headers, self._end_of_stream)
                self._has_streamed |= reader.is_stream
                async for chunk in response.content.iter_any():
                    if not reader.wants_more(chunk):
                        break
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL) as error:
            raise RequestError("retry", "unreachable", _why_unreachable(error)) from None
        except aiohttp.ClientHttpProxyError as error:
            raise RequestError("retry", "unreachable", f"The proxy answered HTTP {error.status}.") from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            raise RequestError("retry", "dropped", f"The connection was lost ({type(error).__name__}).") from None
        return reader.response()

    async def _send(self, content: bytes) -> ClientResponse:
        """llama.cpp closes a connection after a stream without saying so. Finding that out is no fault."""
        import aiohttp

        began, may_be_stale = monotonic(), self._has_streamed and self._reuses
        try:
            headers = {} if self._reuses else {"connection": "close"}
            return await self._session.post(self._url, data=content, headers=headers, allow_redirects=False)
        except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError, ConnectionResetError):
            if not may_be_stale or monotonic() - began > _STALE_WITHIN_S:
                raise
        self._reuses = False
        return await self._send(content)

    async def close(self) -> None:
        await self._session.close()


async def in_time(post: Awaitable[HttpResponse], timeout_s: float) -> HttpResponse:
    try:
        async with asyncio.timeout(timeout_s):
            return await post
    except TimeoutError:
        message = f"No whole reply came within {timeout_s:g} s (--request-timeout)."
        raise RequestError("retry", "timeout", message) from None


def _certificates(address: Address) -> ssl.SSLContext | bool:
    """The operating system's, so that a company's own authority is trusted, unless the environment names others."""
    if urlsplit(address.base_url).scheme == "http" or os.getenv("SSL_CERT_FILE") or os.getenv("SSL_CERT_DIR"):
        return True
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _why_unreachable(error: Exception) -> str:
    reason = getattr(error, "certificate_error", None) or getattr(error, "os_error", None)
    if isinstance(reason, ConnectionRefusedError):
        return "The connection was refused."
    return f"No connection could be made ({getattr(reason, 'strerror', None) or reason or 'timed out'})."
