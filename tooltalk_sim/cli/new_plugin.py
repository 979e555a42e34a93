"""Writes a new plugin, and says how to run it."""

import shlex
from pathlib import Path

from tooltalk_sim.authoring.scaffold import new_plugin
from tooltalk_sim.cli.output import Exit, program
from tooltalk_sim.settings.commands import NewPluginSettings


def run(settings: NewPluginSettings) -> Exit:
    folder = settings.out or Path(settings.name)
    written, quoted = new_plugin(settings.name, folder), shlex.quote(str(folder))
    print(*(f"Wrote {file}" for file in written), sep="\n")
    print(f"\nRun it: {program()} evaluate --plugins {quoted} --dataset {quoted} --model reference")
    return Exit.DONE
