"""Each kind of file that a user gives, saved as editors and shells save it."""

import codecs
import json
import shutil
from pathlib import Path

import pytest
from conftest import FIXTURES, OFFICE
from fake_endpoint import says

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import MAX_FILE_BYTES, read_json, read_json_lines, read_text

WORDS = "Réveil 七点"
PREDICTION = {"id": WORDS, "conversation": "alarm", "turns": []}
CHAT = {"messages": [{"role": "user", "content": WORDS}, {"role": "assistant", "content": "Yes."}]}
SAVERS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16 le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
}


def lines(*records):
    return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records)


@pytest.fixture(params=SAVERS)
def save(request):
    def write(name, text):
        Path(name).write_bytes(SAVERS[request.param](text))
        return name

    return write


def test_a_conversation_and_its_world(save, cli):
    Path("data").mkdir()
    save("data/world.yaml", (OFFICE / "world.yaml").read_text())
    save("data/case.yaml", f"user: ada\nnow: 2026-03-10 09:00:00\nturns:\n- user: {WORDS}\n  reply: Hello.\n")
    [result] = cli("evaluate", "--dataset", "data", "--model", "reference").results
    assert result["turns"][0]["user"] == WORDS


def test_json_lines(save, cli):
    ran = cli("score", save("p.jsonl", lines(PREDICTION, PREDICTION | {"id": "b"})), "--dataset", OFFICE)
    assert [result["id"] for result in ran.results] == [WORDS, "b"]


def test_a_json_file(save, cli):
    cli("harvest", save("log.json", json.dumps([CHAT], indent=2, ensure_ascii=False)), "--all", "--out", "rows.jsonl")
    assert json.loads(Path("rows.jsonl").read_bytes())["messages"] == CHAT["messages"][:1]


def test_a_config_file(save, cli):
    shutil.copytree(OFFICE, "données")
    config = save("c.toml", 'dataset = "données"\nmodel = "reference"\nconversation = "alarm"\n')
    assert [result["conversation"] for result in cli("evaluate", "--config", config).results] == ["alarm"]


def test_a_key_file(save, endpoint, evaluate):
    server = endpoint(lambda request: says("Hello."))
    evaluate(server, "--conversation", "alarm", "--api_key", save("key.txt", "sk-from-a-file\n"))
    assert {request.headers["authorization"] for request in server.requests} == {"Bearer sk-from-a-file"}


@pytest.mark.parametrize("read", [read_text, read_json, lambda path: list(read_json_lines(path))])
@pytest.mark.parametrize(
    ("content", "message"),
    [('\n"é"'.encode("latin-1"), "file, line 2: .* save the file as UTF-8"), (None, "file.* over the limit of 16 MB")],
)
def test_undecodable_and_oversized_files_are_refused_by_name(read, content, message):
    Path("file").write_bytes(content or b"1" * (MAX_FILE_BYTES + 1))
    with pytest.raises(InputError, match=f"(?i){message}"):
        read(Path("file"))


@pytest.mark.parametrize("damage", [lines(CHAT).encode().partition("点".encode()[1:])[0], bytes(100)])
def test_a_torn_character_or_a_run_of_zeros_costs_a_log_one_line(cli, damage):
    Path("log.jsonl").write_bytes(damage + b"\n" + (FIXTURES / "audit-log-1.jsonl").read_bytes())
    ran = cli("harvest", "log.jsonl")
    assert ("Picked 3 of 5 turns" in ran.stdout, "Skipped log.jsonl, line 1" in ran.stderr) == (True, True)


def test_rows_are_not_added_to_a_utf_16_file(cli):
    Path("log.jsonl").write_text(lines(CHAT), "utf-8")
    Path("rows.jsonl").write_bytes(before := lines(CHAT).encode("utf-16"))
    ran = cli("harvest", "log.jsonl", "--all", "--out", "rows.jsonl")
    assert ("rows.jsonl: is UTF-16" in ran.stderr, Path("rows.jsonl").read_bytes()) == (True, before)
