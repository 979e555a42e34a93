"""Finds what a span says, under whichever attributes its instrumentation uses.

These are OpenTelemetry GenAI's in each of its versions, OpenInference's, and those of frameworks with their own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from tooltalk_sim.jsontext import MAX_DEPTH, Json, as_object, as_objects, as_text
from tooltalk_sim.traces.failures import failure_in, python_literal
from tooltalk_sim.traces.shapes.any_message import hides_calls, is_message, read_message, read_messages, text_in
from tooltalk_sim.traces.shapes.exchange import HISTORY_KEYS, Response, read_request, read_response, read_tools
from tooltalk_sim.traces.shapes.gemini import unwrapped
from tooltalk_sim.traces.shapes.parts import (
    Message,
    Result,
    UnreadableError,
    decoded,
    fields,
    first,
    id_in,
    result_value,
    written,
)
from tooltalk_sim.traces.spans.span import Span
from tooltalk_sim.world.calls import Call

Kind = Literal["model", "tool", "agent"]

_KIND = (
    "openinference.span.kind",
    "gen_ai.operation.name",
    "traceloop.span.kind",
    "llm.request.type",
    "ai.operationId",
)
_KINDS: dict[Kind, set[str]] = {
    "tool": {"tool", "execute_tool", "ai.toolcall"},
    "model": {"llm", "chat", "generate_content", "text_completion", "completion", "dogenerate", "dostream"},
    "agent": {"agent", "invoke_agent", "chain", "workflow", "invoke_workflow"},
}
_SESSION = ("gen_ai.conversation.id", "session.id", "gcp.vertex.agent.session_id", "langfuse.session.id")
# In each list, the first attribute that the span has is used. A list may be flattened into numbered attributes.
_INPUT = (
    "gen_ai.input.messages",
    "llm.input_messages",
    "gen_ai.prompt",
    "gcp.vertex.agent.llm_request",
    "ai.prompt.messages",
    "input.value",
)
_OUTPUT = (
    "gen_ai.output.messages",
    "llm.output_messages",
    "gen_ai.completion",
    "gcp.vertex.agent.llm_response",
    "output.value",
)
_TOOLS = ("gen_ai.tool.definitions", "llm.tools", "llm.request.functions", "ai.prompt.tools")
_TOOL_NAME = ("gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name")
_CALL_ID = ("gen_ai.tool.call.id", "tool_call.id", "tool.id", "ai.toolCall.id")
_ARGUMENTS = (
    "gen_ai.tool.call.arguments",
    "gcp.vertex.agent.tool_call_args",
    "tool_arguments",
    "ai.toolCall.args",
    "traceloop.entity.input",
    "input.value",
)
_RESULT = (
    "gen_ai.tool.call.result",
    "gcp.vertex.agent.tool_response",
    "tool_response",
    "ai.toolCall.result",
    "traceloop.entity.output",
    "output.value",
)
_WRAPPERS = ({"message"}, {"message_content"}, {"tool_call"}, {"tool"}, {"json_schema"})
_NESTED = ("contents", "tool_calls", "message")
_HIDDEN = ("__REDACTED__", "<redacted>", "")
_MESSAGE_EVENTS = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}
_CHOICE = "gen_ai.choice"


@dataclass(frozen=True)
class Asked:
    """What a model or an agent was given, and what it answered."""

    inputs: list[Message]
    outputs: list[Message]
    tools: list[Json]


def session_of(span: Span) -> str | None:
    return id_in(span.attributes, *_SESSION) or None


def kind_of(span: Span) -> Kind | None:
    given = {str(span.attributes[key]).casefold() for key in _KIND if key in span.attributes}
    given |= {word.rpartition(".")[2] for word in given}
    if "gen_ai.tool.name" in span.attributes and not given & _KINDS["model"]:
        # ADK adds a span that repeats the results of parallel calls.
        return None if str(span.attributes["gen_ai.tool.name"]).startswith("(merged") else "tool"
    kind = next((kind for kind, words in _KINDS.items() if given & words), None)
    has_events = any(name.startswith("gen_ai.") for name, _ in span.events)
    has_messages = any(key.startswith(_INPUT[:-1] + _OUTPUT[:-1]) for key in span.attributes)
    return kind or ("model" if (has_messages or has_events) and not given else None)


def error_of(span: Span) -> str | None:
    if span.error is None and not span.attributes.get("error.type"):
        return None
    raised = (as_text(event.get("exception.message")) for name, event in span.events if name == "exception")
    return span.error or next(raised, "") or written(span.attributes.get("error.type")) or "It failed."


def asked_in(span: Span) -> Asked:
    attributes = {key: value for _, event in span.events for key, value in event.items()} | span.attributes
    inputs, tools = _request(_events(span, is_output=False) or _lookup(attributes, _INPUT))
    outputs = _events(span, is_output=True) or _lookup(attributes, _OUTPUT)
    reply = {"content": attributes.get("ai.response.text"), "tool_calls": attributes.get("ai.response.toolCalls")}
    response = _response({"role": "assistant"} | reply if any(reply.values()) else outputs)
    system = (
        [Message("system", text)] if (text := text_in(decoded(attributes.get("gen_ai.system_instructions")))) else []
    )
    system = system or [message for message in response.messages if message.role == "system"]
    if not any(message.role == "system" for message in inputs):
        inputs = system + inputs
    said = [message for message in response.messages if message.role != "system"]
    if inputs and not any(m.text or (m.result and m.result.value is not None) for m in inputs):
        inputs, said = list(map(_without_content, inputs)), list(map(_without_content, said))
    return Asked(inputs, said, read_tools(_lookup(attributes, _TOOLS)) or tools or response.tools)


def _without_content(message: Message) -> Message:
    """With capture off, messages may keep their shape. A call's arguments are then unknown, not empty."""
    return replace(message, calls=tuple(call.replace(arguments=call.arguments or None) for call in message.calls))


