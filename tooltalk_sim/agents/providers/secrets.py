"""Keeps keys out of everything that is stored or shown, even when an endpoint echoes them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from tooltalk_sim.agents.providers.settings import Address
from tooltalk_sim.jsontext import Json, digest

_SECRET_NAME = re.compile(r"auth|(?<!cache_)key$|token$|secret|password|cookie|signature|^sig$|^code$", re.IGNORECASE)
_MASK = "[hidden]"

# A stand-in such as "ollama" or "test" also occurs in honest replies, which must not be altered.
_SHORTEST_KEY = 12


class Secrets:
    def __init__(self, address: Address, extra_body: Json) -> None:
        parts = urlsplit(address.base_url)
        named = [*address.headers.items(), *parse_qsl(parts.query), *_texts(extra_body)]
        found = [address.api_key, parts.password, *(v.split()[-1] for k, v in named if v.strip() and _is_secret(k))]
        self._all = sorted(filter(None, found), key=len, reverse=True)
        self._keys = [secret for secret in self._all if len(secret) >= _SHORTEST_KEY]

    def scrub_message(self, text: str) -> str:
        for secret in self._all:
            whole_word = rf"(?<!\w){re.escape(secret)}(?!\w)"
            text = text.replace(secret, _MASK) if secret in self._keys else re.sub(whole_word, _MASK, text)
        return text

    def scrub(self, value: Any) -> Any:
        if not self._keys:
            return value
        if isinstance(value, str):
            for key in self._keys:
                value = value.replace(key, _MASK)
        elif isinstance(value, list):
            return [self.scrub(item) for item in value]
        elif isinstance(value, dict):
            return {self.scrub(name): self.scrub(item) for name, item in value.items()}
        return value


def _texts(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from _texts(item, key)


def _is_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name))


def masked(value: Any, name: str = "") -> Any:
    """Settings as they may be recorded: text under a name such as `api_key` is hidden."""
    if isinstance(value, dict):
        return {key: masked(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, name) for item in value]
    return _MASK if isinstance(value, str) and _is_secret(name) else value


def recorded(address: Address) -> Json:
    """What tells one backend from another, without any key. A header's value might be one, so it is hashed."""
    query = urlencode([pair for pair in parse_qsl(urlsplit(address.base_url).query) if not _is_secret(pair[0])])
    headers = {name.lower(): value for name, value in address.headers.items()}
    return {
        "base_url": f"{address.shown}?{query}" if query else address.shown,
        "headers": {name: _MASK if _is_secret(name) else digest(value)[:6] for name, value in sorted(headers.items())},
    }
