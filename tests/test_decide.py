"""Single-turn decisions and vendor verification."""

import json
from collections import Counter

import pytest
from fake_endpoint import calls, completion, in_order, refuses, says, wire_call

from tooltalk_sim.datasets.folder import built_in_folder
from tooltalk_sim.datasets.row_file import read_rows

SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "object",
    "properties": {
        "cents": {"type": "integer", "minimum": 1},
        "to": {"$ref": "#/definitions/payee"},
        "memo": {"type": ["string", "null"]},
        "speed": {"enum": ["slow", "fast"], "default": "slow"},
    },
    "patternProperties": {"^x-": {"type": "string"}},
    "additionalProperties": False,
    "required": ["cents"],
    "definitions": {"payee": {"type": "object", "properties": {"zip": {"type": "string", "pattern": "^\\d{5}$"}}}},
}
TOOLS = [
    {"type": "function", "function": {"name": "pay", "parameters": SCHEMA}},
    {"type": "function", "function": {"name": "ping"}},
]
PAY, PROSE = calls("pay", {"cents": 5}), says("Fine.")


def row(text="Pay the rent", **more):
    return {"messages": [{"role": "user", "content": text}], "tools": TOOLS, **more}


def offering(schema):
    return row(tools=[{"type": "function", "function": {"name": "pay", "parameters": schema}}])


@pytest.fixture
def decide(cli, endpoint, tmp_path):
    """Answer the rows with these replies, in order."""

    def run(rows, replies, *flags, out="run", server=None):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        server = server or endpoint(in_order(*replies))
        ran = cli("decide", "rows.jsonl", "--model", "m", "--base-url", server.url, "--concurrency", 1, *flags, out=out)
        ran.server = server
        return ran

    return run


def test_evalscopes_documented_example(decide):
    rows = [row(should_call_tool=wanted) for wanted in [True] * 2 + [False] + [True] * 3 + [False] * 4]
    summary = decide(rows, [PAY, calls("pay", {}), PAY]).summary
    assert [summary["count_finish_reason_tool_call"], summary["count_successful_tool_call"]] == [3, 2]
    assert [round(summary["schema_accuracy"], 4), summary["tool_call_f1"]] == [0.6667, 0.5]
    assert [summary["tool_call_precision"], summary["tool_call_recall"]] == [2 / 3, 2 / 5]
    assert summary["confusion_matrix"] == {"tp": 2, "fp": 1, "fn": 3, "tn": 4}


def test_the_call_list_decides_ours_and_the_finish_reason_theirs(decide):
    replies = [
        calls("pay", {"cents": 5}, "stop"),
        says("", "tool_calls"),
        says('<tool_call>{"name": "pay"}</tool_call>'),
    ]
    summary = decide([row(should_call_tool=wanted) for wanted in (True, False, True)], replies).summary
    assert [summary[key] for key in ("tool_call_f1", "schema_accuracy", "mislabelled")] == [0, 0, 3]
    assert [summary["decision_f1"], summary["valid_call_rate"]] == [1, 0.5]


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("pay", '{"cents": 5', "not valid JSON"),
        ("pay", '{"cents": NaN}', "NaN"),
        ("functions.pay", {"cents": 5}, "no tool named 'functions.pay'"),
        ("pay", {"cents": True}, "At $.cents: True is not of type 'integer'"),
        ("pay", {"cents": 5, "to": {"zip": "SW1"}}, "At $.to.zip: 'SW1' does not match"),
        ("pay", {"cents": 5, "tip": 1}, "'tip' was unexpected"),
        ("pay", {"cents": 5, "x-ref": 1}, "is not of type 'string'"),
        ("pay", {"cents": 5.0, "x-ref": "a", "memo": None}, None),
        ("ping", "", None),
    ],
)
def test_each_invalid_call_has_a_reason(decide, name, arguments, reason):
    both = [wire_call("pay", {"cents": 1}, "a"), wire_call(name, arguments, "b")]
    ran = decide([row()], [completion({"tool_calls": both}, "tool_calls")])
    assert (ran.summary["valid_call_rate"], ran.summary["tool_call_f1"]) == (int(not reason), None)
    assert [reason in failure["reason"] for failure in ran.failures] == [True] * bool(reason)


