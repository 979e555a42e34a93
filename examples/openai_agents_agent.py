"""An agent of the OpenAI Agents SDK under test.

export OPENAI_BASE_URL=http://localhost:8000/v1 OPENAI_API_KEY=none AGENT_MODEL=NAME
tooltalk-sim evaluate --subset easy --model python:examples/openai_agents_agent.py:answer
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from agents import Agent, FunctionTool, OpenAIChatCompletionsModel, RunConfig, Runner, set_tracing_disabled
from openai import AsyncOpenAI

from tooltalk_sim import AgentTurn, BoundTool

set_tracing_disabled(True)  # Or the SDK sends each dialogue to OpenAI, whatever the endpoint.
MODEL = OpenAIChatCompletionsModel(os.environ["AGENT_MODEL"], AsyncOpenAI())
# An exception leaves a turn unmeasured, so the model's own mistakes must not raise one.
CONFIG = RunConfig(tool_not_found_behavior="return_error_to_model")


async def answer(turn: AgentTurn) -> str:
    def bound(tool: BoundTool) -> FunctionTool:
        return FunctionTool(
            tool.name,
            tool.description,
            tool.parameters,
            lambda context, arguments: turn.call_async(tool.name, arguments),
            strict_json_schema=False,
        )

    system, *history = turn.messages
    agent = Agent("assistant", instructions=system["content"], model=MODEL, tools=[*map(bound, turn.tools)])
    result = await Runner.run(agent, list(converted(history)), max_turns=100, run_config=CONFIG)
    used = result.context_wrapper.usage
    cached = used.input_tokens_details.cached_tokens
    turn.report_usage(used.input_tokens, used.output_tokens, cached_tokens=cached, requests=used.requests)
    return str(result.final_output)


def converted(history: Sequence[dict[str, Any]]) -> Iterator[Any]:
    for message in history:
        if message["role"] == "tool":
            yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}
        elif message["content"]:
            yield {"role": message["role"], "content": message["content"]}
        for call in message.get("tool_calls", ()):
            yield {"type": "function_call", "call_id": call["id"], **call["function"]}
