"""Defines the `backend` section of a world file."""

import shlex
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tooltalk_sim.files import Section
from tooltalk_sim.world.arguments import NonBlank

SOURCES = ("functions", "mcp", "openapi", "schemas")

Names = Annotated[tuple[NonBlank, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Command = Annotated[tuple[str, ...], BeforeValidator(lambda v: shlex.split(v) if isinstance(v, str) else v)]


def is_url(text: str) -> bool:
    return text.casefold().startswith(("http://", "https://"))


class Sqlite(Section):
    env: NonBlank
    seed: Names = ()


class BackendSection(Section):
    functions: Names = ()
    errors: Names = ()
    mcp: Command = ()
    openapi: str = ""
    schemas: str = ""
    start: Command = ()
    url: str = ""
    headers: dict[str, str] = {}
    env: dict[str, str] = {}
    folder: str = "."
    sqlite: Sqlite | None = None
    hooks: str = ""
    ignore: Names = ()
    sandboxes: int = Field(8, ge=1, le=256)
    start_timeout: float = Field(60, gt=0, le=3600)

    @property
    def is_sandboxed(self) -> bool:
        return bool(self.sqlite or self.hooks)

    @property
    def address(self) -> str:
        """Of the server, where the file gives one."""
        return next(filter(is_url, (self.url, *self.mcp[:1], self.openapi)), "")

    @property
    def is_remote(self) -> bool:
        """The server is not one that we start, so there is only one of it."""
        return not self.start and bool(self.openapi or self.address)

    @model_validator(mode="after")
    def _goes_together(self) -> Self:
        is_served = self.openapi or self.address
        mistakes = {
            f"must have exactly one of {', '.join(SOURCES)}": sum(bool(getattr(self, key)) for key in SOURCES) != 1,
            "has both `sqlite` and `hooks`. Keep one": self.sqlite and self.hooks,
            "has `schemas`, so nothing runs. Drop `sqlite` and `hooks`": self.schemas and self.is_sandboxed,
            "has `errors`, which is for `functions` only. Drop it": self.errors and not self.functions,
            "has `url`, which must be the http:// or https:// address of an `openapi`": (
                self.url and not (self.openapi and is_url(self.url))
            ),
            "has `start` or `headers`, which are for `openapi`, or for `mcp` with a URL": (
                (self.start or self.headers) and not is_served
            ),
            "has `start`, so write the server's address with $PORT, as in http://127.0.0.1:$PORT/mcp": (
                self.start and self.address and "$PORT" not in self.address.replace("{", "")
            ),
            "has `sqlite`, which a running server would not use. Add `start`, the command that runs it": (
                self.sqlite and self.is_remote
            ),
            "has `hooks` and no `start`, so it must give the test server's address as `url`": (
                self.hooks and self.is_remote and not self.address
            ),
        }
        for message in (message for message, is_made in mistakes.items() if is_made):
            raise ValueError(message)
        return self
