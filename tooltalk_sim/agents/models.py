"""Turns a model's name into an agent."""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from tooltalk_sim.agents import local, own
from tooltalk_sim.agents.protocol import Agent, LoopOwner
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.agents.providers.endpoint import EndpointAgent
from tooltalk_sim.agents.providers.settings import Limits, RequestSettings
from tooltalk_sim.agents.providers.wire_api import Address, Vendor
from tooltalk_sim.errors import InputError, shorten, suggest
from tooltalk_sim.files import read_text
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.masking import masked_settings
from tooltalk_sim.usercode import code_near

LOCAL, REFERENCE, SILENT = "local", "reference", "silent"

Say = Callable[[str], None]

_WAYS_TO_GO_ON = """\
The embedded model needs the extra 'local' ({missing} not installed). To go on, do one of these:
  install it, in the project's folder    pip install '.[local]'
  test a model behind an endpoint        --model NAME --base-url URL
  play the answer key, with no model     --model reference"""


@dataclass(frozen=True)
class Connection:
    base_url: str | None = None
    api_key_env: str | None = None
    api_key_file: Path | None = None
    header: Mapping[str, str] = field(default_factory=dict)
    may_borrow_key: bool = True
    """Whether the key in the vendor's own variable may go to another host."""

    def address(self, model: str, vendor: Vendor) -> Address:
        url = (self.base_url or os.getenv(vendor.url_variable) or vendor.url).strip()
        address = Address(_checked_url(url), self._key(vendor), self.header)
        if not (self.may_borrow_key or self.api_key_env or address.is_at(vendor)):
            address = replace(address, api_key=None)
        if urlsplit(url).username and "authorization" in map(str.lower, self.header):
            raise InputError("The base URL has a user name, and --header has Authorization. Keep one.")
        if address.is_at(vendor) and not address.api_key:
            raise InputError(
                f"The model '{model}' would be asked for at {vendor.name}, and {vendor.key_variables[0]} is not set. "
                f"Set it, give --base-url for another endpoint, or choose {LOCAL}, {REFERENCE} or {SILENT}."
            )
        return address

    def _key(self, vendor: Vendor) -> str | None:
        if self.api_key_env and not os.getenv(self.api_key_env):
            raise InputError("The variable that was named for the API key is not set. Give its name, not the key.")
        if self.api_key_env:
            key = os.environ[self.api_key_env]
        elif self.api_key_file and self.api_key_file.is_file():
            key = read_text(self.api_key_file)
        else:
            key = next(filter(None, map(os.getenv, vendor.key_variables)), "")
            if self.api_key_file and not key:
                raise InputError("--api_key names no file. Give a file that holds the key, or set OPENAI_API_KEY.")
        if not re.fullmatch("[!-~]*", key.strip()):
            raise InputError("The API key holds a space or a character that is not ASCII. Copy it again.")
        return key.strip() or None


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable or " " in url:
        raise InputError("The base URL is not an HTTP address. Write it like http://localhost:8000/v1.")
    return parts._replace(path=re.sub("/(chat/completions|responses)/?$", "", parts.path)).geturl()


@dataclass(frozen=True)
class Model:
    """A user's endpoint, the embedded server, or a user's own agent."""

    request: RequestSettings
    connection: Connection = field(default_factory=Connection)
    limits: Limits = field(default_factory=Limits)
    function: own.Function | None = None
    """A user's agent, where it is given as itself and not by name."""

    def __post_init__(self) -> None:
        if (api := self.request.api) not in WIRE_APIS:
            raise InputError(f"--api: there is no API '{shorten(api)}'. {suggest(api, WIRE_APIS)}")

    @property
    def is_scripted(self) -> bool:
        return self.request.model in (REFERENCE, SILENT)

    @cached_property
    def own_function(self) -> own.Function | None:
        is_named = self.function is None and self.request.model.startswith(own.PREFIX)
        return own.find_function(self.request.model) if is_named else self.function

    @property
    def source_file(self) -> Path | None:
        """Of a user's agent."""
        if self.own_function is None:
            return None
        function = getattr(self.function, "func", self.function)  # A partial belongs to functools.
        module = inspect.getmodule(function) if function else own.find_module(self.request.model)
        file = getattr(module, "__file__", None)
        return Path(file) if file and Path(file).is_file() else None

    @property
    def is_local(self) -> bool:
        return self.request.model == LOCAL

    @property
    def sent(self) -> RequestSettings:
        """The request settings in effect: the user's, over the embedded model's own."""
        unset = {name: value for name, value in local.SAMPLING.items() if getattr(self.request, name) is None}
        return replace(self.request, **unset) if self.is_local else self.request

    @cached_property
    def address(self) -> Address:
        return self.connection.address(self.request.model, WIRE_APIS[self.request.api].vendor)

    def settings(self) -> Json:
        """What decides its answers. This also refuses a model that cannot be reached as it is set up."""
        if self.is_scripted:
            return {"model": self.request.model}
        if self.own_function is not None:
            own.owns_its_loop(self.own_function)
            return {"model": self.request.model, "agent_source": _source_hash(self)}
        settings = asdict(self.sent) | {"extra_body": masked_settings(self.request.extra_body)}
        WIRE_APIS[self.request.api](self.request, Address(""))  # It refuses settings that it cannot send.
        if not self.is_local:
            return settings | self.address.recorded()
        if missing := local.missing_packages():
            raise InputError(_WAYS_TO_GO_ON.format(missing=", ".join(missing)))
        return settings | {"weights": f"{local.MODEL_ID}@{local.MODEL_REVISION}"}

    def require_real(self) -> None:
        """For a job that is not playing conversations."""
        if self.is_scripted:
            raise InputError(f"The model '{self.request.model}' only plays conversations. Choose a real one.")
        self.settings()

    def conditions(self) -> Json:
        return {**asdict(self.limits), "api_key_env": self.connection.api_key_env}

    @asynccontextmanager
    async def opened(self, say: Say, tokens_spent: int = 0) -> AsyncIterator[tuple[Agent | LoopOwner, int]]:
        """The agent, and how many requests to keep in flight."""
        if self.own_function is not None:
            with own.own_agent(self.own_function) as users_agent:
                yield users_agent, self.limits.concurrency
            return
        if not self.is_local:
            async with aclosing(EndpointAgent(self.request, self.address, self.limits, tokens_spent)) as agent:
                yield agent, self.limits.concurrency
            return
        with local.serve(say) as address:
            async with aclosing(EndpointAgent(self.sent, address, self.limits, tokens_spent)) as agent:
                yield agent, 1

    @asynccontextmanager
    async def opened_for_text(self, say: Say) -> AsyncIterator[tuple[Agent, int]]:
        """For a job with no tools, such as judging or playing the user."""
        async with self.opened(say) as (agent, lanes):
            if isinstance(agent, LoopOwner):
                raise InputError(f"{self.request.model} must take (messages, tools) for this job.")
            yield agent, lanes


def _source_hash(model: Model) -> str | None:
    """So that an edited agent is a new run, and its old answers are not reported as its own."""
    file = model.source_file
    return digest([path.read_text("utf-8", "replace") for path in code_near(file) or [file]]) if file else None
