"""Finds facts that a text holds in the wrong place: swapped, pushed aside, hedged or called past."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise, permutations, product

from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.reading import Token, read, states
from tooltalk_sim.scoring.text.sentences import sentences, statements
from tooltalk_sim.tree import mappings

_PART_END = re.compile(
    r",(?![0-9]{3})|[;()\u2014、]|\s[-/|]\s|\b(?:and|then|but|while|with|plus|versus|vs)\b|而|和", re.IGNORECASE
)
_IN_ORDER = re.compile(r"respectively|分别")
_FORMER = re.compile(r"\b(?:was|were|originally|previously|formerly|old|no longer|instead of|not)\b|原|不是", re.I)
_MOVED_FROM = re.compile(r"\b(?:mov|chang|reschedul|push|shift|switch)\w+ (?:\S+ ){0,5}?from\b|[从由](?=.*[改调挪换])")
_PRESENT = re.compile(r"(?=\bnow\b|(?<![0-9] )\bto\b|(?<=[0-9] )to (?![0-9])|[改调挪换整][到成为至]|现在)")
_EITHER = re.compile(r"\bor\b|或者?|还是")
_JUST_GIVEN_UP = re.compile(
    r"(?:\b(?:used to be|(?:was )?(?:previously|originally|formerly)|instead of|rather than)(?: \w+)?"
    r"|原[来先定本]?[是的为]?)\W*$"
)
_EARLIER = re.compile(r"\b(?:old|previous(?:ly)?|originally|formerly|no longer|used to)\b|\bwas \S+ before\b", re.I)
_NOW = re.compile(r"\b(?:is|are) now [^.]*")
_MAY_BE_FORMER = re.compile(f"{_FORMER.pattern}|from|used to|rather|[从由]", re.IGNORECASE)
_NAMING = re.compile("name|title|label|type|id$|number$", re.IGNORECASE)
_MOST_COMPARED = 12


@dataclass(frozen=True)
class _Mention:
    """A value, and the words that stand by it."""

    token: Token
    sure: frozenset[str]
    """They are said of it and of no other."""
    near: frozenset[str]
    """They may be said of it, or of its neighbour."""
    topic: frozenset[str]
    """They open its sentence."""
    lead: Sequence[str]
    """The parts of its sentence since the last such value."""

    @property
    def is_former(self) -> bool:
        return any(map(_FORMER.search, self.lead))


_Kind = tuple[str, bool]
"""A value's kind, and whether it is money."""


def _kind(token: Token) -> _Kind:
    return token.value.kind, token.value.unit == "money"


@lru_cache(maxsize=4096)
def _mentions(text: str, kind: _Kind, today: date) -> list[_Mention]:
    mentions = []
    for sentence in sentences(text):
        parts = [sentence] if _IN_ORDER.search(sentence) else _PART_END.split(sentence)
        tokens = [read(part, today).tokens for part in parts]
        values = [[t for t in some if not t.is_word and _kind(t) == kind] for some in tokens]
        if not (holding := [n for n, some in enumerate(values) if some]):
            continue
        words = [frozenset([key for t in some if t.is_substance for key in t.value.means]) for some in tokens]
        topic = frozenset[str]().union(*words[: holding[0]])
        for before, here, after in zip([-1, *holding], holding, [*holding[1:], len(parts)], strict=False):
            sure = words[here] | topic if before < 0 else words[here]
            near = sure.union(*words[before + 1 : after])
            lead = parts[before + 1 : here + 1]
            mentions += [_Mention(token, sure, near, topic, lead) for token in values[here]]
    return mentions


@lru_cache(maxsize=4096)
def _marked(reference: str, kind: _Kind, today: date) -> list[tuple[Token, frozenset[str]]]:
    """Each value of this kind, with the words that the reference says of it and of no rival."""
    every, marked = _mentions(reference, kind, today)[:_MOST_COMPARED], []
    for mention in every:
        others = (o.sure for o in every if _are_rivals(mention.token, o.token) and o.sure != mention.sure)
        marked.append((mention.token, frozenset(k for k in mention.sure.difference(*others) if k.startswith("word:"))))
    return marked


def _are_rivals(first: Token, second: Token) -> bool:
    """They are different values, of which one could stand where the other does."""
    a, b = first.value, second.value
    if a.kind != b.kind or (a.unit and b.unit and a.unit != b.unit):
        return False
    is_same = second.is_in(first.keys) or first.is_in(b.implies)
    is_converted = a.unit == "degrees" and first.word[-1] + second.word[-1] in ("cf", "fc")
    return not is_same and not is_converted


