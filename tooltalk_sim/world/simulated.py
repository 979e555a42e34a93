"""The environment of plugins: tools that are Python classes, on tables in memory."""

from collections.abc import Mapping, Sequence
from inspect import isawaitable
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from tooltalk_sim.errors import complaint, shorten, suggest
from tooltalk_sim.jsontext import Json, dumps, same, storable
from tooltalk_sim.world.calls import Call, RefusalError
from tooltalk_sim.world.environment import CallContext, Environment, Recording, ValidCall
from tooltalk_sim.world.permissions import refuse_claims
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.spec import argument_names, given_fields
from tooltalk_sim.world.state import Change, Partition, State
from tooltalk_sim.world.tool import Context, Tool

_MOST_COMPLAINTS = 5


class Simulated(Environment):
    def __init__(self, toolbox: Toolbox, state: State | None = None) -> None:
        self.toolbox, self.tools, self.state = toolbox, toolbox.specs, state or State()

    @property
    def user(self) -> str | None:
        return self.state.user

    @user.setter
    def user(self, name: str | None) -> None:
        self.state = State(self.state.partitions, name, self.state.serials)

    def start(self, state: State, recordings: Sequence[Recording] = ()) -> Self:
        started = self.fork()
        started.state = state
        return started

    def may_block(self, tool: str) -> bool:
        return self.toolbox.is_users(tool)

    def is_withheld(self, tool: str) -> bool:
        is_quiet = self.toolbox.settings.touches_nothing
        return is_quiet and self.tools[tool].is_action and not self.toolbox.tools[tool].uses_context()

    def records(self) -> Mapping[Partition, Mapping[str, Any]]:
        return self.state.partitions

    def tool_context(self, state: State, context: CallContext) -> Context:
        return Context(state, context.now, context.role, list(self.toolbox.tables.values()), context.planned_ids)

    def validate(self, call: Call, context: CallContext) -> ValidCall:
        tool = self._parsed(call)
        is_locked_out = tool.needs_session and self.state.user is None
        stored = {} if is_locked_out else tool.stored(self.tool_context(self.state.fork(), context))
        return ValidCall(call.name, tool, self._effect(tool, stored))

    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        """The tool works on a copy of the state, which replaces the state only if the call succeeds."""
        if self.is_withheld(call.name):
            return None, ()
        before, after = self.state, self.state.fork()
        result = call.arguments.run(ctx := self.tool_context(after, context))
        result = storable(to_jsonable_python(context.wait_for(result) if isawaitable(result) else result))
        self.state, context.now = after, ctx.now
        return result, tuple(after.changes_since(before))

    def _parsed(self, call: Call) -> Tool:
        tool = self.toolbox.tools[call.name]
        required = self.tools[call.name].parameters.get("required", ())
        # Null is as good as absent, unless the argument has to be given.
        given = {name: _whole(v) for name, v in call.arguments.items() if v is not None or name in required}
        try:
            return tool.model_validate_json(dumps(given), strict=True)
        except ValidationError as error:
            unknown = [name for name in given if name not in argument_names(tool).values()]
            if len(unknown) == error.error_count():
                refuse_claims(unknown, given, self.tools[call.name], self.state.user)
            raise RefusalError("schema", _explain(error, tool)) from None

    def _effect(self, tool: Tool, stored: Mapping[str, object]) -> Json:
        spec, user = self.tools[type(tool).__name__], self.state.user
        effect = {}
        names = argument_names(type(tool))
        stored = {names.get(name, name): value for name, value in stored.items()}
        for name, value, typed in given_fields(tool):
            how, new = spec.comparison(name), spec.canonical(name, value, typed, user)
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


def _explain(error: ValidationError, tool: type[Tool]) -> str:
    sentences = []
    for problem in error.errors()[:_MOST_COMPLAINTS]:
        name = shorten(".".join(map(str, problem["loc"])))
        if problem["type"] != "extra_forbidden":
            sentences.append(f"'{name or 'arguments'}' {complaint(problem)}.")
        elif tool.model_fields:
            sentences.append(f"There is no argument '{name}'. {suggest(name, argument_names(tool).values())}")
        else:
            return f"{tool.__name__} takes no arguments."
    return " ".join(sentences)
