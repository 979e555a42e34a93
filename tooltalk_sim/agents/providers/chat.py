"""The Chat Completions API."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.chat_stream import assemble
from tooltalk_sim.agents.providers.replies import as_count, as_object, as_objects, as_text, read_call
from tooltalk_sim.agents.providers.request_errors import RequestError, classify
from tooltalk_sim.agents.providers.settings import RequestSettings
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.world.calls import Call

_REASONING_KEYS = ("reasoning_content", "reasoning")
_ECHOED_KEYS = (*_REASONING_KEYS, "reasoning_details", "thinking_blocks", "extra_content")


@dataclass(frozen=True)
class ChatApi:
    settings: RequestSettings
    is_openai: bool = False
    route = "chat/completions"

    def request(self, prompt: Prompt) -> Json:
        settings = self.settings
        body: Json = {"model": settings.model, "messages": self._messages(prompt.messages)}
        if prompt.tools:
            body["tools"] = prompt.tools
        if settings.stream:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        return body | settings.sampling("max_completion_tokens" if self.is_openai else "max_tokens")

    def _messages(self, messages: Sequence[Json]) -> Sequence[Json]:
        settings = self.settings
        if settings.reasoning_placeholder is not None:
            placeholder = {"reasoning_content": settings.reasoning_placeholder}
            messages = [placeholder | m if m["role"] == "assistant" else m for m in messages]
        if settings.history_ids == "plain" and not settings.tool_result_names:
            return messages
        calls = [call for message in messages for call in message.get("tool_calls") or ()]
        names = {call["id"]: call["function"]["name"] for call in calls}
        ids = {
            old: f"functions.{name}:{number}" if settings.history_ids == "kimi" else old
            for number, (old, name) in enumerate(names.items())
        }
        rewritten = []
        for message in messages:
            if message.get("tool_calls"):
                message = message | {"tool_calls": [c | {"id": ids[c["id"]]} for c in message["tool_calls"]]}
            elif (old := message.get("tool_call_id")) in ids:
                named = {"name": names[old]} if settings.tool_result_names else {}
                message = message | {"tool_call_id": ids[old], **named}
            rewritten.append(message)
        return rewritten

    def whole(self, events: list[Any], dialects: list[str]) -> Json:
        return assemble(events, dialects)

    def exchange(self, body: Json) -> Exchange:
        usage = as_object(body.get("usage"))
        prompt, completion, total = (
            as_count(usage.get(f"{kind}_tokens")) for kind in ("prompt", "completion", "total")
        )
        if prompt and total:  # Gemini's thinking is paid for as output, and shows only in the total.
            completion = max(completion or 0, total - prompt)
        return Exchange(
            prompt_tokens=prompt,
            cached_tokens=as_count(as_object(usage.get("prompt_tokens_details")).get("cached_tokens")) or 0,
            completion_tokens=completion,
        )

    def read(self, body: Json, dialects: list[str]) -> Reply:
        choice = next(iter(as_objects(body.get("choices"))), {})
        if "malformed_function_call" in as_text(choice.get("native_finish_reason")).casefold():
            choice = {"message": choice.get("message"), "finish_reason": choice["native_finish_reason"]}
        if body.get("error") or choice.get("error") or body.get("object") == "error":
            raise classify(200, choice.get("error") or body, {})
        message = as_object(choice.get("message"))
        if not choice.get("finish_reason") and not any(value for key, value in message.items() if key != "role"):
            raise RequestError("retry", "no_output", "The reply holds no message.")
        text, thinking = _content(message.get("content"))
        wire_calls = as_objects(message.get("tool_calls"))
        if not wire_calls and message.get("function_call"):
            dialects.append("legacy_function_call")
            wire_calls = [{"function": message["function_call"]}]
        echoed = (*_ECHOED_KEYS, "content") if thinking else _ECHOED_KEYS
        return Reply(
            text=text or as_text(message.get("refusal")),
            calls=tuple(_call(wire, dialects) for wire in wire_calls),
            reasoning=next(filter(None, (as_text(message.get(key)) for key in _REASONING_KEYS)), thinking),
            finish_reason=as_text(choice.get("finish_reason")) or None,
            echo={key: message[key] for key in echoed if message.get(key) is not None} or None,
        )


def _call(wire: Json, dialects: list[str]) -> Call:
    function = as_object(wire.get("function"))
    call = read_call(function.get("name"), function.get("arguments"), wire.get("id"), dialects)
    return call.replace(echo={"extra_content": wire["extra_content"]}) if wire.get("extra_content") else call


def _content(content: Any) -> tuple[str, str | None]:
    """The text and the reasoning in content that may be a list of typed parts."""
    if not isinstance(content, list):
        return as_text(content), None
    parts = as_objects(content)
    text = "".join(as_text(part.get("text")) for part in parts if part.get("type", "text") == "text")
    thinking = "".join(_content(part.get("thinking"))[0] for part in parts)
    return text, thinking or None
