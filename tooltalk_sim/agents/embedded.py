"""Arranges prompts so that the embedded model reads the tool descriptions only once."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tooltalk_sim.agents.protocol import Agent, Prompt
from tooltalk_sim.runs.entries import Reply


def with_shared_prefix(prompt: Prompt) -> Prompt:
    """Move the place, time and user into a second system message.

    The model's template puts the first one before the tools, so it must be the same in every
    conversation for the server to read the tools only once.
    """
    system, *rest = prompt.messages
    instructions, _, situation = system["content"].rpartition("\n\n")
    return replace(prompt, messages=[system | {"content": instructions}, system | {"content": situation}, *rest])


@dataclass(frozen=True)
class SharedPrefix:
    agent: Agent

    async def reply(self, prompt: Prompt) -> Reply:
        return await self.agent.reply(with_shared_prefix(prompt))
