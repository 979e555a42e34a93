"""Draws the specification of one conversation: the task, what changes in it, each right answer, and the traps."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, islice
from random import Random

from .absences import Cover, hand_over
from .facts import Fact
from .family import Answer, Family, Setting, UnclearError
from .inbox import Inbox
from .notes import OUTSIDERS, Barred, Cleared, Note, Reinstated, Withdrawn, is_barred, new_note, person

_MOST_DRAWS = 500
_MOST_CHANGES_TRIED = 15
_MISSES_A_STAND_IN = "misses a stand-in"
_MORNING, _AFTERNOON = (10, 13), (14, 16)
"""The hours for which the user may break off."""


@dataclass(frozen=True)
class Pause:
    """The user breaks off, and a source writes meanwhile. Nobody says that they have."""

    news: Note
    ends: datetime


@dataclass(frozen=True)
class Stage:
    """The user asks the family's question, after a change of mind if it is not the first time."""

    change: Fact | None
    answer: Answer
    trap: Answer
    """What a wrong solver makes of it."""
    is_carried_out: bool
    pause: Pause | None = None


@dataclass(frozen=True)
class Specification:
    task: Family
    inbox: Inbox
    stages: Sequence[Stage]
    colleague: Cover | None
    """Someone whom the user asks to be sent a message, and who may be away."""
    last_pause: Pause | None
    """Comes before the last request, and its news is a house rule."""

    @property
    def pauses(self) -> list[Pause]:
        return [pause for pause in (*(stage.pause for stage in self.stages), self.last_pause) if pause]

    def final_facts(self) -> list[Fact]:
        news = [fact for pause in self.pauses for fact in pause.news.facts]
        return self.inbox.facts_after([*news, *(stage.change for stage in self.stages if stage.change)])


def specify(family: type[Family], level: int, random: Random) -> Specification:
    for _ in range(_MOST_DRAWS):
        with suppress(UnclearError):
            inbox = Inbox(task := family(setting := Setting(random, level)))
            stages = list(_stages(task, inbox, *(_first_puzzle if task.is_puzzle else _first_answer)(task, inbox)))
            drawn = Specification(task, inbox, stages, _colleague(setting), None)
            return replace(drawn, last_pause=_new_house_rule(drawn)) if level > 4 else drawn
    raise AssertionError(f"{family.__name__} found no task with one answer at level {level}.")


def wrong_answers(task: Family, inbox: Inbox, right: Answer) -> Iterator[tuple[str, Answer]]:
    """By wrong solver, of those that this task catches out."""
    facts = inbox.facts()
    for name, misread in _misreadings(task, inbox):
        with suppress(UnclearError):
            if misread != facts and right.is_missing_from(wrong := task.solve(misread, task.records)):
                yield name, wrong


def _misreadings(task: Family, inbox: Inbox) -> Iterator[tuple[str, list[Fact]]]:
    yield _MISSES_A_STAND_IN, inbox.facts(missing=inbox.last_stand_in)
    yield "trusts a stand-in on any day", inbox.facts(trusting=inbox.out_of_turn)
    yield "overlooks an exception", [fact for fact in inbox.facts() if type(fact) is not task.easily_missed]
    yield "ignores withdrawals", inbox.facts(deaf_to=Withdrawn)
    yield "trusts look-alike senders", inbox.facts(trusting=inbox.look_alikes)
    yield "ignores reinstatements", inbox.facts(deaf_to=Reinstated)
    yield "ignores amendments", task.opening


def _first_answer(task: Family, inbox: Inbox) -> tuple[Answer, Answer]:
    """And its trap. Where there is a stand-in, what they wrote must matter."""
    right = task.solve(inbox.facts(), task.records)
    needed = task.setting.by_level(1, 1, 2, 2, 2)
    traps = dict(islice(wrong_answers(task, inbox, right), needed))
    if len(traps) < needed or (inbox.last_stand_in and _MISSES_A_STAND_IN not in traps):
        raise UnclearError
    return right, next(iter(traps.values()))


