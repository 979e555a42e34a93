"""Writes generated drafts to the output folder, and never overwrites a file or writes outside it."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path

from tooltalk_sim.datasets.folder import conversation_files, world_files
from tooltalk_sim.errors import InputError, RunAbortedError

_WORLD = "world"
_LONGEST_NAME = 48


class OutFolder:
    def __init__(self, path: Path, dataset: Path) -> None:
        """Make the folder, such that what is in it loads against the world of `dataset`."""
        self.path = path
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._share_world(dataset)
            self.files = list(conversation_files(path))
        except OSError as error:
            raise InputError(f"{path}: cannot be used as a folder ({error.strerror}). Choose another --out.") from None

    def _share_world(self, dataset: Path) -> None:
        wanted, found, here = world_files(dataset), world_files(self.path), self.path.resolve()
        if [file.read_bytes() for file in wanted] == [file.read_bytes() for file in found]:
            return
        if any(file.resolve().is_relative_to(here) for file in found) or conversation_files(self.path):
            raise InputError(f"{self.path}: has another world than {dataset}. Choose another --out, or --dataset.")
        if here.is_relative_to(dataset.resolve()):
            raise InputError(f"{self.path}: is too deep to share the world of {dataset}. Choose one beside that world.")
        (self.path / _WORLD).mkdir(exist_ok=True)
        for number, file in enumerate(wanted, 1):
            # Numbered, since a later file's records replace an earlier one's.
            with (self.path / _WORLD / f"{number:03}-{file.name}").open("xb") as copy:
                copy.write(file.read_bytes())

    def add(self, title: str, text: str, taken: Iterable[str]) -> Path:
        """Write a draft under a name that is made from `title`, and that no other conversation has."""
        used, stem = {_WORLD, *map(str.casefold, taken)}, _plain_name(title)
        names = (name for name in chain([stem], (f"{stem}-{n}" for n in count(2))) if name not in used)
        while True:
            path = self.path / f"{next(names)}.yaml"
            try:
                with path.open("xb") as file:
                    file.write(text.encode())
            except FileExistsError:
                continue
            except OSError as error:
                raise RunAbortedError(f"{path} cannot be written ({error.strerror}). Make room.") from None
            return path


def _plain_name(title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_NAME].strip("-") or "draft"
