"""Prints one attempt, turn by turn, in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tooltalk_sim.errors import shorten
from tooltalk_sim.report import text
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.report.terminal import COLOURS, OUTCOMES, outcome_of, plain, table
from tooltalk_sim.report.transcript import Argument, Message, ShownTurn, arguments_of, transcript
from tooltalk_sim.runs.entries import PlayedTurn
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.world.calls import Outcome

_LONGEST_VALUE = 600
_LONGEST_RESULT = 240
_LONGEST_TEXT = 2000
_MOST_CHANGES = 8


def print_explanation(result: Result, saved: SavedRun, journal: Journal, out: Console) -> None:
    task, played = saved.task(result.conversation), list(map(PlayedTurn.of, saved.entries(journal, result)))
    out.print(Text.assemble(outcome_of(result), " ", plain(str(result.id), "bold")))
    out.print(plain(" ".join([task.caption, *(f"#{tag}" for tag in task.tags)]), "dim"))
    for shown in transcript(result, task, played):
        out.print()
        out.rule(Text.assemble(f"{shown.title} ", OUTCOMES[shown.verdict.success]), align="left", style="dim")
        lines = [(who, _said(said)) for who, said in saved.request(result.conversation)]
        for number, message in enumerate(shown.messages, 1):
            if message.user:
                lines.append((f"Message {number}" if len(shown.messages) > 1 else "User", _said(message.user)))
            if message.calls:
                _print_lines(lines, out)
                out.print(_calls(message, shown, is_logged=task.is_logged))
                lines.clear()
            lines += _replies(message)
        _print_lines([*lines, *_notes(shown, result)], out)


def _said(content: str, style: str = "") -> Text:
    return plain(shorten(content, _LONGEST_TEXT), style)


def _print_lines(lines: Iterable[tuple[str, Text]], out: Console) -> None:
    out.print(table(("", ""), ((plain(name, "bold"), body) for name, body in lines)))


def _calls(message: Message, shown: ShownTurn, *, is_logged: bool) -> Table:
    grid = Table(box=box.SQUARE, show_lines=True, expand=True, border_style="dim")
    grid.add_column("")
    for header in ("Model",) if is_logged else ("Model", "Reference"):
        grid.add_column(header, ratio=1, overflow="fold")
    for row in message.calls:
        call = None if row.call is None else shown.played.calls[row.call]
        expected = None if row.reference is None else shown.turn.references[row.reference].outcome
        cells: list[str | Text] = [
            Text(row.verdict + (f"\n{row.times} times" if row.times > 1 else ""), COLOURS[row.tone] or "dim"),
            _call(call, expected, row.marked) if call else "",
            _call(expected, call, row.marked) if expected else "",
        ]
        grid.add_row(*cells[: len(grid.columns)])
    return grid


def _call(call: Outcome, other: Outcome | None, marked: Sequence[str]) -> Text:
    cell = Text.assemble(plain(shorten(call.name) or "(no tool named)", "bold"))
    arguments, types = arguments_of(call), {each.name: each.type for each in arguments_of(other)} if other else {}
    given = {argument.name for argument in arguments}
    for name, value, kind in (*arguments, *(Argument(name, "(not set)", "") for name in marked if name not in given)):
        line = f"\n{'≠' if name in marked else ' '} {shorten(name)}: {shorten(value, _LONGEST_VALUE)}"
        line += f" ({kind})" if name in marked and kind and types.get(name, kind) != kind else ""
        cell.append(plain(line, "bold red" if name in marked else ""))
    if call.fault:
        cell.append(plain(f"\n({text.fault_note(call)})", "yellow"))
    return cell.append(plain(f"\n→ {shorten(call.shown(), _LONGEST_RESULT)}", "dim"))


def _replies(message: Message) -> Iterator[tuple[str, Text]]:
    if message.reply or not message.unanswered:
        yield "Model", _said(message.reply or "(says nothing)")
    else:
        yield "Model", plain("(no answer came)", "yellow")
    if message.reference_reply is not None:
        yield "Reference", plain(message.reference_reply, "dim")


def _notes(shown: ShownTurn, result: Result) -> Iterator[tuple[str, Text]]:
    verdict = shown.verdict
    if shown.played.reasoning:
        yield "Reasoning", _said(shown.played.reasoning, "dim")
    if result.decision:
        yield "Finish reason", plain(text.finish_note(result.decision))
    made, wanted = shown.changes
    if verdict.failures and made != wanted:
        yield "Model's changes", _changes(made, wanted)
        if any(message.reference_reply is not None for message in shown.messages) or wanted:
            yield "Right changes", _changes(wanted, made)
    for problem in text.problems_in(verdict):
        colour = "yellow" if verdict.error else "red"
        yield "Why", _said(f"{text.label(problem.cause)}: {problem.reason}", colour)


def _changes(own: Sequence[str], others: Sequence[str]) -> Text:
    """Of many, those that the other side lacks come first."""
    chosen = own if len(own) <= _MOST_CHANGES else sorted(own, key=set(others).__contains__)[:_MOST_CHANGES]
    rest = [f"and {len(own) - len(chosen):,} more, in the report"] * (len(own) > len(chosen))
    return plain("\n".join([*(shorten(line, _LONGEST_RESULT) for line in chosen), *rest]) or "none", "dim")
