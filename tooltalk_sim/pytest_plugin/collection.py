"""Makes a test of each conversation, and reports what became of it."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from tooltalk_sim.cli.output import program
from tooltalk_sim.errors import InputError, RunAbortedError
from tooltalk_sim.pytest_plugin import PREFIX
from tooltalk_sim.pytest_plugin.dataset import Dataset, Datasets
from tooltalk_sim.pytest_plugin.flags import explained, read_flags
from tooltalk_sim.pytest_plugin.playing import PlayedRun, played
from tooltalk_sim.report.terminal import console, plain, print_summary
from tooltalk_sim.runs.folder import REPORT, RunFolder

_RUN_PROPERTY = "tooltalk_run"


class Conversations:
    """The hooks that are in force with --tooltalk-model."""

    def __init__(self, config: pytest.Config) -> None:
        self._datasets = Datasets(read_flags(config), config.rootpath)
        self._folders: dict[str, None] = {}

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        dataset = self._datasets.holding(file_path)
        return ConversationFile.from_parent(parent, path=file_path, dataset=dataset) if dataset else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        """Other tests that pass must not be taken for the model's. --last-failed may rightly leave no conversation."""
        has_reason = session.testsfailed or session.config.getoption("lf", False)
        if not has_reason and not any(isinstance(item, ConversationTest) for item in items):
            raise pytest.UsageError(f"{PREFIX}model found no conversations. Give pytest the folder that holds them.")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._folders |= {str(value): None for name, value in report.user_properties if name == _RUN_PROPERTY}

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for folder in map(Path, self._folders):
            with (out := console()).capture() as shown:
                print_summary(RunFolder(folder).summary(), out)
                out.print(plain(f"\nReport:  {folder / REPORT}"), soft_wrap=True)
                out.print(plain(f"Inspect: {program()} inspect {shlex.quote(str(folder))}"), soft_wrap=True)
            terminalreporter.section("tooltalk-sim")
            terminalreporter.write(shown.get())


class ConversationFile(pytest.File):
    def __init__(self, *, dataset: Dataset, **others: Any) -> None:
        super().__init__(**others)
        self.dataset = dataset

    def collect(self) -> Iterator[pytest.Item]:
        try:
            conversations = self.dataset.conversations_in(self.path)
        except (InputError, RunAbortedError) as error:
            raise self.CollectError(explained(error)) from None
        for conversation in conversations:
            test = ConversationTest.from_parent(self, name=conversation.name, callobj=lambda: None)
            test.dataset = self.dataset
            test.add_marker("tooltalk")
            test.extra_keyword_matches.update(conversation.tags, filter(None, [conversation.hazard]))
            yield test


class ConversationTest(pytest.Function):
    """It is a Function so that automatic fixtures apply, such as one that starts the agent."""

    dataset: Dataset
    _run: PlayedRun

    def setup(self) -> None:
        """pytest calls a test that does not get through its setup an error, and unmeasured is one."""
        super().setup()
        if self.dataset.run is None:
            self.dataset.run = self._play_all_selected()
        if isinstance(self.dataset.run, str):
            pytest.fail(self.dataset.run, pytrace=False)
        self._run = self.dataset.run
        self.user_properties.append((_RUN_PROPERTY, str(self._run.path)))
        if self._run.success(self.name) is None:
            pytest.fail(self._run.explanation(self.name), pytrace=False)

    def runtest(self) -> None:
        if not self._run.success(self.name):
            pytest.fail(self._run.explanation(self.name), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def _play_all_selected(self) -> PlayedRun | str:
        """In one run, so that the turns of all of them are in flight together. Text says why there is no run."""
        tests = [item for item in self.session.items if isinstance(item, ConversationTest)]
        names = [test.name for test in tests if test.dataset is self.dataset and not test.get_closest_marker("skip")]
        settings = self.dataset.settings.replace(conversation=names)
        if settings.out and len(roots := {test.dataset.root for test in tests}) > 1:
            inner = self.dataset.root.relative_to(Path(os.path.commonpath(roots)).parent)
            settings = settings.replace(out=settings.out / "-".join(inner.parts))
        try:
            return played(settings, self.config)
        except InputError as error:
            self.session.shouldfail = "tooltalk-sim cannot start"
            return explained(error)
        except RunAbortedError as error:
            return f"Stopped: {error}"
