"""The folder that `shrink` writes: a dataset, and beside it a hidden run folder with every attempt."""

from hashlib import sha256
from pathlib import Path

from tooltalk_sim.authoring.shrink.case import WORLD_FILE, Case, Parts
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.errors import InputError
from tooltalk_sim.runs.folder import replacing

ATTEMPTS = ".shrink"
PROMPT_FILE = "system-prompt.txt"
_WRITTEN = Path(ATTEMPTS, "written.txt")
"""The hash of each text that was written, to tell it from the user's edit of it."""


def make_folder(case: Case, dataset: Path | None) -> None:
    out = case.file.parent
    if dataset and out.resolve().parent.parent.is_relative_to(dataset.resolve()):
        raise InputError(f"{out}: is so deep in {dataset} that it would be read as part of it. Choose another --out.")
    try:
        if out.exists() and any(out.iterdir()) and not (out / ATTEMPTS).is_dir():
            raise InputError(f"{out}: is not empty, and `shrink` did not make it. Choose another --out.")
        _require_unedited(case)
        (out / ATTEMPTS).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out}: cannot be used as a folder ({error.strerror}). Choose another --out.") from None


def _require_unedited(case: Case) -> None:
    out = case.file.parent
    ours = (out / _WRITTEN).read_text("utf-8").split() if (out / _WRITTEN).exists() else []
    for path in (out / WORLD_FILE, case.file, out / PROMPT_FILE):
        if path.exists() and sha256(path.read_bytes()).hexdigest() not in ours:
            raise InputError(f"{path}: has been edited, and would be replaced. Move it, or choose another --out.")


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
        with (out / _WRITTEN).open("a", encoding="utf-8") as hashes:
            print(sha256(text.encode()).hexdigest(), file=hashes)
        with replacing(path) as file:
            file.write(text.encode())
