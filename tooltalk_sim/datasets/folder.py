"""Loads a dataset folder: a world, and conversation files whose folders are the subsets."""

import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from itertools import islice
from pathlib import Path

from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.world_file import WORLD_KEYS, DatasetWorld, build_world
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.files import MAX_FILE_BYTES, read_lines, read_text
from tooltalk_sim.settings.groups import EVERY_SUBSET, EXPERT, DataSource
from tooltalk_sim.tree import entry
from tooltalk_sim.world.plugins import Toolbox, load_toolbox

VARIANT_MARK = "~"
_WORLD = "world"
_DRAFTS = "drafts"
_LEFT_BEHIND = (".", "~$", "__")
_SUFFIXES = (".yaml", ".yml", ".json")
_MOST_LINES_SEARCHED = 100_000


def built_in_folder() -> Path:
    return Path(str(files("tooltalk_conversations")))


def files_under(path: Path, *suffixes: str) -> list[Path]:
    """The file itself, or those in the folder, passing over what editors and archivers leave behind."""
    if os.path.lexists(path) and not path.is_dir():
        return [path] if path.suffix.lower() in suffixes else []
    inside = (child for child in sorted(path.iterdir()) if not child.name.startswith(_LEFT_BEHIND))
    return [file for child in inside for file in files_under(child, *suffixes)]


def in_subset(subsets: dict[Path, str], subset: str, root: Path) -> dict[Path, str]:
    chosen = {path: name for path, name in subsets.items() if subset.casefold() in (EVERY_SUBSET, name)}
    if not chosen:
        known = {EVERY_SUBSET, *filter(None, subsets.values()), *subsets_apart(root)}
        if root == built_in_folder():
            if subset.casefold() == EXPERT:
                raise InputError(f"The subset '{EXPERT}' is generated, and has no files. To test it, use `audit`.")
            known.add(EXPERT)
        raise InputError(f"{root}: has no subset '{subset}'. {suggest(subset, known)}")
    return chosen


def subsets_apart(root: Path) -> dict[str, Path]:
    """The subsets that have a world of their own. A run has one world, so they are no part of `all`."""
    folders = sorted(root.iterdir()) if root.is_dir() else []
    return {
        folder.name.casefold(): folder
        for folder in folders
        if folder.stem.casefold() != _WORLD and not folder.name.startswith(_LEFT_BEHIND) and has_a_world(folder)
    }


def has_a_world(subset: Path) -> bool:
    """A conversation may be named `world` too."""
    return any(not re.search(r"(?im)^turns\s*:", read_text(file)) for file in _own_world_files(subset))


def home_of(root: Path, subset: str) -> Path:
    """The folder that holds this subset's world and conversations."""
    return subsets_apart(root).get(subset.casefold(), root)


def subset_holding(root: Path, subset: str, names: Collection[str]) -> str:
    """`subset`, unless that is `all` and the named conversations are those of a subset apart."""
    if subset != EVERY_SUBSET or not names or not (apart := subsets_apart(root)):
        return subset
    homes = (*apart.items(), (EVERY_SUBSET, root))
    holder = {path.stem: each for each, home in homes for path in conversation_files(home)}
    found = {holder[source]: name for name in names if (source := name.split(VARIANT_MARK)[0]) in holder}
    if len(found) > 1:
        first, second, *_ = found.values()
        raise InputError(f"'{first}' and '{second}' take place in different worlds. Give each world a run of its own.")
    return next(iter(found), subset)


def conversation_files(root: Path) -> dict[Path, str]:
    """Those that share the dataset's world, each with its subset."""
    others = [*_worlds_in(root), *subsets_apart(root).values()]
    return {
        path: parts[0].casefold() if len(parts := path.relative_to(root).parts) > 1 else ""
        for path in files_under(root, *_SUFFIXES)
        if not any(path.is_relative_to(other) for other in others) and is_conversation(path)
    }


def is_conversation(path: Path) -> bool:
    """JSON files of other kinds may lie in a dataset, as runs and their reports do."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in _SUFFIXES and not _is_openapi(path)
    if not mentions_key(path, "turns") or path.with_name("journal.jsonl").exists():
        return False
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError):
        return mentions_key(path, "now")
    return isinstance(entry(data, "turns"), list) and entry(data, "conversation") is None


def _is_openapi(path: Path) -> bool:
    """A back end's document may lie beside the world file that names it."""
    with suppress(OSError), path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES)
        return b"openapi:" in content and bool(re.search(rb"(?m)^(\xef\xbb\xbf)?openapi:", content))
    return False


def passed_over(root: Path, toolbox: Toolbox) -> Iterator[tuple[Path, str]]:
    """The files that are not read although they may have been meant to be, each with the reason."""
    worlds = world_files(root)
    for path in sorted(set(worlds).difference(world_files(root, toolbox))):
        yield path, "is not read, since it names no table or key of a world. Move it away, or mend its keys."
    for path in files_under(root, ".txt", ".json", ".jsonl"):
        suffix = path.suffix.lower()
        if suffix == ".txt" and Path(path.stem).suffix.lower() in _SUFFIXES:
            yield path, "is not read. If an editor added .txt to its name, remove that."
        elif suffix != ".txt" and path not in worlds and not path.with_name("journal.jsonl").exists():
            is_read = suffix == ".json" and is_conversation(path)
            if not is_read and mentions_key(path, "turns") and mentions_key(path, "now"):
                yield path, "is not read. Give each conversation a .yaml or .json file of its own."


