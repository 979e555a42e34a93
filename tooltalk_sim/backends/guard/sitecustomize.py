"""Ends a sandbox's Python process before it opens a SQLite database outside the sandbox.

Otherwise a back end that does not read the variable in the world file would write to its real data. This runs in the
user's interpreter, which may be an older one.
"""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

_SANDBOX = Path(os.environ["SANDBOX"]).resolve()


def _is_harmless(database: str) -> bool:
    if database.startswith("file:"):
        parts = urlsplit(database)
        if parse_qs(parts.query).get("mode") in (["ro"], ["memory"]):
            return True
        database = unquote(parts.path)
    return database in ("", ":memory:") or _SANDBOX in Path(database).resolve().parents


def _audit(event: str, arguments: "tuple[str, ...]") -> None:
    if event == "sqlite3.connect" and not _is_harmless(database := os.fsdecode(arguments[0])):
        fix = "In the world file, `sqlite: {env: ...}` must name the variable that the back end takes its path from."
        os.write(2, f"Stopped before it opened {database}, which is outside the sandbox. {fix}\n".encode())
        os._exit(1)  # An exception would be caught, and shown to the model as the tool's own error.


if __name__ == "sitecustomize":
    sys.addaudithook(_audit)
    _hidden = PathFinder.find_spec(__name__, [entry for entry in sys.path if Path(entry) != Path(__file__).parent])
    if _hidden and _hidden.loader:
        _hidden.loader.exec_module(module_from_spec(_hidden))
