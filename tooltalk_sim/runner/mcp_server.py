"""Serves one turn's tools and dialogue as an MCP server on stdio."""

import asyncio
import sys
from contextlib import redirect_stdout
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from tooltalk_sim import __version__
from tooltalk_sim.jsontext import Json, storable
from tooltalk_sim.runner.mcp_turn import ServedTurn
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.world.calls import Call, error_text

_REPLY = types.Tool(
    name="reply_to_user",
    description="Give the user your answer, or your question. Call this last.",
    input_schema={"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
)
_PROMPT = types.Prompt(name="conversation", description="The conversation so far, up to the user's last message.")


async def serve(turn: ServedTurn) -> None:
    system, *history = turn.job.messages
    specs = turn.job.loaded.toolbox.specs

    async def list_tools(ctx: Any, params: Any) -> types.ListToolsResult:
        tools = [
            types.Tool(
                name=function["name"],
                description=function["description"],
                input_schema=function["parameters"],
                annotations=types.ToolAnnotations(read_only_hint=not specs[function["name"]].is_action),
            )
            for function in (tool["function"] for tool in turn.job.tools)
        ]
        return types.ListToolsResult(tools=[*tools, _REPLY])

    async def call_tool(ctx: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        arguments = storable(params.arguments or {})
        if params.name != _REPLY.name:
            entry = await turn.step(Reply(calls=(Call(name=params.name, arguments=arguments),)))
            if entry.call:
                return _result(entry.call.shown(), failed=entry.call.looked_failed)
            return _result(error_text((entry.end and entry.end.message) or "Too many calls.", None), failed=True)
        if not isinstance(arguments.get("text"), str):
            return _result("Give the reply as `text`.", failed=True)
        await turn.step(Reply(text=arguments["text"]))
        return _result("The user has it.", failed=False)

    async def list_prompts(ctx: Any, params: Any) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[_PROMPT])

    async def get_prompt(ctx: Any, params: Any) -> types.GetPromptResult:
        return types.GetPromptResult(messages=list(map(_prompt_message, history)))

    server = Server(
        "tooltalk-sim",
        version=__version__,
        instructions=system["content"],
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
    )
    async with stdio_server() as (read, write), asyncio.TaskGroup() as group:
        with redirect_stdout(sys.stderr):  # What a plugin prints must not break the protocol.
            playing = group.create_task(turn.play())
            await server.run(read, write, server.create_initialization_options())
            playing.cancel()


def _result(text: str, *, failed: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)


def _prompt_message(message: Json) -> types.PromptMessage:
    """MCP's prompts have only two roles, so earlier calls and their results are written as the assistant's notes."""
    calls = (call["function"] for call in message.get("tool_calls", ()))
    text = "\n".join(f"(Called {call['name']} {call['arguments']})" for call in calls) or message["content"]
    content = types.TextContent(text=f"(Result: {text})" if message["role"] == "tool" else text)
    return types.PromptMessage(role="user" if message["role"] == "user" else "assistant", content=content)
