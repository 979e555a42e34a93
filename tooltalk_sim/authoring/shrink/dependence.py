"""Finds the earlier turns and the instructions that a turn's reference may rest on, from their words.

Running the references shows what rests on the state. Only reading shows what rests on something that was said, so in
doubt a text is kept: one too many makes a longer test, and one too few makes an unfair one.
"""

import re
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any

from tooltalk_sim.datasets.model import Conversation, Turn
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text.reading import Token, read
from tooltalk_sim.scoring.text.sentences import is_question, sentences
from tooltalk_sim.world.spec import ToolSpec

_POINTS_BACK = re.compile(
    r"\b(it|its|that|this|those|these|them|they|their|he|him|his|she|her|there|then|one|ones|same|other|another|both"
    r"|again|instead|too|also|else|rest|back|still|now|just|earlier|before|above|actually|sorry|yes|yeah|ok|okay|no"
    r"|sure|fine|ahead|right|wrong|as well|what about)\b|^\W*(and|but|so)\b"
    r"|[那这它他她再也还又就改换对好行]|刚才|同样|一样|剩下|另",
    re.IGNORECASE,
)
_RELATIVE = re.compile(
    r"\b(before|after|earlier|later|than|same|that|those|instead)\b|[那前后比]|同样|一样", re.IGNORECASE
)
_LASTS = re.compile(
    r"\b(always|never|whenever|every time|any time|each|from now|going forward|in future|until|unless|remember|rule"
    r"|prefer|don.t|do not|only|all my|if)\b|以后|今后|每次|一律|都要|不要|不许|别|记住|除非|如果|要是",
    re.IGNORECASE,
)
_BINDS = re.compile(
    r"\b(always|never|not|no|nothing|\w+n.t|cannot|must|should|only|may|before|after|first|unless|if|when|ask|confirm\w*"
    r"|refuse|decline|requires?|needs?|avoid|allowed|forbidden|limit\w*|at most)\b|[不别须只先请]|如果|禁止|确认",
    re.IGNORECASE,
)
_WORD_IN_A_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def name_words(tool: str) -> str:
    return " ".join(_WORD_IN_A_NAME.findall(tool))


def asks(turn: Turn) -> bool:
    is_idle = all(reference.optional or not reference.outcome.changes for reference in turn.references)
    return turn.rules.move == "ask" or (is_idle and any(map(is_question, sentences(turn.reply))))


def _shown(turn: Turn) -> list[Any]:
    return [turn.user, turn.reply, [[call.arguments, call.result, call.error] for call in turn.history]]


class Needs:
    """What one turn's reference must be told."""

    def __init__(self, conversation: Conversation, turn: Turn, specs: dict[str, ToolSpec], *, has_rules: bool) -> None:
        """With `has_rules`, the turn itself bars something."""
        self._conversation, self._turn, self._specs = conversation, turn, specs
        self._today = date.fromisoformat(conversation.clock(turn)[:10])
        self._required = [reference.outcome for reference in turn.references if not reference.optional]
        self._holds_back = has_rules or not self._required or asks(turn)
        self._tools = self.tokens([name_words(outcome.name) for outcome in self._required])

    def tokens(self, value: Any) -> list[Token]:
        return [token for text in leaves(value) for token in read(text, self._today).tokens if token.is_substance]

    def keys(self, value: Any) -> frozenset[str]:
        return frozenset().union(*(read(text, self._today).keys for text in leaves(value)))

    @cached_property
    def _own(self) -> frozenset[str]:
        """All that the model would read if this were the only turn."""
        conversation, turn = self._conversation, self._turn
        looked_up = [[o.result, o.error] for o in turn.history if not self._specs[o.name].is_action]
        return self.keys([conversation.user, conversation.location, conversation.clock(turn), turn.user, looked_up])

    def _lacking(self, tokens: Iterable[Token]) -> list[Token]:
        return [token for token in tokens if not token.is_in(self._own)]

    @cached_property
    def _answer(self) -> list[Token]:
        facts = self._turn.reply_facts
        items = facts.says if facts else ()
        said = [list(item) for item in items if all(self._lacking(self.tokens(wording)) for wording in item)]
        return [*self.tokens(said), *(token for token in self.tokens(self._turn.reply) if not token.is_word)]

    @cached_property
    def _untold(self) -> list[Token]:
        """The words and values of the calls and the answer that the turn itself does not give."""
        return self._lacking([*self.tokens([outcome.arguments for outcome in self._turn.history]), *self._answer])

    @cached_property
    def _works_something_out(self) -> bool:
        """An action or the answer has a value that nobody has stated, so any other value may go into it."""
        actions = [outcome.arguments for outcome in self._required if self._specs[outcome.name].is_action]
        stated = self.keys(list(map(_shown, self._conversation.before(self._turn))))
        return any(not (t.is_word or t.is_in(stated)) for t in self._lacking([*self.tokens(actions), *self._answer]))

    @cached_property
    def _is_spelled_out(self) -> bool:
        """The user's message itself asks for an action, and gives every word and value of every call."""
        told, calls = self.keys(self._turn.user), [self.tokens(outcome.arguments) for outcome in self._required]
        is_told = all(tokens and all(token.is_in(told) for token in tokens) for tokens in calls)
        acts = any(self._specs[outcome.name].is_action for outcome in self._required)
        return acts and is_told and not self._lacking(self._answer) and not _RELATIVE.search(self._turn.user)

    def _shares(self, tokens: Iterable[Token], text: Any) -> bool:
        keys = self.keys(text)
        return any(token.is_in(keys) for token in tokens)

    def _draws_on(self, text: Any) -> bool:
        has_a_value = any(not token.is_word for token in self.tokens(text))
        return self._shares(self._untold, text) or (self._works_something_out and has_a_value)

    def rests_on_turn(self, earlier: Turn) -> bool:
        turn, conversation = self._turn, self._conversation
        if self._holds_back or (earlier.now and not turn.now):
            return True
        is_last, points_back = earlier == conversation.before(turn)[-1], bool(_POINTS_BACK.search(turn.user))
        may_be_an_answer = not earlier.history and not self._shares(self._tools, turn.user)
        if is_last and (may_be_an_answer or asks(earlier) or any(map(is_question, sentences(earlier.reply)))):
            return True
        if self._is_spelled_out:
            return False
        if not earlier.history or _LASTS.search(earlier.user) or (is_last and points_back):
            return True
        said = _shown(earlier)
        return self._draws_on(said) or self._shares(self.tokens(turn.user), said if points_back else earlier.user)

    def rests_on_sentence(self, sentence: str, *, is_unasked: bool) -> bool:
        """With `is_unasked`, the failure is to do something that the reference does not, which any rule may bar."""
        if self._draws_on(sentence) or self._shares(self._lacking(self._tools), sentence):
            return True
        is_on_topic = self._shares([*self._tools, *self.tokens(self._turn.user)], sentence)
        if self._holds_back or is_unasked:
            return is_on_topic or bool(_BINDS.search(sentence))
        return is_on_topic and bool(_BINDS.search(sentence))
