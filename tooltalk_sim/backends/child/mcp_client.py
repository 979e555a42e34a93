"""The tools of an MCP server, over stdio or streamable HTTP."""

import os
import shutil
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from tooltalk_sim.backends.child.source import ServerLostError, expanded
from tooltalk_sim.backends.section import is_url
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, loads
from tooltalk_sim.world.calls import RefusalError
from tooltalk_sim.world.tool import ToolError


class McpTools:
    def __init__(self, command: Sequence[str], headers: dict[str, str]) -> None:
        program, *arguments = map(expanded, command)
        if is_url(program):
            is_local = urlsplit(program).hostname in ("127.0.0.1", "localhost", "::1")
            http = httpx2.AsyncClient(headers=headers, timeout=None, trust_env=not is_local)
            server: Any = streamable_http_client(program, http_client=http)
        elif shutil.which(program):
            server = StdioServerParameters(command=program, args=arguments, env=dict(os.environ))
        else:
            raise InputError(f"there is no program '{program}'. Write `mcp` as a command, such as python server.py.")
        self._open = ExitStack()  # For as long as the process lasts.
        self._portal = self._open.enter_context(start_blocking_portal())
        client = Client(server, validate_tool_results=False, cache=None)
        try:
            self._client = self._open.enter_context(self._portal.wrap_async_context_manager(client))
        except Exception as error:
            raise _lost(error) from None

    def tools(self) -> list[Json]:
        found, cursors = list[types.Tool](), list[str | None]([None])
        while True:
            page = self._portal.call(lambda: self._client.list_tools(cursor=cursors[-1]))
            found += page.tools
            if page.next_cursor in cursors:
                return list(map(_described, {tool.name: tool for tool in found}.values()))
            cursors.append(page.next_cursor)

    def call(self, name: str, arguments: Json) -> Any:
        try:
            result = self._portal.call(self._client.call_tool, name, arguments)
        except MCPError as error:
            if error.code == types.INVALID_PARAMS:
                raise RefusalError("schema", error.message) from None
            if error.code == types.CONNECTION_CLOSED:
                raise _lost(error) from None
            raise
        except Exception as error:
            raise _lost(error) from None
        texts = list(map(_text, result.content))
        if result.is_error:
            raise ToolError("\n".join(texts) or "The tool failed.")
        if (structured := result.structured_content) is not None:
            # The SDKs put a result that is no object under this one key.
            return structured["result"] if isinstance(structured, dict) and [*structured] == ["result"] else structured
        values = list(map(_parsed, texts))
        return values[0] if len(values) == 1 else values


def _lost(error: BaseException) -> ServerLostError:
    return _lost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else ServerLostError(str(error))


def _described(tool: types.Tool) -> Json:
    read_only = bool(tool.annotations and tool.annotations.read_only_hint)
    return {"name": tool.name, "description": tool.description, "parameters": tool.input_schema, "read_only": read_only}


def _text(block: Any) -> str:
    if isinstance(text := getattr(getattr(block, "resource", block), "text", None), str):
        return text
    return str(block.uri) if block.type == "resource_link" else f"({block.type} content, which is not shown)"


def _parsed(text: str) -> Any:
    with suppress(ValueError):
        return loads(text) if text.lstrip().startswith(("{", "[")) else text
    return text
