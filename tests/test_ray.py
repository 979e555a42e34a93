"""A real Ray cluster on loopback: a head that plays nothing, and two worker nodes."""

import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from conftest import OFFICE

CLUSTER = """
import sys
from ray.cluster_utils import Cluster
small = {"object_store_memory": 80 * 2**20}
cluster = Cluster(True, head_node_args={"num_cpus": 0, "include_dashboard": False, **small})
for _ in range(2):
    cluster.add_node(num_cpus=1, **small)
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""

AGENT = """
import json, os, pathlib, signal
import wording

NOTES = pathlib.Path({notes!r})

def step(messages, tools):
    (NOTES / f"pid-{{os.getpid()}}").write_text(__file__ + os.linesep + wording.__file__)
    if messages[-1]["role"] == "tool":
        if (NOTES / "kill").exists():
            if not (NOTES / "always").exists():
                (NOTES / "kill").unlink(missing_ok=True)
            os.kill(os.getpid(), signal.SIGKILL)
        return "There are 4."
    function = {{"name": "find_items", "arguments": json.dumps({{"name": wording.WORD}})}}
    return {{"tool_calls": [{{"id": "a", "function": function}}]}}
"""


@pytest.fixture(scope="module")
def cluster():
    if not find_spec("ray"):
        pytest.skip("needs the extra 'ray'")
    with tempfile.TemporaryDirectory(prefix="ray") as home:
        # Without this file Ray asks cloud metadata addresses where it is, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("max_workers: 2")
        Path(home, "agent.py").write_text("raise RuntimeError('an old copy, in the working folder of the nodes')")
        on_loopback = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        environment = os.environ | on_loopback | {"HOME": home, "RAY_TMPDIR": home}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-c", CLUSTER], env=environment, cwd=home, **pipes) as process:
            address = process.stdout.readline().decode().strip()
            assert address.startswith("127.")

            def evaluate(*flags):
                command = [sys.executable, "-m", "tooltalk_sim", "evaluate", *map(str, flags), "--ray", address]
                return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)

            yield evaluate


@pytest.fixture
def shop(cli, tmp_path):
    cli("new-plugin", "shop")
    (tmp_path / "notes").mkdir()
    (tmp_path / "agent.py").write_text(AGENT.format(notes=str(tmp_path / "notes")))
    (tmp_path / "wording.py").write_text("WORD = 'lamp'")
    return ["--plugins", "shop", "--dataset", "shop", "--model", "python:agent:step"]


def results(folder):
    return Path(folder, "results.jsonl").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["replay", "live"])
def test_the_results_equal_those_of_one_process(cluster, cli, mode):
    flags = ["--subset", "hazards", "--model", "reference", "--mode", mode]
    assert cluster(*flags, "--out", "spread").returncode == 0
    assert results("spread") == results(cli("evaluate", *flags).folder)


@pytest.mark.slow
def test_the_users_files_travel_and_a_killed_worker_changes_nothing(cluster, cli, shop, tmp_path):
    (tmp_path / "notes/kill").touch()
    ran = cluster(*shop, "--trials", 20, "--out", "spread")
    assert (ran.returncode, (tmp_path / "notes/kill").exists()) == (0, False), ran.stderr
    copies = [note.read_text() for note in (tmp_path / "notes").iterdir()]
    assert len(copies) >= 2
    assert not {file for note in copies for file in note.splitlines()} & set(map(str, tmp_path.glob("*.py")))
    assert results("spread") == results(cli("evaluate", *shop, "--trials", 20).folder)


@pytest.mark.slow
def test_a_turn_that_kills_every_worker_is_unmeasured_and_can_be_resumed(cluster, shop, tmp_path):
    for name in ("kill", "always"):
        (tmp_path / "notes" / name).touch()
    ran = cluster(*shop, "--mode", "live", "--out", "spread")
    assert (ran.returncode, "workers died" in ran.stdout) == (3, True), ran.stderr
    (tmp_path / "notes/kill").unlink()
    assert cluster(*shop, "--mode", "live", "--out", "spread").returncode == 0


def test_without_the_flag_ray_is_never_imported():
    loaded = "import sys; from tooltalk_sim.cli import main; main(sys.argv[1:]); sys.exit('ray' in sys.modules)"
    flags = ["evaluate", "--dataset", OFFICE, "--model", "reference"]
    done = subprocess.run([sys.executable, "-c", loaded, *flags], capture_output=True, text=True)
    assert (done.returncode, "100.0%" in done.stdout) == (0, True)
