"""What was written against release 0.1 keeps working, and what was stored with it opens whole."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import FIXTURES
from fake_endpoint import FakeEndpoint, in_order, judging
from pages import unpacked

import tooltalk_sim

RELEASE = FIXTURES / "release-0.1"
COMMANDS = json.loads((RELEASE / "commands.json").read_bytes())
FLAGS = json.loads((RELEASE / "flags.json").read_bytes())
OLDER = ["run-format-1", "run-format-1-live", "run-format-1-rows"]
EVERY_RUN = [*COMMANDS["stored"], *OLDER]
COUNTS = ("predictions", "references", "matches", "actions", "incorrect_actions")
OUTCOMES = {True: "passed", False: "failed", None: "unmeasured"}


class Stored:
    """A copy of a stored run, in which the endpoint that made it is replaced by one that is listening."""

    def __init__(self, name, server):
        self.name, self.server, self.path = name, server, Path("stored", name)
        shutil.copytree(FIXTURES / name if name in OLDER else RELEASE / "stored" / name, self.path)
        manifest = re.sub(r"http://127\.0\.0\.1:\d+/v1", server.url, (self.path / "manifest.json").read_text("utf-8"))
        (self.path / "manifest.json").write_text(manifest, "utf-8")
        self.settings = json.loads(manifest)["settings"]
        self.summary = json.loads((self.path / "summary.json").read_bytes())
        self.results = [json.loads(line) for line in (self.path / "results.jsonl").read_bytes().splitlines()]
        self.exit_code = 0 if self.summary["complete"] else 3

    @property
    def command(self):
        return COMMANDS["stored"][self.name].replace("URL", self.server.url).split()


@pytest.fixture
def inputs():
    for folder in ("shop", "agent"):
        shutil.copytree(RELEASE / folder, folder)
    shutil.copy(RELEASE / "predictions.jsonl", ".")


def answer(request):
    """The questions to a judge have changed since the release, so it is asked again. It finds what it found then."""
    is_of_an_argument = "went into a tool call" in str(request.messages[0]["content"])
    return (judging("yes" if is_of_an_argument else "no") if is_to_the_judge(request) else in_order())(request)


def is_to_the_judge(request):
    return request.body["model"] == "judge"


@pytest.fixture(scope="module")
def server():
    with closing(FakeEndpoint(answer)) as started:
        yield started


@pytest.fixture
def stored(request, server):
    server.requests.clear()
    return Stored(request.param, server)


def trimmed(now, released):
    """`now` without the keys that `released` lacks, since a later release may add some."""
    if isinstance(now, dict) and isinstance(released, dict):
        return {key: trimmed(value, released[key]) for key, value in now.items() if key in released}
    if isinstance(now, list) and isinstance(released, list) and len(now) == len(released):
        return list(map(trimmed, now, released))
    return now


def verdicts(results):
    """Without the reasons, whose wording may change, or any but a turn's first cause: later checks find more."""
    return [
        (
            [result[key] for key in ("id", "success", *COUNTS)],
            [(turn["success"], [failure["cause"] for failure in turn["failures"][:1]]) for turn in result["turns"]],
        )
        for result in results
    ]


def assert_same_verdicts(ran, stored):
    assert ran.code == stored.exit_code, ran.stderr
    assert verdicts(ran.results) == verdicts(stored.results)
    figures = {key: stored.summary[key] for key in ("counts", "success_rate", "requests", "tokens", "cost")}
    assert trimmed(ran.summary, figures) == figures
    assert all(map(is_to_the_judge, stored.server.requests))


