"""Find the shortest round of visits, with one-way delays, closed roads and visits that must come first."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import combinations, pairwise

from ..comparing import even_out
from ..entries import day_of, move, placeholder
from ..facts import Fact, Figures
from ..family import Answer, Family, Optimum, Records
from ..ordering import Ordering

_SITES = "Ashby Ashley Bexley Corby Denholm Elstow Fenwick Girton Harlow Ilkley Kendal Marlow"
_HOME, _LEAVES, _VISIT = "Depot", 480, 20


class Drives(Fact):
    origin: str
    minutes: Figures
    wordings = ("[Minutes|Driving minutes] from {origin} to: {minutes}.", "Leaving {origin}, in minutes: {minutes}.")


class Retimed(Fact):
    origin: str
    to: str
    minutes: int
    wordings = (
        "The drive from {origin} to {to} now takes {minutes} minutes[| in all].",
        "[Allow|Reckon on] exactly {minutes} minutes to get to {to} from {origin}.",
    )


class Delayed(Fact):
    origin: str
    to: str
    minutes: int
    wordings = (
        "[Roadworks add|A detour adds] another {minutes} minutes from {origin} to {to}.",
        "Getting to {to} from {origin} takes {minutes} minutes [more|longer] than last stated.",
    )


class Closed(Fact):
    origin: str
    to: str
    wordings = (
        "The road from {origin} to {to} is [closed|shut] in that direction.",
        "I'm told that nobody [can|may] drive straight from {origin} to {to}.",
    )


class First(Fact):
    site: str
    other: str
    wordings = (
        "{site} [must|has to] be visited at some point before {other}.",
        "{other} needs [a part|a key] from {site}, so it comes later in the round.",
    )


class Diverted(Fact):
    origin: str
    to: str
    other_origin: str
    other_to: str
    minutes: int
    wordings = (
        "Of {origin} to {to} and {other_origin} to {other_to}, the longer drive [loses|sheds] {minutes} minutes and "
        "the other gains as many.",
    )


class Route(Family):
    topic = "Monday's site visits"
    brief = (
        "My calendar has a placeholder for each site visit, parked on this coming Sunday. On Monday I leave the Depot "
        "at 8 am, [call at|visit] every site once for 20 minutes, and [return to|end at] the Depot. I drive straight "
        "from each stop to the next and never wait. Each driving time, and each change to one, [holds|is] "
        "for one direction only. A closed road stays closed, but its time can still change and be compared. "
        "[Find|I want] the round with the least driving that "
        "[meets|respects] every restriction in the notes."
    )
    question = (
        "how many minutes of driving [does the best round take|are in the shortest round], the way back included?"
    )
    go_ahead = "[Move|Shift] each placeholder to the time of its visit on Monday, and change nothing else about it."
    redo = "[Move|Retime] the visits whose time has changed, and leave the others alone."
    easily_missed = First
    optimises = True

    def draw(self) -> list[Fact]:
        setting, random = self.setting, self.random
        self.sites = random.sample(_SITES.split(), setting.by_level(3, 4, 5, 9, 12))
        """In an order that every restriction allows, so that there is always a round."""
        self.records["events"] = [placeholder(setting, f"Visit {site}", _VISIT) for site in sorted(self.sites)]
        stops = [_HOME, *sorted(self.sites)]
        self.roads = [(a, b) for a in stops for b in stops if a != b]
        longest = 95 if self.is_puzzle else 55
        drives = [Drives(a, tuple((b, random.randint(14, longest)) for b in stops if b != a)) for a in stops]
        pairs = random.sample(list(combinations(self.sites, 2)), 4) if self.is_puzzle else []
        return [*drives, *(First(*pair) for pair in pairs)]

    def upset(self, answer: Answer) -> Fact:
        places = list(answer.calls)
        pairs = sorted(combinations(self.sites, 2), key=lambda pair: places.index(pair[1]) - places.index(pair[0]))
        return First(*self.random.choice(pairs[: len(self.sites)]))

    def amendment(self) -> Fact:
        random, stops = self.random, [_HOME, *self.sites]
        (origin, to), pair = random.sample(stops, 2), sorted(random.sample(self.sites, 2), key=stops.index)
        is_needed = stops[stops.index(to) - 1] == origin
        facts = (
            Retimed(origin, to, random.randint(11, 35)),
            Delayed(origin, to, random.randint(4, 19)),
            Closed(origin, to),
            First(*pair),
        )
        return random.choices(facts, (5, 4, 2 * (not is_needed), 2))[0]

    def link(self) -> Fact:
        first, second = self.random.sample(self.roads, 2)
        return Diverted(*first, *second, self.random.randint(4, 13))

    @staticmethod
    def solve(facts: Sequence[Fact], records: Records) -> Answer:
        drives = _open_drives(facts)
        visits = {entry["name"].removeprefix("Visit "): entry for entry in records["events"]}
        rounds = Ordering(
            sorted(visits),
            ((fact.site, fact.other) for fact in facts if isinstance(fact, First)),
            after=lambda origin, to: drives.get((origin or _HOME, to or _HOME)),
        )
        total, order = rounds.cheapest()
        optimum = Optimum(_legs(order), lambda: _legs(rounds.guess()))
        calls, free = {}, _LEAVES
        for origin, site in zip((_HOME, *order), order, strict=False):
            free += drives[origin, site] + _VISIT
            calls[site] = move(visits[site], day_of(visits[site]) + timedelta(1), free - _VISIT, free)
        return Answer(f"The best round takes {total} minutes of driving.", [str(total)], calls, optimum=optimum)


def _legs(order: Sequence[str]) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise((_HOME, *order, _HOME)))


def _open_drives(facts: Sequence[Fact]) -> dict[tuple[str, str], int]:
    drives: dict[tuple[str, str], int] = {}
    closed = set()
    for fact in facts:
        match fact:
            case Diverted(origin, to, other_origin, other_to, minutes):
                even_out(drives, (origin, to), (other_origin, other_to), minutes)
            case Drives(origin, row):
                drives |= {(origin, to): minutes for to, minutes in row}
            case Retimed(origin, to, minutes):
                drives[origin, to] = minutes
            case Delayed(origin, to, minutes):
                drives[origin, to] += minutes
            case Closed(origin, to):
                closed.add((origin, to))
    return {road: minutes for road, minutes in drives.items() if road not in closed}
