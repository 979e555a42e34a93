"""How a command that makes a run ends: the summary, the exports, the gates and the exit status."""

import shlex
from collections.abc import Callable

from tooltalk_sim.cli.output import Exit, program, progress, say
from tooltalk_sim.report.text import gate_sentence
from tooltalk_sim.runner.running import Finished, Observer
from tooltalk_sim.runs.folder import REPORT
from tooltalk_sim.scoring.rates import Kind, gates_of
from tooltalk_sim.settings.groups import CiSettings

TERMINAL = Observer(say, progress, needs_at_end=["tooltalk_sim.report.terminal"])


def conclude(make_run: Callable[[], Finished], settings: CiSettings, kind: Kind = "conversations") -> Exit:
    # Before the run, so that a mistyped metric is refused before anything is paid for.
    gates = gates_of(settings, kind)
    finished = make_run()
    # Before the summary, whose reader may stop reading, as `head` does.
    for name in filter(vars(settings).__contains__, ("junit", "csv")):
        from tooltalk_sim.runner.export import export

        export([finished.folder.path], name, getattr(settings, name))

    from tooltalk_sim.report.terminal import console, plain, print_summary

    summary, folder, out = finished.summary, finished.folder.path, console()
    if summary["counts"]["turns_measured"] or not summary["stopped"]:
        print_summary(summary, out)
        out.print(plain(f"\nReport:  {folder / REPORT}"), soft_wrap=True)
        if summary["counts"]["passed"] < summary["measured" if summary["stopped_early"] else "attempts"]:
            out.print(plain(f"See why: {program()} inspect {shlex.quote(str(folder))}"), soft_wrap=True)
    for gate in gates:
        say(gate_sentence(gate, summary))
    return completion(finished) or (Exit.DONE if all(gate.is_met(summary) for gate in gates) else Exit.NOT_MET)


def completion(finished: Finished) -> Exit:
    """The exit status, with a word on how to go on if the run is incomplete."""
    summary, folder = finished.summary, shlex.quote(str(finished.folder.path))
    if summary["complete"]:
        return Exit.DONE
    if summary["stopped_early"]:
        say(
            f"Stopped early: {summary['stopped']}\nWithout --stop-early, the same command plays the rest into {folder}."
        )
        return Exit.DONE
    stopped = f"Stopped: {summary['stopped']}" if summary["stopped"] else "The run is incomplete."
    again = "The same command goes on with what is unmeasured." if finished.resumable else ""
    say(f"{stopped}\nWhat is done is kept in {folder}. {again}".strip())
    return Exit.INTERRUPTED if finished.interrupted else Exit.INCOMPLETE
