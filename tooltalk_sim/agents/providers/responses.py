"""Writes requests and reads replies in the format of the Responses API, without server-side state."""

from collections.abc import Iterator
from typing import Any

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.content import forced_tool, only_text, parts_of, unsendable_part
from tooltalk_sim.agents.providers.openai_compatible import TOKEN_LIMIT_FIELDS, OpenAICompatible, served_by
from tooltalk_sim.agents.providers.replies import INCOMPLETE, foreign
from tooltalk_sim.agents.providers.request_errors import ReportedError, RequestError
from tooltalk_sim.agents.providers.wire_api import Address, refuse_seed
from tooltalk_sim.jsontext import Json, as_count, as_object, as_objects, as_text, dumps
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings
from tooltalk_sim.traces.messages import read_call

_OUTPUT = "response_output"
_WAY = "--api responses"
_FINAL_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class ResponsesApi(OpenAICompatible):
    def __init__(self, settings: RequestSettings, address: Address) -> None:
        refuse_seed(settings)
        super().__init__(settings, address)

    def route(self) -> str:
        return "responses"

    def body(self, prompt: Prompt) -> Json:
        body: Json = {
            "model": self.settings.model,
            "input": [item for message in prompt.messages for item in _items(message)],
            "store": False,
            "include": ["reasoning.encrypted_content"],
        }
        if prompt.tools:
            # Left out, `strict` is on, and the model must then fill in every optional argument.
            body["tools"] = [{"type": "function", "strict": False, **t["function"]} for t in prompt.tools]
        if self.settings.stream:
            body["stream"] = True
        return _fields(prompt.fields or {}) | body | self._sampling("max_output_tokens")

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        events = as_objects(events)
        for event in events:
            if event.get("type") == "error" or event.get("error"):
                raise ReportedError(event)
            if event.get("type") in _FINAL_EVENTS:
                response = as_object(event.get("response"))
                done = [e.get("item") for e in events if e.get("type") == "response.output_item.done"]
                return response | {"output": response.get("output") or done}
        raise RequestError("retry", "dropped", "The stream ended before the reply did.")

    def usage(self, body: Json) -> Exchange:
        usage = as_object(body.get("usage"))
        return served_by(body).replace(
            prompt_tokens=as_count(usage.get("input_tokens")),
            cached_tokens=as_count(as_object(usage.get("input_tokens_details")).get("cached_tokens")) or 0,
            completion_tokens=as_count(usage.get("output_tokens")),
        )

    def read(self, body: Json, dialects: list[str]) -> Reply:
        if body.get("error"):
            raise ReportedError(body["error"])
        status = body.get("status") or "completed"
        if not isinstance(body.get("output"), list) or status not in ("completed", "incomplete"):
            raise RequestError("retry", "no_output", "The reply holds no finished output.")
        output = as_objects(body["output"])
        calls = tuple(
            read_call(item.get("name"), item.get("arguments"), item.get("call_id"), dialects)
            for item in output
            if item.get("type") == "function_call"
        )
        text = _text(output, "message", "content")
        unread = {str(item.get("type")) for item in output} - {"message", "reasoning"}
        if unread and not (calls or text):
            raise foreign(f"output of the type '{min(unread)}'")
        cut_by = as_text(as_object(body.get("incomplete_details")).get("reason")) or "max_output_tokens"
        return Reply(
            text=text,
            calls=calls,
            reasoning=_text(output, "reasoning", "content") or _text(output, "reasoning", "summary") or None,
            finish_reason=f"{INCOMPLETE}: {cut_by}" if status == "incomplete" else "tool_calls" if calls else "stop",
            echo={_OUTPUT: output},
        )


def _text(output: list[Json], kind: str, key: str) -> str:
    contents = (item.get(key) for item in output if item.get("type") == kind)
    parts = (part for held in contents for part in ([{"text": held}] if isinstance(held, str) else as_objects(held)))
    return "\n".join(as_text(part.get("text") or part.get("refusal")) for part in parts)


def _fields(given: Json) -> Json:
    """A row's own fields under this API's names. The rest go as they are, for the endpoint to take or refuse."""
    own = dict(given)
    if limits := [own.pop(key) for key in TOKEN_LIMIT_FIELDS if key in own]:
        own["max_output_tokens"] = limits[0]
    if name := forced_tool(own.get("tool_choice")):
        own["tool_choice"] = {"type": "function", "name": name}
    if effort := own.pop("reasoning_effort", None):
        own["reasoning"] = as_object(own.get("reasoning")) | {"effort": effort}
    if shape := as_object(own.pop("response_format", None)):
        own["text"] = {"format": {"type": shape.get("type"), **as_object(shape.get("json_schema"))}}
    if verbosity := own.pop("verbosity", None):
        own["text"] = own.get("text", {}) | {"verbosity": verbosity}
    return own


def _content(message: Json) -> str | list[Json]:
    parts = parts_of(message, _WAY)
    if message["role"] == "assistant" or all(part["type"] == "text" for part in parts):
        return only_text(message, _WAY)
    return list(map(_part, parts))


def _part(part: Json) -> Json:
    match part:
        case {"type": "text"}:
            return part | {"type": "input_text"}
        case {"type": "image_url", "image_url": {"url": url} as image}:
            return {"type": "input_image", "image_url": url, "detail": image.get("detail", "auto")}
        case {"type": "image_url", "image_url": str(url)}:
            return {"type": "input_image", "image_url": url, "detail": "auto"}
        case {"type": "file", "file": dict(file)}:
            return {"type": "input_file", **file}
        case {"type": "input_image" | "input_file"}:
            return part
    raise unsendable_part(part, _WAY)


def _call(call: Json) -> Json:
    name, arguments = call["function"]["name"], call["function"]["arguments"]
    encoded = arguments if isinstance(arguments, str) else dumps(arguments)
    return {"type": "function_call", "call_id": call["id"], "name": name, "arguments": encoded}


def _items(message: Json) -> Iterator[Json]:
    if message["role"] == "tool":
        yield {"type": "function_call_output", "call_id": message.get("tool_call_id"), "output": _content(message)}
        return
    calls = list(map(_call, message.get("tool_calls") or ()))
    if _OUTPUT not in message and ((content := _content(message)) or message["role"] == "user"):
        yield {"type": "message", "role": message["role"], "content": content}
    # Live items go back in their order, since reasoning must precede what it led to. Calls go back
    # as the transcript has them, with a usable id and arguments.
    for item in message.get(_OUTPUT, ()):
        yield item | calls.pop(0) if item.get("type") == "function_call" and calls else item
    yield from calls
