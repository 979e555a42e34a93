"""Holds what to ask an endpoint for, and the limits on asking."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from tooltalk_sim.jsontext import Json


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


@dataclass(frozen=True)
class Limits:
    concurrency: int = 16
    request_timeout: float = 300
    turn_timeout: float = 1800
    retries: int = 6
    max_rpm: float | None = None
    token_budget: int | None = None
