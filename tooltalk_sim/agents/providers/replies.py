"""Decides what a reply from any API amounts to, without repairing the model's mistakes."""

import json
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

from tooltalk_sim.agents.providers.leaked_calls import holds_a_call
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.agents.providers.wire_api import WireApi
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import CALLS_LOST, Reply
from tooltalk_sim.traces.messages import ARGUMENT_KEYS
from tooltalk_sim.world.calls import Call

UNREADABLE_CALL = "The endpoint could not read the call."
CUT_CALL = "The call was cut off at the token limit."
INCOMPLETE = "incomplete"
"""Begins the finish reason of a reply that the endpoint stopped, or paused, for a reason of its own."""

_THINKING = re.compile(
    r"\s*(?:<(?:\w+:)?(?:think|thinking|thought)>|\[THINK\]|<\|channel\|>analysis<\|message\|>)(.*?)"
    r"(?:</(?:\w+:)?(?:think|thinking|thought)>|\[/THINK\]|<\|end\|>(?:\S*final<\|message\|>)?|\Z)|(.*?)</think>",
    re.DOTALL,
)
_FILTERED = re.compile("content_?filter|safety|prohibited|blocklist|recitation|sensitive|refusal|guardrail|spii|armor")
_CUT_AT_THE_LIMIT = re.compile(r"^(model_)?length$|max_?(output_)?tokens|token_limit|context_window")
_STOPPED = re.compile(f"^{INCOMPLETE}|cancel|time_?out|deadline|pause|interrupt")
_FAILURES = ("error", "abort", "network_error", "insufficient_system_resource")
_NATURAL_ENDS = ("", "stop", "stop_sequence", "end_turn", "end", "eos", "eos_token", "complete", "completed")
_CALLING_ENDS = ("tool_calls", "tool_call", "tool_use", "function_call")


def finite(value: Any, name: str = "") -> Any:
    """Without NaN and infinity, which servers write in such fields as `logprobs`. In a call they stay a mistake."""
    if isinstance(value, list):
        return [finite(item) for item in value]
    if not isinstance(value, dict):
        return None if isinstance(value, float) and not math.isfinite(value) else value
    cleaned = {key: finite(item, key) for key, item in value.items()}
    return json.dumps(value) if name in ARGUMENT_KEYS and cleaned != value else cleaned


def foreign(what: str) -> RequestError:
    return RequestError("error", "foreign_reply", f"The reply has {shorten(what)}, which cannot be read. Check --api.")


def require_texts(parts: Sequence[Json]) -> None:
    if any(not isinstance(part.get("text"), str | None) for part in parts):
        raise foreign("a text that is no string")


def is_cut_or_filtered(reason: str) -> bool:
    return bool(_FILTERED.search(reason.casefold()) or _CUT_AT_THE_LIMIT.search(reason.casefold()))


def read_reply(
    api: WireApi,
    body: Json,
    tools: Sequence[str],
    dialects: list[str],
    read_calls: Callable[[Reply, Sequence[str]], Reply] | None = None,
) -> Reply:
    """The one way from a body to a reply. `read_calls` finds the calls of a model that was told to write them out."""
    reply = _without_thinking(api.read(body, dialects))
    reason = (reply.finish_reason or "").casefold()
    if reason in _FAILURES:
        raise RequestError("retry", "server_error", f"The reply ended with the finish reason '{reason}'.")
    if _CUT_AT_THE_LIMIT.search(reason):
        reply = reply.replace(finish_reason="length")
    if read_calls:
        reply = read_calls(reply, tools)
    if "malformed_function_call" in reason or "unexpected_tool_call" in reason:
        return reply if reply.calls else reply.replace(calls=(bad_call(reply.text, UNREADABLE_CALL, tools),))
    # Whole calls decide, whatever the finish reason says.
    if not reply.calls or _ends_in_a_broken_call(reply, dialects):
        if _FILTERED.search(reason):
            raise RequestError("error", "content_filter", "A content filter stopped the reply.")
        if _STOPPED.search(reason) and reply.finish_reason != "length":
            raise _cut_short(reason)
    return _with_calls(reply, dialects) if reply.calls else _without_calls(reply, reason, tools, dialects)


def bad_call(what_came: str, defect: str, tools: Sequence[str] = ()) -> Call:
    named = [(what_came.index(name), -len(name), name) for name in tools if name in what_came]
    return Call(name=min(named)[2] if named else "", arguments=what_came, defect=defect)


def _without_thinking(reply: Reply) -> Reply:
    """Some servers leave reasoning in the text, where it must count neither as a call nor as an answer."""
    # The opening tag is absent where the chat template wrote it.
    if thinking := _THINKING.match(reply.text):
        return reply.replace(
            text=reply.text[thinking.end() :].lstrip(), reasoning=(thinking[1] or thinking[2] or "").strip()
        )
    return reply


def _without_calls(reply: Reply, reason: str, tools: Sequence[str], dialects: list[str]) -> Reply:
    is_silent = not reply.text.strip()
    if is_silent and reply.finish_reason == "length":
        raise RequestError("error", "token_limit", "The token limit came before any answer. Raise --max-tokens.")
    # A model that goes on to answer has only considered a call in its reasoning.
    written = reply.reasoning or "" if is_silent else reply.text
    if tools and holds_a_call(written, tools):
        dialects.append("call_left_in_text")
        defect = "The call was written as text, so it did not run. Make it as a tool call."
        return reply.replace(text="", calls=(bad_call(written, defect, tools),))
    if reason in _CALLING_ENDS:
        dialects.append(CALLS_LOST if is_silent else "finish_reason_mismatch")
        return reply.replace(calls=(bad_call("", UNREADABLE_CALL),)) if is_silent else reply
    if is_silent and reason not in _NATURAL_ENDS:
        raise _cut_short(reason)
    return reply


def _cut_short(reason: str) -> RequestError:
    return RequestError("error", "cut_short", f"The endpoint ended the reply before its answer ({shorten(reason)}).")


def _ends_in_a_broken_call(reply: Reply, dialects: list[str]) -> bool:
    last = reply.calls[-1]
    return bool(last.defect) or (not last.arguments and "arguments_empty" in dialects)


def _with_calls(reply: Reply, dialects: list[str]) -> Reply:
    ids = [call.id for call in reply.calls]
    if not all(ids) or len(set(ids)) < len(ids):
        dialects.append("blank_or_repeated_id")
    if reply.finish_reason not in ("tool_calls", "length"):
        dialects.append("finish_reason_mismatch")
    if reply.finish_reason == "length" and _ends_in_a_broken_call(reply, dialects):
        *whole, last = reply.calls
        return reply.replace(calls=(*whole, last.replace(defect=CUT_CALL)))
    return reply
