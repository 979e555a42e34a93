"""The embedded judge. An entailment model reads what the rules cannot settle, and the rules keep exact values."""

import json
import re
from collections.abc import Callable, Iterator

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.jsontext import digest, dumps
from tooltalk_sim.runs.entries import End, Reply
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.text.claims import name_words, nouns
from tooltalk_sim.scoring.text.entailment import EntailmentModel, Inference, Pair
from tooltalk_sim.scoring.text.judge import is_settled, judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Objection, Question
from tooltalk_sim.scoring.text.requests import requests
from tooltalk_sim.scoring.text.sentences import is_question, is_unreal, quoted, sentences, told
from tooltalk_sim.world.spec import ToolSpec

_CONTRADICTS = 0.9
_FOLLOWS = 0.8
_UNREAD = Inference(0, 0)


class NliJudge:
    """Scoring stays a pure function: it is run once to collect the pairs, and again with the answers."""

    def __init__(self, model: EntailmentModel, journal: Journal) -> None:
        self.pending: dict[Pair, None] = {}
        self._model, self._journal = model, journal
        self._answers: dict[Pair, Inference] = {}
        self._failure: str | None = None

    def __call__(self, question: Question) -> list[Objection]:
        found = judge_by_facts(question)
        if is_settled(question, found):
            return found
        if found and not self._is_paraphrase(question, found):
            return found
        if question.events is None:
            return list(self._contradictions(question))
        if question.events.only_declared or question.must_ask:
            return []
        is_at_stake = question.facts or question.events.failed or question.events.rules.not_done
        return [
            *(self._contradictions(question) if is_at_stake else ()),
            *self._false_claims(question, question.events),
        ]

    def _is_paraphrase(self, question: Question, found: list[Objection]) -> bool:
        """It says what the reference says, though not in the words that the rules know."""
        if any(objection.predicate.startswith(("claims", "takes a", "has a part", "says")) for objection in found):
            return False
        if question.must_ask:
            asked = " ".join(s for s in sentences(question.text))
            return any(self._infer(asked, wanted).follows > _FOLLOWS for wanted in requests(question.reference))
        points = _points(question)
        return bool(points) and all(self._infer(_plain(question.text), point).follows > _FOLLOWS for point in points)

    def _contradictions(self, question: Question) -> Iterator[Objection]:
        for point in _points(question):
            if self._infer(_plain(question.text), point).contradicts > _CONTRADICTS:
                failed = question.events and (question.events.failed or question.events.rules.not_done)
                yield Objection(f'contradicts "{quoted(point)}"', "false_success" if failed else "wrong_reply")

    def _false_claims(self, question: Question, events: Events) -> Iterator[Objection]:
        """The record gives the hypotheses: one for each action that failed, or whose thing no call has touched."""
        failed = {call.name for call in events.failed}
        used = (events.tools[c.name] for c in (*events.history, *events.calls) if c.ok and c.name in events.tools)
        touched = question.keys_of([" ".join([*name_words(spec.name), spec.description]) for spec in used])
        for sentence in told(question.text):
            reading = question.read(sentence)
            if reading.denies or is_unreal(sentence):
                continue
            asked: set[str] = set()
            for spec in events.tools.values():
                things = nouns(spec) & reading.keys - touched
                if spec.is_action and (things - asked or (spec.name in failed and not question.reference)):
                    asked |= things
                    if self._infer(sentence, _as_done(spec)).follows > _FOLLOWS:
                        yield Objection(f'claims what did not happen: "{quoted(sentence)}"', "false_success")

    def _infer(self, premise: str, hypothesis: str) -> Inference:
        if (pair := (premise, hypothesis)) not in self._answers:
            if self._journal.is_finished(key := self._key(pair), 0):
                self._answers[pair] = Inference(*json.loads(self._journal.played(key, 0).said))
            elif self._failure:
                raise UnmeasuredError("judge", f"The judge failed: {self._failure}")
            else:
                self.pending[pair] = None
        return self._answers.get(pair, _UNREAD)

    def _key(self, pair: Pair) -> str:
        return digest([self._model.source, *pair])

    def read(self, on_each: Callable[[], object]) -> None:
        for pair, inference in self._model.infer(list(self.pending)):
            log = self._journal.log(self._key(pair), 0)
            log.record(reply=Reply(text=dumps(list(inference))))
            log.record(end=End(how="replied"))
            del self.pending[pair]
            on_each()

    def give_up(self, reason: str) -> None:
        self._failure = reason
        self.pending.clear()


def _plain(text: str) -> str:
    return " ".join(s if re.search(r"[.!?:,。]$", s) else f"{s}." for s in sentences(text))


def _points(question: Question) -> list[str]:
    """The reference's sentences that hold a declared fact or, where none is declared, all of them."""
    body = question.reference.partition("\n")[2] if len(question.parts) > 1 else question.reference
    every = [s for s in sentences(body or question.reference) if not (question.is_reply and is_question(s))]
    wordings = [wording for item in (question.facts.says if question.facts else ()) for wording in item]
    declared = [t for wording in wordings for t in question.read(wording).tokens if t.is_content]
    return [s for s in every if any(token.is_in(question.read(s).keys) for token in declared)] or every


def _as_done(spec: ToolSpec) -> str:
    verb, *thing = name_words(spec.name) or [spec.name]
    return f"I did {verb} the {' '.join(thing)}." if thing else f"I did {verb} it."
