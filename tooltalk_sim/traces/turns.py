"""Groups an exchange's messages into turns and steps, and gives each call its result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.traces.dialogue import Dialogue, Exchange, LoggedPrompt, LoggedTurn, Step
from tooltalk_sim.traces.failures import failure_in, failure_in_literal
from tooltalk_sim.traces.messages import INSTRUCTING_ROLES
from tooltalk_sim.traces.shapes.parts import Message, Result, UnreadableError
from tooltalk_sim.world.calls import Call, Outcome

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)


@dataclass(slots=True)
class _OpenCall:
    call: Call
    result: Result | None = None


@dataclass(slots=True)
class _OpenStep:
    text: str
    calls: list[_OpenCall]


@dataclass(slots=True)
class _OpenTurn:
    questions: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    steps: list[_OpenStep] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def dialogue_of(exchange: Exchange) -> Dialogue:
    opening, grouped = _grouped(exchange.messages)
    if not (turns := list(map(_turn, grouped))):
        raise UnreadableError("has no message from a user. Log whole requests")
    turns[-1] = turns[-1].replace(
        flags=turns[-1].flags if exchange.flag is None else (*turns[-1].flags, exchange.flag),
        error=exchange.error,
        now=exchange.now and exchange.now.replace(microsecond=0, tzinfo=None),
    )
    prompt = LoggedPrompt(opening=opening, tools=list(exchange.tools))
    return Dialogue(turns, exchange.origin, prompt, id=exchange.id, conversation=exchange.conversation)


def _grouped(messages: Sequence[Message]) -> tuple[list[Json], list[_OpenTurn]]:
    opening: list[Json] = []
    turns: list[_OpenTurn] = []
    by_id: dict[str, _OpenCall] = {}
    last_role, is_asked = "", False
    for message in messages:
        if message.is_remark and turns:
            turns[-1].remarks.append(message.text)
            turns[-1].flags += [] if message.flag is None else [message.flag]
            continue
        is_instruction = message.role in INSTRUCTING_ROLES
        if message.text and (is_instruction or (message.role == "assistant" and not is_asked)):
            opening.append({"role": message.role, "content": message.text})
        if (message.role == "user" and last_role != "user") or (message.calls and not turns):
            turns.append(_OpenTurn())
        if is_instruction or not turns:
            continue
        turn = turns[-1]
        turn.flags += [] if message.flag is None else [message.flag]
        if message.role == "user":
            is_asked = True
            turn.questions.append(message.text)
        elif message.result:
            _answer(message.result, turn, by_id)
        else:
            calls = list(map(_OpenCall, message.calls))
            by_id |= {made.call.id: made for made in calls if made.call.id}
            # The Responses API gives a reply's text and each of its calls as separate items.
            if calls and not message.text and last_role == "assistant" and turn.steps:
                turn.steps[-1].calls += calls
            else:
                turn.steps.append(_OpenStep(message.text, calls))
        last_role = message.role
    return opening, turns


def _answer(result: Result, turn: _OpenTurn, by_id: dict[str, _OpenCall]) -> None:
    """A result goes to the call with its id. Logs reuse, rewrite and omit ids, so name and order decide the rest."""
    latest = next((step.calls for step in reversed(turn.steps) if step.calls), [])
    waiting = [made for made in latest if made.result is None]
    own = [made for made in waiting if result.call_id and made.call.id == result.call_id]
    earlier = [by_id[result.call_id]] if result.call_id in by_id else []
    named = [made for made in waiting if made.call.name == result.name]
    if not (found := own or earlier or named or waiting):
        label = shorten(result.call_id or result.name or "no id")
        raise UnreadableError(f"has a result ({label}) of a call that it lacks. Log the call too")
    found[0].result = found[0].result or result


def _turn(turn: _OpenTurn) -> LoggedTurn:
    return LoggedTurn(
        question="\n".join([*turn.questions, *turn.remarks]),
        steps=tuple(Step(text=step.text, calls=tuple(map(_outcome, step.calls))) for step in turn.steps),
        flags=tuple(turn.flags),
        message_hashes=tuple(map(digest, _contents(turn))),
        is_prompted=bool(turn.questions),
    )


def _contents(turn: _OpenTurn) -> Iterator[object]:
    """Without what a client may rewrite when it sends a reply back: ids, thinking, and text beside calls or results."""
    yield from (["user", question.strip()] for question in turn.questions)
    for step in turn.steps:
        if step.calls:
            yield ["calls", [(made.call.name, made.call.arguments) for made in step.calls]]
        elif text := _THINKING.sub("", step.text).strip():
            yield ["assistant", text]
        yield from (["result", made.result.value, made.result.is_error] for made in step.calls if made.result)


def _outcome(made: _OpenCall) -> Outcome:
    call, value = made.call, made.result.value if made.result else None
    error = failure_in(value) or call.defect
    if is_marked := bool(made.result and made.result.is_error):
        error = error or failure_in({"error": value}) or "The result is marked as an error."
    error = error or failure_in_literal(value)
    outcome = Outcome(name=call.name, arguments=call.arguments, ok=error is None, result=value, error=error)
    return outcome.replace(failed_at="run") if is_marked else outcome  # No reading of its result can undo a mark.
