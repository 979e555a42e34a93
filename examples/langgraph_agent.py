"""A LangGraph agent under test. LangChain's `create_agent` builds the graph, which takes our messages as they are.

export OPENAI_BASE_URL=http://localhost:8000/v1 OPENAI_API_KEY=none AGENT_MODEL=NAME
tooltalk-sim evaluate --subset easy --model python:examples/langgraph_agent.py:answer
"""

import os

from langchain.agents import create_agent
from langchain_core.tools import StructuredTool
from langchain_openai import ChatOpenAI
from langsmith import tracing_context

from tooltalk_sim import AgentTurn

MODEL = ChatOpenAI(model=os.environ["AGENT_MODEL"], use_responses_api=False)


async def answer(turn: AgentTurn) -> str:
    tools = [
        StructuredTool(name=tool.name, description=tool.description, args_schema=tool.parameters, func=tool.__call__)
        for tool in turn.tools
    ]
    with tracing_context(enabled=False):  # Or LANGSMITH_TRACING sends each dialogue to LangSmith.
        state = await create_agent(MODEL, tools).ainvoke({"messages": list(turn.messages)})
    for message in state["messages"]:
        if used := getattr(message, "usage_metadata", None):
            cached = used.get("input_token_details", {}).get("cache_read", 0)
            turn.report_usage(used["input_tokens"], used["output_tokens"], cached_tokens=cached)
    return str(state["messages"][-1].text)
