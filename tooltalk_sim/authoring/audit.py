"""`audit`: measures the scorer on a dataset, by scoring attempts whose right verdict is known."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tooltalk_sim.agents.scripted import ScriptedAgent, answer_key
from tooltalk_sim.authoring.probes import SILENT, Probe, probes_of, reference_calls
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import load_data, recorded_paths, recorded_selection
from tooltalk_sim.runner.players import jobs_of
from tooltalk_sim.runner.running import Finished, Observer, claimed, play_and_grade, scripted
from tooltalk_sim.runner.scoring_setup import recorded_scoring
from tooltalk_sim.runs.entries import Attempt, AttemptId, Reply
from tooltalk_sim.runs.folder import AUDIT
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.settings.commands import AuditSettings


def audit(settings: AuditSettings, observer: Observer) -> tuple[Finished, Json]:
    """The probes are stored as an ordinary run, so that `inspect` can show any of them."""
    data = load_data(settings)
    conversations = data.snapshot(data.attempts(1)).as_scored(as_published=settings.scores_as_published)
    probes: dict[AttemptId, Probe] = {}
    attempts, seen = [], reference_calls(conversations.values())
    for name, conversation in conversations.items():
        loaded = replace(data.conversations[name], conversation=conversation)
        for trial, probe in enumerate(probes_of(loaded, seen, settings.seed), 1):
            attempts.append(Attempt(id=f"{name}#{trial}-{probe.kind}", conversation=name, trial=trial))
            probes[attempts[-1].id] = probe
    keys = {(name, turn.index): answer_key(turn) for name, c in conversations.items() for turn in c.turns}

    def answer(attempt: AttemptId, index: int) -> Reply:
        return probes[attempt].mutant.get(index) or keys[probes[attempt].conversation, index]

    snapshot = data.snapshot(attempts)
    recorded = {"model": "audit", **recorded_selection(settings), "audit_seed": settings.seed}
    recorded |= recorded_scoring(settings, snapshot)
    with claimed(settings, "audit", recorded, recorded_paths(settings), snapshot) as folder:
        finished = play_and_grade(
            folder, jobs_of(data, Prompting()), scripted(ScriptedAgent(answer)), settings, observer
        )
        findings = _findings(probes, folder.results(Result))
        with folder.writing(AUDIT) as file:
            file.write(json.dumps(findings, indent=2).encode() + b"\n")
    return finished, findings


def _findings(probes: Mapping[AttemptId, Probe], results: Iterator[Result]) -> Json:
    kinds: dict[str, Json] = defaultdict(lambda: {"probes": 0, "errors": 0})
    errors: dict[bool, list[Json]] = {True: [], False: []}
    for result in results:
        if result.success is None:
            continue
        probe = probes[result.id]
        kinds[probe.kind]["should_pass"] = probe.should_pass
        kinds[probe.kind]["probes"] += 1
        if (reason := probe.misjudged(result)) is not None:
            kinds[probe.kind]["errors"] += 1
            error = {"id": result.id, "conversation": probe.conversation, "kind": probe.kind, "reason": reason or None}
            errors[probe.should_pass].append(error)

    def rate(chosen: list[Json]) -> Json:
        wrong, total = (sum(kind[key] for kind in chosen) for key in ("errors", "probes"))
        return {"errors": wrong, "probes": total, "rate": wrong / total if total else None}

    return {
        "false_accepts": rate([kind for name, kind in kinds.items() if not kind["should_pass"] and name != SILENT]),
        "false_rejects": rate([kind for kind in kinds.values() if kind["should_pass"]]),
        "silent_passes": rate([kind for name, kind in kinds.items() if name == SILENT]),
        "by_kind": dict(sorted(kinds.items())),
        "too_loose": errors[False],
        "too_strict": errors[True],
    }
