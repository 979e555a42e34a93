"""The real embedded model, and the package as a user installs it."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fake_endpoint import in_order
from test_manual import shop_assistant

from tooltalk_sim.agents.local import missing_packages

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.skipif(bool(missing_packages()), reason="needs the extra 'local'")
def test_the_embedded_model_makes_real_calls(cli):
    ran = cli(
        "evaluate",
        "--conversation",
        "current-weather",
        "--conversation",
        "get-reminders",
        "--conversation",
        "logout-user",
    )
    assert (ran.code, ran.summary["measured"]) == (0, 3)
    assert ran.summary["counts"]["matches"] >= 1
    assert ran.summary["tokens"]["cached"] > 0


def test_it_runs_when_installed_from_a_wheel(tmp_path, endpoint, monkeypatch):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", source)
    shutil.rmtree(source)
    run(sys.executable, "-m", "venv", "env")
    run("env/bin/pip", "install", "--constraint", ROOT / "constraints.txt", *Path("dist").iterdir())
    run("env/bin/tooltalk-sim", "evaluate", "--model", "reference", "--out", "key")
    assert json.loads(Path("key/summary.json").read_text())["success_rate"] == 1
    server = endpoint(in_order())
    run(
        "env/bin/python",
        "-m",
        "tooltalk_sim.evaluate",
        "--limit",
        2,
        "--model",
        "m",
        "--base-url",
        server.url,
        "--out",
        "live",
    )
    assert json.loads(Path("live/summary.json").read_text())["measured"] == 2

    (empty := tmp_path / "empty").mkdir()
    monkeypatch.chdir(empty)
    shutil.copytree(ROOT / "examples/bikes", "examples/bikes")
    first_steps = re.search(r"```sh\n(.*?)```", (ROOT / "docs/test-your-agent.md").read_text("utf-8"), re.DOTALL)[1]
    first_steps, replaced = re.subn(r"http://localhost:\d+/v1", endpoint(shop_assistant).url, first_steps)
    assert replaced == 1
    run("bash", "-ec", f". ../env/bin/activate\n{first_steps}")
    [summary] = Path("rental/runs").glob("*/summary.json")
    assert json.loads(summary.read_text())["success_rate"] == 1
