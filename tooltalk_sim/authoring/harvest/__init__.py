"""`harvest`: turns the logged turns that went wrong into draft conversations or decision rows."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import starmap
from pathlib import Path

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.authoring.harvest.folder import DraftFolder, SavedDraft
from tooltalk_sim.authoring.harvest.picking import troubles
from tooltalk_sim.authoring.harvest.rows import DraftRows
from tooltalk_sim.authoring.harvest.secrets import secrets_of, without_secrets
from tooltalk_sim.datasets.folder import built_in_folder, usual_drafts_folder, world_files
from tooltalk_sim.errors import InputError
from tooltalk_sim.settings.commands import HarvestSettings
from tooltalk_sim.settings.groups import WorldSettings
from tooltalk_sim.traces.dialogue import Flag
from tooltalk_sim.traces.logs import read_log
from tooltalk_sim.traces.turn_store import TurnStore

_MOST_SKIPS_KEPT = 10


@dataclass
class Skipped:
    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, problem: str) -> None:
        self.count += 1
        self.first += [problem] * (self.count <= _MOST_SKIPS_KEPT)


@dataclass(frozen=True)
class HarvestResult:
    out: Path
    as_rows: bool
    turns: int
    skipped: Skipped
    drafts: Iterator[SavedDraft]
    """Each is written when the iterator reaches it."""


@contextmanager
def harvested(settings: HarvestSettings) -> Iterator[HarvestResult]:
    """Every log is read before anything is written."""
    out, skipped = settings.out or usual_drafts_folder(settings.dataset), Skipped()
    as_rows = out.suffix.lower() == ".jsonl"
    if out.exists() and out.is_dir() == as_rows:
        raise InputError(f"{out}: conversations need a folder, and rows a .jsonl file. Choose another --out.")
    if out.resolve() in (log.resolve() for log in settings.logs):
        raise InputError(f"{out}: is one of the logs. Choose another --out.")
    dataset = settings.dataset or (None if as_rows else _dataset_around(out))
    playground = Playground.of(WorldSettings(dataset=dataset, plugins=settings.plugins))
    drafts = DraftRows(out, playground) if as_rows else DraftFolder(out, dataset, playground)
    try:
        with closing(TurnStore()) as store:
            for found in (found for log in settings.logs for found in read_log(log, skipped.add)):
                if isinstance(found, Flag):
                    store.flag(found)
                else:
                    store.add(found, secrets_of(found, playground.world.toolbox.specs))
            for origin in store.stray_flags():
                skipped.add(f"{origin}: flags a request that is not in the log. Give the earlier log too.")
            picked = store.dialogues(lambda turn: settings.every_turn or any(troubles(turn)))
            yield HarvestResult(out, as_rows, len(store), skipped, drafts.add(starmap(without_secrets, picked)))
    except sqlite3.OperationalError as error:
        raise InputError(f"The logs cannot be sorted on disk ({error}). Make room, or set TMPDIR.") from None


def _dataset_around(out: Path) -> Path | None:
    """The one whose world a conversation in `out` would run in, unless that is the built-in world."""
    [world, *_] = world_files(out / "draft.yaml")
    if world.is_relative_to(built_in_folder()):
        return None
    return out if world.is_relative_to(out) else out.resolve().parent