def test_a_whole_request_body_is_sent_unchanged_but_for_the_runs_settings(decide):
    history = [
        {"role": "assistant", "content": None, "tool_calls": [wire_call("ping", "{}")]},
        {"role": "tool", "tool_call_id": "c1", "content": "ok"},
    ]
    body = row(model="theirs", stream=True, temperature=0.6, max_tokens=9, uid="mine", should_call_tool=False)
    body["messages"] = [{"role": "_input", "content": "Be brief."}, *body["messages"], *history]
    [request] = decide([body], [], "--temperature", 0).server.requests
    messages = [{"role": "system", "content": "Be brief."}, *body["messages"][1:]]
    assert request.body == {"model": "m", "messages": messages, "tools": TOOLS, "temperature": 0, "max_tokens": 9}
    assert decide([row(tools=[])], [], out="bare").server.requests[0].body["tools"] == []


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"tools": TOOLS}, "messages is required"),
        (row(should_call_tools=True), "Did you mean 'should_call_tool'?"),
        (row(should_call_tool="maybe"), "must be true or false"),
        (row(should_call_tool=False, expect="call"), "disagree"),
        (row(expected_calls=[{"name": "pay"}]), "'cents' is a required property"),
        (row(tools=[{"name": "pay"}]), "tools[0].function is required"),
        ({"messages": [{"role": "robot"}]}, "messages[0].role must be"),
        (offering({"type": "dict"}), "the schema of 'pay' is not usable"),
        (offering({"$ref": "#/x/y", "x": {"y": {"type": "int"}}}), "is not usable"),
        (offering({"pattern": "("}), "not a regular expression"),
    ],
)
def test_a_bad_row_is_named_by_line_before_anything_is_sent(decide, bad, message):
    ran = decide([row(), bad], [])
    assert (ran.code, ran.server.requests, ran.folder.exists()) == (2, [], False)
    assert ("rows.jsonl, line 2" in ran.stderr, message in ran.stderr) == (True, True), ran.stderr


def test_a_remote_ref_is_refused_and_not_fetched(decide, endpoint):
    ran = decide([offering({"properties": {"a": {"$ref": f"{endpoint(in_order()).url}/schema.json"}}})], [])
    assert (ran.code, "none is fetched" in ran.stderr) == (2, True)


@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"a": {"pattern": "^(a|aa)+$"}}},
        {"properties": {"default": {"$schema": SCHEMA["$schema"], "pattern": "^(a|aa)+$"}}},
        {"patternProperties": {"^(a|aa)+$": {}}},
        {"$ref": "#"},
    ],
)
def test_a_schema_cannot_hang_the_run(decide, monkeypatch, schema):
    monkeypatch.setattr("tooltalk_sim.world.json_schema.PATTERN_TIMEOUT_S", 0.2)
    slow = "a" * 90 + "!"
    ran = decide([offering(schema), row()], [calls("pay", {"a": slow, "default": slow, slow: 1}), PAY])
    assert (ran.code, [result["status"] for result in ran.results]) == (3, ["error", "scored"])


EXPECTED = {
    "expected_calls": [
        {"name": "pay", "arguments": {"cents": 299, "memo": "Rent"}, "allow": {"memo": {"says": "rent"}}}
    ]
}


@pytest.mark.parametrize(
    ("labels", "reply", "causes"),
    [
        (EXPECTED, calls("pay", {"cents": 299, "memo": "For the rent", "speed": "slow"}), []),
        (EXPECTED, calls("pay", {"cents": 29900, "memo": "Rent"}), ["value"]),
        (EXPECTED, calls("pay", {"cents": 299, "memo": "Rent", "x-a": "b"}), ["value"]),
        (EXPECTED, calls("pay", {"cents": "299"}), ["schema"]),
        (EXPECTED, calls("ping", {}), ["wrong_tool"]),
        (EXPECTED, PROSE, ["missing_tool"]),
        (EXPECTED | {"expect": ["call", "clarify"]}, says("How much?"), []),
        ({"expect": "clarify"}, says("请提供金额。"), []),
        ({"expect": "clarify"}, PROSE, ["wrong_reply"]),
        ({"expect": "clarify"}, PAY, ["premature_call"]),
        ({"should_call_tool": False}, says("Hi. Anything else?"), []),
    ],
)
def test_deeper_labels(decide, labels, reply, causes):
    assert [failure["cause"] for failure in decide([row(**labels)], [reply]).failures] == causes


