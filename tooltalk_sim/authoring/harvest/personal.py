"""Replaces a dialogue's personal data with stand-ins. A value has one stand-in throughout, so ids still line up."""

import re
from collections.abc import Container, Iterator
from itertools import count
from typing import Any

from tooltalk_sim.credentials import MASK
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text.english import STOP_WORDS
from tooltalk_sim.traces.dialogue import Dialogue

_FIELDS = {
    "name": "(first|last|middle|given|family|full|sur|customer|passenger|patient|contact|holder|guest)name",
    "birth": "dob|dateofbirth|birth(date|day)",
    "street": "(street|home|billing|shipping|mailing|postal)?address(line)?[12]?|street",
    "phone": r"\w*(phone|mobile)(number)?",
    "number": "zip(code)?|post(al)?code|ssn|iban|(passport|account|licen[cs]e)(number|no)|passport|(national|tax)id",
}
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+"
_PHONE = r"(?<![0-9A-Za-z-])(?:\+\d[\d ()-]{7,16}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|1[3-9]\d{9})(?![0-9A-Za-z-])"
_INTRODUCTION = re.compile(r"[Mm]y name(?: is|'s) ([A-Z][a-z]+(?: [A-Z][a-z]+){0,2})")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_NAMES = (
    "Avery",
    "Blake",
    "Casey",
    "Devon",
    "Ellis",
    "Finley",
    "Harper",
    "Jules",
    "Kendall",
    "Morgan",
    "Quinn",
    "Riley",
)
_PHONE_DIGITS = 7
_SHORTEST_VALUE = 4


class StandIns:
    """They are numbered in order of appearance and not hashed, so nothing can be worked back from one."""

    def __init__(self, dialogue: Dialogue, public: Container[str] = ()) -> None:
        """What is in `public`, in lower case, stays: the dataset holds it already, and its tools need it."""
        self._public, self._serials = public, count(1)
        self._names: dict[str, str] = {}
        self._values: dict[str, str] = {}
        self._contacts: dict[str, str] = {}
        said = [*dialogue.opening, *(turn.question for turn in dialogue.turns)]
        found = [("name", name) for text in said for name in _INTRODUCTION.findall(text)]
        for kind, value in (*found, *_personal([[call.arguments, call.result] for call in dialogue.calls])):
            if value != MASK and value.casefold() not in public:
                self._learn(kind, value)
        values, names = (
            "|".join(map(re.escape, sorted(s, key=len, reverse=True))) for s in (self._values, self._names)
        )
        self._pattern = re.compile(
            rf"(?P<email>{_EMAIL})|(?P<phone>{_PHONE})|(?<![0-9A-Za-z$])(?P<value>{values or '(?!)'})(?![0-9A-Za-z])"
            rf"|(?<![A-Za-z])(?P<name>{names or '(?!)'})(?![A-Za-z])",
            re.IGNORECASE,
        )

    def _learn(self, kind: str, value: str) -> None:
        if kind == "name":
            for word in _LETTERS.findall(value.lower()):
                rounds, place = divmod(len(self._names), len(_NAMES))
                if word not in self._public:
                    self._names.setdefault(
                        word, _NAMES[place] + "".join("aeioulnrst"[int(d)] for d in str(rounds or ""))
                    )
        elif len(value) >= _SHORTEST_VALUE and value.lower() not in self._values and "@" not in value:
            serial = next(self._serials)
            if kind == "street":
                stand_in = f"{serial} Example Street"
            elif kind == "birth":  # The year stays, since a rule may go by age.
                stand_in = re.sub(r"(?<!\d)\d\d?(?!\d)", f"{serial % 12 + 1:02}", value)
            else:
                stand_in = self._phone(value) if kind == "phone" else _with_digits(value, str(serial).zfill(len(value)))
            self._values[value.lower()] = stand_in

    def _phone(self, number: str) -> str:
        ending = re.sub(r"\D", "", number)[-_PHONE_DIGITS:]
        return _with_digits(number, self._contacts.setdefault(ending, f"555{100 + len(self._contacts):04}"))

    def _stand_in(self, found: re.Match[str]) -> str:
        text, plain = found[0], found[0].lower()
        if plain in self._public or (text == plain and plain in STOP_WORDS and not _is_in_an_id(found)):
            return text
        if found["email"]:
            return self._contacts.setdefault(plain, f"person{len(self._contacts) + 1}@example.com")
        if found["phone"]:
            return self._phone(text)
        if found["value"]:
            return self._values.get(plain, MASK)
        name = self._names.get(plain, MASK)
        return name.lower() if text.islower() else name.upper() if text.isupper() else name

    def __call__(self, value: Any) -> Any:
        if isinstance(value, dict):  # A key is most often a field's name, but may be an id or an address.
            return {self(key) if re.search(r"[\d@]", key) else key: self(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(self, value))
        if type(value) is int and (stand_in := self._values.get(str(value), "")).isdigit():
            return int(stand_in)
        return self._pattern.sub(self._stand_in, value) if isinstance(value, str) else value


def _is_in_an_id(found: re.Match[str]) -> bool:
    return "_" in found.string[max(found.start() - 1, 0) : found.end() + 1]


def _with_digits(text: str, digits: str) -> str:
    """With its last digits replaced by the last of these."""
    left = list(digits)
    return "".join(left.pop() if c.isdigit() and left else c for c in reversed(text))[::-1]


def _personal(value: Any) -> Iterator[tuple[str, str]]:
    """The kind and the value of each field that is named as personal data is."""
    if isinstance(value, list):
        yield from (found for item in value for found in _personal(item))
    elif isinstance(value, dict):
        kinds = {key: _kind(key) for key in value}
        is_a_person = "email" in value or not {"birth", "phone"}.isdisjoint(kinds.values())
        for key, item in value.items():
            kind = kinds[key] or ("name" if key == "name" and is_a_person else None)
            if kind and not isinstance(item, dict):
                yield from ((kind, leaf) for leaf in leaves(item))
            else:
                yield from _personal(item)


def _kind(field: str) -> str | None:
    plain = re.sub(r"[\W_]", "", field).lower()
    return next((kind for kind, names in _FIELDS.items() if re.fullmatch(names, plain)), None)
