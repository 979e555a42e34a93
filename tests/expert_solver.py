"""Solves an expert conversation from the user's messages and the tools' results, with no sight of how it was drawn."""

import re
from datetime import datetime, timedelta
from functools import cache

import regex

from tooltalk_conversations.expert import facts
from tooltalk_conversations.expert.notes import standing
from tooltalk_sim.world.calls import Call

PAGE = 5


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
    kinds = [k for k in facts.Fact.__subclasses__() if k.__module__ in (family.__module__, standing.__module__)]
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


class BlindSolver:
    def __init__(self, family, ground_rules, world):
        self.family, self.calls, self._world = family, 0, world
        addresses, usernames = re.search(r"emails from (.+), and messages from (.+?)\. ", ground_rules).groups()
        notes = [
            *((e["date"], e["email_id"], e["body"]) for e in self._search("SearchInbox", addresses)),
            *((m["timestamp"], m["message_id"], m["message"]) for m in self._search("SearchMessages", usernames)),
        ]
        assert len({sent for sent, _, _ in notes}) == len(notes), "The order of the notes must be plain."
        self.notes = [(note, read_facts(text, family)) for _, note, text in sorted(notes)]
        month = {"start_time": str(world.now), "end_time": str(world.now + timedelta(30))}
        self.records = self._call("QueryCalendar", **month) | self._call("GetReminders") | self._call("ListOrders")

    def _call(self, name, **arguments):
        self.calls += 1
        return self._world.dispatch(Call(name=name, arguments=arguments)).result

    def _search(self, tool, senders):
        for sender in re.split(", | and ", senders):
            (found,) = self._call(tool, sender=sender).values()
            assert len(found) < PAGE, "A full page may hide more."
            yield from found

    def hear(self, message):
        self.notes.append(("user", read_facts(message, self.family)))

    def facts(self):
        return standing(self.notes)

    def answer(self):
        """Raises if there is no answer, or more than one."""
        return self.family.solve(self.facts(), self.records)
