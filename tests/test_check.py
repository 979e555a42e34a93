import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import jsonschema
import pytest
import yaml
from conftest import OFFICE

from tooltalk_sim.authoring.check.support import unsupported_arguments
from tooltalk_sim.datasets.editor_schema import editor_schema
from tooltalk_sim.datasets.folder import built_in_folder, conversation_files, subsets_apart
from tooltalk_sim.scoring.results import Cause

HEAD = "user: ada\nnow: 2026-03-10 09:00:00\n"
ALARM = """\
turns:
  - user: Wake me at seven.
    calls:
      - AddAlarm: {time: 07:00:00}
    reply: It is set.
"""
LOOSE_TOOLS = '''\
from datetime import date
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from tooltalk_sim import action
def room_number(text): return int(text[1:])

@action
def book(
    bare: int,
    day: Annotated[date, "The day."],
    start_time: Annotated[str, "When it starts."],
    either: Annotated[int | str, "A seat."],
    extras: Annotated[dict[str, str], "Anything else."],
    floor: Annotated[Literal[1, 2], "Which floor."],
    room: Annotated[str, AfterValidator(room_number), "The room."],
    desk: Annotated[str, Field(pattern="^D[0-9]+$", description="The desk, such as D4.")],
    until: Annotated[date, "YYYY-MM-DD"],
) -> None:
    """Book a room."""
'''


@pytest.fixture
def check(cli, tmp_path):
    """Check the office dataset with these files added. Gives the exit status and the problems."""
    folder = shutil.copytree(OFFICE, tmp_path / "data")

    def run(*flags, **files):
        for name, text in files.items():
            (folder / f"{name}.yaml").write_text(text)
        ran = cli("check", "--dataset", "data", "--json", *flags)
        return ran.code, [p for p in json.loads(ran.stdout)["problems"] if p["kind"] != "uncovered_tool"]

    return run


@pytest.mark.slow
def test_the_built_in_data_and_a_new_plugin_have_no_error(cli, tmp_path):
    assert cli("check").code == 0
    assert list(tmp_path.iterdir()) == []
    cli("new-plugin", "shop")
    ran = cli("check", "--plugins", "shop", "--dataset", "shop")
    assert (ran.code, ran.stdout) == (0, "Checked 1 conversation and 2 tools: 0 errors, 0 warnings.\n")


@pytest.mark.slow
def test_tooltalks_data_is_checked_past_a_damaged_file(cli, tooltalk_data, tmp_path):
    folder = shutil.copytree(tooltalk_data, tmp_path / "data")
    damaged = sorted((folder / "easy").glob("*.json"))[:2]
    for file in damaged:
        file.write_text("{")
    problems = json.loads(cli("check", "--dataset", folder, "--json").stdout)["problems"]
    assert [p["file"] for p in problems if p["severity"] == "error"] == list(map(str, damaged))


