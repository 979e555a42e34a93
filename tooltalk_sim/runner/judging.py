"""Opens the judge that the settings name, and has it answer what scoring has asked."""

from collections.abc import Callable
from dataclasses import dataclass

from tqdm import tqdm

from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.agents.protocol import RequireBudget
from tooltalk_sim.errors import RunAbortedError, counted
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.scoring.text.entailment import EntailmentModel, entailment_model
from tooltalk_sim.scoring.text.model_judge import ModelJudge
from tooltalk_sim.scoring.text.nli_judge import NliJudge
from tooltalk_sim.settings.groups import ScoringSettings
from tooltalk_sim.threads import run_to_end


def unjudged_rubrics(snapshot: Snapshot, settings: ScoringSettings) -> list[str]:
    """A warning, if the data declares rubrics and no endpoint reads them."""
    count = sum(any(turn.rubric for turn in c.turns) for c in snapshot.conversations.values())
    if not count or (settings.judge_model and not entailment_model(settings.judge_model)):
        return []
    return [
        f"The rubrics of {counted(count, 'conversation')} were not applied. Give --judge-model an endpoint's model."
    ]


@dataclass(frozen=True)
class Judging:
    judge: ModelJudge | NliJudge
    _answer: Callable[[], None]

    @classmethod
    def open(cls, settings: ScoringSettings, journal: Journal, say: Say, budget: RequireBudget) -> "Judging":
        if source := entailment_model(settings.judge_model):
            embedded = NliJudge(EntailmentModel(source), journal)
            return cls(embedded, lambda: _read(embedded, source, say))
        model = Model.second("judge", settings)
        assert model
        endpoint = ModelJudge(model.name, journal)
        return cls(endpoint, lambda: _ask(endpoint, model, say, budget))

    def settle(self, score: Callable[[], object], stopped: str | None) -> str | None:
        """Score until no question is open, since an answer can raise another. Returns why that stopped short."""
        score()
        while self.judge.pending:
            try:
                if not stopped:
                    self._answer()
            except RunAbortedError as error:
                stopped = str(error)
            if stopped:
                self.judge.give_up(stopped)
            score()
        return stopped


def _read(judge: NliJudge, source: str, say: Say) -> None:
    say(f"Reading {counted(len(judge.pending), 'pair')} of sentences with {source}.")
    with tqdm(total=len(judge.pending), unit="pair", leave=False, disable=None) as bar:
        judge.read(bar.update)


def _ask(judge: ModelJudge, model: Model, say: Say, budget: RequireBudget) -> None:
    async def ask() -> None:
        async with model.opened_for_text(say, budget) as (agent, lanes):
            await judge.ask(agent, lanes)

    say(f"Asking {model.name} to judge {counted(len(judge.pending), 'text')}.")
    run_to_end(ask())
