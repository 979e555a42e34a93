"""The flags that say which model to ask, and how."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from tooltalk_sim.cli.parsing import Options, Parser, build, header, json_object, number, prices
from tooltalk_sim.errors import InputError

if TYPE_CHECKING:
    from tooltalk_sim.agents.models import Connection, Model
    from tooltalk_sim.runs.traffic import Prices


def add_model_flags(parser: Parser, *, scripted: bool = True, tools: bool = True) -> None:
    own = f"local (default), {'reference, silent, ' * scripted}or python:MODULE:NAME"
    add = parser.add_argument_group("model").add_argument
    add("--model", metavar="NAME", help=f"an endpoint's model; {own}")
    add("--base-url", metavar="URL", help="an OpenAI-compatible endpoint (default: OPENAI_BASE_URL, or OpenAI)")
    add("--api-key-env", metavar="VARIABLE", help="the variable that holds the key (default: OPENAI_API_KEY)")
    add("--header", type=header, action="append", metavar="'NAME: VALUE'", help="may be repeated")

    add = parser.add_argument_group("requests (nothing is sent unless it is set)").add_argument
    add("--api", metavar="NAME", help="chat (default) or responses")
    add("--stream", action=argparse.BooleanOptionalAction)
    add("--temperature", type=number(float, 0), metavar="T")
    add("--top-p", type=number(float, 0, 1), metavar="P")
    add("--max-tokens", type=number(int, 1), metavar="N")
    add("--seed", type=int, metavar="N")
    add("--extra-body", type=json_object, metavar="JSON", help="more fields for each request; null drops one")
    add("--reasoning-placeholder", metavar="TEXT", help="reasoning_content for messages that have none")
    if tools:
        add("--tool-format", choices=("native", "prompt"), help="prompt is for models without native calls")
        add("--history-ids", choices=("plain", "kimi"), help="kimi writes call ids as functions.NAME:N")
        add("--tool-result-names", action="store_true", help="put the tool's name on each result")


def add_limit_flags(parser: Parser) -> None:
    add = parser.add_argument_group("limits").add_argument
    add("--concurrency", type=number(int, 1, 10_000), metavar="N", help="requests in flight at most (default: 16)")
    add("--max-rpm", type=number(float, 0.01), metavar="N", help="requests a minute at most")
    add("--request-timeout", type=number(float, 0.01), metavar="SECONDS", help="default: 300")
    add("--turn-timeout", type=number(float, 0.01), metavar="SECONDS", help="default: 1800")
    add("--retries", type=number(int, 0), metavar="N", help="for each request (default: 6)")
    add("--token-budget", type=number(int, 1), metavar="N", help="stop when the run has used this many")
    add("--price", type=prices, metavar="IN,OUT[,CACHED]", help="of a million tokens, to report the cost")


def model(options: Options) -> Model:
    from tooltalk_sim.agents.models import LOCAL, Model
    from tooltalk_sim.agents.providers.settings import Limits, RequestSettings

    if "base_url" in options and "model" not in options:
        raise InputError("--base-url needs --model, the name of the model at that endpoint.")
    request = build(RequestSettings, {"model": LOCAL} | options)
    return Model(request, connection_of(options), build(Limits, options), options.get("function"))


def connection_of(options: Options) -> Connection:
    from tooltalk_sim.agents.models import Connection

    return build(Connection, options, header=dict(options.get("header", ())))


def prices_of(options: Options) -> Prices | None:
    from tooltalk_sim.runs.traffic import Prices

    return Prices(*options["price"]) if "price" in options else None
