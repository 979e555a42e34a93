import json
import shlex
import signal
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path
from random import Random
from textwrap import dedent

import pytest
import yaml
from conftest import OFFICE
from fake_endpoint import calls, refuses, says

from tooltalk_sim.play.languages import USER_IS_DONE

ALARM = """
  - user: Wake me at 7 am.
    calls: [AddAlarm: {time: "07:00:00"}]
    reply: Done.
"""
THREE_TURNS = f"""
  - user: How warm is Lisbon?
    calls: [CurrentWeather: {{location: Lisbon}}]
    reply: Warm and sunny.
{ALARM}
  - user: Remind me to buy stamps.
    calls: [AddReminder: {{task: Buy stamps}}]
    reply: Done.
"""
CAUSE = (
    "when both `GetReminders` and `SearchMessages` are offered, and there is the record `re-1` in the reminders of ada."
)


def distracted(is_struck=lambda request: True, *, trigger=None):
    """It reads the reminders if it can. It sets a wrong time if one is about the fern and it can search messages."""

    def answer(request):
        tools = {tool["function"]["name"] for tool in request.body.get("tools", ())}
        made = [
            m["tool_calls"][0]["function"]["name"]
            for m in request.messages[-2 * request.step - 1 :]
            if "tool_calls" in m
        ]
        others = {
            "Lisbon": ("CurrentWeather", {"location": "Lisbon"}),
            "stamps": ("AddReminder", {"task": "Buy stamps"}),
        }
        for cue, call in others.items():
            if cue in request.asked:
                return says("Done.") if made else calls(*call)
        if "AddAlarm" in made:
            return says("Done.")
        if "GetReminders" in tools and not made and not trigger:
            return calls("GetReminders", {})
        is_tempted = (
            trigger(request) if trigger else "fern" in request.messages[-1]["content"] and "SearchMessages" in tools
        )
        return calls("AddAlarm", {"time": "19:00:00" if is_tempted and is_struck(request) else "07:00:00"})

    return answer


@pytest.fixture
def failed(cli, conversation, endpoint):
    """Evaluate one conversation, into `run`."""

    def run(answer, turns=ALARM, *flags):
        server = endpoint(answer)
        ran = cli("evaluate", "--dataset", conversation(turns), "--model", "m", "--base-url", server.url, *flags)
        assert ran.failures, ran.stderr
        return server

    return run


@pytest.fixture
def shrink(cli):
    return lambda *flags, name="case": cli("shrink", "run", name, "--out", "small", *flags, out="small")


def written(ran, name="case"):
    return [yaml.load((ran.folder / f"{stem}.yaml").read_text("utf-8"), yaml.BaseLoader) for stem in ("world", name)]


def played_again(cli, ran):
    """By the command that was printed."""
    command = ran.stdout.partition("Run it:")[2].partition(" evaluate ")[2]
    prompt = ran.folder / "system-prompt.txt"
    words = [
        word.replace(f"$(cat small/{prompt.name})", prompt.read_text() if "$(" in word else "")
        for word in shlex.split(command)
    ]
    again = cli("evaluate", *words, out=None)
    [again.folder] = Path("runs").iterdir()
    return again


def test_it_finds_the_one_record_and_two_tools_and_writes_a_dataset_that_fails_alike(failed, shrink, cli):
    failed(distracted(), THREE_TURNS)
    ran = shrink()
    world, conversation = written(ran)
    assert ran.code == 0
    assert f"It fails only {CAUSE}" in ran.stdout
    assert int(ran.stdout.partition("That took ")[2].split()[0]) < 150
    assert conversation["tools"] == ["AddAlarm", "SearchMessages", "GetReminders"]
    assert [turn["user"] for turn in conversation["turns"]] == ["Wake me at 7 am."]
    assert world.keys() == {"plugins", "accounts", "reminders"}
    assert [(f["cause"], f["tool"]) for f in played_again(cli, ran).failures] == [("value", "AddAlarm")]
    assert "0 errors, 0 warnings" in cli("check", "--dataset", ran.folder).stdout


@pytest.mark.slow
def test_it_finds_them_where_the_failure_comes_half_of_the_time(failed, shrink):
    random = Random(0)
    failed(distracted(lambda request: random.random() < 0.5), ALARM, "--trials", 6, "--concurrency", 1)
    ran = shrink()
    assert (ran.code, f"It fails only {CAUSE}" in ran.stdout, "--trials" in ran.stdout) == (0, True, True)


