"""Gives tools to a model without native calls, by describing them in the prompt and reading calls from its text."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.content import forced_tool, only_text, parts_of
from tooltalk_sim.agents.providers.replies import bad_call
from tooltalk_sim.jsontext import Json, as_object, dumps, storable
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.world.calls import Call

_HOW_TO_CALL = """\
You can use these tools:

{tools}

To call a tool, write these two lines and stop. The result comes back after "Observation:".
Action: the tool's name
Action Input: its arguments, as one JSON object

To answer the user, or to ask them something, write plain text with no Action line."""

_LABEL = r"^[ \t*#>-]*{}[* ]*:[* \t]*"
_ACTION = re.compile(_LABEL.format("Action") + r"`?([\w.-]+)`?(?:\(\))?[* \t\r]*$", re.MULTILINE | re.IGNORECASE)
_INPUT = re.compile(_LABEL.format("Action[ _]Input"), re.MULTILINE | re.IGNORECASE)
_OBSERVATION = re.compile(_LABEL.format("Observation"), re.MULTILINE)
_FINAL = re.compile(_LABEL.format("Final Answer"), re.MULTILINE | re.IGNORECASE)
_FENCE = re.compile(r"\s*```\w*")
_NAME_KEYS = ("name", "tool", "tool_name", "action", "function")
_ARGUMENT_KEYS = ("arguments", "parameters", "action_input", "tool_input", "args", "input")
_CALL_START = re.compile(rf'\{{\s*"(?:{"|".join((*_NAME_KEYS, *_ARGUMENT_KEYS, "thought", "type", "id"))})"\s*:')
_NO_ACTION = ("none", "n/a", "finish", "final answer")
_NATIVE_CALL_FIELDS = ("tool_choice", "parallel_tool_calls")
_WAY = "--tool-format prompt"
_DECODER = json.JSONDecoder()


def describe_tools(prompt: Prompt) -> Prompt:
    """The same prompt as plain text messages whose roles alternate."""
    guide = _HOW_TO_CALL.format(tools="\n".join(dumps(tool["function"]) for tool in prompt.tools))
    messages: list[Json] = [{"role": "system", "content": " ".join([guide, *_demands(prompt.fields or {})])}]
    for role, content in _as_texts(prompt.messages):
        last = messages[-1]
        if role != last["role"]:
            messages.append({"role": role, "content": content})
        elif isinstance(content, str) and isinstance(last["content"], str):
            last["content"] += f"\n\n{content}"
        else:
            last["content"] = [*parts_of(last, _WAY), *parts_of(last | {"content": content}, _WAY)]
    fields = prompt.fields and {key: value for key, value in prompt.fields.items() if key not in _NATIVE_CALL_FIELDS}
    return replace(prompt, messages=messages, tools=(), fields=fields)


def _demands(fields: Json) -> Iterator[str]:
    """A row's `tool_choice` and `parallel_tool_calls`, in words."""
    choice = fields.get("tool_choice")
    if name := forced_tool(choice):
        yield f"You must call {name} now."
    elif choice in ("required", "none"):
        yield "You must call a tool now." if choice == "required" else "You must not call a tool now."
    if fields.get("parallel_tool_calls") is False:
        yield "Make one call at most."


def _as_texts(messages: Sequence[Json]) -> Iterator[tuple[str, str | list[Json]]]:
    calls: dict[str, Json] = {}
    for position, message in enumerate(messages):
        if message["role"] == "tool":
            # Text has no call ids, so results that come in another order than their calls must say whose they are.
            call = calls.get(message.get("tool_call_id", ""))
            whose = f"(of {call['name']} {_written(call)}) " if call else ""
            yield "user", f"Observation: {whose}{only_text(message, _WAY)}"
            continue
        if message["role"] == "user" and any(part["type"] != "text" for part in parts_of(message, _WAY)):
            yield "user", message["content"]
            continue
        calls = {call["id"]: call["function"] for call in message.get("tool_calls") or ()}
        actions = (f"Action: {call['name']}\nAction Input: {_written(call)}" for call in calls.values())
        lines = [only_text(message, _WAY), *actions]
        yield message["role"], "\n".join(filter(None, lines))
        if list(calls) == [later.get("tool_call_id") for later in messages[position + 1 :][: len(calls)]]:
            calls = {}


def _written(call: Json) -> str:
    return call["arguments"] if isinstance(call["arguments"], str) else dumps(call["arguments"])


def read_calls(reply: Reply, tools: Sequence[str]) -> Reply:
    """Find the calls in a reply's text. What follows a result that the model made up is dropped."""
    reply = reply.replace(echo=None)
    if reply.calls:
        return reply
    text = _OBSERVATION.split(reply.text, maxsplit=1)[0]
    found = list(_react_calls(text, tools)) or list(_json_calls(text, tools))
    if not found:
        return reply.replace(text=_FINAL.split(reply.text)[-1].strip())
    thought = re.sub(r"(```\w*|<tool_call>|\[)\s*$", "", text[: found[0][0]]).strip()
    calls = tuple(call.replace(id=f"text{n}") for n, (_, call) in enumerate(found))
    cut_short = reply.finish_reason == "length"
    return reply.replace(
        text="",
        reasoning=reply.reasoning or thought or None,
        calls=calls,
        finish_reason=reply.finish_reason if cut_short else "tool_calls",
    )


def _react_calls(text: str, tools: Sequence[str]) -> Iterator[tuple[int, Call]]:
    actions = [action for action in _ACTION.finditer(text) if action[1].casefold() not in _NO_ACTION]
    for action, end in zip(actions, [*(later.start() for later in actions[1:]), len(text)], strict=False):
        label = _INPUT.search(text, action.end(), end)
        if label or action[1] in tools:
            arguments = _leading_json(text[label.end() : end]) if label else ""
            yield action.start(), read_call(action[1], arguments)


def _leading_json(text: str) -> str:
    fence = _FENCE.match(text)
    text = text[fence.end() if fence else 0 :].strip().strip("`")
    try:
        return text[: _DECODER.raw_decode(text)[1]]
    except (ValueError, RecursionError):
        return text


def _json_calls(text: str, tools: Sequence[str]) -> Iterator[tuple[int, Call]]:
    position = 0
    while start := _CALL_START.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            if (call := bad_call(text[start.start() :], "The call is not valid JSON.", tools)).name:
                yield start.start(), call
            return
        value = as_object(value.get("function")) or value
        name, arguments = _first(value, _NAME_KEYS), _first(value, _ARGUMENT_KEYS)
        if isinstance(name, str) and name.casefold() not in _NO_ACTION and (name in tools or arguments is not None):
            encoded = arguments if arguments is None or isinstance(arguments, str) else json.dumps(arguments)
            yield start.start(), read_call(storable(name), storable(encoded))


def _first(value: Json, keys: Sequence[str]) -> Any:
    return next((value[key] for key in keys if key in value), None)
