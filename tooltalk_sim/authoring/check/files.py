"""Loads a dataset as a run does, but goes on past each mistake, so that all can be reported at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tooltalk_sim.authoring.check.problem import Problem
from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.folder import files_under, world_files
from tooltalk_sim.datasets.loading import LoadedConversation, run_references
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.variants.rules import VaryRules, extended, opts_in
from tooltalk_sim.datasets.world_file import build_world
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.groups import EVERY_SUBSET
from tooltalk_sim.tooltalk.loader import load_tooltalk
from tooltalk_sim.tree import entry, texts, without
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.state import State

_MOST_TURNS_APART = 100
_BLANK_TURN: Json = {"user": "-", "reply": "-"}
_BLANK: Json = {"now": "2000-01-01 00:00:00", "turns": [_BLANK_TURN]}


@dataclass(frozen=True)
class Source:
    """A conversation's file, loaded as far as it would go."""

    document: Document
    problems: Sequence[Problem] = ()
    loaded: LoadedConversation | None = None

    @property
    def name(self) -> str:
        return Path(self.document.origin).stem

    @property
    def tools_called(self) -> set[str]:
        """Of a file that does not load, all its keys and values, so that no tool is taken to be uncovered."""
        if self.loaded is None:
            return set(texts(self.document.data))
        return {reference.outcome.name for turn in self.loaded.conversation.turns for reference in turn.references}


def coverage(sources: Iterable[Source]) -> Counter[str]:
    """By tool, how many conversations call it."""
    return Counter(tool for source in sources for tool in source.tools_called)


class Loader:
    """Loads conversation files against the world of the dataset at `root`."""

    def __init__(self, root: Path, toolbox: Toolbox) -> None:
        self.world_problems: list[Problem] = []
        self._worlds: list[Document] = []
        self._vary, self._lacks_backend = VaryRules(), False
        for path in world_files(root, toolbox):
            document = Document(str(path), None)
            try:
                # A file may say more of the tools that an earlier one's back end brings.
                with_backend = [world for world in self._worlds if entry(world.data, "backend")]
                build_world([*with_backend, document := read_yaml(path)], toolbox)
                self._worlds.append(document)
            except InputError as error:
                self.world_problems.append(Problem.of(error, "format", path))
                self._lacks_backend |= bool(entry(document.data, "backend"))
        for world in () if self.world_problems else self._worlds:
            try:
                self._vary = extended(self._vary, world, self._worlds)
            except InputError as error:
                self.world_problems.append(Problem.of(error, "format", world.origin))
        self.world = build_world(self._worlds, toolbox)
        self.toolbox = self.world.toolbox
        self.backend_file = next((world.origin for world in self._worlds if entry(world.data, "backend")), "")

    def load(self, path: Path, subset: str = "") -> Source:
        document = Document(str(path), None)
        try:
            document = read_yaml(path)
            if self._lacks_backend:
                return Source(document)  # None of its tools is known.
            if self.world_problems:
                # Against part of a world, references would fail for no fault of their own.
                self._read_alone(document)
                return Source(document)
            parsed = read_conversation(document, subset, self.world)
            if opts_in(self._worlds, document):
                extended(self._vary, document, self._worlds)
        except InputError as error:
            first = Problem.of(error, "format", path)
            return Source(document, [first, *(more for more in self._by_part(document) if more.line != first.line)])
        return _with_references_run(parsed, document)

    def _read_alone(self, document: Document) -> None:
        read_conversation(document, "", replace(self.world, state=State(), plugins=self.toolbox.plugins))

    def _by_part(self, document: Document) -> Iterator[Problem]:
        """The reader stops at its first complaint, so it is given each part in an otherwise blank conversation."""
        for part in _parts(document.data):
            try:
                self._read_alone(replace(document, data=without(_BLANK, *map(str.casefold, part)) | part))
            except InputError as error:
                yield Problem.of(error, "format", document.origin)


def _parts(data: Any) -> Iterator[Json]:
    """Each top-level key, each turn, and each turn's calls. A part keeps its position, and so its line."""
    if not isinstance(data, dict):
        return
    yield from ({key: value} for key, value in without(data, "turns").items())
    turns = entry(data, "turns")
    for number, turn in enumerate(turns[:_MOST_TURNS_APART] if isinstance(turns, list) else ()):
        before = [_BLANK_TURN] * number
        yield {"turns": [*before, without(turn, "calls")]}
        yield {"turns": [*before, _BLANK_TURN | {"calls": entry(turn, "calls")}]}


def _with_references_run(parsed: ParsedConversation, document: Document) -> Source:
    try:
        return Source(document, loaded=run_references(parsed))
    except InputError as error:
        return Source(document, [Problem.of(error, "reference_does_not_run", parsed.file)])


def published_sources(root: Path, databases: Path, subset: str, toolbox: Toolbox) -> list[Source]:
    """Conversations in ToolTalk's format, which are loaded one by one only if they do not load together."""
    try:
        conversations = load_tooltalk(root, databases, subset, toolbox)
    except InputError as error:
        if root.is_file():
            return [Source(Document(str(root), None), [Problem.of(error, "format", root)])]
        paths = (path for path in files_under(root, ".json") if path.resolve().parent != databases.resolve())
        sources = [source for path in paths for source in published_sources(path, databases, EVERY_SUBSET, toolbox)]
        if all(source.loaded for source in sources):
            raise
        return [s for s in sources if not s.loaded or subset in (EVERY_SUBSET, s.loaded.conversation.subset)]
    return [_with_references_run(parsed, Document(str(parsed.file), None)) for parsed in conversations]
