"""Pay to rush the cheapest set of jobs that brings a project in on time. The top levels of `project`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ..choosing import Choosing
from ..entries import deletions
from ..facts import Cents, Fact, dollars
from ..family import Answer, Family, Records, UnclearError
from .project import JOBS


class Deadline(Fact):
    hours: int
    wordings = ("Everything [must|has to] be done within {hours} hours of the start.", "We have {hours} hours in all.")


class Job(Fact):
    job: str
    hours: int
    saving: int
    price: Cents
    wordings = (
        "Work on the {job} takes {hours} hours, and [rushing it|a rush] saves {saving} of them for {price}.",
        "The {job}: {hours} hours, or {saving} fewer if we pay {price} to rush it.",
    )


class Waits(Fact):
    job: str
    other: str
    wordings = ("The {job} [must wait for|must follow] the {other}.",)


class Takes(Fact):
    job: str
    hours: int
    wordings = ("Unrushed, work on the {job} [now takes|will need] {hours} hours; a rush saves as many as before.",)


class Requoted(Fact):
    job: str
    price: Cents
    wordings = ("Rushing the {job} now costs {price}.", "[New|Revised] price for rushing the {job}: {price}.")


class Rush(Family):
    topic = "the renovation schedule"
    brief = (
        "The notes [describe|list] the jobs and what each waits for; all such waits add up. A job starts the moment "
        "that all it waits for has ended, any number can run at once, and all hours are working hours. A job is "
        "rushed in full or not at all, and I have a reminder for each rush on offer. [Pick|Choose] the cheapest set "
        "of rushes that gets every job done in the time allowed."
    )
    question = "[what does the cheapest set of rushes cost|what is the least that we must pay for rushes]?"
    go_ahead = "[Delete|Remove] the reminders for the jobs we are not rushing, and leave the others as they are."
    easily_missed = Takes
    optimises = True

    def draw(self) -> list[Fact]:
        setting, random, every = self.setting, self.random, JOBS.split()
        jobs = sorted(random.sample(every, 19 if setting.level > 4 else 13), key=every.index)
        self.records["reminders"] = [{"reminder_id": setting.new_id("re"), "task": f"Rush the {job}"} for job in jobs]
        # Two tracks part and meet again, and a wait across them keeps either from being solved by itself.
        first, second = jobs[3:-4:2], jobs[4:-4:2]
        tracks = [[*jobs[:3], *track, *jobs[-4:]] for track in (first, second)]
        middle = len(first) // 2
        waits = dict.fromkeys([*pairwise(tracks[0]), *pairwise(tracks[1]), (first[middle - 1], second[middle])])
        self.hours = {job: random.randint(210, 240) for job in jobs}
        self.savings = {job: random.randint(31, 149) for job in jobs}
        self.shared, self.track = {*jobs[:3], *jobs[-4:]}, tracks[0]
        facts: list[Fact] = [Job(job, self.hours[job], self.savings[job], self._price(job)) for job in jobs]
        return [self._deadline(), *facts, *(Waits(later, earlier) for earlier, later in waits)]

    def _price(self, job: str) -> int:
        """An hour saved on both tracks costs twice as much, so that many sets come near the best."""
        return 100 * (self.savings[job] * (18 if job in self.shared else 9) + self.random.randint(0, 20))

    def _deadline(self) -> Fact:
        share = self.random.uniform(0.4, 0.6)
        return Deadline(round(sum(self.hours[job] - share * self.savings[job] for job in self.track)))

    def amendment(self) -> Fact:
        job = self.random.choice(list(self.hours))
        return self.random.choice((Takes(job, self.random.randint(170, 280)), Requoted(job, self._price(job))))

    def upset(self, answer: Answer) -> Fact:
        job = self.random.choice(sorted(self.shared))
        return self.random.choice((self._deadline(), Takes(job, self.random.randint(160, 380))))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        hours = {fact.job: fact.hours for fact in facts if isinstance(fact, Job | Takes)}
        prices = {fact.job: fact.price for fact in facts if isinstance(fact, Job | Requoted)}
        savings = {fact.job: fact.saving for fact in facts if isinstance(fact, Job)}
        waits = {job: [fact.other for fact in facts if isinstance(fact, Waits) and fact.job == job] for job in hours}
        allowed = [fact.hours for fact in facts if isinstance(fact, Deadline)][-1]
        ends = [job for job in hours if not any(job in others for others in waits.values())]
        # The search is for what to leave unrushed, which uses up the slack of each chain that it is in.
        bounds = [
            ({job: savings[job] for job in chain}, allowed - sum(hours[job] - savings[job] for job in chain))
            for end in ends
            for chain in _chains(end, waits)
        ]
        optimum = Choosing(prices, bounds).best()
        if not (rushed := prices.keys() - optimum.parts):
            raise UnclearError
        total, calls = dollars(sum(prices[job] for job in rushed)), deletions(records["reminders"], keeping=rushed)
        return Answer(f"The cheapest set of rushes costs {total}.", [total], calls, optimum=optimum)


def _chains(job: str, waits: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    if not waits[job]:
        yield [job]
    for other in waits[job]:
        yield from ([*chain, job] for chain in _chains(other, waits))
