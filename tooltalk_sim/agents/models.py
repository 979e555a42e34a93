"""Turns a model's name into an agent."""

from __future__ import annotations

import asyncio
import inspect
import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from tooltalk_sim.agents import deployment, local, own
from tooltalk_sim.agents.embedded import SharedPrefix
from tooltalk_sim.agents.protocol import Agent, LoopOwner, RequireBudget, no_budget
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.agents.providers.endpoint import EndpointAgent
from tooltalk_sim.agents.providers.openai_compatible import OPENAI
from tooltalk_sim.agents.providers.wire_api import Address, Vendor
from tooltalk_sim.credentials import recorded_fields
from tooltalk_sim.errors import InputError, shorten, suggest
from tooltalk_sim.files import read_text
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.settings.base import Settings
from tooltalk_sim.settings.groups import LOCAL, REFERENCE, SILENT, Connection, Limits, ModelSettings, RequestSettings
from tooltalk_sim.usercode import code_near

Say = Callable[[str], None]

_WAYS_TO_GO_ON = """\
The embedded model needs the extra 'local' ({missing} not installed). To go on, do one of these:
  install it, in the project's folder    pip install '.[local]'
  test a model behind an endpoint        --model NAME --base-url URL
  play the answer key, with no model     --model reference"""


def _vendor(api: str, flag: str = "--api") -> Vendor:
    if api not in WIRE_APIS:
        raise InputError(f"{flag}: there is no API '{shorten(api)}'. {suggest(api, WIRE_APIS)}")
    return WIRE_APIS[api].vendor


def is_users_agent(name: str) -> bool:
    return name.startswith(own.PREFIX) or deployment.is_named(name)


def _agent_address(settings: ModelSettings) -> Address:
    """It gets a key only if one is named for it. A vendor's is never borrowed."""
    url = settings.model.removeprefix(deployment.PREFIX)
    _require_http(url, "The agent's URL", "agent:http://localhost:3000/turn")
    key = _key(settings, WIRE_APIS[settings.api].vendor) if settings.api_key_env else None
    return Address(url, key, dict(settings.header))


def _address(settings: ModelSettings) -> Address:
    if settings.client is not None:
        from tooltalk_sim.agents.providers.sdk_transport import address_of

        return address_of(settings.client)
    vendor = _vendor(settings.api)
    url = (settings.base_url or os.getenv(vendor.url_variable) or vendor.url).strip()
    address = Address(_checked_url(url), _key(settings, vendor), dict(settings.header))
    if not (settings.may_borrow_key or settings.api_key_env or address.is_at(vendor)):
        address = replace(address, api_key=None)
    if urlsplit(url).username and "authorization" in map(str.lower, address.headers):
        raise InputError("The base URL has a user name, and --header has Authorization. Keep one.")
    if address.is_at(vendor) and not address.api_key:
        raise InputError(
            f"The model '{settings.model}' would be asked for at {vendor.name}, and {vendor.key_variables[0]} is not "
            f"set. Set it, give --base-url for another endpoint, or choose {LOCAL}, {REFERENCE} or {SILENT}."
        )
    return address


def _key(settings: Connection, vendor: Vendor) -> str | None:
    if settings.api_key_env and not os.getenv(settings.api_key_env):
        raise InputError("The variable that was named for the API key is not set. Give its name, not the key.")
    if settings.api_key_env:
        key = os.environ[settings.api_key_env]
    elif settings.api_key_file and settings.api_key_file.is_file():
        key = read_text(settings.api_key_file)
    else:
        key = next(filter(None, map(os.getenv, vendor.key_variables)), "")
        if settings.api_key_file and not key:
            raise InputError(f"--api_key names no file. Give one that holds the key, or set {vendor.key_variables[0]}.")
    if not re.fullmatch("[!-~]*", key.strip()):
        raise InputError("The API key holds a space or a character that is not ASCII. Copy it again.")
    return key.strip() or None


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
    return bool(usable) and " " not in url


