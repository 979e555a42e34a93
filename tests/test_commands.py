"""`score`, `inspect`, `--config`, the judge model and usage errors."""

import json
import shutil
import subprocess
import sys

import pytest
from conftest import OFFICE
from fake_endpoint import calls, in_order, judging, perfect_model, refuses, says

ALARM = {
    "id": "a",
    "conversation": "alarm",
    "turns": [{"index": 1, "calls": [{"name": "AddAlarm", "arguments": {"time": "07:00:00"}}]}],
}
LINE = json.dumps(ALARM)


@pytest.fixture
def score(cli, tmp_path):
    def run(content, *flags, dataset=OFFICE):
        (tmp_path / "p.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli("score", "p.jsonl", "--dataset", dataset, *flags)

    return run


@pytest.mark.parametrize(
    "content",
    [
        f"\r\n{LINE}\r\n\r\n".encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.replace('"turns"', '"Turns"').replace('"index": 1', '"index": "1"'),
        LINE.replace('{"time": "07:00:00"}', json.dumps('{"time": "07:00:00"}')),
        json.dumps(ALARM | {"note": "line\u2028separator"}, ensure_ascii=False),
    ],
)
def test_predictions_as_people_save_them(score, content):
    assert [(result["id"], result["success"]) for result in score(content).results] == [("a", True)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "holds no attempts"),
        (f"{LINE}\n{LINE[:-5]}", "line 2: is not valid JSON"),
        (f"{LINE}\n{LINE}", "line 2: the id 'a' is used twice"),
        (LINE.replace('"alarm"', '"alarms"'), "Did you mean 'alarm'?"),
        (LINE.replace('"index": 1', '"index": 0'), "index 0 is not an assistant's turn. 'alarm' has 1."),
        (LINE.replace('"calls"', '"call"'), "calls'"),
        (LINE.replace('"calls"', '"tool_calls"'), "Name it 'calls'"),
        (LINE.replace('"arguments"', '"args"'), "Name it 'arguments'"),
        (LINE.replace('"index": 1', '"index": 1, "content": "Set."'), "Name it 'reply'"),
        ("[1]", "item 1: the content must be an object"),
    ],
)
def test_bad_predictions_are_refused_by_line(score, content, message):
    ran = score(content)
    assert (ran.code, message in ran.stderr, ran.folder.exists()) == (2, True, False), ran.stderr


def test_an_attempt_that_broke_down_is_not_a_failure(score):
    ran = score(json.dumps(ALARM | {"turns": [], "error": "timeout"}))
    assert (ran.code, ran.results[0]["status"], "timeout" in ran.stdout) == (3, "error", True)


def test_trials_give_pass_k(score):
    ran = score("\n".join([LINE, json.dumps(ALARM | {"id": "b", "turns": []})]))
    assert [result["trial"] for result in ran.results] == [1, 2]
    assert [(row["pass_all"], row["pass_any"]) for row in ran.summary["pass_k"]] == [(0.5, 0.5), (0, 1)]


@pytest.fixture
def flawed_run(endpoint, evaluate, office):
    perfect = perfect_model(office)

    def answer(request):
        if "Push" in request.asked and request.step == 1:
            return calls(
                "SendMessage", {"receiver": "bea", "message": "Review at 3 pm \x1b[2J[bold]"}, reasoning="Ben, or Bea?"
            )
        return perfect(request)

    return evaluate(endpoint(answer))


def test_a_run_is_scored_again_without_a_model_or_a_plugin(cli, flawed_run, monkeypatch):
    monkeypatch.setattr("tooltalk_sim.runner.data.load_toolbox", None)
    assert cli("score", flawed_run.folder, out="again").results == flawed_run.results
    assert cli("score", flawed_run.folder, "--reset").code == 2


