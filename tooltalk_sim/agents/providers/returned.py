"""Reads what a user's Python agent returned, as the same reply from an endpoint would be read."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.agents.providers.replies import finite, read_reply
from tooltalk_sim.agents.providers.request_errors import ReportedError, RequestError
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, as_object, storable
from tooltalk_sim.masking import masked_error
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.settings.groups import RequestSettings

_API_BY_KEY = {"choices": "chat", "output": "responses", "stop_reason": "anthropic", "candidates": "gemini"}
_FINISH_KEYS = ("finish_reason", "stop_reason", "done_reason")


def read_returned(answer: Any, tools: Sequence[Json]) -> Reply:
    """Text, a Chat Completions message, or a whole reply of any API. Raises UnmeasuredError for anything else."""
    try:
        plain = to_jsonable_python({"content": answer} if isinstance(answer, str) else answer, bytes_mode="base64")
        given = as_object(storable(finite(plain)))
    except (ValueError, RecursionError):
        given = {}
    name = next((name for key, name in _API_BY_KEY.items() if key in given), None)
    if name is None and given.keys().isdisjoint(("content", "tool_calls", "function_call", "error")):
        raise _unreadable(answer)
    body = given if name or given.get("error") else _as_completion(given)
    api = WIRE_APIS[name or "chat"](RequestSettings(), Address(""))
    dialects: list[str] = []
    exchange = api.usage(body) if name else None
    try:
        try:
            reply = read_reply(api, body, [tool["function"]["name"] for tool in tools], dialects)
        except ReportedError as reported:
            raise api.error(reported.status, reported.body, reported.headers) from None
    except RequestError as error:
        if error.kind in ("no_output", "foreign_reply"):
            raise _unreadable(answer) from None
        raise UnmeasuredError(error.kind, f"{masked_error(error)}.", exchange) from None
    # The agent is given its history as Chat Completions messages, which have no place for another API's fields.
    echo = reply.echo if name in (None, "chat") else None
    return reply.replace(echo=echo, exchange=exchange and exchange.replace(dialects=tuple(dict.fromkeys(dialects))))


def _as_completion(message: Json) -> Json:
    """A framework's message may say how it ended, beside its content or in its metadata."""
    places = (message, as_object(message.get("response_metadata")))
    told = next((place[key] for place in places for key in _FINISH_KEYS if place.get(key)), None)
    usual = "tool_calls" if message.get("tool_calls") or message.get("function_call") else "stop"
    return {"choices": [{"message": message, "finish_reason": told or usual}]}


def _unreadable(answer: Any) -> UnmeasuredError:
    given = shorten(masked_error(ValueError(repr(answer))))
    return UnmeasuredError("agent", f"The agent returned {given}, not text or a Chat Completions message.")
