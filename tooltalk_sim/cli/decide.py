"""Runs `decide`, and prints its summary."""

from tooltalk_sim.cli.ending import TERMINAL, conclude
from tooltalk_sim.cli.output import Exit
from tooltalk_sim.runner.decide import decide
from tooltalk_sim.settings.commands import DecideSettings


def run(settings: DecideSettings) -> Exit:
    return conclude(lambda: decide(settings, TERMINAL), settings, "decisions")
