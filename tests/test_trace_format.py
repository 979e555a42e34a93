"""A log format that is added from outside the package."""

import json
from pathlib import Path

import pytest
from seams.toy_trace_format import TicketFormat

from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.traces import logs

HELLO = {"asked": "Hello. My password is hunter2", "told": "Hello."}
TRIES = [["AddAlarm", {"time": "7am"}, "Not a time."], ["AddAlarm", '{"time": "07:00:00"}', None]]
WAKE = {"asked": "Wake me at seven.", "ran": TRIES, "told": "It is set."}
TICKETS = [{"ticket": 7, "exchanges": [HELLO]}, {"ticket": 7, "exchanges": [HELLO, WAKE]}]


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setattr(logs, "TRACE_FORMATS", [*logs.TRACE_FORMATS, TicketFormat()])


def log(*records):
    Path("log.jsonl").write_text("\n".join(map(json.dumps, records)))
    return "log.jsonl"


@pytest.mark.parametrize("records", [TICKETS, [TICKETS]], ids=["lines", "one list"])
def test_harvest_joins_picks_and_masks_its_turns(registered, cli, records):
    assert "Picked 1 of 2 turns: 1 ready." in cli("harvest", log(*records)).stdout
    [draft] = [read_yaml(path).data for path in Path("drafts").glob("*.yaml")]
    assert draft["tags"] == ["harvested", "failed-call", "retry", "schema"]
    assert [turn["user"] for turn in draft["turns"]] == ["Hello. My password is [hidden]", "Wake me at seven."]
    assert draft["turns"][1]["calls"] == [{"AddAlarm": {"time": "07:00:00"}}]


def test_it_shares_a_file_with_other_formats_and_with_a_damaged_record(registered, cli):
    ran = cli("harvest", log({"ticket": 8}, [{"role": "user", "content": "Hi."}], *TICKETS))
    assert ("Picked 1 of 3 turns" in ran.stdout, "line 1: exchanges is required" in ran.stderr) == (True, True)


def test_it_is_refused_until_it_is_registered(cli):
    ran = cli("harvest", log(*TICKETS))
    assert (ran.code, "line 1: is in no log format" in ran.stderr) == (2, True)
