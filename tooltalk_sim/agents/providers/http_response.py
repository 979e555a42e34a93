"""Reads an HTTP response's bytes as JSON or as server-sent events, within a limit of size."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from sseclient import SSEClient

from tooltalk_sim import jsontext
from tooltalk_sim.agents.providers.replies import finite
from tooltalk_sim.agents.providers.request_errors import RequestError

MAX_REPLY_BYTES = 4 * 2**20
MAX_STREAM_BYTES = 32 * 2**20

_STREAM_START = re.compile(rb"\s*(?:data|event|id|retry|):")
_JSON_START = re.compile(rb"\s*[{\[]")


@dataclass(frozen=True)
class HttpResponse:
    status: int
    headers: Mapping[str, str]
    body: Any = None
    """Parsed JSON, or the text if it is not JSON."""
    events: list[Any] | None = None
    """For a stream, each event's parsed data."""


class ResponseReader:
    def __init__(self, status: int, headers: Mapping[str, str], end_of_stream: str | None) -> None:
        self._status, self._headers, self._end_of_stream = status, headers, end_of_stream
        self.is_stream = headers.get("content-type", "").lower().startswith("text/event-stream")
        self._payload = bytearray()

    def wants_more(self, chunk: bytes) -> bool:
        """Take the next bytes."""
        self._payload += chunk
        if len(self._payload) > (most := MAX_STREAM_BYTES if self.is_stream else MAX_REPLY_BYTES):
            if self._status >= 300:
                return False
            raise RequestError("error", "too_large", f"The reply was cut off at the limit of {most >> 20} MB.")
        if not self._end_of_stream or "content-length" in self._headers:
            return True
        # Some servers keep a finished stream open.
        last_lines = self._payload[-32:].rstrip().splitlines()
        return not last_lines or last_lines[-1].replace(b": ", b":") != f"data:{self._end_of_stream}".encode()

    def response(self) -> HttpResponse:
        payload = bytes(self._payload).removeprefix(BOM_UTF8)
        # Servers mislabel both ways, so the content has the last word.
        if self._status < 300 and (_STREAM_START.match(payload) or (self.is_stream and not _JSON_START.match(payload))):
            return HttpResponse(self._status, self._headers, events=self._events(payload))
        return HttpResponse(self._status, self._headers, body=_parse(payload))

    def _events(self, payload: bytes) -> list[Any]:
        events: list[Any] = []
        for event in SSEClient(BytesIO(payload)).events():
            if not (text := event.data.strip()):
                continue
            data = _parse(text)
            if text == self._end_of_stream:
                return [*events, text]
            if event.event == "error" and "error" not in jsontext.as_object(data):
                events.append({"error": data})
            elif event.event == "message" or isinstance(data, dict):  # Any other is a sign of life, such as a ping.
                events.append(data)
        # Gemini ends a failing stream with an error's plain JSON, which is no event.
        if (bare := payload.find(b"\n{")) >= 0 and jsontext.as_object(error := _parse(payload[bare:])).get("error"):
            events.append(error)
        return events


def _parse(payload: bytes | str) -> Any:
    try:
        return jsontext.loads(payload)
    except jsontext.TooDeepError as error:
        raise RequestError("error", "too_deep", f"The reply cannot be read: {error}.") from None
    except ValueError:
        text = payload if isinstance(payload, str) else payload.decode(errors="replace")
    with suppress(ValueError, RecursionError):
        return jsontext.storable(finite(json.loads(text, strict=False)))
    return text  # Such as a gateway's error page, which is quoted.
