"""Writes a dataset for a user's back end, and says what to confirm and how to run it."""

import shlex

from tooltalk_sim.authoring.init import TO_CONFIRM, init
from tooltalk_sim.cli.output import Exit, program
from tooltalk_sim.settings.commands import InitSettings


def run(settings: InitSettings) -> Exit:
    for file in init(settings):
        print(f"Wrote {file}")
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            if TO_CONFIRM in line:
                print(f"  Confirm at line {number}: {line.partition(TO_CONFIRM)[2].strip().partition('. For one')[0]}")
    print(f"\nRun it: {program()} evaluate --dataset {shlex.quote(str(settings.out))} --model reference")
    return Exit.DONE
