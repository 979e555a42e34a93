"""Rebuilds a run's requests. The journal leaves them out, since each follows from the snapshot and the replies."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, TypeVar

from tooltalk_sim.agents.embedded import with_shared_prefix
from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.agents.providers.endpoint import request_body
from tooltalk_sim.agents.providers.settings import RequestSettings
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.datasets.model import Conversation, Turn
from tooltalk_sim.datasets.rows import Row
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.world.spec import ToolSpec

_MOST_OPENINGS_KEPT = 500

T = TypeVar("T", RequestSettings, Prompting)


class Requests:
    def __init__(self, settings: Json, specs: Mapping[str, ToolSpec], rows: Mapping[str, Row] | None) -> None:
        self._rows = rows
        self._framing, self._is_embedded = _from_settings(Prompting, settings), "weights" in settings
        self._settings = _from_settings(RequestSettings, settings)
        self._api = WIRE_APIS[self._settings.api](self._settings, Address(settings.get("base_url", "")))
        self._tools = {name: self._framing.tool(spec) for name, spec in specs.items()}
        self._openings: dict[tuple[str, int], list[Json]] = {}
        self.history_key = "input" if settings["api"] == "responses" else "messages"

    def of(self, conversation: Conversation, turn: Turn, played: PlayedTurn) -> Iterator[Json]:
        """The body that drew each reply, and the one that went unanswered, if any."""
        if self._rows is not None:
            row = self._rows[conversation.name]
            yield request_body(Prompt(row.messages, row.tools, fields=row.fields), self._api, self._settings)
            return
        key = conversation.name, turn.index
        if key not in self._openings:
            if len(self._openings) >= _MOST_OPENINGS_KEPT:
                self._openings.clear()
            self._openings[key] = self._framing.opening(conversation, turn)
        transcript = self._framing.system(conversation) if played.asked else Transcript(self._openings[key])
        outcomes, asked = list(played.calls), dict(played.asked)
        tools = [self._tools[name] for name in conversation.tools]
        for position, reply in enumerate((*played.replies, None)):
            transcript.add_user(asked.get(position, ""))
            if reply or not played.measured:
                prompt = Prompt(list(transcript.messages), tools)
                yield request_body(
                    with_shared_prefix(prompt) if self._is_embedded else prompt, self._api, self._settings
                )
            if reply is None or len(outcomes) < len(reply.calls):
                return
            transcript.add_step(reply, [outcomes.pop(0) for _ in reply.calls])


def _from_settings(kind: type[T], settings: Mapping[str, Any]) -> T:
    return kind(**{field.name: settings[field.name] for field in fields(kind) if field.name in settings})
