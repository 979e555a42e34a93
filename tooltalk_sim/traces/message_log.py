"""Reads logs of messages in any API's shape: lists of them, requests, and requests with their responses."""

from collections.abc import Iterator
from typing import Any

from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json
from tooltalk_sim.traces.dialogue import Dialogue, Exchange, Link
from tooltalk_sim.traces.shapes.any_message import hides_calls, is_message, read_flag, read_messages
from tooltalk_sim.traces.shapes.exchange import HISTORY_KEYS, Response, read_request, read_response
from tooltalk_sim.traces.shapes.parts import Message, UnreadableError, decoded, fields, first, id_in
from tooltalk_sim.traces.turns import dialogue_of

_REQUEST_KEYS = ("request", "request_body", "input", "inputs")
_RESPONSE_KEYS = ("response", "response_body", "output", "outputs")
# These may as well hold a grade or a reference, so they count only where they hold a message.
_OTHER_RESPONSE_KEYS = ("completion", "reply", "result", "response_obj", "original_response")
_SESSION_KEYS = ("session_id", "conversation_id", "thread_id")


class MessageLogFormat:
    name = "messages"

    def recognises(self, record: Any) -> bool:
        if isinstance(record, list):
            return any(map(is_message, record))
        found = fields(record)
        if found.keys() & {"messages", "contents", "request", "request_body"}:
            return True
        # Many other logs have an `input`.
        return _request_in(found) is not found or ("input" in found and ("model" in found or _lists_messages(found)))

    def read(self, record: Document) -> Iterator[Dialogue | Link]:
        found = {"messages": record.data} if isinstance(record.data, list) else fields(record.data)
        request = _request_in(found)
        if not request.keys() & set(HISTORY_KEYS):
            raise UnreadableError("has a request with no `messages`, `contents` or `input`. Log its whole body")
        messages, tools = read_request(request)
        response = _response_in(found)
        said = _new_in([message for message in response.messages if message.role != "system"], messages)
        # The id of a request and its response names the request, of which a dialogue has many.
        is_request = request is not found or "response" in found or bool(response.id)
        own_id = ("" if is_request else id_in(found, "id")) or session_in(found) or session_in(request)
        exchange = Exchange(
            messages=[*messages, *said],
            origin=record.origin,
            tools=tools or response.tools,
            error=response.error,
            now=response.time,
            flag=read_flag(found.get("flag")),
            id=own_id or None,
            conversation=id_in(found, "conversation") or None,
        )
        previous = id_in(request, "previous_response_id")
        thread = id_in(request, "conversation") or id_in(fields(request.get("conversation")), "id")
        if "input" in request and (response.id or previous):
            yield Link(exchange, response.id or record.origin, previous, thread)
        else:
            yield dialogue_of(exchange)


def session_in(record: Json) -> str:
    return id_in(record, *_SESSION_KEYS) or id_in(fields(record.get("metadata")), *_SESSION_KEYS)


def _new_in(said: list[Message], asked: list[Message]) -> list[Message]:
    """An agent's output may start with its input, and a logger may add the reply to the history first."""
    history = [message for message in asked if message.role != "system"]
    if said[: len(history)] == history:
        return said[len(history) :]
    return [] if history[-len(said) :] == said else said


def _lists_messages(record: Json) -> bool:
    return isinstance(record["input"], list) and any(map(is_message, record["input"]))


def _body(value: Any) -> Any:
    """An HTTP logger and the Batch API keep a body beside its headers or status."""
    found = fields(value := decoded(value))
    return decoded(found["body"]) if "body" in found else value


def _request_in(record: Json) -> Json:
    inside = (fields(_body(record[key])) for key in _REQUEST_KEYS if key in record)
    return next((request for request in inside if request.keys() & set(HISTORY_KEYS)), record)


def _response_in(record: Json) -> Response:
    key = next((key for key in _RESPONSE_KEYS if record.get(key)), None)
    if key is None:
        others = (read_response(_body(record[other])) for other in _OTHER_RESPONSE_KEYS if record.get(other))
        if response := next((found for found in others if found and found.messages), None):
            return response
        return read_response(record if "choices" in record else {"error": record.get("error")}) or Response()
    if response := read_response(body := _body(record[key])):
        return response
    if isinstance(state := fields(body).get("messages"), list):  # A graph's run returns its state.
        return Response(read_messages(state, key))
    if isinstance(body, str) and key.startswith("output"):
        return Response([Message("assistant", body)])
    # Beside whole messages, an `output` may be anything, such as a grade.
    if key.startswith("output") and first(record, "messages", "contents") and not hides_calls(body):
        return Response()
    raise UnreadableError(f"has a `{key}` with neither a message nor an `error`. Log the endpoint's whole reply")