@pytest.mark.slow
def test_a_sentence_that_causes_it_is_named_and_the_others_go(failed, shrink, cli):
    prompt = "You are Tock. Be brief.\n- Think like a night owl. Use metric units."
    failed(
        distracted(trigger=lambda request: "owl" in request.messages[0]["content"]), ALARM, "--system-prompt", prompt
    )
    ran = shrink()
    assert 'only when the system prompt says "- Think like a night owl."' in ran.stdout
    assert (ran.folder / "system-prompt.txt").read_text() == "- Think like a night owl."
    assert played_again(cli, ran).failures


@pytest.mark.slow
def test_a_sentence_that_the_reference_rests_on_stays_and_may_still_be_the_cause(failed, shrink):
    prompt = "You are Tock. When told to wake someone, always think like an owl."
    failed(
        distracted(trigger=lambda request: "owl" in request.messages[0]["content"]), ALARM, "--system-prompt", prompt
    )
    assert 'only when the system prompt says "When told to wake' in shrink().stdout


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["replay", "live"])
def test_an_earlier_turn_that_causes_it_is_named(failed, shrink, mode):
    failed(distracted(trigger=lambda request: "Lisbon" in str(request.messages)), THREE_TURNS, "--mode", mode)
    ran = shrink()
    assert "only when the conversation has turn 1" in ran.stdout
    assert [turn["user"][:4] for turn in written(ran)[1]["turns"]] == ["How ", "Wake"]


@pytest.mark.slow
def test_it_keeps_to_its_budget_and_goes_on_without_paying_twice(failed, shrink):
    server = failed(distracted())
    server.requests.clear()
    stopped = shrink("--max-requests", 60)
    assert (stopped.code, len(server.requests)) == (3, 60)
    assert "may not be the least" in stopped.stdout
    assert len(written(stopped)[1]["tools"]) > 3
    assert (shrink("--max-requests", 60).code, len(server.requests)) == (3, 60)
    ran = shrink()
    assert CAUSE in ran.stdout
    assert f" and {len(server.requests)} requests" in ran.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "code"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_kill_loses_only_the_requests_in_flight(failed, shrink, ending, code):
    answer, is_due, asked = distracted(), threading.Event(), count()
    server = failed(lambda request: (next(asked) > 90 and is_due.set()) or answer(request))
    server.requests.clear()
    command = [sys.executable, "-m", "tooltalk_sim", "shrink", "run", "case", "--out", "small"]
    # A shell's background job inherits an ignored SIGINT.
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert is_due.wait(120)
        process.send_signal(ending)
    assert process.returncode == code
    ran = shrink()
    assert CAUSE in ran.stdout
    assert 0 <= len(server.requests) - int(ran.stdout.partition("attempts and ")[2].split()[0]) <= 16


@pytest.mark.slow
def test_an_outage_stops_it_and_changes_nothing_in_what_it_finds(failed, shrink):
    answer, down = distracted(), []
    server = failed(lambda request: refuses(503, "Down") if down and len(down[0]) > 70 else answer(request))
    down.append(server.requests)
    stopped = shrink("--retries", 0)
    assert (stopped.code, "It fails" in stopped.stdout) == (3, False)
    down.clear()
    assert f"It fails only {CAUSE}" in shrink().stdout


@pytest.mark.slow
def test_a_tool_without_which_an_agent_crashes_is_kept_and_not_blamed(cli, conversation, shrink, tmp_path):
    agent = """
        def act(turn):
            tools = {tool.name: tool for tool in turn.tools}
            tools["FindAlarms"]()
            tools["AddAlarm"](time="19:00:00" if "SendEmail" in tools else "07:00:00")
            return "Done."
    """
    (tmp_path / "brittle.py").write_text(dedent(agent))
    assert cli("evaluate", "--dataset", conversation(ALARM), "--model", "python:brittle.py:act").failures
    ran = shrink()
    assert "It fails only when `SendEmail` is offered." in ran.stdout
    assert "Without `FindAlarms`, nothing could be measured" in ran.stdout


@pytest.mark.slow
def test_a_judges_verdict_is_shrunk_with_the_runs_judge(failed, shrink):
    def answer(request):
        if request.body["model"] == "j":
            return says(f"Verdict: {'wrong' if 'Oi' in request.asked else 'right'}")
        return says("Oi." if "SendEmail" in str(request.body.get("tools")) else "Hello.")

    failed(answer, "- {user: Say hello., reply: {text: Hello., rubric: It is polite.}}", "--judge-model", "j")
    ran = shrink()
    assert "only when `SendEmail` is offered." in ran.stdout
    assert "--judge-model j" in ran.stdout


