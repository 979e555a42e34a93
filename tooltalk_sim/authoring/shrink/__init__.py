"""`shrink`: cuts a failure to the fewest turns, tools, records and sentences of the prompt that still show it."""

from pathlib import Path

from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.authoring.shrink.case import Case
from tooltalk_sim.authoring.shrink.folder import ATTEMPTS, make_folder, remove_if_unused
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.run_settings import settings_of
from tooltalk_sim.authoring.shrink.shrinking import Shrinking
from tooltalk_sim.authoring.shrink.symptom import most_frequent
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
    if not (target := most_frequent(results, played.tools)):
        outcome = "passed" if all(result.success for result in results) else "has no measured failure"
        raise InputError(
            f"{run.path}: '{given.name}' {outcome}, so there is nothing to shrink. `inspect` lists those that failed."
        )
    out = given.out or Path("shrunk", played.name)
    case = _case(settings, played, out)
    make_folder(out, settings.dataset)
    settings = settings.replace(out=out / ATTEMPTS, reset=given.reset)
    try:
        return Shrinking(case, target, settings, run.snapshot.tools).run(Budget(given.max_requests), say)
    finally:
        remove_if_unused(out)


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
