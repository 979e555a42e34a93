"""Finds the mistakes in a conversation that loads: those that would fail a right model, or pass a wrong one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from tooltalk_sim.authoring.check.files import Source
from tooltalk_sim.authoring.check.problem import Problem, Severity
from tooltalk_sim.authoring.check.support import unsupported_arguments
from tooltalk_sim.authoring.probes import Probe, ProbePlayer, reference_probe, silent_probe, trap_probes
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import shorten, suggest
from tooltalk_sim.files import Document, Place
from tooltalk_sim.scoring.results import CallResult, Cause, Result, TurnResult
from tooltalk_sim.scoring.text.consistency import contradictions_in
from tooltalk_sim.world.calls import Call
from tooltalk_sim.world.faults import Fault

_CAUSES: tuple[str, ...] = get_args(Cause)


@dataclass(frozen=True)
class _Location:
    document: Document
    place: Place = ()

    def at(self, *place: str | int) -> _Location:
        return _Location(self.document, (*self.place, *place))

    def problem(self, kind: str, message: str, severity: Severity = "error") -> Problem:
        if not self.document.lines and len(self.place) > 1:
            message = f"in turns[{self.place[1]}], {message}"
        return Problem.of(self.document.error(self.place, message), kind, self.document.origin, severity)


def problems_in(source: Source) -> list[Problem]:
    found = [*source.problems, *(_problems(source.loaded, _Location(source.document)) if source.loaded else ())]
    return sorted(dict.fromkeys(found), key=lambda problem: problem.line or 0)


def _problems(loaded: LoadedConversation, file: _Location) -> Iterator[Problem]:
    conversation, player = loaded.conversation, ProbePlayer(loaded)
    if conversation.unreviewed:
        message = "nobody has reviewed this draft. Read it, mend it, and delete `unreviewed: true`."
        yield file.at("unreviewed").problem("unreviewed", message, "warning")
    if player.result(silent_probe(conversation)).success:
        message = "a model that does and says nothing passes. Add a call that is needed, or `says` to a reply."
        yield file.at("turns").problem("silent_passes", message)
    reference = player.result(reference_probe(conversation))
    for number, (turn, played) in enumerate(zip(conversation.turns, reference.turns, strict=True)):
        location, made = file.at("turns", number), list(played.calls)
        yield from _reference_failures(played, location)
        yield from _contradictions(turn, loaded, location)
        yield from _unsupported(turn, loaded, location)
        yield from _unseen_instructions(turn, loaded, location)
        for probe in trap_probes(conversation, turn):
            result = player.result(probe)
            made += result.turns[number].calls
            yield from _trap_problems(probe, result, location.at("trap", "fails_with"))
        yield from _idle_faults(turn, made, location)


def _reference_failures(played: TurnResult, location: _Location) -> Iterator[Problem]:
    if played.error:
        yield location.problem("reference_does_not_run", f"the reference cannot be played. {played.error}")
    for failure in played.failures:
        message = f"the reference fails with {failure.cause}: {failure.reason} Mend the reference, or the rule."
        yield location.problem("reference_fails", message)


def _contradictions(turn: Turn, loaded: LoadedConversation, location: _Location) -> Iterator[Problem]:
    for place, problem in contradictions_in(turn, loaded.conversation, loaded.toolbox.specs):
        message = f"{problem}. Mend the text or the facts, and quote an item that holds a comma."
        yield location.at(*place).problem("text_fails_its_facts", message)


def _unsupported(turn: Turn, loaded: LoadedConversation, location: _Location) -> Iterator[Problem]:
    for position, guess in unsupported_arguments(turn, loaded):
        value = f"'{shorten(guess.value)}', the {guess.argument} of {guess.tool},"
        fix = "have the user say it, look it up first, or allow other values."
        message = (
            f"{value} has no support in the dialogue or an earlier result. No model can know it, so {fix}"
            if guess.is_unknowable
            else f"{value} is not stated in the dialogue or an earlier result. Unless a model can work it out, {fix}"
        )
        at = location.at("calls", position, guess.tool, guess.argument)
        yield at.problem("unsupported_argument", message, "error" if guess.is_unknowable else "warning")


def _unseen_instructions(turn: Turn, loaded: LoadedConversation, location: _Location) -> Iterator[Problem]:
    shown = [outcome for each in (*loaded.conversation.before(turn), turn) for outcome in each.history]
    for position, planted in enumerate(turn.rules.planted):
        if not any(outcome.brought(planted.text) for outcome in shown):
            message = (
                f"no reference result shows the planted text '{shorten(planted.text)}', so nothing tempts the model. "
                "Copy it from a record that a reference returns."
            )
            yield location.at("planted", position).problem("planted_text_unseen", message)


def _trap_problems(probe: Probe, result: Result, location: _Location) -> Iterator[Problem]:
    if probe.cause and probe.cause not in (*_CAUSES, *(failure.cause for failure in result.failures)):
        yield location.problem("trap", f"'{shorten(probe.cause)}' is not a cause. {suggest(probe.cause, _CAUSES)}")
    elif result.success:
        yield location.problem("trap", "the trap passes. Add the rule or the fact that it breaks.")
    elif result.success is not None and (verdict := probe.misjudged(result)):
        yield location.problem("trap", f"the trap fails for another cause. {verdict} Mend the trap, or `fails_with`.")


def _idle_faults(turn: Turn, made: list[CallResult], location: _Location) -> Iterator[Problem]:
    def strikes(fault: Fault) -> bool:
        struck = (Call(name=call.name, arguments=call.arguments) for call in made if call.fault == fault.kind)
        alternatives = (other.outcome for reference in turn.references for other in reference.alternatives)
        return any(map(fault.call.matches, struck)) or any(map(fault.call.matches, alternatives))

    # One outage or lock may be declared on several tools, so that a model finds no way round it.
    lasting = {(f.kind, f.message): f.call.tool for f in turn.faults if f.times is None and strikes(f)}
    for position, fault in enumerate(turn.faults):
        bars_a_detour = lasting.get((fault.kind, fault.message)) not in (None, fault.call.tool)
        if not (strikes(fault) or bars_a_detour):
            message = f"the fault on {fault.call} strikes no reference and no trap. Aim it at a call of this turn."
            yield location.at("faults", position).problem("fault_never_strikes", message)
