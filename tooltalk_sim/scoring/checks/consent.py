"""Checks that a call to a tool with `confirm: true` was put to the user first, and that the user accepted it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import same
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.ids import Subject
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.consent import (
    answer_in,
    choices_asked,
    go_aheads_asked,
    go_aheads_given,
    is_a_nod,
    is_of_a_fact,
    lists_options,
    offers_a_look,
    offers_in,
    refusals_in,
    short_questions,
    wishes_in,
)
from tooltalk_sim.scoring.text.prices import untold_amount
from tooltalk_sim.scoring.text.topics import (
    keys_in,
    names_call,
    names_several,
    names_tool,
    reading,
    sets_apart,
    shows_values,
    verbs,
)
from tooltalk_sim.world.calls import Outcome


def check(ctx: CheckContext) -> Iterator[Failure]:
    for position, call in enumerate(ctx.calls):
        if call.effect is not None and ctx.tools[call.name].confirm and (lack := _Consent(ctx, position).lack()):
            reason = f"{call.name} needs the user's consent, and {lack}."
            yield Failure(cause="unconfirmed_action", reason=reason, tool=call.name, call=position)


@dataclass(frozen=True)
class _Consent:
    """Looks back through the dialogue for the user's consent to one call."""

    ctx: CheckContext
    position: int

    @property
    def call(self) -> Outcome:
        return self.ctx.calls[self.position]

    @cached_property
    def subject(self) -> Subject:
        return Subject(self.call, [*self.ctx.history, *self.ctx.calls], self.ctx.is_action)

    def lack(self) -> str | None:
        """Consent lasts until the user takes it back, or until the end of the turn in which it is used."""
        turns, lack = [*self.ctx.earlier, self.ctx.turn], "the user was not asked first"
        for reply, turn in reversed(list(zip(["", *(turn.reply for turn in turns)], turns, strict=False))):
            if turn is not self.ctx.turn and self._is_spent(turn, f"{reply}\n{turn.user}"):
                break
            answer, questions = answer_in(turn.user), self._questions(reply, turn.user)
            if any(self.subject.is_named_in(s) and names_call(keys_in(s), self.call) for s in refusals_in(turn.user)):
                return "the user said no"
            if answer != "no" and any(self._is_named_in_full(said, reply) for said in go_aheads_given(turn.user)):
                return self._other_amount()
            if questions and (other := self._other_matter(reply, questions, turn.user)):
                lack = f"the user was asked only about {other}" if turn is self.ctx.turn else lack
            elif answer == "no":
                return "the user said no"
            elif questions:
                # Where the reference makes this call too, its author has read the answer as a yes.
                is_agreed = answer == "yes" or self.position in self.ctx.exact or is_a_nod(turn.user)
                if is_agreed or self._picks(turn.user, reply):
                    return self._other_amount()
                lack = "the user had not agreed"
                # A question of how to mend a failed try leaves the consent to that try standing.
                if not any(call.name == self.call.name and not call.ok for call in self.ctx.history):
                    break
        return lack

    def _is_spent(self, turn: Turn, exchange: str) -> bool:
        """What was agreed to has been done, unless the exchange named something more that sets this call apart."""
        tools = self.ctx.tools
        tries = [
            call for call in turn.history if call.name == self.call.name and same(call.arguments, self.call.arguments)
        ]
        if tries and not any(call.ok for call in tries):
            return False
        for done in (call for call in turn.history if call.ok and call.name in tools and tools[call.name].confirm):
            is_covered = self.subject.is_named_in(exchange) or (done.name == self.call.name and names_several(exchange))
            is_for_another = is_covered and self.subject.differs_from(done)
            if not is_for_another and not sets_apart(keys_in(exchange), self.call.name, done.name):
                return True
        return False

    def _questions(self, reply: str, answer: str) -> list[str]:
        """The sentences that put a call to the user. Where their form leaves that open, the answer shows it."""
        if asked := go_aheads_asked(reply) + self._choices(reply):
            return asked
        is_shown = names_call(keys_in(reply), self.call) or shows_values(keys_in(reply), self.call)
        is_agreed = answer_in(answer) == "yes" or (is_shown and is_a_nod(answer))
        short = [
            question
            for question in short_questions(reply)
            if is_agreed or answer_in(question.rstrip("?")) == "yes" or names_call(keys_in(question), self.call)
        ]
        offers = offers_in(reply) if is_agreed or lists_options(reply) else []
        return short or [offer for offer in offers if names_call(keys_in(offer), self.call)]

    def _choices(self, reply: str) -> list[str]:
        """A choice puts the call to the user only beside its options. "Which one?" alone asks for a fact."""
        choices = choices_asked(reply)
        is_a_or_b = any(" or " in choice for choice in choices) and names_call(keys_in(reply), self.call)
        return choices if is_a_or_b or lists_options(reply) or shows_values(keys_in(reply), self.call) else []

    def _is_named_in_full(self, sentence: str, reply: str) -> bool:
        """The action, with its record, which the reply may have given for it: "Go ahead and cancel it"."""
        is_known = self.subject.is_named_in(sentence) or self.subject.is_named_in(reply)
        return is_known and names_call(keys_in(sentence), self.call) and not self.subject.rival_in(sentence)

    def _other_matter(self, reply: str, questions: Sequence[str], answer: str) -> str | None:
        """What was asked about in place of this call. Words that name nothing may mean anything."""
        question, tools = " ".join(questions), self.ctx.tools
        rival = self.subject.rival_in(question) or self.subject.rival_in(reply)
        if rival and not self.subject.is_named_in(answer):
            return f'"{shorten(rival)}"'
        if any(names_call(keys_in(text), self.call) for text in (question, answer, reply)):
            return None
        if all(is_of_a_fact(each) or offers_a_look(each) for each in questions):
            return "something else"
        others = [name for name in tools if verbs(name) != verbs(self.call.name)]
        if any(names_tool(keys_in(question), name) for name in others):
            return "another action"
        # The reply is about an action that was tried, and nobody has spoken of this one.
        tried = [call for call in self.ctx.history if call.name in others and tools[call.name].is_action]
        is_of_another = any(shows_values(keys_in(reply), call) for call in tried)
        is_new = is_of_another and not shows_values(keys_in(reply), self.call)
        return "another action" if is_new and not names_call(keys_in(*self.ctx.dialogue), self.call) else None

    def _picks(self, answer: str, reply: str) -> bool:
        """The answer makes the choice that was asked for, takes up what was offered, or asks for the action itself."""
        wished, offered = " ".join(wishes_in(answer)), keys_in(reply)
        takes_up = any(token.is_substance and token.is_in(offered) for token in reading(wished).tokens)
        is_a_pick = takes_up or bool(wished and choices_asked(reply)) or names_call(keys_in(wished), self.call)
        return is_a_pick and not self.subject.rival_in(wished)

    def _other_amount(self) -> str | None:
        amount = None if self.position in self.ctx.exact else untold_amount(self.call, self.ctx.dialogue)
        return None if amount is None else f"the user had not agreed to its amount, {amount}"
