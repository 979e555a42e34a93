"""The environment of a back end that runs in sandboxes.

Its state is a checkpoint, which is never edited, so a fork is free and holds no process. Each call borrows a sandbox
and brings it to that checkpoint: by restoring a SQLite database, or by resetting and making the earlier calls again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tooltalk_sim.backends.pool import Pool
from tooltalk_sim.backends.sandbox import Checkpoint, Ran, Sandbox, Step
from tooltalk_sim.backends.specs import specs_of
from tooltalk_sim.backends.stand_ins import Token, stand_in, tokens_in
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.world.calls import Call, RefusalError
from tooltalk_sim.world.environment import CallContext, Environment, ValidCall
from tooltalk_sim.world.state import Change, Partition


class Sandboxed(Environment):
    keeps_time = True

    def __init__(self, make: Callable[[set[Token]], Sandbox], most: int) -> None:
        fixed = self._fixed = set[Token]()
        self._pool = Pool(lambda: make(fixed), most)
        try:
            with self._pool.lent() as sandbox:
                self.tools, self._own_names = specs_of(sandbox.tools)
                self._at, columns = Checkpoint(seeded := sandbox.seeded()), sandbox.columns()
                sandbox.reached(self._at, seeded)
        except BaseException:
            self.close()
            raise
        fixed.update(tokens_in(seeded.tables))
        self._records = {(table, ""): rows for table, rows in seeded.tables.items()}
        self.columns = {
            name: columns.get(name) or [*next(iter(rows.values()), ())] for name, rows in seeded.tables.items()
        }

    def close(self) -> None:
        self._pool.close()

    def records(self) -> Mapping[Partition, Mapping[str, Any]]:
        return self._records

    def validate(self, call: Call, context: CallContext) -> ValidCall:
        """A schema may describe the real ids exactly."""
        stand_ins = self._at.contents.stand_ins
        if (real := stand_ins.inward(call.arguments)) == call.arguments:
            return super().validate(call, context)
        try:
            valid = super().validate(call.replace(arguments=real), context)
        except RefusalError as refusal:
            raise RefusalError(refusal.failed_at, stand_ins.outward(refusal.message)) from None
        return replace(valid, arguments=stand_ins.outward(valid.arguments), effect=stand_ins.outward(valid.effect))

    def run(self, call: ValidCall, context: CallContext) -> tuple[Any, Sequence[Change]]:
        step, start = Step(self._own_names[call.name], call.arguments, context.now), self._at
        is_action = self.tools[call.name].is_action
        with self._pool.lent(lambda sandbox: sandbox.at is start) as sandbox:
            ran, other_run = self._run_until_explained(sandbox, step, is_action)
            planned = context.planned_ids.pop(0) if context.planned_ids and "result" in ran.answer else None
            issued, stand_ins = _stand_ins(ran, other_run, step, planned), ran.contents.stand_ins
            stand_ins.add(ran.new, issued)
            answer, changes = stand_ins.outward(ran.answer), _shown_changes(ran, issued)
            if ran.changes or ran.new or is_action:
                self._at = Checkpoint(ran.contents, start, step, issued)
            sandbox.reached(self._at, ran.contents)
        self._apply(changes)
        return result_of(answer, changes), changes

    def _run_until_explained(self, sandbox: Sandbox, step: Step, is_action: bool) -> tuple[Ran, list[Token]]:
        """A call that comes up with something new is run twice from one state. What differs was generated."""
        if not (first := sandbox.run(step, self._at)).new:
            return first, []
        if (key := digest([step.name, step.arguments])) in self._at.first_runs:
            return first, self._at.first_runs[key]
        if not first.changes and not is_action:
            sandbox.reached(self._at, first.contents)
        second = sandbox.run(step, self._at)
        self._fixed.update(set(first.new) & set(second.new))
        second.new = [token for token in second.new if token not in self._fixed]
        return second, self._at.first_runs.setdefault(key, first.new)

    def _apply(self, changes: Sequence[Change]) -> None:
        edited = {(change.table, ""): dict(self._records.get((change.table, ""), {})) for change in changes}
        for change in changes:
            edited[change.table, ""].pop(change.key, None)
            edited[change.table, ""].update({} if change.after is None else {change.key: change.after})
        self._records = self._records | edited


def result_of(answer: Json, changes: Sequence[Change] = ()) -> Any:
    if "error" in answer:
        raise RefusalError(answer["failed_at"], answer["error"], answer.get("retryable"), changes)
    return answer["result"]


def _stand_ins(ran: Ran, other_run: Sequence[Token], step: Step, planned: str | None) -> tuple[Token, ...]:
    """A stored id goes by how many writes came before it, and any other by its call, so both can be compared."""
    stored = {str(token) for token in tokens_in([[key, row] for _, key, _, row in ran.changes])}
    writes = ran.contents.stand_ins.writes
    issued = [
        stand_in(token, other_run, [n, writes] if str(token) in stored else [n, step.name, step.arguments])
        for n, token in enumerate(ran.new)
    ]
    keys = {key for _, key, before, _ in ran.changes if before is None}
    if planned and issued:
        first = min(range(len(issued)), key=lambda n: (str(ran.new[n]) not in keys, str(ran.new[n]) not in stored))
        issued[first] = planned
    return tuple(issued)


def _shown_changes(ran: Ran, issued: Sequence[Token]) -> list[Change]:
    outward, changes = ran.contents.stand_ins.outward, []
    for table, key, before, after in ran.changes:
        shown = outward({"key": key, "before": before, "after": after})
        if shown["before"] != shown["after"]:
            held = set(map(str, tokens_in(after)))
            generated = tuple(str(token) for real, token in zip(ran.new, issued, strict=True) if str(real) in held)
            changes.append(Change(table=table, owner="", generated=generated, **shown))
    return changes
