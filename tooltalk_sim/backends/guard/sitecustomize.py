"""Ends a sandbox's Python process before it opens a SQLite database outside the sandbox.

Otherwise a back end that does not read the variable in the world file would write to its real data. One that has no
sandbox, and is started only to list its tools, gets copies. This runs in the user's interpreter, which may be older.
"""

import os
import re
import shutil
import sys
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

_SANDBOX = Path(os.environ["SANDBOX"]).resolve()
_ATTACH = re.compile(r"""\s*attach\s*(?:database\s*)?(['"])((?:(?!\1).|\1\1)*)\1\s*as\b""", re.IGNORECASE)
_copies: "dict[Path, Path]" = {}


def _outside(database: str) -> "Path | None":
    """Its file, if that is not the sandbox's and could be written to."""
    if database.startswith("file:"):
        parts = urlsplit(database)
        if parse_qs(parts.query).get("mode") in (["ro"], ["memory"]):
            return None
        database = unquote(parts.path)
    file = Path(database).resolve()
    return None if database in ("", ":memory:") or _SANDBOX in file.parents else file


def _stop_if_outside(database: str, fix: str) -> None:
    if _outside(database):
        os.write(2, f"Stopped before it opened {database}, which is outside the sandbox. {fix}\n".encode())
        os._exit(1)  # An exception would be caught, and shown to the model as the tool's own error.


def _audit(event: str, arguments: "tuple[str, ...]") -> None:
    if event == "sqlite3.connect":
        fix = "In the world file, `sqlite: {env: ...}` must name the variable that the back end takes its path from."
        _stop_if_outside(os.fsdecode(arguments[0]), fix)


def _trace(statement: str) -> None:
    """ATTACH raises no audit event, and an authorizer is not told a path that is bound as a parameter."""
    if found := _ATTACH.match(statement):
        fix = "Have the back end take that path from a variable, and point it into $SANDBOX under `env`."
        _stop_if_outside(found[2].replace(found[1] * 2, found[1]), fix)


def _copy_of(database: str) -> str:
    if not (file := _outside(database)):
        return database
    if file not in _copies:
        _copies[file] = _SANDBOX / f"copy-{os.getpid()}-{len(_copies)}.db"
        for suffix in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{file}{suffix}", f"{_copies[file]}{suffix}")
    return f"file:{quote(str(_copies[file]))}" if database.startswith("file:") else str(_copies[file])


def _watch_connections() -> None:
    import _sqlite3

    plain: Any = _sqlite3.connect

    def connect(database: Any, *more: Any, **named: Any) -> Any:
        if os.environ.get("SANDBOX_ONLY_LISTS"):
            database = _copy_of(os.fsdecode(database))
        connection = plain(database, *more, **named)
        connection.set_trace_callback(_trace)
        return connection

    vars(_sqlite3)["connect"] = connect


if __name__ == "sitecustomize":
    sys.addaudithook(_audit)
    with suppress(ImportError):
        _watch_connections()
    _hidden = PathFinder.find_spec(__name__, [entry for entry in sys.path if Path(entry) != Path(__file__).parent])
    if _hidden and _hidden.loader:
        _hidden.loader.exec_module(module_from_spec(_hidden))
