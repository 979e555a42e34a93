"""An assistant's audit log: a line for each request, and one for each answer that a user flags."""

import os
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import MAX_DEPTH, Json, dumps, storable
from tooltalk_sim.masking import secrets_in
from tooltalk_sim.traces.audit_log import FORMAT, FORMAT_VERSION
from tooltalk_sim.world.spec import ToolSpec

_QUOTED_FIELD = re.compile(r"""["']?(\w{1,64})["']?\s*[:=]\s*["']?([^"',}]+)""")


def secrets_of_call(name: str, arguments: Any, result: Any, specs: Mapping[str, ToolSpec]) -> set[str]:
    """A call that is broken, or misspells its tool, still holds the password."""
    if isinstance(arguments, str):
        arguments = dict(_QUOTED_FIELD.findall(arguments))
    meant = [specs[name]] if name in specs else specs.values()
    marked = {path.rpartition(".")[2] for spec in meant for path, how in spec.comparisons.items() if how.secret}
    return {*secrets_in(arguments, marked), *secrets_in(result)} - {"", "True", "False"}


class AuditLog:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._append(b"")
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror}). Choose another audit log.") from None

    def write(self, entry: Json) -> None:
        stamp = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "time": datetime.now(UTC).isoformat("T", "seconds"),
        }
        self._append(dumps(storable(stamp | entry, 2 * MAX_DEPTH)).encode() + b"\n")

    def _append(self, line: bytes) -> None:
        """Opened each time, so that the file can be rotated. One write, so that processes can share it."""
        with os.fdopen(os.open(self._path, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o600), "ab", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            is_torn = size and os.pread(file.fileno(), 1, size - 1) != b"\n"
            file.write(b"\n" + line if is_torn else line)
