"""Hides keys and passwords in whatever is stored or shown, and finds those in calls and messages."""

import os
import re
from collections.abc import Collection, Container, Iterator
from typing import Any

from tooltalk_sim.credentials import MASK, SECRET_NAME, spellings
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import leaves

_SECRET_FIELD = re.compile(
    r"pass(word|code|phrase)|secret(?![a-z])|(?<!page_)(?<!max_)token$|(api|access|private)_?key|verification_?code"
    r"|card_?number|(^|_)(pin|otp|cvv|cvc)$",
    re.IGNORECASE,
)
_SECRET_VARIABLE = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_LOOKS_LIKE_A_KEY = re.compile(
    r"(?<=Bearer )\S+|(?<=Basic )[\w+/]{12,}=*|\bsk-[\w-]{8,}|(?<=://)[^\s/@]+(?=@)|(?<=:)[^\s:/@]+(?=@)"
)
_IN_A_QUERY = re.compile(r"""(?<=[?&])([\w-]+)=[^\s&"']+""")
_STATED = re.compile(r"\b(?:pass(?:word|code|phrase)|pin|token|api key)(?: is |\s*[:=]\s*| )(\S{0,99}\d\S*)", re.I)
_KEY_IN_TEXT = re.compile(r"(?<=Bearer )(?=[\w.~+/-]*\d)[\w~+/-][\w.~+/=-]{7,}(?<!\.)|\bsk-[\w-]{16,}")
_SIGNS_OF_A_SECRET = (
    *("passw", "passc", "passp", "secret", "token", "key", "verification", "card_n", "cardn"),
    *("pin", "otp", "cvv", "cvc", "bearer ", "sk-"),
)
_SHORTEST_IN_A_VARIABLE = 8
_SHORTEST_INSIDE_A_WORD = 7


def masked(value: Any, secrets: Collection[str], *, shortest: int = 3, names_too: bool = False) -> Any:
    """Hide the secrets throughout a JSON value. One shorter than `shortest` is hidden only as a whole value."""
    longest_first = sorted(secrets, key=len, reverse=True)

    def mask(item: Any) -> Any:
        if isinstance(item, dict):
            return {mask(name) if names_too else name: mask(inner) for name, inner in item.items()}
        if isinstance(item, list):
            return [mask(inner) for inner in item]
        if item is not None and str(item) in secrets:
            return MASK
        for secret in longest_first if isinstance(item, str) else ():
            if len(secret) >= _SHORTEST_INSIDE_A_WORD:
                item = item.replace(secret, MASK)
            elif len(secret) >= shortest:
                item = re.sub(rf"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])", MASK, item)
        return item

    return mask(value) if secrets else value


def masked_error(error: BaseException) -> str:
    """An exception's message on one short line, less any key: clients quote theirs when it is refused."""
    values = (value.strip() for name, value in os.environ.items() if _SECRET_VARIABLE.search(name))
    text = masked(" ".join(str(error).split()), spellings(v for v in values if len(v) >= _SHORTEST_IN_A_VARIABLE))
    text = _IN_A_QUERY.sub(lambda pair: f"{pair[1]}={MASK}" if SECRET_NAME.search(pair[1]) else pair[0], text[:2000])
    return shorten(_LOOKS_LIKE_A_KEY.sub(MASK, text), 300).rstrip(".")


def secrets_in(value: Any, marked: Container[str] = ()) -> Iterator[str]:
    """The values of the fields with these names, and of any whose name says that it is secret."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from leaves(inner) if name in marked or _SECRET_FIELD.search(name) else secrets_in(inner, marked)
    elif isinstance(value, list):
        yield from (secret for inner in value for secret in secrets_in(inner, marked))


def may_hold_secrets(text: str) -> bool:
    """False only if `secrets_in`, `secrets_stated` and `keys_in` would find none. It is many times quicker."""
    return any(map(text.lower().__contains__, _SIGNS_OF_A_SECRET))


def keys_in(text: str) -> set[str]:
    return set(_KEY_IN_TEXT.findall(text)) if "Bearer " in text or "sk-" in text else set()


def secrets_stated(text: str) -> set[str]:
    """As in "my password is hunter2", which may come well before the call that uses it."""
    return {secret.strip("\"'.,;") for secret in _STATED.findall(text)}