def test_a_run_is_scored_against_mended_references_but_not_another_dialogue(cli, flawed_run, tmp_path):
    path = shutil.copytree(OFFICE, tmp_path / "data") / "review.yaml"
    path.write_text(path.read_text().replace("receiver: ben", "receiver: {value: ben, or: [bea]}"))
    assert "receiver" not in str(cli("score", flawed_run.folder, "--dataset", "data", out="again").failures)
    path.write_text(path.read_text().replace("Push it", "Move it"))
    assert cli("score", flawed_run.folder, "--dataset", "data", out="third").code == 2


def test_evaluate_ends_with_the_table_and_the_next_command(flawed_run):
    assert "2 of 2 attempts measured" in flawed_run.stdout
    assert "50.0%   9.5% to 90.5%" in flawed_run.stdout
    assert f"inspect {flawed_run.folder}" in flawed_run.stdout


def test_inspect_explains_a_conversation_and_keeps_text_as_text(cli, flawed_run):
    shown = cli("inspect", flawed_run.folder, "review").stdout
    assert any('≠ receiver: "bea"' in line and '≠ receiver: "ben"' in line for line in shown.splitlines())
    assert 'identity: SendMessage: receiver is "bea", not "ben"' in shown
    assert "Ben, or Bea?" in shown
    assert "added sent_messages/ada/ms-9001" in shown
    assert "\x1b" not in shown
    assert "\\x1b[2J[bold]" in shown


def test_the_rerun_command_runs_just_that_conversation(cli, flawed_run):
    lines = cli("inspect", flawed_run.folder, "review").stdout.splitlines()
    (command,) = (line for line in lines if line.startswith("Run just this again"))
    again = cli("evaluate", *command.partition(" evaluate ")[2].split(), out="again")
    assert again.results == flawed_run.results[1:]


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ([], ["review#1"]),
        (["--outcome", "all"], ["alarm#1", "review#1"]),
        (["--cause", "incorrect_invocation", "--tool", "SendMessage", "--tag", "chained"], ["review#1"]),
        (["--cause", "schema"], []),
        (["alarm"], ["alarm#1"]),
    ],
)
def test_inspect_filters(cli, flawed_run, filters, ids):
    assert [result["id"] for result in json.loads(cli("inspect", flawed_run.folder, *filters, "--json").stdout)] == ids


def test_config_gives_flags_and_the_command_line_wins(cli, endpoint, tmp_path):
    server = endpoint(in_order())
    shutil.copytree(OFFICE, tmp_path / "team/data")
    (tmp_path / "team/eval.toml").write_text(
        f'\ufeffmodel = "m"\r\nbase_url = "{server.url}"\ndataset = "data"\nconversation = ["review"]\n'
        'Temperature = 1\nstream = true\nprice = [1, 2]\n[extra-body]\ntop_k = 3\n[header]\nX-Team = "a"\n'
    )
    ran = cli("evaluate", "--config", "team/eval.toml", "--conversation", "alarm", "--no-stream")
    [request] = server.requests
    assert (request.body["temperature"], request.body["top_k"], "stream" in request.body) == (1, 3, False)
    assert (request.headers["x-team"], ran.summary["cost"]) == ("a", pytest.approx(120e-6))


@pytest.mark.parametrize(
    ("content", "streams"),
    [("no-stream = false", False), ("stream = true\nno_stream = false", True), ("No-Stream = true", False)],
)
def test_no_stream_is_a_switch_in_a_config(cli, endpoint, tmp_path, content, streams):
    server = endpoint(in_order())
    (tmp_path / "c.toml").write_text(content)
    flags = "--model", "m", "--base-url", server.url, "--dataset", OFFICE, "--conversation", "alarm"
    cli("evaluate", "--config", "c.toml", *flags)
    assert [request.body.get("stream", False) for request in server.requests] == [streams]