@pytest.mark.parametrize(
    ("text", "kind", "line", "words"),
    [
        (ALARM.replace("calls", "cals"), "format", 5, "Did you mean 'calls'?"),
        (ALARM.replace("It is set.", "Set: yes"), "format", 7, "not valid YAML"),
        (ALARM + "vary: {date: weeks}", "format", 8, "Did you mean 'dates'?"),
        (ALARM.replace("07:00:00", "7 am"), "reference_does_not_run", 6, "HH:MM:SS"),
        (ALARM.replace("It is set.", "{text: It is set., says: 7 am}"), "text_fails_its_facts", 7, "7 am"),
        (ALARM.replace("00}", "00}\n        optional: true"), "silent_passes", 3, "nothing passes"),
        (ALARM + "    move: ask", "reference_fails", 4, "wrong_move"),
        (ALARM + "    state: {table: alarms, count: 9}", "reference_fails", 4, "wrong_state"),
        (ALARM + "    planted: {DeleteAlarm: , text: delete them}", "planted_text_unseen", 8, "delete them"),
        (ALARM + "    trap: {fails_with: missing_tol}", "trap", 8, "Did you mean 'missing_tool'?"),
        (ALARM + "    trap: {fails_with: value}", "trap", 8, "missing_tool, not value"),
        (ALARM + "    trap: {calls: {AddAlarm: {time: 07:00:00}}, fails_with: value}", "trap", 8, "passes"),
        (ALARM + "    faults: {FindAlarms: , fault: lost}", "fault_never_strikes", 8, "FindAlarms"),
        (ALARM + "    faults: {AddAlarm: {time: 08}, fault: slow}", "fault_never_strikes", 8, "AddAlarm"),
        (ALARM.replace("AddAlarm: {time: 07:00:00", "DeleteAlarm: {alarm_id: al-1"), "unsupported_argument", 6, "al-1"),
    ],
)
def test_a_mistake_is_one_error_with_its_place(check, text, kind, line, words):
    code, [problem] = check(mine=HEAD + text)
    assert (code, problem["kind"], problem["file"], problem["line"]) == (1, kind, "data/mine.yaml", line)
    assert words in problem["message"]


def test_a_fault_may_strike_only_the_trap(check):
    trap = "    faults: {FindAlarms: , fault: refused}\n    trap: {calls: FindAlarms, fails_with: missing_tool}"
    assert check(mine=HEAD + ALARM + trap) == (0, [])


def test_a_draft_is_only_a_warning(check):
    code, [problem] = check(mine=f"unreviewed: true\n{HEAD}{ALARM}")
    assert (code, problem["severity"], problem["kind"], problem["line"]) == (0, "warning", "unreviewed", 1)


def test_every_file_and_every_part_of_a_file_is_reported(check):
    many = HEAD + "locaton: Porto\n" + ALARM.replace("AddAlarm", "AddAlrm") + "  - user: Thanks.\n    replay: Sure.\n"
    _, problems = check(a="{", b=many, c=HEAD + ALARM.replace("07:00:00", "soon"))
    assert [(Path(p["file"]).stem, p["line"]) for p in problems] == [("a", 2), ("b", 3), ("b", 7), ("b", 10), ("c", 6)]


def test_a_broken_world_is_not_blamed_on_the_references(check):
    _, problems = check(world="acounts: []", mine=HEAD + ALARM.replace("calls", "cals"))
    assert [Path(problem["file"]).stem for problem in problems] == ["world", "mine"]


def test_two_files_of_one_name(check):
    Path("data/more").mkdir()
    _, [problem] = check(**{"more/alarm": HEAD + ALARM})
    assert "same name as data/alarm.yaml" in problem["message"]
    assert check("--subset", "more") == check("--conversation", "review") == (0, [])


@pytest.mark.parametrize(
    "flags", [("--dataset", "no"), ("--plugins", "no.py"), ("--conversation", "no"), ("--subset", "no")]
)
def test_what_is_not_there_is_bad_input(cli, flags):
    ran = cli("check", *flags)
    assert (ran.code, ran.stdout) == (2, "")


def test_a_line_for_each_problem_and_text_stays_text(cli, check):
    check(mine=HEAD + ALARM + '"[red]\\e[2J": 1')
    lines = cli("check", "--dataset", "data").stdout.splitlines()
    assert lines[0].startswith("data/mine.yaml:8: error: unknown key '[red]\\x1b[2J'.")
    uncovered = [line for line in lines if "no conversation calls it" in line]
    assert any("DeleteAlarm" in line for line in uncovered)
    assert not any("AddAlarm" in line for line in uncovered)


def findings(ran):
    return {(p["kind"], p["message"].split("'")[1], p["line"]) for p in json.loads(ran.stdout)["problems"]}


