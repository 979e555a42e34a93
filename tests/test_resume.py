"""Nothing is lost, and nothing is paid for twice."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import threading

import pytest
from conftest import FIXTURES, OFFICE
from fake_endpoint import HANG_UP, perfect_model, says

REQUESTS = 8


def start(server, folder, **options):
    flags = ["--dataset", OFFICE, "--model", "m", "--base-url", server.url, "--concurrency", "1", "--out", folder]
    command = [sys.executable, "-m", "tooltalk_sim.evaluate", *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)


@pytest.fixture
def server(endpoint, office):
    return endpoint(perfect_model(office))


@pytest.fixture
def held(server, tmp_path):
    """A real process, waiting on its fifth request, which is in the middle of a turn."""
    perfect, reached, release = server.answer, threading.Event(), threading.Event()

    def answer(request):
        if len(server.requests) != 5:
            return perfect(request)
        reached.set()
        release.wait(60)
        return HANG_UP

    server.answer = answer
    process = start(server, tmp_path / "run", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert reached.wait(60)
    yield process
    release.set()
    process.kill()
    process.communicate()


@pytest.mark.parametrize(("how", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_only_the_request_in_flight_is_asked_again(held, server, evaluate, how, code):
    held.send_signal(how)
    output, _ = held.communicate(timeout=60)
    assert (held.returncode, "Traceback" in output) == (code, False)
    ran = evaluate(server, "--concurrency", 5, "--request-timeout", 50)
    assert (ran.code, ran.summary["success_rate"], ran.summary["precision"]) == (0, 1, 1)
    assert len(server.requests) == REQUESTS + 1
    assert server.requests[4].body in [request.body for request in server.requests[5:]]


@pytest.mark.usefixtures("held")
def test_two_processes_cannot_write_one_folder(server, evaluate):
    ran = evaluate(server, "--reset")
    assert (ran.code, "another process is writing" in ran.stderr) == (2, True)
    assert (ran.folder / "journal.jsonl").stat().st_size > 0


def test_a_journal_cut_at_any_byte_resumes_to_the_same_results(server, evaluate):
    first = evaluate(server, "--concurrency", 1)
    results, path = first.results, first.folder / "journal.jsonl"
    whole = path.read_bytes()
    for size in range(0, len(whole), len(whole) // 13):
        path.write_bytes(whole[:size])
        kept = sum("reply" in json.loads(line) for line in whole[:size].split(b"\n")[:-1])
        server.requests.clear()
        assert (evaluate(server).results, len(server.requests)) == (results, REQUESTS - kept)


def test_a_damaged_line_costs_only_the_rest_of_its_turn(server, evaluate):
    first = evaluate(server, "--concurrency", 1)
    results, path = first.results, first.folder / "journal.jsonl"
    lines = path.read_bytes().split(b"\n")
    lines[next(n for n, line in enumerate(lines) if b'"reply":' in line) + 1] = b"\0" * 40
    path.write_bytes(b"\n".join(lines))
    assert (evaluate(server).results, len(server.requests)) == (results, REQUESTS + 2)


def test_a_full_disk_stops_the_run_and_the_same_command_goes_on(server, evaluate, tmp_path):
    perfect = server.answer
    server.answer = lambda request: says("x" * 40_000) if "Thanks" in request.asked else perfect(request)
    process = start(
        server, tmp_path / "run", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000,) * 2)
    )
    output, _ = process.communicate(timeout=60)
    assert (process.returncode, "cannot be written" in output, "Traceback" in output) == (3, True, False)
    assert (evaluate(server).summary["success_rate"], len(server.requests)) == (1, REQUESTS + 1)


def test_only_what_is_unmeasured_is_asked_again(server, evaluate):
    perfect = server.answer
    server.answer = lambda request: says("", "content_filter") if request.step == 2 else perfect(request)
    assert evaluate(server).code == 3
    server.answer = perfect
    assert (evaluate(server).code, len(server.requests)) == (0, REQUESTS + 1)
    assert ("already played" in evaluate(server).stderr, len(server.requests)) == (True, REQUESTS + 1)


@pytest.mark.parametrize(
    ("flags", "difference"),
    [
        (["--model", "other"], 'model was "m" and is now "other"'),
        (["--temperature", "1"], "temperature was not set and is now 1.0"),
        (["--header", "X-Route: b"], "headers was {} and is now"),
        (["--trials", "2"], "trials was 1 and is now 2"),
        (["--dataset", "edited"], "the conversation 'alarm' has changed"),
    ],
)
def test_a_different_run_is_refused_with_the_difference_named(server, evaluate, tmp_path, flags, difference):
    edited = shutil.copytree(OFFICE, tmp_path / "edited") / "alarm.yaml"
    edited.write_text(edited.read_text().replace("Lisbon", "Porto"))
    folder = evaluate(server).folder
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    ran = evaluate(server, *flags)
    assert (ran.code, difference in ran.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before
    assert evaluate(server, *flags, "--reset").code == 0


def test_a_changed_tool_is_named(server, evaluate, tmp_path):
    plugin = "from tooltalk_sim import action\n@action\ndef ring() -> None:\n    '{}'"
    (tmp_path / "bell.py").write_text(plugin.format("Rings."))
    evaluate(server, "--plugins", "bell.py")
    (tmp_path / "bell.py").write_text(plugin.format("Tolls."))
    assert "the tool 'ring' has changed" in evaluate(server, "--plugins", "bell.py").stderr


def test_reset_never_touches_what_is_not_a_runs(server, evaluate, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/manifest.json").write_text('{"name": "my app"}')
    assert evaluate(server, "--reset").code == 2
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["manifest.json"]
    notes = evaluate(server, out="mine").folder / "notes.txt"
    notes.write_text("keep")
    assert (evaluate(server, "--reset", out="mine").code, notes.read_text()) == (0, "keep")


def test_without_out_the_same_command_finds_its_folder(server, evaluate, tmp_path):
    for flags in ([], [], ["--seed", 1]):
        evaluate(server, *flags, out=None)
    assert (len(list((tmp_path / "runs").iterdir())), len(server.requests)) == (2, 2 * REQUESTS)


@pytest.mark.parametrize(
    ("name", "shown"),
    [("run-format-1", "receiver"), ("run-format-1-live", "+ refunds/"), ("run-format-1-rows", "FAIL")],
)
def test_a_stored_run_of_format_1_opens_and_scores_the_same(cli, name, shown):
    stored = FIXTURES / name
    expected = [json.loads(line) for line in (stored / "results.jsonl").read_bytes().splitlines()]
    assert shown in cli("inspect", stored).stdout
    assert cli("inspect", stored, expected[0]["conversation"]).code == 0
    assert cli("report", stored, "--out", "stored.html").code == cli("compare", stored, stored).code == 0
    keys = ("id", "success", "predictions", "references", "matches", "actions", "incorrect_actions")
    assert [[r[k] for k in keys] for r in cli("score", stored).results] == [[r[k] for k in keys] for r in expected]


def test_a_stored_conversation_of_format_1_opens(cli):
    stored = FIXTURES / "conversation-format-1"
    assert cli("check", "--dataset", stored).code == 0
    assert cli("evaluate", "--dataset", stored, "--model", "reference", "--variants", 1).summary["success_rate"] == 1