def mentions_key(path: Path, *keys: str) -> bool:
    """Whether one of these keys appears near the start of a file that may be JSON."""
    pattern = rf'(?i)"({"|".join(map(re.escape, keys))})"\s*:'
    with suppress(InputError):
        lines = islice(read_lines(path), _MOST_LINES_SEARCHED)
        return any(re.search(pattern, line) for line, _ in lines)
    return False


def files_in(root: Path, subset: str) -> dict[Path, str]:
    home = home_of(root, subset)
    if not (subsets := conversation_files(home)) and not (home == root and subsets_apart(root)):
        raise InputError(
            f"{home}: holds no conversations. Give a folder of .yaml conversation files, "
            "or the `data` folder of a ToolTalk clone."
        )
    return in_subset(subsets, subset, root) if home == root else dict.fromkeys(subsets, subset.casefold())


def read_world(root: Path, toolbox: Toolbox) -> DatasetWorld:
    return build_world(list(map(read_yaml, world_files(root, toolbox))), toolbox)


def toolbox_of(settings: DataSource) -> Toolbox:
    """The plugins' tools or, where the dataset's world has a back end, that one's."""
    if settings.dataset and not settings.dataset.exists():
        raise InputError(f"{settings.dataset}: does not exist. Check the path.")
    toolbox = load_toolbox(settings)
    return read_world(settings.dataset, toolbox).toolbox if settings.dataset else toolbox


def load_folder(root: Path, subset: str, toolbox: Toolbox, only: Collection[str] = ()) -> list[ParsedConversation]:
    """If `only` has a name that no file has, all are read, so that the nearest can be suggested."""
    chosen, world = files_in(root, subset), read_world(home_of(root, subset), toolbox)
    if (sources := {name.split(VARIANT_MARK)[0] for name in only}) and sources <= {path.stem for path in chosen}:
        chosen = {path: name for path, name in chosen.items() if path.stem in sources}
    return [read_conversation(read_yaml(path), name, world) for path, name in chosen.items()]


def parsed_variants(
    root: Path, conversations: Sequence[ParsedConversation], toolbox: Toolbox, count: int, seed: int
) -> Iterator[ParsedConversation]:
    """Of those conversations that opt in."""
    from tooltalk_sim.datasets.variants import opts_in, variants

    worlds = list(map(read_yaml, world_files(root, toolbox)))
    originals = {str(parsed.file): parsed for parsed in conversations if not parsed.published}
    documents = [document for file in originals if opts_in(worlds, document := read_yaml(Path(file)))]
    if not documents:
        raise InputError(f"{root}: none of these conversations says what may vary. Add `vary`, or drop --variants.")
    built: dict[int, tuple[object, DatasetWorld]] = {}
    for variant in variants(worlds, documents, count, seed):
        if id(variant.worlds) not in built:
            built[id(variant.worlds)] = variant.worlds, build_world(variant.worlds, toolbox)
        original, (_, world) = originals[variant.source.origin], built[id(variant.worlds)]
        parsed = read_conversation(variant.conversation, original.subset, world)
        yield replace(parsed, name=f"{original.name}{VARIANT_MARK}{variant.number}", source=original.name)


def _worlds_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return []
    return [path for path in sorted(folder.iterdir()) if path.stem.casefold() == _WORLD]


def _own_world_files(folder: Path) -> list[Path]:
    return [file for world in _worlds_in(folder) for file in files_under(world, *_SUFFIXES)]


def _has_a_key(path: Path, keys: Sequence[str]) -> bool:
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError, InputError):
        return mentions_key(path, *keys)
    return isinstance(data, dict) and any(key.casefold() in keys for key in data)


def _without_strays(paths: list[Path], toolbox: Toolbox) -> list[Path]:
    """A back end's tables are not known before it starts, so beside one every file is read."""
    keys = (*WORLD_KEYS, *toolbox.tables)
    kept = [path for path in paths if path.suffix.lower() != ".json" or _has_a_key(path, keys)]
    return paths if kept == paths or any(entry(read_yaml(path).data, "backend") for path in kept) else kept


def world_files(root: Path, toolbox: Toolbox | None = None) -> list[Path]:
    """Of the nearest world: the dataset's, that of the dataset which `root` is part of, or the built-in one.

    Given the tools, it leaves out JSON files that have nothing to do with them.
    """
    folder = root if root.is_dir() else root.parent
    candidates = map(_own_world_files, (folder, folder.resolve().parent, built_in_folder()))
    return next(filter(None, (_without_strays(each, toolbox) if toolbox else each for each in candidates)), [])


def usual_drafts_folder(dataset: Path | None) -> Path:
    """In the dataset, or beside it if it is a subset that borrows its parent's world."""
    if dataset is None:
        return Path(_DRAFTS)
    home = dataset if dataset.is_dir() else dataset.parent
    is_subset = not any(file.is_relative_to(own) for file in world_files(home) for own in (home, built_in_folder()))
    return (home.resolve().parent if is_subset else home) / _DRAFTS
