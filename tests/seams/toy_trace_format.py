"""A log format from outside the package: a support ticket, with a list of exchanges.

{"ticket": 7, "exchanges": [{"asked": "...", "ran": [["Tool", {...}, "error or null"]], "told": "..."}]}
"""

from tooltalk_sim.traces.dialogue import Dialogue, LoggedTurn, LogSection, Step
from tooltalk_sim.traces.messages import read_call
from tooltalk_sim.world.calls import Outcome


class Exchange(LogSection):
    asked: str
    ran: list[tuple[str, object, str | None]] = []
    told: str


class Ticket(LogSection):
    exchanges: list[Exchange]


class TicketFormat:
    name = "a support ticket"

    def recognises(self, record):
        return isinstance(record, dict) and "ticket" in record

    def read(self, record):
        yield Dialogue(list(map(turn_of, record.parse(Ticket, record.data).exchanges)), record.origin)


def turn_of(exchange):
    steps = [Step(calls=[outcome_of(*call)]) for call in exchange.ran]
    return LoggedTurn(question=exchange.asked, steps=[*steps, Step(text=exchange.told)])


def outcome_of(name, arguments, error):
    call = read_call(name, arguments)
    error = error or call.defect
    return Outcome(name=call.name, arguments=call.arguments, ok=not error, error=error)
