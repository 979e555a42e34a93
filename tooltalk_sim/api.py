"""The Python API. Its keyword arguments are the commands' flags, with _ for -, and are checked as those are."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from tooltalk_sim.agents.own import PREFIX
from tooltalk_sim.assistant.playground import Sandbox, Setting, this_second
from tooltalk_sim.assistant.service import BaseAssistant
from tooltalk_sim.assistant.session import ToolCall
from tooltalk_sim.cli import call as call_command
from tooltalk_sim.cli import chat, evaluate
from tooltalk_sim.cli import score as score_command
from tooltalk_sim.cli.config import from_keywords
from tooltalk_sim.cli.parsing import Options, Parser, build
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runner import evaluate as evaluation
from tooltalk_sim.runner.running import Destination, Finished, Observer
from tooltalk_sim.runs.folder import REPORT, RunFolder
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.world import dispatcher
from tooltalk_sim.world.calls import Call
from tooltalk_sim.world.plugins import Plugin, Toolbox, is_tool
from tooltalk_sim.world.state import State
from tooltalk_sim.world.tool import Context, Tool

StrPath = str | PathLike[str]
ModelChoice = str | Callable[..., Any] | None

_OF_THE_COMMAND_ONLY = ("dry_run", "fail_under", "fail_over", "junit", "csv")


class Run:
    """A run folder, opened for reading. A rate is None where there is nothing to count."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.report = self.path / REPORT
        self._folder = RunFolder(self.path)
        self.settings: Json = self._folder.manifest.settings
        self.summary: Json = self._folder.summary()
        self.complete: bool = self.summary["complete"]
        self.attempts: int = self.summary["attempts"]
        self.measured: int = self.summary["measured"]
        self.success_rate: float | None = self.summary["success_rate"]
        self.precision: float | None = self.summary.get("precision")
        self.recall: float | None = self.summary.get("recall")
        self.incorrect_action_rate: float | None = self.summary.get("incorrect_action_rate")

    @cached_property
    def results(self) -> list[Result]:
        return list(self._folder.results(Result))

    def __repr__(self) -> str:
        passed = self.summary["counts"]["passed"]
        return f"<Run {self.path}: {passed} passed, {self.measured} measured, {self.attempts} attempts>"


def run(model: ModelChoice = None, **settings: Any) -> Run:
    """`evaluate`. The model may be your own agent's function. Check `complete`: an outage raises nothing."""
    options = _options(evaluate, model, settings)
    # Nothing shows whether a function still behaves as it did, so it is resumed only where `out` asks for that.
    destination = build(Destination, options, fresh=options.get("model", "").startswith(PREFIX))
    return _opened(evaluation.evaluate(evaluate.evaluation_of(options), destination, Observer()))


def score(source: StrPath, **settings: Any) -> Run:
    """`score`: a predictions file, or a saved run again."""
    return _opened(score_command.scored(_options(score_command, None, settings, "--", str(source)), Observer()))


def _opened(finished: Finished) -> Run:
    if finished.interrupted:
        raise KeyboardInterrupt
    return Run(finished.folder.path)


def _options(command: ModuleType, model: ModelChoice, settings: Json, *positionals: str) -> Options:
    if barred := [name for name in _OF_THE_COMMAND_ONLY if name in settings]:
        raise InputError(f"'{barred[0]}' is for the command line. In Python, look at the Run that you get.")
    command.add_arguments(parser := Parser(prog=f"tooltalk-sim {command.__name__.rpartition('.')[2]}"))
    if not callable(model):
        return from_keywords({**settings, "model": model}, parser, *positionals)
    name = f"{PREFIX}{model.__module__}:{getattr(model, '__qualname__', type(model).__name__)}"
    return from_keywords({**settings, "model": name}, parser) | {"function": model}


class World:
    """A fresh simulated world, for testing tools with no model. It takes the flags of `call`."""

    def __init__(self, **settings: Any) -> None:
        self._world = call_command.world_of(_options(call_command, None, settings, "NAME"))

    def context(self) -> Context:
        """To give to a tool's own `run`. What is written through it stays."""
        return self._world.context(self._world.state, [])

    def call(self, name: str, /, **arguments: Any) -> ToolCall:
        """Through the dispatcher, as a model's call goes. An exception in the tool is raised."""
        try:
            return ToolCall.of(self._world.dispatch(Call(name=name, arguments=arguments)))
        except dispatcher.PluginFaultError as fault:
            raise fault.__cause__ or fault from None


class Assistant(BaseAssistant):
    """`chat`, for many users at once. With `tools` it has just those, no simulated records, and the real clock."""

    def __init__(
        self, model: ModelChoice = None, *, tools: Iterable[type[Tool]] | None = None, **settings: Any
    ) -> None:
        options = _options(chat, model, settings)
        if barred := [name for name in ("user", "role") if name in options]:
            raise InputError(f"'{barred[0]}' belongs to a session. Give it to `assistant.session`.")
        if tools is not None and not options.keys().isdisjoint(("plugins", "dataset", "conversation")):
            raise InputError("Give `tools`, or `plugins` and a `dataset`, not both.")
        setting = build(Sandbox, options).setting() if tools is None else _real_setting(tools, options)
        super().__init__(**chat.parts_of(options, setting), say=Observer().say)


def _real_setting(tools: Iterable[type[Tool]], options: Options) -> Setting:
    plugin = Plugin("tools")
    for tool in tools:
        if not is_tool(tool):
            raise InputError(f"{tool!r} is not a tool. Say which kind it is: action(function) or lookup(function).")
        plugin.add_tool(tool)
    world = dispatcher.World(Toolbox([plugin]), list(plugin.tools), options.get("now") or this_second(), State())
    return Setting(world, real_clock="now" not in options)
