"""Finds whatever may be a credential in a URL, a header or a request's extra fields, in each way that it is spelt."""

import html
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, quote_plus, unquote, unquote_plus, unquote_to_bytes, urlencode, urlsplit

from tooltalk_sim.jsontext import digest

MASK = "[hidden]"

# A setting called `key` or `code` is a credential. A tool's field of that name seldom is.
SECRET_NAME = re.compile(
    r"auth|(?<!cache_)keys?$|(api|access)[_-]?key|token$|secret|passw|passphrase|credential|cookie|signature|bearer"
    r"|(^|[_-])(pass|pwd|jwt|creds?)$|^sig$|^code$",
    re.IGNORECASE,
)
# Names of models and versions mix letters and digits too, but never for so long without a break.
_RANDOM = re.compile(
    r"(?<![a-z0-9])(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{16}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|^sk-[\w-]{8}",
    re.IGNORECASE,
)
_WITH_SCHEME = re.compile(r"(bearer|basic) +\S+", re.IGNORECASE)
_URL = re.compile(r"[a-z][a-z0-9+]*://[^\s\[\]/]+(/\S*)?", re.IGNORECASE)
_LABELLED = re.compile(
    r"""(?<![\w-])(?P<name>[\w-]+)(?:\\?["']?\s*[:=]\s*\\?["']?|(?:(?<=bearer)|(?<=basic)) +)"""
    r"(?P<value>[\w.~+/-]{12,}=*)",
    re.IGNORECASE,
)
# A stand-in such as "ollama" or "test" also occurs in honest replies, which must not be altered.
SHORTEST_KEY = 12
_SHORTEST_UNNAMED = 6
_SMALLEST_NUMERIC = 10**7


class Credential(NamedTuple):
    text: str
    is_likely: bool = True
    """False for a value that is only in a place where credentials go, such as any header."""


class Secrets:
    """All credentials are hidden in errors. Those that no honest reply would hold are hidden everywhere."""

    def __init__(self) -> None:
        self.in_errors: set[str] = set()
        self.everywhere: set[str] = set()

    def add(self, credentials: Iterable[Credential]) -> None:
        for text, is_likely in credentials:
            self.in_errors |= spellings([text])
            if is_likely and len(text) >= SHORTEST_KEY:
                self.everywhere |= spellings([text])


def looks_random(text: str) -> bool:
    return " " not in text and bool(_RANDOM.search(text))


def basic_authorization(url: str) -> str | None:
    """The header's value for a URL that has a user name or a password."""
    user, _, password = urlsplit(url).netloc.rpartition("@")[0].partition(":")
    return f"Basic {b64encode(unquote_to_bytes(f'{user}:{password}')).decode()}" if user or password else None


def in_url(url: str) -> Iterator[Credential]:
    parts = urlsplit(url)
    if basic := basic_authorization(url):
        yield from _in_value(basic, is_likely=True)
        yield from (Credential(text, looks_random(text)) for text in (parts.username, parts.password) if text)
    for step in filter(looks_random, parts.path.split("/")):
        yield from (Credential(step), Credential(unquote(step)))
    for name, _, value in (pair.partition("=") for pair in parts.query.split("&")):
        if SECRET_NAME.search(unquote_plus(name)) or looks_random(value or name):
            yield from (Credential(read(value or name)) for read in (str, unquote, unquote_plus))


def in_headers(headers: Mapping[str, str]) -> Iterator[Credential]:
    for name, value in headers.items():
        yield from _in_value(value, is_likely=bool(SECRET_NAME.search(name)))


def in_fields(value: Any) -> Iterator[Credential]:
    """What `recorded_fields` hides."""
    for given, shown in _leaf_pairs(value, recorded_fields(value)):
        if given != shown and shown != MASK and " " in given:
            yield from map(Credential, _within(given))
        elif given != shown:
            yield from in_url(given) if _URL.fullmatch(str(given)) else ()
            yield from _in_value(str(given), is_likely=True)


