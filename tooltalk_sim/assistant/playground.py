"""A world to call tools in outside any run: for `call`, `chat`, an assistant and a test."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.folder import built_in_folder, conversation_files, home_of, read_world, subset_holding
from tooltalk_sim.datasets.loading import recordings_of
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.settings.groups import EVERY_SUBSET, WorldSettings
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.environment import Recording
from tooltalk_sim.world.plugins import Plugin, Toolbox, is_tool, load_toolbox
from tooltalk_sim.world.simulated import Simulated
from tooltalk_sim.world.state import State
from tooltalk_sim.world.tool import Role, Tool


@dataclass(frozen=True)
class Playground:
    world: DatasetWorld
    user: str | None
    now: datetime
    role: Role = "write"
    location: str | None = None
    real_clock: bool = False
    recordings: Sequence[Recording] = ()

    @classmethod
    def of(cls, settings: WorldSettings) -> Playground:
        """The dataset's world, with the user, place and clock of its first conversation; or all of a named one."""
        toolbox, root, name = (load_toolbox(settings), settings.dataset or built_in_folder(), settings.conversation)
        if not root.exists():
            raise InputError(f"{root}: does not exist. Check the path.")
        root = home_of(root, subset_holding(root, EVERY_SUBSET, [name] if name else []))
        world, files = read_world(root, toolbox), {file.stem: file for file in conversation_files(root)}
        if name and name not in files:
            raise InputError(f"{root}: has no conversation '{name}'. {suggest(name, files)}")
        parsed = (read_conversation(read_yaml(file), "", world) for file in ([files[name]] if name else files.values()))
        if not (first := next((each for each in parsed if each.state.user or name), None)):
            return cls(world, "user", settings.now or this_second(), real_clock=not settings.now)
        if name:
            plugins = [world.toolbox.specs[tool].plugin for tool in first.tools]
            world = replace(world, state=first.state, plugins=plugins, language=first.language)
        role = (first.role if name else None) or "write"
        return cls(
            world, first.state.user, settings.now or first.now, role, first.location, recordings=recordings_of(first)
        )

    @classmethod
    def of_tools(cls, tools: Iterable[type[Tool]], now: datetime | None) -> Playground:
        """With no records, and the real clock unless `now` is given."""
        plugin = Plugin("tools")
        for tool in tools:
            if not is_tool(tool):
                raise InputError(f"{tool!r} is not a tool. Say which kind it is: action(function) or lookup(function).")
            plugin.add_tool(tool)
        world = DatasetWorld(toolbox := Toolbox([plugin]), Simulated(toolbox), State(), [plugin.name])
        return cls(world, None, now or this_second(), real_clock=not now)

    def notice(self, settings: WorldSettings) -> str | None:
        """For a person who might take a recorded action for a real one."""
        is_pretended = self.world.environment.is_recorded and settings.real_calls != "all"
        return "The back end has no sandbox, so its actions are not run." if is_pretended else None

    def enter(self, user: str | None = None, role: Role | None = None, *, every_tool: bool = False) -> Dispatcher:
        """A private copy of the world, for this user."""
        state, toolbox = self.world.state.fork(), self.world.toolbox
        state.user = user or self.user
        offered = list(toolbox.specs) if every_tool else toolbox.names_in(self.world.plugins)
        return self.world.dispatcher(state, offered, self.now, role or self.role, self.recordings)


def this_second() -> datetime:
    return datetime.now().replace(microsecond=0)
