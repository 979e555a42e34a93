"""Keeps files between runs, each named after its checksum so that damage shows before it is loaded."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CACHE_VARIABLE = "TOOLTALK_SIM_CACHE"


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).expanduser().absolute()
    return user_cache_path("tooltalk-sim", appauthor=False, opinion=False).absolute()


@dataclass(frozen=True)
class CachedFile:
    folder: Path
    name: str
    suffix: str

    def copies(self) -> list[Path]:
        return list(self.folder.glob(f"{self.name}.*{self.suffix}"))

    def intact(self) -> Path | None:
        return next((path for path in self.copies() if path == self._named_by_content(path)), None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock

        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / f"{self.name}.lock"):
            yield

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A path to write, under the lock. Its name is fixed, so what a killed run left is overwritten."""
        path = self.folder / f"{self.name}.partial"
        try:
            yield path
        finally:
            path.unlink(missing_ok=True)

    def publish(self, draft: Path) -> Path:
        published = draft.replace(self._named_by_content(draft))
        for older in set(self.copies()) - {published}:
            older.unlink()
        return published

    def _named_by_content(self, path: Path) -> Path:
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        return self.folder / f"{self.name}.{checksum}{self.suffix}"
