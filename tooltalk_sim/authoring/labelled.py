"""`audit --labelled`: measures a judge on attempts that are labelled as right or wrong."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pydantic import StrictBool

from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, OpenSection, read_json_lines
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.runner.running import Finished, Observer
from tooltalk_sim.runner.score import score_documents
from tooltalk_sim.runs.folder import AUDIT
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.settings.commands import AuditSettings, ScoreSettings

BUILT_IN = Path(__file__).parent / "labelled_set/attempts.jsonl"


class _Label(OpenSection):
    """What a labelled line has beyond a prediction."""

    should_pass: StrictBool
    area: str | None = None
    why: str | None = None
    untuned: StrictBool = False
    dataset: str | None = None
    """A folder, relative to the file, for a conversation that is not in the command's dataset."""


def audit_labelled(settings: AuditSettings, name: str, observer: Observer) -> tuple[list[Finished], Json]:
    """Each dataset's attempts are stored as an ordinary run, in a folder of its own under `out`."""
    file = BUILT_IN if name == "builtin" else Path(name)
    groups: dict[str | None, list[tuple[Document, _Label]]] = defaultdict(list)
    for document in read_json_lines(file):
        label = document.parse(_Label, document.data)
        groups[label.dataset].append((document, label))
    if not groups:
        raise InputError(f"{file}: holds no attempt. Write one on each line, with should_pass.")
    identity = digest([settings.judge_model, [document.data for lines in groups.values() for document, _ in lines]])
    out = settings.out or Path("runs", f"labelled-{identity[:6]}")
    runs, judged = [], []
    for dataset, lines in groups.items():
        own: Json = {"dataset": file.parent / dataset} if dataset else {}
        place: Json = {"source": file, "out": out / re.sub(r"\W+", "-", dataset or "main")}
        scoring = ScoreSettings(**settings.given(ScoreSettings) | own | place)
        runs.append(score_documents([document for document, _ in lines], scoring, observer))
        results = runs[-1].folder.results(Result)
        judged += [(label, result, runs[-1]) for (_, label), result in zip(lines, results, strict=True)]
    measured = [(label, result) for label, result, _ in judged if result.success is not None]
    untuned = [pair for pair in measured if pair[0].untuned]
    parts = {"tuned": [pair for pair in measured if not pair[0].untuned], "untuned": untuned}
    rates = {
        "file": str(out / AUDIT),
        "judge_model": settings.judge_model,
        "parts": {part: _by_area(some) for part, some in (parts if untuned else {"area": measured}).items() if some},
        "errors": [
            {"id": result.id, "run": str(run.folder.path), "should_pass": label.should_pass, "why": label.why}
            for label, result, run in judged
            if result.success not in (None, label.should_pass)
        ],
    }
    (out / AUDIT).write_text(json.dumps(rates, indent=2, ensure_ascii=False) + "\n", "utf-8")
    return runs, rates


def _by_area(judged: Sequence[tuple[_Label, Result]]) -> Json:
    def rate(area: str | None, should_pass: bool) -> Json:
        verdicts = [r.success for label, r in judged if area in (None, label.area) and label.should_pass == should_pass]
        errors = verdicts.count(not should_pass)
        return {"errors": errors, "attempts": len(verdicts), "rate": errors / len(verdicts) if verdicts else None}

    areas = [*sorted({label.area for label, _ in judged if label.area}), None]
    return {area or "all": {"false_accepts": rate(area, False), "false_rejects": rate(area, True)} for area in areas}
