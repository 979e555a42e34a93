"""Arranges spans by parent and time, and chooses those that tell what happened, each thing once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from tooltalk_sim.traces.messages import INSTRUCTING_ROLES
from tooltalk_sim.traces.shapes.parts import UnreadableError
from tooltalk_sim.traces.spans.conventions import Asked, Kind, asked_in, kind_of, run_in
from tooltalk_sim.traces.spans.span import Span


@dataclass(eq=False)
class Node:
    span: Span
    kind: Kind | None
    outer: Self | None = None
    """The nearest span of a model or a tool around it."""
    is_inner: bool = False
    """It ran inside a tool, as a sub-agent does."""

    def wrappers(self) -> Iterator[Self]:
        """The spans of the same request, as a framework and its client each record one."""
        node = self.outer
        while node and node.kind == "model":
            yield node
            node = node.outer

    def repeats_its_tool(self) -> bool:
        """As an MCP server's span repeats its client's."""
        if self.outer is None or self.outer.kind != "tool":
            return False
        return run_in(self.outer.span)[0].name == run_in(self.span)[0].name


def nodes_of(spans: Iterable[Span]) -> list[Node]:
    """By start time, with a parent before a child that started with it."""
    merged: dict[tuple[str, str], Span] = {}
    for span in spans:
        key = span.trace, span.id
        merged[key] = _merged(merged[key], span) if key in merged else span
    nodes = {key: Node(span, kind_of(span)) for key, span in merged.items()}
    _mark_sub_agents(nodes.values())
    placed: dict[Node, None] = {}
    for node in nodes.values():
        chain: dict[Node, None] = {}
        parent: Node | None = node
        while parent and parent not in placed and parent not in chain:
            chain[parent] = None
            parent = nodes.get((parent.span.trace, parent.span.parent))
        parent = parent if parent in placed else None
        for child in reversed(chain):
            if parent:
                child.outer = parent if parent.kind in ("model", "tool") else parent.outer
                child.is_inner |= parent.is_inner or parent.kind == "tool"
            placed[parent := child] = None
    return sorted(placed, key=lambda node: node.span.start)


def _mark_sub_agents(nodes: Iterable[Node]) -> None:
    """Some instrumentations give an agent that a tool runs another parent, so only the times show where it ran."""
    busy_until: dict[str, int] = {}
    for node in sorted(nodes, key=lambda node: (node.span.start, node.kind == "tool")):
        span = node.span
        if node.kind == "tool":
            busy_until[span.trace] = max(busy_until.get(span.trace, 0), span.end)
        elif node.kind == "agent":
            node.is_inner = span.start < span.end <= busy_until.get(span.trace, 0)


def _merged(one: Span, other: Span) -> Span:
    main, rest = (other, one) if other.name and not one.name else (one, other)
    is_copy = bool(one.name and other.name)
    events = (main.events or rest.events) if is_copy else one.events + other.events
    return replace(main, attributes=rest.attributes | main.attributes, events=events)


Event = tuple[int, int, Node, Asked | None]
"""Its time, its rank among those of that time, its span, and the request unless it is a tool's run."""


def in_order(nodes: Sequence[Node]) -> list[tuple[Node, Asked | None]]:
    asked = {node: asked_in(node.span) for node in nodes if node.kind == "model"}
    wrapping = {outer for node, found in asked.items() if found.outputs for outer in node.wrappers()}
    kept = {node: found for node, found in asked.items() if node not in wrapping}
    for node in [node for node, found in kept.items() if not found.outputs]:
        if any(_has_reply(kept.get(outer)) for outer in node.wrappers()):
            del kept[node]
    events: list[Event] = [(node.span.start, 1, node, found) for node, found in kept.items()]
    runs = (node for node in nodes if node.kind == "tool" and not node.repeats_its_tool())
    events += [(node.span.start, 2, node, None) for node in runs]
    traces: dict[str, list[Node]] = {}
    for node in nodes:
        traces.setdefault(node.span.trace, []).append(node)
    for trace in traces.values():
        events += _from_agents(trace, [kept[node] for node in trace if node in kept and not node.is_inner])
    return [(node, found) for _, _, node, found in sorted(events, key=lambda event: event[:2])]


def _has_reply(asked: Asked | None) -> bool:
    return bool(asked and asked.outputs)


def _from_agents(trace: Sequence[Node], requests: Sequence[Asked]) -> Iterator[Event]:
    """An agent's own span speaks only where its models' spans do not."""
    roles = {message.role for asked in requests for message in asked.inputs}
    is_answered = any(map(_has_reply, requests))
    start, end = trace[0].span.start, max(max(node.span.start, node.span.end) for node in trace)
    for node in (node for node in trace if node.kind == "agent" and not node.is_inner):
        if is_answered and roles >= {"system", "user"}:
            return
        # Once the models' replies are known, so are the calls, and the state of a graph may be anything.
        with suppress(*[UnreadableError] * is_answered):
            found = asked_in(node.span)
            lacking = set(INSTRUCTING_ROLES) - roles
            if new := [message for message in found.inputs if "user" not in roles or message.role in lacking]:
                yield start, 0, node, Asked(new, [], found.tools)
                roles |= {message.role for message in new}
            if found.outputs and not is_answered:
                yield end, 3, node, Asked(found.outputs, [], [])
                is_answered = True
