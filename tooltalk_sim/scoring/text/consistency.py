"""Finds declared facts that the reference's own text fails, which would fail every right paraphrase too."""

from collections.abc import Iterator, Mapping
from datetime import date

from tooltalk_sim.datasets.model import Conversation, Facts, Turn
from tooltalk_sim.files import Place
from tooltalk_sim.scoring.text.judge import declared_objections
from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.world.spec import ToolSpec


def self_contradictions(conversation: Conversation, tools: Mapping[str, ToolSpec]) -> Iterator[str]:
    for number, turn in enumerate(conversation.turns):
        yield from (f"in turns[{number}], {problem}" for _, problem in contradictions_in(turn, conversation, tools))


def contradictions_in(
    turn: Turn, conversation: Conversation, tools: Mapping[str, ToolSpec]
) -> Iterator[tuple[Place, str]]:
    """Each with its place in the turn."""
    today = date.fromisoformat(conversation.clock(turn)[:10])
    for place, name, text, facts in _declared(turn, tools):
        for objection in declared_objections(Question([text], text, facts, today), facts):
            yield place, f"{name} fails its own facts: it {objection.predicate}"


def _declared(turn: Turn, tools: Mapping[str, ToolSpec]) -> Iterator[tuple[Place, str, str, Facts]]:
    if turn.reply_facts:
        yield ("reply",), "the reply", turn.reply, turn.reply_facts
    for position, reference in enumerate(turn.references):
        spec, given = tools[reference.outcome.name], reference.outcome.arguments
        together = [name for name in given if spec.comparison(name).together]
        for name, allowance in reference.allowances.items():
            if allowance.facts and name in given:
                text = "\n".join(str(given[part]) for part in (together if name in together else [name]))
                yield ("calls", position, spec.name, name), f"the {name} of {spec.name}", text, allowance.facts
