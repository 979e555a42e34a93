"""Draws the specification of one conversation: the task, the user's changes, each right answer, and the traps."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

from .facts import Fact
from .family import Answer, Family, Setting, UnclearError
from .notes import Inbox, Reinstated, Withdrawn

_MOST_DRAWS = 500
_MOST_CHANGES_TRIED = 15


@dataclass(frozen=True)
class Stage:
    """The user asks the family's question, after a change of mind if it is not the first time."""

    change: Fact | None
    answer: Answer
    is_carried_out: bool


@dataclass(frozen=True)
class Specification:
    task: Family
    inbox: Inbox
    stages: Sequence[Stage]
    trap: Answer
    """What a wrong solver makes of the first question."""


def specify(family: type[Family], level: int, random: Random) -> Specification:
    for _ in range(_MOST_DRAWS):
        with suppress(UnclearError):
            inbox = Inbox(task := family(Setting(random, level)))
            answer, needed = task.solve(inbox.facts(), task.records), task.setting.by_level(1, 1, 2, 2, 2)
            if len(traps := dict(islice(wrong_answers(task, inbox, answer), needed))) == needed:
                return Specification(task, inbox, list(_stages(task, inbox, answer)), next(iter(traps.values())))
    raise AssertionError(f"{family.__name__} found no task with one answer at level {level}.")


def wrong_answers(task: Family, inbox: Inbox, right: Answer) -> Iterator[tuple[str, Answer]]:
    """By wrong solver, of those that this task catches out."""
    facts = inbox.facts()
    for name, misread in _misreadings(task, inbox):
        with suppress(UnclearError):
            if misread != facts and right.is_missing_from(wrong := task.solve(misread, task.records)):
                yield name, wrong


def _misreadings(task: Family, inbox: Inbox) -> Iterator[tuple[str, list[Fact]]]:
    yield "overlooks an exception", [fact for fact in inbox.facts() if type(fact) is not task.easily_missed]
    yield "ignores withdrawals", inbox.facts(deaf_to=Withdrawn)
    yield "trusts look-alike senders", inbox.facts(trusting=inbox.look_alikes)
    yield "ignores reinstatements", inbox.facts(deaf_to=Reinstated)
    yield "ignores amendments", task.opening


def _stages(task: Family, inbox: Inbox, answer: Answer) -> Iterator[Stage]:
    last = task.setting.by_level(1, 1, 2, 2, 2)
    first_done = task.setting.by_level(1, 0, 1, 1, 1) if task.redo else last
    changes: list[Fact] = []
    done = None
    for number in range(last + 1):
        if number:
            change, answer = _telling_change(task, inbox, changes, answer)
            changes.append(change)
        if is_carried_out := number in (first_done, last):
            if not answer.calls_after(done):
                raise UnclearError
            done = answer
        yield Stage(changes[-1] if changes else None, answer, is_carried_out)


def _telling_change(task: Family, inbox: Inbox, earlier: Sequence[Fact], answer: Answer) -> tuple[Fact, Answer]:
    """One that changes the answer. Withdrawing an old note comes first, since all that followed must be redone."""
    withdrawals = [Withdrawn(note.id) for note in inbox.withdrawable if Withdrawn(note.id) not in earlier]
    first = withdrawals if len(earlier) < task.setting.by_level(0, 0, 1, 1, 1) else []
    for change in chain(first, islice(inbox.fresh_amendments(), _MOST_CHANGES_TRIED)):
        with suppress(UnclearError):
            new = task.solve(inbox.facts_after([*earlier, change]), task.records)
            if new.is_missing_from(answer) and new.calls != answer.calls:
                return change, new
    raise UnclearError
