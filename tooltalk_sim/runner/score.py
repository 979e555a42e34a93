"""`score`: scores predictions that were made elsewhere, or a saved run again, with no model."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.agents.scripted import ScriptedAgent
from tooltalk_sim.datasets.folder import built_in_folder, subset_holding
from tooltalk_sim.datasets.generated import usual_max_calls
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.datasets.predictions import Prediction, read_predictions
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import Document, read_json_lines
from tooltalk_sim.jsontext import Json, as_object, digest
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import OVERLAYS, load_data, recorded_paths
from tooltalk_sim.runner.grading import grade
from tooltalk_sim.runner.players import jobs_of
from tooltalk_sim.runner.running import Finished, Observer, claimed, play_and_grade, scripted
from tooltalk_sim.runner.score_logs import score_logs
from tooltalk_sim.runner.scoring_setup import recorded_scoring
from tooltalk_sim.runs.entries import Attempt, AttemptId, Reply
from tooltalk_sim.runs.folder import DIALOGUES, JOURNAL, JUDGEMENTS, ROWS, RunFolder
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.settings.commands import ScoreSettings
from tooltalk_sim.settings.groups import EVERY_SUBSET, Selection
from tooltalk_sim.tooltalk.outputs import read_outputs
from tooltalk_sim.traces.message_log import MessageLogFormat
from tooltalk_sim.tree import entry

_UNCAPPED = 10_000


def score(settings: ScoreSettings, observer: Observer) -> Finished:
    source = settings.source
    if (run := RunFolder(source)).is_run:
        return _score_again(run, settings, observer)
    if source.is_file() and _holds_dialogues(source):
        return score_logs(settings, observer)
    return score_documents(
        list(read_outputs(source) if source.is_dir() else read_json_lines(source)), settings, observer
    )


def score_documents(documents: Sequence[Document], settings: ScoreSettings, observer: Observer) -> Finished:
    source = settings.source
    names = [str(entry(document.data, "conversation")) for document in documents]
    subset = subset_holding(settings.dataset or built_in_folder(), EVERY_SUBSET, names)
    data = load_data(settings.replace(subset=subset), names)
    indexes = {name: [turn.index for turn in loaded.conversation.turns] for name, loaded in data.conversations.items()}
    predictions = {prediction.id: prediction for prediction in read_predictions(documents, indexes, source)}
    snapshot = data.snapshot(
        [Attempt(id=p.id, conversation=p.conversation, trial=p.trial) for p in predictions.values()]
    )
    recorded = {
        "model": source.resolve().stem,
        "subset": subset,
        "predictions": digest([_fingerprint(prediction) for prediction in predictions.values()]),
        **({"max_calls": settings.max_calls} if settings.max_calls else {}),
        **recorded_scoring(settings, snapshot),
    }

    def answer(attempt: AttemptId, index: int) -> Reply:
        turn = predictions[attempt].turns[index]
        if turn.error:
            raise UnmeasuredError("not_played", turn.error)
        return Reply(text=turn.reply, calls=turn.made(), in_sequence=True)

    usual_cap = _UNCAPPED if settings.scoring == "paper" else usual_max_calls(snapshot.conversations.values())
    opened = scripted(ScriptedAgent(answer), settings.max_calls or usual_cap)
    with claimed(settings, "score", recorded, recorded_paths(settings) | {"source": str(source)}, snapshot) as folder:
        return play_and_grade(
            folder, jobs_of(data, Prompting()), opened, settings, observer, recheck=data.has_own_tools
        )


def _holds_dialogues(source: Path) -> bool:
    """By its first line, which in a file of predictions has `turns`."""
    first = next((as_object(document.data) for document in read_json_lines(source)), {})
    return "turns" not in map(str.casefold, first) and MessageLogFormat().recognises(first)


def _fingerprint(prediction: Prediction) -> str:
    return digest([prediction.id, prediction.conversation, [t.model_dump() for t in prediction.turns.values()]])


def _score_again(run: RunFolder, settings: ScoreSettings, observer: Observer) -> Finished:
    manifest = run.manifest
    if settings.out and settings.out.resolve() == run.path.resolve():
        raise InputError(f"{run.path}: scoring a run again writes a new folder. Choose another --out.")
    if settings.max_calls:
        raise InputError(f"{run.path}: was played with its own cap on calls. Drop --max-calls, or evaluate again.")
    if not run.snapshot.conversations and (settings.dataset or settings.judge_model or settings.scores_as_published):
        command = "decide" if run.snapshot.rows else "review"
        raise InputError(f"{run.path}: a run of `{command}` is scored in one way only. Drop the other flags.")
    overlaid = {key: manifest.settings[key] for key in ("tools", *OVERLAYS) if key in manifest.settings}
    snapshot = _with_references(run.snapshot, settings.replace(**overlaid)) if settings.dataset else run.snapshot
    origin = digest([manifest.created, manifest.settings, str(run.path.resolve())])
    recorded = manifest.settings | recorded_scoring(settings, snapshot) | {"scored_again_from": origin}
    if manifest.settings.get("mode") in ("live", "recorded") and settings.scoring == "paper":
        raise InputError(f"{run.path}: is a live run, and --scoring paper goes turn by turn. Drop it.")
    with claimed(settings, "score", recorded, manifest.conditions | {"source": str(run.path)}, snapshot) as folder:
        for name in (JOURNAL, ROWS, DIALOGUES, JUDGEMENTS):
            if (run.path / name).exists() and (name != JUDGEMENTS or not (folder.path / name).exists()):
                with (run.path / name).open("rb") as original, folder.writing(name) as copy:
                    shutil.copyfileobj(original, copy)
        with folder.writable_journal() as journal:
            return Finished(folder, grade(folder, journal, settings, observer.say))


def _with_references(snapshot: Snapshot, selection: Selection) -> Snapshot:
    """Take the references from today's files, so long as the model would have been shown the same."""
    data = load_data(selection.replace(subset=EVERY_SUBSET, conversation=list(snapshot.conversations)))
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
        "setting": conversation.model_dump(
            mode="json", include={"user", "role", "now", "location", "language", "world"}
        ),
        "user": [(turn.index, turn.user, turn.now, turn.faults) for turn in turns],
        "history": [(turn.reply, [(call.arguments, call.shown()) for call in turn.history]) for turn in turns[:-1]],
    }
