"""The folder that `shrink` writes: a dataset, and beside it a hidden run folder with every attempt."""

from pathlib import Path

from tooltalk_sim.authoring.shrink.case import WORLD_FILE, Case, Parts
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.errors import InputError
from tooltalk_sim.runs.folder import replacing

ATTEMPTS = ".shrink"
PROMPT_FILE = "system-prompt.txt"


def make_folder(out: Path, dataset: Path | None) -> None:
    if dataset and out.resolve().parent.parent.is_relative_to(dataset.resolve()):
        raise InputError(f"{out}: is so deep in {dataset} that it would be read as part of it. Choose another --out.")
    try:
        if out.exists() and any(out.iterdir()) and not (out / ATTEMPTS).is_dir():
            raise InputError(f"{out}: is not empty, and `shrink` did not make it. Choose another --out.")
        (out / ATTEMPTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out}: cannot be used as a folder ({error.strerror}). Choose another --out.") from None


def remove_if_unused(out: Path) -> None:
    if not any((out / ATTEMPTS).iterdir()) and len(list(out.iterdir())) == 1:
        (out / ATTEMPTS).rmdir()
        out.rmdir()


def write_dataset(case: Case, kept: Parts, about: str, prompt: str | None) -> None:
    """`prompt` is None where it is our own, uncut."""
    (world, conversation), out = case.documents(kept), case.file.parent
    texts = {
        out / WORLD_FILE: yaml_text(world.data, inline=False),
        case.file: yaml_text({"about": about} | conversation.data, inline=False),
    }
    if prompt is None:
        (out / PROMPT_FILE).unlink(missing_ok=True)
    for path, text in (texts if prompt is None else texts | {out / PROMPT_FILE: prompt}).items():
        with replacing(path) as file:
            file.write(text.encode())
