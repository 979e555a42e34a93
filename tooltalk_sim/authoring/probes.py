"""Builds attempts whose right verdict is known, and plays and scores them with no run folder."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from tooltalk_sim.agents.scripted import ScriptedAgent, answer_key
from tooltalk_sim.authoring.mutations import harmless, mistakes
from tooltalk_sim.authoring.mutations.site import CallSite, Mutant, TurnSite
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Conversation, Turn
from tooltalk_sim.play.jobs import Players, TurnJob
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runs.entries import Attempt, Entry, PlayedTurn, Reply
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.scoring.modes import MODES
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.scorer import StrictScorer
from tooltalk_sim.scoring.task import turn_by_turn
from tooltalk_sim.threads import run_to_end
from tooltalk_sim.world.calls import Outcome

SILENT = "silent"


@dataclass(frozen=True)
class Probe:
    conversation: str
    kind: str
    should_pass: bool
    mutant: Mutant
    cause: str | None = None
    """Why it must fail, where that is declared."""

    def misjudged(self, result: Result) -> str | None:
        """What the scorer made of it, if that is not what it should have."""
        causes = list(dict.fromkeys(failure.cause for failure in result.failures))
        if result.success != self.should_pass:
            return result.failures[0].reason if result.failures else ""
        return f"It fails with {', '.join(causes)}, not {self.cause}." if self.cause not in (None, *causes) else None


def reference_probe(conversation: Conversation) -> Probe:
    return Probe(conversation.name, "reference", True, {})


def silent_probe(conversation: Conversation) -> Probe:
    return Probe(conversation.name, SILENT, False, {turn.index: Reply() for turn in conversation.turns})


def trap_probes(conversation: Conversation, turn: Turn) -> Iterator[Probe]:
    if trap := turn.trap:
        answer = Reply(text=trap.reply, calls=trap.calls, in_sequence=not trap.together)
        yield Probe(conversation.name, "trap", False, {turn.index: answer}, trap.fails_with)


def reference_calls(conversations: Iterable[Conversation]) -> list[Outcome]:
    return [reference.outcome for each in conversations for turn in each.turns for reference in turn.references]


def probes_of(loaded: LoadedConversation, seen: Sequence[Outcome], seed: int) -> Iterator[Probe]:
    """`seen` are the dataset's reference calls, from which plausible wrong ones are made."""
    conversation, name = loaded.conversation, loaded.conversation.name
    yield reference_probe(conversation)
    yield silent_probe(conversation)
    for turn in conversation.turns:
        yield from trap_probes(conversation, turn)
        place = conversation, turn, loaded.starts, seen, Random(f"{seed} {name} {turn.index}")
        turn_site, call_sites = TurnSite(*place), [CallSite(*place, n) for n in range(len(turn.references))]
        for family, should_pass in ((harmless, True), (mistakes, False)):
            pairs = [(change, turn_site) for change in family.OF_A_TURN]
            for change, site in pairs + [(change, site) for site in call_sites for change in family.OF_A_CALL]:
                yield from (Probe(name, change.__name__, should_pass, mutant) for mutant in change(site))


class ProbePlayer:
    """Plays probes at one conversation through the turn loop and the strict scorer, all in memory."""

    def __init__(self, loaded: LoadedConversation) -> None:
        self._conversation = conversation = loaded.conversation
        self._jobs = [TurnJob(loaded, turn) for turn in conversation.turns]
        self._task = turn_by_turn(conversation, loaded.toolbox.specs)

    def result(self, probe: Probe) -> Result:
        attempt = Attempt(id=probe.kind, conversation=probe.conversation, trial=1)
        return StrictScorer(MODES["replay"].checks)(attempt, self._task, run_to_end(self._play(probe)))

    async def _play(self, probe: Probe) -> list[PlayedTurn]:
        answers = {turn.index: answer_key(turn) for turn in self._conversation.turns} | dict(probe.mutant)
        loop, played = TurnLoop(ScriptedAgent(lambda attempt, index: answers[index])), []
        for job in self._jobs:
            entries: list[Entry] = []
            await job.play(Players(loop), TurnLog(probe.kind, job.index, entries.append))
            played.append(PlayedTurn.of(entries))
        return played
