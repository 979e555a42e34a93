"""Makes a command's flags from its settings."""

import argparse
import inspect
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from tooltalk_sim.errors import InputError, counted, suggest
from tooltalk_sim.settings import values
from tooltalk_sim.settings.base import Setting, Settings
from tooltalk_sim.settings.groups import Connection, RequestSettings


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse would hide a failure to write.

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def parse(command: str, kind: type[Settings], argv: Sequence[str]) -> Settings:
    program, declared = f"tooltalk-sim {command}", kind.declared()
    parser = _Parser(
        program,
        usage=" ".join([program, *(_usage(s) for s in declared.values() if s.positional), "[FLAG ...]"]),
        description=inspect.getdoc(kind),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        argument_default=argparse.SUPPRESS,
    )
    groups: dict[str | None, Any] = {None: parser}
    owners = [owner for owner in kind.__mro__ if issubclass(owner, Settings)]
    # Which model, and where it is, are what a newcomer looks for first.
    first = (RequestSettings, Connection) if RequestSettings in owners else ()
    for owner in sorted(owners, key=lambda owner: owner not in first):
        if (title := vars(owner).get("title")) not in groups:
            groups[title] = parser.add_argument_group(title)
        for name in (name for name, value in vars(owner).items() if name in declared and declared[name] is value):
            group = parser if declared[name].positional else groups[title]
            _add(group, name, declared[name], is_the_runs=kind.repeats_a_run and owner is not kind)
    given, unknown = parser.parse_known_args(argv)
    if flag := next((word.partition("=")[0] for word in unknown if word.startswith("--")), None):
        shown = (f"--{s.flag}" for s in declared.values() if s.help is not None and not s.positional)
        raise InputError(f"{program} has no flag {flag}. {suggest(flag, shown)}")
    if unknown:  # They are not shown, since one may be the key from an unquoted header.
        parser.error(f"{counted(len(unknown), 'argument')} too many; put quotes round a value that has spaces")
    return kind.read(vars(given))


def _usage(argument: Setting) -> str:
    shapes = {"one": "{}", "?": "[{}]", "*": "[{} ...]", "+": "{} ..."}
    return shapes[argument.positional or "one"].format(argument.metavar)


def _add(group: Any, name: str, setting: Setting, *, is_the_runs: bool) -> None:
    options: dict[str, Any] = {"metavar": f"{{{','.join(setting.choices)}}}" if setting.choices else setting.metavar}
    if setting.positional:
        nargs = None if setting.positional == "one" else setting.positional
        group.add_argument(name, nargs=nargs, default=[] if nargs == "*" else None, help=setting.help, **options)
        return
    if setting.read is values.switch:
        options = {"action": argparse.BooleanOptionalAction if name == "stream" else "store_true"}
    elif setting.repeated:
        options |= {"action": "extend", "nargs": "+"} if name == "modes" else {"action": "append"}
    group.add_argument(f"--{setting.flag}", dest=name, help=_help(setting, is_the_runs=is_the_runs), **options)
    if setting.alias:
        group.add_argument(f"--{setting.alias}", dest=name, help=argparse.SUPPRESS, **options)


def _help(setting: Setting, *, is_the_runs: bool) -> str:
    if setting.help is None:
        return argparse.SUPPRESS
    is_plain = type(setting.default) in (str, int) and " " not in str(setting.default)
    shown = f"{setting.help}{'; may be repeated' * setting.repeated}{f' (default: {setting.default})' * is_plain}"
    return re.sub(r"\(default: .*\)", "(default: the run's)", shown) if is_the_runs else shown