def run_in(span: Span) -> tuple[Call, Result | None]:
    """A tool's span as a call, whose arguments are None if they were not recorded, and its result."""
    attributes, events = span.attributes, dict(span.events)
    name = id_in(attributes, *_TOOL_NAME) or span.name.removeprefix("execute_tool ")
    given = _arguments(first(attributes, *_ARGUMENTS) or events.get("gen_ai.tool.message", {}).get("content"))
    output = decoded(first(attributes, *_RESULT))
    output = events.get(_CHOICE, {}).get("message") if output is None else output
    call_id, marked = id_in(attributes, *_CALL_ID), attributes.get("gen_ai.tool.status") == "error"
    for message in read_message(output) if is_message(output) and _is_result(output) else ():
        if message.result:
            call_id, output, marked = call_id or message.result.call_id, message.result.value, message.result.is_error
    if attributes.get("gcp.vertex.agent.tool_response") == attributes.get("gcp.vertex.agent.tool_call_args") == "{}":
        given = output = None  # ADK writes this when it captures no content.
    value = None if output in _HIDDEN else result_value(unwrapped(output))
    if (error := error_of(span)) and not failure_in(value):
        value = value or error
    call = Call(
        name=name, arguments=given if given is None or isinstance(given, dict) else {"input": given}, id=call_id
    )
    failed = marked or error is not None
    return call, Result(call_id, value, failed, name) if failed or value is not None else None


def _is_result(message: Any) -> bool:
    found = fields(message)
    return "tool_call_id" in found | fields(found.get("kwargs")) | fields(found.get("data"))


def _arguments(given: Any) -> Any:
    value = decoded(given)
    if isinstance(value, str):
        return None if value in _HIDDEN else python_literal(value)
    found = as_object(value)
    if found.get("type") == "tool_call" and "args" in found:
        return found["args"]
    # A decorator records a function's positional and keyword arguments apart.
    return found["kwargs"] if found.get("args") == [] and "kwargs" in found else value


def _lookup(attributes: Json, names: tuple[str, ...]) -> Any:
    for name in names:
        value = _unflattened(attributes, f"{name}.") or attributes.get(name)
        if value and value not in (*_HIDDEN, "{}", "[]"):
            return value
    return None


def _unflattened(attributes: Json, prefix: str) -> Any:
    tree: Json = {}
    for key, value in attributes.items():
        if key.startswith(prefix) and key[len(prefix) :][:1].isdigit():
            *path, leaf = key[len(prefix) :].split(".", MAX_DEPTH)
            node = tree
            for step in path:
                if not isinstance(node.get(step), dict):
                    node[step] = {}
                node = node[step]
            node[leaf] = value
    return _as_lists(tree) if tree else None


