"""Writes requests and reads replies, streamed or not, in the format of Anthropic's Messages API."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers import content
from tooltalk_sim.agents.providers.error_wording import worded_error
from tooltalk_sim.agents.providers.replies import CUT_CALL, foreign, require_texts
from tooltalk_sim.agents.providers.request_errors import ErrorRule, ReportedError, RequestError
from tooltalk_sim.agents.providers.wire_api import Address, Vendor, refuse_seed
from tooltalk_sim.jsontext import Json, as_count, as_object, as_objects, as_text
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings
from tooltalk_sim.traces.messages import read_arguments, read_call

_WAY = "--api anthropic"
_BLOCKS = "anthropic_content"
_VERSION = "2023-06-01"  # Later versions refuse `temperature` and `top_p` for every model.
_DEFAULT_MAX_TOKENS = 16_000
_CACHED = {"cache_control": {"type": "ephemeral"}}
_PROMPT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_STREAMED_TEXTS = ("text", "thinking", "signature", "partial_json")
_FINISH_REASONS = {"tool_use": "tool_calls", "end_turn": "stop", "stop_sequence": "stop"}
_REFUSALS = (
    ErrorRule(
        "abort",
        "history_refused",
        r"thinking.{0,40}block|bound to a different conversation",
        "The model's own thinking was refused. Turn thinking off, or start afresh with --reset.",
    ),
    ErrorRule("abort", "setting_refused", "cache_control", """Add --extra-body '{"cache_control": null}'."""),
)


@dataclass
class AnthropicApi:
    settings: RequestSettings
    address: Address
    vendor: ClassVar[Vendor] = Vendor(
        "Anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_BASE_URL", ("ANTHROPIC_API_KEY",)
    )
    end_of_stream: ClassVar[str | None] = None

    def __post_init__(self) -> None:
        refuse_seed(self.settings)

    def route(self) -> str:
        return self.address.versioned("v1", "messages")

    def headers(self) -> dict[str, str]:
        return {"anthropic-version": _VERSION} | self.address.key_header("x-api-key")

    def body(self, prompt: Prompt) -> Json:
        settings = self.settings
        instructions, dialogue = content.split_instructions(prompt.messages, _WAY)
        system = [{"type": "text", "text": text} for text in instructions]
        tools = [_tool(tool["function"]) for tool in prompt.tools]
        body: Json = {"model": settings.model, "max_tokens": _DEFAULT_MAX_TOKENS}
        if prompt.fields is None:  # Decision rows share no prefix, and writing to the cache costs more.
            system = [block for text in instructions[:1] for block in _shared_part_marked(text)] + system[1:]
            if tools:
                tools[-1] |= _CACHED
                body |= _CACHED  # For the next step of this turn.
        body |= {"system": system or None, "tools": tools or None, "messages": _messages(dialogue)}
        given = {name: getattr(settings, name) for name in ("max_tokens", "temperature", "top_p")}
        given["stream"] = settings.stream or None
        return body | _fields(prompt.fields or {}) | {key: value for key, value in given.items() if value is not None}

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        message: Json = {}
        blocks: list[Json] = []
        places: dict[str, int] = {}  # A gateway may give several blocks one index.
        pieces: dict[tuple[int | None, str], list[str]] = defaultdict(list)
        for event in as_objects(events):
            kind, index, delta = event.get("type"), str(event.get("index")), as_object(event.get("delta"))
            if kind == "error" or event.get("error"):
                raise ReportedError(event)
            if not event:
                raise RequestError("retry", "dropped", "The stream holds a broken event.")
            if kind == "message_start":
                message = as_object(event.get("message"))
            elif kind == "content_block_start":
                places[index] = len(blocks)
                blocks.append(dict(as_object(event.get("content_block"))))
            elif kind == "content_block_delta":
                for key in delta.keys() & _STREAMED_TEXTS:
                    pieces[places.get(index), key].append(as_text(delta[key]))
            elif kind == "message_delta":
                counts = {key: count for key, count in as_object(event.get("usage")).items() if count is not None}
                message = message | delta | {"usage": as_object(message.get("usage")) | counts}
            elif kind == "message_stop":
                return message | {"content": _joined(blocks, pieces)}
        raise RequestError("retry", "dropped", "The stream ended before the reply did.")

    def usage(self, body: Json) -> Exchange:
        usage = as_object(body.get("usage"))
        fresh, written, read = (as_count(usage.get(key)) for key in _PROMPT_COUNTS)
        return Exchange(
            prompt_tokens=None if fresh is None else fresh + (written or 0) + (read or 0),
            cached_tokens=read or 0,
            cache_write_tokens=written or 0,
            completion_tokens=as_count(usage.get("output_tokens")),
            model=as_text(body.get("model")) or None,
        )

    def read(self, body: Json, dialects: list[str]) -> Reply:
        reason = as_text(body.get("stop_reason"))
        if not reason or not isinstance(body.get("content"), list):
            raise RequestError("retry", "no_output", "The reply holds no finished message.")
        if reason == "schema_enforcement_failed":
            return Reply(finish_reason="malformed_function_call")
        blocks = as_objects(body["content"]) if reason != "refusal" else []
        require_texts(blocks)
        text, thinking = ("".join(as_text(block.get(key)) for block in blocks) for key in ("text", "thinking"))
        calls = [read_call(b.get("name"), b.get("input"), b.get("id")) for b in blocks if b.get("type") == "tool_use"]
        unread = {str(block.get("type")) for block in blocks} - {"text", "thinking", "redacted_thinking"}
        if unread and not (calls or text):
            raise foreign(f"content of the type '{min(unread)}'")
        if reason in ("max_tokens", "model_context_window_exceeded") and calls and blocks[-1].get("type") == "tool_use":
            calls[-1] = calls[-1].replace(defect=CUT_CALL)  # Its input is an object even when it is not whole.
        return Reply(
            text=text,
            calls=tuple(calls),
            reasoning=thinking or None,
            finish_reason=_FINISH_REASONS.get(reason, reason),
            echo={_BLOCKS: blocks},
        )

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
        return worded_error(status, body, headers, self.vendor, _REFUSALS)


def _joined(blocks: list[Json], pieces: dict[tuple[int | None, str], list[str]]) -> list[Json]:
    for (index, key), texts in pieces.items():
        if index is None:
            raise RequestError("retry", "dropped", "The stream lost the start of a block.")
        if key != "partial_json":
            blocks[index][key] = as_text(blocks[index].get(key)) + "".join(texts)
        elif any(texts):
            blocks[index]["input"] = read_arguments("".join(texts))[0]
    return blocks


def _shared_part_marked(system: str) -> list[Json]:
    """The last paragraph has the time and the user, and what comes before it is the same in every conversation."""
    shared, gap, own = system.rpartition("\n\n")
    if not (shared.strip() and own.strip()):
        return [{"type": "text", "text": system}]
    return [{"type": "text", "text": shared + gap, **_CACHED}, {"type": "text", "text": own}]


def _tool(function: Json) -> Json:
    strict = {"strict": True} if function.get("strict") else {}
    return content.declaration(function, "input_schema") | strict


def _fields(given: Json) -> Json:
    """A row's own fields under this API's names. The rest go as they are, for the endpoint to take or refuse."""
    own = content.renamed(given, max_completion_tokens="max_tokens", stop="stop_sequences")
    choice, is_serial = own.pop("tool_choice", None), own.pop("parallel_tool_calls", True) is False
    if name := content.forced_tool(choice):
        own["tool_choice"] = {"type": "tool", "name": name}
    elif isinstance(choice, dict):
        own["tool_choice"] = choice
    elif choice or is_serial:
        own["tool_choice"] = {"type": "any" if choice == "required" else choice or "auto"}
    if is_serial and choice != "none":
        own["tool_choice"] = own["tool_choice"] | {"disable_parallel_tool_use": True}
    output = {"effort": own.pop("reasoning_effort")} if "reasoning_effort" in own else {}
    if schema := content.reply_schema(own):
        output["format"] = {"type": "json_schema", "schema": schema}
        del own["response_format"]
    return own | {"output_config": output or None}


def _messages(dialogue: Sequence[Json]) -> list[Json]:
    """The roles alternate, and each call's id is legal and unique, which a row's need not be."""
    messages: list[Json] = []
    ids: dict[str | None, str] = {}
    used: set[str] = set()
    for message in dialogue:
        for call in message.get("tool_calls") or ():
            legal = re.sub("[^A-Za-z0-9_-]", "_", call["id"])
            while not legal or legal in used:
                legal += f"_{len(used)}"
            ids[call["id"]] = legal
            used.add(legal)
        role, blocks = "assistant" if message["role"] == "assistant" else "user", list(_blocks(message, ids))
        if messages and messages[-1]["role"] == role:
            messages[-1]["content"] += blocks
        elif blocks:
            messages.append({"role": role, "content": blocks})
    return messages


def _blocks(message: Json, ids: Mapping[str | None, str]) -> Iterator[Json]:
    if message["role"] == "tool":
        result = {"type": "tool_result", "tool_use_id": ids.get(message.get("tool_call_id")), "content": _said(message)}
        yield result | ({"is_error": True} if content.is_failure(message) else {})
        return
    calls = [
        {"type": "tool_use", "id": ids[c["id"]], "name": c["function"]["name"], "input": content.arguments(c, _WAY)}
        for c in message.get("tool_calls") or ()
    ]
    # The model's own blocks go back as they came. Only a call's id, name and input may have had to be made usable.
    for block in message[_BLOCKS] if _BLOCKS in message else _said(message):
        if block.get("type") == "tool_use" and calls:
            yield block | calls.pop(0)
        elif block.get("type") != "text" or as_text(block.get("text")).strip():
            yield block
    yield from calls


def _said(message: Json) -> list[Json]:
    parts = content.parts_of(message, _WAY)
    return [part if part["type"] == "text" else _media(part) for part in parts if part.get("text", "-").strip()]


def _media(part: Json) -> Json:
    media = content.media_of(part, _WAY)
    if media.url:
        return {"type": "image", "source": {"type": "url", "url": media.url}}
    if not media.mime_type.startswith(("image/", "application/pdf")):
        raise content.unsendable_part(part, _WAY)
    source = {"type": "base64", "media_type": media.mime_type, "data": media.data}
    return {"type": "image" if media.mime_type.startswith("image/") else "document", "source": source}
