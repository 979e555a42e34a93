"""Decides what a reply from any API amounts to, without repairing the model's mistakes."""

import re
from collections.abc import Sequence

from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.runs.entries import CALLS_LOST, Reply
from tooltalk_sim.world.calls import Call

_THINKING = re.compile(r"\s*<think>(.*?)(?:</think>|\Z)|(.*?)</think>", re.DOTALL)
_MARKUP = re.compile(
    r"<(?:\w+:)?(?:tool_?calls?|function_?calls?)>\s*(?:[{\[<]|\w+\s*[<{(]|$)|<function[= ]|<invoke name="
    r"|\[TOOL_(?:CALLS|REQUEST)\]|<\|python_tag\|>|<[|\uff5c](?:DSML[|\uff5c])?(?:tool|function)[_\u2581]call"
    r"|\bto=functions\.|```tool_(?:code|call)",
    re.IGNORECASE,
)
_FILTER_REASONS = ("content_filter", "safety", "prohibited_content", "blocklist", "recitation", "sensitive")
_FAILURE_REASONS = ("error", "abort", "network_error", "insufficient_system_resource")
_LENGTH_REASONS = ("length", "max_tokens", "max_output_tokens", "model_length")


def bad_call(what_came: str, defect: str, tools: Sequence[str] = ()) -> Call:
    named = [(what_came.index(name), -len(name), name) for name in tools if name in what_came]
    return Call(name=min(named)[2] if named else "", arguments=what_came, defect=defect)


def without_thinking(reply: Reply) -> Reply:
    """Some servers leave reasoning in the text, where it must count neither as a call nor as an answer."""
    # The opening tag is absent where the chat template wrote it.
    if thinking := _THINKING.match(reply.text):
        return reply.replace(
            text=reply.text[thinking.end() :].lstrip(), reasoning=(thinking[1] or thinking[2] or "").strip()
        )
    return reply


def interpret(reply: Reply, tools: Sequence[str], dialects: list[str]) -> Reply:
    """Decide what a reply amounts to. The call list decides, whatever the finish reason says."""
    reason = (reply.finish_reason or "").casefold()
    if reason in _FAILURE_REASONS:
        raise RequestError("retry", "server_error", f"The reply ended with the finish reason '{reason}'.")
    if reason in _LENGTH_REASONS:
        reply = reply.replace(finish_reason="length")
    if reply.calls:
        return _interpret_calls(reply, dialects)
    if "malformed_function_call" in reason or "unexpected_tool_call" in reason:
        return reply.replace(calls=(bad_call(reply.text, "The endpoint could not read the call.", tools),))
    if any(word in reason for word in _FILTER_REASONS):
        raise RequestError("error", "content_filter", "A content filter stopped the reply.")
    if tools and _holds_markup(reply.text, tools):
        dialects.append("call_left_in_text")
        defect = "The call was written as text, so it did not run. Make it as a tool call."
        return reply.replace(text="", calls=(bad_call(reply.text, defect, tools),))
    if reply.finish_reason == "length" and not reply.text.strip():
        raise RequestError("error", "token_limit", "The token limit came before any answer. Raise --max-tokens.")
    if reason == "tool_calls":
        if not reply.text.strip():
            dialects.append(CALLS_LOST)
            return reply.replace(calls=(bad_call("", "The endpoint could not read the call."),))
        dialects.append("finish_reason_mismatch")
    return reply


def _interpret_calls(reply: Reply, dialects: list[str]) -> Reply:
    ids = [call.id for call in reply.calls]
    if not all(ids) or len(set(ids)) < len(ids):
        dialects.append("blank_or_repeated_id")
    if reply.finish_reason not in ("tool_calls", "length"):
        dialects.append("finish_reason_mismatch")
    *whole, last = reply.calls
    never_began = not last.arguments and "arguments_empty" in dialects
    if reply.finish_reason == "length" and (last.defect or never_began):
        return reply.replace(calls=(*whole, last.replace(defect="The call was cut off at the token limit.")))
    return reply


def _holds_markup(text: str, tools: Sequence[str]) -> bool:
    """Whether the text is an attempt to call. Naming a tool in a sentence is not."""
    if _MARKUP.search(text):
        return True
    if not any(name in text for name in tools):
        return False
    name = f"(?:functions\\.)?(?:{'|'.join(map(re.escape, tools))})"
    as_json = rf'"(?:name|tool|function|tool_name)"\s*:\s*"{name}"\s*,\s*"(?:arguments|parameters|args|input)"'
    as_code = rf"\A\W{{0,8}}(?:(?:json|python)\s+)?{name}(?::\d+)?\s?(?:\((?:\w+=|\)|{{)|{{)"
    as_react = rf"^Action:\s*{name}\s*^Action Input:"
    return bool(re.search(f"{as_json}|{as_code}|{as_react}", text, re.MULTILINE))
