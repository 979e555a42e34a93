"""Finds plugins. A plugin is a module: its tools and tables are the ones that it defines or exports."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

from tooltalk_sim.errors import InputError
from tooltalk_sim.settings.groups import DataSource
from tooltalk_sim.usercode import import_file, located
from tooltalk_sim.world.calls import LEGAL_TOOL_NAME
from tooltalk_sim.world.spec import ToolSpec, describe
from tooltalk_sim.world.state import SESSION, Table
from tooltalk_sim.world.tool import Role, Tool

ENTRY_POINT_GROUP = "tooltalk_sim.plugins"

_NOT_PLUGINS = ("_", ".", "test_", "conftest.", "setup.")


@dataclass
class Plugin:
    name: str
    tools: dict[str, type[Tool]] = field(default_factory=dict)
    specs: dict[str, ToolSpec] = field(default_factory=dict)
    tables: dict[str, Table[Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str, module: ModuleType) -> Plugin:
        plugin, exported = cls(name), getattr(module, "__all__", ())
        for key, member in vars(module).items():
            if isinstance(member, Table):
                plugin._add_table(member)
            elif is_tool(member) and (key in exported or f"{member.__module__}.".startswith(f"{module.__name__}.")):
                plugin.add_tool(member)
            elif _lacks_run(member, module):
                raise InputError(f"Plugin '{name}', tool '{member.__name__}': it needs a method `run(self, ctx)`.")
        return plugin

    def _add_table(self, table: Table[Any]) -> None:
        where = f"Plugin '{self.name}', table '{table.name}'"
        if self.tables.setdefault(table.name, table) != table or table.name == SESSION:
            raise InputError(f"{where}: another table has that name too. Rename it.")
        if table.key not in table.record.model_fields:
            raise InputError(f"{where}: {table.record.__name__} has no field '{table.key}'. Mend its `key`.")

    def add_tool(self, tool: type[Tool]) -> None:
        name, where = tool.__name__, f"Plugin '{self.name}', tool '{tool.__name__}'"
        if self.tools.setdefault(name, tool) is not tool:
            raise InputError(f"{where}: another tool has that name too. Rename one.")
        if not LEGAL_TOOL_NAME.fullmatch(name):
            raise InputError(f"{where}: endpoints accept only names of up to 64 ASCII letters and digits.")
        if not (tool.__doc__ or "").strip():
            raise InputError(f"{where}: it has no description. Give it a docstring.")
        if tool.needs_role not in get_args(Role):
            raise InputError(f"{where}: needs_role must be one of {', '.join(get_args(Role))}.")
        if taken := [argument for argument in tool.model_fields if argument in ("run", "stored", "uses_context")]:
            raise InputError(f"{where}: an argument cannot be named '{taken[0]}'. Rename it.")
        try:
            self.specs[name] = describe(tool, self.name)
        except Exception as error:
            raise InputError(f"{where}: its arguments have no schema ({located(error)}). Use JSON types.") from error

    def clash_with(self, other: Plugin) -> str | None:
        tools = (f"a tool named '{name}'" for name in self.tools if name in other.tools)
        tables = (
            f"a table named '{name}'" for name, table in self.tables.items() if other.tables.get(name, table) != table
        )
        clash = next(tools, None) or next(tables, None)
        return clash and f"The plugins '{self.name}' and '{other.name}' both have {clash}. Rename one."


def is_tool(member: object) -> bool:
    return inspect.isclass(member) and issubclass(member, Tool) and not inspect.isabstract(member)


def _lacks_run(member: Any, module: ModuleType) -> bool:
    is_own = inspect.isclass(member) and issubclass(member, Tool) and member.__module__ == module.__name__
    return is_own and bool(member.__doc__) and not member.__subclasses__()


class Toolbox:
    """The tools and tables of a set of plugins, each by name."""

    def __init__(
        self, own: Sequence[Plugin] = (), installed: Sequence[Plugin] = (), settings: DataSource | None = None
    ) -> None:
        self.settings = settings or DataSource()
        """How its tools are to be run."""
        self.own = [plugin.name for plugin in own]
        """The plugins that the user gave. One replaces an installed plugin of its name."""
        self.set_aside: dict[str, str] = {}
        """Why an installed plugin, or a table of one, cannot be used. That matters only if it is asked for."""
        self.tools: dict[str, type[Tool]] = {}
        self.specs: dict[str, ToolSpec] = {}
        self.tables: dict[str, Table[Any]] = {}
        kept: list[Plugin] = []
        for position, plugin in enumerate([*own, *(p for p in installed if p.name not in self.own)]):
            if not (clash := next(filter(None, map(plugin.clash_with, kept)), None)):
                kept.append(plugin)
                self.tools, self.specs = self.tools | plugin.tools, self.specs | plugin.specs
                self.tables |= plugin.tables
            elif position < len(own):
                raise InputError(clash)
            else:
                self.set_aside |= dict.fromkeys([plugin.name, *plugin.tables], clash)
        self.plugins = [plugin.name for plugin in kept]
        self.columns: Mapping[str, Sequence[str]] = {n: list(t.record.model_fields) for n, t in self.tables.items()}

    def is_users(self, tool: str) -> bool:
        return tool not in self.tools or not self.tools[tool].__module__.startswith("tooltalk_plugins.")

    def names_in(self, plugins: Iterable[str]) -> tuple[str, ...]:
        """In the order of `plugins`, which is the order that a model is shown them in."""
        return tuple(n for plugin in dict.fromkeys(plugins) for n, spec in self.specs.items() if spec.plugin == plugin)


def load_toolbox(settings: DataSource | None = None) -> Toolbox:
    """The installed plugins, and those in the user's files and folders."""
    own: dict[str, Plugin] = {}
    for path in dict.fromkeys(settings.plugins if settings else ()):
        found = [p for file in plugin_files(path) if (p := Plugin.of(file.stem, import_file(file))).tools]
        if not found:
            raise InputError(f"{path}: defines no tool. Subclass Action or Lookup, or use @action or @lookup.")
        for plugin in found:
            if own.setdefault(plugin.name, plugin).tools != plugin.tools:
                raise InputError(f"{path}: another plugin is named '{plugin.name}' too. Rename one of the files.")
    return Toolbox(list(own.values()), _installed(), settings)


def plugin_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    script = Path(getattr(sys.modules["__main__"], "__file__", None) or "").resolve()
    return [f for f in sorted(path.glob("*.py")) if not f.name.startswith(_NOT_PLUGINS) and f.resolve() != script]


@cache
def _installed() -> list[Plugin]:
    plugins = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            module = entry.load()
        except Exception as error:
            raise InputError(
                f"Plugin '{entry.name}' ({entry.value}) failed to load: {error}. Mend or uninstall it."
            ) from error
        if not isinstance(module, ModuleType) or not (plugin := Plugin.of(entry.name, module)).tools:
            raise InputError(
                f"Plugin '{entry.name}' ({entry.value}) must be a module that defines tools, or lists them in __all__."
            )
        plugins.append(plugin)
    if not plugins:
        raise InputError("No plugin is installed, not even the built-in ones. Run: pip install .")
    return plugins
