"""`generate`: has a model draft conversations for the least covered tools, and keeps those that pass our checks."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.agents.protocol import Agent, Prompt, UnmeasuredError
from tooltalk_sim.authoring.check.files import Loader, coverage
from tooltalk_sim.authoring.generate.checking import CheckedDraft, DraftChecker
from tooltalk_sim.authoring.generate.duplicates import Fingerprint
from tooltalk_sim.authoring.generate.folder import OutFolder
from tooltalk_sim.authoring.generate.prompts import DraftTask, Scenario
from tooltalk_sim.authoring.probes import reference_calls
from tooltalk_sim.datasets.folder import built_in_folder, conversation_files, usual_drafts_folder
from tooltalk_sim.errors import InputError, RunAbortedError, shorten, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.pool import run_pool
from tooltalk_sim.runner.running import INTERRUPTED
from tooltalk_sim.runner.spending import Spending, pricings, require_prices
from tooltalk_sim.runs.entries import End, Entry, Reply
from tooltalk_sim.runs.traffic import Traffic
from tooltalk_sim.settings.commands import GenerateSettings
from tooltalk_sim.threads import run_to_end
from tooltalk_sim.tooltalk.loader import find_databases
from tooltalk_sim.world.plugins import load_toolbox


@dataclass(frozen=True)
class DraftResult:
    """What became of one draft."""

    tool: str
    verdict: Literal["kept", "rejected", "duplicate", "unanswered"]
    detail: str
    """Its file, its first error, the conversation that it repeats, or what went wrong with the request."""
    repairs: int = 0


@dataclass
class Generated:
    folder: Path
    spending: Spending
    results: list[DraftResult] = field(default_factory=list)
    stopped: str | None = None


def generate(settings: GenerateSettings, say: Say, on_result: Callable[[DraftResult], object]) -> Generated:
    Model(settings).require_real()
    with TemporaryDirectory() as scratch:
        drafter = _Drafter(settings, Path(scratch, "draft.yaml"))
        try:
            run_to_end(drafter.write_all(say, on_result))
        except RunAbortedError as error:
            drafter.generated.stopped = str(error)
        except KeyboardInterrupt:
            drafter.generated.stopped = INTERRUPTED
    return drafter.generated


def _loader(root: Path, settings: GenerateSettings) -> Loader:
    if not root.exists():
        raise InputError(f"{root}: does not exist. Check the path.")
    if find_databases(root):
        raise InputError(f"{root}: is in ToolTalk's format, and drafts need a world in YAML. Give another --dataset.")
    loader = Loader(root, load_toolbox(settings))
    for problem in loader.world_problems:
        raise InputError(f"{problem.place}: {problem.message}")
    return loader


def _chosen_plugins(names: Sequence[str], loader: Loader) -> list[str]:
    toolbox = loader.toolbox
    known = {name.casefold(): name for name in toolbox.plugins}
    for name in names:
        if name.casefold() not in known:
            hint = toolbox.set_aside.get(name) or f"{suggest(name, toolbox.plugins)} For your own, give --plugins."
            raise InputError(f"There is no plugin '{shorten(name)}'. {hint}")
    return list(dict.fromkeys([known[name.casefold()] for name in names] or toolbox.own or loader.world.plugins))


class _Drafter:
    """Takes each draft from a scenario to a file. What it keeps counts as existing for the drafts that follow."""

    def __init__(self, settings: GenerateSettings, scratch: Path) -> None:
        self._settings, root = settings, settings.dataset or built_in_folder()
        self._loader = loader = _loader(root, settings)
        plugins = _chosen_plugins(settings.names, loader)
        self._folder = OutFolder(settings.out or usual_drafts_folder(settings.dataset), root)
        model = Model(settings)
        spending = Spending(pricings(model.recorded(), model.conditions()), model.conditions(), Traffic())
        require_prices(settings, spending.pricings)
        self.generated = Generated(self._folder.path, spending)
        paths = {path.resolve() for path in (*conversation_files(root), *self._folder.files)}
        sources = list(map(loader.load, sorted(paths)))
        self._offered = loader.toolbox.names_in(plugins)
        self._header: Json = {} if set(plugins) <= set(loader.world.plugins) else {"plugins": list(plugins)}
        self._existing = [source.loaded.conversation for source in sources if source.loaded]
        self._fingerprints = list(map(Fingerprint.of, self._existing))
        self._names = {source.name for source in sources}
        self._coverage = coverage(sources)
        self._checker = DraftChecker(loader, self._offered, reference_calls(self._existing), scratch)

    async def write_all(self, say: Say, on_result: Callable[[DraftResult], object]) -> None:
        async def write(task: DraftTask) -> None:
            self.generated.results.append(result := await self._draft_in_time(agent, task))
            on_result(result)

        async with Model(self._settings).opened_for_text(say, self.generated.spending.require_budget) as (agent, lanes):
            await run_pool(self._tasks(), write, min(lanes, self._settings.count))

    def _tasks(self) -> Iterator[DraftTask]:
        """A try counts as cover even if it fails, so that one difficult tool does not take every draft."""
        tries: Counter[str] = Counter()
        for number in range(self._settings.count):
            tool = min(self._offered, key=lambda name: self._coverage[name] + tries[name])
            tries[tool] += 1
            yield DraftTask(number, tool, self._offered, self._loader, self._existing)

    async def _draft_in_time(self, agent: Agent, task: DraftTask) -> DraftResult:
        try:
            async with asyncio.timeout(seconds := self._settings.turn_timeout):
                return await self._draft(agent, task)
        except UnmeasuredError as error:
            end = End(how="unmeasured", fault=error.fault, exchange=error.exchange)
            self.generated.spending.traffic.add(Entry(attempt=task.number, turn=0, position=0, end=end))
            return DraftResult(task.tool, "unanswered", str(error))
        except TimeoutError:
            return DraftResult(task.tool, "unanswered", f"It took over {seconds:g} s. Raise --turn-timeout.")

    async def _draft(self, agent: Agent, task: DraftTask) -> DraftResult:
        async def ask(messages: list[Json]) -> Reply:
            reply = await agent.reply(Prompt(messages, attempt=task.number))
            self.generated.spending.traffic.add(Entry(attempt=task.number, turn=0, position=0, reply=reply))
            return reply

        scenario = Scenario.read((await ask(task.for_scenario())).text)
        if not scenario.about:
            return DraftResult(task.tool, "rejected", "The model gave no scenario.")
        check = partial(self._checker.check, header={"about": scenario.about, **self._header})
        checked, repairs = check(await ask(task.for_conversation(scenario))), 0
        while checked.errors and repairs < self._settings.repairs:
            checked, repairs = check(await ask(task.for_repair(scenario, checked.text, checked.errors))), repairs + 1
        return replace(self._decide(checked, scenario, task.tool), repairs=repairs)

    def _decide(self, checked: CheckedDraft, scenario: Scenario, tool: str) -> DraftResult:
        if checked.conversation is None:
            return DraftResult(tool, "rejected", checked.errors[0])
        fingerprint = Fingerprint.of(checked.conversation)
        if original := fingerprint.original_among(self._fingerprints):
            return DraftResult(tool, "duplicate", original)
        path = self._folder.add(scenario.title, checked.text, self._names)
        self._existing.append(checked.conversation)
        self._fingerprints.append(replace(fingerprint, name=path.stem))
        self._coverage.update(set(fingerprint.tools) - {tool})
        return DraftResult(tool, "kept", str(path))