@lru_cache(maxsize=4096)
def _keys_of_facts(says: tuple[tuple[str, ...], ...], today: date) -> frozenset[str]:
    return frozenset(key for item in says for words in item for t in read(words, today).tokens for key in t.value.means)


def _declared(question: Question) -> list[Token]:
    """The reference's words and values that are declared facts."""
    keys = _keys_of_facts(question.facts.says, question.today) if question.facts else frozenset()
    return [token for token in question.wanted.tokens if token.is_substance and token.is_in(keys)]


def _declared_values(question: Question) -> list[Token]:
    return [token for token in _declared(question) if not token.is_word]


def swapped_values(question: Question) -> Iterator[str]:
    """Two of the reference's values, of which one stands by the words that the reference says of the other."""
    values = [token for token in question.wanted.tokens if not token.is_word and token.is_in(question.given.keys)]
    values = values[:_MOST_COMPARED]
    for kind in dict.fromkeys(_kind(a) for a in values if any(_are_rivals(a, b) for b in values)):
        wanted, given = (
            _marked(question.reference, kind, question.today),
            _mentions(question.text, kind, question.today),
        )
        marks = [words for _, words in wanted]
        beside = [frozenset[str]().union(*[m.near for m in given if m.token.is_in(t.value.means)]) for t, _ in wanted]
        for a, b in permutations(range(len(wanted)), 2):
            first, second = wanted[a][0], wanted[b][0]
            is_astray = beside[a] & marks[b] and not beside[a] & marks[a] and not beside[b] & marks[b]
            if not is_astray:
                continue
            is_mutual = beside[b] & marks[a] or (beside[b] and {first, second} <= set(_declared_values(question)))
            if is_mutual and _are_rivals(first, second):
                yield f'has "{first.text}" and "{second.text}" in each other\'s place'
                return


def displaced_values(question: Question) -> Iterator[str]:
    """A declared value that is only mentioned, while another stands where the reference has it."""
    if not question.facts:
        return
    # Where the other value is the reference's too, the two have changed places or both are right.
    others = [t for t in question.given.tokens if not t.is_word and not t.is_in(question.wanted.keys)]
    for fact in _declared_values(question) if others else ():
        wanted = _marked(question.reference, _kind(fact), question.today)
        given = _mentions(question.text, _kind(fact), question.today)
        marks = frozenset[str]().union(*(words for token, words in wanted if token == fact))
        own = [m for m in given if m.token.is_in(fact.value.means)]
        if own and not any((m.near | m.topic) & marks for m in own):
            for other in (m for m in given if _are_rivals(m.token, fact) and not m.is_former):
                if marks and 2 * len(other.sure & marks) >= len(marks):
                    yield f'gives "{other.token.text}" where the answer is "{fact.text}"'


def hedged_values(question: Question) -> Iterator[str]:
    """A declared value that is only one of several on offer."""
    if (
        not question.facts
        or not _EITHER.search(question.text)
        or _EITHER.search(question.reference)
        or question.must_ask
    ):
        return
    for fact in _declared_values(question):
        holding = (sentence for sentence in sentences(question.text) if fact.is_in(question.read(sentence).keys))
        rivals = [next(_alternatives(fact, sentence, question), None) for sentence in holding]
        if rivals and rivals[0] and all(rivals):
            yield f'hedges between "{fact.text}" and "{rivals[0].text}"'


def _alternatives(fact: Token, sentence: str, question: Question) -> Iterator[Token]:
    for left, right in pairwise(_EITHER.split(sentence)):
        # "$48.50, or $55.50 before postage" and "38 inches, or 96 cm" explain the other figure.
        following = question.read(statements(right or ".")[0]).tokens if right.strip(" ,;:") else []
        gloss = [t for t in following[1:4] if t.is_word and t.is_substance]
        explained = fact.value.kind == "number" and gloss and f"{fact.text} {gloss[0].text}" not in question.reference
        ends = question.read(left).tokens[-4:], question.read(right).tokens[:4]
        sides = [[token for token in end if token.value.kind == fact.value.kind] for end in ends]
        for own, other in permutations(sides):
            is_offered = any(t.is_in(fact.value.means) for t in own) and all(_are_rivals(fact, t) for t in other)
            if is_offered and (not explained or "either" in left):
                yield from other


def outdated_facts(question: Question) -> Iterator[str]:
    """A declared fact that the reference moves something to, and the text away from."""
    facts = [fact for fact in _declared(question) if not fact.is_word or fact.text.istitle()]
    for fact in facts if facts and _MAY_BE_FORMER.search(question.text) else ():
        given = _tenses(fact, question.text, question)
        if next(given, False) and all(given) and not any(_tenses(fact, question.reference, question)):
            yield f'gives "{fact.text}" as what no longer holds'


