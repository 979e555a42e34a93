"""Replaces a dialogue's personal data with stand-ins. A value has one stand-in throughout, so ids still line up."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import Any

from tooltalk_sim.credentials import MASK
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text.english import STOP_WORDS
from tooltalk_sim.traces.dialogue import Dialogue
from tooltalk_sim.traces.failures import python_literal
from tooltalk_sim.traces.shapes.parts import decoded

_FIELDS = {
    "name": "(first|last|middle|given|family|full|sur|customer|passenger|patient|contact|holder|guest)name",
    "birth": "dob|dateofbirth|birth(date|day)",
    "street": "(street|home|billing|shipping|mailing|postal)?address(line)?[12]?|street",
    "phone": r"\w*(phone|mobile)(number)?",
    "number": "zip(code)?|post(al)?code|ssn|iban|(passport|account|licen[cs]e)(number|no)|passport|(national|tax)id",
}
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63})+"
_PHONE = r"(?<![0-9A-Za-z-])(?:\+\d[\d ()-]{7,16}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|1[3-9]\d{9})(?![0-9A-Za-z-])"
_NAME = r"[A-ZÀ-Þ](?:['\u2019-]?[^\W\d_])+"
_INTRODUCTION = re.compile(rf"[Mm]y name(?: is|['\u2019]s) ({_NAME}(?: (?!I\W){_NAME}){{0,2}})")
_NUMBER = re.compile(
    r"(?<![0-9A-Za-z-])(?:(?P<card>[2-6]\d{3}(?:(?:[ -]?\d{4}){3}|[ -]?\d{6}[ -]?\d{5}))|(?P<ssn>\d{3}-\d\d-\d{4})"
    r"|(?P<iban>[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3}|[A-Z\d]{1,3})?)|\d{7,15})(?![0-9A-Za-z])",
    re.ASCII,
)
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
        self._numbers: dict[str, str] = {}
        said = [*dialogue.opening, *(turn.question for turn in dialogue.turns)]
        found = [("name", name) for text in said for name in _INTRODUCTION.findall(text)]
        data = [[call.arguments, call.result] for call in dialogue.calls]
        found += _personal(data)
        replies = [[turn.error, *turn.flags, *(step.text for step in turn.steps)] for turn in dialogue.turns]
        for kind, value in (*found, *_numbers_in("\n".join(leaves([said, replies, data])), found)):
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
                street = value.partition(",")[0].lower()  # People leave out the town.
                is_street = street[:1].isdigit() and " " in street and street not in self._public
                stand_in = self._values.setdefault(street if is_street else value.lower(), f"{serial} Example Street")
            elif kind == "birth":  # The year stays, since a rule may go by age.
                stand_in = re.sub(r"(?<!\d)\d\d?(?!\d)", f"{serial % 12 + 1:02}", value)
            elif kind == "phone":
                stand_in = self._phone(value)
            else:  # A leading zero would be lost where the same number is an integer.
                digits = _digits(value)
                stand_in = _with_digits(
                    value, self._numbers.setdefault(digits, f"9{serial:0{max(len(digits), 1) - 1}}")
                )
            self._values[value.lower()] = stand_in

    def _phone(self, number: str) -> str:
        ending = _digits(number)[-_PHONE_DIGITS:]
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


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _numbers_in(text: str, known: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Those whose form or check digits give them away, and known ones that are written without their punctuation."""
    phones = [*re.findall(_PHONE, text), *(value for kind, value in known if kind == "phone")]
    endings = {_digits(phone)[-_PHONE_DIGITS:] for phone in phones}
    matches = list(_NUMBER.finditer(text))
    numbers = {_digits(value) for kind, value in known if kind == "number"}
    numbers |= {_digits(found[0]) for found in matches if _is_telling(found)}
    for found in matches:
        if _digits(found[0]) in numbers:
            yield "number", found[0]
        elif not found.lastgroup and found[0][-_PHONE_DIGITS:] in endings:
            yield "phone", found[0]


def _is_telling(found: re.Match[str]) -> bool:
    plain = re.sub("[ -]", "", found[0])
    if found["card"]:
        return sum(sum(divmod(int(digit) * (1 + n % 2), 10)) for n, digit in enumerate(reversed(plain))) % 10 == 0
    if found["iban"]:
        return int("".join(str(int(sign, 36)) for sign in plain[4:] + plain[:4])) % 97 == 1
    return bool(found["ssn"])


def _with_digits(text: str, digits: str) -> str:
    """With its last digits replaced by the last of these."""
    left = list(digits)
    return "".join(left.pop() if c.isdigit() and left else c for c in reversed(text))[::-1]


def _personal(value: Any) -> Iterator[tuple[str, str]]:
    """The kind and the value of each field that is named as personal data is."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        value = python_literal(value) if (parsed := decoded(value)) is value else parsed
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
