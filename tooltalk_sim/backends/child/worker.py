"""The process of a sandbox that holds the user's functions and hooks, or the client of their server."""

import asyncio
import json
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from tooltalk_sim.backends.child.hooks import Hooks
from tooltalk_sim.backends.child.source import (
    ServerLostError,
    Source,
    expanded_headers,
    needs_extra,
    plain,
    start_server,
)
from tooltalk_sim.backends.section import BackendSection
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.masking import masked_error
from tooltalk_sim.threads import contained
from tooltalk_sim.usercode import located
from tooltalk_sim.world.calls import RefusalError
from tooltalk_sim.world.tool import ForbiddenError, ToolError


class _Worker:
    """Its public methods are what the run may ask for."""

    def __init__(self, section: BackendSection) -> None:
        self._section, self._runner = section, asyncio.Runner()

    def open(self, is_called: bool) -> list[Json]:
        section = self._section
        if section.hooks:
            self._hooks = Hooks(section.hooks, self._wait_for)
            self._hooks.reset()
        if section.start and (is_called or section.mcp or "://" in section.openapi):
            start_server(section.start)
        self._source = self._opened_source()
        return self._source.tools()

    def _opened_source(self) -> Source:
        section = self._section
        if section.functions:
            from tooltalk_sim.backends.child.functions import Functions

            return Functions(section.functions, section.errors, self._wait_for)
        try:
            if section.mcp:
                from tooltalk_sim.backends.child.mcp_client import McpTools
            else:
                from tooltalk_sim.backends.child.openapi import HttpTools
        except ImportError:
            raise needs_extra("mcp" if section.mcp else "openapi") from None
        headers = expanded_headers(section.headers)
        return McpTools(section.mcp, headers) if section.mcp else HttpTools(section, headers)

    def _wait_for(self, work: Any) -> Any:
        return self._runner.run(contained(work))

    def call(self, name: str, arguments: Json) -> Any:
        return plain(self._source.call(name, arguments))

    def reset(self) -> None:
        self._hooks.reset()

    def dump(self) -> Json:
        return self._hooks.dump()


def serve(channel: int, section: Json) -> None:
    sys.path.append(str(Path.cwd()))  # Last, so that a file of the user's cannot stand in for a library.
    connection, worker = Connection(channel), _Worker(BackendSection.model_validate(section))
    while True:
        try:
            method, *arguments = json.loads(connection.recv_bytes())
        except (EOFError, OSError):
            return
        connection.send_bytes(json.dumps(_answer(getattr(worker, method), arguments)).encode())


def _answer(method: Callable[..., Any], arguments: list[Any]) -> Json:
    try:
        return {"result": method(*arguments)}
    except RefusalError as refusal:
        return {"error": refusal.message, "failed_at": refusal.failed_at}
    except ToolError as error:
        failed_at = "permission" if isinstance(error, ForbiddenError) else "run"
        return {"error": str(error), "failed_at": failed_at, "retryable": error.retryable}
    except ServerLostError as error:
        return {"lost": masked_error(error)}
    except InputError as error:
        return {"crash": str(error)}
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        return {"crash": f"{located(error)}."}
