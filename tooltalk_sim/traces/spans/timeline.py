"""Puts the spans of a trace or a session in order, as one list of messages.

One call shows in the reply that makes it, in its tool's span and in every later request, and its id may be absent
from any of them or differ between them. Here it is kept once.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from tooltalk_sim.jsontext import Json, as_object, digest
from tooltalk_sim.traces.dialogue import Exchange, LoggedPrompt
from tooltalk_sim.traces.failures import failure_in
from tooltalk_sim.traces.messages import INSTRUCTING_ROLES
from tooltalk_sim.traces.shapes.parts import Message, Result, UnreadableError
from tooltalk_sim.traces.spans.conventions import error_of, run_in
from tooltalk_sim.traces.spans.span import Span
from tooltalk_sim.traces.spans.tree import in_order, nodes_of
from tooltalk_sim.world.calls import Call


@dataclass(eq=False)
class _Made:
    call: Call
    ran: Result | None = None
    """What its tool's span says."""
    shown: Result | None = None
    """What a later request showed the model."""
    has_span: bool = False

    def result(self, call_id: str) -> Result | None:
        if (found := self.shown or self.ran) is None:
            return None
        ran = self.ran or found
        is_hidden = ran.value != found.value and bool(failure_in(ran.value))
        return Result(call_id, found.value, found.is_error or ran.is_error or is_hidden)


@dataclass
class _Entry:
    message: Message
    calls: list[_Made] = field(default_factory=list)


class _Timeline:
    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        self._said = Counter[Hashable]()
        self._calls: dict[Hashable, list[_Made]] = defaultdict(list)
        self._unrun: dict[str, dict[_Made, None]] = defaultdict(dict)

    def add_history(self, messages: Sequence[Message], *, is_inner: bool, opens_trace: bool = False) -> set[_Made]:
        """Add what is new in a request. Of an agent that runs inside a tool, only the calls are the dialogue's."""
        said, taken = Counter[Hashable](), dict[_Made, None]()
        candidates: dict[Hashable, Iterator[_Made]] = {}
        waiting: list[tuple[str, _Made]] = []
        for message in messages:
            if message.result:
                self._show(message.result, waiting)
            elif message.calls:
                new = []
                for call in message.calls:
                    found = (candidates.setdefault(key, iter(self._calls[key])) for key in _keys(call))
                    made = next((made for each in found for made in each if made not in taken), None)
                    if made is None:
                        new.append(made := self._made(call))
                    elif made.call.arguments is None:
                        made.call = call
                    taken[made] = None
                    waiting.append((call.id, made))
                if new:
                    self.entries.append(_Entry(replace(message, text="" if is_inner else message.text), new))
            elif not is_inner:
                said[key := _text_key(message)] += 1
                # A request may hold no history, and then a second "Yes" looks like the first.
                is_asked_again = opens_trace and message is messages[-1] and message.role == "user"
                if said[key] > self._said[key] or (is_asked_again and self.entries[-1].message != message):
                    self._say(message)
        return set(taken)

    def add_reply(self, messages: Sequence[Message], in_request: set[_Made], *, is_inner: bool) -> None:
        waiting: list[tuple[str, _Made]] = []
        for message in messages:
            if message.result:
                self._show(message.result, waiting)
            elif message.calls:
                new = [self._made(call) for call in message.calls if not self._is_waiting(call, in_request)]
                in_request.update(new)
                waiting += [(made.call.id, made) for made in new]
                if new:
                    self._said[_text_key(message)] += 1
                    self.entries.append(_Entry(replace(message, text="" if is_inner else message.text), new))
            elif not is_inner:
                self._say(message)

    def drop_unused(self, start: int) -> None:
        """Forget the calls from this entry on, if none of them ran: the client asked again instead."""
        dropped = [made for entry in self.entries[start:] for made in entry.calls]
        if not dropped or any(made.has_span or made.shown for made in dropped):
            return
        self._said -= Counter(_text_key(entry.message) for entry in self.entries[start:])
        del self.entries[start:]
        for made in dropped:
            self._unrun[made.call.name].pop(made, None)
            for key in (*_keys(made.call), ("id", made.call.id)):
                self._calls[key] = [other for other in self._calls[key] if other is not made]

    def add_run(self, call: Call, result: Result | None) -> None:
        """The model's own arguments are kept, since a tool's span may wrap them or fill in defaults."""
        by_id = [made for made in self._calls["id", call.id][-1:] if call.id and not made.has_span]
        unrun = [made for made in self._unrun[call.name] if not (call.id and made.call.id and made.shown)]
        # Some gateways give parallel calls one id.
        if len(sharing := [made for made in unrun if call.id and made.call.id == call.id]) > 1:
            by_id, unrun = [], sharing
        alike = [made for made in unrun if made.call.arguments == call.arguments]
        alike = alike or [made for made in unrun if _is_run_with(made.call.arguments, call.arguments)]
        if found := by_id or alike or [made for made in unrun if not made.shown]:
            made = found[0]
        else:
            self.entries.append(_Entry(Message("assistant"), [made := self._made(call)]))
        made.ran, made.has_span = result, True
        if made.call.arguments is None:
            made.call = made.call.replace(arguments=call.arguments)
        self._unrun[made.call.name].pop(made, None)

    def messages(self) -> Iterator[Message]:
        for position, entry in enumerate(self.entries):
            ids = [f"{position} {number}" for number in range(len(entry.calls))]
            calls = tuple(made.call.replace(id=call_id) for made, call_id in zip(entry.calls, ids, strict=True))
            yield replace(entry.message, calls=calls)
            yield from (Message("tool", result=found) for found in map(_Made.result, entry.calls, ids) if found)

    def _say(self, message: Message) -> None:
        if message.text:
            self._said[_text_key(message)] += 1
            self.entries.append(_Entry(message))
        if message.role == "user":
            self._unrun.clear()

    def _made(self, call: Call) -> _Made:
        made = _Made(call)
        for key in (*_keys(call), ("id", call.id)):
            self._calls[key].append(made)
        self._unrun[call.name][made] = None
        return made

    def _is_waiting(self, call: Call, in_request: set[_Made]) -> bool:
        """As it is when two instrumentations record one reply."""
        same = self._calls[_keys(call)[0]][-1:] if call.id else []
        return any(not (made.has_span or made.shown or made in in_request) for made in same)

    def _show(self, result: Result, waiting: list[tuple[str, _Made]]) -> None:
        own = [pair for pair in waiting if result.call_id and result.call_id in (pair[0], pair[1].call.id)]
        # A request to a server that keeps the history holds a result without its call.
        earlier = self._calls["id", result.call_id][-1:] if result.call_id else []
        named = [pair for pair in waiting if pair[1].call.name == result.name]
        if found := own or ([] if earlier else named or waiting):
            earlier = [found[0][1]]
            waiting.remove(found[0])
        for made in earlier:
            made.shown = made.shown or result


