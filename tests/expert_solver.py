"""Solves an expert conversation from the user's messages and the tools' results, with no sight of how it was drawn."""

import re
from datetime import datetime, timedelta
from functools import cache
from operator import itemgetter
from typing import NamedTuple

import regex

from tooltalk_conversations.expert import facts
from tooltalk_conversations.expert.absences import Absent, Covering
from tooltalk_conversations.expert.notes import FIRM, standing
from tooltalk_sim.world.calls import Call

PAGE = 5
SEARCHES = {
    "SearchInbox": ("date", "email_id", "sender", "body"),
    "SearchMessages": ("timestamp", "message_id", "sender", "message"),
}


def _minutes(text):
    moment = datetime.strptime(text, "%I:%M %p")
    return 60 * moment.hour + moment.minute


def _figures(text):
    return tuple((name, int(number)) for name, _, number in (row.rpartition(" ") for row in text.split(", ")))


SPELLINGS = {
    str: (r"[\w.-]+(?: (?:sync|mugs|jugs|towels|trays))?", str),
    int: (r"\d+", int),
    facts.Cents: (r"\$[\d,]+(?:\.\d\d)?", lambda text: round(100 * float(text[1:].replace(",", "")))),
    facts.Clock: (r"\d+:\d\d [ap]m", _minutes),
    facts.Day: (r"\w+day, \w+ \d+", lambda text: datetime.strptime(f"{text} 2026", "%A, %B %d %Y").date()),
    facts.Offset: (r"\d+ minutes \w+", lambda text: int(text.split()[0]) * (1 if "later" in text else -1)),
    facts.Names: (r"\w+(?: and \w+)?", lambda text: tuple(text.split(" and "))),
    facts.Figures: (r".+\d", _figures),
}


@cache
def _patterns(kind):
    slots = {name: f"(?P<{name}>{SPELLINGS[spelt][0]})" for name, spelt in kind.__annotations__.items()}
    escaped = (re.sub(r"[.$()]", r"\\\g<0>", wording) for wording in kind.wordings)
    return regex.compile("|".join(w.replace("[", "(?:").replace("]", ")").format(**slots) for w in escaped))


def read_facts(text, family):
    """Each line that states a fact, which it must do in one way only."""
    modules = family.__module__, standing.__module__, Absent.__module__
    kinds = [kind for kind in facts.Fact.__subclasses__() if kind.__module__ in modules]
    found = []
    for line in text.splitlines():
        readings = [
            kind(**{name: SPELLINGS[spelt][1](match[name]) for name, spelt in kind.__annotations__.items()})
            for kind in kinds
            if (match := _patterns(kind).fullmatch(line))
        ]
        assert len(readings) <= 1, line
        found += readings
    return found


class Note(NamedTuple):
    sent: datetime
    id: str
    sender: str
    facts: list

    @property
    def writer(self):
        return self.sender.removesuffix(f"@{FIRM}").title()


class BlindSolver:
    """Each wrong solver below leaves out one of its precautions."""

    def __init__(self, family, ground_rules):
        named = re.search(r"emails from (.+), and messages from (.+?)\. ", ground_rules).groups()
        self._family, self._sources = family, re.split(", | and ", ", ".join(named))
        self._seen, self._heard, self._last_look = {}, [], None

    def begin_turn(self, message, world):
        self._world, self.calls = world, 0
        self._heard += read_facts(message, self._family)
        if self._last_look is None:
            self._look_into([source.partition("@")[0].title() for source in self._sources])
            month = {"start_time": str(world.now), "end_time": str(world.now + timedelta(30))}
            self._records = self._call("QueryCalendar", **month) | self._call("GetReminders") | self._call("ListOrders")
        else:
            self._catch_up()
        self._last_look = world.now

    def facts(self):
        notes = sorted(filter(self._counts, self._seen.values()))
        assert len({note.sent for note in notes}) == len(notes), "The order of the notes must be plain."
        return standing([*((note.id, note.facts) for note in notes), ("user", self._heard)])

    def answer(self):
        """Raises if there is no answer, or more than one."""
        return self._family.solve(self.facts(), self._records)

    def receiver_for(self, who):
        self._look_into([who])
        return self._acting(who, self._world.now.date())

    def _counts(self, note):
        sources = (source.partition("@")[0].title() for source in self._sources)
        stand_ins = {acting for who in sources if (acting := self._acting(who, note.sent.date())) != who}
        return note.sender in self._sources or note.writer in stand_ins

    def _absences(self, who):
        for note in self._seen.values():
            for fact in note.facts:
                if isinstance(fact, Absent) and note.writer == who:
                    yield fact.stand_in, fact
                elif isinstance(fact, Covering) and fact.who == who:
                    yield note.writer, fact

    def _acting(self, who, day):
        stand_ins = [stand_in for stand_in, absence in self._absences(who) if absence.first <= day <= absence.last]
        assert len(stand_ins) <= 1
        return self._acting(stand_ins[0], day) if stand_ins else who

    def _look_into(self, people):
        while people:
            self._read_from(people)
            self._read_about(people)
            people = [stand_in for who in people for stand_in, _ in self._absences(who)]

    def _read_from(self, people):
        for who in map(str.lower, people):
            self._search("SearchInbox", sender=f"{who}@{FIRM}")
            self._search("SearchMessages", sender=who)

    def _read_about(self, people):
        for tool in SEARCHES:
            self._search(tool, query=" ".join(people))

    def _catch_up(self):
        for tool in SEARCHES:
            self._search(tool, start_date=str(self._last_look))

    def _search(self, tool, **filters):
        while len(page := self._page(tool, **filters)) == PAGE:
            filters["end_date"] = str(page[-1].sent - timedelta(seconds=1))

    def _page(self, tool, **filters):
        (found,) = self._call(tool, **filters).values()
        rows = map(itemgetter(*SEARCHES[tool]), found)
        page = [Note(datetime.fromisoformat(at), key, by, read_facts(text, self._family)) for at, key, by, text in rows]
        self._seen |= {note.id: note for note in page}
        return page

    def _call(self, name, **arguments):
        self.calls += 1
        return self._world.dispatch(Call(name=name, arguments=arguments)).result


class ReadsOnePage(BlindSolver):
    def _search(self, tool, **filters):
        self._page(tool, **filters)


class SearchesOnlyBySender(BlindSolver):
    def _read_about(self, people):
        pass


class FollowsOneStandIn(BlindSolver):
    def _acting(self, who, day):
        return next((name for name, absence in self._absences(who) if absence.first <= day <= absence.last), who)


class NeverLooksAgain(BlindSolver):
    def _catch_up(self):
        pass


class MessagesWhoeverIsNamed(BlindSolver):
    def receiver_for(self, who):
        return who