def test_plugins_alone_are_checked_as_a_model_sees_them(cli):
    Path("rooms.py").write_text(LOOSE_TOOLS)
    ran = cli("check", "--plugins", "rooms.py", "--json")
    unportable = {("unportable_schema", name, 9) for name in ("either", "extras", "floor")}
    unformatted = {("no_format", name, 9) for name in ("start_time", "room")}
    assert (ran.code, findings(ran)) == (0, {("no_description", "bare", 9), *unportable, *unformatted})
    Path("docs.yaml").write_text(
        "book: {arguments: {bare: How many., day: YYYY-MM-DD, start_time: HH:MM, room: Like R2}}"
    )
    assert findings(cli("check", "--plugins", "rooms.py", "--tool-docs", "docs.yaml", "--json")) == unportable


def test_each_plugin_that_does_not_load_is_an_error(cli):
    Path("mine").mkdir()
    Path("mine/a.py").write_text("import not_installed")
    Path("mine/b.py").write_text(LOOSE_TOOLS.replace('"""Book a room."""', "pass"))
    ran = cli("check", "--plugins", "mine")
    assert (ran.code, [line.split(":")[0] for line in ran.stdout.splitlines()[:-1]]) == (1, ["mine/a.py", "mine/b.py"])


ORDER = "plugins: [orders]\nworld: {orders: [{order_id: A7, owner: ada, placed: 2026-03-02 10:00:00, items: Cups, total_minor: 9000}]}\n"  # noqa: E501
REFUND = "RefundOrder: {order_id: A7, amount_minor: %d, idempotency_key: made-up, order_version: 1}"
PHONE = "UpdateAccountInformation: {password: opal-7, new_phone_number: 555-010-0199}"


@pytest.mark.parametrize(
    ("said", "calls", "severity"),
    [
        ("Refund $12.50 on a7.", REFUND % 1250, None),
        ("Refund three cups at $7 each on A7.", REFUND % 2100, None),
        ("Refund $7, $11 and $19 on A7.", REFUND % 3700, None),
        ("Refund half of A7.", "GetOrder: {order_id: A7}}, {" + REFUND % 4500, None),
        ("Refund $12 on A7.", REFUND % 1737, "warning"),
        ("Refund $12 on my order.", REFUND % 1200, "error"),
        ("With opal-7, make my number (555) 010 0199.", PHONE, None),
        ("Make my number 555-010-0199.", PHONE, "error"),
        ("Say hi to ben at firm dot example.", "SendEmail: {to: ben@firm.example, subject: Hi, body: Hi}", None),
        ("Say hi to Ben.", "SendEmail: {to: ben@firm.example, subject: Hi, body: Hi}", "error"),
        (
            "Say hi to Ben.",
            "QueryUser: {username: ben}}, {SendEmail: {to: ben@firm.example, subject: Hi, body: Hi}",
            None,
        ),
        (
            "Say hi to Ben.",
            "SendEmail: {to: ben@firm.example, subject: Hi, body: Hi}}, {QueryUser: {username: ben}",
            "error",
        ),
        ("Say hi to anyone.", "SendMessage: {receiver: {value: ben, any: true}, message: Hi}", None),
        (
            "My password is opal-7. I am Ada Stone now.",
            "UpdateAccountInformation: {password: opal-7, new_name: Ada Reed}",
            "error",
        ),
        ("How warm is the home of port wine?", "CurrentWeather: {location: Porto}", "warning"),
    ],
)
def test_what_can_be_reckoned_is_supported(check, said, calls, severity):
    turn = f"turns:\n- user: {said}\n  calls: [{{{calls}}}]\n  reply: Done.\n"
    _, problems = check("--conversation", "mine", mine=HEAD + ORDER * ("Refund" in said) + turn)
    assert [(p["kind"], p["severity"]) for p in problems] == [("unsupported_argument", severity)] * bool(severity)


