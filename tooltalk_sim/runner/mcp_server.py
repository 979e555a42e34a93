"""Serves one turn's tools and dialogue as an MCP server on stdio."""

import asyncio
import sys
from contextlib import redirect_stdout
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from tooltalk_sim import __version__
from tooltalk_sim.agents.mcp_tools import call_of, listed, refuse_cursor, result_of, text_result
from tooltalk_sim.errors import shorten, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runner.mcp_turn import ServedTurn
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.world.calls import error_text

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
        refuse_cursor(params)
        tools = listed(turn.job.tools, lambda name: not specs[name].is_action)
        return types.ListToolsResult(tools=[*tools, _REPLY])

    async def call_tool(ctx: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        call = call_of(params)
        if params.name != _REPLY.name:
            entry = await turn.step(Reply(calls=(call,)))
            if entry.call:
                return result_of(entry.call)
            return text_result(error_text((entry.end and entry.end.message) or "Too many calls.", None), failed=True)
        if call.defect or not isinstance(call.arguments.get("text"), str):
            return text_result("Give the reply as `text`.", failed=True)
        await turn.step(Reply(text=call.arguments["text"]))
        return text_result("The user has it.", failed=False)

    async def list_prompts(ctx: Any, params: Any) -> types.ListPromptsResult:
        refuse_cursor(params)
        return types.ListPromptsResult(prompts=[_PROMPT])

    async def get_prompt(ctx: Any, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        if params.name != _PROMPT.name:
            hint = suggest(params.name, [_PROMPT.name])
            raise MCPError(types.INVALID_PARAMS, f"There is no prompt named '{shorten(params.name)}'. {hint}")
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


def _prompt_message(message: Json) -> types.PromptMessage:
    """MCP's prompts have only two roles, so earlier calls and their results are written as the assistant's notes."""
    calls = (call["function"] for call in message.get("tool_calls", ()))
    text = "\n".join(f"(Called {call['name']} {call['arguments']})" for call in calls) or message["content"]
    content = types.TextContent(text=f"(Result: {text})" if message["role"] == "tool" else text)
    return types.PromptMessage(role="user" if message["role"] == "user" else "assistant", content=content)
