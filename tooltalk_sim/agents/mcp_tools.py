"""Writes our tools and their outcomes as MCP's messages, and reads its calls, for stdio and HTTP alike."""

from collections.abc import Callable, Sequence

from mcp import MCPError, types

from tooltalk_sim.jsontext import Json, dumps, loads
from tooltalk_sim.world.calls import Call, Outcome


def listed(tools: Sequence[Json], only_reads: Callable[[str], bool]) -> list[types.Tool]:
    return [
        types.Tool(
            name=function["name"],
            description=function.get("description"),
            input_schema={"type": "object"} | (function.get("parameters") or {}),
            annotations=types.ToolAnnotations(read_only_hint=only_reads(function["name"])),
        )
        for function in (tool["function"] for tool in tools)
    ]


def refuse_cursor(params: types.PaginatedRequestParams | None) -> None:
    if params and params.cursor:
        raise MCPError(types.INVALID_PARAMS, "The list has one page, so no cursor is valid.")


def call_of(params: types.CallToolRequestParams) -> Call:
    text = dumps(params.arguments or {})
    try:
        return Call(name=params.name, arguments=loads(text))
    except ValueError as error:
        return Call(name=params.name, arguments=text, defect=f"The arguments cannot be read: {error}.")


def result_of(outcome: Outcome) -> types.CallToolResult:
    if outcome.failed_at == "tool":
        raise MCPError(types.INVALID_PARAMS, outcome.error or "")
    return text_result(outcome.shown(), failed=outcome.looked_failed)


def text_result(text: str, *, failed: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)
