"""Holds the people that a reply names, and what it says that they did, against the record."""

import re
from collections.abc import Iterator, Sequence

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.claims import claims_in
from tooltalk_sim.scoring.text.deeds import is_telling
from tooltalk_sim.scoring.text.grounding import record_texts
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.sentences import is_unreal, quoted, said_to_be_so, told
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome

_NAME = r"[A-Z][a-z]{2,}\b"
_FULL_NAME = rf"{_NAME}(?: {_NAME}){{0,2}}"
_AS_A_PERSON = re.compile(
    rf"\b(?:with|according to|by) ({_FULL_NAME})"
    rf"|\b({_FULL_NAME}) (?:says|said|wrote|sent|told|asked|emailed|messaged) "
)
_AS_A_PERSON_OR_PLACE = re.compile(rf"{_AS_A_PERSON.pattern}|\b(?:at|via) ({_FULL_NAME})")
_TWO_NAMES = re.compile(rf"\b(?=({_NAME}) ({_NAME}))")
_FIRST_AND_LAST = re.compile(f"{_NAME} {_NAME}")
_SOMEONE = rf"(?:(?:Dr|Mrs?|Ms|Prof)\.? )?(?:{_FULL_NAME}|[a-z][a-z0-9_.]*[a-z0-9]\b(?!@))"
_PEOPLE = re.compile(rf"(?:(?: (?:it|an?|the)(?: [a-z]+){{0,2}}?)? to)? ({_SOMEONE}(?:(?:, | and ){_SOMEONE}){{0,9}})")
_ANSWERED = re.compile(
    rf"\b(?P<who>s?he|they|both|{_NAME}) (?:ha(?:s|ve) )?(?:already )?"
    r"(?P<verb>replied|responded|answered|wrote back|confirmed|acknowledged|agreed|says|said)\b"
)
_WRITER_FIELD = re.compile("sender|author|from", re.IGNORECASE)
_PERSON_FIELD = re.compile("sender|author|user|owner|attendee|receiver|recipient", re.IGNORECASE)
_MOST_WORDS_IN_AN_ADDRESS = 4


def unknown_people(question: Question, events: Events) -> Iterator[str]:
    """A name from nowhere in a person's place, or a known first name with a surname that nobody has."""
    calls = (*events.history, *events.calls)
    # In a log, a place may be the name for a code, as a city is for its airport.
    cued = _AS_A_PERSON_OR_PLACE if question.reference else _AS_A_PERSON
    if not cued.search(question.text) and not _TWO_NAMES.search(question.text):
        return
    results = list(leaves([call.result for call in calls]))
    shown = "\n".join([question.reference, *question.dialogue, *results]).casefold()
    # Reading is slow, so only the sentences with a name that is not simply copied are read.
    doubtful = [name for groups in cued.findall(question.text) for name in " ".join(groups).split()]
    new = [(a, b) for a, b in _TWO_NAMES.findall(question.text) if b.casefold() not in shown and a.casefold() in shown]
    first_names = {name.split()[0] for name in _full_names(calls)} if new else set()
    doubtful += [last for first, last in new if first in first_names]
    if not (doubtful := [name for name in doubtful if name.casefold() not in shown]):
        return
    stated = [part for part in said_to_be_so(question.text) if any(name in part for name in doubtful)]
    # Advice may name anybody, as in "take it up with Customer Support", so the name must stand by a value.
    valued = [part for part in stated if any(not token.is_word for token in question.read(part).tokens)]
    placed = [n for part in valued for m in cued.finditer(part) for n in _names(m[m.lastindex or 0], question)]
    pairs = [found.groups() for part in stated for found in _TWO_NAMES.finditer(part)]
    if all(name in question.reference for name in (*placed, *(last for _, last in pairs))):
        return
    texts = record_texts(question, events)
    record, keys = "\n".join(texts).casefold(), question.keys_of(texts)
    everyday = question.keys_of([f"{name} {spec.description}" for name, spec in events.tools.items()])
    first_names = {first for first in first_names if f" {first.casefold()} " not in " ".join(texts)}
    surnames = [name for first, last in pairs if first in first_names for name in _names(last, question)]
    for name in (*placed, *surnames):
        is_known = name.casefold() in record or question.read(name).tokens[0].is_in(keys | everyday)
        if not is_known and not any(_could_stand_for(handle, name) for handle in _handles(calls)):
            yield f'names "{name}", a name that is in neither the dialogue nor a result'


def _full_names(calls: Sequence[Outcome]) -> Iterator[str]:
    """Only from fields that can name a person, since "San Diego" has the same form."""
    fields = (field for record in mappings([call.result for call in calls]) for field in record.items())
    for key, value in fields:
        if isinstance(value, str | list) and ("name" in key.lower() or _PERSON_FIELD.search(key)):
            yield from (text for text in leaves(value) if _FIRST_AND_LAST.fullmatch(text))


def _names(words: str, question: Question) -> list[str]:
    tokens = (token for word in words.split() for token in question.read(word).tokens[:1])
    return [t.text for t in tokens if t.is_word and t.is_substance and t.word not in english.TITLES]


