"""`harvest`: turns the logged turns that went wrong into draft conversations or decision rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.authoring.harvest.folder import DraftFolder, SavedDraft
from tooltalk_sim.authoring.harvest.picking import Picker
from tooltalk_sim.authoring.harvest.recorded_world import SeenTools, has_recorded_tools, is_harvested
from tooltalk_sim.authoring.harvest.rows import DraftRows
from tooltalk_sim.datasets.folder import built_in_folder, usual_drafts_folder, world_files
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.errors import InputError
from tooltalk_sim.settings.commands import HarvestSettings
from tooltalk_sim.settings.groups import WorldSettings
from tooltalk_sim.traces.logs import Unread, read_logs
from tooltalk_sim.world.environment import closing_environments
from tooltalk_sim.world.plugins import Toolbox, load_toolbox


@dataclass(frozen=True)
class HarvestResult:
    out: Path
    as_rows: bool
    picker: Picker
    """Its count of turns is whole once `drafts` has ended, as `unread` is."""
    unread: Unread
    drafts: Iterator[SavedDraft]
    """Each is written when the iterator reaches it."""


@contextmanager
def harvested(settings: HarvestSettings) -> Iterator[HarvestResult]:
    """Every log is read before anything is written."""
    out = settings.out or usual_drafts_folder(settings.dataset)
    as_rows = out.suffix.lower() == ".jsonl"
    if out.exists() and out.is_dir() == as_rows:
        raise InputError(f"{out}: conversations need a folder, and rows a .jsonl file. Choose another --out.")
    if as_rows and any(out.resolve().is_relative_to(log.resolve()) for log in settings.logs):
        raise InputError(f"{out}: is one of the logs, or in a folder of them. Choose another --out.")
    dataset = settings.dataset or (None if as_rows else _dataset_around(out, load_toolbox(settings)))
    playground = Playground.of(WorldSettings(dataset=dataset, plugins=settings.plugins))
    with read_logs(settings.logs) as logs:
        world: DatasetWorld | None = playground.world
        if not settings.plugins and (dataset is None or (is_harvested(dataset) and not as_rows)):
            seen = SeenTools(logs.dialogues)
            if as_rows and not seen.specs.keys() <= playground.world.toolbox.specs.keys():
                world = None
            elif dataset or not seen.specs.keys() <= playground.world.toolbox.specs.keys():
                seen.write(dataset := dataset or out)
                with closing_environments():  # Afresh, since the list of tools may have been read before it grew.
                    world = (playground := Playground.of(WorldSettings(dataset=dataset))).world
        drafts = DraftRows(out, playground) if as_rows else DraftFolder(out, dataset, playground)
        picker = Picker(world, logs.unread, every_turn=settings.every_turn)
        picked = (draft for dialogue in logs.dialogues for draft in picker.drafts(dialogue))
        yield HarvestResult(out, as_rows, picker, logs.unread, drafts.add(picked))


def _dataset_around(out: Path, toolbox: Toolbox) -> Path | None:
    """The one whose world a conversation in `out` would run in, unless that is the built-in world."""
    [world, *_] = world_files(out / "draft.yaml", toolbox)
    # A folder named `world` that holds a world file and its tools is a dataset by itself.
    is_another = has_recorded_tools(world.parent) and world.parent.resolve().parent == out.resolve().parent
    if world.is_relative_to(built_in_folder()) or (is_another and not world.is_relative_to(out)):
        return None
    return out if world.is_relative_to(out) else out.resolve().parent
