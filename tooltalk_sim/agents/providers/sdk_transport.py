"""Sends requests through a user's own client from the `openai` package, with its authentication and transport."""

import asyncio
import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any
from urllib.parse import urlencode

import httpx2
import openai

from tooltalk_sim.agents.providers.http_response import HttpResponse, ResponseReader
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.agents.providers.wire_api import Address, WireApi
from tooltalk_sim.credentials import Credential, in_headers, in_url
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.masking import masked_error
from tooltalk_sim.threads import InThread

_ROUTINE_HEADER = re.compile("x-stainless-|accept|content-|host$|user-agent$|connection$|idempotency-key$")
_SENT: ContextVar[list[httpx2.Request]] = ContextVar("sent")


def address_of(client: object) -> Address:
    if not isinstance(client, openai.OpenAI | openai.AsyncOpenAI):
        raise InputError(f"`client` is a {type(client).__name__}. Give an OpenAI or AzureOpenAI client, sync or async.")
    query = urlencode(client.default_query)
    return Address(f"{client.base_url}{'?' * bool(query)}{query}", client.api_key)


def _watched(client: Any) -> Any:
    """An error's copy of a request lacks the credentials, which we need so as to hide them if they are echoed."""
    prepare = client._prepare_request

    def note(request: httpx2.Request) -> Any:
        _SENT.get().append(request)
        return prepare(request)

    client._prepare_request = note
    return client


class SdkTransport:
    """Takes only bytes from the client. Retries and reading stay ours, so that verdicts are the same as without it."""

    def __init__(self, client: Any, api: WireApi, hide: Callable[[Iterable[Credential]], None]) -> None:
        self._is_async = isinstance(client, openai.AsyncOpenAI)
        self._end_of_stream, self._hide = api.end_of_stream, hide
        self._headers_seen: dict[str, str] = {}
        client = _watched(client.with_options(max_retries=0))
        self._is_chat = api.route() != "responses"
        self._create = (client.chat.completions if self._is_chat else client.responses).with_streaming_response.create

    def _arguments(self, request: Json) -> Json:
        """`extra_body` goes out untouched, and so costs little. Azure's route is made from the model's name."""
        return {"model": request.get("model"), "extra_body": request} | ({"messages": []} if self._is_chat else {})

    async def post(self, request: Json, content: bytes) -> HttpResponse:
        _SENT.set(sent := list[httpx2.Request]())
        try:
            if self._is_async:
                return await self._post_async(request)
            return await asyncio.wrap_future(InThread(lambda: self._post_sync(request)).future)
        except openai.APIStatusError as error:
            reader = self._reader(error.response)
            reader.wants_more(error.response.content)
            return reader.response()
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise RequestError("retry", "timeout", "The client's own time limit passed.") from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            cause = error.__cause__ or error
            kind = "unreachable" if isinstance(cause, httpx2.ConnectError) else "dropped"
            raise RequestError("retry", kind, f"The client's connection failed ({type(cause).__name__}).") from None
        except RequestError:
            raise
        except Exception as error:  # Such as from its provider of tokens.
            raise RequestError("abort", "client", f"The client failed: {masked_error(error)}.") from None
        finally:
            for each in sent:
                self._hide_what_was_sent(each)

    def _post_sync(self, request: Json) -> HttpResponse:
        with self._create(**self._arguments(request)) as response:
            reader = self._reader(response)
            all(map(reader.wants_more, response.iter_bytes()))
        return reader.response()

    async def _post_async(self, request: Json) -> HttpResponse:
        # A connection belongs to the event loop that opened it, and the client outlives ours.
        closing = {"connection": "close"}
        async with self._create(**self._arguments(request), extra_headers=closing) as response:
            reader = self._reader(response)
            async for chunk in response.iter_bytes():
                if not reader.wants_more(chunk):
                    break
        return reader.response()

    def _reader(self, response: Any) -> ResponseReader:
        return ResponseReader(response.status_code, response.headers, self._end_of_stream)

    def _hide_what_was_sent(self, sent: httpx2.Request) -> None:
        """A token may be fetched for each request, so it is known only now."""
        headers = {name: value for name, value in sent.headers.items() if not _ROUTINE_HEADER.match(name)}
        if headers != self._headers_seen:
            self._headers_seen = headers
            self._hide([*in_headers(headers), *in_url(str(sent.url))])

    async def close(self) -> None:
        """The client is the user's, and stays open."""
