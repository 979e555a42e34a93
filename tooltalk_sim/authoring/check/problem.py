"""Defines a problem that `check` reports, with its file and line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tooltalk_sim.errors import InputError

Severity = Literal["error", "warning"]

_PLACED = re.compile(r"(.+?\.(?:ya?ml|json|py))(?:, line ([0-9]+))?[:,] (.*)", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Problem:
    severity: Severity
    kind: str
    file: str
    line: int | None
    message: str
    """What is wrong, and then the fix."""

    @classmethod
    def of(cls, error: InputError, kind: str, file: Path | str, severity: Severity = "error") -> Problem:
        """A loader's message begins with its place. One that does not is put down to `file`."""
        if placed := _PLACED.fullmatch(str(error)):
            return cls(severity, kind, placed[1], int(placed[2]) if placed[2] else None, placed[3])
        return cls(severity, kind, str(file), None, str(error).removeprefix(f"{file}: "))

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    @property
    def place(self) -> str:
        """As terminals and editors link to it."""
        return f"{self.file}:{self.line}" if self.line else self.file