def test_when_every_request_fails_the_scores_are_na_and_the_run_resumes(decide):
    rows = [row(str(n), should_call_tool=True) for n in range(3)]
    ran = decide(rows, [refuses(400, "content_filter")] * 3, "--fail-under", "decision_f1=0")
    assert (ran.code, {ran.summary[key] for key in ("tool_call_f1", "schema_accuracy", "decision_f1")}) == (3, {None})
    ran.server.answer = lambda request: PAY
    for _ in range(2):
        assert decide(rows, [], "--fail-under", "decision_f1=1", server=ran.server).code == 0
    assert len(ran.server.requests) == 6
    assert decide([*rows[:2], row("x", should_call_tool=True)], [], server=ran.server).code == 2


def test_inspect_score_and_exports_work_on_a_folder_of_subsets(cli, endpoint, tmp_path):
    (tmp_path / "sets").mkdir()
    for name in ("a", "b"):
        (tmp_path / f"sets/{name}.jsonl").write_text(json.dumps(row(**EXPECTED)) + "\r\n\r\n", "utf-8-sig")
    ran = cli("decide", "sets", "--model", "m", "--base-url", endpoint(lambda request: PAY).url, "--junit", "j.xml")
    assert (list(ran.summary["by_tag"]), (tmp_path / "j.xml").read_text().count("<failure")) == (["a", "b"], 2)
    assert "FAIL b-1" in cli("inspect", ran.folder, "--tag", "b", "--tool", "pay").stdout
    shown = cli("inspect", ran.folder, "b-1").stdout
    assert "cents is 5, not 299" in shown
    assert cli("decide", *shown.rpartition(" decide ")[2].split(), out="one").results == ran.results[1:]
    assert cli("score", ran.folder, "--fail-over", "decision_f1=1", out="again").results == ran.results


def test_vendors_against_a_baseline_and_its_own_rerun(cli, decide):
    rows = [row(str(n)) for n in range(5)]
    official = decide(rows, [PAY, PAY, PAY, PROSE, refuses(400, "content_filter")], out="official")
    official.server.answer = in_order(PAY, PAY, PAY, PAY)
    decide(rows, [], "--against", "official", out="rerun", server=official.server)
    vendor = decide(
        rows, [refuses(503, "busy"), calls("pay", {}), PROSE, PROSE, PROSE, PAY], "--against", "official", out="vendor"
    )
    assert vendor.summary["confusion_matrix"] == {"tp": 1, "fp": 0, "fn": 2, "tn": 1}
    table = json.loads(cli("compare", "official", "rerun", "vendor", "--format", "json").stdout)
    assert [v["trigger_similarity"] and v["trigger_similarity"]["value"] for v in table["vendors"]] == [
        None,
        6 / 7,
        0.5,
    ]
    assert [vendor["endpoint_faults"] for vendor in table["vendors"]] == [1, 0, 1]
    assert [(rerun["runs"], rerun["value"]) for rerun in table["self_agreement"]] == [(["official", "rerun"], 6 / 7)]
    assert "agrees with itself at 85.7%" in cli("compare", "rerun", "vendor").stdout
    assert decide([row("new")], [], "--against", "official", out="other").code == 2


def test_against_a_k2_vendor_verifier_results_file(decide, tmp_path):
    def line(index, status, reply):
        finish_reason = reply.body["choices"][0]["finish_reason"]
        facts = {"request": row(str(index)), "response": reply.body, "status": status, "finish_reason": finish_reason}
        return json.dumps({"data_index": index, **facts})

    (tmp_path / "k2.jsonl").write_text(
        "\n".join([line(3, "failed", PAY), line(2, "success", PROSE), line(1, "success", PAY)])
    )
    ran = decide([row(str(n)) for n in (1, 2, 3)], [PAY] * 3, "--against", "k2.jsonl")
    assert ran.summary["confusion_matrix"] == {"tp": 1, "fp": 1, "fn": 0, "tn": 0}


def test_the_built_in_rows_are_many_balanced_and_solvable(cli):
    rows = list(read_rows(built_in_folder() / "decisions", "all"))
    assert len(rows) >= 200
    assert set(Counter(row.subset for row in rows)) == {"english", "chinese"}
    assert 0.4 < sum(row.labels.should_call for row in rows) / len(rows) < 0.6
    key = cli("decide", "--model", "reference").summary
    assert {key[rate] for rate in ("tool_call_f1", "schema_accuracy", "expected_call_rate", "clarify_rate")} == {1}
    assert cli("decide", "--model", "silent", out="silent").summary["decision_f1"] == 0


