"""An ordinary file loads, an ambiguous one is refused by name, and nothing is cut or skipped silently."""

import json
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

import pytest
import yaml
from conftest import OFFICE

from tooltalk_sim import InputError, Record
from tooltalk_sim.datasets.typing_by_schema import typed, typed_record
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection

HELLO = "- {user: Hi, reply: Hello}"
ROW = {"messages": [{"role": "user", "content": "Hi"}], "should_call_tool": False}


def read(text):
    Path("file.yaml").write_text(text, "utf-8")
    return read_yaml(Path("file.yaml")).data


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r'a: "Thanks \ud83d\ude00"', "Thanks \U0001f600"),
        (r"a: 'C:\ud83d'", r"C:\ud83d"),
        ("a: {<<: [{x: p}, {x: q, y: q, z: q}], z: r}", {"x": "p", "y": "q", "z": "r"}),
        ("a: ada  #the owner", "ada"),
        ("a: Two lamps # a note", "Two lamps"),
        ("a: &when 2026-03-10 09:00:00", "2026-03-10 09:00:00"),
        ("b: &t Two lamps\na: *t", "Two lamps"),
        ("a: !!str null", "null"),
        ("a: [1.5,200]", ["1.5", "200"]),
        ("a: {x: p, y: }", {"x": "p", "y": None}),
    ],
)
def test_ordinary_yaml_loads(text, expected):
    assert read(text)["a"] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: order  #1234 please", "'#1234' for a comment"),
        ("a: Post it in\t#general", "'#general' for a comment"),
        ("a:  #ff0000", "'#ff0000' for a comment"),
        ("a: !urgent send it", "for a tag"),
        ("a: !!! send it", "for a tag"),
        ("a: &co sent the lamp", "'&co' for an anchor"),
        ("a: {note: Hello, world}", "a comma cut 'world'"),
        ("```yaml\na: b\n```", "Delete the lines of ```"),
        ("\ta: b", "not tabs"),
        ("a: [$1,800]", r"a comma cuts '\$1,800'"),
        pytest.param(f"a: [&t {'y' * 20_000}{', *t' * 1000}]", "expands to over 16 MB", id="size"),
        pytest.param(f"a: [&t {'[' * 40}{']' * 40}, {'[' * 40}*t{']' * 40}]", "more than 64 deep", id="depth"),
    ],
)
def test_yaml_that_would_be_cut_or_is_too_large_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=f"file.yaml, line 1: .*{message}"):
        read(text)


def test_an_alias_counts_for_what_it_holds():
    assert read(f"[&t x{', *t' * 2000}]") == ["x"] * 2001


INTEGER, TEXT = {"type": "integer"}, {"type": "string"}
BY_CARD = {"type": "object", "properties": {"by": {"const": "card"}, "number": TEXT}}
BY_POINTS = {"type": "object", "properties": {"by": {"const": "points"}, "number": INTEGER}}


@pytest.mark.parametrize(
    ("text", "schema", "expected"),
    [
        ("[5, '5', 007, 2.5, true, no, 12:30]", {}, [5, "5", "007", 2.5, True, "no", "12:30"]),
        ("[5, '5', true]", {"items": {"type": ["integer", "string"]}}, [5, "5", "true"]),
        ("5", {"anyOf": [TEXT, {"type": "null"}]}, "5"),
        ("'5'", {"allOf": [{"$ref": "#/$defs/count"}]}, 5),
        ("5", {"anyOf": [{"type": "array", "items": TEXT}, {"type": "null"}]}, ["5"]),
        ("[1, 2]", {"items": {"enum": ["1", 2]}}, ["1", 2]),
        ("[1, 2]", {"prefixItems": [TEXT, INTEGER]}, ["1", 2]),
        ("{zip: 55401}", {"type": "object", "additionalProperties": TEXT}, {"zip": "55401"}),
        ("{by: points, number: 4}", {"oneOf": [BY_CARD, BY_POINTS]}, {"by": "points", "number": 4}),
        ("{by: card, number: 4}", {"oneOf": [BY_POINTS, BY_CARD]}, {"by": "card", "number": "4"}),
        ("x", {"$ref": "#/$defs/nest"}, ["x"]),
    ],
)
def test_a_value_takes_the_type_that_its_schema_allows(text, schema, expected):
    root = {"$defs": {"count": INTEGER, "nest": {"type": "array", "items": {"$ref": "#/$defs/nest"}}}}
    assert json.dumps(typed(read(text), schema, root)) == json.dumps(expected)


