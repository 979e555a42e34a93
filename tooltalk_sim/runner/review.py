"""`review`: checks recorded dialogues that have no reference, with no model."""

from collections.abc import Sequence
from datetime import datetime

from tooltalk_sim.datasets.folder import read_world
from tooltalk_sim.datasets.rules import Rules
from tooltalk_sim.datasets.shared_rules import SharedRules
from tooltalk_sim.datasets.world_file import DatasetWorld, build_world
from tooltalk_sim.errors import InputError
from tooltalk_sim.runner.data import recorded_paths
from tooltalk_sim.runner.logged_tools import LoggedTools, Offer, checked
from tooltalk_sim.runner.recording import UniqueIds, entries_of, head_of, recording
from tooltalk_sim.runner.running import Finished, Observer, claimed
from tooltalk_sim.runner.scoring_setup import recorded_scoring
from tooltalk_sim.runs.entries import Attempt, PlayedTurn
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.runs.secrets import secrets_of, without_secrets
from tooltalk_sim.scoring import task
from tooltalk_sim.scoring.modes import MODES
from tooltalk_sim.scoring.results import TurnResult
from tooltalk_sim.scoring.scorer import StrictScorer
from tooltalk_sim.settings.commands import ReviewSettings
from tooltalk_sim.settings.groups import DataSource, ScoringSettings
from tooltalk_sim.traces.dialogue import Dialogue
from tooltalk_sim.traces.logs import read_logs
from tooltalk_sim.world.plugins import load_toolbox


class Reviewer:
    """Holds what a world says of the logged tools. Without one, the logs alone say it."""

    def __init__(self, world: DatasetWorld | None) -> None:
        shared, offered = (world.rules, world.toolbox.names_in(world.plugins)) if world else (SharedRules(), [])
        dispatcher = world.dispatcher(world.state, offered, datetime.now(), "admin") if world else None
        self.tools = LoggedTools(dispatcher, to_guess=world.assumed_actions if world else ())
        self.rules, self.checks = Rules(forbid=shared.forbid, private=shared.private), shared.checks

    def prepared(self, logged: Dialogue) -> tuple[Dialogue, Offer]:
        """Secrets go last, since a masked argument may no longer fit its schema."""
        offer = self.tools.of(logged)
        return without_secrets(checked(logged, offer), secrets_of(logged, offer.specs)), offer

    def verdicts(self, prepared: Dialogue, offer: Offer) -> Sequence[TurnResult]:
        """What a run of `review` would find in each turn."""
        played = [PlayedTurn.of(entries_of("", 0, [turn])) for turn in prepared.turns]
        logged = task.of_log(head_of(prepared), offer.specs, self.rules, self.checks)
        return StrictScorer(MODES["review"].checks)(Attempt(id="", conversation="", trial=1), logged, played).turns


def review(settings: ReviewSettings, observer: Observer) -> Finished:
    if not settings.logs:
        raise InputError("Name a log to review, or a folder of logs.")
    if settings.out and any(settings.out.resolve().is_relative_to(log.resolve()) for log in settings.logs):
        raise InputError(f"{settings.out}: is in a folder of logs, and would be read as one. Choose another --out.")
    reviewer, ids, scoring = Reviewer(_world(settings)), UniqueIds(), ScoringSettings()
    with recording() as recorder:
        with read_logs(settings.logs) as logs:
            for dialogue, offer in map(reviewer.prepared, logs.dialogues):
                name = ids.take(dialogue.id, "dialogue")
                entries = [e for n, turn in enumerate(dialogue.turns) for e in entries_of(name, 2 * n + 1, [turn])]
                recorder.add(Attempt(id=name, conversation=name, trial=1), head_of(dialogue, offer.keys), entries)
        specs = reviewer.tools.by_key
        facts = recorder.facts(logs.unread)
        snapshot = Snapshot(
            tools={spec.name: spec for spec in specs.values()},
            world={},
            conversations={},
            attempts=tuple(recorder.attempts),
            logs=facts.replace(tools=specs, rules=reviewer.rules, checks=reviewer.checks),
        )
        label = settings.logs[0].resolve().stem
        recorded = {"model": label, "subset": "review", "mode": "review", **recorded_scoring(scoring, snapshot)}
        conditions = recorded_paths(settings) | {"logs": list(map(str, settings.logs))}
        with claimed(settings, "review", recorded, conditions, snapshot) as folder:
            return recorder.graded(folder, scoring, observer)


def _world(settings: DataSource) -> DatasetWorld | None:
    if not settings.dataset:
        return build_world([], load_toolbox(settings)) if settings.plugins else None
    if not settings.dataset.exists():
        raise InputError(f"{settings.dataset}: does not exist. Check the path.")
    return read_world(settings.dataset, load_toolbox(settings))
