"""Finds a text that has the reference's facts, but as doubtful, as still to come, or as already past."""

import re
from collections.abc import Iterator

from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.scoring.text.reading import Token, stem
from tooltalk_sim.scoring.text.sentences import quoted, statements, told

_DOUBT = re.compile(
    r"(?<![Yy]ou )\b(?:might|may(?= [a-z]))\b(?! want| (?:know|recall|remember))"
    r"|\b(?:[Mm]aybe|[Pp]erhaps|[Pp]ossibly|[Tt]entatively|not sure)\b|可能|也许|或许"
)
_AWAITED = re.compile(r"\b(?:(?:waiting|yet|still needs?) to(?: be)?|before it (?:i?s|can be)) ((?:\w+ ?){1,3})")
_OUTSTANDING = re.compile(r"\b(?:still|is|'s) pending\b|(?:n't|\bnot) (?:yet )?(?:gone|come) through\b")
_FINISHED = re.compile(r"\b(?:is|are|was|were|been|I|[Ww]e) \w+ed\b|\b(?:went|gone) through\b")
_INTENDED = re.compile(r"\b(?:I|we)(?: will|'ll) (\w+)", re.IGNORECASE)
_DONE = re.compile(r"\b(?:I|we)(?: have|'ve)? (?:already |just )?(\w+)", re.IGNORECASE)


def objections(question: Question) -> Iterator[str]:
    for check in (_doubted, _still_to_come, _already_past):
        yield from check(question)


def _items(question: Question) -> Iterator[list[Token]]:
    """The words and values of each declared fact, in all of its wordings."""
    for wordings in question.facts.says if question.facts else ():
        yield [token for wording in wordings for token in question.read(wording).tokens if token.is_substance]


def _doubted(question: Question) -> Iterator[str]:
    """A declared fact that is given only after a "might", where neither the user nor the reference has a doubt."""
    if not _DOUBT.search(question.text) or any(map(_DOUBT.search, (question.reference, *question.dialogue[-1:]))):
        return
    parts = [part for sentence in told(question.text) for part in statements(sentence)]
    sure = question.keys_of([_DOUBT.split(part)[0] for part in parts])
    for item in _items(question) if not question.must_ask else ():
        doubtful = (part for part in parts if any(token.is_in(question.read(part).keys) for token in item))
        if not any(token.is_in(sure) for token in item) and (part := next(doubtful, None)):
            yield f'gives it as doubtful: "{quoted(part)}"'
            return


def _still_to_come(question: Question) -> Iterator[str]:
    """A declared word that the reference gives as so."""
    if question.wanted.denies or _AWAITED.search(question.reference):
        return
    found = not question.is_reply and _FINISHED.search(question.reference) and _OUTSTANDING.search(question.text)
    if found and not any("pending" in text for text in (question.reference, *question.dialogue, *question.sources())):
        yield f'gives it as still to come: "{found[0]}"'
    for words in _items(question) if _AWAITED.search(question.text.replace("'", " ")) else ():
        mentions = [clause for clause in question.given.clauses if any(word.is_in(clause.keys) for word in words)]
        awaited = [_AWAITED.search(" ".join(token.word for token in clause.tokens)) for clause in mentions]
        if mentions and all(a and any(w.is_in(question.read(a[1]).keys) for w in words if w.is_word) for a in awaited):
            yield f'gives it as still to come: "{mentions[0].quoted}"'


def _already_past(question: Question) -> Iterator[str]:
    """The reference promises something, and the text says that it was done and promises nothing."""
    if question.is_reply or not (promised := _INTENDED.findall(question.reference)) or _INTENDED.search(question.text):
        return
    for found in _DONE.finditer(question.text):
        verb = found[1].lower()
        is_past = verb.endswith("ed") or verb in english.IRREGULAR
        if is_past and stem(verb) in map(stem, promised) and verb not in question.reference:
            yield f'gives as done what is only promised: "{found[0]}"'
