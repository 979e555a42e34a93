"""Each example agent, with its real framework, against an endpoint on loopback."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import OFFICE
from fake_endpoint import calls, perfect_model, refuses, says

import tooltalk_sim

pytestmark = pytest.mark.slow
EXAMPLES = Path(__file__).parents[1] / "examples"
FRAMEWORKS = ("pydantic_ai", "openai_agents", "langgraph")


@pytest.fixture
def node_agent():
    started, folder = [], EXAMPLES / "node_agent"

    def start():
        if not (shutil.which("node") and (folder / "node_modules").is_dir()):
            pytest.skip("needs Node.js, and `npm install` in examples/node_agent")
        environment = os.environ | {"PORT": "0"}
        started.append(subprocess.Popen(["node", folder / "server.js"], env=environment, stdout=subprocess.PIPE))
        return f"agent:{started[0].stdout.readline().decode().strip()}"

    yield start
    for process in started:
        process.kill()
        process.communicate()


def evaluate(agent, out, *flags):
    """In a process of its own, where `agents` is the SDK's package and not the module beside these tests."""
    command = [sys.executable, "-m", "tooltalk_sim", "evaluate", "--dataset", OFFICE, "--model", agent, "--out", out]
    ran = subprocess.run([*command, *flags], capture_output=True, text=True, check=False)
    assert ran.returncode in (0, 3), ran.stderr
    assert "Traceback" not in ran.stderr, ran.stderr
    return tooltalk_sim.Run(out)


def mistaken_model(request):
    if request.asked.startswith("Wake"):
        return calls("FindAlarms", {})
    if request.asked.startswith("Thanks"):
        return refuses(400, "Not today")
    mistake = ("NoSuchTool", {}) if request.asked.startswith("When") else ("ModifyEvent", '{"event_id": ')
    return says("Done.") if request.step else calls(*mistake)


@pytest.mark.parametrize("name", [*FRAMEWORKS, "node"])
def test_an_example_is_scored_and_costed(name, endpoint, office, monkeypatch, node_agent):
    def answer(request):
        response = model(request)
        if response.status == 200:
            response.body |= {"id": f"r{request.at}", "object": "chat.completion", "created": 1}
            response.body["usage"] |= {"total_tokens": 110, "prompt_tokens_details": {"cached_tokens": 40}}
            for call in response.body["choices"][0]["message"].get("tool_calls", ()):
                call["id"] = f"c{request.at}"
        return response

    model, server = perfect_model(office), endpoint(answer)
    variables = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "none", "AGENT_MODEL": "m"}
    variables |= {"OPENAI_AGENTS_DISABLE_TRACING": "true", "LANGSMITH_TRACING": "false"}
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    agent = f"python:{EXAMPLES}/{name}_agent.py:answer" if name in FRAMEWORKS else node_agent()

    run = evaluate(agent, "right", "--price", "1,2")
    assert (run.complete, run.success_rate, run.precision) == (True, 1, 1), run.summary["unmeasured"]
    assert "Design review" in str(next(r.messages for r in server.requests if r.asked == "Thanks a lot!"))
    assert run.summary["requests"] == len(server.requests) == 8
    assert [run.summary["tokens"][kind] for kind in ("prompt", "cached", "completion")] == [800, 320, 80]
    assert run.summary["cost"] == pytest.approx(960e-6)

    model = mistaken_model
    results = evaluate(agent, "wrong", "--max-calls", "12").results
    assert [[turn.success for turn in result.turns] for result in results] == [[False], [False, False, None]], results
    assert "call_cap" in {failure.cause for failure in results[0].failures}
