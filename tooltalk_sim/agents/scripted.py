"""Provides agents whose answers are known beforehand: the answer key, silence, and predictions from a file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from tooltalk_sim.agents.protocol import Prompt
from tooltalk_sim.datasets.model import Conversation, Turn
from tooltalk_sim.runs.entries import Attempt, AttemptId, Reply
from tooltalk_sim.world.calls import Call


@dataclass(frozen=True)
class ScriptedAgent:
    """Makes all of a turn's calls, in order, and then says its text."""

    answer: Callable[[AttemptId, int], Reply]

    async def reply(self, prompt: Prompt) -> Reply:
        answer = self.answer(prompt.attempt, prompt.turn)
        return answer.replace(text="") if answer.calls and not prompt.step else Reply(text=answer.text)


def answer_key(turn: Turn) -> Reply:
    """Less the calls that need not be made and would only fail, unless the same call works when it is made again."""
    worked = [(r.outcome.name, r.outcome.effect) for r in turn.references if r.outcome.ok]
    made = (
        r
        for r in turn.references
        if not r.optional or r.outcome.failed_at != "run" or (r.outcome.name, r.outcome.effect) in worked
    )
    calls = (Call(name=r.outcome.name, arguments=r.outcome.arguments) for r in made for _ in range(1 + r.retries))
    return Reply(text=turn.reply, calls=tuple(calls), in_sequence=True)


def reference_agent(conversations: Mapping[str, Conversation], attempts: Iterable[Attempt]) -> ScriptedAgent:
    keys = {name: {turn.index: answer_key(turn) for turn in c.turns} for name, c in conversations.items()}
    by_attempt = {attempt.id: keys[attempt.conversation] for attempt in attempts}
    return ScriptedAgent(lambda attempt, turn: by_attempt[attempt].get(turn, Reply()))


def silent_agent() -> ScriptedAgent:
    return ScriptedAgent(lambda attempt, turn: Reply())
