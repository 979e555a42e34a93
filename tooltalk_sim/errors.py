"""Failures that are the user's to mend, and the wording that they share."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

_MOST_CHOICES_LISTED = 12
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class InputError(Exception):
    """Raised for bad usage or input. The message names the place and the fix; nothing was changed.

    >>> with pytest.raises(InputError, match="does not exist"):
    ...     World(dataset="no-such-folder")
    """


class RunAbortedError(Exception):
    """The run cannot go on now. What is done is kept, and the same command resumes it."""


def suggest(wrong: str, choices: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the right ones."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(wrong[:100].casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[close[0]]}'?"
    names = sorted(by_folded.values())
    if not names:
        return "There are none."
    more = ", ..." if len(names) > _MOST_CHOICES_LISTED else "."
    return f"Choose from {', '.join(names[:_MOST_CHOICES_LISTED])}{more}"


def printable(text: str) -> str:
    """Spell out control characters, so that a model's text cannot drive a terminal or break a file."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def shorten(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def excerpt(text: str | None, most: int = 300) -> str:
    """Another program's message, on one line and short enough to quote."""
    return shorten(" ".join((text or "").split()), most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


_EXPECTED = {
    "string_type": "text",
    "list_type": "a list",
    "tuple_type": "a list",
    "set_type": "a list",
    "dict_type": "an object of keys and values",
    "model_type": "an object of keys and values",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
}


def complaint(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as the predicate of a sentence: "is required", "must be a list"."""
    kind = error["type"]
    if kind == "missing":
        return "is required"
    if kind == "too_short" and error["ctx"]["min_length"] == 1:
        return "must not be empty"
    if kind in _EXPECTED:
        return f"must be {_EXPECTED[kind]}"
    message: str = error["msg"].removeprefix("Value error, ")
    _, should, rest = message.partition(" should ")
    return f"must {rest}" if should else message
