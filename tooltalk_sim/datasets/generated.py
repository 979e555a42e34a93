"""Loads the expert subset, whose conversations are generated from their names and have no files."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from typing import Protocol, cast

from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.folder import built_in_folder, read_world
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.groups import DEFAULT_MAX_CALLS, EXPERT, EXPERT_MAX_CALLS
from tooltalk_sim.world.plugins import Toolbox

LEVEL_TAG = "level-"


class Generator(Protocol):
    """It names tools, so it lives beside the built-in conversations."""

    VERSION: int

    def names(self, level: int | None, seed: int) -> list[str]: ...

    def family_and_level(self, name: str) -> tuple[str, int] | None:
        """None for a name that is not one of this version's."""

    def generate(self, name: str) -> Json:
        """What a conversation file would hold."""


def generator() -> Generator:
    return cast("Generator", import_module(f"tooltalk_conversations.{EXPERT}"))


def usual_max_calls(conversations: Iterable[Conversation]) -> int:
    """Generated conversations reward a thorough search, which the cap must not cut short."""
    return EXPERT_MAX_CALLS if any(conversation.family for conversation in conversations) else DEFAULT_MAX_CALLS


def load_generated(names: Iterable[str], toolbox: Toolbox) -> Iterator[ParsedConversation]:
    """Passes over the names that are not the generator's."""
    known = {name: parts for name in names if (parts := generator().family_and_level(name))}
    if not known:
        return
    world = read_world(built_in_folder(), toolbox)
    for name, (family, level) in known.items():
        parsed = read_conversation(Document(name, generator().generate(name)), EXPERT, world)
        yield replace(parsed, family=family, tags=[family, f"{LEVEL_TAG}{level}"])
