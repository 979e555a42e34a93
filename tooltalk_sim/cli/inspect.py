"""Lists a run's attempts, or explains one of them."""

import shlex
from collections.abc import Sequence

from tooltalk_sim.cli.output import Exit, program
from tooltalk_sim.report.explanation import print_explanation
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.report.terminal import console, plain, print_attempts, print_summary
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.settings.commands import InspectSettings


def run(settings: InspectSettings) -> Exit:
    saved, name = SavedRun(RunFolder(settings.run)), settings.name
    if settings.json:
        _print_json(saved.named(name) if name else list(saved.filtered(settings)))
    elif name:
        _explain(saved, saved.named(name))
    else:
        _list(saved, settings)
    return Exit.DONE


def _print_json(results: Sequence[Result]) -> None:
    print("[" + ",\n".join(result.model_dump_json(ensure_ascii=True) for result in results) + "]")


def _list(saved: SavedRun, filters: InspectSettings) -> None:
    results, out = saved.filtered(filters), console()
    print_summary(saved.folder.summary(), out)
    out.print()
    if print_attempts(results, saved, out):
        hint = f"\nSee one turn by turn: {program()} inspect {shlex.quote(str(saved.folder.path))} NAME"
        out.print(plain(hint), soft_wrap=True)
    else:
        out.print("No attempt to list. To see those that passed too, add --outcome all.")


def _explain(saved: SavedRun, results: Sequence[Result]) -> None:
    out = console()
    with saved.folder.journal() as journal:
        for result in results:
            print_explanation(result, saved, journal, out)
            out.print()
    if arguments := saved.rerun_arguments():
        again = f"{program()} {arguments} {shlex.quote(results[0].conversation)}"
        out.print(plain(f"Run just this again: {again} --reset"), soft_wrap=True)
    name, has_failed = results[0].conversation, any(result.success is False for result in results)
    if has_failed and saved.manifest.command == "evaluate" and not saved.folder.snapshot.conversations[name].published:
        shrink = shlex.join(["shrink", str(saved.folder.path), name])
        out.print(plain(f"Find its cause:      {program()} {shrink}"), soft_wrap=True)
