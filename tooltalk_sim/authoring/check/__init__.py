"""`check`: finds the mistakes in conversations and tools, with no model and no run folder."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tooltalk_sim.authoring.check.conversation import problems_in
from tooltalk_sim.authoring.check.files import Loader, Source, coverage, published_sources
from tooltalk_sim.authoring.check.problem import Problem
from tooltalk_sim.authoring.check.tools import tool_problems, unloadable
from tooltalk_sim.datasets.folder import EVERY_SUBSET, built_in_folder, files_in
from tooltalk_sim.datasets.tool_docs import read_tool_docs
from tooltalk_sim.errors import InputError
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import wanted_names
from tooltalk_sim.tooltalk.loader import find_databases
from tooltalk_sim.world.plugins import Toolbox, load_toolbox


@dataclass(frozen=True)
class Scope:
    dataset: Path | None = None
    plugins: Sequence[Path] = ()
    subset: str | None = None
    conversation: Sequence[str] = ()
    tool_docs: Path | None = None

    @property
    def is_tools_only(self) -> bool:
        return bool(self.plugins) and not (self.dataset or self.subset or self.conversation)

    @property
    def is_whole_dataset(self) -> bool:
        return not (self.is_tools_only or self.conversation) and self.effective_subset == EVERY_SUBSET

    @property
    def effective_subset(self) -> str:
        return (self.subset or EVERY_SUBSET).casefold()


@dataclass(frozen=True)
class Checked:
    problems: Sequence[Problem]
    conversations: int = 0
    tools: int = 0

    @property
    def errors(self) -> int:
        return sum(problem.is_error for problem in self.problems)

    @property
    def warnings(self) -> int:
        return len(self.problems) - self.errors


def check(scope: Scope) -> Checked:
    for path in (scope.dataset, scope.tool_docs, *scope.plugins):
        if path and not path.exists():
            raise InputError(f"{path}: does not exist. Check the path.")
    try:
        toolbox = load_toolbox(scope.plugins)
    except InputError as error:
        if not scope.plugins:
            raise
        return Checked(unloadable(scope.plugins, error))
    try:
        world_problems, sources = ([], []) if scope.is_tools_only else _load(scope, toolbox)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror}). Check the path.") from None
    offered = {tool for source in sources if source.loaded for tool in source.loaded.conversation.tools}
    tools = [name for name, spec in toolbox.specs.items() if name in offered or spec.plugin in toolbox.own]
    covered = coverage(sources) if scope.is_whole_dataset else tools
    problems = [
        *world_problems,
        *(problem for source in sources for problem in problems_in(source)),
        *_shared_names(sources),
        *_of_tools(tools, covered, toolbox, scope.tool_docs),
    ]
    return Checked(list(dict.fromkeys(problems)), len(sources), len(tools))


def _load(scope: Scope, toolbox: Toolbox) -> tuple[Sequence[Problem], list[Source]]:
    """The world's problems, and the chosen conversations."""
    root, subset = scope.dataset or built_in_folder(), scope.effective_subset
    if databases := find_databases(root):
        sources = published_sources(root, databases, subset, toolbox)
        wanted = wanted_names(scope.conversation, scope.effective_subset, {source.name for source in sources})
        return [], [source for source in sources if source.name in wanted]
    files, loader = files_in(root, subset), Loader(root, toolbox)
    wanted = wanted_names(scope.conversation, scope.effective_subset, {path.stem for path in files})
    return loader.world_problems, [loader.load(path, name) for path, name in files.items() if path.stem in wanted]


def _shared_names(sources: Sequence[Source]) -> Iterator[Problem]:
    files: dict[str, str] = {}
    for source in sources:
        if (first := files.setdefault(source.name, file := source.document.origin)) != file:
            yield Problem("error", "format", file, None, f"has the same name as {first}. Rename one of the files.")


def _of_tools(names: Sequence[str], covered: Collection[str], toolbox: Toolbox, docs: Path | None) -> Iterator[Problem]:
    prompting = Prompting()
    if docs:
        try:
            prompting = Prompting(tool_overrides=read_tool_docs(docs, toolbox.specs))
        except InputError as error:
            yield Problem.of(error, "format", docs)
    for name in names:
        shown = prompting.tool(toolbox.specs[name])["function"]
        yield from tool_problems(toolbox.tools[name], shown, is_covered=name in covered)
