"""Defines a run's manifest of settings, and the snapshot of its conversations, tools and world."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from pydantic import ConfigDict, model_validator

from tooltalk_sim.credentials import recorded_fields, recorded_url
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, digest, dumps
from tooltalk_sim.runs.dialogues import LogFacts
from tooltalk_sim.runs.entries import Attempt
from tooltalk_sim.world.shown_schema import outline
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Record

FORMAT = "tooltalk-sim run"
FORMAT_VERSION = 2


_PATHS: Any = {"checks": {"__all__": {"file"}}}
"""A dataset may move without becoming another."""


class Manifest(Record):
    model_config = ConfigDict(extra="ignore")

    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    tool_version: str
    created: str
    command: str
    settings: Json
    """What decides the results. A run resumes only with the same."""
    conditions: Json
    """What may differ from one sitting to the next (paths, limits, prices), as of the latest."""
    hashes: dict[str, str]
    agent_code: dict[str, str] = {}
    """The hash of each of the user's files that a Python agent is made of."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if "model" not in self.settings or not self.hashes.keys() >= {"data", "tools", "scorer"}:
            raise ValueError("a key is missing")
        return self


class Snapshot(Record):
    tools: dict[str, ToolSpec]
    world: Json
    conversations: dict[str, Conversation]
    attempts: tuple[Attempt, ...]
    rows: str | None = None
    """For decision rows, which can be too many to hold and so have a file of their own: their hash."""
    logs: LogFacts | None = None
    """For recorded dialogues. Those that were only reviewed have no conversations."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        is_listed = not self.rows and (self.conversations or not self.logs)
        if is_listed and any(attempt.conversation not in self.conversations for attempt in self.attempts):
            raise ValueError("a conversation is missing")
        return self

    def hashes(self) -> dict[str, str]:
        """Without defaults, so that a field which a later release adds does not stop a run from resuming."""
        outlines = {name: spec.replace(parameters=outline(spec.parameters)) for name, spec in self.tools.items()}
        tools, conversations = (
            {
                name: digest(part.model_dump(mode="json", exclude_defaults=True, exclude=_PATHS))
                for name, part in parts.items()
            }
            for parts in (outlines, self.conversations)
        )
        schemas = digest({name: spec.parameters for name, spec in self.tools.items()})
        data = self.rows or digest([self.world, conversations, *([self.logs.hash] if self.logs else ())])
        return {"data": data, "tools": digest(tools), "schemas": schemas}

    def as_scored(self, *, as_published: bool) -> dict[str, Conversation]:
        """The conversations, with or without our corrections to a published benchmark's references."""
        return {name: c.as_published() if as_published else c for name, c in self.conversations.items()}

    def differences(self, earlier: Snapshot) -> Iterator[str]:
        yield from _changed("tool", earlier.tools, self.tools)
        yield from _changed("world table", earlier.world, self.world)
        yield from _changed("conversation", earlier.conversations, self.conversations)


def changed_settings(earlier: Json, now: Json) -> Iterator[str]:
    earlier, now = _without_credentials(earlier), _without_credentials(now)
    for name in {**earlier, **now}:
        if earlier.get(name) != now.get(name):
            yield f"{name.replace('_', '-')} was {_shown(earlier.get(name))} and is now {_shown(now.get(name))}"


def _without_credentials(settings: Json) -> Json:
    """An earlier release took fewer values for credentials, and its runs must still resume."""
    urls = {name: recorded_url(url) for name, url in settings.items() if name.endswith("base_url") and url}
    return settings | urls | {name: recorded_fields(settings.get(name)) for name in ("headers", "extra_body")}


def _shown(value: Any) -> str:
    return "not set" if value is None else shorten(dumps(value))


def _changed(noun: str, earlier: Json, now: Json) -> Iterator[str]:
    for name in {**earlier, **now}:
        if name not in now or name not in earlier:
            yield f"the {noun} '{name}' is {'new' if name in now else 'gone'}"
        elif _plain(earlier[name]) != _plain(now[name]):
            yield f"the {noun} '{name}' has changed"


def _plain(value: Any) -> Any:
    return value.model_dump(mode="json", exclude=_PATHS) if isinstance(value, Record) else value
