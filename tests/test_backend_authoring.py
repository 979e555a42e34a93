"""`init` and `chat` write a back end's first dataset and conversations."""

import io
import json
import shutil
from pathlib import Path

import pytest
from backend_datasets import EXAMPLES, RENT, bikes
from fake_endpoint import calls, in_order, says

from tooltalk_sim.authoring.init.guessing import guessed_backend
from tooltalk_sim.settings.commands import InitSettings

pytestmark = pytest.mark.usefixtures("nothing_is_left_behind")
slow = pytest.mark.slow


@slow
@pytest.mark.parametrize("source", ["bikes.py", "bikes_mcp.py", "bikes_api.py"])
def test_init_writes_a_dataset_that_runs(cli, monkeypatch, source):
    shutil.copytree(EXAMPLES / "bikes", "bikes", ignore=shutil.ignore_patterns("evals"))
    monkeypatch.chdir("bikes")
    assert "Confirm at line" in cli("init", source).stdout
    assert all(text in Path("evals/world.yaml").read_text() for text in ("env: BIKES_DB", "reason: text"))
    assert "says: [cargo]" in Path("evals/first.yaml").read_text()
    assert cli("evaluate", "--dataset", "evals", "--model", "reference").summary["success_rate"] == 1
    assert "already there" in cli("init", source).stderr


def test_init_knows_a_server_whose_import_is_indented():
    Path("server.py").write_text("try:\n    from mcp.server import FastMCP\nexcept ImportError:\n    pass\n")
    assert guessed_backend(InitSettings(source="server.py"))[0] == {"mcp": "python server.py"}


@slow
def test_a_chat_on_a_sandbox_is_saved_as_a_conversation(cli, endpoint, monkeypatch):
    def answer(request):
        if request.step or request.asked.startswith("Rent"):
            return says("Done.") if request.step else calls(*RENT)
        rental = json.loads(next(m for m in request.messages if m["role"] == "tool")["content"])
        return calls("cancel_rental", {"rental_id": rental["id"], "reason": "rain"})

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"/save\nRent B-1.\nCancel: rain.\n/save rain\n")))
    ran = cli("chat", "--dataset", dataset := bikes(), "--model", "m", "--base-url", endpoint(answer).url)
    assert ("nothing to save" in ran.stderr, "issues: rent_" in Path(dataset, "rain.yaml").read_text()) == (True, True)
    command = ("evaluate", "--dataset", dataset, "--conversation", "rain", "--model", "m", "--base-url")
    assert cli(*command, endpoint(answer).url).summary["success_rate"] == 1
    assert cli(*command, endpoint(in_order()).url, out="idle").summary["success_rate"] == 0
