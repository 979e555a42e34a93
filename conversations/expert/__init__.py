"""Generates the expert conversations. A conversation's name holds all that is needed to make it again."""

import re
from random import Random

from .dialogue import conversation
from .families import FAMILIES, family_at
from .family import Json
from .specification import Specification, specify

VERSION = 1
"""Goes up with any change to what a name generates, since scores from two versions cannot be compared."""

_SIZE = 200
_LEVELS = 5
_NAME = re.compile(rf"({'|'.join(FAMILIES)})-v{VERSION}-level([1-{_LEVELS}])-seed-?[0-9]+-[0-9]+")


def names(level: int | None, seed: int) -> list[str]:
    """The families take turns, and so do the levels if none is given, so that the first few are a fair sample."""
    return [
        f"{family}-v{VERSION}-level{level or number % _LEVELS + 1}-seed{seed}-{number + 1}"
        for number in range(_SIZE // len(FAMILIES))
        for family in FAMILIES
    ]


def family_and_level(name: str) -> tuple[str, int] | None:
    return (parts[1], int(parts[2])) if (parts := _NAME.fullmatch(name)) else None


def specification(name: str) -> Specification:
    if (parts := family_and_level(name)) is None:
        raise KeyError(name)
    return specify(family_at(*parts), parts[1], Random(name))


def generate(name: str) -> Json:
    return conversation(specification(name))
