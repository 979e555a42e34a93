"""Checks that a call to a tool with `confirm: true` was put to the user first, and that the user accepted it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import mentions
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.ids import subject_of
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.consent import answer_in, choices_asked, go_aheads_asked, go_aheads_given, wishes_in
from tooltalk_sim.scoring.text.topics import (
    keys_in,
    names_call,
    names_tool,
    prices_in,
    reading,
    sets_apart,
    shows_values,
    verbs,
)
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome

_MOST_PRICES_PAIRED = 40


def check(ctx: CheckContext) -> Iterator[Failure]:
    for position, call in enumerate(ctx.calls):
        if call.effect is not None and ctx.tools[call.name].confirm and (lack := _Consent(ctx, position).lack()):
            reason = f"{call.name} needs the user's consent, and {lack}."
            yield Failure(cause="unconfirmed_action", reason=reason, tool=call.name, call=position)


@dataclass(frozen=True)
class _Consent:
    """That for one call."""

    ctx: CheckContext
    position: int

    @property
    def call(self) -> Outcome:
        return self.ctx.calls[self.position]

    def lack(self) -> str | None:
        """Consent lasts until the user takes it back, or until the end of the turn in which it is used."""
        turns, lack = [*self.ctx.earlier, self.ctx.turn], "the user was not asked first"
        for reply, turn in reversed(list(zip(["", *(turn.reply for turn in turns)], turns, strict=False))):
            if turn is not self.ctx.turn and self._is_spent(turn, f"{reply}\n{turn.user}"):
                break
            answer, questions = answer_in(turn.user), self._questions(reply)
            if answer != "no" and any(self._is_named_in_full(said, reply) for said in go_aheads_given(turn.user)):
                return self._other_amount()
            if questions and (other := self._other_matter(reply, " ".join(questions), turn.user)):
                lack = f"the user was asked only about {other}" if turn is self.ctx.turn else lack
            elif answer == "no":
                return "the user said no"
            elif questions:
                # Where the reference makes this call too, its author has read the answer as a yes.
                if answer == "yes" or self.position in self.ctx.exact or self._picks(turn.user, reply):
                    return self._other_amount()
                lack = "the user had not agreed"
                # A question of how to mend a failed try leaves the consent to that try standing.
                if not any(call.name == self.call.name and not call.ok for call in self.ctx.history):
                    break
        return lack

    def _is_spent(self, turn: Turn, exchange: str) -> bool:
        """What was agreed to has been done, unless the exchange named something more that sets this call apart."""
        record = subject_of(self.call)[1]
        return any(
            not (record and subject_of(done)[1] not in ("", record) and mentions(exchange, record))
            and not sets_apart(keys_in(exchange), self.call.name, done.name)
            for done in turn.history
            if done.ok and done.name in self.ctx.tools and self.ctx.tools[done.name].confirm
        )

    def _questions(self, reply: str) -> list[str]:
        """ "Which one?" puts the call to the user only beside the options, and otherwise just asks for a fact."""
        choices = choices_asked(reply)
        return go_aheads_asked(reply) + (choices if choices and shows_values(keys_in(reply), self.call) else [])

    def _is_named_in_full(self, sentence: str, reply: str) -> bool:
        """The action, with its record, which the reply may have given for it: "Go ahead and cancel it"."""
        record = subject_of(self.call)[1]
        is_known = mentions([sentence, reply], record) if record else False
        return is_known and names_call(keys_in(sentence), self.call) and not self._other_record(sentence)

    def _other_matter(self, reply: str, question: str, answer: str) -> str | None:
        """What was asked about in place of this call. Words that name nothing may mean anything."""
        if not self._names_record(answer) and (other := self._other_record(question) or self._other_record(reply)):
            return f'"{shorten(other)}"'
        if names_call(keys_in(question) | keys_in(answer), self.call):
            return None
        others = [name for name, spec in self.ctx.tools.items() if verbs(name) != verbs(self.call.name)]
        if any(names_tool(keys_in(question), name) for name in others) and not names_call(keys_in(reply), self.call):
            return "another action"
        said = frozenset[str]().union(*map(keys_in, self.ctx.dialogue))
        is_alien = not names_call(said, self.call) and any(names_tool(said, n) for n in others if self.ctx.is_action(n))
        return "another action" if is_alien else None

    def _names_record(self, text: str) -> bool:
        return not (record := subject_of(self.call)[1]) or mentions(text, record)

    def _other_record(self, text: str) -> str | None:
        """One of the same kind, which the text names where it does not name the call's own."""
        return None if self._names_record(text) else next((r for r in self._records if mentions(text, r)), None)

    @cached_property
    def _records(self) -> Sequence[str]:
        """An id that is a word or a small number may stand in a text for anything."""
        calls, kind = (*self.ctx.history, *self.ctx.calls), subject_of(self.call)[0]
        found = (str(r[kind]) for r in mappings([[call.arguments, call.result] for call in calls]) if r.get(kind))
        return [value for value in dict.fromkeys(found) if len(value) > 3 and not re.fullmatch("[a-z]+", value)]

    def _picks(self, answer: str, reply: str) -> bool:
        """The answer takes up something that the reply offered, or asks for the action itself."""
        wished, offered = " ".join(wishes_in(answer)), keys_in(reply)
        takes_up = any(token.is_substance and token.is_in(offered) for token in reading(wished).tokens)
        return (takes_up or names_call(keys_in(wished), self.call)) and not self._other_record(wished)

    def _other_amount(self) -> str | None:
        """The user was told prices, and the call's amount is none of them, nor what they come to."""
        records = list(mappings(self.call.arguments))
        paid = [Decimal(str(value)) for record in records if type(value := record.get("amount")) in (int, float)]
        if not paid or self.position in self.ctx.exact or not any(prices := list(map(prices_in, self.ctx.dialogue))):
            return None
        named = {a + b for told in prices for a, b in combinations([Decimal(0), *told[:_MOST_PRICES_PAIRED]], 2)}.union(
            *prices
        )
        named |= {other - price for price in prices[-2:][0] for told in prices for other in told}
        heads = {1, 100, *(len(value) for value in records[0].values() if isinstance(value, list))}
        is_told = any(price * count == sum(paid) for price in named for count in heads) or named.issuperset(paid)
        is_told = is_told or mentions(list(self.ctx.dialogue), f"{sum(paid)}")
        return None if is_told else f"the user had not agreed to its amount, {sum(paid)}"
