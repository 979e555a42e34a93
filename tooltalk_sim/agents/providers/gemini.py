"""Writes requests and reads replies, streamed or not, in the format of Gemini's generateContent."""

import mimetypes
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar
from urllib.parse import quote, urlsplit

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers import content
from tooltalk_sim.agents.providers.error_wording import worded_error
from tooltalk_sim.agents.providers.replies import INCOMPLETE, foreign, require_texts
from tooltalk_sim.agents.providers.request_errors import ErrorRule, ReportedError, RequestError
from tooltalk_sim.agents.providers.wire_api import Address, Vendor
from tooltalk_sim.jsontext import Json, as_count, as_object, as_objects, as_text, loads
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings
from tooltalk_sim.traces.messages import read_call

_WAY = "--api gemini"
_PARTS = "gemini_parts"
_SIGNATURE = "thoughtSignature"
_NOT_THE_MODELS = "skip_thought_signature_validator"
_GENERATION = {
    "max_tokens": "maxOutputTokens",
    "max_completion_tokens": "maxOutputTokens",
    "temperature": "temperature",
    "top_p": "topP",
    "top_k": "topK",
    "seed": "seed",
    "stop": "stopSequences",
    "presence_penalty": "presencePenalty",
    "frequency_penalty": "frequencyPenalty",
}
_MODES = {"auto": "AUTO", "none": "NONE", "required": "ANY"}
_BAD_CALLS = ("MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL")
_INEXACT_NUMBER = re.compile("[0-9]{16}")  # Gemini keeps every number as a double.
_REFUSALS = (
    ErrorRule(
        "abort", "history_refused", "thought_?signature", "Its own signature was refused. Start afresh with --reset."
    ),
    ErrorRule(
        "abort", "forbidden", "location is not supported|failed_precondition", "Check the account and its region."
    ),
)


@dataclass
class GeminiApi:
    settings: RequestSettings
    address: Address
    vendor: ClassVar[Vendor] = Vendor(
        "Google",
        "https://generativelanguage.googleapis.com/v1beta",
        "GOOGLE_GEMINI_BASE_URL",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    )
    end_of_stream: ClassVar[str | None] = None

    def route(self) -> str:
        name = quote(self.settings.model)
        model = name if name.startswith(("models/", "tunedModels/")) else f"models/{name}"
        method = "streamGenerateContent?alt=sse" if self.settings.stream else "generateContent"
        return self.address.versioned("v1beta", f"{model}:{method}")

    def headers(self) -> dict[str, str]:
        return self.address.key_header("x-goog-api-key")

    def body(self, prompt: Prompt) -> Json:
        instructions, dialogue = content.split_instructions(prompt.messages, _WAY)
        functions = [tool["function"] for tool in prompt.tools]
        declared = [content.declaration(function, "parametersJsonSchema") for function in functions]
        flags = {name: getattr(self.settings, name) for name in ("max_tokens", "temperature", "top_p", "seed")}
        own = content.renamed(prompt.fields or {}, **_GENERATION) | content.renamed(flags, **_GENERATION)
        calling, generation = _calling(own, functions), _generation(own)
        # What is left of a row's fields goes as it is, for the endpoint to take or refuse.
        return own | {
            "systemInstruction": {"parts": [{"text": text} for text in instructions]} if instructions else None,
            "tools": [{"functionDeclarations": declared}] if declared else None,
            "toolConfig": {"functionCallingConfig": calling} if calling else None,
            "contents": list(_contents(dialogue)),
            "generationConfig": generation or None,
        }

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        body: Json = {}
        candidate: Json = {}
        parts: list[Json] = []
        for event in events:
            if not isinstance(event, dict):
                raise RequestError("retry", "dropped", "The stream holds a broken event.")
            if event.get("error"):
                raise ReportedError(event)
            body, candidate = body | event, candidate | _candidate(event)
            for part in _parts(_candidate(event)):
                last = parts[-1] if parts else {}
                # A signature holds for its own part, so only plain texts are joined.
                if _is_plain_text(part) and _is_plain_text(last) and last.get("thought") == part.get("thought"):
                    last["text"] += part["text"]
                else:
                    parts.append(dict(part))
        return body | {"candidates": [candidate | {"content": {"role": "model", "parts": parts}}]}

    def usage(self, body: Json) -> Exchange:
        usage = as_object(body.get("usageMetadata"))
        prompt, of_tools, cached, said, thought = (
            as_count(usage.get(f"{kind}TokenCount")) or 0
            for kind in ("prompt", "toolUsePrompt", "cachedContent", "candidates", "thoughts")
        )
        return Exchange(
            prompt_tokens=prompt + of_tools if prompt else None,
            cached_tokens=cached,
            completion_tokens=said + thought if usage else None,
            model=as_text(body.get("modelVersion")) or None,
        )

    def read(self, body: Json, dialects: list[str]) -> Reply:
        if as_object(body.get("promptFeedback")).get("blockReason"):
            return Reply(finish_reason="content_filter")
        candidate = _candidate(body)
        reason, parts = as_text(candidate.get("finishReason")), _parts(candidate)
        if not reason:
            raise RequestError("retry", "no_output", "The reply holds no finished candidate.")
        if reason == "PUP_LIMITED_DISABLED":
            raise RequestError("abort", "account", f"The account is restricted ({reason}). Check it with Google.")
        if reason in _BAD_CALLS:
            return Reply(text=as_text(candidate.get("finishMessage")), finish_reason=reason)
        made = [as_object(part["functionCall"]) for part in parts if part.get("functionCall")]
        calls = tuple(read_call(c.get("name"), c.get("args"), c.get("id") or f"part{n}") for n, c in enumerate(made))
        text = "".join(as_text(part.get("text")) for part in parts if not part.get("thought"))
        unread = {key for part in parts for key, value in part.items() if value} - {"text", "thought", _SIGNATURE}
        if unread and not (calls or text):
            raise foreign(f"a part with '{min(unread)}'")
        return Reply(
            text=text,
            calls=calls,
            reasoning="".join(as_text(part.get("text")) for part in parts if part.get("thought")) or None,
            finish_reason=f"{INCOMPLETE}: {reason}" if reason != "STOP" else "tool_calls" if calls else "stop",
            echo={_PARTS: parts},
        )

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
        return worded_error(status, body, headers, self.vendor, _REFUSALS)


