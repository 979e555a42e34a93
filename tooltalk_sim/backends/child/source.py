"""Defines what every source of tools gives the worker, and what they share."""

import os
import socket
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from string import Template
from types import ModuleType
from typing import Any, Protocol

from pydantic_core import to_jsonable_python

from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, storable
from tooltalk_sim.usercode import import_file, located


class Source(Protocol):
    def tools(self) -> list[Json]:
        """Each with its `name`, `description`, `parameters` and `read_only`."""

    def call(self, name: str, arguments: Json) -> Any:
        """Raise `ToolError` or `RefusalError` for the model to read. Any other exception is the back end's fault."""


class ServerLostError(Exception):
    """The server cannot be reached, so this sandbox is of no more use."""


def expanded(text: str) -> str:
    return Template(text).safe_substitute(os.environ)


def expanded_headers(headers: dict[str, str]) -> dict[str, str]:
    try:
        return {name: Template(value).substitute(os.environ) for name, value in headers.items()}
    except (KeyError, ValueError) as error:
        raise InputError(f"`headers` uses a variable that is not set ({error}). Set it, or write $$ for $.") from None


def needs_extra(extra: str) -> InputError:
    return InputError(f"`{extra}` needs the extra '{extra}'. Run, in the project's folder: pip install '.[{extra}]'")


def plain(value: Any) -> Any:
    """As JSON, the rows of database drivers included."""

    def fallback(item: Any) -> Any:
        if hasattr(item, "_mapping") or hasattr(item, "keys"):
            return dict(getattr(item, "_mapping", item))
        raise TypeError(f"a {type(item).__name__} cannot be given to a model as JSON")

    return storable(to_jsonable_python(value, bytes_mode="hex", inf_nan_mode="strings", fallback=fallback))


def module_named(name: str) -> ModuleType:
    """A file, or a module that can be imported from the back end's folder."""
    if name.endswith(".py") or "/" in name:
        return import_file(Path(name.removesuffix(".py") + ".py"))
    if Path(f"{name}.py").is_file():
        return import_file(Path(f"{name}.py"))
    try:
        return __import__(name, fromlist=["__name__"])
    except (Exception, SystemExit) as error:
        raise InputError(f"the module '{name}' failed to load: {located(error)}. Mend it, or `folder`.") from None


def start_server(command: Sequence[str]) -> None:
    """On a free port, which it is told as $PORT. Returns once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        os.environ["PORT"] = str(port := probe.getsockname()[1])
    try:
        server = subprocess.Popen(list(map(expanded, command)))
    except OSError as error:
        raise InputError(f"'{command[0]}' cannot be run ({error.strerror}). Mend `start`.") from None
    while server.poll() is None:
        try:
            return socket.create_connection(("127.0.0.1", port), 1).close()
        except OSError:
            time.sleep(0.02)
    raise ServerLostError(f"it exited with {server.returncode}")
