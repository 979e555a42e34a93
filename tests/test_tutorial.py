"""Runs the tutorial's commands, against a model that reads the tools' descriptions."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fake_endpoint import calls, says

TUTORIAL = Path(__file__).parents[1] / "docs/tutorial.md"


def shop_assistant(request):
    if "bike" in request.asked:
        return says("It is a cargo bike.") if request.step else calls("get_bike", {"bike_id": "B-1"})
    if request.step:
        found = json.loads(request.messages[-1]["content"])
        return says(f"We have {found[0]['in_stock']}." if isinstance(found, list) and found else "None, sorry.")
    if request.asked.startswith("Reserve"):
        return calls("ReserveItem", {"item_id": "it-17", "quantity": 2})
    wanted = re.search("lamp|office chairs|chair", request.asked)[0]
    return calls("find_items", {"name": wanted.split()[-1].rstrip("s") if "singular" in str(request.body) else wanted})


def copy_back_end():
    shutil.copytree(
        TUTORIAL.parents[1] / "examples/bikes", ".", ignore=shutil.ignore_patterns("evals"), dirs_exist_ok=True
    )


@pytest.mark.slow
def test_the_tutorial_works_as_written(endpoint):
    Path("model.toml").write_text(f'model = "m"\nbase-url = "{endpoint(shop_assistant).url}"')
    copy_back_end()
    commands = re.findall(r"```sh\n(.*?)```", TUTORIAL.read_text(), re.DOTALL)
    loaded = f'pip() {{ :; }}\ntooltalk-sim() {{ "{sys.executable}" -m tooltalk_sim "$@"; }}\n{"".join(commands)}'
    done = subprocess.run(["bash", "-ec", loaded], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    [draft] = Path("drafts").glob("*.yaml")
    assert all(words in draft.read_text() for words in ("unreviewed: true", "There are two.", "office chairs"))
    assert re.search(r"Fixed \(1\).*office-chairs +0/3 → 3/3", done.stdout, re.DOTALL)
    assert "Gate met" in done.stderr
