"""`shrink`: cuts a failure to the fewest turns, tools, records and sentences of the prompt that still show it."""

from collections.abc import Sequence
from pathlib import Path

from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.authoring.shrink.case import Case
from tooltalk_sim.authoring.shrink.folder import ATTEMPTS, make_folder, remove_if_unused
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.run_settings import settings_of
from tooltalk_sim.authoring.shrink.shrinking import Shrinking
from tooltalk_sim.authoring.shrink.symptom import Target, targets_in
from tooltalk_sim.authoring.shrink.trials import Budget
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.errors import InputError
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runner.data import read_selection
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.settings.commands import EvaluateSettings, ShrinkSettings
from tooltalk_sim.world.plugins import load_toolbox


def shrink(given: ShrinkSettings, say: Say) -> Shrunk:
    run = RunFolder(given.run)
    settings = settings_of(run, given)
    results = SavedRun(run).named(given.name)
    played = run.snapshot.conversations[results[0].conversation]
    if not (targets := targets_in(results, played.tools)):
        outcome = "passed" if all(result.success for result in results) else "has no measured failure"
        raise InputError(
            f"{run.path}: '{given.name}' {outcome}, so there is nothing to shrink. `inspect` lists those that failed."
        )
    target, out = _chosen(targets, given, settings.mode), given.out or Path("shrunk", played.name)
    if not (given.turn or given.cause) and (others := _choices(targets, settings.mode)[1:]):
        say(f"This takes its most frequent failure. For another, give one of: {', '.join(others)}.")
    if settings.mode == "replay":  # `--stress` shows a turn the clean history of the others.
        turns = (turn if n == target.turn else turn.replace(faults=()) for n, turn in enumerate(played.turns))
        played = played.replace(turns=tuple(turns))
    case = _case(settings, played, out)
    make_folder(case, settings.dataset)
    settings = settings.replace(out=out / ATTEMPTS, reset=given.reset)
    try:
        return Shrinking(case, target, settings, run.snapshot.tools).run(Budget(given.max_requests), say)
    finally:
        remove_if_unused(out)


def _chosen(targets: Sequence[Target], given: ShrinkSettings, mode: str) -> Target:
    if given.turn and mode == "live":
        raise InputError(f"{given.run}: is a live run, whose dialogues are scored as a whole. Drop --turn.")
    cause = given.cause and given.cause.casefold().replace(" ", "_")
    for target in targets:
        if given.turn in (None, target.turn + 1) and cause in (None, target.symptom.cause.casefold().replace(" ", "_")):
            return target
    choices = ", ".join(_choices(targets, mode))
    raise InputError(f"{given.run}: '{given.name}' has no such failure. Give one of: {choices}.")


def _choices(targets: Sequence[Target], mode: str) -> list[str]:
    flags = (f"--turn {each.turn + 1} " * (mode != "live") + f"--cause {each.symptom.cause}" for each in targets)
    return list(dict.fromkeys(flags))


def _case(settings: EvaluateSettings, played: Conversation, out: Path) -> Case:
    if played.published:
        raise InputError(
            f"'{played.name}' is in ToolTalk's format, which `shrink` cannot write. "
            "Give a run of the built-in conversations, or of your own in YAML."
        )
    toolbox = load_toolbox(settings)
    read, _ = read_selection(settings.replace(conversation=[played.name]), toolbox)
    parsed = next(each for each in read if each.name == played.name)
    if [turn.user for turn in parsed.turns] != [turn.user for turn in played.turns]:
        raise InputError(f"{parsed.file}: its messages have changed since the run. Evaluate again, and shrink that.")
    prompt = "" if Model(settings).is_scripted else Prompting(settings.system_prompt).instructions(played.language)
    return Case(parsed, played, prompt, toolbox, out)