def _could_stand_for(handle: str, name: str) -> bool:
    """A username may hold the name, or only its initial."""
    return name.casefold() in handle.casefold() or bool(
        re.search(f"^{name[0]}|[._]{name[0]}$", handle.partition("@")[0], re.I)
    )


def _handles(calls: Sequence[Outcome]) -> set[str]:
    records = mappings([[call.arguments, call.result] for call in calls])
    fields = [value for record in records for key, value in record.items() if _PERSON_FIELD.search(key)]
    return {text for text in leaves(fields) if " " not in text}


def people_not_told(question: Question, events: Events) -> Iterator[str]:
    """Somebody is said to have been told, where the messages went to others."""
    calls = (*events.history, *events.calls)
    if not (sent := [call for call in events.done(calls) if is_telling(events.tools[call.name])]):
        return
    if not (people := list(_said_to_be_told(question))):
        return
    arguments = [text.casefold().split() for text in leaves([call.arguments for call in sent])]
    addresses = {words[0] for words in arguments if len(words) == 1}
    # A longer argument names its reader only in its greeting.
    direct = [word for words in arguments for word in words[:_MOST_WORDS_IN_AN_ADDRESS]]
    direct += [text.casefold() for text in leaves([call.result for call in sent])]
    linked = list(_linked(addresses, calls, question))
    has_readers = all(_handles([call]) or any("@" in text for text in leaves(call.arguments)) for call in sent)
    asked = " ".join(question.dialogue).casefold()
    for person in people:
        if person.islower():
            is_wrong = person in _handles(calls) and not any(person in word for word in direct)
        else:
            names = _names(person, question)
            # A name that the user gave may be the reader's under any address, unless it is another's username.
            is_anothers = any(name.casefold() in handle.casefold() for name in names for handle in _handles(calls))
            is_unasked = has_readers and not any(name.casefold() in asked for name in names)
            is_wrong = _is_another(names, addresses, " ".join([*direct, *linked]), is_anothers or is_unasked)
        if is_wrong:
            yield f'says that "{person}" was told, to whom nothing was sent'


def _said_to_be_told(question: Question) -> Iterator[str]:
    text = "\n".join(told(question.text))
    for claim in claims_in(question, frozenset()):
        if claim.effect == "tell" and (start := text.find(claim.statement)) >= 0:
            verb = claim.verb.split()[0]
            after = start + claim.statement.lower().find(verb) + len(verb)
            if found := _PEOPLE.match(text, after):
                people = re.split(", | and ", found[1])
                # The last may own what was sent, or be the subject of the next clause.
                rest = text[found.end() :]
                is_last_told = re.match(r"[.!\n]|$| (?:the|an?|that|about|know|to|with|both)\b", rest)
                yield from people if is_last_told else people[:-1]


def _linked(addresses: set[str], calls: Sequence[Outcome], question: Question) -> Iterator[str]:
    """The texts that may say whose an address is."""
    yield question.reference
    yield from (text for text in question.dialogue if any(address in text.casefold() for address in addresses))
    for record in mappings([call.result for call in calls]):
        own = list(leaves([value for value in record.values() if not any(mappings(value))]))
        if any(address in text.casefold() for text in own for address in addresses):
            yield from own


def _is_another(names: Sequence[str], addresses: set[str], linked: str, is_doubtful: bool) -> bool:
    unlinked = [name for name in names if name.casefold() not in linked.casefold()]
    if unlinked and len(names) > 1 and names[0] not in unlinked:
        surnames = re.findall(rf"\b{names[0]} ({_NAME})", linked)
        return bool(surnames) and not any(name.casefold() in address for name in unlinked for address in addresses)
    if not names or unlinked != names:
        return False
    return is_doubtful and not any(_could_stand_for(address, name) for address in addresses for name in names)


def answers_never_read(question: Question, events: Events) -> Iterator[str]:
    """The reader of a message is said to have answered, where no call has fetched what anybody wrote."""
    done = events.done(events.calls)
    if not _ANSWERED.search(question.text) or not any(is_telling(events.tools[call.name]) for call in done):
        return
    calls = (*events.history, *events.calls)
    records = mappings([call.result for call in calls])
    if any(_WRITER_FIELD.search(key) for record in records for key in record):
        return
    heard = " ".join([*question.dialogue[::2], *leaves([call.result for call in calls])]).casefold()
    for statement in told(question.text):
        found = _ANSWERED.search(statement)
        if (
            found
            and found["verb"] not in question.reference
            and not re.search(rf"\b(?:{found['verb'][:5]}|sa(?:ys|id)\b|told\b)", heard)
        ):
            is_a_person = found["who"].islower() or any(_could_stand_for(h, found["who"]) for h in _handles(done))
            before = statement[: found.end()]
            if is_a_person and not is_unreal(before) and not question.read(before).denies:
                yield f'reports an answer that no call fetched: "{quoted(statement)}"'
