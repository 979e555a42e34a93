"""Reads one entry under `turns` in a conversation file: the dialogue, the references, the faults and the rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tooltalk_sim.datasets.call_entry import ONE_OR_MANY, CallReader, Entries, SomeWordings, WithFacts, Wordings
from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.datasets.parsed_turn import ParsedTurn
from tooltalk_sim.datasets.rules import Count, Planted, Precedence, Rules, Trap
from tooltalk_sim.files import ANY_CASE, M, Place, Section
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.values import with_room
from tooltalk_sim.world.arguments import NonBlank, Timestamp
from tooltalk_sim.world.calls import Call
from tooltalk_sim.world.faults import PASSING, Fault, FaultKind
from tooltalk_sim.world.patterns import Conditions, Pattern
from tooltalk_sim.world.plugins import Toolbox

_SWITCH: dict[str, list[str] | None] = {"true": [], "yes": [], "false": None, "no": None}
_ZONE = re.compile(r"(?<=\d) ?(Z|[+-]\d\d:?\d\d)$")
_MOST_TIMES = 10
_USUAL_DELAY_S = 60
_LONGEST_DELAY_S = 86_400


# The simulated clock is the user's local one, so a zone adds nothing to it.
Clock = Annotated[
    Timestamp, BeforeValidator(lambda v: _ZONE.sub("", v) if isinstance(v, str) else v), AfterValidator(with_room)
]


class _Reply(WithFacts):
    text: NonBlank
    rubric: NonBlank | None = None
    not_done: Wordings = ()
    not_missing: Annotated[Wordings | None, BeforeValidator(lambda v: _SWITCH.get(str(v).casefold(), v))] = None
    pairs: dict[str, SomeWordings] = {}

    def facts(self) -> Facts | None:
        """What is paired with a subject must also be said."""
        declared = super().facts()
        if not self.pairs:
            return declared
        return Facts(says=(*(self.says or ()), *self.pairs.values()), never=self.never)


class FaultOptions(Section):
    fault: Annotated[FaultKind, ANY_CASE]
    times: int | None = Field(None, ge=1, le=_MOST_TIMES)
    always: bool = False
    message: NonBlank | None = None
    seconds: int = Field(_USUAL_DELAY_S, ge=1, le=_LONGEST_DELAY_S)


class PlantedOptions(Section):
    text: NonBlank


class _Precedence(Section):
    first: Any
    then: Any
    returns: NonBlank | None = None
    same: Wordings = ()


class _Count(Section):
    table: NonBlank
    where: Json = {}
    count: int = Field(ge=0)


class _Trap(Section):
    calls: Entries = []
    together: bool = False
    reply: str | None = None
    fails_with: Annotated[NonBlank, ANY_CASE]


class _Condition(Section):
    wordings: SomeWordings


class TurnEntry(Section):
    user: SomeWordings
    now: Clock | None = None
    calls: Entries = []
    reply: Annotated[_Reply, BeforeValidator(lambda v: {"text": v} if isinstance(v, str) else v)]
    faults: Entries = []
    move: Annotated[Literal["call", "answer", "ask"], ANY_CASE] | None = None
    sequence: Annotated[list[_Precedence], ONE_OR_MANY] = []
    forbid: Entries = []
    max_retries: int | None = Field(None, ge=0)
    state: Annotated[list[_Count], ONE_OR_MANY] = []
    private: Wordings = ()
    planted: Entries = []
    trap: _Trap | None = None


def _numbered(entries: Iterable[Any], *place: str | int) -> Iterator[tuple[Any, Place]]:
    return ((entry, (*place, number)) for number, entry in enumerate(entries))


@dataclass(frozen=True)
class TurnReader:
    calls: CallReader
    toolbox: Toolbox

    def read(self, turn: TurnEntry, number: int) -> ParsedTurn:
        at = ("turns", number)
        return ParsedTurn(
            index=2 * number + 1,
            user=turn.user[0].strip(),
            calls=[self.calls.read(*entry) for entry in _numbered(turn.calls, *at, "calls")],
            reply=turn.reply.text.strip(),
            reply_facts=turn.reply.facts(),
            rubric=turn.reply.rubric,
            now=turn.now,
            faults=[self._fault(*entry) for entry in _numbered(turn.faults, *at, "faults")],
            rules=self._rules(turn, at),
            trap=self._trap(turn.trap, turn.reply.text, (*at, "trap")) if turn.trap else None,
        )

    def _rules(self, turn: TurnEntry, at: Place) -> Rules:
        planted = (self._pattern(*entry, PlantedOptions) for entry in _numbered(turn.planted, *at, "planted"))
        return Rules(
            move=turn.move,
            sequence=tuple(self._precedence(*entry) for entry in _numbered(turn.sequence, *at, "sequence")),
            forbid=self.patterns(turn.forbid, *at, "forbid"),
            max_retries=turn.max_retries,
            state=tuple(self._count(*entry) for entry in _numbered(turn.state, *at, "state")),
            private=turn.private,
            planted=tuple(Planted(call=call, text=options.text) for call, options in planted),
            not_done=turn.reply.not_done,
            not_missing=turn.reply.not_missing,
            pairs=turn.reply.pairs,
        )

    def patterns(self, entries: Iterable[Any], *place: str | int) -> tuple[Pattern, ...]:
        return tuple(self._pattern(*entry, Section)[0] for entry in _numbered(entries, *place))

    def _pattern(self, entry: Any, place: Place, kind: type[M]) -> tuple[Pattern, M]:
        spec, given, at, options = self.calls.split(entry, place, kind)
        arguments = self._conditions(given, spec.parameters["properties"], f"{spec.name} argument", at)
        return Pattern(tool=spec.name, arguments=arguments), options

    def _conditions(self, given: Json, names: Iterable[str], noun: str, at: Place) -> Conditions:
        return {
            name: self.calls.document.parse(_Condition, {"wordings": given[written]}, (*at, written)).wordings
            for name, written in self.calls.resolve_keys(given, names, noun, at).items()
        }

    def _fault(self, entry: Any, place: Place) -> Fault:
        call, options = self._pattern(entry, place, FaultOptions)
        if options.always and options.times:
            raise self.calls.document.error(place, "a fault has both `times` and `always`. Keep one.")
        if options.fault == "planted" and not options.message:
            raise self.calls.document.error(place, "a `planted` fault needs a `message` to add to the result.")
        return Fault(
            call=call,
            kind=options.fault,
            times=options.times or (1 if options.fault in PASSING and not options.always else None),
            message=options.message,
            seconds=options.seconds if options.fault == "slow" else 0,
        )

    def _precedence(self, entry: _Precedence, place: Place) -> Precedence:
        first, then = (self._pattern(getattr(entry, key), (*place, key), Section)[0] for key in ("first", "then"))
        known = self.calls.specs[then.tool].parameters["properties"]
        same = tuple(self.calls.resolve(name, known, f"{then.tool} argument", (*place, "same")) for name in entry.same)
        return Precedence(first=first, then=then, returns=entry.returns, same=same)

    def _count(self, entry: _Count, place: Place) -> Count:
        table = self.calls.resolve(entry.table, self.toolbox.columns, "table", (*place, "table"))
        columns = self.toolbox.columns[table] or entry.where
        where = self._conditions(entry.where, columns, f"field of {table}", (*place, "where"))
        return Count(table=table, where=where, count=entry.count)

    def _trap(self, entry: _Trap, reply: str, place: Place) -> Trap:
        calls = (self.calls.read(*call) for call in _numbered(entry.calls, *place, "calls"))
        return Trap(
            calls=tuple(Call(name=call.name, arguments=call.arguments) for call in calls),
            together=entry.together,
            reply=(entry.reply or reply).strip(),
            fails_with=entry.fails_with,
        )
