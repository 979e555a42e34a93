"""Reads one conversation file."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tooltalk_sim.datasets.call_entry import CallReader, Wordings
from tooltalk_sim.datasets.model import Language
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.shared_rules import SharedEntry
from tooltalk_sim.datasets.turn_entry import Clock, TurnEntry, TurnReader
from tooltalk_sim.datasets.world_file import DatasetWorld, add_records, known_plugins
from tooltalk_sim.files import ANY_CASE, Document
from tooltalk_sim.jsontext import Json
from tooltalk_sim.tree import entry
from tooltalk_sim.world.arguments import NonBlank
from tooltalk_sim.world.tool import Role

FORMAT_VERSION = 1
UNWRITTEN = "Write the right one."
"""It ends the note, in brackets, that a draft has in place of a reply."""


class ConversationFile(SharedEntry):
    format: int = FORMAT_VERSION
    about: str = ""
    tags: Wordings = ()
    hazard: NonBlank | None = None
    rubric: NonBlank | None = None
    unreviewed: bool = False
    user: NonBlank | None = None
    role: Annotated[Role, ANY_CASE] | None = None
    now: Clock
    location: str | None = None
    language: Annotated[Language, ANY_CASE] | None = None
    plugins: Wordings | None = None
    tools: Wordings | None = None
    world: Json = {}
    vary: Any = None
    turns: list[TurnEntry] = Field(min_length=1)


def read_conversation(document: Document, subset: str, base: DatasetWorld) -> ParsedConversation:
    if not isinstance(document.data, dict):
        raise document.error((), "is not a conversation. One has the keys `now` and `turns`, at least.")
    _require_known_format(document)
    file, path = document.parse(ConversationFile, document.data), Path(document.origin)
    for number, turn in enumerate(() if file.unreviewed else file.turns):
        if turn.reply.text.strip().endswith(f"{UNWRITTEN})"):
            raise document.error(("turns", number, "reply"), "the reply is still a draft's note. Write a right reply.")
    state, toolbox = base.state.fork(), base.toolbox
    state.user = file.user
    add_records(state, file.world, toolbox, document, ("world",))
    tools = toolbox.names_in(base.plugins if file.plugins is None else known_plugins(file.plugins, toolbox, document))
    reader = TurnReader(CallReader(document, {name: toolbox.specs[name] for name in tools}), toolbox)
    shared = base.rules.extended(file, reader)
    if file.tools is not None:  # Rules may still name the others.
        offered = {reader.calls.resolve(name, tools, "tool", ("tools",)) for name in file.tools}
        tools = tuple(name for name in tools if name in offered)
    return ParsedConversation(
        name=path.stem,
        subset=subset,
        file=path,
        where=document.where(("user",)),
        now=file.now,
        location=file.location,
        tools=tools,
        base=base,
        state=state,
        turns=[shared.applied(reader.read(turn, n), toolbox.specs) for n, turn in enumerate(file.turns)],
        checks=shared.checks,
        tags=list(dict.fromkeys(filter(None, (file.hazard, *file.tags)))),
        hazard=file.hazard,
        rubric=file.rubric,
        unreviewed=file.unreviewed,
        role=file.role,
        language=file.language or base.language,
        world=file.world,
        document=document,
    )


def _require_known_format(document: Document) -> None:
    version = entry(document.data, "format")
    if version not in (None, str(FORMAT_VERSION)):
        raise document.error(
            ("format",), f"has format {version}, and this release reads {FORMAT_VERSION}. Upgrade tooltalk-sim."
        )
