"""The requests in the journal, read back from the data in report.html."""

import asyncio
import json
import pickle
from contextlib import aclosing, closing
from time import sleep

import pytest
from conftest import FIXTURES
from fake_endpoint import in_order, perfect_model, refuses, says
from pages import unpacked

from tooltalk_sim.agents.providers.endpoint import EndpointAgent
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.play.jobs import Players, TurnJob
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runs.journal import Journal, TurnLog
from tooltalk_sim.settings.groups import Limits, RequestSettings

ALARM = ("--conversation", "alarm")


def exchanges(page):
    """Each request with its reply."""
    found = []
    for batch in unpacked(page, "attempts"):

        def value(ids, pieces=batch["pieces"]):
            return [*map(value, ids)] if isinstance(ids, list) else json.loads(pieces[str(ids)])

        for exchange in (e for attempt in batch["attempts"] for turn in attempt["turns"] for e in turn["exchanges"]):
            request = exchange["request"] and {key: value(ids) for key, ids in exchange["request"].items()}
            found.append((request, json.loads(exchange["reply"])))
    return found


def shown(ran):
    return sorted(json.dumps(request) for request, _ in exchanges(ran.folder / "report.html"))


def sent(server):
    return sorted(json.dumps(request.body) for request in server.requests)


@pytest.mark.parametrize("flags", [[], ["--mode", "live"], ["--history-ids", "kimi", "--extra-body", '{"stop": []}']])
def test_requests_are_shown_as_sent_and_their_pieces_stored_once(cli, endpoint, evaluate, office, flags):
    server = endpoint(perfect_model(office))
    ran = evaluate(server, "--trials", 2, *flags)
    assert shown(ran) == sent(server) == shown(cli("score", ran.folder, out="again"))
    lines = map(json.loads, (ran.folder / "journal.jsonl").read_bytes().splitlines())
    pieces = [json.dumps(line["value"]) for line in lines if "piece" in line]
    assert len(pieces) == len(set(pieces)) > 0


def test_forgetting_pieces_loses_no_request(endpoint, evaluate, office, monkeypatch):
    monkeypatch.setattr("tooltalk_sim.runs.journal._MOST_PIECES_REMEMBERED", 3)
    server = endpoint(perfect_model(office))
    assert shown(evaluate(server)) == sent(server)


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (lambda request: refuses(422, "No."), "HTTP 422"),
        (lambda request: refuses(401, "Who?"), "The run stopped"),
        (lambda request: sleep(2) or says("Late."), "The turn took over"),
    ],
)
def test_an_unanswered_request_is_shown_until_a_resume_replaces_it(endpoint, evaluate, answer, why):
    server = endpoint(answer)
    [(request, reply)] = exchanges(evaluate(server, *ALARM, "--turn-timeout", 1).folder / "report.html")
    assert (request, why in reply) == (server.requests[0].body, True)
    server.answer = in_order()
    [(request, reply)] = exchanges(evaluate(server, *ALARM).folder / "report.html")
    assert (request, reply["model"]) == (server.requests[1].body, "served-m")


def test_secrets_in_a_request_are_masked(endpoint, evaluate):
    key = 'made-up-"key"-for-this-test'
    body = {"api_key": "abc", "note": f"Use {key}."}
    ran = evaluate(endpoint(in_order()), *ALARM, "--header", f"api-key: {key}", "--extra-body", json.dumps(body))
    [(request, _)] = exchanges(ran.folder / "report.html")
    assert (request["api_key"], request["note"]) == ("[hidden]", "Use [hidden].")


def test_a_damaged_piece_costs_no_request_and_no_other_piece(endpoint, evaluate):
    server = endpoint(in_order())
    journal = evaluate(server, *ALARM).folder / "journal.jsonl"
    journal.write_bytes(b"\0\n" + journal.read_bytes().partition(b"\n")[2])
    [(request, _)] = exchanges(evaluate(server, *ALARM).folder / "report.html")
    assert [request] == [sent.body | {"model": "(damaged in the journal)"} for sent in server.requests]


def test_a_run_of_format_1_shows_its_replies(cli, tmp_path):
    assert cli("report", FIXTURES / "run-format-1", "--out", "old.html").code == 0
    assert {(request, "choices" in reply) for request, reply in exchanges(tmp_path / "old.html")} == {(None, True)}


def test_entries_that_are_appended_after_the_turn_hold_each_request_as_it_was(endpoint, office, tmp_path):
    """As a Ray worker's are."""
    server, entries = endpoint(perfect_model(office)), []
    loaded = office.conversations["alarm"]
    job = TurnJob(loaded, loaded.conversation.turns[0], Prompting())

    async def play():
        async with aclosing(EndpointAgent(RequestSettings(model="m"), Address(server.url), Limits())) as agent:
            await job.play(Players(TurnLoop(agent)), TurnLog("a", 1, entries.append))

    asyncio.run(play())
    with closing(Journal(tmp_path / "journal.jsonl", writable=True)) as journal:
        for entry in pickle.loads(pickle.dumps(entries)):
            journal.append(entry)
        recorded = [entry.request_pieces["messages"] for entry in journal.entries("a", 1) if entry.request_pieces]
        assert [[*map(journal.piece, ids)] for ids in recorded] == [request.messages for request in server.requests]
    assert len(recorded) == 2
