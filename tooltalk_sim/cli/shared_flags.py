"""Flags that several commands have, and the settings that they make."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING

from tooltalk_sim.cli.model_flags import connection_of, prices_of
from tooltalk_sim.cli.parsing import Options, Parser, build, number, path, timestamp
from tooltalk_sim.errors import InputError

if TYPE_CHECKING:
    from tooltalk_sim.agents.models import Model
    from tooltalk_sim.runner.grading import Grading


def add_data_flags(parser: Parser, default_subset: str | None = None) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("conversations")
    add = group.add_argument
    add("--dataset", type=path, metavar="DIR", help="your conversations, or ToolTalk's data folder")
    add_plugins_flag(add)
    if default_subset:
        add("--subset", metavar="NAME", help=f"easy, hard, hazards or all (default: {default_subset})")
        add("--conversation", action="append", metavar="NAME", help="only this one; may be repeated")
        add("--limit", type=number(int, 1), metavar="N", help="only the first N")
        add("--variants", type=number(int, 1, 1000), metavar="N", help="add N fresh variants of each one")
        add("--variant-seed", type=int, metavar="S", help="chooses them (default: 0)")
    return group


def add_plugins_flag(add: Callable[..., object]) -> None:
    add("--plugins", type=path, action="append", metavar="PATH", help="a file or folder of your tools; may be repeated")


def add_sandbox_flags(parser: Parser) -> None:
    add = parser.add_argument_group("the world (by default, with the first conversation's user and clock)").add_argument
    add("--dataset", type=path, metavar="DIR", help="the folder of your world (default: the built-in one)")
    add_plugins_flag(add)
    add("--conversation", metavar="NAME", help="start from this conversation's world")
    add("--user", metavar="NAME", help="who is signed in")
    add("--role", choices=("read", "write", "admin"), help="default: write")
    add("--now", type=timestamp, metavar="TIME", help="the simulated clock")


def add_framing_flags(parser: Parser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("what the model is given")
    add = group.add_argument
    add("--system-prompt", metavar="TEXT", help="replaces our instructions; the place, time and user follow it")
    add("--tool-docs", type=path, metavar="FILE", help="other descriptions and names for tools, in YAML")
    add("--no-tool-docs", action="store_true", help="blank the descriptions of tools and arguments")
    add("--max-calls", type=number(int, 1), metavar="N", help="calls allowed in a turn (default: 25)")
    return group


def add_scoring_flags(parser: Parser) -> None:
    add = parser.add_argument_group("scoring").add_argument
    add("--scoring", choices=("strict", "paper"), help="ours (default), or ToolTalk's own")
    add("--as-published", action="store_true", help="ToolTalk's data without our corrections and facts")
    add_second_model_flags(add, "judge", "a model to judge free text that declares no facts")


def add_output_flags(parser: Parser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("the run")
    add = group.add_argument
    add("--out", type=path, metavar="DIR", help="the run folder (default: under runs/, named by the settings)")
    add("--reset", action="store_true", help="discard the run in that folder, and start afresh")
    add_config_flag(add)
    return group


def add_config_flag(add: Callable[..., object]) -> None:
    add("--config", type=path, metavar="FILE", help="flags from a TOML file; the command line wins")


def add_second_model_flags(add: Callable[..., object], role: str, what: str) -> None:
    add(f"--{role}-model", metavar="NAME", help=what)
    add(f"--{role}-base-url", metavar="URL", help="its endpoint (default: that of --model, or OpenAI)")
    add(f"--{role}-api-key-env", metavar="VARIABLE", help="the variable that holds its key")


def second_model(options: Options, role: str) -> Model | None:
    """A judge or a simulated user. The tested model's key and headers follow it to the same endpoint only."""
    from tooltalk_sim.agents.models import Connection, Model
    from tooltalk_sim.agents.providers.settings import Limits, RequestSettings

    if f"{role}_model" not in options:
        if f"{role}_base_url" in options:
            raise InputError(f"--{role}-base-url needs --{role}-model, the name of the model there.")
        return None
    connection = connection_of(options)
    if options.get(f"{role}_base_url", connection.base_url) != connection.base_url:
        connection = Connection(options[f"{role}_base_url"], may_borrow_key=False)
    if f"{role}_api_key_env" in options:
        connection = build(Connection, vars(connection), api_key_env=options[f"{role}_api_key_env"])
    model = Model(RequestSettings(options[f"{role}_model"]), connection, build(Limits, options, token_budget=None))
    model.require_real()
    return model


def grading(options: Options) -> Grading:
    from tooltalk_sim.runner.grading import Grading

    return build(Grading, options, judge=second_model(options, "judge"), prices=prices_of(options))