@pytest.mark.parametrize(
    ("content", "message"),
    [("modell = 'm'", "Did you mean 'model'?"), ("trials = 0", "not a whole number"), ("model = m", "not valid TOML")],
)
def test_a_bad_config_is_named(cli, tmp_path, content, message):
    (tmp_path / "c.toml").write_text(content)
    ran = cli("evaluate", "--config", "c.toml")
    assert (ran.code, ran.stderr.startswith("Error: c.toml: "), message in ran.stderr) == (2, True, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--modell", "x"], "Did you mean '--model'?"),
        (["--base-url", "http://127.0.0.1:1/v1"], "--base-url needs --model"),
        (["--model", "refrence"], "OPENAI_API_KEY is not set"),
        (["--model", "m", "--base-url", "localhost:8000"], "not an HTTP address"),
        (["--header", "api-key:", "sk-1"], "1 argument too many"),
        (["--junit", OFFICE / "alarm.yaml/x.xml"], "cannot be written"),
        (["--concurrency", "0"], "not a whole number from 1"),
        (["--temperature", "nan"], "not a number"),
        (["--model", "silent", "--scoring", "paper"], "for data in ToolTalk's format"),
    ],
)
def test_bad_usage_changes_nothing(cli, flags, message):
    ran = cli("evaluate", "--dataset", OFFICE, *flags)
    assert (ran.code, message in ran.stderr, ran.folder.exists()) == (2, True, False)


def test_a_key_in_the_environment_never_starts_a_paid_run(cli, endpoint, monkeypatch):
    server = endpoint(in_order())
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setattr("tooltalk_sim.agents.local.missing_packages", lambda: ["xllamacpp"])
    ran = cli("evaluate", "--dataset", OFFICE)
    assert (ran.code, server.requests) == (2, [])
    assert all(way in ran.stderr for way in ("pip install '.[local]'", "--base-url", "--model reference"))
    assert cli("evaluate", "--dataset", OFFICE, "--model", "m").code == 0
    assert server.requests[0].headers["authorization"] == "Bearer sk-made-up"


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "tooltalk_sim", "evaluate", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--base-url" in done.stdout
    assert not any(f" {name}\n" in done.stderr for name in ("pydantic", "openai", "rich", "yaml", "asyncio"))


@pytest.fixture
def judged(score, tmp_path):
    """Score a wording that the word rules would reject, in a conversation that declares no facts."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data/bins.yaml").write_text(
        "user: ingrid\nnow: 2026-03-01 09:00:00\nturns:\n  - user: Remind me to descale the kettle.\n"
        "    calls: [AddReminder: {task: Descale the kettle}]\n    reply: Done.\n"
    )
    turn = {"index": 1, "calls": [{"name": "AddReminder", "arguments": {"task": "Limescale treatment"}}]}
    line = json.dumps({"conversation": "bins", "turns": [turn]})
    return lambda server: score(f"{line}\n{line}", "--judge-model", "j", "--judge-base-url", server.url, dataset="data")


@pytest.mark.parametrize(("verdict", "rate"), [("no", 1), ("**Yes**: It is another chore.", 0)])
def test_a_judge_decides_once_and_its_answer_is_kept(judged, endpoint, verdict, rate):
    server = endpoint(judging(verdict))
    ran = judged(server)
    assert (ran.code, ran.summary["success_rate"]) == (0, rate)
    assert all("It is another chore" in failure["reason"] for failure in ran.failures)
    assert (judged(server).summary["success_rate"], len(server.requests)) == (rate, 1)


@pytest.mark.parametrize("failure", [says("Hard to say."), says("", "content_filter"), refuses(401, "No.")])
def test_when_the_judge_fails_the_item_is_unmeasured(judged, endpoint, failure):
    failures = iter([failure])
    server = endpoint(lambda request: next(failures, None) or judging("no")(request))
    ran = judged(server)
    assert (ran.code, ran.summary["measured"], ran.summary["success_rate"]) == (3, 0, None)
    assert judged(server).summary["success_rate"] == 1


def test_the_tested_models_key_does_not_follow_the_judge_to_another_host(judged, endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-made-up")
    judged(server := endpoint(in_order()))
    assert "authorization" not in server.requests[0].headers
