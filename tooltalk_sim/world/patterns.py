"""Picks out calls and records by what their values mention, for faults and rules."""

from collections.abc import Mapping
from typing import Any

from tooltalk_sim.jsontext import mentions
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.state import Record

Conditions = dict[str, tuple[str, ...]]
"""By field, wordings of which it must mention one."""


def meets(fields: Any, conditions: Conditions) -> bool:
    given = fields if isinstance(fields, Mapping) else {}
    return all(any(mentions(given.get(name), w) for w in wordings) for name, wordings in conditions.items())


def described(conditions: Conditions) -> str:
    parts = [f"{name} {' or '.join(wordings)}" for name, wordings in conditions.items()]
    return f" with {' and '.join(parts)}" if parts else ""


class Pattern(Record):
    tool: str
    arguments: Conditions = {}

    def matches(self, call: Call | Outcome) -> bool:
        return call.name == self.tool and meets(call.arguments, self.arguments)

    def __str__(self) -> str:
        return f"{self.tool}{described(self.arguments)}"