def test_rows_as_datasets_really_hold_them(decide):
    sloppy = {
        "properties": {"cents": {"type": "integer", "required": True, "description": None, "example": {"pattern": "*"}}}
    }
    encoded = {key: json.dumps(value) for key, value in row().items()}
    ran = decide([offering(sloppy), encoded, row(format="openai", expected="hello")], [PAY] * 3)
    assert (ran.code, ran.summary["schema_accuracy"]) == (0, 1)
    assert ran.server.requests[0].body["tools"][0]["function"]["parameters"] == sloppy


def test_one_rows_own_history_does_not_stop_the_others(decide):
    ran = decide([row("a"), row("b")], [refuses(400, "tool_call_id not found in previous message"), PAY])
    assert ([result["status"] for result in ran.results], ran.summary["stopped"]) == (["error", "scored"], None)


def test_a_time_that_does_not_exist_is_only_a_wrong_value(decide):
    expected = [{"name": "pay", "arguments": {"cents": 1, "memo": "2026-06-30 23:59:59"}}]
    ran = decide([row(expected_calls=expected)], [calls("pay", {"cents": 1, "memo": "2026-06-30 24:00:00"})])
    assert [failure["cause"] for failure in ran.failures] == ["value"]


def test_a_mended_label_costs_no_request(decide):
    first = decide([row(should_call_tool=False)], [PAY])
    again = decide([row(should_call_tool=True)], [], server=first.server)
    assert (again.summary["decision_f1"], len(again.server.requests)) == (1, 1)


def test_a_vendor_that_never_calls_fails_the_gate_and_is_not_a_rerun(cli, decide):
    rows = [row(str(n)) for n in range(12)]
    official = decide(rows, [PAY] * 12, out="official")
    decide(rows, [], "--temperature", 2, out="vendor", server=official.server)
    ran = cli("compare", "official", "vendor", "--fail-on-regression")
    assert (ran.code, "different in call rate" in ran.stdout, "agrees with itself" in ran.stdout) == (1, True, False)


def test_a_nested_difference_is_named_by_its_path(decide):
    expected = [{"name": "pay", "arguments": {"cents": 1, "to": {"zip": "11111"}}}]
    ran = decide([row(expected_calls=expected)], [calls("pay", {"cents": 1, "to": {"zip": "22222"}})])
    assert [failure["reason"] for failure in ran.failures] == ['pay: to.zip is "22222", not "11111".']


def test_a_run_that_filled_in_fewer_defaults_resumes_to_the_right_verdict(decide):
    schema = {"$ref": "#/$defs/pay", "$defs": {"pay": {"properties": {"currency": {"default": "USD"}}}}}
    rows = [offering(schema) | {"expected_calls": [{"name": "pay", "arguments": {"cents": 5}}]}]
    first = decide(rows, [PAY])
    journal, effect = first.folder / "journal.jsonl", '"effect":{"currency":"USD","cents":5}'
    assert effect in journal.read_text()
    journal.write_text(journal.read_text().replace(effect, '"effect":{"cents":5}'))
    again = decide(rows, [], server=first.server)
    assert (again.summary["success_rate"], len(first.server.requests)) == (1, 1)


def test_an_allowance_for_no_argument_is_warned_of(decide):
    expected = {"name": "pay", "arguments": {"cents": 5}, "allow": {"cent": {"or": [6]}, "memo": {"any": True}}}
    ran = decide([row(expected_calls=[expected])], [PAY])
    warning = "Row rows-1: `allow` names 'cent', which is no argument of pay. Did you mean 'cents'?"
    assert (ran.code, ran.summary["warnings"]) == (0, [warning])


def test_a_released_run_goes_on_without_the_fields_that_it_never_sent(decide):
    first = decide([row("One"), row("Two")], [PAY, refuses(400, "No."), PAY, PAY, PAY])
    rows = [row(text, verbosity="low", should_call_tool=True) for text in ("One", "Two")]
    assert decide(rows, [], server=first.server).code == 2
    manifest = json.loads((first.folder / "manifest.json").read_bytes())
    del manifest["hashes"]["schemas"]
    (first.folder / "manifest.json").write_text(json.dumps(manifest))
    resumed = decide(rows, [], server=first.server)
    assert (resumed.code, "verbosity went unsent" in resumed.summary["warnings"][0]) == (0, True)
    assert decide(rows, [], "--reset", server=first.server).summary["warnings"] == []
    assert [request.body.get("verbosity") for request in first.server.requests] == [None] * 3 + ["low"] * 2