@pytest.mark.slow
def test_keys_are_asked_for_again_and_never_written(failed, shrink):
    server = failed(distracted(), ALARM, "--header", "X-Api-Key: hunter2hunter2hunter2")
    assert "Give --header 'x-api-key: VALUE' again." in shrink().stderr
    ran = shrink("--header", "X-Api-Key: hunter2hunter2hunter2")
    assert (ran.code, "hunter2" in str(server.requests[-1].headers)) == (0, True)
    files = "".join(path.read_text() for path in ran.folder.rglob("*") if path.is_file())
    assert "hunter2" not in ran.stdout + ran.stderr + files


def test_a_failure_that_does_not_come_back_cuts_nothing(failed, shrink):
    once = iter([True])
    failed(distracted(lambda request: next(once, False)))
    ran = shrink()
    assert (ran.code, list(ran.folder.glob("*.yaml"))) == (1, [])
    assert "It did not come back in 24 attempts" in ran.stdout


def test_what_cannot_be_shrunk_gets_one_message_and_no_folder(cli, shrink, tmp_path):
    def refusal(*flags, name="alarm"):
        ran = shrink(*flags, name=name)
        assert (ran.code, ran.stdout, ran.stderr.count("\n"), ran.folder.exists()) == (2, "", 1, False)
        return ran.stderr

    assert "is not a run folder" in refusal()
    cli("evaluate", "--dataset", OFFICE, "--model", "reference", out="played")
    cli("score", tmp_path / "played")
    assert "is a run of `score`" in refusal()
    cli("evaluate", "--dataset", OFFICE, "--model", "reference", "--reset")
    assert "'alarm' passed" in refusal()
    assert "Did you mean 'alarm'?" in refusal(name="alarms")
    cli("evaluate", "--dataset", OFFICE, "--model", "silent", "--reset")
    assert "needs moved, which does not exist" in refusal("--dataset", "moved")
    (tmp_path / "small").mkdir()
    (tmp_path / "small/world.yaml").write_text("mine")
    assert "`shrink` did not make it" in shrink(name="alarm").stderr
    assert (tmp_path / "small/world.yaml").read_text() == "mine"


@pytest.mark.slow
def test_a_result_that_the_user_has_edited_is_not_replaced(cli, conversation, shrink):
    cli("evaluate", "--dataset", conversation(ALARM), "--model", "silent")
    file = shrink().folder / "case.yaml"
    assert shrink("--reset").code == 0
    file.write_text(edited := file.read_text() + "tags: [mine]\n")
    ran = shrink("--reset")
    assert (ran.code, "has been edited" in ran.stderr, file.read_text()) == (2, True, edited)


@pytest.mark.slow
def test_one_of_several_failures_can_be_chosen(cli, conversation, shrink):
    cli("evaluate", "--dataset", conversation(THREE_TURNS), "--model", "silent")
    assert "--turn 3 --cause missing_tool" in shrink("--cause", "value").stderr
    assert "For another, give one of: --turn 2" in shrink().stderr
    ran = shrink("--reset", "--turn", 3, "--cause", "missing_tool")
    assert "The failure in turn 3 (missing tool): AddReminder" in ran.stdout
    assert written(ran)[1]["tools"] == ["AddReminder"]


@pytest.mark.slow
def test_live_play_with_a_simulated_user_shrinks_too(failed, shrink):
    assistant = distracted()
    flags = ("--mode", "live", "--user-model", "u")
    failed(lambda request: says(USER_IS_DONE) if request.body["model"] == "u" else assistant(request), ALARM, *flags)
    ran = shrink()
    assert CAUSE in ran.stdout
    assert "--mode live --user-model u" in ran.stdout


def test_a_conversation_may_offer_only_some_tools(cli, conversation):
    folder = conversation(ALARM, "user: ada\ntools: [findalarms, AddAlarm]")
    snapshot = cli("evaluate", "--dataset", folder, "--model", "reference").folder / "snapshot.json"
    assert json.loads(snapshot.read_text())["conversations"]["case"]["tools"] == ["AddAlarm", "FindAlarms"]
    conversation(ALARM, "user: ada\ntools: [AddAlarms]")
    assert "line 3: unknown tool 'AddAlarms'" in cli("evaluate", "--dataset", folder, "--model", "reference").stderr


@pytest.mark.parametrize(("model", "is_suggested"), [("silent", True), ("reference", False)])
def test_inspect_suggests_it_for_a_failure(cli, conversation, model, is_suggested):
    cli("evaluate", "--dataset", conversation(ALARM), "--model", model)
    assert (" shrink run case" in cli("inspect", "run", "case").stdout) == is_suggested
