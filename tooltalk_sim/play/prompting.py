"""Builds the system message, the history and the tool schemas that a model is sent."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from tooltalk_sim.agents.protocol import Situation
from tooltalk_sim.datasets.model import Conversation, Language, Turn
from tooltalk_sim.datasets.tool_docs import read_tool_docs
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.languages import PHRASES
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.settings.groups import PromptSettings
from tooltalk_sim.world.calls import Call, Outcome, RefusalError
from tooltalk_sim.world.dispatcher import Dispatcher, require_callable
from tooltalk_sim.world.spec import ToolSpec


@dataclass(frozen=True)
class Prompting:
    system_prompt: str | None = None
    """In place of our instructions, whatever the language."""
    no_tool_docs: bool = False
    tool_overrides: Json = field(default_factory=dict)
    """By tool: another `name`, `description`, or descriptions of its `arguments`."""

    @classmethod
    def of(cls, settings: PromptSettings, specs: Mapping[str, ToolSpec]) -> Prompting:
        overrides = read_tool_docs(settings.tool_docs, specs) if settings.tool_docs else {}
        return cls(settings.system_prompt, settings.no_tool_docs, overrides)

    @cached_property
    def names(self) -> dict[str, str]:
        """The tools that the model knows by another name."""
        return {tool: override["name"] for tool, override in self.tool_overrides.items() if "name" in override}

    def renamed(self, text: str) -> str:
        return re.sub(r"[\w-]+", lambda word: self.names.get(word[0], word[0]), text) if self.names else text

    def instructions(self, language: Language) -> str:
        return PHRASES[language].instructions if self.system_prompt is None else self.system_prompt

    def recorded(self, conversations: Iterable[Conversation]) -> Json:
        """For a run's manifest, with the instructions that these conversations get."""
        used = sorted({self.instructions(conversation.language) for conversation in conversations})
        return asdict(self) | {"system_prompt": "\n\n".join(used)}

    def system(
        self, now: str, location: str | None, user: str | None, role: str | None, language: Language
    ) -> Transcript:
        phrases = PHRASES[language]
        situation = (
            _time(now, language),
            location and phrases.location.format(location),
            phrases.signed_in.format(user or phrases.nobody),
            role and phrases.role.format(role=role, rights=phrases.rights[role]),
        )
        lines = (self.instructions(language), "", *filter(None, situation))
        return Transcript([{"role": "system", "content": "\n".join(lines)}])

    def system_for(self, conversation: Conversation) -> Transcript:
        return self.system(
            conversation.now, conversation.location, conversation.user, conversation.role, conversation.language
        )

    def opening(self, conversation: Conversation, turn: Turn) -> list[Json]:
        """The reference history up to the user's message in `turn`."""
        transcript = self.system_for(conversation)
        for earlier in conversation.before(turn):
            transcript.add_user(timed(earlier.user, earlier.now, conversation.language))
            for outcome in earlier.history:
                call = Call(name=self.renamed(outcome.name), arguments=outcome.arguments)
                transcript.add_step(Reply(calls=(call,)), [self.told(outcome)])
            transcript.add_step(Reply(text=earlier.reply))
        transcript.add_user(timed(turn.user, turn.now, conversation.language))
        return transcript.messages

    def tool(self, spec: ToolSpec) -> Json:
        function: Json = {"name": spec.name, "description": spec.description, "parameters": spec.parameters}
        if self.no_tool_docs or self.tool_overrides:
            override = self.tool_overrides.get(spec.name, {})
            function = {"description": ""} | self._documented(function) | {"name": self.renamed(spec.name)}
            function["description"] = override.get("description", function["description"])
            for name, description in override.get("arguments", {}).items():
                function["parameters"]["properties"][name]["description"] = description
        return {"type": "function", "function": function}

    def _documented(self, schema: Any) -> Any:
        """A copy, with its descriptions dropped or with the tools in them renamed."""
        if not isinstance(schema, dict):
            return schema
        copy: dict[str, Any] = {key: value for key, value in schema.items() if key != "description"}
        if "description" in schema and not self.no_tool_docs:
            copy["description"] = self.renamed(schema["description"])
        for key in copy.keys() & {"items", "parameters", "additionalProperties"}:
            copy[key] = self._documented(copy[key])
        for key in copy.keys() & {"anyOf", "oneOf", "allOf", "prefixItems"}:
            copy[key] = list(map(self._documented, copy[key]))
        for key in copy.keys() & {"properties", "$defs"}:
            copy[key] = {name: self._documented(inner) for name, inner in copy[key].items()}
        return copy

    def told(self, outcome: Outcome) -> Outcome:
        return outcome.replace(error=self.renamed(outcome.error)) if outcome.error and self.names else outcome


@dataclass(frozen=True)
class PromptedWorld:
    """A dispatcher's tools, under the names and descriptions that the model is given."""

    prompting: Prompting
    world: Dispatcher

    @property
    def tools(self) -> list[Json]:
        return [self.prompting.tool(self.world.environment.tools[name]) for name in self.world.offered]

    @property
    def situation(self) -> Situation:
        return Situation(self.world.environment.user, self.world.now, self._only_reads)

    def _only_reads(self, name: str) -> bool:
        own = next((tool for tool, known in self.prompting.names.items() if known == name), name)
        return (spec := self.world.environment.tools.get(own)) is not None and not spec.is_action

    async def dispatch(self, call: Call) -> Outcome:
        """The call names its tool as the model knows it. The outcome has the tool's own name."""
        if not self.prompting.names:
            return await self.world.dispatch_async(call)
        known = {self.prompting.renamed(name): name for name in self.world.offered}
        try:
            require_callable(call, list(known))
        except RefusalError as refusal:
            facts: Json = {"name": known.get(call.name, call.name), "user": self.world.environment.user}
            return Outcome(
                **facts, arguments=call.arguments, ok=False, error=refusal.message, failed_at=refusal.failed_at
            )
        return self.prompting.told(await self.world.dispatch_async(call.replace(name=known[call.name])))


def timed(message: str, now: str | None, language: Language = "en") -> str:
    """A user's message, with the time if the model needs to be told it."""
    return f"[{_time(now, language)}]\n{message}" if now else message


def _time(now: str, language: Language) -> str:
    phrases = PHRASES[language]
    return phrases.time.format(weekday=phrases.weekdays[datetime.fromisoformat(now).weekday()], now=now)