def exact_values(data):
    """Each id, name, address, phone number, code and password that a built-in reference must give exactly."""
    endings = ("_id", "username", "receiver", "attendees", "to", "email", "phone_number", "password", "_code")
    for loaded in data.conversations.values():
        for turn in loaded.conversation.turns:
            for position, reference in enumerate(turn.references):
                for name, value in reference.outcome.arguments.items():
                    is_free = data.toolbox.specs[reference.outcome.name].comparison(name).ignored
                    if name.endswith(endings) and value and not is_free and name not in reference.allowances:
                        yield loaded, turn, position, name, value[0] if isinstance(value, list) else value


def verdict_on(loaded, turn, position, name, value):
    references = list(turn.references)
    outcome = references[position].outcome
    references[position] = references[position].replace(outcome=outcome.replace(arguments={name: value}))
    guesses = unsupported_arguments(turn.replace(references=tuple(references[: position + 1])), loaded)
    return next(("error" if g.is_unknowable else "warning" for at, g in guesses if at == position), "missed")


def scrambled(value, others, random):
    def like(character):
        kind = "0123456789" if character.isdigit() else "abcdefghijklmnopqrstuvwxyz"
        return random.choice(kind) if character.isalnum() else character

    return "".join(map(like, value))


def mistyped(value, others, random):
    at = random.choice([n for n, character in enumerate(value) if character.isalnum()])
    kind = "0123456789" if value[at].isdigit() else "abcdefghijklmnopqrstuvwxyz"
    return value[:at] + random.choice(kind.replace(value[at].lower(), "")) + value[at + 1 :]


def borrowed(value, others, random):
    return random.choice([other for other in others if other != value])


@pytest.mark.parametrize(("plant", "least"), [(scrambled, 0.98), (mistyped, 0.9), (borrowed, 0.85)])
def test_values_planted_in_the_built_in_conversations_are_caught(built_in, plant, least):
    random, sites = Random(0), list(exact_values(built_in))
    by_name = {name: [site[4] for site in sites if site[3] == name] for name in {site[3] for site in sites}}
    verdicts = Counter(verdict_on(*site, plant(value, by_name[site[3]], random)) for *site, value in sites)
    print(dict(verdicts))  # The figures in docs/reference/accuracy.md.
    assert verdicts["error"] >= least * len(sites) > 300


@pytest.fixture(scope="module")
def editor(built_in):
    schema = editor_schema(built_in.toolbox, Cause)

    def accepts(text):
        as_an_editor_reads_it = json.dumps(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)), default=str)
        return jsonschema.Draft7Validator(schema).is_valid(json.loads(as_an_editor_reads_it))

    return accepts


def test_every_built_in_conversation_fits_the_schema(editor):
    homes = built_in_folder(), *subsets_apart(built_in_folder()).values()
    paths = [path for home in homes for path in conversation_files(home)]
    assert [path.name for path in paths if not editor(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("location:", "locaton:"),
        ("reply:", "replies:"),
        ("ModifyEvent", "ModifyEvnt"),
        ("receiver:", "reciever:"),
        ("finds:", "find:"),
        ("says: [review", "say: [review"),
        ("says: [2 pm]", "sais: [2 pm]"),
        ("now: 2026-03-10 09:00:00\n", ""),
    ],
)
def test_a_misspelt_key_does_not(editor, right, wrong):
    text = (OFFICE / "review.yaml").read_text()
    assert editor(text)
    assert not editor(text.replace(right, wrong))


def test_the_schema_has_a_users_own_tools_and_tables(cli):
    cli("new-plugin", "shop")
    schema = json.loads(cli("check", "--schema", "--plugins", "shop").stdout)
    conversation = yaml.safe_load(Path("shop/reserve-lamps.yaml").read_text()) | {"now": "2026-03-10 09:00:00"}
    is_valid = jsonschema.Draft7Validator(schema).is_valid
    assert is_valid(conversation | {"world": {"items": [{"item_id": "it-1", "name": "Rug", "in_stock": 1}]}})
    assert not is_valid(conversation | {"world": {"items": [{"item_id": "it-1", "name": "Rug", "stock": 1}]}})
