"""Defines a conversation as a file gives it, before its references have been run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from tooltalk_sim.datasets.model import Language
from tooltalk_sim.datasets.parsed_turn import ParsedTurn
from tooltalk_sim.datasets.rules import OwnCheck
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.state import State
from tooltalk_sim.world.tool import Role


@dataclass(frozen=True)
class ParsedConversation:
    name: str
    subset: str
    file: Path
    where: str
    """Where it names its user, for messages."""
    now: datetime
    location: str | None
    tools: Sequence[str]
    base: DatasetWorld
    state: State
    """The dataset's records with its own, and its user."""
    turns: Sequence[ParsedTurn]
    tags: Sequence[str] = ()
    hazard: str | None = None
    rubric: str | None = None
    """It holds for every reply."""
    unreviewed: bool = False
    source: str | None = None
    family: str | None = None
    role: Role | None = None
    language: Language = "en"
    world: Json = field(default_factory=dict)
    featured: Sequence[str] = ()
    """Tools that the file says it is about, beside those that its references call."""
    featured_plugins: Sequence[str] = ()
    checks: Sequence[OwnCheck] = ()
    published: bool = False
    overlay: int | None = None
    document: Document | None = None
    """What it was read from, where that is in our own format."""
