"""`report`: writes saved runs out as a page, as JUnit XML or as CSV."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tooltalk_sim.errors import InputError
from tooltalk_sim.report.exports import csv_table, junit_xml
from tooltalk_sim.report.html import report_page
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runner.compare import compare
from tooltalk_sim.runs.folder import RECORD_FILES, REPORT, RunFolder, replacing

FILE_NAMES = {"html": REPORT, "junit": "junit.xml", "csv": "results.csv"}


def export(paths: Sequence[Path], kind: str, out: Path | None) -> list[Path]:
    """Write one file for all the runs, or without `out` one in each run's folder. Returns what was written."""
    runs = [SavedRun(RunFolder(path)) for path in paths]
    if out is None:
        return [write_file(run.folder.path / FILE_NAMES[kind], _content([run], kind)) for run in runs]
    return [write_file(out / FILE_NAMES[kind] if out.is_dir() else out, _content(runs, kind))]


def _content(runs: Sequence[SavedRun], kind: str) -> Iterator[bytes]:
    if kind != "html":
        yield from junit_xml(runs) if kind == "junit" else csv_table(runs)
    elif len(runs) > 1:
        yield from compare([run.folder.path for run in runs]).page()
    else:
        with runs[0].folder.journal() as journal:
            yield from report_page(runs[0], journal)


def write_file(path: Path, parts: Iterable[bytes]) -> Path:
    if path.name in RECORD_FILES and RunFolder(path.parent).is_run:
        raise InputError(f"{path}: is part of a run's record. Choose another name.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A device such as /dev/stdout must be written to, not replaced.
        is_special = path.is_symlink() or (path.exists() and not path.is_file())
        with path.open("wb") if is_special else replacing(path) as file:
            file.writelines(parts)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another path.") from None
    return path
