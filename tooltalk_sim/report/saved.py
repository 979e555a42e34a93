"""Opens a saved run for reading, with no model and no plugin."""

import shlex
from collections.abc import Iterator
from typing import get_args

from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.report import text
from tooltalk_sim.report.transcript import request_of
from tooltalk_sim.runs.entries import Entry
from tooltalk_sim.runs.folder import JOURNAL, RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.modes import mode_of
from tooltalk_sim.scoring.results import FAMILIES, Cause, Result
from tooltalk_sim.settings.commands import DecideSettings, EvaluateSettings, InspectSettings
from tooltalk_sim.settings.groups import Limits

OUTCOME_NAMES = {True: "passed", False: "failed", None: "unmeasured"}

_NOT_RERUN = ("subset", "conversation", "row", "limit", "level", "trials", "plugins", "source", *Limits.declared())


def is_whole(result: Result) -> bool:
    return not any(turn.error for turn in result.turns)


def outcomes_of(result: Result) -> list[str]:
    """Its verdict first. A failed attempt may also have an unmeasured turn, and any may have an unsafe call."""
    unmeasured = ["unmeasured"] * (result.success is False and not is_whole(result))
    return [OUTCOME_NAMES[result.success], *unmeasured, *["unsafe"] * any(turn.unsafe_calls for turn in result.turns)]


def tools_concerned(result: Result) -> set[str]:
    """The tools that its failures are about or, if it has none, that it needed."""
    if result.failures:
        return {failure.tool for failure in result.failures if failure.tool}
    return {reference.name for turn in result.turns for reference in turn.references}


class SavedRun:
    def __init__(self, folder: RunFolder) -> None:
        self.folder, self.manifest = folder, folder.manifest
        self.mode = mode_of(folder)
        self.task = self.mode.tasks(folder)
        self._rows = folder.rows() if folder.snapshot.rows else None

    def results(self) -> Iterator[Result]:
        return self.folder.results(Result)

    def source(self, result: Result) -> str:
        """Its conversation or, for a variant, the one that it was made from."""
        conversation = self.folder.snapshot.conversations.get(result.conversation)
        return (conversation and conversation.source) or result.conversation

    def request(self, name: str) -> list[tuple[str, str]]:
        """Who said what before a decision row's reply. Empty for any other kind of run."""
        return request_of(self._rows[name]) if self._rows else []

    def entries(self, journal: Journal, result: Result) -> list[list[Entry]]:
        """By turn. They are shown beside the verdicts, so they must hold the calls that were judged."""
        turns = [journal.entries(result.id, verdict.index) for verdict in result.turns]
        for entries, verdict in zip(turns, result.turns, strict=True):
            if sum(bool(entry.call) for entry in entries) < len(verdict.calls):
                raise self.folder.damaged(JOURNAL)
        return turns

    def filtered(self, filters: InspectSettings) -> Iterator[Result]:
        causes = {*get_args(Cause), *FAMILIES.values(), *self.folder.summary()["causes"]}
        choices = {"cause": causes, "tag": set(self.folder.summary()["by_tag"]), "tool": set(filters.tool)}
        if filters.tool and self.folder.snapshot.conversations:
            choices["tool"] = set(self.folder.snapshot.tools)
        for noun, known in choices.items():
            if unknown := [name for name in getattr(filters, noun) if name not in known]:
                raise InputError(f"{self.folder.path}: has no {noun} '{unknown[0]}'. {suggest(unknown[0], known)}")
        return (result for result in self.results() if self._passes(result, filters))

    def _passes(self, result: Result, filters: InspectSettings) -> bool:
        # Asked for together, a cause and a tool must be those of one failure.
        failures = [f for f in result.failures if not filters.tool or f.tool in filters.tool]
        causes = {name for f in failures for name in (f.cause, FAMILIES.get(f.cause))}
        facets = (
            (filters.outcome, {*outcomes_of(result), "all"}),
            (filters.cause, causes),
            (filters.tool, tools_concerned(result)),
            (filters.tag, set(self.task(result.conversation).tags if filters.tag else ())),
        )
        return all(not wanted or not present.isdisjoint(wanted) for wanted, present in facets)

    def named(self, name: str) -> list[Result]:
        """The attempt with this id, or every attempt at the conversation with this name."""
        found = [result for result in self.results() if name in (str(result.id), result.conversation)]
        if not found:
            hint = suggest(name, {attempt.conversation for attempt in self.folder.snapshot.attempts})
            raise InputError(f"{self.folder.path}: has no conversation or attempt '{name}'. {hint}")
        return [result for result in found if str(result.id) == name] or found

    def rerun_arguments(self) -> str | None:
        """The arguments that play one item again, less its name. None for what was played elsewhere."""
        recorded = self.manifest.conditions | self.manifest.settings
        is_from_outside = "predictions" in recorded or self.folder.snapshot.logs or self.manifest.command == "mcp"
        if is_from_outside or "audit_seed" in recorded:
            return None
        is_rows, ours = self.folder.snapshot.rows, Prompting().recorded(self.folder.snapshot.conversations.values())
        if recorded.get("system_prompt") == ours["system_prompt"]:
            recorded = recorded | {"system_prompt": None}
        words = ["decide", *filter(None, [recorded["rows"]])] if is_rows else ["evaluate"]
        for name, declared in (DecideSettings if is_rows else EvaluateSettings).declared().items():
            if name not in _NOT_RERUN and (given := recorded.get(name, declared.default)) != declared.default:
                words += [f"--{declared.flag}", *([] if given is True else [text.value(given)])]
        words += [word for path in recorded.get("plugins", ()) for word in ("--plugins", path)]
        words += [word for name in recorded.get("headers", ()) for word in ("--header", f"{name}: VALUE")]
        return shlex.join([*words, "--row" if is_rows else "--conversation"])
