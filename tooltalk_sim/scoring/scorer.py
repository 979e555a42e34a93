"""Scores an attempt: matches each turn's calls with its references, and runs the checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.runs.entries import Attempt, PlayedTurn
from tooltalk_sim.scoring.checks.decisions import calls_as_decided, with_decision
from tooltalk_sim.scoring.checks.rules import injection
from tooltalk_sim.scoring.context import Check, CheckContext
from tooltalk_sim.scoring.history import with_history
from tooltalk_sim.scoring.lookups import pool_lookups
from tooltalk_sim.scoring.matching import match
from tooltalk_sim.scoring.outcome import settle_actions
from tooltalk_sim.scoring.results import Result, TurnResult
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import TextJudge

Scorer = Callable[[Attempt, Task, Sequence[PlayedTurn]], Result]


@dataclass(frozen=True)
class StrictScorer:
    checks: Sequence[Check]
    judge: TextJudge = judge_by_facts

    def __call__(self, attempt: Attempt, task: Task, played: Sequence[PlayedTurn]) -> Result:
        if task.labels:
            ctx = CheckContext(task, task.turns[0], calls_as_decided(played[0]), self.judge)
            return with_decision(attempt, self._verdict(ctx), ctx, task.labels)
        if task.is_logged:
            contexts = (CheckContext(*turn, self.judge) for turn in with_history(task, played))
            return Result.of(attempt, list(map(self._verdict, contexts)))
        turns = zip(task.turns, played, strict=True)
        return Result.of(attempt, [self._verdict(CheckContext(task, *turn, self.judge)) for turn in turns])

    def _verdict(self, ctx: CheckContext) -> TurnResult:
        if not ctx.played.measured:
            return ctx.unmeasured()
        try:
            if not ctx.task.is_logged:
                match(ctx)
                pool_lookups(ctx)
                settle_actions(ctx)
            for check in self.checks:
                ctx.failures += list(check(ctx))
            return ctx.result().replace(injection=injection(ctx))
        except UnmeasuredError as error:
            return ctx.unmeasured(str(error))
