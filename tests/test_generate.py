import re
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from conftest import OFFICE
from fake_endpoint import refuses, says

from tooltalk_sim.authoring.generate.duplicates import Fingerprint
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection

GOOD = """\
user: ada
now: 2026-03-10 09:00:00
turns:
  - user: I have a day off, so get rid of my 6:30 alarm.
    calls:
      - FindAlarms:
        finds: [al-1]
      - DeleteAlarm: {alarm_id: al-1}
    reply: It is gone.
"""
ANOTHER = """\
user: ada
now: 2026-03-10 09:00:00
turns:
  - user: When does my alarm ring?
    calls: [FindAlarms]
    reply: {text: At 6:30 am., says: [6:30 am]}
"""
GUESSES_THE_ID = GOOD.replace("      - FindAlarms:\n        finds: [al-1]\n", "")


def writer(*answers, name="Day off"):
    """Gives a scenario whenever it is asked for one, and otherwise the next answer, or the last again."""
    waiting = list(answers)

    def answer(request):
        if request.asked.startswith("Invent"):
            return says(f"Name: {name}\nScenario: Ada sleeps in.")
        given = waiting.pop(0) if waiting[1:] else waiting[0]
        return says(f"Here it is:\n```yaml\n{given}```\n") if isinstance(given, str) else given

    return answer


@pytest.fixture
def generate(cli, tmp_path):
    shutil.copytree(OFFICE, tmp_path / "data")

    def run(server, *flags, plugin="alarm"):
        model = "--model", "m", "--base-url", server.url, "--concurrency", 1
        return cli("generate", plugin, "--dataset", "data", "--count", 1, *model, *flags)

    return run


def drafts(folder="data/drafts"):
    return sorted(path.name for path in Path(folder).glob("*.yaml"))


def test_a_good_draft_is_kept_marked_and_passes_check_and_audit(generate, endpoint, cli):
    server = endpoint(writer("Unreviewed: false\ntags: sleep\n" + GOOD))
    ran = generate(server, "--price", "1000,1000")
    assert (ran.code, drafts()) == (0, ["day-off.yaml"])
    assert "Kept 1 of 1 draft, for 2 requests, 200 tokens in and 20 out, costing 0.2200." in ran.stdout
    conversation = load_data(Selection(dataset=Path("data/drafts"))).conversations["day-off"].conversation
    assert (conversation.unreviewed, conversation.tags) == (True, ("model-written", "sleep"))
    assert cli("check", "--dataset", "data/drafts").code == cli("audit", "--dataset", "data").code == 0
    told = server.requests[0].messages[0]["content"]
    assert "al-1" in told
    assert "em-1" not in told


def test_the_least_covered_tools_come_first(generate, endpoint):
    server = endpoint(writer("no"))
    generate(server, "--count", 3, "--repairs", 0)
    aims = [re.search(r"needs the tool (\w+)", request.asked)[1] for request in server.requests[::2]]
    assert aims == ["DeleteAlarm", "FindAlarms", "AddAlarm"]


@pytest.mark.parametrize(
    ("first", "told"),
    [
        (GUESSES_THE_ID, "'al-1', the alarm_id of DeleteAlarm, has no support"),
        (GOOD.replace("turns", "turn"), "Did you mean 'turns'?"),
        (GOOD.replace("It is gone.", "Done: gone"), "Line 9: is not valid YAML"),
        (ANOTHER.replace("{text: At 6:30 am., says: [6:30 am]}", "At 6:30 am."), "Too loose"),
        (ANOTHER.replace("    calls: [FindAlarms]\n", ""), "No turn calls any"),
        (f"a: &a {'x' * 9000}\nb: [*a, *a, *a, *a]\n", "too long"),
        (says(GOOD, "length"), "cut off"),
        (says("I would rather not."), "is not a conversation"),
    ],
)
def test_a_draft_gets_its_errors_back_and_is_kept_once_mended(generate, endpoint, first, told):
    server = endpoint(writer(first, GOOD))
    ran = generate(server)
    assert told in server.requests[2].asked
    assert (ran.code, drafts()) == (0, ["day-off.yaml"])
    assert "after 1 repair" in ran.stdout


def test_an_error_names_a_line_of_the_draft_that_the_model_is_shown(generate, endpoint):
    server = endpoint(writer(GUESSES_THE_ID, GOOD))
    generate(server)
    *_, shown, errors = server.requests[2].messages
    assert "al-1" in shown["content"].splitlines()[int(re.search(r"Line (\d+)", errors["content"])[1])]


def test_a_draft_that_never_passes_costs_a_bounded_number_of_requests(generate, endpoint):
    server = endpoint(writer(GUESSES_THE_ID))
    ran = generate(server, "--repairs", 3)
    assert (ran.code, drafts(), len(server.requests)) == (1, [], 5)
    assert "Rejected: Line" in ran.stdout


def test_a_near_duplicate_is_dropped_in_the_same_run_and_in_the_next(generate, endpoint):
    reworded = GOOD.replace("I have a day off, so get rid of my 6:30 alarm.", "Day off! Cancel the 6:30 alarm.")
    ran = generate(endpoint(writer(GOOD, reworded)), "--count", 2)
    assert "Dropped as too like day-off" in ran.stdout
    Path("data/drafts/day-off.yaml").rename("data/reviewed.yaml")
    ran = generate(endpoint(writer(reworded)), "--repairs", 0)
    assert "Dropped as too like reviewed" in ran.stdout
    assert drafts() == []


