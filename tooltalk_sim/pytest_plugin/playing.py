"""Plays the selected conversations in one run, and explains each one's result."""

from collections import defaultdict
from contextlib import chdir, nullcontext
from pathlib import Path

import pytest
from filelock import FileLock
from rich.console import Console

from tooltalk_sim.cli.ending import TERMINAL
from tooltalk_sim.errors import printable
from tooltalk_sim.jsontext import digest
from tooltalk_sim.report import text
from tooltalk_sim.report.explanation import print_explanation
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.report.terminal import console
from tooltalk_sim.runner.evaluate import evaluate
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.settings.commands import EvaluateSettings


class PlayedRun:
    def __init__(self, path: Path) -> None:
        self.path, self._saved = path, SavedRun(RunFolder(path))
        self._trials: dict[str, list[Result]] = defaultdict(list)
        for result in self._saved.results():
            self._trials[result.conversation].append(result)

    def success(self, name: str) -> bool | None:
        """One failed trial fails the conversation. Otherwise it passes only if every trial was measured."""
        outcomes = {result.success for result in self._trials[name]}
        return False if False in outcomes else True if outcomes == {True} else None

    def explanation(self, name: str) -> str:
        """Each reason on a line, and then the first trial that decided the outcome, turn by turn."""
        trials, success = self._trials[name], self.success(name)
        deciding = [result for result in trials if result.success is success]
        lines = [
            f"{f'trial {result.trial} of {len(trials)}, ' * (len(trials) > 1)}{place}: {reason}"
            for result in deciding
            for place, reason in text.problems(result, self._saved.task(name))
        ]
        if success is None:
            stopped = self._saved.folder.summary()["stopped"]
            return printable("\n".join([*([f"Stopped: {stopped}"] if stopped else []), *lines]))
        out = Console(markup=False, highlight=False, emoji=False, color_system=None, width=console().width - 2)
        with self._saved.folder.journal() as journal, out.capture() as shown:
            print_explanation(deciding[0], self._saved, journal, out)
        return printable("\n".join([*lines, "", *map(str.rstrip, shown.get().splitlines())]))


def played(settings: EvaluateSettings, config: pytest.Config) -> PlayedRun:
    if not hasattr(config, "workerinput"):
        return PlayedRun(_play(settings, config))
    # Under pytest-xdist every worker has every test. The first plays the run, so that it is paid for once.
    note = Path(config.option.basetemp).parent / f"tooltalk-{digest(str(settings.dataset))}"
    with FileLock(note.with_suffix(".lock")):
        if not note.exists():
            note.write_text(str(_play(settings, config)), "utf-8")
    return PlayedRun(Path(note.read_text("utf-8")))


def _play(settings: EvaluateSettings, config: pytest.Config) -> Path:
    capture = config.pluginmanager.get_plugin("capturemanager")
    with chdir(config.invocation_params.dir), capture.global_and_fixture_disabled() if capture else nullcontext():
        finished = evaluate(settings, TERMINAL)
        if finished.interrupted:
            raise KeyboardInterrupt(f"What is done is kept. To go on, add --tooltalk-out={finished.folder.path}")
        return finished.folder.path.absolute()
