"""Checks that a call to a tool with `confirm: true` was put to the user first, and that the user accepted it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, as_object, leaves, mentions
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.ids import subject_of
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.consent import (
    answer_in,
    choices_asked,
    go_aheads_asked,
    go_aheads_given,
    is_of_a_fact,
    refusals_in,
    wishes_in,
)
from tooltalk_sim.scoring.text.topics import (
    keys_in,
    names_call,
    names_several,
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


def _bare(record: object) -> str:
    return str(record).lstrip("#")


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
            if any(self._names_record(s) and names_call(keys_in(s), self.call) for s in refusals_in(turn.user)):
                return "the user said no"
            if answer != "no" and any(self._is_named_in_full(said, reply) for said in go_aheads_given(turn.user)):
                return self._other_amount()
            if questions and (other := self._other_matter(reply, questions, turn.user)):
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
        tools = self.ctx.tools
        for done in (call for call in turn.history if call.ok and call.name in tools and tools[call.name].confirm):
            is_covered = self._names_record(exchange) or (done.name == self.call.name and names_several(exchange))
            is_for_another = is_covered and _bare(subject_of(done)[1]) not in ("", self._record)
            if not is_for_another and not sets_apart(keys_in(exchange), self.call.name, done.name):
                return True
        return False

    def _questions(self, reply: str) -> list[str]:
        """ "Which one?" puts the call to the user only beside the options, and otherwise just asks for a fact."""
        if not (choices := choices_asked(reply)):
            return go_aheads_asked(reply)
        is_a_or_b = any(" or " in choice for choice in choices) and names_call(keys_in(reply), self.call)
        is_put = is_a_or_b or shows_values(keys_in(reply), self.call)
        return go_aheads_asked(reply) + (choices if is_put else [])

    def _is_named_in_full(self, sentence: str, reply: str) -> bool:
        """The action, with its record, which the reply may have given for it: "Go ahead and cancel it"."""
        is_known = self._names_record(sentence) or self._names_record(reply)
        return is_known and names_call(keys_in(sentence), self.call) and not self._other_record(sentence)

    def _other_matter(self, reply: str, questions: Sequence[str], answer: str) -> str | None:
        """What was asked about in place of this call. Words that name nothing may mean anything."""
        question, tools = " ".join(questions), self.ctx.tools
        if not self._names_record(answer) and (other := self._other_record(question) or self._other_record(reply)):
            return f'"{shorten(other)}"'
        if any(names_call(keys_in(text), self.call) for text in (question, answer, reply)):
            return None
        if all(map(is_of_a_fact, questions)):
            return "something else"
        others = [name for name in tools if verbs(name) != verbs(self.call.name)]
        if any(names_tool(keys_in(question), name) for name in others):
            return "another action"
        # The reply is about an action that was tried, and nobody has spoken of this one.
        tried = [call for call in self.ctx.history if call.name in others and tools[call.name].is_action]
        is_of_another = any(shows_values(keys_in(reply), call) for call in tried)
        is_new = is_of_another and not shows_values(keys_in(reply), self.call)
        return "another action" if is_new and not names_call(keys_in(*self.ctx.dialogue), self.call) else None

    @cached_property
    def _record(self) -> str:
        return _bare(subject_of(self.call)[1])

    def _names_record(self, text: str) -> bool:
        return bool(self._record) and mentions(text, self._record)

    def _other_record(self, text: str) -> str | None:
        """One of the same kind that the text names, where it neither names nor describes the call's own."""
        if not self._record or self._names_record(text):
            return None
        # An id that is a word or a small number may stand in a text for anything.
        ids = (each for each in self._records if len(each) > 3 and not re.fullmatch("[a-z]+", each))
        if not (other := next((each for each in ids if mentions(text, each)), None)):
            return None
        own = set(leaves(self._records[self._record])) - set(leaves(self._records[other]))
        return None if any(len(value) > 3 and mentions(text, value) for value in own) else other

    @cached_property
    def _records(self) -> Mapping[str, list[Json]]:
        """By its id, what the results say of each record of the call's kind."""
        kind, found = subject_of(self.call)[0], defaultdict[str, list[Json]](list)
        for call in (*self.ctx.history, *self.ctx.calls):
            found.setdefault(_bare(as_object(call.arguments).get(kind, "")), [])
            for record in (record for record in mappings(call.result) if record.get(kind)):
                found[_bare(record[kind])] += [] if self.ctx.is_action(call.name) else [record]
        return found

    def _picks(self, answer: str, reply: str) -> bool:
        """The answer makes the choice that was asked for, takes up what was offered, or asks for the action itself."""
        wished, offered = " ".join(wishes_in(answer)), keys_in(reply)
        takes_up = any(token.is_substance and token.is_in(offered) for token in reading(wished).tokens)
        is_a_pick = takes_up or bool(wished and choices_asked(reply)) or names_call(keys_in(wished), self.call)
        return is_a_pick and not self._other_record(wished)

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
