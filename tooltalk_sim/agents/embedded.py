"""Arranges prompts so that the embedded model reads the tool descriptions only once."""

from dataclasses import dataclass, replace

from tooltalk_sim.agents.protocol import Agent, Prompt
from tooltalk_sim.runs.entries import Reply


@dataclass(frozen=True)
class SharedPrefix:
    """An agent that moves the place, time and user into a second system message.

    The model's template puts the first one before the tools, so it must be the same in every
    conversation for the server to read the tools only once.
    """

    agent: Agent

    async def reply(self, prompt: Prompt) -> Reply:
        system, *rest = prompt.messages
        instructions, _, situation = system["content"].rpartition("\n\n")
        messages = [system | {"content": instructions}, system | {"content": situation}, *rest]
        return await self.agent.reply(replace(prompt, messages=messages))
