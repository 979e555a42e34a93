"""Status lines and the progress bar, which go to standard error, and the exit statuses."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from tooltalk_sim.errors import printable

if TYPE_CHECKING:
    from tooltalk_sim.runner.running import OnTurn
    from tooltalk_sim.runs.entries import End

_LOGGED_EVERY_S = 30


class Exit(IntEnum):
    DONE = 0
    NOT_MET = 1
    BAD_INPUT = 2
    INCOMPLETE = 3
    INTERRUPTED = 130
    BROKEN_PIPE = 141


def say(message: str) -> None:
    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)  # A run is worth more than its status lines.


def discard(stream: TextIO) -> None:
    """Send what a broken stream holds or gets to nowhere, or Python would fail on it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def program() -> str:
    """How this user can start the program: its environment may not be on their PATH."""
    script = Path(sys.executable).with_name("tooltalk-sim")
    if not script.exists():
        return f"{shlex.quote(sys.executable)} -m tooltalk_sim"
    if shutil.which(script.name) == str(script):
        return script.name
    return shlex.quote(os.path.relpath(script) if script.is_relative_to(Path.cwd()) else str(script))


@contextmanager
def progress(done: int, total: int) -> Iterator[OnTurn]:
    from tqdm import tqdm

    pace = (0.2, 0.2) if sys.stderr.isatty() else (_LOGGED_EVERY_S, _LOGGED_EVERY_S)
    layout = "{percentage:3.0f}%|{bar}| {n}/{total} turns, {elapsed} so far, {remaining} left{postfix}"
    unmeasured = 0
    with tqdm(total=total, initial=done, bar_format=layout, smoothing=0, delay=pace[0], mininterval=pace[1]) as bar:

        def on_turn(end: End) -> None:
            nonlocal unmeasured
            if end.how == "unmeasured":
                unmeasured += 1
                bar.set_postfix_str(f"{unmeasured} unmeasured", refresh=False)
            bar.update()

        yield on_turn


def format_of(chosen: str | None, out: Path | None, suffixes: Mapping[str, str], default: str) -> str:
    return chosen or suffixes.get(out.suffix.lower() if out else "", default)
