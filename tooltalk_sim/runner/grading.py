"""Scores what a run folder's journal holds, and writes the results, the summary and the report."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from tooltalk_sim import scoring
from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.errors import InputError, RunAbortedError, counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.report.html import report_page
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runs.folder import JUDGEMENTS, REPORT, RESULTS, SUMMARY, RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.runs.traffic import Prices
from tooltalk_sim.scoring.metrics import Tally
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.statistics import Cluster
from tooltalk_sim.scoring.strict import Scorer, strict_scorer
from tooltalk_sim.scoring.text.model_judge import ModelJudge
from tooltalk_sim.threads import run_to_end
from tooltalk_sim.tooltalk.paper import PaperScorer
from tooltalk_sim.tooltalk.similarity import DistilBert, require_paper_extra

SUMMARY_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Grading:
    scoring: Literal["strict", "paper"] = "strict"
    as_published: bool = False
    judge: Model | None = None
    prices: Prices | None = None
    against: Path | None = None
    """A replayed run, from which to give a live run's gap."""

    @property
    def uses_overlay(self) -> bool:
        return self.scoring == "strict" and not self.as_published

    def settings(self, snapshot: Snapshot) -> Json:
        """What decides the verdicts. This also refuses a way of scoring that cannot work."""
        if self.scoring == "paper":
            if self.judge:
                raise InputError("--scoring paper has its own judge of text. Drop it, or --judge-model.")
            if not all(conversation.published for conversation in snapshot.conversations.values()):
                raise InputError("--scoring paper is for data in ToolTalk's format. Give --dataset, or drop it.")
            require_paper_extra()
        if self.against:
            replayed(self.against)
        judge = self.judge.settings() if self.judge else {}
        return {
            "scoring": self.scoring,
            "as_published": not self.uses_overlay,
            "judge_model": judge.get("model"),
            "judge_base_url": judge.get("base_url"),
        }

    def conversations(self, snapshot: Snapshot) -> Mapping[str, Conversation]:
        """With the references that the answer key plays."""
        return snapshot.as_scored({"as_published": not self.uses_overlay})


def replayed(path: Path) -> dict[str, Cluster]:
    """The passes and the measured attempts of a replayed run, by source conversation."""
    saved = SavedRun(RunFolder(path))
    if saved.rows is not None or saved.manifest.settings.get("mode") == "live":
        raise InputError(f"{path}: is not a replayed run of conversations. Give --against one that is.")
    outcomes = defaultdict(list)
    for result in saved.results():
        if result.success is not None:
            outcomes[saved.conversations[result.conversation].source or result.conversation].append(result.success)
    return {name: (sum(passes), len(passes)) for name, passes in outcomes.items()}


def scorer_hash() -> str:
    sources = sorted(Path(scoring.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def grade(folder: RunFolder, journal: Journal, grading: Grading, say: Say, stopped: str | None = None) -> Json:
    """`stopped` says why play ended early. A judge is then asked nothing new."""
    snapshot = folder.snapshot
    conversations = snapshot.as_scored(folder.manifest.settings)
    strict = partial(strict_scorer, snapshot.tools, live=folder.manifest.settings.get("mode") == "live")

    def results(scorer: Scorer) -> Iterator[Result]:
        for attempt in snapshot.attempts:
            conversation = conversations[attempt.conversation]
            played = [journal.played(attempt.id, turn.index) for turn in conversation.turns]
            yield Result.of(attempt, scorer(conversation, played))

    with ExitStack() as stack:
        scorer = PaperScorer(snapshot.tools, DistilBert()) if grading.scoring == "paper" else strict()
        judge_traffic = None
        if grading.judge:
            judgements = stack.enter_context(folder.writable_journal(JUDGEMENTS))
            judge = ModelJudge(grading.judge.request.model, judgements)
            scorer = strict(judge)
            # An answer can bring a pairing into play that raises a new question.
            while sum(1 for _ in results(scorer)) and judge.pending:
                if stopped := stopped or _consult(judge, grading.judge, say):
                    judge.give_up(stopped)
            judge_traffic = judgements.traffic.summary(None)
        tally = Tally("conversations", snapshot.tools, replayed(grading.against) if grading.against else None)

        def lines() -> Iterator[bytes]:
            for result in results(scorer):
                conversation = conversations[result.conversation]
                tally.add(result, conversation.tags, conversation.hazard, conversation.source)
                yield result.model_dump_json(exclude={"decision"}).encode()

        facts: Json = {
            "scoring": grading.scoring,
            "references": _references_used(conversations),
            "judge": judge_traffic,
        }
        facts["unreviewed"] = sum(conversation.unreviewed for conversation in conversations.values())
        return write_results(folder, journal, lines(), tally, grading.prices, facts | {"stopped": stopped})


def write_results(
    folder: RunFolder, journal: Journal, lines: Iterable[bytes], tally: Tally, prices: Prices | None, facts: Json
) -> Json:
    """Drawing `lines` fills `tally`. Returns the summary."""
    with folder.writing(RESULTS) as file:
        file.writelines(line + b"\n" for line in lines)
    totals = tally.summary()
    summary = {
        "format_version": SUMMARY_FORMAT_VERSION,
        "model": folder.manifest.settings["model"],
        "mode": folder.manifest.settings.get("mode", "replay"),
        "scorer": folder.manifest.hashes["scorer"],
        "complete": totals["counts"]["turns_measured"] == totals["counts"]["turns"],
        **facts,
        **totals,
        **journal.traffic.summary(prices),
        "warnings": [*tally.warnings(), *journal.traffic.warnings()],
    }
    if drafts := facts.get("unreviewed"):
        summary["warnings"].append(f"The data holds {counted(drafts, 'unreviewed draft')}, which may be wrong.")
    with folder.writing(SUMMARY) as file:
        file.write(json.dumps(summary, indent=2, ensure_ascii=False).encode() + b"\n")
    with folder.writing(REPORT) as file:
        file.writelines(report_page(SavedRun(folder), journal))
    return summary


def _consult(judge: ModelJudge, model: Model, say: Say) -> str | None:
    """Ask the pending questions. Returns why that stopped short, if it did."""

    async def ask() -> None:
        async with model.opened_for_text(say) as (agent, lanes):
            await judge.ask(agent, lanes)

    say(f"Asking {model.request.model} to judge {counted(len(judge.pending), 'text')}.")
    try:
        run_to_end(ask())
    except RunAbortedError as error:
        return str(error)
    return None


def _references_used(conversations: Mapping[str, Conversation]) -> str:
    if not any(conversation.published for conversation in conversations.values()):
        return "as written"
    versions = [conversation.overlay for conversation in conversations.values() if conversation.overlay]
    if not versions:
        return "as published"
    return f"with overlay {versions[0]} on {len(versions)} of {counted(len(conversations), 'conversation')}"
