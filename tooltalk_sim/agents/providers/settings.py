"""Holds what to ask an endpoint for, and the limits on asking."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.masking import MASK, SECRET_SETTING, secrets_in_settings

OPENAI_URL = "https://api.openai.com/v1"


@dataclass(frozen=True)
class RequestSettings:
    """What shapes each request. None of the optional fields is sent unless it is set."""

    model: str
    api: Literal["chat", "responses"] = "chat"
    tool_format: Literal["native", "prompt"] = "native"
    stream: bool = False
    temperature: float | None = None
    top_p: float | None = None
    max_tokens: int | None = None
    seed: int | None = None
    extra_body: Json = field(default_factory=dict)
    history_ids: Literal["plain", "kimi"] = "plain"
    reasoning_placeholder: str | None = None
    tool_result_names: bool = False

    def sampling(self, max_tokens_key: str) -> Json:
        given = {
            "temperature": self.temperature,
            "top_p": self.top_p,
            "seed": self.seed,
            max_tokens_key: self.max_tokens,
        }
        return {key: value for key, value in given.items() if value is not None}


@dataclass(frozen=True)
class Address:
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    @property
    def is_openai(self) -> bool:
        return urlsplit(self.base_url).hostname == urlsplit(OPENAI_URL).hostname

    @property
    def shown(self) -> str:
        """The URL without the parts that can hold a key."""
        parts = urlsplit(self.base_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

    def url(self, route: str) -> str:
        parts = urlsplit(self.base_url)
        return parts._replace(path=f"{parts.path.rstrip('/')}/{route}", fragment="").geturl()

    def secrets(self) -> set[str]:
        parts = urlsplit(self.base_url)
        named = [dict(self.headers), *({name: value} for name, value in parse_qsl(parts.query))]
        return secrets_in_settings(named) | set(filter(None, (self.api_key, parts.password)))

    def recorded(self) -> Json:
        """What tells one backend from another, without any key. A header's value might be one, so it is hashed."""
        is_secret = SECRET_SETTING.search
        query = urlencode([pair for pair in parse_qsl(urlsplit(self.base_url).query) if not is_secret(pair[0])])
        headers = sorted({name.lower(): value for name, value in self.headers.items()}.items())
        return {
            "base_url": f"{self.shown}?{query}" if query else self.shown,
            "headers": {name: MASK if is_secret(name) else digest(value)[:6] for name, value in headers},
        }


@dataclass(frozen=True)
class Limits:
    concurrency: int = 16
    request_timeout: float = 300
    turn_timeout: float = 1800
    retries: int = 6
    max_rpm: float | None = None
    token_budget: int | None = None
