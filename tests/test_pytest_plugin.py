import shutil
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import OFFICE
from fake_endpoint import calls, perfect_model, refuses, says

PLUGIN = ("-p", "tooltalk_sim.pytest_plugin", "-p", "no:cacheprovider")


@pytest.fixture
def run_pytest(capsys, monkeypatch):
    """Returns the exit status, what became of each test, and the output."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    shutil.copytree(OFFICE, "office")

    def run(*arguments, server=None):
        model = ("--tooltalk-model", "m", "--tooltalk-base-url", server.url) if server else ()
        (report := Path("junit.xml")).unlink(missing_ok=True)
        flags = ("--capture=sys", "--import-mode=importlib", "-p", "no:faulthandler", f"--junitxml={report}")
        code = pytest.main([*PLUGIN, *flags, *model, *map(str, arguments)])
        cases = ElementTree.parse(report).iter("testcase") if report.exists() else ()
        ends = {c.get("name"): next((e.tag for e in c if e.tag != "properties"), "passed") for c in cases}
        return code, ends, "".join(capsys.readouterr())

    return run


def test_a_failure_shows_the_reason_and_the_diff_and_turns_are_in_flight_together(
    run_pytest, endpoint, office, monkeypatch
):
    monkeypatch.setattr("tooltalk_sim.play.warmup._LONGEST_WAIT_S", 0)
    perfect, [alarm] = perfect_model(office), office.conversations["alarm"].conversation.turns
    together = threading.Barrier(sum(len(each.conversation.turns) for each in office.conversations.values()))

    def answer(request):
        if request.step == 0:
            together.wait(30)
        wrong = request.asked == alarm.user and request.step == 0
        return calls("AddAlarm", {"time": "19:00:00"}) if wrong else perfect(request)

    code, ends, shown = run_pytest("office", server=endpoint(answer))
    assert (code, ends) == (1, {"alarm": "failure", "review": "passed"})
    assert "FAILED office/alarm.yaml::alarm - Failed: turn 1, value" in shown
    assert any('≠ time: "19:00:00"' in line and '≠ time: "07:00:00"' in line for line in shown.splitlines())
    assert str(next(Path("runs").glob("*/report.html"))) in shown


def test_only_what_is_selected_is_paid_for_and_each_time_afresh(run_pytest, endpoint, office):
    server = endpoint(perfect_model(office))
    for times, chosen in enumerate([("office", "-k", "alarm"), ("office/alarm.yaml::alarm",)], 1):
        assert run_pytest(*chosen, server=server)[:2] == (0, {"alarm": "passed"})
        assert len(server.requests) == 2 * times


def test_unmeasured_is_an_error_unless_another_trial_failed(run_pytest, endpoint, office):
    perfect, [alarm] = perfect_model(office), office.conversations["alarm"].conversation.turns
    once = {alarm.user: says("No."), "Thanks a lot!": says("You are welcome.")}

    def answer(request):
        if request.asked in (alarm.user, "Thanks a lot!"):
            return once.pop(request.asked, None) or refuses(400, "Not today")
        return perfect(request)

    Path("ci.toml").write_text("trials = 2\n")
    code, ends, shown = run_pytest("office", "--tooltalk-config", "ci.toml", server=endpoint(answer))
    assert (code, ends) == (1, {"alarm": "failure", "review": "error"})
    assert "Not today" in shown


@pytest.mark.slow
def test_a_project_has_its_datasets_found_beside_its_other_tests_and_fixtures(run_pytest):
    Path("compose.yml").write_text("services: {}\n")
    Path("other/easy").mkdir(parents=True)
    shutil.copy("office/world.yaml", "other")
    shutil.copy("office/alarm.yaml", "other/easy/second.yaml")
    Path("office/test_unit.py").write_text("def test_unit(): pass\n")
    Path("office/conftest.py").write_text(
        "import pathlib, pytest\n@pytest.fixture(autouse=True, scope='session')\n"
        "def started(): pathlib.Path('started').touch()\n"
    )
    code, ends, _ = run_pytest("--tooltalk-model=reference", "--tooltalk-out=out", "-m", "tooltalk")
    assert (code, ends) == (0, dict.fromkeys(("alarm", "review", "second"), "passed"))
    assert (len(list(Path("out").glob("*/summary.json"))), Path("started").exists()) == (2, True)
    assert run_pytest()[:2] == (0, {"test_unit": "passed"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["office", "--tooltalk-model=silent", "--tooltalk-trials=many"], "'many' is not a whole number"),
        (["office", "--tooltalk-model=python:absent:step"], "'absent' failed to load"),
        (["empty", "--tooltalk-model=silent"], "found no conversations"),
        (["broken", "--tooltalk-model=silent"], "Did you mean 'turns'?"),
    ],
)
def test_bad_input_gets_one_message_and_never_passes(run_pytest, arguments, message):
    Path("empty").mkdir()
    shutil.copytree("office", "broken")
    Path("broken/review.yaml").write_text(Path("office/review.yaml").read_text().replace("turns:", "turn:"))
    code, ends, shown = run_pytest(*arguments, "-rN")
    assert (code != 0, "passed" in ends.values(), shown.count(message), "Traceback" in shown) == (True, False, 1, False)


@pytest.mark.slow
def test_without_the_flag_nothing_more_is_imported(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    Path("test_light.py").write_text(
        "import sys\ndef test_light():\n"
        "    assert [name for name in sorted(sys.modules) if name.startswith(('tooltalk', 'pydantic', 'rich'))] == "
        "['tooltalk_sim', 'tooltalk_sim.pytest_plugin']\n"
    )
    ran = subprocess.run([sys.executable, "-m", "pytest", *PLUGIN], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout


@pytest.mark.slow
def test_workers_share_one_run(run_pytest, endpoint, office):
    server = endpoint(perfect_model(office))
    code, ends, shown = run_pytest("office", "-p", "xdist.plugin", "-n", "2", "--basetemp=shared", server=server)
    assert (code, ends, shown.count("report.html")) == (0, {"alarm": "passed", "review": "passed"}, 1)
    assert sum(request.asked == "Thanks a lot!" for request in server.requests) == 1


@pytest.mark.slow
def test_the_published_data_is_collected(run_pytest, tooltalk_data):
    code, ends, _ = run_pytest(tooltalk_data / "easy", "--tooltalk-model=reference")
    assert (code, len(ends)) == (0, len(list((tooltalk_data / "easy").glob("*.json"))))
