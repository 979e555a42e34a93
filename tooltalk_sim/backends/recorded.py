"""The environment of a back end that has no sandbox. Nothing runs, and the results are those that references give."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from tooltalk_sim.backends.pool import Pool
from tooltalk_sim.backends.sandbox import Sandbox
from tooltalk_sim.backends.sandboxed import result_of
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, dumps, same
from tooltalk_sim.world.calls import Call, PluginFaultError, RefusalError
from tooltalk_sim.world.environment import CallContext, Environment, Recording, ValidCall
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Change, State

_ACCEPTED = {"ok": True}


@dataclass(frozen=True)
class RealCalls:
    """What `--real-calls` allows."""

    pool: Pool[Sandbox]
    own_names: Mapping[str, str]
    of_actions: bool


class Recorded(Environment):
    keeps_time = is_recorded = True

    def __init__(self, tools: Mapping[str, ToolSpec], real: RealCalls | None = None, *, could_run: bool) -> None:
        self.tools, self._real, self._could_run = tools, real, could_run
        self._recordings: Sequence[Recording] = ()
        self._used: frozenset[int] = frozenset()
        self._stage = 0
        """How far the recorded actions have got."""

    def may_block(self, tool: str) -> bool:
        return self._real is not None

    def close(self) -> None:
        if self._real:
            self._real.pool.close()

    def start(self, state: State, recordings: Sequence[Recording] = ()) -> Self:
        started = super().start(state)
        started._recordings = recordings
        return started

    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        is_action = self.tools[call.name].is_action
        matching = list(self._matching(call, context))
        position = self._chosen(matching, is_action=is_action)
        if context.is_reference:
            is_real = position is None and not is_action
        else:
            is_real = not is_action or bool(self._real and self._real.of_actions)
        if self._real and is_real:
            with self._real.pool.lent() as sandbox:
                return result_of(sandbox.ask(self._real.own_names[call.name], call.arguments)), ()
        if position is None:
            if is_action or self.tools[call.name].free:
                return _ACCEPTED, ()
            if matching:
                raise PluginFaultError(f"{call.name} is recorded only after an action that the model has not taken.")
            raise PluginFaultError(self._what_to_record(call))
        recording, self._used = self._recordings[position], self._used | {position}
        if recording.fails:
            error = recording.returns or "The call failed."
            raise RefusalError("run", error if isinstance(error, str) else dumps(error))
        self._stage = max(self._stage, recording.stage + is_action)
        return recording.returns if recording.has_result else _ACCEPTED, ()

    def _matching(self, call: ValidCall, context: CallContext) -> Iterator[int]:
        spec = self.tools[call.name]

        def exact(effect: Json) -> Json:
            """An action's free text may be worded otherwise, and is for the scorer to judge."""
            return {name: v for name, v in effect.items() if not (spec.is_action and spec.comparison(name).text)}

        for position, recording in enumerate(self._recordings):
            if recording.name == call.name and (spec.is_action or recording.has_result or recording.fails):
                with suppress(RefusalError):
                    valid = self.validate(Call(name=call.name, arguments=recording.arguments), context)
                    yield from [position] if same(exact(valid.effect), exact(call.effect)) else ()

    def _chosen(self, matching: list[int], *, is_action: bool) -> int | None:
        """The first that is not used yet. A look-up is never answered from after an action that has not been taken."""
        if not is_action:
            stages = {position: self._recordings[position].stage for position in matching}
            latest = max((stage for stage in stages.values() if stage <= self._stage), default=None)
            matching = [position for position in matching if stages[position] == latest]
        return next(
            (position for position in matching if position not in self._used), matching[-1] if matching else None
        )

    def _what_to_record(self, call: ValidCall) -> str:
        entry = f"{{{call.name}: {shorten(dumps(call.arguments), 300)}, optional: true, returns: ...}}"
        other = " Or give the back end a sandbox, or add --real-calls lookups." if self._could_run else ""
        return f"{call.name} has no recorded answer here. Record it under the turn's `calls`, as `- {entry}`.{other}"
