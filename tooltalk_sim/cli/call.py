"""Runs one call, and prints what a model would see."""

import sys
from contextlib import redirect_stdout

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.errors import InputError, printable
from tooltalk_sim.report.text import change_sentence
from tooltalk_sim.settings.commands import CallSettings
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.world.calls import PluginFaultError


def run(settings: CallSettings) -> Exit:
    try:
        with redirect_stdout(sys.stderr):  # What a plugin prints is no part of the result.
            if notice := (playground := Playground.of(settings)).notice(settings):
                say(notice)
            world = playground.enter(settings.user, settings.role, every_tool=True)
            outcome = world.dispatch(read_call(settings.name, settings.arguments, "", []))
    except PluginFaultError as fault:
        raise InputError(str(fault)) from None
    print(printable(outcome.shown()), flush=True)
    for change in outcome.changes:
        say(change_sentence(change))
    return Exit.DONE if outcome.ok else Exit.NOT_MET
