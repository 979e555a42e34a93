"""Finds, loads and selects the conversations of a run."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from pydantic_core import to_jsonable_python

from tooltalk_sim.datasets.folder import (
    VARIANT_MARK,
    built_in_folder,
    home_of,
    load_folder,
    parsed_variants,
    passed_over,
    subset_holding,
)
from tooltalk_sim.datasets.generated import generator, load_generated
from tooltalk_sim.datasets.loading import LoadedConversation, run_references
from tooltalk_sim.datasets.outside import suspects
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.stress import stressed
from tooltalk_sim.datasets.world_file import DatasetWorld, dump_records
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.entries import Attempt
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.settings.base import Settings
from tooltalk_sim.settings.groups import EVERY_SUBSET, EXPERT, Selection
from tooltalk_sim.tooltalk.loader import find_databases, load_tooltalk
from tooltalk_sim.world.plugins import Toolbox, load_toolbox

Parsed = list[ParsedConversation]
_PATHS = ("dataset", "database", "plugins", "tool_docs", "against")
OVERLAYS = ("stress", "stress_seed", "variants", "variant_seed")
"""The settings that lay something over the conversations as they are written."""


def recorded_selection(selection: Selection) -> Json:
    chosen: Json = {"subset": selection.effective_subset, "conversation": sorted(set(selection.conversation))}
    stress = {"stress": selection.stress, "stress_seed": selection.stress_seed} if selection.stress else {}
    variants = {"variants": selection.variants, "variant_seed": selection.variant_seed} if selection.variants else {}
    if selection.is_generated:
        chosen |= {"level": selection.level, "variant_seed": selection.variant_seed, "generator": generator().VERSION}
    return {**chosen, "limit": selection.limit, "tools": selection.tools, **stress, **variants}


def recorded_paths(settings: Settings) -> Json:
    return {name: to_jsonable_python(getattr(settings, name)) for name in _PATHS if hasattr(settings, name)}


@dataclass(frozen=True)
class Data:
    conversations: dict[str, LoadedConversation]
    world: Json
    toolbox: Toolbox
    warnings: Sequence[str] = ()
    unread: Sequence[str] = ()
    """A warning for each file that was passed over."""

    @property
    def has_own_tools(self) -> bool:
        offered = {name for loaded in self.conversations.values() for name in loaded.conversation.tools}
        return any(map(self.toolbox.is_users, offered))

    def attempts(self, trials: int) -> list[Attempt]:
        numbers = range(1, trials + 1)
        return [Attempt(id=f"{name}#{k}", conversation=name, trial=k) for name in self.conversations for k in numbers]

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


def read_selection(
    selection: Selection, toolbox: Toolbox, mentioned: Sequence[str] = ()
) -> tuple[Parsed, DatasetWorld]:
    """`all` holds no generated conversations but those that the selection names, or that are `mentioned`."""
    selection = _at_home(selection)
    if selection.level and not selection.is_generated:
        raise InputError(
            "--level is for the built-in expert subset. Give --subset expert with no --dataset, or drop it."
        )
    written = _generate(selection, toolbox) if selection.is_generated else _load(selection, toolbox)
    if selection.effective_subset == EVERY_SUBSET and not selection.dataset:
        written += load_generated([*selection.conversation, *mentioned], toolbox)
    return _with_variants(written, selection, toolbox), written[0].base


def _at_home(selection: Selection) -> Selection:
    root = selection.dataset or built_in_folder()
    return selection.replace(subset=subset_holding(root, selection.effective_subset, selection.conversation))


def load_data(selection: Selection, mentioned: Sequence[str] = ()) -> Data:
    root, selection = selection.dataset or built_in_folder(), _at_home(selection)
    toolbox = load_toolbox(selection)
    parsed, base = read_selection(selection, toolbox, mentioned)
    loaded = {each.name: run_references(_offering(each, selection.tools, base.toolbox)) for each in parsed}
    # The built-in conversations and the overlay are checked by the audit, not on every run.
    for each in (each for each in parsed if selection.dataset and not each.published):
        from tooltalk_sim.scoring.text.consistency import self_contradictions

        for problem in self_contradictions(loaded[each.name].conversation, base.toolbox.specs):
            raise InputError(f"{each.file}: {problem}. Mend one of them, and quote an item that holds a comma.")
    found = suspects(loaded.values(), repeat_lookups=False)
    for name in (each.tool for each in found if each.is_unrepeatable):
        base.toolbox.specs[name] = base.toolbox.specs[name].replace(is_unrepeatable=True)
    if stress := selection.stress:
        loaded = {name: stressed(each, stress, selection.stress_seed) for name, each in loaded.items()}
    warnings = [f"{each.tool} {each.message}" for each in found]
    skipped = passed_over(home_of(root, selection.effective_subset), toolbox) if selection.dataset else ()
    return Data(loaded, dump_records(base.state), base.toolbox, warnings, [f"{path}: {why}" for path, why in skipped])


def _with_variants(written: Parsed, selection: Selection, toolbox: Toolbox) -> Parsed:
    if not selection.variants:
        return _chosen(written, selection)
    sources = [re.sub(f"{VARIANT_MARK}[0-9]+$", "", name) for name in selection.conversation]
    originals = _chosen(written, selection.replace(conversation=sources))
    root = home_of(selection.dataset or built_in_folder(), selection.effective_subset)
    position = {each.name: n for n, each in enumerate(originals)}
    every = [*originals, *parsed_variants(root, originals, toolbox, selection.variants, selection.variant_seed)]
    every.sort(key=lambda each: position[each.source or each.name])
    # Naming an original selects its variants too.
    wanted = [*selection.conversation, *(each.name for each in every if each.source in selection.conversation)]
    return _chosen(every, selection.replace(conversation=wanted, limit=None))


def _generate(selection: Selection, toolbox: Toolbox) -> Parsed:
    if selection.variants:
        raise InputError(
            "Expert conversations have no variants. Drop --variants, and give --variant-seed for fresh ones."
        )
    names = generator().names(selection.level, selection.variant_seed)
    wanted_names([n for n in selection.conversation if not generator().family_and_level(n)], EXPERT, names)
    return list(load_generated(selection.conversation or names[: selection.limit], toolbox))


def _load(selection: Selection, toolbox: Toolbox) -> Parsed:
    root = selection.dataset or built_in_folder()
    try:
        root.stat()
        if databases := selection.database or find_databases(root):
            return load_tooltalk(root, databases, selection.effective_subset, toolbox)
        # A mistake in any of a user's files is reported, whichever conversations they ask for.
        return load_folder(
            root, selection.effective_subset, toolbox, () if selection.dataset else selection.conversation
        )
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror}). Check the path.") from None


def _chosen(conversations: Parsed, selection: Selection) -> Parsed:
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
