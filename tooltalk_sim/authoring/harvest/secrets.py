"""Keeps the passwords and keys in a log out of the drafts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tooltalk_sim.jsontext import dumps
from tooltalk_sim.masking import masked, secrets_stated
from tooltalk_sim.runs.audit_log import secrets_of_call
from tooltalk_sim.traces.dialogue import Dialogue, LoggedPrompt, Step
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import R


def secrets_of(dialogue: Dialogue, specs: Mapping[str, ToolSpec]) -> set[str]:
    secrets = {secret for c in dialogue.calls for secret in secrets_of_call(c.name, c.arguments, c.result, specs)}
    secrets |= {secret for turn in dialogue.turns for secret in secrets_stated(turn.question)}
    return secrets | {dumps(secret)[1:-1] for secret in secrets}  # As it is spelt where an error quotes JSON.


def without_secrets(dialogue: Dialogue, secrets: set[str]) -> Dialogue:
    def hide(record: R, *fields: str, **changes: Any) -> R:
        return record.replace(**masked(record.model_dump(include=set(fields)), secrets), **changes)

    def in_step(step: Step) -> Step:
        return hide(step, "text", calls=tuple(hide(call, "arguments", "result", "error") for call in step.calls))

    def in_prompt(prompt: LoggedPrompt | None) -> LoggedPrompt | None:
        return prompt and prompt.replace(
            opening=[m | {"content": masked(m["content"], secrets)} for m in prompt.opening]
        )

    turns = []
    for turn in dialogue.turns:
        flags, steps = tuple(masked(note, secrets) for note in turn.flags), tuple(map(in_step, turn.steps))
        turns.append(hide(turn, "question", "error", flags=flags, steps=steps, prompt=in_prompt(turn.prompt)))
    return replace(dialogue, turns=turns, prompt=in_prompt(dialogue.prompt))