def _leaf_pairs(given: Any, shown: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(given, dict | list):
        for key in given if isinstance(given, dict) else range(len(given)):
            yield from _leaf_pairs(given[key], shown[key])
    else:
        yield given, shown


def _within(text: str) -> list[str]:
    """In a longer text, such as JSON or a whole header: what follows a name such as `api_key`, or any, if random."""
    labelled = _LABELLED.findall(text)
    return [value for name, value in labelled if SECRET_NAME.search(name) or looks_random(value)]


def _in_value(value: str, *, is_likely: bool) -> Iterator[Credential]:
    """A value may be a scheme and a token, a list of cookies, or a user and a password in base64."""
    yield from map(Credential, _within(value))
    is_likely = is_likely or bool(_WITH_SCHEME.fullmatch(value))
    pairs = re.findall(r'=\s*"?([^\s=;,"][^\s;,"]*)', value)
    pieces = [*value.split()[-1:], *(piece for piece in pairs if len(piece) >= _SHORTEST_UNNAMED)]
    if value[:6].casefold() == "basic ":
        with suppress(ValueError):
            user, _, password = b64decode(pieces[0]).decode().partition(":")
            pieces.append(password or user)
            yield from _in_value(user, is_likely=False) if " " not in user else ()
    elif not _WITH_SCHEME.fullmatch(value):
        pieces.append(value)
    for piece in filter(str.strip, pieces):
        if is_likely or len(piece) >= _SHORTEST_UNNAMED:
            yield Credential(piece, is_likely or looks_random(piece))


def spellings(texts: Iterable[str]) -> set[str]:
    """As a URL, JSON or an error page would give each back."""
    found = set()
    for text in filter(None, texts):
        escaped = json.dumps(text)[1:-1]
        found |= {text, escaped, escaped.replace("/", "\\/"), json.dumps(text, ensure_ascii=False)[1:-1]}
        found |= {quote(text, errors="replace"), quote_plus(text, errors="replace"), html.escape(text)}
    return found


def recorded_url(url: str) -> str:
    """A URL that is safe to store and show, and still tells one backend from another."""
    parts = urlsplit(url)
    path = "/".join(map(_hashed_if_random, parts.path.rstrip("/").split("/")))
    query = [(name, _hashed_if_random(value)) for name, value in parse_qsl(parts.query) if not SECRET_NAME.search(name)]
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}{'?' * bool(query)}{urlencode(query)}"


def recorded_fields(value: Any, *, is_secret: bool = False) -> Any:
    """Fields as they may be stored. Everything under a name such as `api_key` is hidden."""
    if _is_schema(value):
        return value
    if isinstance(value, dict):
        return {
            name: recorded_fields(item, is_secret=is_secret or bool(SECRET_NAME.search(name)))
            for name, item in value.items()
        }
    if isinstance(value, list):
        return [recorded_fields(item, is_secret=is_secret) for item in value]
    if not isinstance(value, str):
        return MASK if is_secret and isinstance(value, int) and value >= _SMALLEST_NUMERIC else value
    if is_secret or _WITH_SCHEME.fullmatch(value):
        return MASK
    if _URL.fullmatch(value):
        return recorded_url(value) if any(in_url(value)) else value
    return _LABELLED.sub(_recorded_pair, _hashed_if_random(value))


def _recorded_pair(pair: re.Match[str]) -> str:
    shown = MASK if SECRET_NAME.search(pair["name"]) else _hashed_if_random(pair["value"])
    return pair[0].removesuffix(pair["value"]) + shown


def _is_schema(value: Any) -> bool:
    """A schema may describe a field called `code` or `password`, and holds no value of it."""
    return isinstance(value, dict) and value.get("type") == "object" and isinstance(value.get("properties"), dict)


def _hashed_if_random(text: str) -> str:
    """It may be a key, or the id of a deployment that must not be mistaken for another."""
    return f"hidden-{digest(text)[:6]}" if looks_random(text) else text
