"""Declares settings, and reads their values from flags, keywords and a config file alike.

It uses only the standard library, so that `--help` is quick.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, dataclass_transform

from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.settings import values

# Discarding a run, or touching real data, is a decision for one occasion, never a standing setting.
_NOT_IN_A_FILE = ("config", "reset", "real_calls")
_MERGED_BY_KEY = ("fail_under", "fail_over", "header", "extra_body")


@dataclass
class Setting:
    default: Any
    metavar: str | None
    help: str | None
    """With None, it is left out of `--help`."""
    read: Callable[[Any], Any] = str
    choices: Collection[str] = ()
    repeated: bool = False
    """It is a list, and its flag may be given many times."""
    positional: Literal["one", "?", "*", "+"] | None = None
    flag: str = ""
    alias: str | None = None
    """ToolTalk's flag for it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.flag = self.flag or name.replace("_", "-")

    def __get__(self, instance: object, owner: type) -> Any:
        return self.default

    def value(self, given: Any, folder: Path) -> Any:
        """Raises ValueError with the reason. Paths are relative to `folder`."""
        if not self.repeated:
            return self._one(given, folder)
        if isinstance(given, Mapping):
            given = [f"{key}={item}" for key, item in given.items()]
        return [self._one(item, folder) for item in (given if isinstance(given, list | tuple) else [given])]

    def _one(self, given: Any, folder: Path) -> Any:
        if self.read not in (values.switch, values.json_object, values.prices):
            if isinstance(given, list | tuple | Mapping):
                raise ValueError("it takes one value")
            given = str(given)
        if self.choices and given not in self.choices:
            raise ValueError(f"'{given}' is not a choice. {suggest(given, self.choices)[:-1]}")
        return self.read(folder / values.path(given) if self.read in (values.path, values.output_path) else given)


def setting(default: Any, metavar: str | None, help: str | None, read: Callable[[Any], Any] = str, **more: Any) -> Any:
    return Setting(default, metavar, help, read, **more)


def switch(help: str | None, **more: Any) -> Any:
    return Setting(False, None, help, values.switch, **more)


@dataclass_transform(kw_only_default=True)
class Settings:
    """An instance holds the values that were given, and gives the default for any other."""

    title: ClassVar[str | None] = None
    """The heading of its own settings in `--help`."""
    without: ClassVar[Collection[str]] = ()
    """The inherited settings that this command does not offer."""
    repeats_a_run: ClassVar[bool] = False
    """An inherited setting that is not given is the saved run's, and not its usual default."""

    def __init__(self, **given: Any) -> None:
        vars(self).update(given)

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        found = {name: s for base in cls.__mro__[::-1] for name, s in vars(base).items() if isinstance(s, Setting)}
        return {name: found[name] for name in found if name not in cls.without}

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """From flags or keywords, over the config file that they name. None is as good as absent."""
        own = cls._values({key: value for key, value in given.items() if value is not None}, Path())
        stored = cls._from_file(own["config"]) if "config" in own else {}
        merged = stored | own
        for name in (name for name in _MERGED_BY_KEY if name in stored and name in own):
            table = dict(stored[name]) | dict(own[name])
            merged[name] = table if isinstance(own[name], dict) else list(table.items())
        return cls(**merged).checked()

    @classmethod
    def _from_file(cls, file: Path) -> dict[str, Any]:
        import tomllib

        from tooltalk_sim.files import read_text

        try:
            table = tomllib.loads(read_text(file))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{file}: is not valid TOML: {error}. Write `name = value`, and quote text.") from None
        barred = [*_NOT_IN_A_FILE, *(name for name, declared in cls.declared().items() if declared.positional)]
        try:
            return cls._values(table, file.parent, barred)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None

    @classmethod
    def _values(cls, given: Mapping[str, Any], folder: Path, barred: Collection[str] = ()) -> dict[str, Any]:
        declared = {name: s for name, s in cls.declared().items() if name not in barred}
        names = {spelling: name for name, s in declared.items() for spelling in (name, s.flag, s.alias)}
        read = {}
        for key, value in given.items():
            if key.casefold().replace("-", "_") == "no_stream" and "stream" in declared and isinstance(value, bool):
                if not value:
                    continue
                key, value = "stream", False
            if (name := names.get(key.casefold())) is None:
                hint = suggest(key, (s.flag for s in declared.values() if s.help is not None))
                raise InputError(f"'{key}' is not a setting of this command. {hint}")
            if name in read:
                raise InputError(f"'{key}' is given twice. Keep one.")
            try:
                read[name] = declared[name].value(value, folder)
            except ValueError as error:
                place = declared[name].metavar if declared[name].positional else f"--{declared[name].flag}"
                raise InputError(f"{place}: {error}.") from None
        return read

    def checked(self) -> Self:
        """Refuse settings that do not go together."""
        return self

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def given(self, group: type[Settings]) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name in group.declared()}

    def recorded(self, group: type[Settings]) -> dict[str, Any]:
        """Every setting of a group, as a manifest records it."""
        return {name: getattr(self, name) for name in group.declared()}
