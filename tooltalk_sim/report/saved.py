"""Opens a saved run for reading, with no model and no plugin."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import get_args

from tooltalk_sim.agents.providers.settings import RequestSettings
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.rows import RowConversations, RowFile
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.play.prompting import INSTRUCTIONS
from tooltalk_sim.report import text
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring.results import FAMILIES, Cause, Result

OUTCOME_NAMES = {True: "passed", False: "failed", None: "unmeasured"}

# Each setting that is also a flag of `evaluate`, with the value that needs no flag.
_FLAG_DEFAULTS = {
    "dataset": None,
    "database": None,
    "against": None,
    "base_url": None,
    "api_key_env": None,
    **asdict(RequestSettings(model="")),
    "system_prompt": INSTRUCTIONS,
    "no_tool_docs": False,
    "tool_docs": None,
    "mode": "replay",
    "user_model": None,
    "user_base_url": None,
    "tools": "all",
    "max_calls": 25,
    "stress": None,
    "stress_seed": 0,
    "variants": None,
    "variant_seed": 0,
    "scoring": "strict",
    "as_published": False,
    "judge_model": None,
    "judge_base_url": None,
}


@dataclass(frozen=True)
class Filters:
    outcome: Sequence[str] = ()
    cause: Sequence[str] = ()
    tool: Sequence[str] = ()
    tag: Sequence[str] = ()


def tools_concerned(result: Result) -> set[str]:
    """The tools that its failures are about or, if it has none, that it needed."""
    if result.failures:
        return {failure.tool for failure in result.failures if failure.tool}
    return {reference.name for turn in result.turns for reference in turn.references}


class SavedRun:
    def __init__(self, folder: RunFolder) -> None:
        self.folder, self.manifest = folder, folder.manifest

    @cached_property
    def rows(self) -> RowFile | None:
        """For a run of `decide`."""
        return self.folder.rows() if self.folder.snapshot.rows else None

    @cached_property
    def conversations(self) -> Mapping[str, Conversation]:
        """With the references that the run was scored against."""
        if self.rows is not None:
            return RowConversations(self.rows)
        return self.folder.snapshot.as_scored(self.manifest.settings)

    def results(self) -> Iterator[Result]:
        return self.folder.results(Result)

    def filtered(self, filters: Filters) -> Iterator[Result]:
        causes = {*get_args(Cause), *FAMILIES.values()}
        choices = {"cause": causes, "tag": set(self.folder.summary()["by_tag"]), "tool": set(filters.tool)}
        if filters.tool and self.rows is None:
            choices["tool"] = set(self.folder.snapshot.tools)
        for noun, known in choices.items():
            if unknown := [name for name in getattr(filters, noun) if name not in known]:
                raise InputError(f"{self.folder.path}: has no {noun} '{unknown[0]}'. {suggest(unknown[0], known)}")
        return (result for result in self.results() if self._passes(result, filters))

    def _passes(self, result: Result, filters: Filters) -> bool:
        causes = {name for f in result.failures for name in (f.cause, FAMILIES.get(f.cause))}
        facets = (
            (filters.outcome, {OUTCOME_NAMES[result.success], "all"}),
            (filters.cause, causes),
            (filters.tool, tools_concerned(result)),
            (filters.tag, set(self.conversations[result.conversation].tags if filters.tag else ())),
        )
        return all(not wanted or not present.isdisjoint(wanted) for wanted, present in facets)

    def named(self, name: str) -> list[Result]:
        """The attempt with this id, or every attempt at the conversation with this name."""
        found = [result for result in self.results() if name in (str(result.id), result.conversation)]
        if not found:
            hint = suggest(name, self.conversations)
            raise InputError(f"{self.folder.path}: has no conversation or attempt '{name}'. {hint}")
        return [result for result in found if str(result.id) == name] or found

    def rerun_arguments(self) -> str | None:
        """The arguments that play one item again, less its name. None for predictions made elsewhere."""
        recorded = self.manifest.conditions | self.manifest.settings
        if "predictions" in recorded or "audit_seed" in recorded:
            return None
        words = ["evaluate"] if self.rows is None else ["decide", *filter(None, [recorded["rows"]])]
        for name, default in _FLAG_DEFAULTS.items():
            if (given := recorded.get(name, default)) != default:
                words += [f"--{name.replace('_', '-')}", *([] if given is True else [text.value(given)])]
        words += [word for path in recorded.get("plugins", ()) for word in ("--plugins", path)]
        words += [word for name in recorded.get("headers", ()) for word in ("--header", f"{name}: VALUE")]
        return shlex.join([*words, "--conversation" if self.rows is None else "--row"])
