"""`score`: scores predictions that were made elsewhere, or a saved run again, with no model."""

from __future__ import annotations

import shutil
from dataclasses import replace
from pathlib import Path

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.agents.scripted import ScriptedAgent
from tooltalk_sim.datasets.folder import EVERY_SUBSET
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.predictions import Prediction, read_predictions
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import read_json_lines
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.play.turn import DEFAULT_MAX_CALLS
from tooltalk_sim.runner.data import OVERLAYS, Selection, load_data
from tooltalk_sim.runner.grading import Grading, grade
from tooltalk_sim.runner.running import Destination, Finished, Observer, play_and_grade, scripted
from tooltalk_sim.runs.entries import Attempt, AttemptId, Reply
from tooltalk_sim.runs.folder import JOURNAL, JUDGEMENTS, ROWS, RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.runs.traffic import Prices
from tooltalk_sim.tooltalk.outputs import read_outputs

_UNCAPPED = 10_000


def kind_of(source: Path) -> str:
    return "decisions" if (source / ROWS).exists() else "conversations"


def score(
    source: Path, selection: Selection, grading: Grading, destination: Destination, observer: Observer
) -> Finished:
    if (run := RunFolder(source)).is_run:
        return _score_again(run, selection, grading, destination, observer)
    data = load_data(replace(selection, subset=EVERY_SUBSET))
    indexes = {name: [turn.index for turn in loaded.conversation.turns] for name, loaded in data.conversations.items()}
    documents = read_outputs(source) if source.is_dir() else read_json_lines(source)
    predictions = {prediction.id: prediction for prediction in read_predictions(documents, indexes, source)}
    snapshot = data.snapshot(
        [Attempt(id=p.id, conversation=p.conversation, trial=p.trial) for p in predictions.values()]
    )
    settings = {
        "model": source.resolve().stem,
        "subset": EVERY_SUBSET,
        "predictions": digest([_fingerprint(prediction) for prediction in predictions.values()]),
        **grading.settings(snapshot),
    }

    def answer(attempt: AttemptId, index: int) -> Reply:
        turn = predictions[attempt].turns[index]
        if turn.error:
            raise UnmeasuredError("not_played", turn.error)
        return Reply(text=turn.reply, calls=turn.made(), in_sequence=True)

    player = scripted(ScriptedAgent(answer), _UNCAPPED if grading.scoring == "paper" else DEFAULT_MAX_CALLS)
    with destination.claimed("score", settings, selection.paths() | {"source": str(source)}, snapshot) as folder:
        return play_and_grade(folder, data, player, grading, observer)


def _fingerprint(prediction: Prediction) -> str:
    return digest([prediction.id, prediction.conversation, [t.model_dump() for t in prediction.turns.values()]])


def _score_again(
    run: RunFolder, selection: Selection, grading: Grading, destination: Destination, observer: Observer
) -> Finished:
    manifest = run.manifest
    if destination.out and destination.out.resolve() == run.path.resolve():
        raise InputError(f"{run.path}: scoring a run again writes a new folder. Choose another --out.")
    if run.snapshot.rows and (selection.dataset or grading != Grading()):
        raise InputError(f"{run.path}: a run of `decide` is scored in one way only. Drop the other flags.")
    overlaid = {key: manifest.settings[key] for key in ("tools", *OVERLAYS) if key in manifest.settings}
    snapshot = _with_references(run.snapshot, replace(selection, **overlaid)) if selection.dataset else run.snapshot
    origin = digest([manifest.created, manifest.settings, str(run.path.resolve())])
    settings = manifest.settings | grading.settings(snapshot) | {"scored_again_from": origin}
    if manifest.settings.get("mode") == "live" and grading.scoring == "paper":
        raise InputError(f"{run.path}: is a live run, and --scoring paper goes turn by turn. Drop it.")
    if grading.prices is None and (prices := manifest.conditions.get("prices")):
        grading = replace(grading, prices=Prices(**prices))
    with destination.claimed("score", settings, manifest.conditions | {"source": str(run.path)}, snapshot) as folder:
        for name in (JOURNAL, ROWS, JUDGEMENTS):
            if (run.path / name).exists() and (name != JUDGEMENTS or not (folder.path / name).exists()):
                with (run.path / name).open("rb") as original, folder.writing(name) as copy:
                    shutil.copyfileobj(original, copy)
        with folder.writable_journal() as journal:
            if snapshot.rows:
                from tooltalk_sim.runner.decide import grade_rows

                return grade_rows(folder, journal, grading.prices)
            return Finished(folder, grade(folder, journal, grading, observer.say))


def _with_references(snapshot: Snapshot, selection: Selection) -> Snapshot:
    """Take the references from today's files, so long as the model would have been shown the same."""
    data = load_data(replace(selection, subset=EVERY_SUBSET, conversation=list(snapshot.conversations)))
    conversations = {}
    for name, played in snapshot.conversations.items():
        conversations[name] = data.conversations[name].conversation.replace(tools=played.tools)
        if _shown(conversations[name]) != _shown(played) or data.world != snapshot.world:
            raise InputError(
                f"{selection.dataset}: the dialogue or the world of '{name}' is not what this run was played on. "
                "Evaluate again, or drop --dataset."
            )
    return snapshot.replace(conversations=conversations)


def _shown(conversation: Conversation) -> Json:
    turns = conversation.turns
    return {
        "setting": conversation.model_dump(mode="json", include={"user", "role", "now", "location", "world"}),
        "user": [(turn.index, turn.user, turn.now, turn.faults) for turn in turns],
        "history": [(turn.reply, [(call.arguments, call.shown()) for call in turn.history]) for turn in turns[:-1]],
    }
