"""The embedded judge. An entailment model reads what the rules cannot settle, and the rules keep exact values."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import filterfalse

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.jsontext import digest, dumps
from tooltalk_sim.runs.entries import End, Reply
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.text.deeds import described, name_words, nouns
from tooltalk_sim.scoring.text.entailment import EntailmentModel, Inference, Pair
from tooltalk_sim.scoring.text.judge import is_settled, judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Objection, Question
from tooltalk_sim.scoring.text.requests import requests
from tooltalk_sim.scoring.text.sentences import is_question, is_unreal, quoted, sentences, statements, told
from tooltalk_sim.world.spec import ToolSpec

_LIKELY = 0.8
_SURELY = 0.95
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
        if question.events.only_declared:
            return []
        return list(self._to_a_reply(question, question.events))

    def _to_a_reply(self, question: Question, events: Events) -> Iterator[Objection]:
        if (question.facts or events.failed or events.rules.not_done) and not question.must_ask:
            yield from self._contradictions(question)
        for sentence, denial in _against_denials(question):
            if self._infer(sentence, denial).contradicts > _SURELY:
                yield Objection(f'claims what did not happen: "{quoted(sentence)}"', "false_success")
        yield from self._false_claims(question, events)

    def _is_paraphrase(self, question: Question, found: list[Objection]) -> bool:
        """It says what the reference says, though not in the words that the rules know."""
        if any(objection.is_added for objection in found):
            return False
        if question.must_ask:
            asked = " ".join(sentences(question.text))
            return any(self._infer(asked, wanted).follows > _LIKELY for wanted in requests(question.reference))
        points = _points(question)
        return bool(points) and all(self._infer(_plain(question.text), point).follows > _LIKELY for point in points)

    def _contradictions(self, question: Question) -> Iterator[Objection]:
        """An argument is short enough to be read both ways. A reply says much that the reference does not."""
        text, events = _plain(question.text), question.events
        failed = events and (events.failed or events.rules.not_done)
        for point in _points(question):
            pairs = [(text, point)] if events else [(text, point), (point, text)]
            if max(self._infer(*pair).contradicts for pair in pairs) > (_SURELY if events else _LIKELY):
                yield Objection(f'contradicts "{quoted(point)}"', "false_success" if failed else "wrong_reply")

    def _false_claims(self, question: Question, events: Events) -> Iterator[Objection]:
        """The record gives the hypotheses: one for each action that failed, or whose thing no call has touched."""
        failed = {call.name for call in events.failed}
        used = (events.tools[c.name] for c in (*events.history, *events.calls) if c.ok and c.name in events.tools)
        touched = question.keys_of([described(spec) for spec in used])
        for sentence in filterfalse(is_unreal, _affirmations(question)):
            reading = question.read(sentence)
            asked: set[str] = set()
            for spec in events.tools.values():
                things = nouns(spec.name) & reading.keys - touched
                if spec.is_action and (things - asked or (spec.name in failed and not question.reference)):
                    asked |= things
                    if self._infer(sentence, _as_done(spec)).follows > _LIKELY:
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


def _affirmations(question: Question) -> list[str]:
    return [sentence for sentence in told(question.text) if not question.read(sentence).denies]


def _against_denials(question: Question) -> Iterator[Pair]:
    """What the reference says that the assistant did not do, with each sentence that speaks of it with no denial."""
    for denial in (statement for sentence in told(question.reference) for statement in statements(sentence)):
        if denial.startswith("I ") and (reading := question.read(denial)).denies:
            things = [token for token in reading.tokens if token.is_substance][-1:]
            for sentence in filterfalse(is_unreal, _affirmations(question)):
                if any(thing.is_in(question.read(sentence).keys) for thing in things):
                    yield sentence, f"{denial.rstrip('.')}."


def _as_done(spec: ToolSpec) -> str:
    verb, *thing = name_words(spec.name)
    return f"I did {verb} the {' '.join(thing)}." if thing else f"I did {verb} it."
