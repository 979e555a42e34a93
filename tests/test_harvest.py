import json
import re
from pathlib import Path

import pytest
from conftest import FIXTURES
from hypothesis import example, given
from hypothesis import strategies as st

from tooltalk_sim.authoring.scaffold import new_plugin
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.traces.failures import failure_in

AUDIT_LOG = FIXTURES / "audit-log-1.jsonl"
LINES = AUDIT_LOG.read_text("utf-8").splitlines()
TOOLS = [
    {"type": "function", "function": {"name": "pay", "parameters": {"properties": {"cents": {"type": "integer"}}}}}
]


@pytest.fixture
def shop():
    new_plugin("shop", Path("shop"))
    return "--plugins", "shop", "--dataset", "shop"


@pytest.fixture
def harvest(cli, shop):
    return lambda *arguments: cli("harvest", *arguments, *shop)


def log(*records, name="log.jsonl"):
    Path(name).write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records), "utf-8")
    return name


def drafts(folder="shop/drafts"):
    """By the words of each name, without the session's id and the draft's."""
    return {re.sub("-?[0-9a-f]{12,}-?", "", path.stem): read_yaml(path).data for path in Path(folder).glob("*.yaml")}


def rows():
    return [json.loads(line) for line in Path("rows.jsonl").read_bytes().splitlines()]


def user(text):
    return {"role": "user", "content": text}


def said(text, **more):
    return {"role": "assistant", "content": text, **more}


