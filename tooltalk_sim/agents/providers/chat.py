"""Writes requests and reads replies, streamed or not, in the Chat Completions format."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tooltalk_sim import jsontext
from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.openai_compatible import OPENAI, TOKEN_LIMIT_FIELDS, OpenAICompatible, served_by
from tooltalk_sim.agents.providers.replies import foreign, is_cut_or_filtered
from tooltalk_sim.agents.providers.request_errors import ReportedError, RequestError
from tooltalk_sim.jsontext import Json, as_count, as_object, as_objects, as_text
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.traces.messages import calls_of

_REASONING_KEYS = ("reasoning_content", "reasoning")
_ECHOED_KEYS = (*_REASONING_KEYS, "reasoning_details", "thinking_blocks", "extra_content")
_HEAD_KEYS = ("id", "model", "provider", "usage")
_BLOCK_TEXT_KEYS = ("text", "summary", "thinking")
_TEXT_KEYS = ("content", "refusal", "reasoning_content", "reasoning")
_LIST_KEYS = ("content", "reasoning_details", "thinking_blocks")
_PART_TYPES = ("text", "output_text", "refusal", "thinking", "redacted_thinking", "reasoning", "reference")
_HOLDS_CALLS = re.compile(r"(tool|function)_?(call|use)s?$|^parts$", re.IGNORECASE)


class ChatApi(OpenAICompatible):
    def route(self) -> str:
        return "chat/completions"

    def body(self, prompt: Prompt) -> Json:
        settings = self.settings
        overridden = TOKEN_LIMIT_FIELDS if settings.max_tokens else ()
        own = {key: value for key, value in (prompt.fields or {}).items() if key not in overridden}
        messages = prompt.messages if prompt.fields is not None else list(map(_without_null_content, prompt.messages))
        body: Json = {"model": settings.model, "messages": self._messages(messages)}
        if prompt.tools:
            body["tools"] = prompt.tools
        if settings.stream:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        return own | body | self._sampling("max_completion_tokens" if self.address.is_at(OPENAI) else "max_tokens")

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

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        body: Json = {}
        ending: Json = {}
        deltas, whole = [], None
        for event in (event for event in events if event != self.end_of_stream):
            if not isinstance(event, dict):
                raise RequestError("retry", "dropped", "The stream holds a broken event.")
            choice = next((c for c in as_objects(event.get("choices")) if not c.get("index")), {})
            if event.get("error") or choice.get("error") or event.get("object") == "error":
                raise ReportedError(choice if choice.get("error") else event)
            body |= {key: value for key in _HEAD_KEYS if (value := event.get(key) or choice.get(key))}
            deltas.append(as_object(choice.get("delta")))
            whole = choice.get("message") or whole
            ending |= {key: choice[key] for key in ("finish_reason", "native_finish_reason") if choice.get(key)}
        message, calls = _message(deltas, dialects)
        if whole and not any(value for key, value in message.items() if key != "role"):
            message = whole  # Some servers stream the message in one piece, and not as a delta.
        if not ending:
            # Whole calls that the server signs off on are a whole reply. With text, there is no telling.
            if self.end_of_stream not in events or not calls or not all(call.is_whole for call in calls):
                raise RequestError("retry", "dropped", "The stream ended before the reply did.")
            dialects.append("no_finish_reason")
        return body | {"choices": [{**ending, "message": message}]}

    def usage(self, body: Json) -> Exchange:
        usage = as_object(body.get("usage"))
        prompt, completion, total = (
            as_count(usage.get(f"{kind}_tokens")) for kind in ("prompt", "completion", "total")
        )
        if prompt and total:  # Gemini's thinking is paid for as output, and shows only in the total.
            completion = max(completion or 0, total - prompt)
        return served_by(body).replace(
            prompt_tokens=prompt,
            cached_tokens=as_count(as_object(usage.get("prompt_tokens_details")).get("cached_tokens")) or 0,
            completion_tokens=completion,
        )

    def read(self, body: Json, dialects: list[str]) -> Reply:
        choice = next(iter(as_objects(body.get("choices"))), {})
        native = as_text(choice.get("native_finish_reason"))  # A gateway may pass on any ending as "stop" or "error".
        if "malformed_function_call" in native.casefold() or is_cut_or_filtered(native):
            choice = {"message": choice.get("message"), "finish_reason": native}
        if body.get("error") or choice.get("error") or body.get("object") == "error":
            raise ReportedError(choice.get("error") or body)
        message = as_object(choice.get("message"))
        if not choice.get("finish_reason") and not any(value for key, value in message.items() if key != "role"):
            raise RequestError("retry", "no_output", "The reply holds no message.")
        _require_chat_message(choice)
        text, thinking = _content(message.get("content"))
        echoed = (*_ECHOED_KEYS, "content") if thinking else _ECHOED_KEYS
        return Reply(
            text=text or as_text(message.get("refusal")),
            calls=calls_of(_with_nested_calls(message, dialects), dialects),
            reasoning=next(filter(None, (as_text(message.get(key)) for key in _REASONING_KEYS)), thinking),
            finish_reason=as_text(choice.get("finish_reason")) or None,
            echo={key: message[key] for key in echoed if message.get(key) is not None} or None,
        )


def _without_null_content(message: Json) -> Json:
    """Beside calls, some servers refuse null and others refuse an empty text."""
    return {k: v for k, v in message.items() if k != "content"} if message.get("content", "") is None else message


def _require_chat_message(choice: Json) -> None:
    """An answer or a call in a place where we do not look must not pass for silence."""
    message = choice.get("message") or {}
    if not isinstance(message, dict) or (not message and any(choice.get(key) for key in ("text", "delta"))):
        raise foreign("a choice with no message")
    if message.get("role") in ("user", "system", "tool"):
        raise foreign(f"the role '{message['role']}'")
    content, calls = message.get("content"), message.get("tool_calls")
    if (content and not isinstance(content, str | list)) or (calls and not isinstance(calls, list)):
        raise foreign("content or calls of an unknown form")
    for part in content if isinstance(content, list) else ():
        kind = part.get("type", "text" if "text" in part else None) if isinstance(part, dict) else None
        # A framework's message repeats its calls among the parts.
        if kind not in _PART_TYPES and not (calls and _HOLDS_CALLS.search(str(kind))):
            raise foreign(f"content of the type '{kind}'")
    others = {key: value for key, value in message.items() if key not in ("tool_calls", "function_call")}
    if not calls and not message.get("function_call"):
        others |= choice | as_object(message.get("additional_kwargs"))
    for key, value in others.items():
        if value and _HOLDS_CALLS.search(key):
            raise foreign(f"the field '{key}'")


def _with_nested_calls(message: Json, dialects: list[str]) -> Json:
    """Some servers and frameworks put a call's name and arguments beside its id, with no `function`."""
    calls = as_objects(message.get("tool_calls"))
    if all("function" in call for call in calls):
        return message
    for position, call in enumerate(calls):
        if "function" not in call:
            keys = [key for key in ("arguments", "args", "input", "parameters") if key in call]
            if not keys or "name" not in call:
                raise foreign("a call with no function")
            calls[position] = call | {"function": {"name": call["name"], "arguments": call[keys[0]]}}
    dialects.append("flat_call")
    return message | {"tool_calls": calls}


