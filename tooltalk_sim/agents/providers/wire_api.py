"""Defines `WireApi`, which translates between our prompts and replies and one vendor's HTTP format."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol
from urllib.parse import urlsplit

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.agents.providers.request_errors import RequestError
from tooltalk_sim.credentials import Credential, in_headers, in_url, recorded_fields, recorded_url
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings

_CHAT_ONLY = ("reasoning_placeholder", "history_ids", "tool_result_names")


class WireApi(Protocol):
    """One HTTP format. It does no I/O: sending, retries, limits, masking and recording are shared.

    Its readers raise ReportedError for an error that the endpoint sent, and RequestError for a reply that they cannot
    use. They add to `dialects` the harmless oddities that they accept.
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
        """The request, before --extra-body is applied. Fields that are None are left out.

        Raises UnmeasuredError for a prompt that the format cannot express.
        """

    def join_stream(self, events: list[Any], dialects: list[str]) -> Json:
        """From the data of a stream's events, the body that an unstreamed reply would have had."""

    def usage(self, body: Json) -> Exchange:
        """The tokens and the model's name. They count even if `read` then fails."""

    def read(self, body: Json, dialects: list[str]) -> Reply:
        """The reply, with its finish reason in the words of Chat Completions."""

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
        """Class a failed request. `http_error` does so by its status, and `worded_error` by its wording too."""


def refuse_seed(settings: RequestSettings) -> None:
    if settings.seed is not None:
        raise InputError(f"--api {settings.api} has no seed. Drop --seed, or use --api chat.")


def idle_flags(settings: RequestSettings) -> list[str]:
    """A warning for each switch of Chat Completions that is given with another of our APIs."""
    return [
        f"--{name.replace('_', '-')} has no effect with --api {settings.api}."
        for name in _CHAT_ONLY
        if settings.api in ("responses", "anthropic", "gemini")
        and getattr(settings, name) != getattr(RequestSettings(), name)
    ]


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
        return recorded_url(self.base_url).partition("?")[0]

    def url(self, route: str) -> str:
        """Without the user and password, which go in a header."""
        parts, (path, _, query) = urlsplit(self.base_url), route.partition("?")
        query = "&".join(filter(None, (parts.query, query)))
        host, path = parts.netloc.rpartition("@")[2], f"{parts.path.rstrip('/')}/{path}" if path else parts.path
        return parts._replace(netloc=host, path=path, query=query, fragment="").geturl()

    def versioned(self, version: str, route: str) -> str:
        """The vendors' SDKs take a base URL without the version, and so do their variables."""
        return route if re.search("/v[0-9]", urlsplit(self.base_url).path) else f"{version}/{route}"

    def key_header(self, name: str) -> dict[str, str]:
        """Left out where the user authenticates in another way, since two credentials are refused."""
        return {name: self.api_key} if self.api_key and "authorization" not in map(str.lower, self.headers) else {}

    def credentials(self) -> list[Credential]:
        return [Credential(self.api_key or ""), *in_url(self.base_url), *in_headers(self.headers)]

    def recorded(self) -> Json:
        """What tells one backend from another, without any key. A header's value might be one, so it is hashed."""
        hashed = {name.lower(): digest(value)[:6] for name, value in self.headers.items()}
        return {"base_url": recorded_url(self.base_url), "headers": recorded_fields(dict(sorted(hashed.items())))}
