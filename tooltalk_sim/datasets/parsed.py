"""Defines a conversation as a file gives it, before its references have been run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from tooltalk_sim.datasets.model import Allowance, Facts, Language
from tooltalk_sim.datasets.rules import NO_RULES, Rules, Trap
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.faults import Fault
from tooltalk_sim.world.state import State
from tooltalk_sim.world.tool import Role


@dataclass(frozen=True)
class ParsedCall:
    name: str
    arguments: Json
    where: str
    """The file and place, for messages."""
    allowances: Mapping[str, Allowance] = field(default_factory=dict)
    optional: bool = False
    fails: bool = False
    finds: Sequence[str] | None = None
    issues: str | None = None
    """The id or code that the call hands out."""
    alternatives: Sequence[ParsedCall] = ()
    recorded: Any = None
    """A stored result to show and match in place of a fresh one."""


@dataclass(frozen=True)
class ParsedTurn:
    index: int
    user: str
    calls: Sequence[ParsedCall]
    reply: str
    reply_facts: Facts | None = None
    scored_as: Sequence[ParsedCall] | None = None
    """References to score against in place of `calls`, which still make the history and the state."""
    now: datetime | None = None
    faults: Sequence[Fault] = ()
    rules: Rules = NO_RULES
    trap: Trap | None = None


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
    unreviewed: bool = False
    source: str | None = None
    family: str | None = None
    role: Role | None = None
    language: Language = "en"
    world: Json = field(default_factory=dict)
    featured: Sequence[str] = ()
    """Tools that the file says it is about, beside those that its references call."""
    featured_plugins: Sequence[str] = ()
    published: bool = False
    overlay: int | None = None