def called(tool, arguments, result, call_id="c1"):
    call = {"id": call_id, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return [said(None, tool_calls=[call]), {"role": "tool", "tool_call_id": call_id, "content": json.dumps(result)}]


def pairs(messages):
    """As a client logs them: each request repeats all that came before."""
    return [
        {"request": {"messages": messages[:n], "tools": TOOLS}, "response": {"choices": [{"message": message}]}}
        for n, message in enumerate(messages)
        if message["role"] == "assistant"
    ]


PAYMENT = [
    {"role": "system", "content": "Be brief."},
    user("Pay $3."),
    *called("pay", {"cents": "3.00"}, {"error": "Whole cents only."}),
    *called("pay", {"cents": 300}, {"ok": True}, "c2"),
    said("Paid."),
    user("Thanks."),
    said("Any time."),
]


def test_an_audit_log_of_version_1_gives_drafts_that_run(harvest, cli, shop):
    ran = harvest(AUDIT_LOG, "--out", "shop/drafts")
    found = drafts("shop/drafts")
    assert "Picked 3 of 5 turns: 3 ready." in ran.stdout
    assert {name: draft["tags"][1:] for name, draft in found.items()} == {
        "reserve-two-for-me": ["failed-call", "retry"],
        "any-chairs": ["flagged"],
        "reserve-a-standing-desk": ["failed-call", "made-up-value"],
    }
    assert [turn["calls"] for turn in found["reserve-two-for-me"]["turns"]] == [
        [{"find_items": {"name": "lamp"}}],
        [{"ReserveItem": {"item_id": "it-17", "quantity": "2"}}],
    ]
    assert '"It found 2 chairs, and said there were none."' in found["any-chairs"]["about"]
    summary = cli("evaluate", *shop, "--model", "reference").summary
    assert (summary["unreviewed"], summary["complete"]) == (3, True)


def test_a_second_harvest_leaves_confirmed_and_moved_drafts_alone(harvest):
    harvest(AUDIT_LOG)
    [draft] = Path("shop/drafts").glob("*-any-chairs-*")
    confirmed = draft.read_text().replace("unreviewed: true\n", "")
    Path("shop/chairs.yaml").write_text(confirmed)
    draft.unlink()
    before = {path: path.read_bytes() for path in Path().rglob("*.yaml")}
    assert "3 known" in harvest(log(*LINES), AUDIT_LOG).stdout
    assert {path: path.read_bytes() for path in Path().rglob("*.yaml")} == before


def test_interleaved_sessions_and_a_torn_line_lose_nothing(harvest):
    first, second, third, chairs, flag, desk = LINES
    ran = harvest(log(third[:90], first, chairs, second, desk, flag))
    assert (ran.code, "Skipped log.jsonl, line 1: is not valid JSON" in ran.stderr) == (3, True)
    assert drafts()["reserve-a-standing-desk"]["turns"][0]["user"] == "Any chairs?"
    assert len(drafts()) == 3


def test_ids_are_the_same_in_every_release_and_for_a_log_saved_as_one_sorted_list(harvest):
    ran = harvest(log(json.dumps(list(map(json.loads, LINES)), indent=2, sort_keys=True)))
    assert "3 ready" in ran.stdout
    assert "any-chairs-ee614f6643c1.yaml" in ran.stdout


def test_missing_requests_are_reported(harvest):
    ran = harvest(log(*LINES[4:]))
    assert "line 1: flags a request that is not in the log" in ran.stderr
    assert "lacks 1 of the earlier turns" in drafts()["reserve-a-standing-desk"]["about"]


@pytest.mark.parametrize(
    ("records", "flags", "message"),
    [
        ([*LINES, LINES[0].replace('_version": 1', '_version": 2')], [], "line 7: is an audit log of version 2"),
        ([{"level": "info"}], [], "Nothing in the file can be read"),
        (["[", ' {"messages": []},'], [], "is not valid JSON"),
        (LINES, ["--out", "log.jsonl"], "is one of the logs"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(harvest, records, flags, message):
    ran = harvest(log(*records), *flags)
    assert (ran.code, message in ran.stderr, Path("shop/drafts").exists()) == (2, True, False)


def test_a_draft_that_lacks_records_stays_out_of_the_dataset_until_they_are_there(harvest, cli, shop):
    world = Path("shop/world.yaml")
    whole = world.read_text()
    world.write_text(whole.replace("it-23", "it-24"))
    ran = cli("harvest", AUDIT_LOG, "--plugins", "shop", "--out", "shop/drafts")
    assert "find_items found it-23 in the log, and not here" in ran.stdout
    assert set(drafts("shop/drafts/__to-mend")) == {"any-chairs", "reserve-a-standing-desk"}
    assert cli("evaluate", *shop, "--model", "reference").summary["unreviewed"] == 1
    world.write_text(whole)
    assert "2 mended" in harvest(AUDIT_LOG, "--out", "shop/drafts").stdout


def test_a_draft_of_unknown_tools_is_held_under_a_name_that_the_log_cannot_steer(harvest):
    ran = harvest(log([user("../../World"), *PAYMENT[2:7]]))
    assert "unknown tool 'pay'" in ran.stdout
    assert (list(drafts("shop/drafts/__to-mend")), drafts()) == (["world"], {})


def test_free_text_is_ready_for_facts_and_ids_are_handed_out_again(cli):
    added = called("AddReminder", {"task": "Buy milk, # 2"}, {"reminder_id": "r77"})
    done = called("CompleteReminder", {"reminder_id": "r77"}, {"status": "success"})
    ran = cli("harvest", log([user("Remind me."), *added, said("Set."), user("Done."), *done, said("Ok", flag=True)]))
    assert "1 ready" in ran.stdout
    task = {"text": "Buy milk, # 2", "says": None}
    assert drafts("drafts")["remind-me"]["turns"][0]["calls"] == [{"AddReminder": {"task": task}, "issues": "r77"}]


@pytest.mark.parametrize(
    "records",
    [
        [{"messages": PAYMENT, "tools": TOOLS}],
        pairs(PAYMENT),
        pairs(PAYMENT)[::-1],
        [json.dumps(pairs(PAYMENT), indent=2)],
        [
            "\ufeff" + json.dumps({"Messages": PAYMENT, "Tools": TOOLS}).replace('"role": "user"', '"Role": "User"'),
            "\r",
        ],
    ],
)
def test_every_shape_of_chat_log_gives_one_row(harvest, records):
    assert "Picked 1 of 2 turns" in harvest(log(*records), "--out", "rows.jsonl").stdout
    [row] = rows()
    assert (row["messages"], row["tools"]) == (PAYMENT[:2], TOOLS)
    assert row["expected_calls"] == [{"name": "pay", "arguments": {"cents": 300}}]


def test_a_row_says_why_it_lacks_an_expected_call_that_does_not_fit_its_schema(harvest):
    messages = [user("Pay."), *called("pay", {"cents": "all"}, {})]
    harvest(log({"messages": messages, "tools": TOOLS}), "--all", "--out", "rows.jsonl")
    [row] = rows()
    assert ("expected_calls" in row, "'all' is not of type 'integer'" in row["about"]) == (False, True)


def test_all_takes_each_turn_once(harvest):
    harvest(log(*pairs(PAYMENT)), "--all", "--out", "rows.jsonl")
    assert [row["should_call_tool"] for row in rows()] == [True, False]


def test_a_flag_on_an_early_request_and_an_endpoint_error_are_picked(harvest):
    records = pairs([user("Pay."), *PAYMENT[4:7]])
    down = {"request": {"messages": [user("Hello?")]}, "response": {"error": {"message": "Overloaded"}}}
    harvest(log(records[0] | {"flag": "Too much."}, records[1], down), "--out", "rows.jsonl")
    assert [row["tags"][1:] for row in rows()] == [["flagged"], ["unfinished"]]
    assert "Too much." in rows()[0]["about"]


def test_results_are_matched_to_parallel_calls_by_id(harvest):
    (one, fine), (two, broken) = called("pay", {"cents": 1}, {}), called("pay", {"cents": 2}, "Error: no", "c2")
    both = said(None, tool_calls=one["tool_calls"] + two["tool_calls"])
    harvest(log({"messages": [user("Pay both."), both, broken, fine], "tools": TOOLS}), "--out", "rows.jsonl")
    [row] = rows()
    assert (row["tags"][1:], row["expected_calls"]) == (["failed-call"], [{"name": "pay", "arguments": {"cents": 1}}])


@pytest.mark.parametrize("out", ["drafts", "rows.jsonl"])
def test_a_secret_is_masked_even_in_turns_logged_before_it_was_used(harvest, out):
    secret = 'hun"ter2'
    login = called("login", {"password": secret}, {"ok": False, "got": secret})
    ran = harvest(
        log(*pairs([user(f"It is {secret}"), said("Go?"), user("Yes"), *login, said("No.")])), "--all", "--out", out
    )
    files = [Path(out)] if Path(out).is_file() else list(Path(out).rglob("*.yaml"))
    written = "".join([ran.stdout, *(f"{file} {file.read_text()}" for file in files)])
    assert ("It is [hidden]" in written, "ter2" in written) == (True, False)


def test_rows_from_an_audit_log_need_schemas_and_are_unreviewed_until_confirmed(harvest, cli):
    assert "no schema for find_items. Give --plugins." in cli("harvest", AUDIT_LOG, "--out", "rows.jsonl").stdout
    for _ in range(2):
        harvest(AUDIT_LOG, "--out", "rows.jsonl")
    retried, flagged, hopeless = rows()
    assert retried["expected_calls"] == [{"name": "ReserveItem", "arguments": {"item_id": "it-17", "quantity": 2}}]
    assert "should_call_tool" not in hopeless
    summary = cli("decide", "rows.jsonl", "--model", "reference", "--limit", 2).summary
    assert any("2 unreviewed drafts" in warning for warning in summary["warnings"])
    log(retried | {"unreviewed": None, "reviewed": "by me"}, flagged, name="rows.jsonl")
    assert cli("decide", "rows.jsonl", "--model", "reference", "--limit", 2).summary["unreviewed"] == 1


def test_failures_are_told_from_results_that_only_speak_of_errors():
    failures = [{"error": {"code": 1}}, {"success": False}, {"Status": 503}, "KeyError: 'x'", "Error executing a: b"]
    results = [{"error": None}, {"errors": []}, {"status": "failed"}, "Error rates are low.", "No errors", [], None]
    results.append({"requests": 900, "errors": 12})
    assert [result for result in failures + results if failure_in(result)] == failures


TEXTS = st.text(st.sampled_from("a #:-\n\r\t'\"[]{},|>&*!?~%\\\x85\u2028\ufeff\0é😀") | st.characters(codec="utf-8"))


@pytest.mark.slow
@given(TEXTS)
@example("null")
@example("")
@example("[hidden]")
@example("Order #12: 007")
@example(" indented\nlines \n\n")
def test_yaml_reads_back_exactly(text):
    value = {"block": text, "inline": {"a": text}, "list": [text, [text], None], "keyed": {text: "a"}}
    Path("value.yaml").write_bytes(yaml_text(value).encode())
    assert read_yaml(Path("value.yaml")).data == value


def test_a_draft_of_a_long_session_keeps_its_start_its_end_and_its_id(cli):
    talk = [message for n in range(30) for message in (user(f"Q{n}"), said("A", flag=n == 29))]
    cli("harvest", log(talk))
    cli("harvest", "log.jsonl", "--out", "rows.jsonl")
    [draft], [row] = drafts("drafts").values(), rows()
    assert [turn["user"] for turn in draft["turns"]] == [f"Q{n}" for n in (*range(5), *range(15, 30))]
    assert "10 turns from the middle" in draft["about"]
    assert (len(row["messages"]), Path(f"drafts/q29-{row['id']}.yaml").exists()) == (59, True)
