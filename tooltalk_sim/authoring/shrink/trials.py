"""Plays and scores attempts at candidates, through a run's journal, so that none is paid for twice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from tooltalk_sim.agents.protocol import BudgetSpentError
from tooltalk_sim.authoring.shrink.symptom import Symptom
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.errors import RunAbortedError, counted
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.play.jobs import Job, PlayJob
from tooltalk_sim.play.pool import run_pool
from tooltalk_sim.runner.judging import Judging
from tooltalk_sim.runs.entries import Attempt, Reply
from tooltalk_sim.runs.journal import Journal, TurnLog
from tooltalk_sim.scoring.results import TurnResult
from tooltalk_sim.scoring.scorer import Scorer
from tooltalk_sim.scoring.task import Task

_TRIES = 3


@dataclass(frozen=True)
class Candidate:
    """A conversation with its prompt, ready to play. `job` is only the turn that failed, unless play is live."""

    name: str
    loaded: LoadedConversation
    job: Job
    task: Task


@dataclass(frozen=True)
class Player:
    play: PlayJob
    lanes: int
    on_attempt: Callable[[], object]


class Budget:
    def __init__(self, most: int) -> None:
        self.most, self.spent = most, 0

    def charge(self) -> None:
        if self.spent >= self.most:
            raise BudgetSpentError(f"The budget of {counted(self.most, 'request')} is spent. Raise --max-requests.")
        self.spent += 1


class _ChargedLog(TurnLog):
    """The loop asks the model exactly when the journal has no reply left, whatever kind of agent it is."""

    def __init__(self, journal: Journal, attempt: str, turn: int, budget: Budget) -> None:
        super().__init__(attempt, turn, journal.append, journal.entries(attempt, turn))
        self._budget = budget

    def recalled(self, speaker: Literal["user", "reply"]) -> Reply | None:
        if (said := super().recalled(speaker)) is None and speaker == "reply":
            self._budget.charge()
        return said


@dataclass
class _Trial:
    candidate: Candidate
    label: str
    tries: int = 0
    """One that was not measured is tried again under another id, since its record may lead to the same fault."""
    result: TurnResult | None = None

    @property
    def id(self) -> str:
        return f"{self.candidate.name}#{self.label}.{self.tries}"

    @property
    def is_measured(self) -> bool:
        return self.result is not None and self.result.success is not None

    @property
    def error(self) -> str:
        return (self.result and self.result.error) or ""


@dataclass
class Trials:
    journal: Journal
    scorer: Scorer
    judging: Judging | None
    symptom: Symptom
    budget: Budget
    attempts: int = 0
    errors: dict[str, str] = field(default_factory=dict)
    """By candidate, why it cannot be measured."""
    other_failures: dict[str, str] = field(default_factory=dict)
    """By candidate, the reason of an attempt that failed without showing the symptom."""
    passed: set[str] = field(default_factory=set)
    """The candidates at which an attempt has passed."""
    seen: set[str] = field(default_factory=set)
    """Every value in the calls and results of the attempts that showed the symptom."""
    _control: Candidate | None = None
    """The first candidate that was measured."""

    async def verdicts(self, wanted: Sequence[tuple[Candidate, int]], player: Player) -> list[bool | None]:
        """Whether each shows the symptom. None is for a candidate that cannot be measured although another can."""
        trials = [_Trial(candidate, str(number)) for candidate, number in wanted]
        for trial in trials:
            self._recall(trial)
        left = trials
        for tries in range(1, 2 * _TRIES + 1):
            await self._try(left, player)
            if not (left := [trial for trial in left if not trial.is_measured]):
                break
            if tries % _TRIES == 0 and await self._is_outage(left, player, is_last=tries > _TRIES):
                raise RunAbortedError(f"Attempts cannot be measured. {left[0].error}")
        return list(map(self._verdict, trials))

    def _verdict(self, trial: _Trial) -> bool | None:
        if not (trial.result and trial.is_measured):
            self.errors[trial.candidate.name] = trial.error
            return None
        self.attempts += 1
        if shows := self.symptom.is_in(trial.result, trial.candidate.loaded.conversation.tools):
            self.seen.update(leaves([[call.name, call.arguments, call.result] for call in trial.result.calls]))
        elif trial.result.failures:
            self.other_failures[trial.candidate.name] = trial.result.failures[0].reason
        else:
            self.passed.add(trial.candidate.name)
        return shows

    def _recall(self, trial: _Trial) -> None:
        """Go on to its latest try of an earlier sitting, counting what those cost."""
        for tries in count():
            entries = self.journal.entries(_Trial(trial.candidate, trial.label, tries).id, trial.candidate.job.index)
            if not entries:
                break
            trial.tries = tries
            self.budget.spent += sum(bool(e.reply or (e.end and e.end.how == "unmeasured")) for e in entries)

    async def _try(self, trials: Sequence[_Trial], player: Player) -> None:
        async def play(trial: _Trial) -> None:
            job = trial.candidate.job
            trial.tries += trial.result is not None
            if not self.journal.is_finished(trial.id, job.index):
                await player.play(job, _ChargedLog(self.journal, trial.id, job.index, self.budget))
            player.on_attempt()

        def score() -> None:
            for trial in trials:
                task, attempt = trial.candidate.task, Attempt(id=trial.id, conversation=trial.candidate.name, trial=1)
                played = [self.journal.played(trial.id, turn.index) for turn in task.turns]
                result = self.scorer(attempt, task, played)
                trial.result = next(turn for turn in result.turns if turn.index == trial.candidate.job.index)

        await run_pool(trials, play, min(player.lanes, len(trials)))
        if not self.judging:
            score()
        elif stopped := self.judging.settle(score, None):
            raise RunAbortedError(stopped)
        self._control = self._control or next((trial.candidate for trial in trials if trial.is_measured), None)

    async def _is_outage(self, left: Sequence[_Trial], player: Player, *, is_last: bool) -> bool:
        """A cut may itself stop play, as when an agent crashes for want of a tool. A control tells which it is."""
        if not self._control or (is_last and any(trial.candidate.name == self._control.name for trial in left)):
            return True
        if self.judging and any(trial.error.startswith("The judge") for trial in left):
            return True  # It would score the control from its earlier answers.
        controls = (_Trial(self._control, f"control{number}") for number in count())
        control = next(each for each in controls if not self.journal.entries(each.id, each.candidate.job.index))
        await self._try([control], player)
        return not control.is_measured
