"""Finds the dataset that a file belongs to, and loads it once."""

import re
from functools import cache
from pathlib import Path

from tooltalk_sim.datasets.folder import conversation_files, has_a_world, is_conversation
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.errors import InputError
from tooltalk_sim.pytest_plugin.playing import PlayedRun
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.tooltalk.loader import find_databases

_YAML = (".yaml", ".yml")
_KEY_OF_A_CONVERSATION = re.compile(rb"""(^|[{,]\s*)["']?(turns|now)["']?\s*:""", re.MULTILINE)


class Dataset:
    def __init__(self, root: Path, settings: EvaluateSettings) -> None:
        self.root, self.settings = root, settings.replace(dataset=root)
        self.run: PlayedRun | str | None = None
        self._by_file: dict[str, list[Conversation]] | None = None

    def conversations_in(self, file: Path) -> list[Conversation]:
        """With their variants. A mistake in the dataset is raised for the first file only."""
        if self._by_file is None:
            self._by_file = {}
            # Collecting tests must leave real data alone.
            listed = load_data(self.settings.replace(touches_nothing=True, real_calls=None))
            for conversation in (loaded.conversation for loaded in listed.conversations.values()):
                self._by_file.setdefault(conversation.source or conversation.name, []).append(conversation)
        return self._by_file.get(file.stem, [])


class Datasets:
    def __init__(self, settings: EvaluateSettings, top: Path) -> None:
        self._top = top
        self._at = cache(lambda root: Dataset(root, settings))
        self._root_above, self._files_in = cache(self._find_root), cache(conversation_files)

    def holding(self, file: Path) -> Dataset | None:
        if file.suffix.lower() not in (*_YAML, ".json"):
            return None
        if file.suffix.lower() == ".json" and (databases := find_databases(file)):
            folder = file.resolve().parent
            if folder.parent == databases.parent and folder != databases and any(databases.glob("*.json")):
                return self._at(databases.parent)
        root: Path | None = file.parent
        try:
            root = self._root_above(file.parent)
            return self._at(root) if root and file in self._files_in(root) else None
        except InputError:
            return self._at(root)  # Loading it reports the mistake.

    def _find_root(self, folder: Path) -> Path | None:
        """The nearest folder with a world. With none, the folder is a dataset if it holds any conversation."""
        for place in (folder, folder.parent, *(above for above in folder.parents if above.is_relative_to(self._top))):
            if has_a_world(place):
                return place
        return folder if any(map(_looks_like_a_conversation, folder.iterdir())) else None


def _looks_like_a_conversation(path: Path) -> bool:
    """A loose test, so that one with a mistake in it is reported and not passed over."""
    if not path.is_file():
        return False
    if path.suffix.lower() == ".json":
        return is_conversation(path)
    # Without its zero bytes and its mark, UTF-16 reads as ASCII does.
    text = (
        path.read_bytes().replace(b"\0", b"").lstrip(b"\xff\xfe\xef\xbb\xbf") if path.suffix.lower() in _YAML else b""
    )
    return bool(_KEY_OF_A_CONVERSATION.search(text))
