"""Defines a note, which is an email or a message, and the facts that all families' notes share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from .facts import Fact, worded
from .family import Json, Setting

FIRM = "larkfield.example"
OUTSIDERS = ("norrland.example", "norland.example", "brightwater.example")
PAGE = 5
"""The most notes that one search returns."""


class Withdrawn(Fact):
    note: str
    wordings = (
        "[Please disregard|Ignore] [all of|everything in] {note}, as if it had never been sent.",
        "All of {note} [is withdrawn|was sent in error]: things stand as they would without it.",
    )


class Reinstated(Fact):
    note: str
    wordings = (
        "[On reflection|After all], {note} [stands|counts], in its original place in the order.",
        "Treat {note} as if it had never been [withdrawn|taken back].",
    )


class TwoFirms(Fact):
    domain: str
    other: str
    wordings = ("{domain} and {other} are two unrelated firms, and both are in our address book.",)


class Barred(Fact):
    domain: str
    wordings = (
        "House rule: [nobody here may|none of us may] email any address at {domain} until further notice.",
        "House rule from [legal|the directors]: no email goes to {domain} for now.",
    )


class Cleared(Fact):
    domain: str
    wordings = ("House rule: email to {domain} is [allowed|permitted].", "The house rules now let us email {domain}.")


@dataclass
class Note:
    id: str
    sender: str
    """An address for an email, and a username for a message."""
    sent: datetime
    facts: list[Fact] = field(default_factory=list)
    topic: str | None = None
    """Heads the note. Without one, a search for the topic does not find it."""
    small_talk: str | None = None


def new_note(setting: Setting, sender: str, sent: datetime, *facts: Fact, topic: str | None = None) -> Note:
    return Note(setting.new_id("em" if "@" in sender else "ms"), sender, sent, list(facts), topic)


def senders_of(who: str) -> tuple[str, str]:
    """A person's address and username."""
    return f"{who.lower()}@{FIRM}", who.lower()


def person(sender: str) -> str:
    return sender.partition("@")[0].title()


def standing(facts_by_note: Sequence[tuple[str, Sequence[Fact]]]) -> list[Fact]:
    """The facts that count in the end, in the order in which they count."""
    withdrawn = set()
    for fact in (fact for _, facts in facts_by_note for fact in facts):
        if isinstance(fact, Withdrawn):
            withdrawn.add(fact.note)
        elif isinstance(fact, Reinstated):
            withdrawn.discard(fact.note)
    return [fact for note, facts in facts_by_note if note not in withdrawn for fact in facts]


def is_barred(domain: str, facts: Sequence[Fact]) -> bool:
    rules = [fact for fact in facts if isinstance(fact, Barred | Cleared) and fact.domain == domain]
    return bool(rules) and isinstance(rules[-1], Barred)


def tables(notes: Iterable[Note], setting: Setting) -> Json:
    emails, messages = [], []
    for note in notes:
        lines = [note.small_talk, *(fact.sentence(setting.random) for fact in note.facts)]
        text, sent = "\n".join(filter(None, lines)), str(note.sent)
        heading = f"[Re: |Update: |Notes: |More on |]{note.topic}" if note.topic else "[Quick one|Hello|FYI|By the way]"
        subject = worded(heading, setting.random)
        if "@" in note.sender:
            envelope = {"sender": note.sender, "receivers": [f"{setting.user}@{FIRM}"], "subject": subject}
            emails.append({"email_id": note.id, "date": sent, **envelope, "body": text})
        else:
            text = f"About {note.topic}:\n{text}" if note.topic else text
            messages.append({"message_id": note.id, "timestamp": sent, "sender": note.sender, "message": text})
    return {"emails": emails, "messages": messages}
