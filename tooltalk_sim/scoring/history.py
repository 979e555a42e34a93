"""Gives each turn of a recorded dialogue its history, at a cost that does not grow with the dialogue's length."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.jsontext import dumps
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.scoring.task import Task

_LATEST_TURNS = 30
_OLDER_TURNS_A_VALUE = 2
_VALUE = re.compile(r"\d+|[A-Z]{5,}|(?<=@)\w+")


def with_history(task: Task, played: Sequence[PlayedTurn]) -> Iterator[tuple[Task, Turn, PlayedTurn]]:
    """A turn sees the latest turns, and the older ones that hold a number or an id which it names."""
    turns = list[Turn]()
    holders = defaultdict[str, deque[int]](lambda: deque(maxlen=_OLDER_TURNS_A_VALUE))
    for number, (empty, record) in enumerate(zip(task.turns, played, strict=True)):
        turn, first = empty.replace(user=record.asked[0][1] if record.asked else ""), max(number - _LATEST_TURNS, 0)
        older = set[int]()
        if first:
            old = turns[first - 1]
            # The assistant's own words come last: they would push out the turn that a value came from.
            for value in _values([old.user, [[call.arguments, call.result] for call in old.history]]):
                holders[value].append(first - 1)
            for value in _values(old.reply) - holders.keys():
                holders[value].append(first - 1)
            named = _values([record.said, [call.arguments for call in record.calls]])
            older.update(holder for value in named for holder in holders.get(value, ()))
        yield replace(task, turns=[*(turns[n] for n in sorted(older)), *turns[first:], turn]), turn, record
        turns.append(turn.replace(history=tuple(record.calls), reply=record.said))


def _values(content: object) -> set[str]:
    return set(_VALUE.findall(re.sub(r"(?<=\d),(?=\d{3})", "", dumps(content))))
