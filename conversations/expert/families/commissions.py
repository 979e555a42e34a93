"""Accept the best-paid commissions that three kinds of stock can cover. The top levels of `stock`."""

from collections import Counter
from collections.abc import Sequence

from ..choosing import Choosing
from ..entries import deletions
from ..facts import Cents, Fact, Figures, dollars
from ..family import Answer, Family, Records

_CUSTOMERS = (
    "bakery bank brewery chapel cinema clinic college dairy florist gallery gym hostel library museum nursery "
    "pharmacy school stables tavern theatre"
)
_PARTS = ("boards", "brackets", "dowels", "hinges", "panels")


class Commission(Fact):
    customer: str
    pay: Cents
    needs: Figures
    wordings = (
        "The {customer} [offers|would pay] {pay} for a job that takes: {needs}.",
        "{pay} from the {customer}, [using|needing]: {needs}.",
    )


class Reoffered(Fact):
    customer: str
    pay: Cents
    wordings = ("The {customer} [now offers|would now pay] {pay}.", "[New|Revised] offer from the {customer}: {pay}.")


class Uses(Fact):
    customer: str
    part: str
    count: int
    wordings = ("The job for the {customer} now [takes|needs] {count} {part}, the rest being as before.",)


class Counted(Fact):
    part: str
    count: int
    wordings = ("[A count|The stocktake] shows {count} {part} in stock.", "Our stock of {part} [is|stands at] {count}.")


class Found(Fact):
    part: str
    count: int
    wordings = ("Another {count} {part} [have just turned up|were just put into stock].",)


class Commissions(Family):
    topic = "the workshop's commissions"
    brief = (
        "My reminders [list|hold] the commissions that the workshop has been offered, and the notes say what each "
        "pays and takes. We [can buy|can get] no more parts, and we take a job whole or not at all. [Pick|Choose] "
        "the jobs that pay the most in total and that our stock covers together. A stock figure replaces all that "
        "was said before about that stock."
    )
    question = "[how much does the best set of jobs pay|what is the most that we can earn]?"
    go_ahead = "[Delete|Remove] the reminders for the jobs we are turning down, and leave the others as they are."
    easily_missed = Found
    optimises = True

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.parts = sorted(random.sample(_PARTS, 3))
        customers = random.sample(_CUSTOMERS.split(), 19 if setting.level > 4 else 13)
        self.records["reminders"] = [
            {"reminder_id": setting.new_id("re"), "task": f"Job for the {c}"} for c in customers
        ]
        self.needs = {customer: {part: random.randint(12, 98) for part in self.parts} for customer in customers}
        jobs = [Commission(customer, self._pay(customer), tuple(each.items())) for customer, each in self.needs.items()]
        return [*map(self._counted, self.parts), *jobs]

    def _pay(self, customer: str) -> int:
        """It follows the parts closely, so that many sets come near the best."""
        return 100 * (9 * sum(self.needs[customer].values()) + self.random.randint(40, 140))

    def _counted(self, part: str) -> Fact:
        return Counted(part, round(sum(each[part] for each in self.needs.values()) * self.random.uniform(0.42, 0.52)))

    def amendment(self) -> Fact:
        random = self.random
        customer, part = random.choice(list(self.needs)), random.choice(self.parts)
        facts = (
            Reoffered(customer, self._pay(customer)),
            Uses(customer, part, self.needs[customer][part] + random.choice((-1, 1)) * random.randint(2, 7)),
            self._counted(part),
            Found(part, random.randint(5, 25)),
        )
        return random.choices(facts, (3, 3, 1, 1))[0]

    def upset(self, answer: Answer) -> Fact:
        assert answer.optimum
        customer, part = self.random.choice(sorted(answer.optimum.parts)), self.random.choice(self.parts)
        return self.random.choice((self._counted(part), Reoffered(customer, self._pay(customer) // 125 * 100)))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        pay = {fact.customer: fact.pay for fact in facts if isinstance(fact, Commission | Reoffered)}
        needs = {fact.customer: dict(fact.needs) for fact in facts if isinstance(fact, Commission)}
        stock = Counter[str]()
        for fact in facts:
            match fact:
                case Uses(customer, part, count):
                    needs[customer][part] = count
                case Counted(part, count):
                    stock[part] = count
                case Found(part, count):
                    stock[part] += count
        bounds = [({customer: each[part] for customer, each in needs.items()}, most) for part, most in stock.items()]
        optimum = Choosing(pay, bounds).best()
        total = dollars(sum(pay[customer] for customer in optimum.parts))
        calls = deletions(records["reminders"], keeping=optimum.parts)
        return Answer(f"The best set of jobs pays {total}.", [total], calls, optimum=optimum)
