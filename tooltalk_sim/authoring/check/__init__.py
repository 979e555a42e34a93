"""`check`: finds the mistakes in conversations and tools, with no model and no run folder."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tooltalk_sim.authoring.check.conversation import problems_in
from tooltalk_sim.authoring.check.files import Loader, Source, coverage, published_sources
from tooltalk_sim.authoring.check.problem import Problem
from tooltalk_sim.authoring.check.tools import findings, unloadable, warning
from tooltalk_sim.datasets.folder import built_in_folder, files_in, home_of, passed_over, subset_holding
from tooltalk_sim.datasets.outside import suspects
from tooltalk_sim.datasets.tool_docs import read_tool_docs
from tooltalk_sim.errors import InputError
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import wanted_names
from tooltalk_sim.settings.commands import CheckSettings
from tooltalk_sim.settings.groups import EVERY_SUBSET
from tooltalk_sim.tooltalk.loader import find_databases
from tooltalk_sim.tree import entry
from tooltalk_sim.world.plugins import Toolbox, load_toolbox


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


def check(settings: CheckSettings) -> Checked:
    for path in (settings.dataset, settings.tool_docs, *settings.plugins):
        if path and not path.exists():
            raise InputError(f"{path}: does not exist. Check the path.")
    try:
        toolbox = load_toolbox(settings)
    except InputError as error:
        if not settings.plugins:
            raise
        return Checked(unloadable(settings.plugins, error))
    subset = (settings.subset or EVERY_SUBSET).casefold()
    is_tools_only = settings.plugins and not (settings.dataset or settings.subset or settings.conversation)
    is_whole_dataset = not (is_tools_only or settings.conversation) and subset == EVERY_SUBSET
    try:
        loader, sources = (None, []) if is_tools_only else _load(settings, subset, toolbox)
    except OSError as error:
        raise InputError(f"{error.filename}: cannot be read ({error.strerror}). Check the path.") from None
    unread = passed_over(home_of(settings.dataset, subset), toolbox) if settings.dataset else ()
    toolbox, world_file = (loader.toolbox, loader.backend_file) if loader else (toolbox, "")
    loaded = [source.loaded for source in sources if source.loaded]
    offered = {tool for each in loaded for tool in each.conversation.tools}
    tools = [name for name, spec in toolbox.specs.items() if name in offered or spec.plugin in toolbox.own]
    # Where every conversation lists its own tools, one that is left out or never called is so by design.
    picks_tools = sources and all(entry(source.document.data, "tools") is not None for source in sources)
    covered = coverage(sources) if is_whole_dataset and not picks_tools else tools
    problems = [
        *(loader.world_problems if loader else ()),
        *(Problem("warning", "format", str(path), None, why) for path, why in unread),
        *(problem for source in sources for problem in problems_in(source)),
        *_shared_names(sources),
        *_of_tools(tools, covered, toolbox, settings.tool_docs, world_file),
        *(
            warning("outside_state", each.tool, each.message, toolbox, world_file)
            for each in suspects(loaded, repeat_lookups=True)
        ),
    ]
    return Checked(list(dict.fromkeys(problems)), len(sources), len(tools))


def _load(settings: CheckSettings, subset: str, toolbox: Toolbox) -> tuple[Loader | None, list[Source]]:
    """What read the world, and the chosen conversations."""
    root = settings.dataset or built_in_folder()
    if databases := find_databases(root):
        sources = published_sources(root, databases, subset, toolbox)
        wanted = wanted_names(settings.conversation, subset, {source.name for source in sources})
        return None, [source for source in sources if source.name in wanted]
    subset = subset_holding(root, subset, settings.conversation)
    files, loader = files_in(root, subset), Loader(home_of(root, subset), toolbox)
    wanted = wanted_names(settings.conversation, subset, {path.stem for path in files})
    return loader, [loader.load(path, name) for path, name in files.items() if path.stem in wanted]


def _shared_names(sources: Sequence[Source]) -> Iterator[Problem]:
    files: dict[str, str] = {}
    for source in sources:
        if (first := files.setdefault(source.name, file := source.document.origin)) != file:
            yield Problem("error", "format", file, None, f"has the same name as {first}. Rename one of the files.")


def _of_tools(
    names: Sequence[str], covered: Collection[str], toolbox: Toolbox, docs: Path | None, world_file: str
) -> Iterator[Problem]:
    prompting = Prompting()
    if docs:
        try:
            prompting = Prompting(tool_overrides=read_tool_docs(docs, toolbox.specs))
        except InputError as error:
            yield Problem.of(error, "format", docs)
    for name in names:
        shown = prompting.tool(toolbox.specs[name])["function"]
        for kind, message in findings(toolbox.tools.get(name), shown, is_covered=name in covered):
            yield warning(kind, name, message, toolbox, world_file)