def _as_lists(node: Any) -> Any:
    if not isinstance(node, dict) or not node:
        return node
    if node.keys() in _WRAPPERS:
        return _as_lists(next(iter(node.values())))
    if all(key.isdecimal() for key in node):
        return [_as_lists(node[key]) for key in sorted(node, key=lambda key: (len(key), key))]
    found = {key: _as_lists(value) if key in _NESTED else value for key, value in node.items()}
    if "function_call_name" in found:
        arguments = found.pop("function_call_arguments_json", None)
        found["function_call"] = {"name": found.pop("function_call_name"), "arguments": arguments}
    return found | {"content": found["contents"]} if found.get("contents") else found


def _events(span: Span, *, is_output: bool) -> list[Json]:
    """Before version 1.37, each message was an event."""
    inside = as_objects(decoded(span.attributes.get("events")))
    messages = []
    for name, event in (*span.events, *((as_text(event.get("event.name")), event) for event in inside)):
        body = as_object(decoded(event.get("gen_ai.event.content"))) or event
        if is_output and name == _CHOICE and not body.get("index"):
            message = decoded(body.get("message"))
            said = message if isinstance(message, dict) else {"content": body.get("message")}
            messages.append({"role": "assistant", "tool_calls": body.get("tool_calls")} | said)
        elif not is_output and name in _MESSAGE_EVENTS:
            messages.append(body | {"role": _MESSAGE_EVENTS[name]})
    return [message for message in messages if first(message, "content", "tool_calls")]


def _request(given: Any) -> tuple[list[Message], list[Json]]:
    """Anything may be a span's input. What is not messages is passed over, unless it may hold calls."""
    value = _unbatched(decoded(given))
    found = fields(value)
    if is_message(value) or (isinstance(value, list) and any(map(is_message, value))):
        found = {"messages": value if isinstance(value, list) else [value]}
    elif isinstance(prompt := value if isinstance(value, str) else first(found, "prompt", "question", "query"), str):
        found = found | {"messages": prompt}
    if not found.keys() & set(HISTORY_KEYS):
        return _nothing_in(value, "input"), []
    declared: list[Json] = []
    if isinstance(items := _unbatched(found.get("messages")), list):
        declared = [item["content"] for item in items if _declares_a_tool(item)]
        found["messages"] = list(
            _with_blocks([item for item in items if not (_declares_a_tool(item) or _retells(item))])
        )
    messages, tools = read_request(found)
    return messages, tools or read_tools(declared)


def _unbatched(value: Any) -> Any:
    """LangChain gives a model a batch of one list of messages."""
    is_batch = isinstance(value, list) and len(value) == 1 and any(map(is_message, as_objects(value[0])))
    return value[0] if is_batch else value


def _declares_a_tool(item: Any) -> bool:
    """Langfuse's LangChain handler lists the tools as messages."""
    found = as_object(item)
    is_schema = as_object(found.get("content")).keys() & {"function", "input_schema", "parameters"}
    return found.get("role") == "tool" and "tool_call_id" not in found and bool(is_schema)


def _retells(item: Any) -> bool:
    """smolagents describes earlier calls to the model in prose, under roles of its own. Their spans have the facts."""
    return as_object(item).get("role") in ("tool-call", "tool-response")


def _with_blocks(items: list[Any]) -> Iterator[Any]:
    """An attribute holds only text, so a message's blocks come as JSON."""
    for item in items:
        content = as_object(item).get("content")
        blocks = as_objects(decoded(content)) if as_text(content).startswith("[{") else []
        are_blocks = blocks and all(hides_calls(block) or "text" in block or "thinking" in block for block in blocks)
        is_plain_result = are_blocks and item.get("role") == "tool" and "tool_call_id" in item
        yield item | {"content": blocks} if are_blocks and not is_plain_result else item


def _response(given: Any) -> Response:
    value = decoded(given)
    if isinstance(messages := fields(value).get("messages"), list):
        value = messages
    if isinstance(value, list) and any(is_message(i) or as_object(i).keys() & {"content", "tool_calls"} for i in value):
        items = [item if is_message(item) else {"role": "assistant"} | as_object(item) for item in value]
        return Response(read_messages(list(_with_blocks(items)), "output"))
    if response := read_response(value):
        return response
    return Response(_nothing_in(value, "output") or [Message("assistant", written(given))] * (given is not None))


def _nothing_in(value: Any, side: str) -> list[Message]:
    if hides_calls(value):
        raise UnreadableError(f"has a span whose {side} may hold calls, in a shape that this release does not read")
    return []
