"""`--config FILE`: flags from a TOML file. The command line wins."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tooltalk_sim.cli.parsing import Options, Parser, json_object, output_path, path, prices
from tooltalk_sim.errors import InputError, suggest

# Discarding a run is a decision for one occasion, never a standing setting.
_COMMAND_LINE_ONLY = ("--config", "--help", "--reset")


def with_config(options: Options, parser: Parser) -> Options:
    if (file := options.pop("config", None)) is None:
        return options
    import tomllib

    from tooltalk_sim.files import read_text

    try:
        table = tomllib.loads(read_text(file))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{file}: is not valid TOML: {error}. Write `name = value`, with text in quotes.") from None
    positionals = [str(options[name]) for name in ("source",) if options.get(name)]
    try:
        words = _all_words(table, parser, file.parent, _COMMAND_LINE_ONLY)
        return _merged(vars(parser.parse_args([*words, *positionals])), options)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def from_keywords(keywords: Mapping[str, Any], parser: Parser, *positionals: str) -> Options:
    """A function's keyword arguments, checked as the flags of the same names are."""
    given = {key: value for key, value in keywords.items() if value is not None}
    words = _all_words(given, parser, Path(), ("--help",))
    return with_config(vars(parser.parse_args([*words, *positionals])), parser)


def _all_words(table: Mapping[str, Any], parser: Parser, folder: Path, barred: Sequence[str]) -> list[str]:
    flags = {flag[2:]: action for flag, action in parser.flags.items() if flag[:2] == "--" and flag not in barred}
    words: list[str] = []
    for key, value in table.items():
        name = next((n for n in (key.casefold().replace("_", "-"), key) if n in flags), None)
        if name is None:
            hint = suggest(key, (name for name in flags if f"--{name}" in parser.shown_flags))
            raise InputError(f"'{key}' is not a setting of this command. {hint}")
        words += _words(name, list(value) if isinstance(value, tuple) else value, flags[name], folder)
    return words


def _merged(stored: Options, given: Options) -> Options:
    """Tables merge by key, so that one more gate on the command line does not drop the file's."""
    merged = stored | given
    for name in ("fail_under", "fail_over", "header", "extra_body"):
        if name in stored and name in given:
            table = dict(stored[name]) | dict(given[name])
            merged[name] = table if name == "extra_body" else list(table.items())
    return merged


def _words(name: str, value: Any, action: argparse.Action, folder: Path) -> Iterator[str]:
    if action.nargs == 0:
        if not isinstance(value, bool):
            raise InputError(f"'{name}' must be true or false, with no quotes.")
        yield from [f"--{name}"] * value
        return
    if action.type is json_object and isinstance(value, dict):
        value = json.dumps(value, default=str)
    elif action.type is prices and isinstance(value, list):
        value = ",".join(map(str, value))
    elif isinstance(value, dict):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list) and not isinstance(action, argparse._AppendAction):
        raise InputError(f"'{name}' takes one value.")
    for item in value if isinstance(value, list) else [value]:
        yield f"--{name}={folder / path(str(item) or '.') if action.type in (path, output_path) else item}"
