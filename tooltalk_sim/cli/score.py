"""Runs `score`, and prints its summary."""

from tooltalk_sim.cli.ending import TERMINAL, conclude
from tooltalk_sim.cli.output import Exit
from tooltalk_sim.runner.score import score
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring.modes import mode_of
from tooltalk_sim.settings.commands import ScoreSettings


def run(settings: ScoreSettings) -> Exit:
    kind = mode_of(saved).kind if (saved := RunFolder(settings.source)).is_run else "conversations"
    return conclude(lambda: score(settings, TERMINAL), settings, kind)