def _require_http(url: str, name: str, example: str) -> None:
    if not _is_http(url):
        raise InputError(f"{name} is not an HTTP address. Write it like {example}.")
    if urlsplit(url).netloc.endswith(":"):  # Usually a variable that was not set. It would mean port 80 or 443.
        raise InputError(f"{name} has a colon with no port after it. Write it like {example}, or drop the colon.")


def _checked_url(url: str) -> str:
    _require_http(url, "The base URL", "http://localhost:8000/v1")
    parts = urlsplit(url)
    return parts._replace(path=re.sub("/(chat/completions|responses|messages)/?$", "", parts.path)).geturl()


@dataclass(frozen=True)
class Model:
    """A user's endpoint, the embedded server, or a user's own agent."""

    settings: ModelSettings

    def __post_init__(self) -> None:
        vendor = _vendor(self.settings.api)
        if self.settings.client is not None:
            if given := self.settings.given(Connection):
                raise InputError(f"`client` has its own address, key and headers. Drop it, or `{next(iter(given))}`.")
            if vendor != OPENAI or self.is_local or getattr(self.settings, "ray", None):
                raise InputError("`client` needs a model's name, and the API chat or responses. It cannot go to Ray.")
        if self.settings.base_url and "model" not in vars(self.settings):
            raise InputError("--base-url needs --model, the name of the model at that endpoint.")
        if self.settings.tools_port and not self.is_deployed:
            raise InputError("--tools-port is for a deployed agent. Give --model agent:URL, or drop it.")

    @classmethod
    def second(cls, role: Literal["judge", "user"], settings: Settings) -> Model | None:
        """A judge or a simulated user. The tested model's key and headers follow it to the same endpoint only."""
        name, api, url, key_env = (
            getattr(settings, f"{role}_{part}") for part in ("model", "api", "base_url", "api_key_env")
        )
        if name is None:
            if url or api:
                raise InputError(f"--{role}-{'base-url' if url else 'api'} needs --{role}-model, the model's name.")
            return None
        connection, tested_api = settings.given(Connection), getattr(settings, "api", "chat")
        if deployment.is_named(getattr(settings, "model", "")):
            connection = {key: value for key, value in connection.items() if key not in ("header", "api_key_env")}
        is_beside = url in (None, connection.get("base_url"))
        api = api or (tested_api if is_beside and _vendor(tested_api) != OPENAI else "chat")
        is_same_vendor = _vendor(api, f"--{role}-api") == _vendor(tested_api)
        if not (is_beside and is_same_vendor):
            shared = connection if url and is_beside else {}  # One gateway may speak several APIs.
            connection = shared | {"base_url": url, "may_borrow_key": url is None}
        elif client := getattr(settings, "client", None):
            connection = {"client": client}
        connection |= {"api_key_env": key_env} if key_env else {}
        model = cls(ModelSettings(api=api, **settings.given(Limits), **connection).replace(model=name))
        if model.is_deployed:
            raise InputError(f"--{role}-model cannot be a deployed agent. Name a model.")
        model.require_real()
        return model

    @property
    def name(self) -> str:
        return self.settings.model

    @property
    def is_scripted(self) -> bool:
        return self.name in (REFERENCE, SILENT)

    @cached_property
    def own_function(self) -> own.Function | None:
        is_named = self.settings.function is None and self.name.startswith(own.PREFIX)
        return own.find_function(self.name) if is_named else self.settings.function

    @property
    def source_file(self) -> Path | None:
        """Of a user's agent."""
        if self.own_function is None:
            return None
        function = getattr(self.settings.function, "func", self.settings.function)  # A partial belongs to functools.
        module = inspect.getmodule(function) if function else own.find_module(self.name)
        file = getattr(module, "__file__", None)
        return Path(file) if file and Path(file).is_file() else None

    @property
    def is_local(self) -> bool:
        return self.name == LOCAL

    @property
    def is_deployed(self) -> bool:
        return deployment.is_named(self.name)

    @property
    def is_endpoint(self) -> bool:
        return not (self.is_scripted or self.is_local or self.is_deployed) and self.own_function is None

    @property
    def sent(self) -> RequestSettings:
        """The request settings in effect: the user's, over the embedded model's own."""
        unset = {name: value for name, value in local.SAMPLING.items() if getattr(self.settings, name) is None}
        return self.settings.replace(**unset) if self.is_local else self.settings

    @cached_property
    def address(self) -> Address:
        return (_agent_address if self.is_deployed else _address)(self.settings)

    def recorded(self) -> Json:
        """What decides its answers. This also refuses a model that cannot be reached as it is set up."""
        if self.is_scripted:
            return {"model": self.name}
        if self.own_function is not None:
            own.owns_its_loop(self.own_function)
            return {"model": self.name, "agent_source": _source_hash(self)}
        if self.is_deployed:
            deployment.require_usable(self.settings)
            address = self.address.recorded()
            return {"model": deployment.PREFIX + address["base_url"], "headers": address["headers"]}
        settings = self.sent.recorded(RequestSettings) | {"extra_body": recorded_fields(self.settings.extra_body)}
        WIRE_APIS[self.settings.api](self.settings, Address(""))  # It refuses settings that it cannot send.
        if not self.is_local:
            return settings | self.address.recorded()
        if missing := local.missing_packages():
            raise InputError(_WAYS_TO_GO_ON.format(missing=", ".join(missing)))
        return settings | {"weights": f"{local.MODEL_ID}@{local.MODEL_REVISION}"}

    def recorded_api(self, role: str) -> Json:
        """Of a judge or a simulated user. The usual one is left out, as it is in runs from before the choice."""
        return {} if self.settings.api == "chat" else {f"{role}_api": self.settings.api}

    def require_real(self) -> None:
        """For a job that is not playing conversations."""
        if self.is_scripted:
            raise InputError(f"The model '{self.name}' only plays conversations. Choose a real one.")
        self.recorded()

    def conditions(self) -> Json:
        return self.settings.recorded(Limits) | {
            "api_key_env": self.settings.api_key_env,
            "prices": self.settings.price,
        }

    @asynccontextmanager
    async def opened(self, say: Say, budget: RequireBudget = no_budget) -> AsyncIterator[tuple[Agent | LoopOwner, int]]:
        """The agent, and how many requests to keep in flight."""
        if self.own_function is not None:
            lent = asyncio.get_running_loop() if self.settings.on_callers_loop else None
            with own.own_agent(self.own_function, lent) as users_agent:
                yield users_agent, self.settings.concurrency
            return
        if self.is_deployed:
            from tooltalk_sim.agents.deployed import deployed_agent

            async with deployed_agent(self.address, self.settings, say) as far:
                yield far, 1 if self.settings.tools_port else self.settings.concurrency
            return
        client = self.settings.client
        with local.serve(say) if self.is_local else nullcontext(self.address) as address:
            async with aclosing(EndpointAgent(self.sent, address, self.settings, budget, client)) as agent:
                yield agent, 1 if self.is_local else self.settings.concurrency

    @asynccontextmanager
    async def opened_for_dialogue(
        self, say: Say, budget: RequireBudget = no_budget
    ) -> AsyncIterator[tuple[Agent | LoopOwner, int]]:
        """For prompts that begin with our system message, which the embedded model reads faster in two parts."""
        async with self.opened(say, budget) as (agent, lanes):
            yield SharedPrefix(agent) if self.is_local and not isinstance(agent, LoopOwner) else agent, lanes

    @asynccontextmanager
    async def opened_for_text(self, say: Say, budget: RequireBudget) -> AsyncIterator[tuple[Agent, int]]:
        """For a job with no tools, such as judging or playing the user."""
        async with self.opened(say, budget) as (agent, lanes):
            if isinstance(agent, LoopOwner):
                raise InputError(f"{self.name} must take (messages, tools) for this job.")
            yield agent, lanes


def _source_hash(model: Model) -> str | None:
    """So that an edited agent is a new run, and its old answers are not reported as its own."""
    file = model.source_file
    return digest([path.read_text("utf-8", "replace") for path in code_near(file) or [file]]) if file else None