def _keys(call: Call) -> list[Hashable]:
    """The ways to know it again, the surest first. The last finds a call whose span has no arguments."""
    content = call.name, digest(call.arguments)
    return [(call.id, *content), content, (call.id, call.name)] if call.id else [content]


def _is_run_with(asked: Any, recorded: Json | None) -> bool:
    """A span may wrap the arguments, add the defaults, or hold their values without their names."""
    if not (asked and recorded and isinstance(asked, dict)):
        return False
    values = list(asked.values())
    if len(recorded) == 1 and next(iter(recorded.values())) in (asked, values, *values[: len(values) == 1]):
        return True
    if recorded.keys() == {"args", "kwargs"} and isinstance(recorded["args"], list):
        given = [*recorded["args"], *as_object(recorded["kwargs"]).values()]
        return all(value in given for value in values)
    return asked.items() <= recorded.items()


def _text_key(message: Message) -> Hashable:
    return message.role, message.text.strip()


def exchange_of(spans: Iterable[Span], origin: str) -> Exchange | None:
    """None if no span is of a model or a tool, as in the trace of a health check."""
    nodes, timeline, tools = nodes_of(spans), _Timeline(), list[Json]()
    opened, error = set[str](), None
    latest: tuple[str, list[Message]] | None = None
    reply_start = 0
    for node, asked in in_order(nodes):
        if asked is None:
            timeline.add_run(*run_in(node.span))
            continue
        if asked.inputs and asked.outputs and not node.is_inner and latest == (node.span.trace, asked.inputs):
            timeline.drop_unused(reply_start)
        is_first = node.span.trace not in opened and not node.is_inner and any(m.role == "user" for m in asked.inputs)
        known = timeline.add_history(asked.inputs, is_inner=node.is_inner, opens_trace=is_first)
        opened |= {node.span.trace} if is_first else set()
        if asked.outputs:
            latest, reply_start = (node.span.trace, asked.inputs), len(timeline.entries)
        timeline.add_reply(asked.outputs, known, is_inner=node.is_inner)
        tools += asked.tools
        error = error if node.is_inner or node.kind != "model" else error_of(node.span)
    if not any(entry.message.role not in INSTRUCTING_ROLES for entry in timeline.entries):
        if any(node.kind == "model" for node in nodes):
            raise UnreadableError("has requests to a model, but none of their messages. Turn on the capture of content")
        return None
    start = min((node.span.start for node in nodes if node.span.start > 0), default=None)
    now = datetime.fromtimestamp(start // 10**9, UTC) if start else None
    return Exchange(list(timeline.messages()), origin, LoggedPrompt().with_tools(tools).tools, error, now)
