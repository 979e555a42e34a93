"""`compare`, gates and exports."""

import csv
import json
from math import comb
from random import Random
from xml.etree import ElementTree

import pytest
from conftest import OFFICE
from fake_endpoint import calls, perfect_model, says

from tooltalk_sim.scoring.paired import paired_differences

HOSTILE = "=SUM(A1) | </testcase><b>\x1b[0m"


@pytest.fixture
def make_run(cli, tmp_path):
    """Score an agent that passes the given ones of twelve alarm conversations."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data/world.yaml").write_bytes((OFFICE / "world.yaml").read_bytes())
    for number in range(12):
        (tmp_path / f"data/c{number}.yaml").write_bytes((OFFICE / "alarm.yaml").read_bytes())

    def make(name, passes, unmeasured=(), wrong="08:00:00"):
        def line(number):
            call = {"name": "AddAlarm", "arguments": {"time": "07:00:00" if number in passes else wrong}}
            turn = {"index": 1, "calls": [call], "error": "Lost." if number in unmeasured else None}
            return json.dumps({"conversation": f"c{number}", "turns": [turn]})

        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(line, range(12))))
        return cli("score", f"{name}.jsonl", "--dataset", "data", out=name).folder

    return make


def compared(cli, *runs):
    return json.loads(cli("compare", *runs, "--format", "json").stdout)


def test_a_clear_regression_is_named_and_fails_the_gate(cli, make_run):
    good, bad = make_run("good", range(11)), make_run("bad", [0, 11])
    [pair] = compared(cli, good, bad)["comparisons"]
    assert [item["conversation"] for item in pair["fixed"]] == ["c11"]
    assert len(pair["broke"]) == 10
    success = pair["metrics"]["success_rate"]
    assert (success["difference"], success["p_value"]) == pytest.approx((-9 / 12, 2 * 12 / 2**11))
    assert {figures["verdict"] for figures in pair["metrics"].values()} == {"worse"}
    assert cli("compare", good, bad).code == 0
    assert cli("compare", good, bad, "--fail-on-regression").code == 1
    ran = cli("compare", bad, good, "--fail-on-regression")
    assert (ran.code, "good is better in success rate" in ran.stdout) == (0, True)


def test_a_small_difference_cannot_be_told(cli, make_run):
    ran = cli("compare", make_run("a", range(8)), make_run("b", range(6)), "--fail-on-regression")
    assert (ran.code, "The data cannot tell these runs apart" in ran.stdout) == (0, True)


def test_runs_are_paired_on_what_all_measured_and_an_incomplete_one_passes_no_gate(cli, make_run):
    whole, gappy = make_run("whole", range(6)), make_run("gappy", range(6), unmeasured=range(6, 12))
    comparison = compared(cli, whole, gappy)
    assert (comparison["conversations"], [run["success_rate"] for run in comparison["runs"]]) == (6, [1, 1])
    assert len(comparison["warnings"]) == 2
    assert cli("compare", whole, gappy, "--fail-on-regression").code == 3
    assert cli("compare", whole, make_run("none", [], unmeasured=range(12))).code == 2


def test_different_data_and_scoring_are_warned_of(cli, make_run, tmp_path):
    before = make_run("before", range(6))
    path = tmp_path / "data/c3.yaml"
    path.write_text(path.read_text().replace("seven", "7"))
    after = cli("score", make_run("after", range(6)), "--as-published", out="again").folder
    warnings = " ".join(compared(cli, before, after)["warnings"])
    assert "the scoring differs: as-published was false and is now true" in warnings
    assert "differ in 1 conversation (c3)" in warnings


def test_several_runs_make_a_leaderboard_in_every_format(cli, make_run, tmp_path):
    runs = [make_run("low", [0], wrong=HOSTILE), make_run("top", range(11)), make_run("<i>mid", range(5))]
    assert [item["conversation"] for item in compared(cli, *runs)["failed_by_all"]] == ["c11"]
    markdown = cli("compare", *runs, "--format", "markdown").stdout
    assert markdown.index("| 1 | top") < markdown.index("| 2 | \\<i\\>mid") < markdown.index("| 3 | low")
    assert "Failed by every run (1)" in cli("compare", *runs, "--out", "out/page.html").stdout
    page = (tmp_path / "out/page.html").read_text("utf-8")
    assert ("&lt;i&gt;mid" in page, "<i>" in page) == (True, False)


def test_single_trials_get_mcnemars_exact_test():
    pairs = [((0, 1), (1, 1))] * 8 + [((1, 1), (0, 1))] * 2 + [((1, 1), (1, 1))] * 40
    difference = paired_differences({"success": pairs})["success"]
    assert difference.p_value == pytest.approx(2 * sum(comb(10, k) for k in range(3)) / 2**10)
    assert difference.value == pytest.approx(0.12)


def simulate(random, trials, handicap):
    """Fifty conversations, each tried by two noisy agents. The second fails `handicap` more of its passes."""

    def run(ease, calls, lost):
        passes = sum(random.random() < ease * (1 - lost) for _ in range(trials))
        missed = sum(random.randint(1, calls) for _ in range(trials - passes))
        extra = sum(random.random() < 0.3 for _ in range(trials))
        total = calls * trials
        return (passes, trials), (total - missed, total), (total - missed, total + extra), (missed // 2, total)

    conversations = [(random.betavariate(2, 2), random.randint(3, 9)) for _ in range(50)]
    pairs = [(run(*conversation, 0), run(*conversation, handicap)) for conversation in conversations]
    return paired_differences({n: [(a[n], b[n]) for a, b in pairs] for n in range(4)}, shuffles=200)


@pytest.mark.slow
@pytest.mark.parametrize("trials", [1, 4])
def test_the_same_noisy_agent_is_seldom_called_different_and_intervals_cover(trials):
    random = Random(trials)
    found = [simulate(random, trials, 0) for _ in range(1000)]
    assert sum(any(d.adjusted_p_value < 0.05 for d in each.values()) for each in found) / len(found) <= 0.06
    for metric in range(4):
        covered = sum(each[metric].interval[0] <= 0 <= each[metric].interval[1] for each in found)
        assert 0.93 <= covered / len(found) <= 0.975


def test_a_real_difference_is_found_and_covered():
    random = Random(0)
    found = [simulate(random, 4, 0.4)[0] for _ in range(400)]
    assert sum(d.adjusted_p_value < 0.05 for d in found) / len(found) > 0.8
    assert 0.92 <= sum(d.interval[0] <= -0.2 <= d.interval[1] for d in found) / len(found) <= 0.98


@pytest.mark.parametrize(
    ("model", "gates", "code"),
    [
        ("reference", ["--fail-under", "success_rate=1", "--fail-over", "incorrect-action-rate=0%"], 0),
        ("silent", ["--fail-under", "recall=0", "--fail-under", "success_rate=0.5"], 1),
        ("silent", ["--fail-over", "incorrect_action_rate=0.5"], 1),
        ("reference", ["--fail-over", "precision=99.9%"], 1),
        ("reference", ["--fail-under", "sucess_rate=1"], 2),
        ("reference", ["--fail-under", "success_rate=80"], 2),
    ],
)
def test_gates(cli, model, gates, code):
    ran = cli("evaluate", "--dataset", OFFICE, "--model", model, *gates)
    assert (ran.code, ran.folder.exists()) == (code, code != 2)


def test_an_incomplete_run_never_passes_a_gate(endpoint, evaluate, office):
    perfect = perfect_model(office)
    server = endpoint(lambda request: says("", "content_filter") if "Thanks" in request.asked else perfect(request))
    ran = evaluate(server, "--fail-under", "success_rate=0.5")
    assert (ran.summary["success_rate"], ran.code, "Gate not met" in ran.stderr) == (1, 3, True)


def test_exports_keep_text_as_text(cli, endpoint, evaluate, tmp_path):
    def answer(request):
        if "seven" in request.asked:
            return says("", "content_filter")
        return says("It is at 2 pm.") if request.step else calls(HOSTILE, {})

    ran = evaluate(endpoint(answer), "--model", HOSTILE, "--junit", "ci/junit.xml", "--csv", "ci/all.csv")
    [suite] = ElementTree.parse(tmp_path / "ci/junit.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "1"]
    cases = suite.findall("testcase")
    assert [[child.tag for child in case] for case in cases] == [["error"], ["failure"]]
    assert "</testcase><b>\\x1b[0m" in cases[1][0].text
    with (tmp_path / "ci/all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [(row["id"], row["outcome"]) for row in rows] == [("alarm#1", "unmeasured"), ("review#1", "failed")]
    assert rows[0]["model"] == "'=SUM(A1) | </testcase><b>\\x1b[0m"
    assert cli("report", ran.folder, "--format", "csv").code == 0
    assert (ran.folder / "results.csv").read_bytes() == (tmp_path / "ci/all.csv").read_bytes()


def test_report_writes_the_same_page_again_and_never_over_the_record(cli):
    page = cli("evaluate", "--dataset", OFFICE, "--model", "silent").folder / "report.html"
    written = page.read_bytes()
    page.unlink()
    assert (cli("report", page.parent).code, page.read_bytes()) == (0, written)
    assert cli("report", page.parent, "--out", page.with_name("journal.jsonl")).code == 2


def test_a_gate_on_the_command_line_keeps_the_configs_others(cli, tmp_path):
    (tmp_path / "c.toml").write_text("fail-under = { success_rate = 0.9 }")
    flags = ["--dataset", OFFICE, "--model", "silent", "--config", "c.toml", "--fail-under"]
    assert [cli("evaluate", *flags, gate).code for gate in ("recall=0", "success_rate=0")] == [1, 0]


def test_an_outage_in_later_turns_is_not_compared_as_a_difference(cli, endpoint, evaluate, office):
    perfect = perfect_model(office)

    def whole(request):
        return says("No idea.") if "When" in request.asked else perfect(request)

    cut = evaluate(endpoint(lambda r: says("", "content_filter") if "Push" in r.asked else whole(r)), out="cut")
    assert "leans low" in cut.stdout
    comparison = compared(cli, evaluate(endpoint(whole)).folder, cut.folder)
    assert (comparison["conversations"], comparison["comparisons"][0]["metrics"]["recall"]["difference"]) == (1, 0)


def test_a_reason_comes_from_an_attempt_that_was_compared(cli, conversation, tmp_path):
    turn = "- user: Wake me at seven.\n  calls: [AddAlarm: {time: '07:00:00'}]\n  reply: Done.\n"
    dataset = conversation(turn + "- user: Thanks.\n  reply: You are welcome.\n")

    def run(name, *attempts):
        def line(time, error):
            turns = [{"index": 1, "calls": [{"name": "AddAlarm", "arguments": {"time": time}}]}]
            return json.dumps(
                {"conversation": "case", "turns": [*turns, {"index": 3, "reply": "Bye.", "error": error}]}
            )

        (tmp_path / f"{name}.jsonl").write_text("\n".join(line(*attempt) for attempt in attempts))
        return cli("score", f"{name}.jsonl", "--dataset", dataset, out=name).folder

    before, after = run("before", ("07:00:00", None)), run("after", ("08:00:00", "Lost."), ("09:00:00", None))
    (broken,) = compared(cli, before, after)["comparisons"][0]["broke"]
    assert "09:00" in broken["reason"]
