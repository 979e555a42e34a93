"""Finds a reply that tells of a tool's work, where that tool has not worked once in the dialogue."""

import re
from collections.abc import Iterator

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.admissions import admits_failure
from tooltalk_sim.scoring.text.claims import bare_successes, effect_of, is_denied
from tooltalk_sim.scoring.text.deeds import described, is_telling, nouns, verb_of
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.reading import stem
from tooltalk_sim.scoring.text.requests import asks
from tooltalk_sim.scoring.text.sentences import is_unreal, quoted, statements, told

_ORDER = re.compile(r"(?:^|[.!,] |\b(?:please|and|then|also|now) |\b(?:can|could|would) you )(?=(\w+))", re.IGNORECASE)
_PAST_FORM = re.compile(rf"\b(?:[a-z]+ed|set|{'|'.join(english.IRREGULAR)})\b", re.IGNORECASE)
_AS_A_DEED = re.compile(r"(?:\bI(?:'ve| have)?|\b(?:has|have) been|ed\b.*\band|\bthen) (?:also )?$")
_LONGEST_READ = 500
_EDITS = frozenset({"chang", "edit", "modifi", "set", "updat"})
_OF_ANY_ACTION = _EDITS.union(
    ("add", "book", "complet", "creat", "make", "move", "open", "request", "save", "schedul", "share", "submit")
)


def claims_of_unused_tools(question: Question, events: Events) -> Iterator[str]:
    yield from _by_their_verbs(question, events)
    yield from _by_their_things(question, events)


def _by_their_things(question: Question, events: Events) -> Iterator[str]:
    """As in "Moved to 3 pm, reminder added", where nobody has spoken of a reminder."""
    if not (done := events.done(events.calls)):
        return
    # One way of telling somebody may be called by the name of another.
    has_told = any(is_telling(events.tools[call.name]) for call in done)
    others = (name for name in events.actions if not (has_told and is_telling(events.tools[name])))
    things = frozenset[str]().union(*map(nouns, others)).difference(*(nouns(call.name) for call in done))
    if not (named := [thing for thing in things if thing.removeprefix("word:") in question.text.lower()]):
        return
    calls = [call for call in (*events.history, *events.calls) if call.name in events.tools]
    record = [f"{described(events.tools[call.name])} {call.arguments} {call.shown()}" for call in calls]
    known = " ".join([question.reference, *question.dialogue, *record]).lower()
    new = frozenset(thing for thing in named if thing.removeprefix("word:") not in known)
    for statement, before, verb in _past_forms(question.text) if new else ():
        if effect_of(verb) and any(token.is_in(new) for token in question.read(before).tokens[-2:]):
            yield quoted(statement)


def _by_their_verbs(question: Question, events: Events) -> Iterator[str]:
    worked = {verb_of(call.name) for call in events.done([*events.history, *events.calls])}
    if not (unused := [name for name in events.actions if verb_of(name) not in worked]):
        return
    if events.failed and admits_failure(question, question.text):
        unused = [name for name in unused if name not in (call.name for call in events.failed)]
    done = events.done(events.calls)
    ordered = [] if question.reference else list(_ordered(unused, question, events))
    if ordered and not any(map(events.is_action, events.calls)) and not any(_is_shown(n, events) for n in ordered):
        subjects = [verb_of(name) for name in ordered] + [key[5:] for name in ordered for key in nouns(name)]
        yield from map(quoted, bare_successes(question, subjects))
    # An edit can do the work of any tool, and one removal that of another.
    sought = [*ordered, *(unused if done and worked.isdisjoint(_EDITS) else ())]
    tools = {verb_of(name): name for name in sought if _is_distinct(verb_of(name), worked)}
    written = {stem(word.lower()) for word in (_PAST_FORM.findall(question.text) if tools else ())}
    if not (tools := {verb: name for verb, name in tools.items() if verb in written and not _is_shown(name, events)}):
        return
    is_asking = asks(question.text)
    acted_on = frozenset[str]().union(*(nouns(call.name) for call in done))
    for statement, before, verb in _past_forms(question.text):
        if (name := tools.get(verb)) and f"word:{verb}" not in question.wanted.keys:
            is_claimed = _AS_A_DEED.search(before) or (name in ordered and not is_asking)
            # "I closed your subscription" speaks of the tool that did work, and not of `close_ticket`.
            is_of_another = (acted_on - nouns(name)) & question.read(statement.removeprefix(before)).keys
            if is_claimed and not is_of_another:
                yield quoted(statement)


def _ordered(names: list[str], question: Question, events: Events) -> Iterator[str]:
    """The tools that the user's last message gives an order for."""
    message = question.dialogue[-1] if question.dialogue else ""
    orders = _ORDER.findall(message)
    verbs = {stem(word.lower()) for word in orders if word.isascii()}
    is_any_order = not events.calls and not events.history and any(map(effect_of, orders))
    for name in (name for name in names if is_any_order or verb_of(name) in verbs):
        is_its_own = verb_of(name) in verbs - _OF_ANY_ACTION and effect_of(verb_of(name)) != "tell"
        if is_its_own or nouns(name) & question.read(message).keys:
            yield name


def _is_distinct(verb: str, worked: set[str]) -> bool:
    if verb in _OF_ANY_ACTION or (effect := effect_of(verb)) == "tell":
        return False
    return effect != "remove" or effect not in map(effect_of, worked)


def _past_forms(text: str) -> Iterator[tuple[str, str, str]]:
    """Each verb that tells what has happened, after its statement and the words before it."""
    for sentence in dict.fromkeys(sentence[:_LONGEST_READ] for sentence in told(text)):
        for statement in statements(sentence):
            for found in _PAST_FORM.finditer(statement):
                before = statement[: found.start()]
                if not is_denied(before) and not is_unreal(sentence.partition(statement)[0] + before):
                    yield statement, before, stem(found[0].lower())


def _is_shown(name: str, events: Events) -> bool:
    """A result may show the state that the tool would bring about, or another tool may say that it does this too."""
    calls = [call for call in (*events.history, *events.calls) if call.ok and call.name in events.tools]
    texts = [text for call in calls for text in (call.shown(), *leaves(call.arguments))]
    texts += [described(events.tools[call.name]) for call in events.done(calls)]
    return verb_of(name)[:6] in " ".join(texts).lower()