def _candidate(body: Json) -> Json:
    return next((candidate for candidate in as_objects(body.get("candidates")) if not candidate.get("index")), {})


def _parts(candidate: Json) -> list[Json]:
    said = candidate.get("content") or {}
    parts = (said.get("parts") or []) if isinstance(said, dict) else None
    if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
        raise foreign("content that is no list of parts")
    require_texts(parts)
    return parts


def _is_plain_text(part: Json) -> bool:
    return isinstance(part.get("text"), str) and part.keys() <= {"text", "thought"}


def _calling(own: Json, functions: Sequence[Json]) -> Json:
    """Takes from `own` the fields that say how tools are called."""
    if own.pop("parallel_tool_calls", True) is False:
        raise content.not_sendable("A limit of one call", _WAY)
    choice = own.pop("tool_choice", None)
    if name := content.forced_tool(choice):
        return {"mode": "ANY", "allowedFunctionNames": [name]}
    if choice in (None, "auto") and any(function.get("strict") for function in functions):
        return {"mode": "VALIDATED"}
    return {"mode": _MODES.get(str(choice), choice)} if choice else {}


def _generation(own: Json) -> Json:
    """Takes from `own` the fields that belong in `generationConfig`."""
    config = {key: own.pop(key) for key in _GENERATION.values() if key in own}
    if "reasoning_effort" in own:
        config["thinkingConfig"] = {"thinkingLevel": str(own.pop("reasoning_effort")).upper()}
    schema = content.reply_schema(own)
    if schema or own.get("response_format") == {"type": "json_object"}:
        config |= {"responseMimeType": "application/json"} | ({"responseJsonSchema": schema} if schema else {})
        del own["response_format"]
    return config


def _contents(dialogue: Sequence[Json]) -> Iterator[Json]:
    turn_began = max((n for n, message in enumerate(dialogue) if message["role"] == "user"), default=0)
    unanswered: set[str] = set()
    for position, message in enumerate(dialogue):
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                raise content.not_sendable("A result that follows no call", _WAY)
            unanswered.remove(message["tool_call_id"])
            continue
        parts = _message_parts(message, is_checked=position > turn_began)
        if parts:
            yield {"role": "user" if message["role"] == "user" else "model", "parts": parts}
        ids = [call["id"] for call in message.get("tool_calls") or ()]
        unanswered = set(ids)
        following = takewhile(lambda later: later["role"] == "tool", dialogue[position + 1 :] if ids else ())
        if results := {result.get("tool_call_id"): result for result in following}:
            # Results are paired with calls by their order.
            made = zip(ids, (part["functionCall"] for part in parts if "functionCall" in part), strict=False)
            yield {"role": "user", "parts": [_response(call, results[n]) for n, call in made if n in results]}


def _message_parts(message: Json, *, is_checked: bool) -> list[Json]:
    if _PARTS in message:
        parts = [part for part in message[_PARTS] if part.get("text") != "" or _SIGNATURE in part]
    else:
        parts = [_part(part) for part in content.parts_of(message, _WAY) if part.get("text") != ""]
    own_calls = [n for n, part in enumerate(parts) if part.get("functionCall")]
    for number, call in enumerate(message.get("tool_calls") or ()):
        written = {"name": call["function"]["name"], "args": content.arguments(call, _WAY)}
        if number < len(own_calls):
            part = parts[own_calls[number]]
            made = as_object(part["functionCall"])
            if {"name": made.get("name"), "args": made.get("args") or {}} != written:  # It had to be made usable.
                parts[own_calls[number]] = part | {"functionCall": made | written}
            continue
        # Only the first call of each step of the current turn must be signed, and the stand-in may cost quality.
        signature = as_object(as_object(call.get("extra_content")).get("google")).get("thought_signature")
        signature = signature or (_NOT_THE_MODELS if is_checked and not number else None)
        parts.append({"functionCall": written} | ({_SIGNATURE: signature} if signature else {}))
    return parts


def _part(part: Json) -> Json:
    if part["type"] == "text":
        return {"text": part["text"]}
    media = content.media_of(part, _WAY)
    if not media.url:
        return {"inlineData": {"mimeType": media.mime_type, "data": media.data}}
    mime_type = mimetypes.guess_type(urlsplit(media.url).path)[0]
    return {"fileData": {"fileUri": media.url} | ({"mimeType": mime_type} if mime_type else {})}


def _response(call: Json, result: Json) -> Json:
    value = text = content.only_text(result, _WAY)
    with suppress(ValueError):
        value = text if _INEXACT_NUMBER.search(text) else loads(text)
    response = value if isinstance(value, dict) and content.is_failure(result) else {"output": value}
    return {"functionResponse": {key: call[key] for key in ("id", "name") if key in call} | {"response": response}}
