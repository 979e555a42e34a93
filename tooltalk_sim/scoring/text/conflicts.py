"""Finds negations, retractions and invented values in a text that holds every required fact."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tooltalk_sim.errors import shorten
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.grounding import follows, is_a_gap
from tooltalk_sim.scoring.text.question import Objection, Question
from tooltalk_sim.scoring.text.reading import NEGATION, Clause, Reading, Token, keys_of_words
from tooltalk_sim.scoring.text.sentences import quoted, statements, told

_SHORTEST_NAME = 3
_FEWEST_NEW_WORDS = 4
_MOSTLY = 0.7
_YES_OR_NO = re.compile(r"\W*(?:(?P<yes>yes|yep)\b|(?P<no>not yet|nope|no(?=[*,.!])))", re.IGNORECASE)
_FUTURE = re.compile(r"'ll\b|\bwill\b", re.IGNORECASE)


def denials(question: Question, item: Sequence[Token]) -> Iterator[str]:
    """A negation or cancellation in a clause that mentions the item, where the reference has none."""
    affirmed = _affirmed(question, item)
    mentions = [clause for clause in question.given.clauses if any(token.is_in(clause.keys) for token in affirmed)]
    if question.is_reply:
        # Replies report failures and contrasts all the time, so only "not X", with no plain X, denies X.
        denying = [clause for clause in mentions if any(token.is_in(_negated(clause)) for token in affirmed)]
        denying = denying if len(denying) == len(mentions) else []
    else:
        denying = [c for c in mentions if _reaches(c, affirmed, question) and _denies_unprompted(c, question)]
        # The reference may deny something else in the same words, but never an address or a code that it gives.
        if not denying and all(
            any(t.value.kind == "code" and t in _just_denied(c) for t in affirmed) for c in mentions
        ):
            denying = mentions
    if denying:
        yield f'negates or cancels it: "{denying[0].quoted}"'


def is_denied_in_chinese(wording: str, question: Question) -> bool:
    """不 and 没 are part of too many words to count everywhere, but not straight before a declared fact."""
    if wording.isascii() or (question.is_reply and question.wanted.denies):
        return False
    denied = re.compile(f"(?:没|不(?![过管论但仅]))[有会是]?.?{re.escape(wording)}")
    is_always_denied = 0 < len(denied.findall(question.text)) == question.text.count(wording)
    return is_always_denied and not denied.search(question.reference)


def _just_denied(clause: Clause) -> list[Token]:
    return [token for n in clause.denials for token in clause.tokens[n + 1 : n + 4]]


def _reaches(clause: Clause, item: Sequence[Token], question: Question) -> bool:
    """Whether the clause's denial is about the item, and not about its background."""
    other_times = [t for t in clause.tokens if t.value.kind in ("date", "time") and not t.is_in(question.wanted.keys)]
    if other_times and all(token.is_word for token in item if token.is_in(clause.keys)):
        return False  # "We can't do the roof tomorrow", in a message that moves it to Thursday.
    if _is_a_contrast(clause, question):
        return False
    words = ["", *(token.word for token in clause.tokens)]
    is_narrow = all(_is_narrow(words, n + 1) for n in clause.denials)
    return not is_narrow or any(token.is_in(_negated(clause)) for token in item)


def _is_a_contrast(clause: Clause, question: Question) -> bool:
    """It rules out a place other than the reference's, as in "We are not at the Lake on Friday"."""
    denied = [token for token in clause.tokens[min(clause.denials, default=0) :] if token.is_substance]
    shared = [token for token in denied if token.is_in(question.wanted.keys)]
    is_another = any(name in denied and name not in shared for name in Reading((clause,)).names())
    return is_another and any(question.wanted.names()) and sum(token.is_word for token in shared) <= 1


def _is_narrow(words: Sequence[str], position: int) -> bool:
    """A "no" before a noun, or a "not" that reports, denies only the next word."""
    if words[position] == "no":
        return english.AFTER_A_BROAD_NO.isdisjoint(words[position + 1 : position + 2])
    return words[position] == "not" and words[position - 1] in english.BEFORE_A_REPORT


def other_answer(question: Question) -> Iterator[str]:
    wanted, given = (_YES_OR_NO.match(text) for text in (question.reference, question.text))
    if wanted and given and wanted.lastgroup != given.lastgroup:
        yield f'answers "{given[0].strip(" *")}" where the answer is "{wanted[0]}"'


def reversals(question: Question) -> Iterator[str]:
    """A negation straight before a word that the reference affirms, item or not: "don't call" for "call"."""
    if not question.given.denies or question.wanted.denies or _declared_denials(question):
        return
    words = [token for token in question.wanted.tokens if token.is_word and token.is_substance]
    for clause in question.given.clauses:
        if any(word.is_in(_negated(clause)) for word in words) and _reaches(clause, words, question):
            yield f'negates or cancels it: "{clause.quoted}"'


def _affirmed(question: Question, tokens: Sequence[Token]) -> list[Token]:
    denied = [clause for clause in question.wanted.clauses if clause.denials]
    return [token for token in tokens if not any(token.is_in(clause.keys) for clause in denied)]


def _negated(clause: Clause) -> frozenset[str]:
    """The keys of the words that come straight after a negation."""
    pairs = (denial(clause, n) for n in clause.denials if _is_negation(clause.tokens[n]))
    return frozenset().union(*(keys for pair in pairs for keys in pair[1:]))


