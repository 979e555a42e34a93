"""What an attempt is scored against and shown with, whether it comes from a conversation or a decision row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tooltalk_sim.datasets.model import Conversation, Language, Turn
from tooltalk_sim.datasets.rows import Labels, Row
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
    labels: Labels | None = None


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
    )


def as_a_whole(conversation: Conversation, tools: Mapping[str, ToolSpec]) -> Task:
    return replace(turn_by_turn(conversation, tools), turns=[Turn.spanning(conversation.turns)])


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
