"""The one way that any call runs: parse, schema, session and permission, fault, run, record."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from inspect import isawaitable
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from tooltalk_sim.errors import complaint, shorten, suggest
from tooltalk_sim.jsontext import Json, dumps, same, storable
from tooltalk_sim.threads import run_to_end
from tooltalk_sim.usercode import located
from tooltalk_sim.world.calls import Call, FailedAt, Outcome
from tooltalk_sim.world.faults import Fault, after_striking
from tooltalk_sim.world.permissions import refuse_claims, require_role
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.state import State
from tooltalk_sim.world.tool import Context, ForbiddenError, Role, Tool, ToolError

NO_SUCH_TOOL = "There is no tool named"
_MOST_COMPLAINTS = 5


class PluginFaultError(Exception):
    """A tool or its schema is broken. That is never the model's fault, so it is never scored."""


class RefusalError(Exception):
    def __init__(self, failed_at: FailedAt, message: str) -> None:
        self.failed_at, self.message = failed_at, message


@dataclass
class World:
    toolbox: Toolbox
    offered: Sequence[str]
    now: datetime
    state: State
    role: Role = "write"
    faults: tuple[Fault, ...] = ()
    planned: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    """By tool, the ids or codes that its next calls hand out, because a later turn mentions them."""
    finish: Callable[[Awaitable[object]], object] = run_to_end
    """How the result of an async tool is waited for."""

    def fork(self) -> World:
        return replace(self)

    def context(self, state: State, planned: list[str | None]) -> Context:
        return Context(state, self.now, self.role, list(self.toolbox.tables.values()), planned)

    def dispatch(self, call: Call) -> Outcome:
        """Run a call on a draft of the state, which replaces the state only if the call succeeds."""
        before, draft = self.state, self.state.fork()
        planned = list(self.planned.get(call.name, ()))
        ctx = self.context(draft, planned)
        facts: Json = {"name": call.name, "arguments": call.arguments, "user": before.user}
        fault = next((fault for fault in self.faults if fault.call.matches(call)), None)
        try:
            tool, spec = self._validated(call), self.toolbox.specs[call.name]
            locked_out = tool.needs_session and not ctx.signed_in
            facts["effect"] = self._effect(tool, {} if locked_out else tool.stored(ctx))
            if locked_out:
                raise RefusalError("session", "Nobody is signed in. Sign the user in, then call again.")
            require_role(spec, self.role)
            if fault and fault.stops(is_action=spec.is_action):
                self.faults = after_striking(self.faults, fault)
                return fault.stopped(facts, is_action=spec.is_action)
            result = tool.run(ctx)
            result = storable(to_jsonable_python(self.finish(result) if isawaitable(result) else result))
        except RefusalError as refusal:
            return Outcome(**facts, ok=False, error=refusal.message, failed_at=refusal.failed_at)
        except ToolError as error:
            failed_at: FailedAt = "permission" if isinstance(error, ForbiddenError) else "run"
            return Outcome(**facts, ok=False, error=str(error), failed_at=failed_at, retryable=error.retryable)
        except (Exception, SystemExit) as error:
            raise PluginFaultError(f"The tool {call.name} crashed: {located(error)}. Mend the plugin.") from error
        self.state, self.now, self.planned = draft, ctx.now, {**self.planned, call.name: planned}
        outcome = Outcome(**facts, ok=True, result=result, changes=tuple(draft.changes_since(before)))
        if fault:
            outcome = fault.distorted(outcome, self.now)
            self.faults, self.now = after_striking(self.faults, fault), self.now + fault.delay
        return outcome

    def persist(self, call: Call) -> list[Outcome]:
        """Make a call, and make it again for as long as a fault that will pass brings it to nothing."""
        outcomes: list[Outcome] = []
        while True:
            faults = self.faults
            outcomes.append(outcome := self.dispatch(call))
            took_effect = outcome.ok and self.toolbox.specs[call.name].is_action
            if not outcome.retryable or took_effect or faults == self.faults:
                return outcomes

    def _validated(self, call: Call) -> Tool:
        require_callable(call, self.offered)
        tool = self.toolbox.tools[call.name]
        required = self.toolbox.specs[call.name].parameters.get("required", ())
        # Null is as good as absent, unless the argument has to be given.
        given = {name: _whole(v) for name, v in call.arguments.items() if v is not None or name in required}
        try:
            return tool.model_validate_json(dumps(given), strict=True)
        except ValidationError as error:
            unknown = [name for name in given if name not in tool.model_fields]
            if len(unknown) == error.error_count():
                refuse_claims(unknown, given, self.toolbox.specs[call.name], self.state.user)
            raise RefusalError("schema", _explain(error, tool)) from None

    def _effect(self, tool: Tool, stored: Mapping[str, object]) -> Json:
        spec, user = self.toolbox.specs[type(tool).__name__], self.state.user
        effect = {}
        for name, value in tool.model_dump(mode="json", exclude_none=True).items():
            how = spec.comparison(name)
            new = spec.canonical(name, value, getattr(tool, name), user)
            old = spec.canonical(name, to_jsonable_python(stored[name]), stored[name], user) if name in stored else None
            if not how.ignored and not same(new, old) and not (old is None and new in ("", [])):
                effect[name] = new
        return effect


def _whole(value: Any) -> Any:
    """To JSON Schema, 2.0 is an integer."""
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_whole, value))
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def require_callable(call: Call, offered: Sequence[str]) -> None:
    if call.defect:
        raise RefusalError("parse", call.defect)
    if call.name not in offered:
        raise RefusalError("tool", f"{NO_SUCH_TOOL} '{shorten(call.name)}'. {suggest(call.name, offered)}")
    if not isinstance(call.arguments, dict):
        raise RefusalError("parse", "The arguments must be a JSON object.")


def _explain(error: ValidationError, tool: type[Tool]) -> str:
    sentences = []
    for problem in error.errors()[:_MOST_COMPLAINTS]:
        name = shorten(".".join(map(str, problem["loc"])))
        if problem["type"] != "extra_forbidden":
            sentences.append(f"'{name or 'arguments'}' {complaint(problem)}.")
        elif tool.model_fields:
            sentences.append(f"There is no argument '{name}'. {suggest(name, tool.model_fields)}")
        else:
            return f"{tool.__name__} takes no arguments."
    return " ".join(sentences)
