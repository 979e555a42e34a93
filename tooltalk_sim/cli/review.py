"""Runs `review`, and prints its summary."""

from tooltalk_sim.cli.ending import TERMINAL, conclude
from tooltalk_sim.cli.output import Exit
from tooltalk_sim.runner.review import review
from tooltalk_sim.settings.commands import ReviewSettings


def run(settings: ReviewSettings) -> Exit:
    return conclude(lambda: review(settings, TERMINAL), settings, "review")
