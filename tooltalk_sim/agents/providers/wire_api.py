"""Defines `WireApi`, which translates between our prompts and replies and one vendor's HTTP format."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol
from urllib.parse import parse_qsl, urlencode, urlsplit

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.masking import MASK, SECRET_SETTING, secrets_in_settings
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings


class WireApi(Protocol):
    """One HTTP format. It does no I/O: sending, retries, limits, masking and recording are shared.

    Its readers may raise RequestError, and add to `dialects` the harmless oddities that they accept.
    """

    vendor: ClassVar[Vendor]
    end_of_stream: ClassVar[str | None]
    """The data of the event that ends a stream, if the format has one that is not JSON."""

    def __init__(self, settings: RequestSettings, address: Address) -> None:
        """Raises InputError for a setting that the format cannot express."""

    def route(self) -> str:
        """The path after the base URL, with any query."""

    def headers(self) -> dict[str, str]:
        """The key and the like, under lower-case names."""

    def body(self, prompt: Prompt) -> Json:
        """The request, before --extra-body is applied. Fields that are None are left out."""

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        """From the data of a stream's events, the body that an unstreamed reply would have had."""

    def usage(self, body: Json) -> Exchange:
        """The tokens and the model's name. They count even if `read` then fails."""

    def read(self, body: Json, dialects: list[str]) -> Reply:
        """The reply, with its finish reason in the words of Chat Completions."""

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
        """Class a failed request. `http_error` does so by its status alone."""


class Vendor(NamedTuple):
    """Where an API's requests go, and which variables hold the key, unless flags say otherwise."""

    name: str
    url: str
    url_variable: str
    key_variables: tuple[str, ...]


@dataclass(frozen=True)
class Address:
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    def is_at(self, vendor: Vendor) -> bool:
        return urlsplit(self.base_url).hostname == urlsplit(vendor.url).hostname

    @property
    def shown(self) -> str:
        """The URL without the parts that can hold a key."""
        parts = urlsplit(self.base_url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

    def url(self, route: str) -> str:
        parts, (path, _, query) = urlsplit(self.base_url), route.partition("?")
        query = "&".join(filter(None, (parts.query, query)))
        return parts._replace(path=f"{parts.path.rstrip('/')}/{path}", query=query, fragment="").geturl()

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
