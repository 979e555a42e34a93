"""Divides a record of a chat log into turns. A turn that several records repeat gets the same key from each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tooltalk_sim.authoring.harvest.chat_record import ChatRecord, Message, decoded
from tooltalk_sim.authoring.harvest.failures import failure_in
from tooltalk_sim.authoring.harvest.turn_store import Position, TurnStore
from tooltalk_sim.authoring.harvest.turns import LoggedPrompt, LoggedTurn, Step
from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import digest, dumps
from tooltalk_sim.masking import secrets_stated
from tooltalk_sim.runs.audit_log import secrets_of_call
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.spec import ToolSpec

_INSTRUCTING = ("system", "developer")


def read_chat_record(document: Document, store: TurnStore, specs: Mapping[str, ToolSpec]) -> None:
    record = ChatRecord(document)
    if not (groups := _by_turn(record.messages)):
        raise document.error((), "has no message from a user. Log whole requests.")
    turns, context = list(map(_turn, groups)), _context(record)
    turns[-1] = turns[-1].replace(error=record.error, now=record.time)
    calls = (call for turn in turns for step in turn.steps for call in step.calls)
    secrets = {secret for call in calls for secret in secrets_of_call(call.name, call.arguments, call.result, specs)}
    secrets |= {secret for turn in turns for secret in secrets_stated(turn.question)}
    secrets |= {dumps(secret)[1:-1] for secret in secrets}  # As it is spelt where an error quotes JSON.
    key = ""
    for number, (turn, messages) in enumerate(zip(turns, groups, strict=True), 1):
        stages = list(_stages(key, messages))
        parent, key = key, stages[-1]
        store.add(turn, Position(stages, thread=key, parent=parent, number=number), document.origin, context)
        store.hide(key, secrets)
        for flag in filter(None, [*(message.flag for message in messages), number == len(turns) and record.flag]):
            store.flag(key, flag if isinstance(flag, str) else "", document.origin)


def _by_turn(messages: Sequence[Message]) -> list[list[Message]]:
    turns: list[list[Message]] = []
    for message in messages:
        if message.role == "user" and (not turns or turns[-1][-1].role != "user"):
            turns.append([])
        if turns and message.role not in _INSTRUCTING:
            turns[-1].append(message)
    return turns


def _context(record: ChatRecord) -> LoggedPrompt:
    first = next(n for n, message in enumerate(record.messages) if message.role == "user")
    opening = (
        m for n, m in enumerate(record.messages) if m.role in _INSTRUCTING or (n < first and m.role == "assistant")
    )
    return LoggedPrompt(opening=[{"role": m.role, "content": m.text} for m in opening if m.text], tools=record.tools)


def _stages(key: str, messages: Sequence[Message]) -> Iterator[str]:
    """A hash of the dialogue after each message, less the ids and instructions that a client may rewrite."""
    for message in messages:
        key = digest([key, message.role, message.text.strip(), [(c.name, c.arguments) for c in message.calls]])
        yield key


def _turn(messages: Sequence[Message]) -> LoggedTurn:
    steps: list[tuple[Message, list[Message]]] = []
    for message in messages:
        if message.role == "assistant":
            steps.append((message, []))
        elif steps:
            steps[-1][1].append(message)
    question = "\n".join(message.text for message in messages if message.role == "user")
    return LoggedTurn(question=question, steps=tuple(_step(*step) for step in steps))


def _step(message: Message, results: list[Message]) -> Step:
    """A result goes to the call with its id, or else to the first that lacks one."""
    calls, outcomes = message.calls, []
    ids = {call.id for call in calls}
    for call in calls:
        own = [result for result in results if result.tool_call_id == call.id]
        found = next(iter(own or [result for result in results if result.tool_call_id not in ids]), None)
        results = [result for result in results if result is not found]
        outcomes.append(_outcome(call, found))
    return Step(text=message.text, calls=tuple(outcomes))


def _outcome(call: Call, message: Message | None) -> Outcome:
    result = decoded(message.text) if message else None
    error = failure_in(result) or call.defect
    if message and (message.is_error or failure_in({"status": message.status})):
        error = error or failure_in({"error": result}) or "The result is marked as an error."
    return Outcome(name=call.name, arguments=call.arguments, ok=error is None, result=result, error=error)
