"""A pydantic-ai agent under test. It runs its own loop, over tools that are bound to the turn's world.

export OPENAI_BASE_URL=http://localhost:8000/v1 AGENT_MODEL=NAME
tooltalk-sim evaluate --subset easy --model python:examples/pydantic_ai_agent.py:answer
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_ai import Agent, Tool
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models.openai import OpenAIChatModel

from tooltalk_sim import AgentTurn

MODEL = OpenAIChatModel(os.environ["AGENT_MODEL"])


async def answer(turn: AgentTurn) -> str:
    system, *history, question = turn.messages
    tools = [Tool.from_schema(tool, tool.name, tool.description, tool.parameters) for tool in turn.tools]
    agent = Agent(MODEL, instructions=system["content"], tools=tools)
    result = await agent.run(question["content"], message_history=list(converted(history)))
    used = result.usage
    turn.report_usage(
        used.input_tokens, used.output_tokens, cached_tokens=used.cache_read_tokens, requests=used.requests
    )
    return result.output


def converted(history: Sequence[dict[str, Any]]) -> Iterator[ModelMessage]:
    names: dict[str, str] = {}
    for message in history:
        if message["role"] == "user":
            yield ModelRequest([UserPromptPart(message["content"])])
        elif message["role"] == "tool":
            call_id = message["tool_call_id"]
            yield ModelRequest([ToolReturnPart(names[call_id], message["content"], call_id)])
        elif calls := message.get("tool_calls"):
            names |= {call["id"]: call["function"]["name"] for call in calls}
            yield ModelResponse([ToolCallPart(names[c["id"]], c["function"]["arguments"], c["id"]) for c in calls])
        else:
            yield ModelResponse([TextPart(message["content"])])
