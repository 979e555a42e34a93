"""Calls the user's hooks, which reset and dump a state that is not in SQLite."""

from collections import Counter
from collections.abc import Callable
from inspect import isawaitable
from typing import Any

from tooltalk_sim.backends.child.source import module_named, plain
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.threads import run_to_end


class Hooks:
    def __init__(self, module: str, wait_for: Callable[[Any], Any] = run_to_end) -> None:
        self._module, self._wait_for = module_named(module), wait_for
        for name in ("reset", "dump"):
            if not callable(getattr(self._module, name, None)):
                raise InputError(f"the hooks in '{module}' lack a function `{name}()`. Add it.")

    def reset(self) -> None:
        self._call("reset")

    def dump(self) -> dict[str, dict[str, Json]]:
        if not isinstance(tables := plain(self._call("dump")), dict):
            raise InputError("the hook `dump()` must return a dict of tables, each a list of rows. Mend it.")
        return {name: _by_key(rows) for name, rows in tables.items()}

    def close(self) -> None:
        if hasattr(self._module, "close"):
            self._call("close")

    def _call(self, name: str) -> Any:
        result = getattr(self._module, name)()
        return self._wait_for(result) if isawaitable(result) else result


def _by_key(table: Any) -> dict[str, Json]:
    """A row is known by its key in a dict, by its `id`, or else by all that it holds."""
    if isinstance(table, dict):
        return {key: _row(row) for key, row in table.items()}
    if not isinstance(table, list):
        return {"": _row(table)}
    rows, seen = {}, Counter[str]()
    for row in map(_row, table):
        seen[key := str(row["id"]) if "id" in row else dumps(row)] += 1
        rows[key if seen[key] == 1 else f"{key} #{seen[key]}"] = row
    return rows


def _row(value: Any) -> Json:
    return value if isinstance(value, dict) else {"value": value}
