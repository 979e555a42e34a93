"""A scripted OpenAI-compatible server on loopback."""

import json
import re
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def asked(self):
        return [message["content"] for message in self.messages if message["role"] == "user"][-1]

    @property
    def step(self):
        roles = [message["role"] for message in reversed(self.messages)]
        return roles[: roles.index("user")].count("tool")


@dataclass
class Response:
    body: object
    """JSON, bytes, or an iterator of bytes to send piece by piece."""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Response(None)


def completion(message, finish_reason, **extra):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", **message}}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Response({"model": "served-m", "choices": [choice], "usage": usage, **extra})


def says(text, finish_reason="stop"):
    return completion({"content": text}, finish_reason)


def wire_call(name, arguments, call_id="c1"):
    encoded = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": encoded}}


def calls(name, arguments, finish_reason="tool_calls", **message):
    return completion({"content": None, "tool_calls": [wire_call(name, arguments)], **message}, finish_reason)


def refuses(status, message, headers=None, **error):
    return Response({"error": {"message": message, **error}}, status, headers or {})


def events(*items):
    payload = "".join(f"data: {item if isinstance(item, str) else json.dumps(item)}\n\n" for item in items)
    return Response(payload.encode(), headers={"content-type": "text/event-stream"})


def delta(finish_reason=None, **fields):
    return {"choices": [{"index": 0, "delta": fields, "finish_reason": finish_reason}]}


def perfect_model(data):
    """Makes the reference calls one at a time, and then gives the reference reply."""
    turns = {turn.user: turn for loaded in data.conversations.values() for turn in loaded.conversation.turns}

    def answer(request):
        turn = turns[request.asked]
        if request.step >= len(turn.history):
            return says(turn.reply)
        return calls(turn.history[request.step].name, turn.history[request.step].arguments)

    return answer


def in_order(*responses):
    """These responses, and from then on a plain reply."""
    waiting = list(responses)
    return lambda request: waiting.pop(0) if waiting else says("Done.")


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        pass  # Tests kill clients on purpose.


class FakeEndpoint:
    def __init__(self, answer, tls=None):
        self.answer, self.requests = answer, []
        endpoint = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["content-length"])))
                headers = {name.lower(): value for name, value in self.headers.items()}
                endpoint.requests.append(request := Request(self.path, headers, body, time.monotonic()))
                response = endpoint.answer(request)
                if response is HANG_UP:
                    self.close_connection = True
                else:
                    with suppress(ConnectionError):
                        self._send(response)

            def _send(self, response):
                pieces, headers = response.body, {"content-type": "application/json"}
                if isinstance(pieces, bytes | dict | list) or not isinstance(pieces, Iterable):
                    pieces = [pieces if isinstance(pieces, bytes) else json.dumps(pieces).encode()]
                    headers["content-length"] = str(len(pieces[0]))
                else:
                    headers["connection"] = "close"
                self.send_response(response.status)
                for name, value in (headers | response.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                for piece in pieces:
                    self.wfile.write(piece)

            def log_message(self, *arguments):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def judging(answer):
    """A judge that gives every question the same answer."""

    def respond(request):
        mark = re.search(r"(\w+) NUMBER no", request.messages[0]["content"])[1]
        return says("\n".join(f"{mark} {number} {answer}" for number in range(1, 9)))

    return respond
