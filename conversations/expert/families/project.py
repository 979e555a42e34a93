"""Carry dates through a network of dependent jobs, over weekends, closures and each person's days off."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from graphlib import TopologicalSorter

from ..comparing import exchange_greater
from ..entries import move, placeholder
from ..facts import Day, Fact, Names, full_day, month_day
from ..family import Answer, Family, Records

JOBS = (
    "survey permits demolition excavation drainage footings framing roofing windows plumbing wiring ducting "
    "insulation drywall plastering priming tiling flooring cabinets countertops painting lighting landscaping cleaning"
)
_SIGN_OFF = 960, 1020
_SATURDAY = 5


class Begins(Fact):
    day: Day
    wordings = ("Work [begins|can start] on {day}.", "The first day on site is {day}.")


class Job(Fact):
    job: str
    who: str
    days: int
    wordings = ("{who} does the {job}, [a job of|in] {days} working days.", "The {job}: {days} working days, by {who}.")


class Waits(Fact):
    job: str
    others: Names
    wordings = (
        "[Among other things, the|Add that the] {job} [must wait for|must follow] the {others}.",
        "One [condition|requirement] for starting the {job} is the end of the {others}.",
    )


class Takes(Fact):
    job: str
    days: int
    wordings = (
        "The {job} will [now take|need] {days} working days in all.",
        "New length of the {job}: {days} working days.",
    )


class Handed(Fact):
    job: str
    who: str
    wordings = (
        "The whole of the {job} [goes|is assigned] to {who}.",
        "{who} [is now down for|will do] all of the {job}.",
    )


class Away(Fact):
    who: str
    first: Day
    last: Day
    wordings = (
        "{who} [has|takes] a break from {first} to {last}, both included.",
        "[Add|Note] an absence for {who}: {first} through {last}.",
    )


class Shut(Fact):
    day: Day
    wordings = ("The site is [closed|shut] on {day}.", "Nobody [can|may] work on {day}.")


class Rescoped(Fact):
    job: str
    other: str
    third: str
    wordings = (
        "The longer of the {job} and the {other} [swaps|exchanges] its number of working days with the {third}.",
        "Of the {job} and the {other}, the one with more working days [trades|swaps] lengths with the {third}.",
    )


class Project(Family):
    topic = "the renovation schedule"
    brief = (
        "The notes [describe|list] the jobs, who does each, and what each waits for; all such waits add up. A job "
        "starts as soon as it can, but no sooner than the day after the last thing it waits for has ended. It "
        "[advances|moves on] by one day on each Monday to Friday when the site is open and its person is not away, "
        "and pauses otherwise. [Public holidays are ordinary days|Ignore public holidays], and one person can run "
        "several jobs at once at full speed. Some jobs have a sign-off placeholder on my calendar, parked on this "
        "coming Sunday."
    )
    question = "[on what date does the last job end|what is the final day of work on the whole project]?"
    go_ahead = "[Move|Shift] each sign-off to 4 to 5 pm on the last day of work on its job, and change nothing else."
    redo = "[Move|Retime] the sign-offs whose day has changed, and leave the others alone."
    easily_missed = Away

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.people = setting.people(setting.by_level(2, 2, 3, 4, 5))
        every = JOBS.split()
        self.jobs = sorted(random.sample(every, setting.by_level(3, 6, 9, 12, 14)), key=every.index)
        self.records["events"] = [placeholder(setting, f"Sign-off: {job}", 60) for job in self.jobs[::-3]]
        facts: list[Fact] = [Job(job, random.choice(self.people), random.randint(2, 7)) for job in self.jobs]
        for number, job in enumerate(self.jobs[1:], 1):
            recent = self.jobs[max(0, number - 4) : number]
            facts.append(Waits(job, tuple(random.sample(recent, min(2, len(recent))))))
        return [Begins(setting.monday), *random.sample(facts, len(facts))]

    def amendment(self) -> Fact:
        random = self.random
        who, job = random.choice(self.people), random.choice(self.jobs)
        earlier, later = sorted(random.sample(self.jobs, 2), key=self.jobs.index)
        day = self.setting.monday + timedelta(random.randrange(5), weeks=random.randrange(len(self.jobs) // 2 + 1))
        facts = (
            Takes(job, random.randint(2, 9)),
            Handed(job, who),
            Waits(later, (earlier,)),
            Away(who, day, day + timedelta(random.randint(1, 5))),
            Shut(day),
        )
        return random.choices(facts, (3, 2, 1, 4, 1))[0]

    def link(self) -> Fact:
        return Rescoped(*self.random.sample(self.jobs, 3))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        ends = _last_days(facts)
        calls = {e["name"]: move(e, ends[e["name"].split()[-1]], *_SIGN_OFF) for e in records["events"]}
        last = max(ends.values())
        return Answer(f"The last job ends on {full_day(last)}.", [month_day(last)], calls)


def _lengths(facts: Sequence[Fact]) -> dict[str, int]:
    lengths: dict[str, int] = {}
    for fact in facts:
        if isinstance(fact, Rescoped):
            exchange_greater(lengths, fact.job, fact.other, fact.third)
        elif isinstance(fact, Job | Takes):
            lengths[fact.job] = fact.days
    return lengths


def _last_days(facts: Sequence[Fact]) -> dict[str, date]:
    eve = next(fact.day for fact in facts if isinstance(fact, Begins)) - timedelta(1)
    lengths = _lengths(facts)
    owners = {fact.job: fact.who for fact in facts if isinstance(fact, Job | Handed)}
    shut = {fact.day for fact in facts if isinstance(fact, Shut)}
    waits: dict[str, list[str]] = {job: [] for job in lengths}
    away: dict[str, set[date]] = defaultdict(set)
    for fact in facts:
        match fact:
            case Waits(job, others):
                waits[job] += others
            case Away(who, first, last):
                away[who].update(first + timedelta(n) for n in range((last - first).days + 1))
    ends: dict[str, date] = {}
    for job in TopologicalSorter(waits).static_order():
        day, left = max((ends[other] for other in waits[job]), default=eve), lengths[job]
        while left:
            day += timedelta(1)
            left -= day.weekday() < _SATURDAY and day not in shut and day not in away[owners[job]]
        ends[job] = day
    return ends
