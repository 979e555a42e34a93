"""What a run keeps of each recorded dialogue beside its journal entries."""

from tooltalk_sim.datasets.rules import NO_RULES, OwnCheck, Rules
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Record

GUESSED = "logs"
"""The plugin of a tool that no world describes, so that its kind is a guess."""


class DialogueHead(Record):
    """One line of dialogues.jsonl."""

    origin: str
    turns: int
    now: str | None = None
    opening: tuple[str, ...] = ()
    """The system messages, and any greeting."""
    tools: tuple[str, ...] = ()
    """Keys of `LogFacts.tools`. Each dialogue may have been offered others."""
    keeps_to_script: bool = False


class LogFacts(Record):
    """What holds for all the dialogues of a run."""

    hash: str
    tools: dict[str, ToolSpec] = {}
    rules: Rules = NO_RULES
    checks: tuple[OwnCheck, ...] = ()
    unread: int = 0
    """The records that could not be read. A run that has any is incomplete."""
    warnings: tuple[str, ...] = ()
