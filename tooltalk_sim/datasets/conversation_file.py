"""Reads one conversation file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tooltalk_sim.datasets.call_entry import CallReader, Wordings
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.turn_entry import TurnEntry, TurnReader
from tooltalk_sim.datasets.world_file import add_records
from tooltalk_sim.errors import suggest
from tooltalk_sim.files import ANY_CASE, Document, Section
from tooltalk_sim.jsontext import Json
from tooltalk_sim.tree import entry
from tooltalk_sim.world.arguments import NonBlank, Timestamp
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.state import State
from tooltalk_sim.world.tool import Role

FORMAT_VERSION = 1


class ConversationFile(Section):
    format: int = FORMAT_VERSION
    about: str = ""
    tags: Wordings = ()
    hazard: NonBlank | None = None
    unreviewed: bool = False
    user: NonBlank | None = None
    role: Annotated[Role, ANY_CASE] | None = None
    now: Timestamp
    location: str | None = None
    plugins: Wordings | None = None
    world: Json = {}
    vary: Any = None
    turns: list[TurnEntry] = Field(min_length=1)


def read_conversation(
    document: Document, subset: str, base: State, plugins: Sequence[str], toolbox: Toolbox
) -> ParsedConversation:
    if not isinstance(document.data, dict):
        raise document.error((), "is not a conversation. One has the keys `now` and `turns`, at least.")
    _require_known_format(document)
    file, path = document.parse(ConversationFile, document.data), Path(document.origin)
    state = base.fork()
    state.user = file.user
    add_records(state, file.world, toolbox, document, ("world",))
    tools = toolbox.names_in(plugins if file.plugins is None else known_plugins(file.plugins, toolbox, document))
    reader = TurnReader(CallReader(document, {name: toolbox.specs[name] for name in tools}), toolbox)
    return ParsedConversation(
        name=path.stem,
        subset=subset,
        file=path,
        where=document.where(("user",)),
        now=file.now,
        location=file.location,
        tools=tools,
        state=state,
        turns=[reader.read(turn, number) for number, turn in enumerate(file.turns)],
        tags=list(dict.fromkeys(filter(None, (file.hazard, *file.tags)))),
        hazard=file.hazard,
        unreviewed=file.unreviewed,
        role=file.role,
        world=file.world,
    )


def known_plugins(names: Sequence[str], toolbox: Toolbox, document: Document) -> list[str]:
    installed = {name.casefold(): name for name in toolbox.plugins}
    for name in names:
        if name.casefold() not in installed and name in toolbox.set_aside:
            raise document.error(("plugins",), toolbox.set_aside[name])
        if name.casefold() not in installed:
            hint = f"{suggest(name, toolbox.plugins)} For your own, give --plugins."
            raise document.error(("plugins",), f"unknown plugin '{name}'. {hint}")
    return [installed[name.casefold()] for name in names]


def _require_known_format(document: Document) -> None:
    version = entry(document.data, "format")
    if version not in (None, str(FORMAT_VERSION)):
        raise document.error(
            ("format",), f"has format {version}, and this release reads {FORMAT_VERSION}. Upgrade tooltalk-sim."
        )