def retractions(question: Question) -> Iterator[str]:
    """A clause that only denies, and so takes back the rest: "It is cancelled.", "Never mind."."""
    if not question.given.denies or question.wanted.denies:
        return
    for clause in question.given.clauses:
        rest = [token for n, token in enumerate(clause.tokens) if token.is_substance and n not in clause.denials]
        bare = len(clause.tokens) > 1 and all(token.is_in(keys_of_words(english.PLACEHOLDERS)) for token in rest)
        if bare and _denies_unprompted(clause, question):
            yield f'takes it back: "{clause.quoted}"'


def _declared_denials(question: Question) -> list[Token]:
    wordings = (wording for item in (question.facts.says if question.facts else ()) for wording in item)
    return [c.tokens[n] for wording in wordings for c in question.read(wording).clauses for n in c.denials]


def _denies_unprompted(clause: Clause, question: Question) -> bool:
    """A denial is no mistake if it is declared or taken from the dialogue, nor cancelling if the reference does."""
    declared = frozenset().union(*(token.value.means for token in _declared_denials(question)))
    reference_cancels = any(not _is_negation(c.tokens[n]) for c in question.wanted.clauses for n in c.denials)
    own = [
        n
        for n in clause.denials
        if not (token := clause.tokens[n]).is_in(declared)
        and (_is_negation(token) or not (reference_cancels or token.is_in(question.wanted.keys)))
    ]
    if not own:
        return False
    readings = (question.wanted, *map(question.read, question.dialogue))
    prompted = {denial(other, n) for reading in readings for other in reading.clauses for n in other.denials}
    return any(denial(clause, n) not in prompted for n in own)


def _is_negation(token: Token) -> bool:
    return NEGATION in token.value.means


def denial(clause: Clause, position: int) -> tuple[frozenset[str], ...]:
    """A denying word with the next word of substance, such as "not" and "make"."""
    following = [token for token in clause.tokens[position + 1 :] if token.is_content and token.word != "able"]
    return tuple(token.value.means for token in (clause.tokens[position], *following[:1]))


def strays(question: Question) -> Iterator[str]:
    """Of texts that are read together, one that is about something else altogether."""
    for position, part in enumerate(question.parts if len(question.parts) > 1 else ()):
        reading = question.read(part)
        names = list(reading.names())
        substance = [token for token in reading.tokens if token.is_substance and token not in names]
        others = [other for n, other in enumerate(question.parts) if n != position]
        related = question.wanted.keys | question.keys_of([*others, *question.dialogue[-1:]])
        if len(substance) > 1 and not any(token.is_in(related) for token in substance):
            yield f'has a part about something else: "{shorten(" ".join(part.split()), 60)}"'


def promises(question: Question) -> Iterator[str]:
    """A statement of what will happen, in words that come from nowhere."""
    for statement in filter(_FUTURE.search, (s for sentence in told(question.text) for s in statements(sentence))):
        words = [token for token in question.read(statement).tokens if token.is_word and token.is_substance]
        if sum(not word.is_in(question.wanted.keys) for word in words) < _FEWEST_NEW_WORDS:
            continue
        known = question.keys_of([question.reference, *question.dialogue, *question.sources()])
        new = sum(not word.is_in(known) for word in words)
        if new >= max(_FEWEST_NEW_WORDS, _MOSTLY * len(words)):
            yield f'promises what nobody asked for: "{quoted(statement)}"'


def inventions(question: Question) -> Iterator[Objection]:
    """A value or a name that the model could not have got from anywhere."""
    values = (token for token in question.given.tokens if not token.is_word)
    names = (token for token in question.given.names(question.wanted.name_cues()) if len(token.word) >= _SHORTEST_NAME)
    if not (new := [token for token in (*values, *names) if not token.is_in(question.wanted.keys)]):
        return
    declared = [wording for item in (question.facts.says if question.facts else ()) for wording in item]
    texts = [question.reference, *declared, *question.dialogue, *question.sources(), *question.beside]
    known = question.keys_of(texts)
    words = [key.removeprefix("word:") for key in known if key.startswith("word:")]
    for token in new:
        if token.is_in(known):
            continue
        if not (_is_part_of(token, words) if token.is_word else _is_working(token, question, texts)):
            what = f'says "{token.text}", which is in neither the dialogue nor a tool result'
            yield Objection(what, is_exact=not token.is_word, is_added=True)


def _is_working(value: Token, question: Question, texts: Sequence[str]) -> bool:
    """A figure that is worked out from known ones, and stands beside the reference's and not in place of one."""
    kind, is_gap = value.value.kind, is_a_gap(value, question.keys_of(texts), question.today)
    if kind not in ("number", "time") or f"{value.text}%" in question.text:
        return is_gap and kind == "duration"
    is_beside = all(token.is_in(question.given.keys) for token in question.wanted.tokens if token.value.kind == kind)
    counts_the_known = value.word in english.UNITS and re.search(rf"\b(?:the|all|these) {value.word}\b", question.text)
    return bool(counts_the_known) or (is_beside and (is_gap or follows(value, question, texts)))


def _is_part_of(name: Token, words: Iterable[str]) -> bool:
    """A name can be part of a username, or of a longer form of itself."""
    return len(name.word) >= _SHORTEST_NAME and any(w.startswith(name.word) or w.endswith(name.word) for w in words)
