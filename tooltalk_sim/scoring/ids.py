"""Finds the ids in a call's arguments or result, by the names of their fields."""

import re
from collections.abc import Iterator
from typing import Any

from tooltalk_sim.jsontext import as_object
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
