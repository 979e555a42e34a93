"""Prints one attempt, turn by turn, in a terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import shorten
from tooltalk_sim.play.prompting import timed
from tooltalk_sim.report import text
from tooltalk_sim.report.alignment import AlignedCall, side_by_side
from tooltalk_sim.report.terminal import OUTCOMES, plain, table
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.scoring.results import Result, TurnResult
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.world.calls import Outcome

_LONGEST_VALUE = 600
_LONGEST_RESULT = 240
_LONGEST_TEXT = 2000


def print_explanation(result: Result, task: Task, played: Sequence[PlayedTurn], out: Console) -> None:
    word, colour = OUTCOMES[result.success]
    out.print(Text.assemble((word, f"bold {colour}"), " ", plain(str(result.id), "bold")))
    out.print(plain(" ".join([task.caption, *(f"#{tag}" for tag in task.tags)]), "dim"))
    for verdict, turn, record in zip(result.turns, task.turns, played, strict=True):
        word, colour = OUTCOMES[verdict.success]
        out.print()
        out.rule(
            Text.assemble("Live " if record.asked and not task.is_logged else f"Turn {verdict.index} ", (word, colour)),
            align="left",
            style="dim",
        )
        dialogue = list(record.dialogue()) or [("User", timed(turn.user, turn.now, task.language))]
        out.print(table(("", ""), [(plain(who, "bold"), shorten(said, _LONGEST_TEXT)) for who, said in dialogue]))
        if verdict.calls or verdict.references:
            out.print(_calls(verdict, turn, record, is_logged=task.is_logged))
        out.print(table(("", ""), ((plain(name, "bold"), body) for name, body in _notes(verdict, turn, record))))


def _calls(verdict: TurnResult, turn: Turn, record: PlayedTurn, *, is_logged: bool) -> Table:
    grid = Table(box=box.SQUARE, show_lines=True, expand=True, border_style="dim")
    grid.add_column("")
    for header in ("Model",) if is_logged else ("Model", "Reference"):
        grid.add_column(header, ratio=1, overflow="fold")
    for row in side_by_side(verdict, is_logged=is_logged):
        colour = "red" if row.failure else "green" if row.verdict == "match" else "dim"
        cells: list[str | Text] = [
            Text(row.verdict + (f"\n{row.times} times" if row.times > 1 else ""), colour),
            "" if row.call is None else _call(record.calls[row.call], row),
            "" if row.reference is None else _call(turn.references[row.reference].outcome, row),
        ]
        grid.add_row(*cells[: len(grid.columns)])
    return grid


def _call(call: Outcome, row: AlignedCall) -> Text:
    cell = Text.assemble(plain(shorten(call.name) or "(no tool named)", "bold"))
    arguments = call.arguments if isinstance(call.arguments, dict) else {"(unreadable)": call.arguments}
    for name, given in arguments.items():
        differs = row.failure is not None and name in row.failure.arguments
        line = f"\n{'≠' if differs else ' '} {shorten(name)}: {shorten(text.value(given), _LONGEST_VALUE)}"
        cell.append(plain(line, "bold red" if differs else ""))
    if call.fault:
        cell.append(plain(f"\n({text.fault_note(call)})", "yellow"))
    return cell.append(plain(f"\n→ {shorten(call.shown(), _LONGEST_RESULT)}", "dim"))


def _notes(verdict: TurnResult, turn: Turn, record: PlayedTurn) -> Iterator[tuple[str, Text]]:
    if record.reasoning:
        yield "Reasoning", plain(shorten(record.reasoning, _LONGEST_TEXT), "dim")
    if not record.asked:
        yield "Model", plain(shorten(verdict.reply, _LONGEST_TEXT) or "(says nothing)")
        yield "Reference", plain(turn.reply, "dim")
    if verdict.failures and not record.asked:
        made = [change for call in record.calls for change in call.changes]
        wanted = [change for reference in turn.references for change in reference.outcome.changes]
        for name, changes in (("Model's changes", made), ("Right changes", wanted)) if made != wanted else ():
            sentences = (shorten(text.change_sentence(change), _LONGEST_RESULT) for change in changes)
            yield name, plain("\n".join(sentences) or "none", "dim")
    for failure in verdict.failures:
        yield "Why", plain(f"{text.label(failure.cause)}: {shorten(failure.reason, _LONGEST_TEXT)}", "red")
    if verdict.error:
        yield "Why", plain(verdict.error, "yellow")
