"""Loads a dataset folder: a world, and conversation files whose folders are the subsets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from tooltalk_sim.datasets.conversation_file import known_plugins, read_conversation
from tooltalk_sim.datasets.parsed import Dataset, ParsedConversation
from tooltalk_sim.datasets.world_file import add_records, dump_records
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.files import Document
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.state import State

EVERY_SUBSET = "all"
VARIANT_MARK = "~"
_WORLD = "world"
_DRAFTS = "drafts"


def built_in_folder() -> Path:
    return Path(str(files("tooltalk_conversations")))


def files_under(path: Path, *suffixes: str) -> list[Path]:
    """The file itself, or those in the folder, passing over what editors and archivers leave behind."""
    if path.is_file():
        return [path] if path.suffix.lower() in suffixes else []
    inside = (child for child in sorted(path.iterdir()) if not child.name.startswith((".", "~$", "__")))
    return [file for child in inside if child.exists() for file in files_under(child, *suffixes)]


def in_subset(subsets: dict[Path, str], subset: str, root: Path) -> dict[Path, str]:
    chosen = {path: name for path, name in subsets.items() if subset.casefold() in (EVERY_SUBSET, name)}
    if not chosen:
        known = {EVERY_SUBSET, *filter(None, subsets.values())}
        raise InputError(f"{root}: has no subset '{subset}'. {suggest(subset, known)}")
    return chosen


def conversation_files(root: Path) -> dict[Path, str]:
    """Each with its subset."""
    worlds = _worlds_in(root)
    return {
        path: parts[0].casefold() if len(parts := path.relative_to(root).parts) > 1 else ""
        for path in files_under(root, ".yaml", ".yml")
        if not any(path.is_relative_to(world) for world in worlds)
    }


def files_in(root: Path, subset: str) -> dict[Path, str]:
    if not (subsets := conversation_files(root)):
        raise InputError(
            f"{root}: holds no conversations. Give a folder of .yaml conversation files, "
            "or the `data` folder of a ToolTalk clone."
        )
    return in_subset(subsets, subset, root)


def load_folder(root: Path, subset: str, toolbox: Toolbox) -> Dataset:
    chosen = files_in(root, subset)
    state, plugins = build_world(list(map(read_yaml, world_files(root))), toolbox)
    conversations = [read_conversation(read_yaml(path), name, state, plugins, toolbox) for path, name in chosen.items()]
    return Dataset(conversations, dump_records(state))


def parsed_variants(
    root: Path, conversations: Sequence[ParsedConversation], toolbox: Toolbox, count: int, seed: int
) -> Iterator[ParsedConversation]:
    """Of those conversations that opt in."""
    from tooltalk_sim.datasets.variants import opts_in, variants

    worlds = list(map(read_yaml, world_files(root)))
    originals = {str(parsed.file): parsed for parsed in conversations if not parsed.published}
    documents = [document for file in originals if opts_in(worlds, document := read_yaml(Path(file)))]
    if not documents:
        raise InputError(f"{root}: none of these conversations says what may vary. Add `vary`, or drop --variants.")
    built: dict[int, tuple[object, State, Sequence[str]]] = {}
    for variant in variants(worlds, documents, count, seed):
        if id(variant.worlds) not in built:
            built[id(variant.worlds)] = variant.worlds, *build_world(variant.worlds, toolbox)
        original, (_, state, plugins) = originals[variant.source.origin], built[id(variant.worlds)]
        parsed = read_conversation(variant.conversation, original.subset, state, plugins, toolbox)
        yield replace(parsed, name=f"{original.name}{VARIANT_MARK}{variant.number}", source=original.name)


def _worlds_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return [path for path in sorted(folder.iterdir()) if path.stem.casefold() == _WORLD]


def world_files(root: Path) -> list[Path]:
    """Of the nearest world: the dataset's, that of the dataset which `root` is part of, or the built-in one."""
    folder = root if root.is_dir() else root.parent
    candidates = (
        [file for world in _worlds_in(home) for file in files_under(world, ".yaml", ".yml")]
        for home in (folder, folder.resolve().parent, built_in_folder())
    )
    return next(filter(None, candidates), [])


def usual_drafts_folder(dataset: Path | None) -> Path:
    """In the dataset, or beside it if it is a subset that borrows its parent's world."""
    if dataset is None:
        return Path(_DRAFTS)
    home = dataset if dataset.is_dir() else dataset.parent
    is_subset = not any(file.is_relative_to(own) for file in world_files(home) for own in (home, built_in_folder()))
    return (home.resolve().parent if is_subset else home) / _DRAFTS


def build_world(documents: Sequence[Document], toolbox: Toolbox) -> tuple[State, Sequence[str]]:
    """The records, and the plugins that are offered where a conversation names none."""
    state, plugins = State(), toolbox.own or toolbox.plugins
    for document in documents:
        if not isinstance(document.data or {}, dict):
            raise document.error((), "a world file must map table names to records.")
        tables = {name.casefold(): content for name, content in (document.data or {}).items()}
        tables.pop("vary", None)
        if names := tables.pop("plugins", None):
            listed = names if isinstance(names, list) else [names]
            plugins = [*known_plugins([str(name) for name in listed], toolbox, document), *toolbox.own]
        add_records(state, tables, toolbox, document)
    return state, plugins
