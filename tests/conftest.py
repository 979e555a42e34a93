import json
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import psutil
import pytest
from fake_endpoint import FakeEndpoint
from hypothesis import HealthCheck, settings

from tooltalk_sim.cli import main
from tooltalk_sim.runner.data import Data, load_data
from tooltalk_sim.settings.groups import Selection

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

FIXTURES = Path(__file__).parent / "fixtures"
OFFICE = FIXTURES / "office"


@dataclass
class Ran:
    code: int
    stdout: str
    stderr: str
    folder: Path

    @property
    def summary(self):
        return json.loads((self.folder / "summary.json").read_text("utf-8"))

    @property
    def results(self):
        return [json.loads(line) for line in (self.folder / "results.jsonl").read_bytes().splitlines()]

    @property
    def failures(self):
        return [failure for result in self.results for turn in result["turns"] for failure in turn["failures"]]

    @property
    def everything_written(self):
        files = (path.read_text("utf-8") for path in self.folder.iterdir())
        return "".join([self.stdout, self.stderr, *files])


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    vendors = ("OPENAI_", "AZURE_OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_")
    for name in [name for name in os.environ if name.startswith(vendors) or name.endswith("_COLOR")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys, tmp_path):
    """Run a command. Those that write a run get the folder `out`."""

    def run(command, *arguments, out="run"):
        folder = tmp_path / (out or "")
        writes = out and command in ("evaluate", "decide", "score", "review", "audit")
        code = main([command, *map(str, arguments), *(["--out", str(folder)] if writes else [])])
        printed = capsys.readouterr()
        return Ran(code, printed.out, printed.err, folder)

    return run


@pytest.fixture
def endpoint():
    """Start a loopback server that answers each request with what the given function returns."""
    started = []

    def start(answer, tls=None):
        started.append(FakeEndpoint(answer, tls))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def evaluate(cli):
    def run(server, *flags, out="run"):
        return cli("evaluate", "--dataset", OFFICE, "--model", "m", "--base-url", server.url, *flags, out=out)

    return run


@pytest.fixture
def conversation(tmp_path):
    """Write one conversation in the office world, and return its dataset folder."""

    def write(turns, head="user: ada"):
        folder = tmp_path / "data"
        folder.mkdir(exist_ok=True)
        shutil.copy(OFFICE / "world.yaml", folder)
        (folder / "case.yaml").write_text(f"now: 2026-03-10 09:00:00\n{dedent(head)}\nturns:\n{dedent(turns)}")
        return folder

    return write


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("tooltalk_sim.agents.providers.pacing._FIRST_BACKOFF_S", 0.002)


class _Data(Data):
    def _repr_pretty_(self, printer, cycle):
        printer.text("...")  # Hypothesis would take minutes to print it all.


@pytest.fixture(scope="session")
def built_in():
    return _Data(**vars(load_data(Selection(subset="all"))))


@pytest.fixture(scope="session")
def office():
    return load_data(Selection(dataset=OFFICE))


@pytest.fixture(scope="session")
def tooltalk_data():
    if not os.environ.get("TOOLTALK_DATA"):
        pytest.skip("set TOOLTALK_DATA to the data folder of a ToolTalk clone")
    return Path(os.environ["TOOLTALK_DATA"])


@pytest.fixture
def nothing_is_left_behind(monkeypatch, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    before = set(psutil.Process().children(recursive=True))
    yield
    assert (list(temporary.iterdir()), set(psutil.Process().children(recursive=True)) - before) == ([], set())
