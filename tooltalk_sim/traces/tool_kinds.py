"""Guesses from a tool's name what kind it is, for logs whose tools no world describes."""

import re
from functools import lru_cache
from typing import Literal

ToolKind = Literal["lookup", "action", "free"]

_FREE = re.compile(r"(think|thought|reason|scratchpad|calculate|calculator)( tool)?$|(transfer|hand ?off|escalate) to ")
_READS = re.compile(
    "browse|check|compute|convert|count|describe|download|fetch|find|get|glob|grep|inspect|list|load|look|lookup|ls"
    "|query|read|retrieve|search|show|track|validate|verify|view"
)
_WRITES = re.compile(
    "add|approve|book|buy|cancel|change|charge|close|create|delete|edit|exchange|insert|issue|modify|move|pay|place"
    "|post|publish|refund|register|remove|reply|reserve|return|save|schedule|send|set|submit|transfer|update|write"
)
# These are nouns too, as in `pull_request_read`, so they count only at the start of a name with no other verb.
_LEADING_WRITES = re.compile(
    "activate|apply|archive|assign|block|clear|deploy|disable|enable|erase|freeze|grant|invite|lock|make|notify"
    "|purchase|purge|renew|request|reschedule|reset|restart|revoke|suspend|unlock|upgrade|upload|wipe|withdraw"
)
_REPORTS = ("details", "history", "info", "status")


@lru_cache(maxsize=1024)
def kind_by_name(name: str) -> ToolKind | None:
    """None if its words do not tell."""
    if _FREE.match(" ".join(_words(name))):
        return "free"
    if verb := verb_in_name(name):
        return "lookup" if _READS.fullmatch(verb) else "action"
    first, *rest = _words(name) or [""]
    is_a_write, is_a_report = _LEADING_WRITES.fullmatch(first), rest and rest[-1] in _REPORTS
    if is_a_write:  # `upload_status` may be either.
        return None if is_a_report else "action"
    return "lookup" if is_a_report else None


@lru_cache(maxsize=1024)
def verb_in_name(name: str) -> str | None:
    """The first that we know."""
    return next((word for word in _words(name) if _READS.fullmatch(word) or _WRITES.fullmatch(word)), None)


def _words(name: str) -> list[str]:
    """Less any prefix such as `mcp__shop__`."""
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", re.split(r"__|[./:]", name)[-1])]
