"""Writes requests and reads replies in the format of the Responses API, without server-side state."""

from collections.abc import Iterator
from typing import Any

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.openai_compatible import TOKEN_LIMIT_FIELDS, OpenAICompatible, served_by
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, as_count, as_object, as_objects, as_text
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings
from tooltalk_sim.traces.messages import read_call, text_of

_OUTPUT = "response_output"
_FINAL_EVENTS = ("response.completed", "response.incomplete", "response.failed")


class ResponsesApi(OpenAICompatible):
    def __init__(self, settings: RequestSettings, address: Address) -> None:
        if settings.seed is not None:
            raise InputError("The Responses API has no seed. Drop --seed, or use --api chat.")
        super().__init__(settings, address)

    def route(self) -> str:
        return "responses"

    def body(self, prompt: Prompt) -> Json:
        own = dict(prompt.fields or {})
        if limits := [own.pop(key) for key in TOKEN_LIMIT_FIELDS if key in own]:
            own["max_output_tokens"] = limits[0]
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
        return own | body | self._sampling("max_output_tokens")

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        events = as_objects(events)
        for event in events:
            if event.get("type") == "error" or event.get("error"):
                raise self.error(200, event, {})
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
            raise self.error(200, body["error"], {})
        status = body.get("status") or "completed"
        if not isinstance(body.get("output"), list) or status not in ("completed", "incomplete"):
            raise RequestError("retry", "no_output", "The reply holds no finished output.")
        output = as_objects(body["output"])
        calls = tuple(
            read_call(item.get("name"), item.get("arguments"), item.get("call_id"), dialects)
            for item in output
            if item.get("type") == "function_call"
        )
        cut_by = as_text(as_object(body.get("incomplete_details")).get("reason")) or "length"
        return Reply(
            text=_text(output, "message", "content"),
            calls=calls,
            reasoning=_text(output, "reasoning", "content") or _text(output, "reasoning", "summary") or None,
            finish_reason=cut_by if status == "incomplete" else "tool_calls" if calls else "stop",
            echo={_OUTPUT: output},
        )


def _text(output: list[Json], kind: str, key: str) -> str:
    parts = (part for item in output if item.get("type") == kind for part in as_objects(item.get(key)))
    return "\n".join(as_text(part.get("text") or part.get("refusal")) for part in parts)


def _items(message: Json) -> Iterator[Json]:
    if message["role"] == "tool":
        yield {"type": "function_call_output", "call_id": message.get("tool_call_id"), "output": text_of(message)}
        return
    calls = [
        {"type": "function_call", "call_id": call["id"], **call["function"]} for call in message.get("tool_calls") or ()
    ]
    if _OUTPUT not in message and message.get("content"):
        yield {"type": "message", "role": message["role"], "content": text_of(message)}
    # Live items go back in their order, since reasoning must precede what it led to. Calls go back
    # as the transcript has them, with a usable id and arguments.
    for item in message.get(_OUTPUT, ()):
        yield item | calls.pop(0) if item.get("type") == "function_call" and calls else item
    yield from calls