def is_called_former(wording: str, question: Question) -> bool:
    """Whether a value is given only as the one that no longer holds."""
    holding = [s for s in sentences(question.text) if states(wording, question.read(s).keys, question.today)]
    parts = [part for s in holding for part in re.split(r"[,;] |\b(?:and|but)\b", s)]
    mentions = [part for part in parts if states(wording, question.read(part).keys, question.today)]
    is_a_value = all(not token.is_word for token in question.read(wording).tokens)
    return is_a_value and bool(mentions) and all(map(_EARLIER.search, mentions))


def _tenses(fact: Token, text: str, question: Question) -> Iterator[bool]:
    """For each mention, whether it comes after "was" or "moved from", and a rival after "now" or "to"."""
    for sentence in sentences(text):
        moved = _MOVED_FROM.search(sentence)
        start = former.end() if (former := moved or _FORMER.search(sentence)) else len(sentence)
        old, *new = _PRESENT.split(sentence[start:])
        later = [token for words in new for token in question.read(words).tokens]
        if not later and not fact.is_word and _EARLIER.search(sentence):
            later = [token for words in _NOW.findall(text) for token in question.read(words).tokens]
        before, mention, _ = sentence.partition(fact.text)
        if mention and _JUST_GIVEN_UP.search(before) and not fact.is_word:
            yield True
        elif fact.is_in(question.keys_of([sentence[:start], *new])):
            yield False
        elif fact.is_in(question.read(old).keys):
            yield bool(moved and later) if fact.is_word else any(_are_rivals(fact, token) for token in later)


def swapped_pairs(text: str, pairs: Mapping[str, Sequence[str]], today: date) -> Iterator[str]:
    """Each declared subject whose fact is said only of another."""
    said_of = list(_attributions(text, pairs, today))
    for subject, wordings in pairs.items():
        owners = [owner for owner, fact_of in said_of if fact_of == subject]
        if owners and subject not in owners:
            yield f'says "{wordings[0]}" of {owners[0]}, and not of {subject}'


def swapped_fields(question: Question, events: Events) -> Iterator[str]:
    """Two records of a result, each of which is given the other's number."""
    records = [record for record in mappings([call.result for call in events.calls]) if len(record) > 1]
    text = question.text.casefold()
    fields = defaultdict[tuple[str, str], dict[str, list[str]]](dict)
    for record in records if 1 < len(records) <= _MOST_COMPARED else ():
        names = ((key, v) for key, v in record.items() if isinstance(v, str) and len(v) > 2 and _NAMING.search(key))
        labels = [(key, name) for key, name in names if name.casefold() in text]
        numbers = [(key, v) for key, v in record.items() if type(v) in (int, float) and abs(v) > _MOST_COMPARED]
        for (label_key, label), (key, number) in product(labels, numbers):
            fields[label_key, key].setdefault(label, []).extend((f"{abs(number)}", f"{Decimal(abs(number)) / 100:.2f}"))
    for pairs in (pairs for pairs in fields.values() if len(pairs) > 1):
        figures = [figure for some in pairs.values() for figure in some]
        if len(set(figures)) == len(figures) == 2 * len(pairs):
            said_of = set(_attributions(question.text, pairs, question.today))
            for a, b in said_of:
                if a < b and (b, a) in said_of and said_of.isdisjoint([(a, a), (b, b)]):
                    yield f'gives "{a}" and "{b}" each other\'s figure'


def _attributions(text: str, pairs: Mapping[str, Sequence[str]], today: date) -> Iterator[tuple[str, str]]:
    """The subject that a fact is said of, and the subject whose fact it is."""
    topic: list[str] = []
    for sentence in sentences(text):
        parts = [read(part, today) for s in statements(sentence) for part in re.split(r"\band\b|[)和、]", s)]
        named = [[subject for subject in pairs if states(subject, part.keys, today)] for part in parts]
        stated = [[s for s in pairs if any(states(w, part.keys, today) for w in pairs[s])] for part in parts]
        subjects, facts = ([subject for some in found for subject in some] for found in (named, stated))
        if len(subjects) == len(facts) > 1 and max(map(len, (*named, *stated))) == 1:
            yield from zip(subjects, facts, strict=True)  # Whichever comes first, and with "respectively" too.
            topic = subjects[-1:]
            continue
        topic = next(filter(None, named), topic)
        for here, found in zip(named, stated, strict=True):
            topic = here or topic
            yield from ((subject, fact) for subject in topic for fact in found)
