"""What an attempt is scored against and shown with, whether it comes from a conversation or a decision row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tooltalk_sim.datasets.model import Conversation, Language, Reference, Turn
from tooltalk_sim.datasets.rows import Labels, Row
from tooltalk_sim.datasets.rules import OwnCheck, Rules
from tooltalk_sim.runs.dialogues import DialogueHead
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
    is_logged: bool = False
    """It has no script or reference, so each turn's message and history come from the record."""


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


def as_recorded(conversation: Conversation, tools: Mapping[str, ToolSpec], *, keeps_to_script: bool) -> Task:
    """A log shows calls and results but no state, so the references are compared by their calls alone."""

    def stateless(reference: Reference) -> Reference:
        others = tuple(map(stateless, reference.alternatives))
        return reference.replace(outcome=reference.outcome.replace(changes=()), alternatives=others)

    turns = tuple(
        turn.replace(
            history=tuple(call.replace(changes=()) for call in turn.history),
            references=tuple(map(stateless, turn.references)),
            rules=turn.rules.replace(state=()),
        )
        for turn in conversation.turns
    )
    return as_a_whole(conversation.replace(turns=turns), tools, keeps_to_script=keeps_to_script)


def of_log(head: DialogueHead, tools: Mapping[str, ToolSpec], rules: Rules, checks: Sequence[OwnCheck]) -> Task:
    turns = [
        Turn(index=2 * n + 1, user="", history=(), references=(), reply="", rules=rules) for n in range(head.turns)
    ]
    return Task("", (), turns, tools, f"From {head.origin}", head.now, head.opening, checks=checks, is_logged=True)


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
