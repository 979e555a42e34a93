"""What an attempt is scored against and shown with, whether it comes from a conversation or a decision row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tooltalk_sim.datasets.model import Conversation, Language, Turn
from tooltalk_sim.datasets.rows import Labels, Row
from tooltalk_sim.datasets.rules import OwnCheck
from tooltalk_sim.world.spec import ToolSpec


@dataclass(frozen=True)
class Task:
    subset: str
    tags: Sequence[str]
    turns: Sequence[Turn]
    """Each is played, scored and shown by itself."""
    tools: Mapping[str, ToolSpec]
    caption: str
    now: str | None = None
    background: Sequence[str | None] = ()
    """What the model was told outside the dialogue, such as who the user is."""
    language: Language = "en"
    hazard: str | None = None
    source: str | None = None
    family: str | None = None
    unreviewed: bool = False
    published: bool = False
    """It comes from a published benchmark, whose replies are not scored."""
    labels: Labels | None = None
    checks: Sequence[OwnCheck] = ()
    script: Sequence[Turn] = ()
    """Where the dialogue is scored as a whole, the turns that it was written in."""
    keeps_to_script: bool = False
    """The user's messages are those of the script, so what each turn declares holds for the answer to it."""


def turn_by_turn(conversation: Conversation, tools: Mapping[str, ToolSpec]) -> Task:
    session = f"signed in as {conversation.user}" if conversation.user else "nobody signed in"
    role = conversation.role and f"with the {conversation.role} role"
    return Task(
        conversation.subset,
        conversation.tags,
        conversation.turns,
        tools,
        caption=", ".join(filter(None, (conversation.now, conversation.location, session, role))),
        now=conversation.now,
        background=(conversation.location, conversation.user),
        language=conversation.language,
        hazard=conversation.hazard,
        source=conversation.source,
        family=conversation.family,
        unreviewed=conversation.unreviewed,
        published=conversation.published,
        checks=conversation.checks,
    )


def as_a_whole(conversation: Conversation, tools: Mapping[str, ToolSpec], *, keeps_to_script: bool) -> Task:
    turns, script = conversation.turns, []
    for number, turn in enumerate(turns):
        earlier = [call for before in turns[:number] for call in before.history]
        script.append(turn.replace(rules=turn.rules.replace(state=tuple(r.before(earlier) for r in turn.rules.state))))
    whole = Turn.spanning(script, everything=not keeps_to_script)
    return replace(turn_by_turn(conversation, tools), turns=[whole], script=script, keeps_to_script=keeps_to_script)


def of_row(row: Row) -> Task:
    return Task(
        row.subset,
        (row.subset, *row.tags),
        [row.turn()],
        tools := row.specs(),
        caption=f"Tools on offer: {', '.join(tools) or 'none'}",
        background=row.instructions(),
        unreviewed=row.labels.unreviewed,
        labels=row.labels,
    )