def _content(content: Any) -> tuple[str, str | None]:
    """The text and the reasoning in content that may be a list of typed parts."""
    if not isinstance(content, list):
        return as_text(content), None
    parts = as_objects(content)
    said = (part for part in parts if part.get("type", "text") in ("text", "output_text", "refusal"))
    text = "".join(as_text(part.get("text") or part.get("refusal")) for part in said)
    thinking = "".join(_content(part.get("thinking"))[0] for part in parts)
    return text, thinking or None


@dataclass
class _PartialCall:
    index: Any
    id: str = ""
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    extras: Json = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        try:
            return isinstance(jsontext.loads("".join(self.pieces)), dict)
        except ValueError:
            return False

    def wire(self) -> Json:
        function = {"name": self.name, "arguments": "".join(self.pieces)}
        return {"id": self.id, "type": "function", "function": function, **self.extras}


def _message(deltas: list[Json], dialects: list[str]) -> tuple[Json, list[_PartialCall]]:
    message: Json = {"role": "assistant"}
    texts: dict[str, list[str]] = defaultdict(list)
    lists: dict[str, list[Any]] = defaultdict(list)
    calls: list[_PartialCall] = []
    for delta in deltas:
        for key, value in delta.items():
            if key in _TEXT_KEYS and isinstance(value, str):
                texts[key].append(value)
            elif key in _LIST_KEYS and isinstance(value, list):
                _add_blocks(lists[key], as_objects(value))
            elif value and key != "function_call" and not (key == "tool_calls" and isinstance(value, list)):
                message[key] = value
        legacy = [{"index": 0, "function": delta["function_call"]}] if delta.get("function_call") else []
        for piece in as_objects(delta.get("tool_calls")) or legacy:
            _extend(calls, piece)
    message |= {key: "".join(pieces) for key, pieces in texts.items()}
    if "content" in lists and message.get("content"):
        lists["content"].append({"type": "text", "text": message["content"]})
    if [call.index for call in calls] != list(range(len(calls))):
        dialects.append("odd_stream_indexes")
    return message | lists | ({"tool_calls": [call.wire() for call in calls]} if calls else {}), calls


def _add_blocks(blocks: list[Json], pieces: list[Json]) -> None:
    """Join the pieces of each block, since a signature holds only for the whole of its text."""
    for piece in pieces:
        last = blocks[-1] if blocks else {}
        goes_on = last and all(last.get(key) == piece.get(key) for key in ("type", "index"))
        if not goes_on or last.get("signature") or "data" in piece:
            blocks.append(dict(piece))
            continue
        for key, value in piece.items():
            if key in _BLOCK_TEXT_KEYS and isinstance(value, str | list) and type(last.get(key)) is type(value):
                last[key] += value
            elif value:
                last[key] = value


def _extend(calls: list[_PartialCall], piece: Json) -> None:
    function = as_object(piece.get("function"))
    index, call_id, name = piece.get("index"), as_text(piece.get("id")), as_text(function.get("name"))
    arguments = function.get("arguments")
    arguments = jsontext.dumps(arguments) if isinstance(arguments, dict) else as_text(arguments)
    if not (call_id or name or arguments or piece.get("extra_content")):
        return
    here = [call for call in calls if index is None or call.index == index]
    call = next((c for c in reversed(here) if call_id and c.id == call_id), here[-1] if here else None)
    if (
        call
        and call_id
        and (call_id, index, arguments) == (call.id, call.index, "".join(call.pieces))
        and call.is_whole
    ):
        arguments = ""  # Some servers end by repeating the whole call.
    if call is None or _starts_another(call, call_id, name, arguments):
        calls.append(call := _PartialCall(index))
    call.id, call.name = call.id or call_id, call.name or name
    call.pieces.append(arguments)
    if piece.get("extra_content"):
        call.extras["extra_content"] = piece["extra_content"]


def _starts_another(call: _PartialCall, call_id: str, name: str, arguments: str) -> bool:
    """Some servers give every call the same index; others repeat the name, or a new id, on every piece."""
    if not (name and call.name):
        return False
    if name != call.name or (call_id and call.id and call_id != call.id):
        return True
    return bool(arguments.strip()) and call.is_whole
