"""Finds, loads and selects the conversations of a run."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tooltalk_sim.datasets.folder import EVERY_SUBSET, VARIANT_MARK, built_in_folder, load_folder, parsed_variants
from tooltalk_sim.datasets.loading import LoadedConversation, run_references
from tooltalk_sim.datasets.parsed import Dataset, ParsedConversation
from tooltalk_sim.datasets.stress import Stress, stressed
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import Attempt
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.scoring.text.consistency import self_contradictions
from tooltalk_sim.tooltalk.loader import find_databases, load_tooltalk
from tooltalk_sim.world.plugins import Toolbox, load_toolbox

OVERLAYS = ("stress", "stress_seed", "variants", "variant_seed")
"""The settings that lay something over the conversations as they are written."""


@dataclass(frozen=True)
class Selection:
    dataset: Path | None = None
    database: Path | None = None
    plugins: Sequence[Path] = ()
    subset: str | None = None
    conversation: Sequence[str] = ()
    limit: int | None = None
    tools: Literal["used", "plugins", "all"] = "all"
    stress: Stress | None = None
    stress_seed: int = 0
    variants: int | None = None
    variant_seed: int = 0

    @property
    def effective_subset(self) -> str:
        return (self.subset or (EVERY_SUBSET if self.dataset or self.conversation else "hard")).casefold()

    def settings(self) -> Json:
        chosen = {"subset": self.effective_subset, "conversation": sorted(set(self.conversation)), "limit": self.limit}
        stress = {"stress": self.stress, "stress_seed": self.stress_seed} if self.stress else {}
        variants = {"variants": self.variants, "variant_seed": self.variant_seed} if self.variants else {}
        return {**chosen, "tools": self.tools, **stress, **variants}

    def paths(self) -> Json:
        folders = {"dataset": self.dataset and str(self.dataset), "database": self.database and str(self.database)}
        return folders | {"plugins": list(map(str, self.plugins))}


@dataclass(frozen=True)
class Data:
    conversations: dict[str, LoadedConversation]
    world: Json
    toolbox: Toolbox

    def snapshot(self, attempts: Sequence[Attempt]) -> Snapshot:
        names = {attempt.conversation for attempt in attempts}
        conversations = {name: loaded.conversation for name, loaded in self.conversations.items() if name in names}
        offered = {tool for conversation in conversations.values() for tool in conversation.tools}
        return Snapshot(
            tools={name: spec for name, spec in self.toolbox.specs.items() if name in offered},
            world=self.world,
            conversations=conversations,
            attempts=tuple(attempts),
        )


def load_data(selection: Selection) -> Data:
    toolbox = load_toolbox(selection.plugins)
    dataset = load_parsed(selection, toolbox)
    conversations = dataset.conversations
    loaded = {
        parsed.name: run_references(_offering(parsed, selection.tools, toolbox), toolbox) for parsed in conversations
    }
    # The built-in conversations and the overlay are checked by the audit, not on every run.
    for parsed in (parsed for parsed in conversations if selection.dataset and not parsed.published):
        for problem in self_contradictions(loaded[parsed.name].conversation, toolbox.specs):
            raise InputError(f"{parsed.file}: {problem}. Mend one of them, and quote an item that holds a comma.")
    if stress := selection.stress:
        loaded = {name: stressed(loaded, stress, selection.stress_seed) for name, loaded in loaded.items()}
    return Data(loaded, dataset.world, toolbox)


def load_parsed(selection: Selection, toolbox: Toolbox) -> Dataset:
    dataset = _load(selection, toolbox)
    if not selection.variants:
        return replace(dataset, conversations=_chosen(dataset.conversations, selection))
    sources = [re.sub(f"{VARIANT_MARK}[0-9]+$", "", name) for name in selection.conversation]
    originals = _chosen(dataset.conversations, replace(selection, conversation=sources))
    root, position = selection.dataset or built_in_folder(), {parsed.name: n for n, parsed in enumerate(originals)}
    conversations = [*originals, *parsed_variants(root, originals, toolbox, selection.variants, selection.variant_seed)]
    conversations.sort(key=lambda parsed: position[parsed.source or parsed.name])
    # Naming an original selects its variants too.
    wanted = [
        *selection.conversation,
        *(parsed.name for parsed in conversations if parsed.source in selection.conversation),
    ]
    return replace(dataset, conversations=_chosen(conversations, replace(selection, conversation=wanted, limit=None)))


def _load(selection: Selection, toolbox: Toolbox) -> Dataset:
    root = selection.dataset or built_in_folder()
    try:
        root.stat()
        if databases := selection.database or find_databases(root):
            return load_tooltalk(root, databases, selection.effective_subset, toolbox)
        return load_folder(root, selection.effective_subset, toolbox)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror}). Check the path.") from None


def _chosen(conversations: Sequence[ParsedConversation], selection: Selection) -> list[ParsedConversation]:
    by_name: dict[str, ParsedConversation] = {}
    for parsed in conversations:
        if (first := by_name.setdefault(parsed.name, parsed)) is not parsed:
            raise InputError(f"{parsed.file}: has the same name as {first.file}. Rename one of the files.")
    wanted = wanted_names(selection.conversation, selection.effective_subset, by_name)
    return [parsed for parsed in conversations if parsed.name in wanted][: selection.limit]


def wanted_names(asked_for: Sequence[str], subset: str, names: Collection[str]) -> set[str]:
    for name in asked_for:
        if name not in names:
            raise InputError(f"The subset '{subset}' has no conversation '{name}'. {suggest(name, names)}")
    return set(asked_for or names)


def _offering(parsed: ParsedConversation, tools: str, toolbox: Toolbox) -> ParsedConversation:
    if tools == "all":
        return parsed
    calls = (call for turn in parsed.turns for call in (*turn.calls, *(turn.scored_as or ())))
    used = {form.name for call in calls for form in (call, *call.alternatives)}
    used |= set(parsed.featured).intersection(parsed.tools)
    if tools == "plugins":
        used = set(toolbox.names_in([*(toolbox.specs[name].plugin for name in used), *parsed.featured_plugins]))
    return replace(parsed, tools=[name for name in parsed.tools if name in used])
