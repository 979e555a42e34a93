"""Scores what a run folder's journal holds, and writes the results, the summary and the report."""

import json
from collections.abc import Iterator
from contextlib import ExitStack

from tooltalk_sim.agents.models import Say
from tooltalk_sim.errors import counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report.html import report_page
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runner.judging import Judging, unjudged_rubrics
from tooltalk_sim.runner.scoring_setup import replayed
from tooltalk_sim.runner.spending import Spending
from tooltalk_sim.runs.dialogues import LogFacts
from tooltalk_sim.runs.entries import Attempt, PlayedTurn
from tooltalk_sim.runs.folder import JUDGEMENTS, REPORT, RESULTS, SUMMARY, RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.traffic import Traffic
from tooltalk_sim.scoring.metrics import Tally
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.scorer import Scorer, StrictScorer
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.scoring.wording import WordingCount
from tooltalk_sim.settings.groups import ScoringSettings
from tooltalk_sim.tooltalk.paper import PaperScorer
from tooltalk_sim.tooltalk.similarity import DistilBert

SUMMARY_FORMAT_VERSION = 1
_LEANING = "The run stopped where its results were clear, so its rates lean away from the gates. Quote a whole run."


class Grader:
    """Scores attempts from the journal, in the way that the settings say. `stack` closes the judge's journal."""

    def __init__(
        self,
        journal: Journal,
        folder: RunFolder,
        settings: ScoringSettings,
        spending: Spending,
        say: Say,
        stack: ExitStack,
    ) -> None:
        self.saved, self.wording, self._journal = SavedRun(folder), WordingCount(), journal
        self.judging: Judging | None = None
        self.judge_traffic: Traffic | None = None
        checks = self.saved.mode.checks
        self.scorer: Scorer = PaperScorer(DistilBert()) if settings.scoring == "paper" else self.wording.scorer(checks)
        self._own_task = self.saved.mode.own_tasks and self.saved.mode.own_tasks(folder)
        if self.saved.mode.kind == "review":  # It takes no judge, so it does not count what one would read.
            self.scorer = StrictScorer(checks)
        if settings.judge_model:
            judgements = stack.enter_context(folder.writable_journal(JUDGEMENTS))
            self.judge_traffic, spending.judge = judgements.traffic, judgements.traffic.bill
            self.judging = Judging.open(settings, judgements, say, spending.require_money)
            self.scorer = StrictScorer(checks, self.judging.judge)

    def record(self, attempt: Attempt) -> tuple[Attempt, Task, list[PlayedTurn]]:
        task = self._own_task(attempt) if self._own_task else self.saved.task(attempt.conversation)
        return attempt, task, [self._journal.played(attempt.id, turn.index) for turn in task.turns]

    def results(self) -> Iterator[tuple[Task, Result]]:
        for attempt, task, played in map(self.record, self.saved.folder.snapshot.attempts):
            yield task, self.scorer(attempt, task, played)


def grade(
    folder: RunFolder,
    journal: Journal,
    settings: ScoringSettings,
    say: Say,
    stopped: str | None = None,
    settled: Json | None = None,
) -> Json:
    """`stopped` says why play was cut short. A judge is then asked nothing new. Returns the summary.

    `settled` has the gates' verdicts, if those are why play ended.
    """
    spending = Spending.of(folder, journal)
    with ExitStack() as stack:
        grader = Grader(journal, folder, settings, spending, say, stack)
        saved = grader.saved
        if grader.judging:
            stopped = grader.judging.settle(lambda: sum(1 for _ in grader.results()), stopped)
        tally, drafts = Tally(saved.mode.kind, folder.snapshot.tools, replayed(settings)), set()
        with folder.writing(RESULTS) as file:
            for task, result in grader.results():
                tally.add(result, task.tags, task.hazard, task.source, task.family)
                drafts.update([result.conversation] * task.unreviewed)
                file.write(result.model_dump_json(exclude=None if task.labels else {"decision"}).encode() + b"\n")
    judge_traffic = grader.judge_traffic and grader.judge_traffic.summary() | {"cost": spending.cost("judge")}
    if settled := None if stopped else settled:
        attempts = counted(len(folder.snapshot.attempts), "row" if folder.snapshot.rows else "attempt")
        stopped = f"The gates were settled after {settled['settled_after']:,} of {attempts}, in a random order."
    facts: Json = {"scoring": settings.scoring, "references": _references_used(folder), "judge": judge_traffic}
    facts |= {"by_wording_alone": grader.wording.verdicts, "unreviewed": len(drafts), "stopped": stopped}
    facts |= {"stopped_early": settled}
    summary = _summary(folder, journal, tally, facts) | spending.summary()
    summary["warnings"] += [*unjudged_rubrics(folder.snapshot, settings), *spending.warnings()]
    summary["warnings"] += [_LEANING] if settled else []
    with folder.writing(SUMMARY) as file:
        file.write(json.dumps(summary, indent=2, ensure_ascii=False).encode() + b"\n")
    with folder.writing(REPORT) as file:
        file.writelines(report_page(saved, journal))
    return summary


def _summary(folder: RunFolder, journal: Journal, tally: Tally, facts: Json) -> Json:
    manifest, totals, drafts = folder.manifest, tally.summary(), facts["unreviewed"]
    unreviewed = [f"The data holds {counted(drafts, 'unreviewed draft')}, which may be wrong."] if drafts else []
    logs = folder.snapshot.logs or LogFacts(hash="")
    return {
        "format_version": SUMMARY_FORMAT_VERSION,
        "model": manifest.settings["model"],
        "mode": manifest.settings.get("mode", "replay"),
        "scorer": manifest.hashes["scorer"],
        "complete": totals["counts"]["turns_measured"] == totals["counts"]["turns"] and not logs.unread,
        **({"unread": logs.unread} if folder.snapshot.logs else {}),
        **facts,
        **totals,
        **journal.traffic.summary(),
        "warnings": [
            *tally.warnings(),
            *journal.traffic.warnings(),
            *unreviewed,
            *logs.warnings,
            *manifest.conditions.get("warnings", ()),
        ],
    }


def _references_used(folder: RunFolder) -> str:
    if folder.snapshot.rows and (against := folder.manifest.conditions["against"]):
        return f"from {against}"
    conversations = folder.snapshot.as_scored(as_published=folder.manifest.settings.get("as_published", False))
    if not any(conversation.published for conversation in conversations.values()):
        return "as written"
    versions = [conversation.overlay for conversation in conversations.values() if conversation.overlay]
    if not versions:
        return "as published"
    return f"with overlay {versions[0]} on {len(versions)} of {counted(len(conversations), 'conversation')}"
