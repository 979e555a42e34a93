"""Finds the dataset that a file belongs to, and loads it once."""

import re
from functools import cache
from pathlib import Path

from tooltalk_sim.datasets.folder import conversation_files, own_world_files
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.pytest_plugin.playing import PlayedRun
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.tooltalk.loader import find_databases

_YAML = (".yaml", ".yml")
_KEY_OF_A_CONVERSATION = re.compile(rb"""(^|[{,]\s*|\xef\xbb\xbf)["']?(turns|now)["']?\s*:""", re.MULTILINE)


class Dataset:
    def __init__(self, root: Path, settings: EvaluateSettings) -> None:
        self.root, self.settings = root, settings.replace(dataset=root)
        self.run: PlayedRun | str | None = None
        self._by_file: dict[str, list[Conversation]] | None = None

    def conversations_in(self, file: Path) -> list[Conversation]:
        """With their variants. A mistake in the dataset is raised for the first file only."""
        if self._by_file is None:
            self._by_file = {}
            for conversation in (loaded.conversation for loaded in load_data(self.settings).conversations.values()):
                self._by_file.setdefault(conversation.source or conversation.name, []).append(conversation)
        return self._by_file.get(file.stem, [])


class Datasets:
    def __init__(self, settings: EvaluateSettings, top: Path) -> None:
        self._top = top
        self._at = cache(lambda root: Dataset(root, settings))
        self._root_above, self._files_in = cache(self._find_root), cache(conversation_files)

    def holding(self, file: Path) -> Dataset | None:
        if file.suffix.lower() in _YAML and (root := self._root_above(file.parent)):
            return self._at(root) if file in self._files_in(root) else None
        if file.suffix.lower() == ".json" and (databases := find_databases(file)):
            folder = file.resolve().parent
            if folder.parent == databases.parent and folder != databases and any(databases.glob("*.json")):
                return self._at(databases.parent)
        return None

    def _find_root(self, folder: Path) -> Path | None:
        """The nearest folder with a world. With none, the folder is a dataset if it holds any conversation."""
        for place in (folder, folder.parent, *(above for above in folder.parents if above.is_relative_to(self._top))):
            if own_world_files(place):
                return place
        files = (path for path in folder.iterdir() if path.suffix.lower() in _YAML and path.is_file())
        # Without its zero bytes, UTF-16 reads as ASCII does.
        texts = (path.read_bytes().replace(b"\0", b"").lstrip(b"\xff\xfe") for path in files)
        return folder if any(map(_KEY_OF_A_CONVERSATION.search, texts)) else None
