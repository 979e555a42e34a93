"""One world to call tools in, outside any run: for `call`, `chat`, an assistant and a test."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.folder import build_world, built_in_folder, conversation_files, world_files
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.world.dispatcher import World
from tooltalk_sim.world.plugins import load_toolbox
from tooltalk_sim.world.tool import Role

_ANYONE = "user"


@dataclass(frozen=True)
class Setting:
    world: World
    location: str | None = None
    real_clock: bool = False

    def opening(self, prompting: Prompting, user: str | None, role: str | None, now: datetime | str) -> Transcript:
        facts: Json = {"user": user, "role": role, "now": str(now), "location": self.location}
        return prompting.system(Conversation(name="", subset="", tools=(), turns=(), **facts))

    def entered_by(self, user: str | None, role: Role | None) -> World:
        """A world of the user's own."""
        state = self.world.state.fork()
        state.user = user or state.user
        return replace(self.world, state=state, role=role or self.world.role)


@dataclass(frozen=True)
class Sandbox:
    """The dataset's world, with the user, place and clock of its first conversation; or all of a named one."""

    dataset: Path | None = None
    plugins: Sequence[Path] = ()
    conversation: str | None = None
    now: datetime | None = None

    def setting(self) -> Setting:
        toolbox, root = load_toolbox(self.plugins), self.dataset or built_in_folder()
        if not root.exists():
            raise InputError(f"{root}: does not exist. Check the path.")
        state, plugins = build_world(list(map(read_yaml, world_files(root))), toolbox)
        files = {file.stem: file for file in conversation_files(root)}
        if self.conversation and self.conversation not in files:
            raise InputError(f"{root}: has no conversation '{self.conversation}'. {suggest(self.conversation, files)}")
        chosen = [files[self.conversation]] if self.conversation else files.values()
        conversations = (read_conversation(read_yaml(file), "", state, plugins, toolbox) for file in chosen)
        first = next((parsed for parsed in conversations if parsed.state.user or self.conversation), None)
        if first and self.conversation:
            world = World(toolbox, first.tools, first.now, first.state, first.role or "write")
        else:
            state.user = first.state.user if first else _ANYONE
            world = World(toolbox, toolbox.names_in(plugins), first.now if first else this_second(), state)
        world.now = self.now or world.now
        return Setting(world, first.location if first else None, real_clock=not (first or self.now))


def this_second() -> datetime:
    return datetime.now().replace(microsecond=0)