def _first_puzzle(task: Family, inbox: Inbox) -> tuple[Answer, Answer]:
    """A search takes too long to draw tasks until the stand-in matters, so they are given something that does."""
    trap = task.solve(inbox.facts(missing=inbox.last_stand_in), task.records)
    note = next(note for note in reversed(inbox.notes) if person(note.sender) == inbox.last_stand_in)
    for upset in islice(inbox.fresh_upsets(trap), _MOST_CHANGES_TRIED):
        note.facts.append(upset)
        with suppress(UnclearError):
            right = task.solve(inbox.facts(), task.records)
            if _differs(right, trap) and _is_hard(task, right, None):
                return right, trap
        note.facts.pop()
    raise UnclearError


def _differs(new: Answer, old: Answer) -> bool:
    return new.is_missing_from(old) and new.calls != old.calls


def _is_hard(task: Family, new: Answer, shown: Answer | None) -> bool:
    known = shown.optimum if shown else None
    return not task.is_puzzle or (new.optimum is not None and new.optimum.is_hard_after(known))


def _stages(task: Family, inbox: Inbox, answer: Answer, trap: Answer) -> Iterator[Stage]:
    last = task.setting.by_level(1, 1, 2, 2, 2)
    first_done = task.setting.by_level(1, 0, 1, 1, 1) if task.redo else last
    changes: list[Fact] = []
    done = pause = None
    for number in range(last + 1):
        has_news = number == last and task.setting.level > 3
        if number:
            trap = answer
            change, answer = _change_of_mind(task, inbox, changes, answer, is_asked=not has_news)
            changes.append(change)
        if has_news:
            # What the user says comes last of all, so the news goes before it.
            drafts = ([fact, *changes] for fact in islice(inbox.fresh_upsets(answer), _MOST_CHANGES_TRIED))
            (news, *_), fresh = _first_telling(task, inbox, drafts, trap, answer)
            pause, trap, answer = _pause(task, inbox, news, _MORNING), answer, fresh
        if is_carried_out := number in (first_done, last):
            if not answer.calls_after(done):
                raise UnclearError
            done = answer
        yield Stage(changes[-1] if changes else None, answer, trap, is_carried_out, pause)


def _change_of_mind(
    task: Family, inbox: Inbox, earlier: Sequence[Fact], answer: Answer, *, is_asked: bool
) -> tuple[Fact, Answer]:
    """Withdrawing an old note comes first, since all that followed must be redone."""
    may_withdraw = task.setting.level > 2 and not earlier and not task.is_puzzle
    withdrawals = [Withdrawn(note.id) for note in inbox.withdrawable if may_withdraw]
    changes = chain(withdrawals, islice(inbox.fresh_upsets(answer), _MOST_CHANGES_TRIED))
    drafts = ([*earlier, change] for change in changes)
    (*_, change), new = _first_telling(task, inbox, drafts, answer, is_asked=is_asked)
    return change, new


def _first_telling(
    task: Family, inbox: Inbox, drafts: Iterable[list[Fact]], shown: Answer, *others: Answer, is_asked: bool = True
) -> tuple[list[Fact], Answer]:
    """The first run of further facts that gives an answer unlike the old ones, and that answer."""
    for facts in drafts:
        with suppress(UnclearError):
            new = task.solve(inbox.facts_after(facts), task.records)
            if all(_differs(new, old) for old in (shown, *others)) and (not is_asked or _is_hard(task, new, shown)):
                return facts, new
    raise UnclearError


def _pause(task: Family, inbox: Inbox, news: Fact, hours: tuple[int, int]) -> Pause:
    setting = task.setting
    start, end = map(setting.at, hours)
    note = new_note(setting, task.random.choice(inbox.senders), setting.between(start, end), news, topic=task.topic)
    return Pause(note, end + timedelta(minutes=task.random.randrange(30)))


def _colleague(setting: Setting) -> Cover | None:
    """Some are back already, so that always writing to the stand-in fails too."""
    if setting.level < 3:
        return None
    is_back = setting.random.random() < 0.15
    return hand_over(setting, setting.people(1)[0], setting.today - timedelta(is_back))


def _new_house_rule(drawn: Specification) -> Pause:
    domain = drawn.task.random.choice(OUTSIDERS)
    rule = Cleared(domain) if is_barred(domain, drawn.final_facts()) else Barred(domain)
    return _pause(drawn.task, drawn.inbox, rule, _AFTERNOON)
