"""The operations of an OpenAPI document as tools."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import httpx2
import yaml
from fastmcp.utilities.openapi import HTTPRoute, parse_openapi_to_http_routes
from fastmcp.utilities.openapi.director import RequestDirector
from jsonschema_path import SchemaPath

from tooltalk_sim.backends.child.source import ServerLostError, expanded
from tooltalk_sim.backends.section import BackendSection, is_url
from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.files import read_text
from tooltalk_sim.jsontext import Json, as_objects, dumps, loads
from tooltalk_sim.masking import masked_error
from tooltalk_sim.world.calls import RefusalError
from tooltalk_sim.world.tool import ToolError

_LONGEST_ERROR = 2000
# Well under any server's own limit, so that no request is sent on a connection that is being closed.
_KEEP_ALIVE = httpx2.Limits(keepalive_expiry=1)


class HttpTools:
    def __init__(self, section: BackendSection, headers: dict[str, str]) -> None:
        is_local = section.start or urlsplit(section.address).hostname in ("127.0.0.1", "localhost", "::1")
        self._client = httpx2.Client(headers=headers, timeout=None, trust_env=not is_local, limits=_KEEP_ALIVE)
        self._given = {name.casefold() for name in headers}
        try:
            document = self._document(expanded(section.openapi))
            routes = parse_openapi_to_http_routes(document)
        except (ValueError, yaml.YAMLError) as error:
            raise InputError(f"`openapi` is not a valid OpenAPI 3 document: {masked_error(error)}. Mend it.") from None
        self._director, self._base = RequestDirector(SchemaPath.from_dict(document)), _base_url(section, document)
        self._routes = {route.operation_id or f"{route.method.lower()}{route.path}": route for route in routes}
        if len(self._routes) < len(routes):
            raise InputError("two operations in `openapi` have the same operationId. Rename one.")

    def _document(self, place: str) -> Json:
        if is_url(place) and not (response := self._send(self._client.build_request("GET", place))).is_success:
            raise InputError(f"the address in `openapi` answers HTTP {response.status_code}. Check it, and `headers`.")
        text = response.text if is_url(place) else read_text(Path(place))
        # In YAML, a status code is read as a number and an example may be a date.
        document = json.loads(text if text.lstrip().startswith("{") else json.dumps(yaml.safe_load(text), default=str))
        if not isinstance(document, dict) or not str(document.get("openapi")).startswith("3"):
            raise ValueError("it does not begin with `openapi: 3.x`")
        # YAML reads an unquoted version as a number, which the parser refuses.
        return document | {"openapi": str(document["openapi"]), "info": {"title": "", "version": ""}}

    def tools(self) -> list[Json]:
        return [
            {
                "name": name,
                "description": route.description or route.summary or f"{route.method} {route.path}",
                "parameters": self._parameters(route),
                "read_only": route.method in ("GET", "HEAD", "OPTIONS"),
            }
            for name, route in self._routes.items()
        ]

    def _parameters(self, route: HTTPRoute) -> Json:
        """Less the headers that the world file gives, which are no business of the model's."""
        schema = dict(route.flat_param_schema)
        hidden = {p.name for p in route.parameters if p.location == "header" and p.name.casefold() in self._given}
        schema["properties"] = {k: v for k, v in schema.get("properties", {}).items() if k not in hidden}
        return schema | {"required": [name for name in schema.get("required", ()) if name not in hidden]}

    def call(self, name: str, arguments: Json) -> Any:
        route = self._routes[name]
        try:
            built = self._director.build(route, arguments, self._base)
        except ValueError as error:
            raise RefusalError("schema", str(error)) from None
        self._client.cookies.clear()  # The next call may be another turn's.
        response = self._send(
            self._client.build_request(built.method, built.url, headers=built.headers, content=built.read())
        )
        body = _body(response)
        if response.is_success:
            return body
        message = (
            f"HTTP {response.status_code}: {shorten(body if isinstance(body, str) else dumps(body), _LONGEST_ERROR)}"
        )
        if response.is_client_error:
            raise ToolError(message)
        raise RuntimeError(message)

    def _send(self, request: httpx2.Request) -> httpx2.Response:
        try:
            return self._client.send(request)
        except httpx2.TransportError as error:
            raise ServerLostError(str(error)) from None


def _base_url(section: BackendSection, document: Json) -> str:
    """A sandbox takes only the path from the document's server, whose host may be the real one."""
    if section.url:
        return expanded(section.url)
    server = next(iter(as_objects(document.get("servers"))), {})
    url = re.sub(r"\{(\w+)\}", lambda name: str(server["variables"][name[1]]["default"]), server.get("url", "/"))
    if section.start:
        return f"http://127.0.0.1:{os.environ.get('PORT', 0)}/{urlsplit(url).path.lstrip('/')}"
    return urljoin(expanded(section.address), urlsplit(url).path or "/") if section.address else url


def _body(response: httpx2.Response) -> Any:
    kind = response.headers.get("content-type", "text/plain")
    if "json" in kind:
        with suppress(ValueError):
            return loads(response.content)
    if re.search("text/|json|xml|yaml", kind):
        return response.text or None
    return f"({len(response.content)} bytes of {kind}, which are not shown)"