def test_a_record_is_typed_by_its_fields():
    class Item(Record):
        size: Literal[1, 2]
        price: Decimal | None
        options: dict[str, Any]

    item = Item(**typed_record(read("{size: 2, price: 19.90, options: {gift: true, code: '7'}}"), Item))
    assert (item.size, str(item.price), item.options) == (2, "19.90", {"gift": True, "code": "7"})


def test_written_yaml_keeps_numbers_and_text_apart():
    assert typed(read(yaml_text(value := [5, "5", True, "true"])), {}, {}) == value


@pytest.mark.parametrize("now", ["2026-03-10T09:00:00", "2026-03-10 9:00", "2026-03-10T09:00:00.000+01:00"])
def test_a_time_may_be_typed_in_the_usual_ways(conversation, now):
    folder = conversation(HELLO, "user: ada\nworld: {alarms: {ada: [{alarm_id: a, time: 7:30}]}}")
    (folder / "case.yaml").write_text((folder / "case.yaml").read_text().replace("2026-03-10 09:00:00", now))
    assert load_data(Selection(dataset=folder)).conversations["case"].conversation.now == "2026-03-10 09:00:00"


def test_json_conversations_are_read_and_other_json_is_passed_over(conversation):
    folder = conversation(HELLO)
    review = yaml.load((OFFICE / "review.yaml").read_text(), yaml.BaseLoader)
    (folder / "review.json").write_text(json.dumps(review | {"about": "\U0001f600"}, indent="\t"))
    (folder / "prediction.json").write_text(json.dumps({"conversation": "case", "turns": []}))
    loaded, original = (load_data(Selection(dataset=path)).conversations for path in (folder, OFFICE))
    assert list(loaded) == ["case", "review"]
    assert loaded["review"].conversation == original["review"].conversation


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("b.json", '{"now": "2026-03-10 09:00:00", "turns": [', "b.json, line"),
        ("world.json", '{"alarms": {', "world.json, line"),
        ("world.yaml", "alarms: {}\nAlarms: {}", "line 2: the key 'Alarms' is given twice"),
    ],
)
def test_a_file_in_a_dataset_is_not_skipped(conversation, name, content, message):
    (conversation(HELLO) / name).write_text(content)
    with pytest.raises(InputError, match=message):
        load_data(Selection(dataset=Path("data")))


@pytest.mark.parametrize(
    ("arguments", "content"),
    [
        (["decide", "--model", "silent"], json.dumps(ROW)[:-1] + ', "should_call_tool": true}'),
        (["score", "--dataset", OFFICE], '{"conversation": "alarm", "conversation": "review", "turns": []}'),
        (["evaluate", "--model", "silent", "--config"], "max-calls = 2\nmax_calls = 3"),
        (["evaluate", "--dataset", OFFICE, "--model", "silent", "--tool-docs"], "AddAlarm: One\naddalarm: Two"),
    ],
)
def test_a_key_given_twice_is_refused(cli, arguments, content):
    Path("file").write_text(content)
    ran = cli(*arguments, "file")
    assert (ran.code, "is given twice" in ran.stderr) == (2, True)


@pytest.mark.parametrize("key", ["calls", "forbid"])
def test_an_argument_given_twice_is_refused(conversation, key):
    folder = conversation(f"- {{user: Hi, reply: Set, {key}: [AddAlarm: {{time: 07:00:00, Time: 08:00:00}}]}}")
    with pytest.raises(InputError, match="argument 'time' is given twice"):
        load_data(Selection(dataset=folder))


def test_a_folder_of_rows_may_hold_json_lists(cli):
    Path("rows").mkdir()
    Path("rows/a.json").write_text(json.dumps([ROW, ROW], indent=1))
    Path("rows/b.ndjson").write_text(json.dumps(ROW))
    Path("rows/about.json").write_text('{"version": 1}')
    assert [result["id"] for result in cli("decide", "rows", "--model", "silent").results] == ["a-1", "a-2", "b-1"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("b.yaml.txt", "turns: []"),
        ("world/export.json", '{"rows": [{"id": 1, "language": "en"}]}'),
        ("world/ids.json", "[1, 2]"),
        ("all.json", '[{"now": "2026-03-10 09:00:00", "turns": []}]'),
        ("all.jsonl", '{"now": "2026-03-10 09:00:00", "turns": []}'),
    ],
)
def test_a_stray_file_is_named_in_a_warning(cli, conversation, name, content):
    folder = conversation(HELLO)
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(content)
    ran = cli("evaluate", "--dataset", "data", "--model", "reference")
    [warning] = ran.summary["warnings"]
    assert (ran.code, ran.summary["attempts"], warning.startswith(f"data/{name}: is not read")) == (0, 1, True)
    checked = cli("check", "--dataset", "data", out=None)
    assert f"data/{name}: warning: is not read" in checked.stdout
