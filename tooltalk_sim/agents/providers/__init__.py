"""Talks to models over HTTP, in any of the formats that `WIRE_APIS` lists under their `--api` names."""

from tooltalk_sim.agents.providers.anthropic import AnthropicApi
from tooltalk_sim.agents.providers.chat import ChatApi
from tooltalk_sim.agents.providers.gemini import GeminiApi
from tooltalk_sim.agents.providers.responses import ResponsesApi
from tooltalk_sim.agents.providers.wire_api import WireApi

WIRE_APIS: dict[str, type[WireApi]] = {
    "chat": ChatApi,
    "responses": ResponsesApi,
    "anthropic": AnthropicApi,
    "gemini": GeminiApi,
}
