"""The run folder, which is the whole record of a run."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeVar

from tooltalk_sim.datasets.rows import Row, RowFile
from tooltalk_sim.errors import InputError, RunAbortedError
from tooltalk_sim.jsontext import Json, as_object
from tooltalk_sim.runs.dialogues import DialogueHead
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.manifest import FORMAT, FORMAT_VERSION, Manifest, Snapshot, changed_settings
from tooltalk_sim.sources import edited_files
from tooltalk_sim.world.state import Record

MANIFEST = "manifest.json"
SNAPSHOT = "snapshot.json"
ROWS = "rows.jsonl"
DIALOGUES = "dialogues.jsonl"
JOURNAL = "journal.jsonl"
JUDGEMENTS = "judgements.jsonl"
RESULTS = "results.jsonl"
SUMMARY = "summary.json"
REPORT = "report.html"
AUDIT = "audit.json"

# The manifest is last, so that a reset which is cut short leaves a folder that is still a run's.
RECORD_FILES = (AUDIT, SUMMARY, RESULTS, JUDGEMENTS, JOURNAL, ROWS, DIALOGUES, SNAPSHOT, MANIFEST)
_LOCK = ".lock"
_PARTIAL = ".partial"
_MOST_DIFFERENCES = 4
_SUMMARY_KEYS = {"model", "complete", "attempts", "measured", "success_rate", "counts", "by_tag", "causes", "warnings"}

Stored = TypeVar("Stored", bound=Record)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all."""
    partial = path.with_name(path.name + _PARTIAL)
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def is_run(self) -> bool:
        """Even one whose manifest is damaged."""
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return bool(json.loads((self.path / MANIFEST).read_bytes())["format"] == FORMAT)
        return all((self.path / name).is_file() for name in (SNAPSHOT, JOURNAL))

    @property
    def is_complete(self) -> bool:
        try:
            return bool(self.summary().get("complete"))
        except InputError:
            return False

    @cached_property
    def manifest(self) -> Manifest:
        if not self.is_run:
            raise InputError(f"{self.path}: is not a run folder. Give the folder that a run printed.")
        with self._reading(MANIFEST) as file:
            version = as_object(json.load(file)).get("format_version", FORMAT_VERSION)
        if version not in (1, FORMAT_VERSION):
            raise InputError(
                f"{self.path}: has run format {version}, and this release reads 1 and 2. Upgrade tooltalk-sim."
            )
        return self._read(MANIFEST, Manifest)

    @cached_property
    def snapshot(self) -> Snapshot:
        return self._read(SNAPSHOT, Snapshot)

    def rows(self) -> RowFile[Row]:
        return RowFile(self.path / ROWS, [attempt.conversation for attempt in self.snapshot.attempts], Row)

    def dialogues(self) -> RowFile[DialogueHead]:
        return RowFile(self.path / DIALOGUES, [str(attempt.id) for attempt in self.snapshot.attempts], DialogueHead)

    def summary(self) -> Json:
        with self._reading(SUMMARY) as file:
            if not (summary := as_object(json.load(file))).keys() >= _SUMMARY_KEYS:
                raise self.damaged(SUMMARY)
            return summary

    def results(self, model: type[Stored]) -> Iterator[Stored]:
        missing = self.summary()["attempts"]
        with self._reading(RESULTS) as file:
            for line in filter(bytes.strip, file):
                missing -= 1
                yield model.model_validate_json(line)
        if missing:
            raise self.damaged(RESULTS)

    def journal(self) -> closing[Journal]:
        with self._reading(JOURNAL):
            return closing(Journal(self.path / JOURNAL, writable=False))

    def _read(self, name: str, model: type[Stored]) -> Stored:
        with self._reading(name) as file:
            return model.model_validate_json(file.read())

    @contextmanager
    def _reading(self, name: str) -> Iterator[BinaryIO]:
        try:
            with (self.path / name).open("rb") as file:
                yield file
        except OSError as error:
            raise self.damaged(name, f"cannot be read ({error.strerror})") from None
        except (ValueError, RecursionError):
            raise self.damaged(name) from None

    def damaged(self, name: str, problem: str = "is damaged") -> InputError:
        fix = "Run the command that made it again"
        if name == MANIFEST:
            fix = "Restore it from a copy, or play the run afresh: add --reset to the command that made it"
        elif name in (RESULTS, SUMMARY):
            fix += f", or score what it holds into a new folder: tooltalk-sim score {shlex.quote(str(self.path))}"
        return InputError(f"{self.path / name}: {problem}. {fix}")

    @contextmanager
    def writing(self, name: str) -> Iterator[BinaryIO]:
        try:
            with replacing(self.path / name) as file:
                yield file
        except OSError as error:
            raise RunAbortedError(f"{self.path / name} cannot be written ({error.strerror}). Make room.") from None

    @contextmanager
    def claimed(self, manifest: Manifest, snapshot: Snapshot, *, reset: bool = False) -> Iterator[None]:
        """Be the only writer of a new run, or of this same run from an earlier sitting."""
        with self._locked():
            if reset:
                for name in (REPORT, *RECORD_FILES):
                    (self.path / name).unlink(missing_ok=True)
            if self.is_run:
                self._require_same_run(manifest, snapshot)
                earlier = self.manifest
                if "schemas" not in earlier.hashes:  # It goes on with the schemas that it had, unless they are lost.
                    with suppress(InputError):
                        snapshot = snapshot.replace(tools=self.snapshot.tools)
                        hashes = {name: value for name, value in manifest.hashes.items() if name != "schemas"}
                        manifest = manifest.replace(hashes=hashes)
                manifest = manifest.replace(
                    created=earlier.created, agent_code=earlier.agent_code | manifest.agent_code
                )
            self.write_manifest(manifest)
            with self.writing(SNAPSHOT) as file:
                file.write(snapshot.model_dump_json(exclude_defaults=True).encode())
            self.snapshot = snapshot
            yield

    def write_manifest(self, manifest: Manifest) -> None:
        with self.writing(MANIFEST) as file:
            file.write(manifest.model_dump_json(indent=2).encode() + b"\n")
        self.manifest = manifest

    def writable_journal(self, name: str = JOURNAL) -> closing[Journal]:
        try:
            return closing(Journal(self.path / name, writable=True))
        except OSError as error:
            raise RunAbortedError(f"{self.path / name} cannot be written ({error.strerror}).") from None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        with ExitStack() as stack:
            try:
                self.path.mkdir(parents=True, exist_ok=True)
                others = {child.name for child in self.path.iterdir()} - {_LOCK, MANIFEST + _PARTIAL}
                if others and not self.is_run:
                    raise InputError(f"{self.path}: is not empty and is not a run folder. Choose another --out.")
                stack.enter_context(FileLock(self.path / _LOCK, timeout=0))
            except Timeout:
                raise InputError(
                    f"{self.path}: another process is writing this run. Wait for it, or choose another --out."
                ) from None
            except OSError as error:
                raise InputError(
                    f"{self.path}: cannot be a run folder ({error.strerror}). Choose another --out."
                ) from None
            yield

    def differences(self, manifest: Manifest, snapshot: Snapshot) -> list[str]:
        """What keeps the run in this folder from being resumed as that one."""
        earlier = self.manifest
        differences = list(changed_settings(earlier.settings, manifest.settings))
        hashes = manifest.hashes | earlier.hashes
        changed = [name for name in ("data", "tools", "schemas") if hashes[name] != manifest.hashes[name]]
        if changed and not differences:
            with suppress(InputError):
                differences = list(islice(snapshot.differences(self.snapshot), _MOST_DIFFERENCES))
            differences = differences or [f"the {changed[0]} changed"]
        edited = edited_files(earlier.agent_code, manifest.agent_code)[:_MOST_DIFFERENCES]
        return differences or [f"the agent's code in {file} has changed" for file in edited]

    def _require_same_run(self, manifest: Manifest, snapshot: Snapshot) -> None:
        if differences := self.differences(manifest, snapshot):
            raise InputError(
                f"{self.path}: holds a different run: {'; '.join(differences)}. "
                "Choose another --out, or discard that run with --reset."
            )
