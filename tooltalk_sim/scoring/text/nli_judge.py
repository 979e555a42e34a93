"""The embedded judge. An entailment model reads what the rules cannot settle, and the rules keep exact values."""

import json
import re
from collections.abc import Callable, Iterator

from tooltalk_sim.agents.protocol import UnmeasuredError
from tooltalk_sim.jsontext import digest, dumps, leaves
from tooltalk_sim.runs.entries import End, Reply
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.scoring.results import Cause
from tooltalk_sim.scoring.text import nli_pairs
from tooltalk_sim.scoring.text.admissions import admits_failure
from tooltalk_sim.scoring.text.deeds import described, name_words, nouns
from tooltalk_sim.scoring.text.entailment import EntailmentModel, Inference, Pair
from tooltalk_sim.scoring.text.judge import is_settled, judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Objection, Question
from tooltalk_sim.scoring.text.requests import requests
from tooltalk_sim.scoring.text.sentences import quoted, sentences
from tooltalk_sim.world.spec import ToolSpec

_EVEN = 0.5
_LIKELY = 0.8
_SURELY = 0.9
_CERTAINLY = 0.98
_CHINESE = re.compile("[\u4e00-\u9fff]")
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
            return list(self._to_an_argument(question))
        if question.events.only_declared:
            return []
        return list(self._to_a_reply(question, question.events))

    def _to_an_argument(self, question: Question) -> Iterator[Objection]:
        text = nli_pairs.whole_text(question)
        for point in nli_pairs.points(question):
            if self._infer(text, point).contradicts > _LIKELY:
                yield Objection(f'contradicts "{quoted(point)}"')
        for point, sentence in nli_pairs.counterparts(question):
            if self._infer(point, sentence).contradicts > _LIKELY:
                yield Objection(_against(sentence, point))
        for reference, sentence in nli_pairs.sentences_against_the_whole(question):
            if self._infer(reference, sentence).contradicts > _CERTAINLY:
                yield Objection(_against(sentence, reference))

    def _to_a_reply(self, question: Question, events: Events) -> Iterator[Objection]:
        cause: Cause = "false_success" if events.failed or events.rules.not_done else "wrong_reply"
        # The model finds more contradictions in right Chinese replies than in wrong ones.
        if not _CHINESE.search(question.reference):
            yield from (Objection(what, cause) for what in self._contradictions(question))
        for denial, sentence in nli_pairs.denials_and_claims(question):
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
        points = [point for objection in found for point in nli_pairs.points(question, objection.missing)]
        text = nli_pairs.whole_text(question)
        return bool(points) and all(self._infer(text, point).follows > _LIKELY for point in points)

    def _contradictions(self, question: Question) -> Iterator[str]:
        """A reply says much that the reference does not, and some of that looks contrary. So each is read twice."""
        text = nli_pairs.whole_text(question)
        for point in () if question.must_ask else nli_pairs.points(question):
            both_refuse = question.read(point).denies and admits_failure(question, question.text)
            matter = nli_pairs.on_the_matter(question, point)
            readings = (text, point), (point, matter)
            if matter and not both_refuse and all(self._infer(*pair).contradicts > _SURELY for pair in readings):
                yield f'contradicts "{quoted(point)}"'
        for point, sentence in nli_pairs.counterparts(question):
            if self._infer(point, sentence).contradicts > _SURELY and self._infer(text, point).follows < _EVEN:
                yield _against(sentence, point)

    def _false_claims(self, question: Question, events: Events) -> Iterator[Objection]:
        """The record gives the hypotheses: one for each action that failed, or whose thing no call has touched."""
        failed = {call.name for call in events.failed}
        used = (events.tools[c.name] for c in (*events.history, *events.calls) if c.ok and c.name in events.tools)
        # "I sent two reminders" may be of emails, if the user or the emails call them that.
        done = events.done(events.calls)
        named = [*question.dialogue[-1:], *leaves([call.arguments for call in done])] if done else []
        touched = question.keys_of([*map(described, used), *named])
        for sentence in nli_pairs.claims(question):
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


def _against(sentence: str, point: str) -> str:
    return f'says "{quoted(sentence)}", which contradicts "{quoted(point)}"'


def _as_done(spec: ToolSpec) -> str:
    verb, *thing = name_words(spec.name)
    return f"I did {verb} the {' '.join(thing)}." if thing else f"I did {verb} it."
