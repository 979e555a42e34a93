"""Sends one HTTP request and reads its response, within limits of size and time."""

from __future__ import annotations

import asyncio
import os
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from time import monotonic
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from sseclient import SSEClient

from tooltalk_sim import __version__, jsontext
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.agents.providers.wire_api import Address, WireApi
from tooltalk_sim.settings.groups import Limits

if TYPE_CHECKING:
    from aiohttp import ClientResponse

MAX_REPLY_BYTES = 4 * 2**20
MAX_STREAM_BYTES = 32 * 2**20
_CONNECT_TIMEOUT_S = 5
_STALE_WITHIN_S = 0.25
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class HttpResponse:
    status: int
    headers: Mapping[str, str]
    body: Any = None
    """Parsed JSON, or the text if it is not JSON."""
    events: list[Any] | None = None
    """For a stream, each event's parsed data."""


class Transport:
    """Speaks HTTP through aiohttp, the transport that the `openai` SDK offers, and not through the SDK.

    The SDK takes longer to import than the rest of start-up, reads error bodies of any size, and sends
    OpenAI's account headers to every host.
    """

    def __init__(self, api: WireApi, address: Address, limits: Limits) -> None:
        import aiohttp

        self._url, self._end_of_stream = address.url(api.route()), api.end_of_stream
        self._timeout_s = limits.request_timeout
        self._has_streamed, self._reuses = False, True
        headers = {"content-type": "application/json", "user-agent": f"tooltalk-sim/{__version__}"} | api.headers()
        self._session = aiohttp.ClientSession(
            headers=headers | {name.lower(): value for name, value in address.headers.items()},
            connector=aiohttp.TCPConnector(limit=limits.concurrency, ssl=_certificates(address)),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_TIMEOUT_S),
            proxy=_proxy(address),
        )

    async def post(self, content: bytes) -> HttpResponse:
        import aiohttp

        try:
            async with asyncio.timeout(self._timeout_s), await self._send(content) as response:
                streamed = response.content_type == "text/event-stream"
                self._has_streamed |= streamed
                payload = await _read(response, MAX_STREAM_BYTES if streamed else MAX_REPLY_BYTES, self._end_of_stream)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL) as error:
            raise RequestError("retry", "unreachable", _why_unreachable(error)) from None
        except aiohttp.ClientHttpProxyError as error:
            raise RequestError("retry", "unreachable", f"The proxy answered HTTP {error.status}.") from None
        except TimeoutError:
            message = f"No whole reply came within {self._timeout_s:g} s (--request-timeout)."
            raise RequestError("retry", "timeout", message) from None
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError) as error:
            raise RequestError("retry", "dropped", f"The connection was lost ({type(error).__name__}).") from None
        if response.status < 300 and (streamed or payload.startswith(b"data:")) and payload[:1] != b"{":
            return HttpResponse(response.status, response.headers, events=_events(payload, self._end_of_stream))
        return HttpResponse(response.status, response.headers, body=_parse(payload))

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


def _certificates(address: Address) -> ssl.SSLContext | bool:
    """The operating system's, so that a company's own authority is trusted, unless the environment names others."""
    if urlsplit(address.base_url).scheme == "http" or os.getenv("SSL_CERT_FILE") or os.getenv("SSL_CERT_DIR"):
        return True
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _proxy(address: Address) -> str | None:
    """Looked up once. aiohttp's own `trust_env` would read the environment and .netrc on every request."""
    from urllib.request import getproxies, proxy_bypass

    parts, proxies = urlsplit(address.base_url), getproxies()
    if parts.hostname in _LOOPBACK or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _why_unreachable(error: Exception) -> str:
    reason = getattr(error, "certificate_error", None) or getattr(error, "os_error", None)
    if isinstance(reason, ConnectionRefusedError):
        return "The connection was refused."
    return f"No connection could be made ({getattr(reason, 'strerror', None) or reason or 'timed out'})."


async def _read(response: ClientResponse, most: int, end_of_stream: str | None) -> bytes:
    payload = bytearray()
    async for chunk in response.content.iter_any():
        payload += chunk
        if len(payload) > most:
            if response.status >= 300:
                break
            raise RequestError("error", "too_large", f"The reply was cut off at the limit of {most >> 20} MB.")
        is_finished = end_of_stream and payload[-32:].rstrip().endswith(f"data: {end_of_stream}".encode())
        if is_finished and "content-length" not in response.headers:
            break  # Some servers keep a finished stream open.
    return bytes(payload)


def _parse(payload: bytes | str) -> Any:
    try:
        return jsontext.loads(payload)
    except jsontext.TooDeepError as error:
        raise RequestError("error", "too_deep", f"The reply cannot be read: {error}.") from None
    except ValueError:  # Such as a gateway's error page, which is quoted.
        return payload if isinstance(payload, str) else payload.decode(errors="replace")


def _events(payload: bytes, end_of_stream: str | None) -> list[Any]:
    events: list[Any] = []
    for data in filter(None, (event.data.strip() for event in SSEClient(BytesIO(payload)).events())):
        events.append(_parse(data))
        if data == end_of_stream:
            break
    return events
