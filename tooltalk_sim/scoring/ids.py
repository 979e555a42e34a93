"""Finds the ids in a call's arguments or result, by the names of their fields."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from tooltalk_sim.jsontext import as_object, leaves, mentions
from tooltalk_sim.scoring.text.deeds import name_words
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome

_NUMBER = re.compile(r"_number$|[a-z]Number$")
_CODE = re.compile(r"(?=.*[A-Za-z])(?=.*[0-9])[\w#-]{4,64}")
_ID_NAME = re.compile(r"(?:^|_)(?:id|ID)$|[a-z]Id$")


def ids_in(value: Any) -> Iterator[tuple[str, str]]:
    """Each that is text, at any depth, with the name of its field."""
    fields = (field for record in mappings(value) for field in record.items())
    return ((name, found) for name, found in fields if isinstance(found, str) and _is_id(name, found))


def _is_id(name: str, text: str) -> bool:
    """A flight's number mixes letters and digits, and a telephone's does not."""
    return bool(_ID_NAME.search(name) or (_NUMBER.search(name) and _CODE.fullmatch(text)))


def subject_of(call: Outcome) -> tuple[str, str]:
    """The name and value of the id of what it acts on: the one that the tool is named for, or its only one."""
    ids = {key: str(value) for key, value in as_object(call.arguments).items() if _ID_NAME.search(key)}
    named = [key for key in ids if name_words(key)[0] in name_words(call.name)] or list(ids)
    return (named[0], ids[named[0]]) if len(named) == 1 else ("", "")


class Subject:
    """The record that a call acts on, among the others of its kind that some calls show."""

    def __init__(self, call: Outcome, calls: Sequence[Outcome], is_action: Callable[[str], bool]) -> None:
        self._kind, self._calls, self._is_action = subject_of(call)[0], calls, is_action
        self._id = _bare(subject_of(call)[1])

    def is_named_in(self, text: str) -> bool:
        return bool(self._id) and mentions(text, self._id)

    @property
    def own_values(self) -> set[str]:
        """What the look-ups say of it and of no other of its kind."""
        others = (values for each, values in self._values.items() if each != self._id)
        return self._values.get(self._id, set()).difference(*others)

    def differs_from(self, call: Outcome) -> bool:
        return _bare(subject_of(call)[1]) not in ("", self._id)

    def rival_in(self, text: str) -> str | None:
        """Another of its kind that the text names, where it neither names nor describes this one."""
        if not self._id or self.is_named_in(text):
            return None
        # An id that is a word or a small number may stand in a text for anything.
        ids = (each for each in self._values if len(each) > 3 and not re.fullmatch("[a-z]+", each))
        if not (rival := next((each for each in ids if mentions(text, each)), None)):
            return None
        own = self._values[self._id] - self._values[rival]
        return None if any(len(value) > 3 and mentions(text, value) for value in own) else rival

    @cached_property
    def _values(self) -> dict[str, set[str]]:
        """By its id, what the look-ups say of each record."""
        found = defaultdict[str, set[str]](set)
        for call in self._calls:
            for record in (each for each in mappings([call.arguments, call.result]) if each.get(self._kind)):
                found[_bare(record[self._kind])].update(() if self._is_action(call.name) else leaves(record))
        return found


def _bare(record: object) -> str:
    return str(record).lstrip("#")