@pytest.mark.parametrize("stored", EVERY_RUN, indirect=True)
class TestAStoredRun:
    def test_opens_in_python(self, stored):
        run = tooltalk_sim.Run(stored.path)
        opened = [run.settings, run.summary, [result.model_dump(mode="json") for result in run.results]]
        released = [stored.settings, stored.summary, stored.results]
        assert trimmed(opened, released) == released
        for name in ("complete", "attempts", "measured", "success_rate", "precision", "recall"):
            assert getattr(run, name) == stored.summary.get(name)

    def test_is_listed_and_explained(self, cli, stored):
        listed = cli("inspect", stored.path, "--outcome", "all").stdout
        for result in stored.results:
            verdict = {True: "PASS", False: "FAIL", None: "UNMEASURED"}[result["success"]]
            assert f"{verdict} {result['id']}" in listed
        first = stored.results[0]
        explained = cli("inspect", stored.path, first["id"])
        assert explained.code == 0
        for turn in first["turns"]:
            said = [line[:20] for line in turn["reply"].splitlines()]
            assert all(text in explained.stdout for text in [*said, *(call["name"] for call in turn["calls"])])

    def test_is_exported(self, cli, stored):
        for file in ("out.html", "out.xml", "out.csv"):
            assert cli("report", stored.path, "--out", file).code == 0
        [index] = unpacked(Path("out.html"), "index")
        assert [row["id"] for rows in index for row in rows] == [str(result["id"]) for result in stored.results]
        tags = {True: [], False: ["failure"], None: ["error"]}
        cases = ElementTree.parse("out.xml").iter("testcase")
        assert [(case.get("name"), [child.tag for child in case]) for case in cases] == [
            (str(result["id"]), tags[result["success"]]) for result in stored.results
        ]
        with Path("out.csv").open(encoding="utf-8-sig", newline="") as table:
            rows = [[row[key] for key in ("id", "outcome", *COUNTS)] for row in csv.DictReader(table)]
        assert rows == [
            [str(result["id"]), OUTCOMES[result["success"]], *(str(result[key]) for key in COUNTS)]
            for result in stored.results
        ]

    def test_scores_the_same_and_compares_as_equal(self, cli, stored):
        judge = stored.settings.get("judge_model")
        flags = ["--judge-model", judge, "--judge-base-url", stored.server.url] if judge else []
        again = cli("score", stored.path, *flags)
        assert_same_verdicts(again, stored)
        comparison = json.loads(cli("compare", stored.path, again.folder, "--format", "json").stdout)
        assert [run["measured"] for run in comparison["runs"]] == [stored.summary["measured"]] * 2
        assert [run["success_rate"] for run in comparison["runs"]] == [stored.summary["success_rate"]] * 2
        assert [(pair["fixed"], pair["broke"]) for pair in comparison["comparisons"]] == [([], [])]


@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize("stored", [name for name in COMMANDS["stored"] if name != "incomplete"], indirect=True)
def test_the_command_that_made_a_run_finds_nothing_left_to_play(cli, stored):
    journal = (stored.path / "journal.jsonl").read_bytes()
    assert_same_verdicts(cli(*stored.command, out=stored.path), stored)
    assert (stored.path / "journal.jsonl").read_bytes() == journal


@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize("stored", ["incomplete"], indirect=True)
def test_an_incomplete_run_asks_only_for_the_step_that_was_left(cli, stored):
    ran = cli(*stored.command, out=stored.path)
    assert (ran.code, [result["success"] for result in ran.results]) == (0, [True, True])
    (request,) = stored.server.requests
    assert (request.asked, request.step) == ("Hold a lamp for the window.", 1)
    assert "minimum" not in json.dumps(request.body["tools"])  # The run goes on with the schemas that it began with.
    called, answered = request.messages[-2:]
    assert (called["reasoning_content"], called["tool_calls"][0]["id"]) == ("One lamp.", answered["tool_call_id"])
    assert json.loads(answered["content"]) == {"item_id": "lamp", "stock": 2}


@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize(("folder", "command"), COMMANDS["named"].items(), ids=list(COMMANDS["named"]))
def test_without_out_a_command_chooses_the_folder_that_the_release_did(cli, folder, command):
    assert cli(*command.split(), out=None).code == 0
    assert [path.name for path in Path("runs").iterdir()] == [folder]


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_accepts_every_released_flag(cli, command):
    # Only the first fault is reported, so a complaint about the last word clears the others, and nothing is run.
    ran = cli(command, *FLAGS[command]["required"], *FLAGS[command]["flags"], "--never-a-flag", out=None)
    assert (ran.code, "has no flag --never-a-flag" in ran.stderr) == (2, True), ran.stderr


def test_a_program_written_against_the_release_runs():
    environment = os.environ | {"PYTHONPATH": str(Path(tooltalk_sim.__file__).parents[1])}
    command = [sys.executable, RELEASE / "program.py"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout) == (0, "All is as it was.\n"), ran.stderr
