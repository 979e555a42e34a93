"""Checks and records how a run will be scored. It loads no scorer, so that the first request need not wait for one."""

import hashlib
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from tooltalk_sim.agents.models import Model
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.scoring.statistics import Cluster
from tooltalk_sim.scoring.text.entailment import entailment_model
from tooltalk_sim.settings.groups import ScoringSettings
from tooltalk_sim.tooltalk.similarity import require_paper_extra

_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(rb"\n *from tooltalk_sim\.?([\w.]*) import ([\w, ]*)")


def recorded_scoring(settings: ScoringSettings, snapshot: Snapshot) -> Json:
    """What decides the verdicts. This also refuses a way of scoring that cannot work."""
    judge = _recorded_judge(settings)
    if settings.scoring == "paper":
        if settings.judge_model:
            raise InputError("--scoring paper has its own judge of text. Drop it, or --judge-model.")
        if not all(conversation.published for conversation in snapshot.conversations.values()):
            raise InputError("--scoring paper is for data in ToolTalk's format. Give --dataset, or drop it.")
        require_paper_extra()
    replayed(settings)
    return {"scoring": settings.scoring, "as_published": settings.scores_as_published, **judge}


def _recorded_judge(settings: ScoringSettings) -> Json:
    """This also refuses a judge that cannot work."""
    if entailment_model(settings.judge_model):
        if settings.judge_base_url or settings.judge_api:
            raise InputError("--judge-model nli runs on this machine. Drop --judge-base-url and --judge-api.")
        return {"judge_model": settings.judge_model, "judge_base_url": None}
    its = model.recorded() if (model := Model.second("judge", settings)) else {}
    api = model.recorded_api("judge") if model else {}
    return {"judge_model": its.get("model"), "judge_base_url": its.get("base_url"), **api}


def replayed(settings: ScoringSettings) -> dict[str, Cluster] | None:
    """The passes and the measured attempts of the run that `--against` names, by source conversation."""
    if (path := getattr(settings, "against", None)) is None:
        return None
    from tooltalk_sim.report.saved import SavedRun
    from tooltalk_sim.scoring.modes import MODES

    if (saved := SavedRun(RunFolder(path))).mode is not MODES["replay"]:
        raise InputError(f"{path}: is not a replayed run of conversations. Give --against one that is.")
    outcomes = defaultdict(list)
    for result in saved.results():
        if result.success is not None:
            outcomes[saved.task(result.conversation).source or result.conversation].append(result.success)
    return {name: (sum(passes), len(passes)) for name, passes in outcomes.items()}


def scorer_sources() -> dict[Path, bytes]:
    """The scorers' code, and all of ours that it imports, however indirectly."""
    waiting = [*_PACKAGE.glob("scoring/**/*.py"), _PACKAGE / "tooltalk/paper.py", _PACKAGE / "tooltalk/similarity.py"]
    sources: dict[Path, bytes] = {}
    while waiting:
        if (file := waiting.pop()) not in sources and file.is_file():
            sources[file] = file.read_bytes()
            for module, names in set(_IMPORT.findall(sources[file])):
                place = _PACKAGE.joinpath(*module.decode().split("."))
                inside = (place / f"{name}.py" for name in names.decode().split(", ")) if place.is_dir() else ()
                waiting += [place.with_suffix(".py"), *inside]
    return sources


@cache
def scorer_hash() -> str:
    """Once for a process, which keeps the code that it has loaded."""
    return hashlib.sha256(b"".join(source for _, source in sorted(scorer_sources().items()))).hexdigest()[:16]
