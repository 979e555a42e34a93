"""Damaged run files, odd values and broken streams get a message whose advice works, and never status 1."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import OFFICE
from fake_endpoint import Response, says

MAKE = ("evaluate", "--dataset", OFFICE, "--model", "reference")
READERS = [
    ("inspect", "run", "--outcome", "all"),
    ("inspect", "run", "review"),
    ("report", "run"),
    ("report", "run", "--out", "junit.xml"),
    ("compare", "run", "run"),
    ("score", "run"),
]
DAMAGE = {
    "cut": lambda content: content[: len(content) // 2],
    "another shape": lambda content: b"{}\n",
    "a line lost": lambda content: b"".join(content.splitlines(keepends=True)[1:]),
}


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["manifest.json", "snapshot.json", "journal.jsonl", "results.jsonl", "summary.json"])
def test_a_damaged_file_is_named_and_the_advice_mends_it(cli, name, damage):
    whole, file = cli(*MAKE).results, Path("run", name)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    endings = [cli(*command, out="again") for command in READERS]
    refusals = [ran.stderr for ran in endings if ran.code == 2]
    assert refusals
    assert all(f"{name}: is damaged" in refusal for refusal in refusals)
    assert 1 not in [ran.code for ran in endings]
    mended = cli(*MAKE, *["--reset"] * ("--reset" in refusals[0]))
    assert (mended.code, mended.results) == (0, whole)
    assert cli("inspect", "run", "review").code == 0


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", [("inspect", "run"), ("evaluate", "--help"), (*MAKE, "--out", "run")])
def test_a_broken_stream_is_not_a_failed_gate(cli, command):
    def run(**streams):
        return subprocess.run([sys.executable, "-m", "tooltalk_sim", *map(str, command)], check=False, **streams)

    cli(*MAKE)
    unread, pipe = os.pipe()
    os.close(unread)
    with Path("/dev/full").open("w") as full, os.fdopen(pipe, "w") as closed:
        filled = run(stdout=full, stderr=subprocess.PIPE)
        assert (filled.returncode, b"Make room" in filled.stderr, b"Traceback" in filled.stderr) == (3, True, False)
        assert run(stdout=closed).returncode == 141
        assert run(stdout=subprocess.DEVNULL, stderr=full).returncode == 0


def test_the_exports_are_written_though_nobody_reads_the_summary(cli):
    unread, pipe = os.pipe()
    os.close(unread)
    with os.fdopen(pipe, "w") as closed:
        command = [sys.executable, "-m", "tooltalk_sim", *map(str, MAKE), "--out", "run", "--csv", "results.csv"]
        assert subprocess.run(command, check=False, stdout=closed).returncode == 141
    assert Path("results.csv").read_text("utf-8-sig").count("\n") > 1


def test_an_absurd_count_of_tokens_is_no_count(endpoint, evaluate):
    body = says("Hi").body | {"usage": {"prompt_tokens": 10**400, "completion_tokens": 1}}
    ran = evaluate(endpoint(lambda request: Response(body)), "--price", "1,1", "--junit", "junit.xml")
    assert (ran.code, ran.summary["cost"]) == (0, None)
    [suite] = ElementTree.parse("junit.xml").getroot()
    assert [part.tag for part in suite] == ["properties", "testcase", "testcase", "system-out", "system-err"]
    assert float(suite.get("time")) == pytest.approx(sum(float(part.get("time", 0)) for part in suite), abs=0.01)


@pytest.mark.parametrize(("result", "message"), [("'x' * 5_000_000", "the limit is 4,000,000"), ("10**5000", "long")])
def test_a_result_that_cannot_be_sent_is_the_tools_fault(cli, tmp_path, result, message):
    plugin = tmp_path / f"vast_{len(result)}.py"
    plugin.write_text(f'from tooltalk_sim import lookup\n@lookup\ndef dump():\n    """Dump."""\n    return {result}\n')
    ran = cli("call", "dump", "--plugins", plugin)
    assert (ran.code, message in ran.stderr) == (2, True)


@pytest.mark.parametrize(("flags", "code"), [(["--limit", "9" * 30], 0), (["--config", "~no-such-user/a"], 2)])
def test_an_odd_flag_is_taken_or_refused(cli, flags, code):
    assert cli("decide", "--model", "silent", "--subset", "chinese", *flags).code == code