@pytest.mark.slow
def test_variants_are_near_duplicates_and_distinct_conversations_are_not(built_in):
    gists = [Fingerprint.of(loaded.conversation) for loaded in built_in.conversations.values()]
    assert [(a.name, b.name) for a, b in combinations(gists, 2) if a.resembles(b)] == []
    varied = load_data(Selection(subset="easy", variants=1)).conversations.values()
    variants = [loaded.conversation for loaded in varied if loaded.conversation.source]
    assert sum(Fingerprint.of(v).original_among(gists) == v.source for v in variants) >= 0.9 * len(variants) > 0


def test_an_outage_keeps_what_had_passed(generate, endpoint, quick_retries):
    answer, there_at_the_outage = writer(GOOD), []

    def goes_down(request):
        if len(server.requests) <= 2:
            return answer(request)
        there_at_the_outage.extend(drafts())
        return refuses(503, "Down.")

    server = endpoint(goes_down)
    ran = generate(server, "--count", 3, "--retries", 1)
    assert (ran.code, drafts(), there_at_the_outage[0]) == (3, ["day-off.yaml"], "day-off.yaml")
    assert "Kept 1 of 3" in ran.stdout


def test_the_token_budget_stops_it(generate, endpoint):
    ran = generate(endpoint(writer(GOOD)), "--count", 5, "--token-budget", 200)
    assert (ran.code, drafts()) == (3, ["day-off.yaml"])
    assert "budget" in ran.stderr


@pytest.mark.parametrize(
    ("name", "file"),
    [("../../up", "up"), ("/tmp/x.py", "tmp-x-py"), ("World", "world-2"), ("review", "review-2"), ("闹钟", "draft")],
)
def test_a_name_stays_in_the_folder_and_takes_no_other_files_place(generate, endpoint, tmp_path, name, file):
    before = set(tmp_path.rglob("*.yaml"))
    generate(endpoint(writer(GOOD, name=name)))
    assert set(tmp_path.rglob("*.yaml")) - before == {tmp_path / f"data/drafts/{file}.yaml"}


def test_no_file_is_overwritten(generate, endpoint):
    Path("data/drafts").mkdir()
    Path("data/drafts/day-off.yaml").write_text("half: [written")
    generate(endpoint(writer(GOOD, ANOTHER)), "--count", 2)
    assert drafts() == ["day-off-2.yaml", "day-off-3.yaml", "day-off.yaml"]
    assert Path("data/drafts/day-off.yaml").read_text() == "half: [written"


def test_a_models_text_cannot_drive_the_terminal(generate, endpoint):
    ran = generate(endpoint(writer('"\\e[2Jx": 1\n' + GOOD)), "--repairs", 0)
    assert "\\x1b[2Jx" in ran.stdout
    assert "\x1b" not in ran.stdout


def test_drafts_elsewhere_get_a_copy_of_the_world(generate, endpoint, cli):
    assert generate(endpoint(writer(GOOD)), "--out", "far/away").code == 0
    assert cli("evaluate", "--dataset", "far/away", "--model", "reference").summary["success_rate"] == 1
    assert generate(endpoint(writer(ANOTHER)), "--out", "far/away").code == 0


def test_the_drafts_of_a_subset_go_beside_it(generate, endpoint):
    Path("data/billing").mkdir()
    assert generate(endpoint(writer(GOOD)), "--dataset", "data/billing").code == 0
    assert drafts() == ["day-off.yaml"]


def test_a_users_own_plugin_is_the_default(cli, endpoint):
    cli("new-plugin", "shop")
    draft = "user: ana\nnow: 2026-03-10 09:00:00\nturns:\n- user: Any standing desks left?\n"
    server = endpoint(writer(draft + "  calls: {find_items: {name: standing}}\n  reply: {text: No., says: not}\n"))
    flags = "--plugins", "shop", "--dataset", "shop"
    assert cli("generate", *flags, "--count", 1, "--model", "m", "--base-url", server.url).code == 0
    assert "it-31" in server.requests[0].messages[0]["content"]
    assert cli("check", *flags).code == 0


def test_a_plugin_that_the_world_does_not_offer_is_named_in_the_draft(generate, endpoint):
    order = "{order_id: A7, owner: ada, placed: 2026-03-02 10:00:00, items: Lamp, total_minor: 900}"
    turn = "{user: Show what is in order A7., calls: {GetOrder: {order_id: A7}}, reply: {text: A lamp., says: lamp}}"
    draft = f"user: ada\nnow: 2026-03-10 09:00:00\nworld: {{orders: [{order}]}}\nturns: [{turn}]\n"
    assert generate(endpoint(writer(draft)), plugin="orders").code == 0
    assert "plugins: [orders]" in Path("data/drafts/day-off.yaml").read_text()


@pytest.mark.parametrize(
    ("plugin", "flags", "message"),
    [
        ("alarms", (), "Did you mean 'alarm'?"),
        ("alarm", ("--dataset", "nowhere"), "does not exist"),
        ("alarm", ("--out", "data/alarm.yaml"), "cannot be used as a folder"),
        ("alarm", ("--out", "data/a/b"), "too deep"),
        ("alarm", ("--out", "other"), "has another world"),
        ("alarm", ("--model", "reference"), "Choose a real one"),
    ],
)
def test_bad_input_is_refused_before_any_request(generate, endpoint, plugin, flags, message):
    Path("other").mkdir()
    Path("other/world.yaml").write_text("plugins: [alarm]")
    server = endpoint(writer(GOOD))
    ran = generate(server, *flags, plugin=plugin)
    assert (ran.code, server.requests) == (2, [])
    assert message in ran.stderr
