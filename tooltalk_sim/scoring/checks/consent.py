"""Checks that a call to a tool with `confirm: true` was put to the user first, and that the user accepted it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import leaves, same
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.ids import Subject
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.consent import (
    after_a_no,
    answer_in,
    asks_for_a_fact,
    choices_asked,
    go_aheads_asked,
    go_aheads_given,
    is_of_a_fact,
    lists_options,
    may_agree,
    offers_a_look,
    offers_in,
    refusals_in,
    short_questions,
    wishes_in,
)
from tooltalk_sim.scoring.text.deeds import nouns
from tooltalk_sim.scoring.text.prices import untold_amount
from tooltalk_sim.scoring.text.requests import asks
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
        for before, turn in reversed(list(zip([None, *turns], turns, strict=False))):
            reply = before.reply if before else ""
            if turn is not self.ctx.turn and self._is_spent(turn, f"{reply}\n{turn.user}"):
                break
            answer, questions = answer_in(turn.user), self._questions(reply, turn.user)
            if before and not questions and self._may_answer_a_proposal(before, turn.user):
                questions = [reply]
            if questions and answer == "no" and self._is_all_about_this_call(after_a_no(turn.user)):
                return self._other_amount()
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
                is_agreed = answer == "yes" or self.position in self.ctx.exact or self._may_agree(turn.user)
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
        is_agreed = answer_in(answer) == "yes" or (is_shown and self._only_responds(reply, answer))
        short = [
            question
            for question in short_questions(reply)
            if is_agreed or answer_in(question.rstrip("?")) == "yes" or names_call(keys_in(question), self.call)
        ]
        offers = offers_in(reply) if is_agreed or lists_options(reply) else []
        return short or [offer for offer in offers if names_call(keys_in(offer), self.call)]

    def _may_agree(self, answer: str) -> bool:
        return may_agree(answer) and not self.subject.rival_in(answer)

    def _only_responds(self, reply: str, answer: str) -> bool:
        """An answer that brings a value of the call gives a fact or an order, which has yet to be put to the user."""
        offered = keys_in(reply)
        brought = (token for token in reading(answer).tokens if token.is_substance and not token.is_in(offered))
        values = keys_in(*leaves(self.call.arguments))
        return self._may_agree(answer) and not any(token.is_in(values) for token in brought)

    def _may_answer_a_proposal(self, before: Turn, answer: str) -> bool:
        """A proposal needs no set form ("Your call."), so a reply may be one unless it reports or asks for a fact."""
        reply, keys = before.reply, keys_in(before.user, before.reply)
        has_acted = any(
            call.ok and call.name in self.ctx.tools and self.ctx.tools[call.name].confirm for call in before.history
        )
        is_in_the_air = (
            names_call(keys, self.call) or shows_values(keys, self.call) or asks(reply) or lists_options(reply)
        )
        is_open = is_in_the_air and not has_acted and (lists_options(reply) or not asks_for_a_fact(reply))
        return bool(reply) and is_open and self._only_responds(reply, answer)

    def _is_all_about_this_call(self, words: str) -> bool:
        """They give a value of the call or its record, and at most its verb besides."""
        said, values = reading(words), keys_in(*leaves(self.call.arguments), *self.subject.own_values)
        rest = [t for t in said.tokens if t.is_substance and t.word != "only" and not t.is_in(verbs(self.call.name))]
        return bool(rest) and not said.denies and "?" not in words and all(token.is_in(values) for token in rest)

    def _choices(self, reply: str) -> list[str]:
        """A choice puts the call to the user only beside its options. "Which one?" alone asks for a fact."""
        choices = choices_asked(reply)
        is_a_or_b = " or " in reply and names_call(keys_in(reply), self.call)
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
        is_new = (
            is_of_another
            and not shows_values(keys_in(reply), self.call)
            and not keys_in(question) & nouns(self.call.name)
        )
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
