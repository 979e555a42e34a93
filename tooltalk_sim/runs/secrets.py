"""Keeps the passwords and keys in a log out of run folders and drafts."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tooltalk_sim.jsontext import dumps
from tooltalk_sim.masking import keys_in, masked, may_hold_secrets, secrets_stated
from tooltalk_sim.runs.audit_log import secrets_of_call
from tooltalk_sim.traces.dialogue import Dialogue, LoggedPrompt, Step
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import R


def secrets_of(dialogue: Dialogue, specs: Mapping[str, ToolSpec]) -> set[str]:
    calls = dialogue.calls
    said = [text for turn in dialogue.turns for text in (turn.question, *turn.flags)]
    opening = dialogue.opening
    rest = [text for turn in dialogue.turns for text in (turn.error, *(step.text for step in turn.steps))]
    everything = dumps([said, opening, rest, [[call.arguments, call.result, call.error] for call in calls]])
    if not may_hold_secrets(everything) and not any(
        how.secret for s in specs.values() for how in s.comparisons.values()
    ):
        return set()
    secrets = {secret for c in calls for secret in secrets_of_call(c.name, c.arguments, c.result, specs)}
    secrets |= {secret for text in (*said, *opening) for secret in secrets_stated(text)} | keys_in(everything)
    return secrets | {dumps(secret)[1:-1] for secret in secrets}  # As it is spelt where an error quotes JSON.


def without_secrets(dialogue: Dialogue, secrets: set[str]) -> Dialogue:
    return rewritten(dialogue, lambda value: masked(value, secrets)) if secrets else dialogue


def rewritten(dialogue: Dialogue, change: Callable[[Any], Any]) -> Dialogue:
    """With `change` applied to every text and value that was logged. Tools' names and schemas stay."""

    def changed(record: R, *fields: str, **changes: Any) -> R:
        return record.replace(**{name: change(getattr(record, name)) for name in fields}, **changes)

    def in_step(step: Step) -> Step:
        calls = tuple(changed(call, "arguments", "result", "error", "effect") for call in step.calls)
        return changed(step, "text", calls=calls)

    def in_prompt(prompt: LoggedPrompt | None) -> LoggedPrompt | None:
        return prompt and prompt.replace(opening=[m | {"content": change(m["content"])} for m in prompt.opening])

    turns = []
    for turn in dialogue.turns:
        flags, steps = tuple(map(change, turn.flags)), tuple(map(in_step, turn.steps))
        turns.append(
            changed(turn, "question", "error", "user", flags=flags, steps=steps, prompt=in_prompt(turn.prompt))
        )
    return replace(dialogue, turns=turns, prompt=in_prompt(dialogue.prompt))
