"""Runs the search on one case: opens the journal, the model and the judge, and goes through the stages."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache, partial
from typing import Never

from tqdm import tqdm

from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.authoring.shrink.case import Case, Part, Parts, name_of, of_kind
from tooltalk_sim.authoring.shrink.causes import Causes
from tooltalk_sim.authoring.shrink.fairness import Fairness
from tooltalk_sim.authoring.shrink.folder import write_dataset
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.run_settings import flags_of
from tooltalk_sim.authoring.shrink.search import Search, is_frequent
from tooltalk_sim.authoring.shrink.symptom import Target
from tooltalk_sim.authoring.shrink.trials import Budget, Candidate, Player, Trials
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.errors import RunAbortedError, counted
from tooltalk_sim.jsontext import digest
from tooltalk_sim.play.jobs import TurnJob
from tooltalk_sim.play.live import LiveJob
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import Data, recorded_paths
from tooltalk_sim.runner.evaluate import prompting_of, recorded_play
from tooltalk_sim.runner.judging import Judging
from tooltalk_sim.runner.players import open_players
from tooltalk_sim.runner.running import INTERRUPTED, claimed
from tooltalk_sim.runner.spending import Spending
from tooltalk_sim.runs.folder import JUDGEMENTS, RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.scoring.modes import mode_of
from tooltalk_sim.scoring.scorer import StrictScorer
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.threads import run_to_end
from tooltalk_sim.world.spec import ToolSpec

FORMAT_VERSION = 1
"""Of the attempts' ids, which stand for candidates."""
_CANDIDATES_IN_MEMORY = 32


class Shrinking:
    def __init__(self, case: Case, target: Target, settings: EvaluateSettings, specs: Mapping[str, ToolSpec]) -> None:
        """`specs` are the run's, which say which tools answer differently each time."""
        self._case, self._target, self._settings = case, target, settings
        self._turn = None if settings.mode == "live" else target.turn
        self._fairness = Fairness(case, self._turn, is_unasked=target.symptom.is_unasked)
        self._unrepeatable = {name: spec for name, spec in specs.items() if spec.is_unrepeatable}
        self._prompting = prompting_of(settings, _data(self._fairness.whole))
        self._candidate = lru_cache(_CANDIDATES_IN_MEMORY)(self._make_candidate)

    def run(self, budget: Budget, say: Say) -> Shrunk:
        settings, case, snapshot = self._settings, self._case, self._snapshot(self._fairness.whole)
        recorded = recorded_play(settings, self._prompting, snapshot) | {
            "shrink_format": FORMAT_VERSION,
            "conversation": case.file.stem,
            "dataset": digest([document.data for document in case.documents(frozenset(case.parts))]),
            "turn": self._target.turn + 1,
        }
        conditions = recorded_paths(settings) | Model(settings).conditions()
        shrunk = Shrunk(case, self._target, self._turn is None, flags_of(settings, str(recorded["model"])))
        # Less the references' results, since a user's tool may give others each time.
        only_tools = snapshot.replace(conversations={}, attempts=())
        with claimed(settings, "shrink", recorded, conditions, only_tools) as folder, ExitStack() as stack:
            journal = stack.enter_context(folder.writable_journal())
            spending, judging, scorer = Spending.of(folder, journal), None, StrictScorer(mode_of(folder).checks)
            if settings.judge_model:
                judgements = stack.enter_context(folder.writable_journal(JUDGEMENTS))
                spending.judge = judgements.traffic.bill
                judging = Judging.open(settings, judgements, lambda message: None, spending.require_money)
                scorer = replace(scorer, judge=judging.judge)
            trials = Trials(journal, scorer, judging, self._target.symptom, budget)

            async def search() -> None:
                async with open_players(settings, snapshot, say, spending) as (play_job, lanes):
                    with tqdm(unit=" attempts", leave=False, disable=None) as bar:
                        play = partial(self._play, folder, trials, Player(play_job, lanes, bar.update))
                        await self._stages(Search(self._fairness.completed, play, case.parts), trials, shrunk, bar)

            at = f" at {recorded['base_url']}" if recorded.get("base_url") else ""
            say(f"Shrinking {case.file.stem} on {recorded['model']}{at}, in at most {counted(budget.most, 'request')}.")
            try:
                run_to_end(search())
            except RunAbortedError as error:
                shrunk.stopped = str(error)
            except KeyboardInterrupt:
                shrunk.stopped = INTERRUPTED
            shrunk.attempts, shrunk.requests = trials.attempts, budget.spent
            shrunk.cost = spending.summary()["total_cost"]
            if shrunk.kept:
                shrunk.has_prompt = (prompt := self._prompting_of(shrunk.kept).system_prompt) is not None
                write_dataset(case, shrunk.kept, f"Shrunk from this failure: {self._target.reason}", prompt)
        return shrunk

    async def _stages(self, search: Search[Part], trials: Trials, shrunk: Shrunk, bar: "tqdm[Never]") -> None:
        parts = self._case.parts
        bar.set_description("Measuring")
        shrunk.before = await search.measure()
        if not is_frequent(shrunk.before):
            return
        try:
            bar.set_description("Cutting turns")
            await search.narrow(of_kind("turn", parts))
            bar.set_description("Cutting the rest")
            # What the failing attempts never saw seldom matters, and is most of the world.
            await search.cut(part for part in of_kind("record", parts) if part.name not in trials.seen)
            likeliest_first = sorted(parts, key=lambda part: (part.kind != "turn", part.name not in trials.seen))
            await search.narrow(part for part in likeliest_first if part.kind != "turn")
            bar.set_description("Confirming")
            shrunk.after = await search.confirm(likeliest_first)
        finally:
            shrunk.kept = search.candidate(search.chosen)
        if is_frequent(shrunk.after):
            await Causes(search, self._fairness, trials, shrunk).find()

    async def _play(
        self, folder: RunFolder, trials: Trials, player: Player, wanted: Sequence[tuple[Parts, int]]
    ) -> list[bool | None]:
        fair = [trial for trial in wanted if self._fairness.holds(trial[0])]
        played = await trials.verdicts([(self._candidate(kept, folder), number) for kept, number in fair], player)
        return list(map(dict(zip(fair, played, strict=True)).get, wanted))

    def _snapshot(self, loaded: LoadedConversation) -> Snapshot:
        snapshot = (data := _data(loaded)).snapshot(data.attempts(1))
        return snapshot.replace(tools=snapshot.tools | self._unrepeatable)

    def _prompting_of(self, kept: Parts) -> Prompting:
        prompt = self._case.prompt(kept)
        return self._prompting if prompt is None else replace(self._prompting, system_prompt=prompt)

    def _make_candidate(self, kept: Parts, folder: RunFolder) -> Candidate:
        loaded, prompting = self._case.load(kept), self._prompting_of(kept)
        conversation = loaded.conversation
        # It is scored as the run of it that the user will make, which need not be on disk for that.
        as_run, manifest = RunFolder(folder.path), folder.manifest
        as_run.manifest = manifest.replace(settings=manifest.settings | prompting.recorded([conversation]))
        as_run.snapshot = self._snapshot(loaded)
        task = mode_of(as_run).tasks(as_run)(conversation.name)
        if self._turn is None:
            return Candidate(name_of(kept), loaded, LiveJob(loaded, prompting), task)
        turn = conversation.turns[of_kind("turn", kept).index(Part("turn", self._turn))]
        return Candidate(name_of(kept), loaded, TurnJob(loaded, turn, prompting), task)


def _data(loaded: LoadedConversation) -> Data:
    return Data({loaded.conversation.name: loaded}, {}, loaded.toolbox)
