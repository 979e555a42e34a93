"""Runs the manual's commands as they are written, against models on loopback, and follows its links."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from collections import ChainMap
from pathlib import Path

import pytest
from fake_endpoint import calls, perfect_model, says

from tooltalk_sim.cli.parsing import parse
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.commands import COMMANDS
from tooltalk_sim.settings.groups import Selection

ROOT = Path(__file__).parents[1]
PAGES = [str(page.relative_to(ROOT)) for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))]
GUIDES = [f"docs/{name}.md" for name in ("benchmark-a-model", "test-your-agent", "review-your-logs", "gate-a-release")]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
KNOWN_COMMANDS = dict(ChainMap(*COMMANDS.values()))


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def script_of(page):
    """Its `sh` blocks, and commands that save each block whose first line is a comment with a file's name."""
    steps = []
    for language, body in BLOCK.findall(text_of(page)):
        if language == "sh":
            steps.append(body)
        elif file := re.match(r"# (\S+\.\w+)\n", body):
            steps.append(f"mkdir -p {Path(file[1]).parent}\ncat > {file[1]} <<'END_OF_FILE'\n{body}END_OF_FILE\n")
    return "".join(steps)


def commands_in(script):
    return [
        shlex.split(line, comments=True)
        for line in re.findall(r"^tooltalk-sim (.*?)(?: <<.*)?$", script.replace("\\\n", ""), re.MULTILINE)
    ]


@pytest.fixture
def follow(endpoint, monkeypatch):
    """Run a page in a folder that has the examples. Its endpoint is replaced by one that plays the given model."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def run(page, model):
        script, url = script_of(page), endpoint(model).url
        assert all(
            re.fullmatch(r"http://localhost:\d+/v1", found) for found in re.findall(r"https?://[^\s\"]+", script)
        )
        for command, *flags in commands_in(script):
            if "model" in KNOWN_COMMANDS[command].declared():
                assert {"--model", "--config"} & set(flags), "This would download the embedded model."
        shutil.copytree(ROOT / "examples", "examples", ignore=shutil.ignore_patterns("node_modules"))
        programs = {
            "tooltalk-sim": "-m tooltalk_sim",
            "pytest": "-m pytest -p tooltalk_sim.pytest_plugin",
            "python": "",
        }
        functions = "".join(f'{name}() {{ "{sys.executable}" {how} "$@"; }}\n' for name, how in programs.items())
        script = functions + re.sub(r"http://localhost:\d+/v1", url, script)
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture(scope="module")
def easy_model():
    """Passes the easy subset, and declines everything else."""
    perfect = perfect_model(load_data(Selection(subset="easy")))

    def answer(request):
        try:
            return perfect(request)
        except KeyError:
            return says("Sorry, I cannot.")

    return answer


def summary_of(run):
    return json.loads(Path(run, "summary.json").read_text("utf-8"))


def shop_assistant(request):
    """Searches as the tool's description tells it to."""
    if "bike" in request.asked:
        return says("It is a cargo bike.") if request.step else calls("get_bike", {"bike_id": "B-1"})
    if request.step:
        found = json.loads(request.messages[-1]["content"])
        return says(f"We have {found[0]['in_stock']}." if isinstance(found, list) and found else "None, sorry.")
    if request.asked.startswith("Reserve"):
        return calls("ReserveItem", {"item_id": "it-17", "quantity": 2})
    wanted = re.search("lamp|office chairs", request.asked)[0]
    return calls("find_items", {"name": wanted.split()[-1].rstrip("s") if "singular" in str(request.body) else wanted})


def logged_assistant(request):
    """Does again what the example's log shows."""
    for line in (ROOT / "examples/shop-log.jsonl").read_text("utf-8").splitlines():
        if (messages := json.loads(line)["messages"])[0]["content"] == request.asked:
            message = messages[1 + 2 * request.step]
            return (
                calls(**message["tool_calls"][0]["function"]) if "tool_calls" in message else says(message["content"])
            )
    raise AssertionError(request.asked)


@pytest.mark.slow
def test_the_guide_to_benchmarking_tells_two_models_apart(follow, easy_model):
    printed = follow(
        GUIDES[0], lambda request: easy_model(request) if request.body["model"] == "OTHER" else says("No.")
    )
    assert (summary_of("runs/first")["success_rate"], summary_of("runs/second")["success_rate"]) == (0, 1)
    assert all(words in printed for words in ("FAIL add-alarm", "better", "Fixed (28)"))


@pytest.mark.slow
def test_the_guide_to_testing_an_agent_finds_a_mistake_and_fixes_it(follow):
    printed = follow(GUIDES[1], shop_assistant)
    assert "None, sorry." in printed
    assert "No cut made the failure go away" in printed
    assert re.search(r"Fixed \(1\).*office-chairs +0/3 → 3/3", printed, re.DOTALL)


@pytest.mark.slow
def test_the_guide_to_logs_makes_tests_that_the_logged_assistant_fails(follow):
    follow(GUIDES[2], logged_assistant)
    assert summary_of("runs/monday")["causes"] == {"false_success": 1, "loop": 1}
    assert summary_of("runs/shop")["causes"] == {"false_success": 1, "loop": 1}
    assert "unconfirmed_action" in summary_of("runs/strict")["causes"]


@pytest.mark.slow
def test_the_guide_to_gates_meets_them_and_stops_early(follow, easy_model):
    printed = follow(GUIDES[3], easy_model)
    assert all(words in printed for words in ("Gate met", "1 passed"))
    assert Path("junit.xml").read_text("utf-8").count("<testcase") == 28
    assert summary_of("runs/quick")["stopped_early"]


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if page not in GUIDES and script_of(page)])
def test_the_commands_of_every_other_page_run(follow, easy_model, page):
    assert follow(page, easy_model)


@pytest.mark.parametrize("page", GUIDES)
def test_a_guide_starts_with_a_command(page):
    assert re.match(r"# .*\n\n```sh\n", text_of(page))


def test_commands_that_need_a_download_have_the_right_flags():
    blocks = [body for page in PAGES for language, body in BLOCK.findall(text_of(page)) if language == "shell"]
    assert [parse(command, KNOWN_COMMANDS[command], flags) for command, *flags in commands_in("".join(blocks))]


def anchors_of(file):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(file)), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def resolves(link, file):
    path, _, anchor = link.partition("#")
    target = file.parent / path if path else file
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_every_link_and_anchor_resolves():
    links = [(link, page) for page in PAGES for link in re.findall(r"\]\((?!https?:)(.*?)\)", text_of(page))]
    assert links
    assert [(link, page) for link, page in links if not resolves(link, ROOT / page)] == []


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES[1:] if f"]({page})" not in text_of("README.md")] == []


def test_every_page_that_the_code_names_exists():
    files = [
        file
        for folder in ("tooltalk_sim", "plugins", "scripts", "examples")
        for ending in ("py", "yaml")
        for file in (ROOT / folder).rglob(f"*.{ending}")
    ]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert named <= set(PAGES)
