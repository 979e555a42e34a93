"""A turn and its calls as a file gives them, before they have been run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from tooltalk_sim.datasets.model import Allowance, Facts
from tooltalk_sim.datasets.rules import NO_RULES, Rules, Trap
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.faults import Fault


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
    has_result: bool = False
    returns: Any = None
    """The answer of a recorded tool, or what the result of one that runs must hold."""
    recorded: Any = None
    """A stored result to show and match in place of a fresh one."""


@dataclass(frozen=True)
class ParsedTurn:
    index: int
    user: str
    calls: Sequence[ParsedCall]
    reply: str
    reply_facts: Facts | None = None
    rubric: str | None = None
    scored_as: Sequence[ParsedCall] | None = None
    """References to score against in place of `calls`, which still make the history and the state."""
    now: datetime | None = None
    faults: Sequence[Fault] = ()
    rules: Rules = NO_RULES
    trap: Trap | None = None
