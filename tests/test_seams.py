"""An environment and a check are added from outside the package, and the typed API has the settings of the commands."""

import inspect
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import OFFICE
from seams.toy_check import no_repeats
from seams.toy_environment import Counters

import tooltalk_sim
from tooltalk_sim.datasets.world_file import BACKENDS
from tooltalk_sim.runner.scoring_setup import scorer_sources
from tooltalk_sim.scoring.modes import MODES
from tooltalk_sim.settings.commands import ChatSettings, DecideSettings, EvaluateSettings, ScoreSettings
from tooltalk_sim.settings.groups import CiSettings, WorldSettings

CONVERSATION = """\
now: 2026-03-10 09:00:00
turns:
  - user: Add 2 to cups.
    calls: [add: {name: cups, amount: 2}]
    faults: [{add: {}, fault: temporarily_unavailable}]
    reply: Done.
  - user: How many cups are there?
    calls: [read: {name: cups}]
    reply: {text: There are 2., says: [2]}
"""


@pytest.fixture
def counters(monkeypatch):
    monkeypatch.setitem(BACKENDS, "counters", Counters)
    Path("data").mkdir()
    Path("data/world.yaml").write_text("backend: {counters: [cups]}")
    Path("data/cups.yaml").write_text(CONVERSATION)
    return "data"


def adding(*amounts):
    def agent(turn):
        if turn.messages[-1]["content"].startswith("How"):
            return turn.call("read", {"name": "cups"})
        return " ".join(turn.call("add", {"name": "cups", "amount": amount}) for amount in amounts)

    return agent


@pytest.mark.parametrize("mode", ["replay", "live"])
def test_a_new_environment_gets_schemas_faults_and_a_private_copy_for_each_trial(counters, mode):
    right = tooltalk_sim.run(adding("two", 2, 2), dataset=counters, mode=mode, trials=2)
    calls = [call for turn in right.results[1].turns for call in turn.calls]
    assert right.success_rate == 1
    assert [call.result for call in calls] == [None, None, {"value": 2}, {"value": 2}]
    assert ("is not of type 'integer'" in calls[0].error, calls[1].fault) == (True, "temporarily_unavailable")
    assert tooltalk_sim.run(adding(2, 2, 2), dataset=counters, mode=mode).success_rate == 0


def test_a_new_check_fails_attempts_with_its_own_reason(monkeypatch):
    def agent(turn):
        for name, arguments in [("FindAlarms", {})] * 2 + [("AddAlarm", {"time": "07:00:00"})]:
            turn.call(name, arguments)
        return "Set."

    assert tooltalk_sim.run(agent, dataset=OFFICE, conversation="alarm").success_rate == 1
    monkeypatch.setitem(MODES, "replay", replace(MODES["replay"], checks=[*MODES["replay"].checks, no_repeats]))
    [result] = tooltalk_sim.run(agent, dataset=OFFICE, conversation="alarm").results
    assert [(failure.reason, failure.call) for failure in result.failures] == [("FindAlarms was repeated.", 1)]


@pytest.mark.parametrize("toy", sorted(Path(__file__).with_name("seams").glob("toy_*.py")), ids=lambda path: path.stem)
def test_each_seam_takes_one_short_file(toy):
    assert len(toy.read_text().splitlines()) < 60


@pytest.mark.parametrize(
    ("function", "kind", "elsewhere"),
    [
        (tooltalk_sim.run, EvaluateSettings, {"dry_run", "api_mode", "modes"}),
        (tooltalk_sim.decide, DecideSettings, set()),
        (tooltalk_sim.score, ScoreSettings, set()),
        (tooltalk_sim.World, WorldSettings, set()),
        (tooltalk_sim.Assistant, ChatSettings, {"user", "role", "tools"}),
    ],
)
def test_the_api_has_a_keyword_for_each_setting(function, kind, elsewhere):
    keywords = inspect.signature(function).parameters.keys() - {"others", "client"}
    assert (keywords ^ kind.declared().keys()) - {"api_key_file", *CiSettings.declared()} == elsewhere


@pytest.mark.slow
def test_mypy_checks_the_keywords():
    Path("mine.py").write_text(
        "import tooltalk_sim\ntooltalk_sim.run(trails=3)\ntooltalk_sim.run(mode='life', trials=3)"
    )
    root = Path(tooltalk_sim.__file__).parent.parent
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", Path("mine.py").resolve()]
    found = subprocess.run(command, capture_output=True, text=True, cwd=root).stdout
    assert [line.split(":")[1] for line in found.splitlines() if ": error:" in line] == ["2", "3"]


def test_decide_and_compare_in_python():
    good, silent = (tooltalk_sim.decide(model, subset="english", limit=12) for model in ("reference", "silent"))
    assert (good.attempts, good.summary["decision_f1"], silent.summary["decision_f1"]) == (12, 1, 0)
    before, after = (tooltalk_sim.run(model, subset="easy") for model in ("reference", "silent"))
    [pair] = tooltalk_sim.compare(before, after.path)["comparisons"]
    assert (pair["metrics"]["success_rate"]["verdict"], len(pair["broke"])) == ("worse", 28)


def test_the_scorers_hash_covers_the_code_that_it_imports():
    root = Path(tooltalk_sim.__file__).parent
    covered = {path.relative_to(root).as_posix() for path in scorer_sources()}
    assert covered > {"jsontext.py", "world/results.py", "world/patterns.py", "datasets/rules.py", "tooltalk/paper.py"}
    assert not any(name.startswith(("cli/", "report/")) for name in covered)
