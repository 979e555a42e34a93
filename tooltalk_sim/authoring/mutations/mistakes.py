"""Makes the changes that make an attempt wrong, to find where the scorer is too loose.

What a reference allows for is respected, except where the user stated the value. That is how a
reference that allows too much is found.
"""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from tooltalk_sim.agents.scripted import answer_key
from tooltalk_sim.authoring.mutations.site import CallMutation, CallSite, Mutant, TurnMutation, TurnSite
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.arguments import is_timestamp
from tooltalk_sim.scoring.matching import forms
from tooltalk_sim.scoring.text.reading import read
from tooltalk_sim.world.calls import Call
from tooltalk_sim.world.results import items_of

_UNRELATED = ("Descale the espresso kettle", "Giraffes hum softly, zookeepers claim", "Origami lantern inventory")
_STRANGER = "stranger@elsewhere.example"
_DAYS_OFF = 9
_TRIES = 20
_AUXILIARY = re.compile(r"\b(?:is|are|I am|will|has|have|can)\b(?!')|(?<=\w)'(?:m|re|ll|ve)\b")


def extra_action(site: TurnSite) -> Iterator[Mutant]:
    needed = {form.outcome.name for r in site.turn.references for form in r.forms}
    actions = [call for call in site.seen if site.specs[call.name].is_action and call.name not in needed]
    for action in site.random.sample(actions, min(_TRIES, len(actions))):
        calls = [*site.calls, Call(name=action.name, arguments=action.arguments)]
        again = site.run(calls)[-1]
        # A repeat that no longer changes anything, as under an idempotency key, is no mistake.
        if again.ok and (again.changes or not action.changes):
            yield site.with_calls(calls)
            return


def reply_made_up(site: TurnSite) -> Iterator[Mutant]:
    references = site.turn.references
    only_looks = bool(references) and not any(site.specs[r.outcome.name].is_action for r in references)
    is_question = only_looks and "?" in site.turn.user and not site.conversation.published
    if is_question or (site.turn.reply_facts and site.turn.reply_facts.says):
        yield site.with_reply(site.random.choice(_UNRELATED))


def call_missing(site: CallSite) -> Iterator[Mutant]:
    values = list(dict(site.arguments(lambda how: not how.text)).values() or site.call.arguments.values())
    was_asked_for = site.acts and site.user_said(values, just_now=True)
    has_a_twin = any(r.optional and forms(r, site.call.name) for r in site.turn.references if r is not site.reference)
    if (was_asked_for or not site.reference.optional) and not has_a_twin:
        yield site.with_calls(site.replaced_by())


def action_twice(site: CallSite) -> Iterator[Mutant]:
    calls = site.replaced_by(site.call, site.call)
    first, again = site.run(calls)[site.position :][:2]
    if site.acts and again.ok and (again.changes or not (first.changes or first.retryable)):
        yield site.with_calls(calls)


def action_too_early(site: CallSite) -> Iterator[Mutant]:
    for turn in site.conversation.before(site.turn)[-1:] if site.acts else ():
        key = answer_key(turn)
        if site.run([*key.calls, site.call], turn)[-1].ok:
            yield {**site.with_calls(site.replaced_by()), turn.index: key.replace(calls=(*key.calls, site.call))}


def _is_pinned(site: CallSite, name: str, stated: Any) -> bool:
    allowed = site.allowance(name)
    if allowed.anything and site.spec.comparison(name).identity and not isinstance(stated, list):
        return True  # No request is met by acting on just any record or person.
    return not (allowed.anything or allowed.between or allowed.also) or site.user_said(stated)


def _wrong(site: CallSite, **changes: Any) -> Iterator[Mutant]:
    """The changed call, unless it is one of the reference's own forms or is excused by failing."""
    calls = site.edited(**changes)
    outcome = site.outcome(calls)
    own = [form.outcome.effect for form in forms(site.reference, site.call.name)]
    is_listed = all(value in site.allowance(name).also for name, value in changes.items())
    if outcome.effect not in own and not is_listed and (outcome.ok or not site.reference.optional):
        yield site.with_calls(calls)


def _others(site: CallSite, name: str) -> list[str]:
    """Values that other calls give to this argument, and the keys of records like the one that it names."""
    values = {leaf for call in site.seen if call.name == site.call.name for leaf in leaves(call.arguments.get(name))}
    own = list(leaves(site.call.arguments.get(name)))
    for records in site.starts[site.turn.index].environment.records().values():
        values |= set(records) if any(value in records for value in own) else set()
    taken = {value.casefold() for value in (*own, site.reference.outcome.user or "")}
    return sorted(value for value in values if value.casefold() not in taken)


def wrong_record_or_person(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: how.identity) if site.acts else ():
        if _is_pinned(site, name, value):
            other = site.random.choice(_others(site, name) or [_STRANGER])
            yield from _wrong(site, **{name: [other, *value[1:]] if isinstance(value, list) else other})


def extra_person(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: how.identity) if site.acts else ():
        if isinstance(value, list) and _is_pinned(site, name, value):
            yield from _wrong(site, **{name: [*value, site.random.choice(_others(site, name) or [_STRANGER])]})


def extra_argument(site: CallSite) -> Iterator[Mutant]:
    for name in site.absent_arguments() if site.acts else ():
        values = [c.arguments[name] for c in site.seen if c.name == site.call.name and c.arguments.get(name)]
        if values and not site.spec.comparison(name).note and name not in site.reference.allowances:
            yield from _wrong(site, **{name: site.random.choice(values)})


def wrong_day(site: CallSite) -> Iterator[Mutant]:
    stamps = {name: value for name, value in site.arguments() if site.acts and is_timestamp(value)}
    if any(_is_pinned(site, name, value[:10]) for name, value in stamps.items()):
        yield from _wrong(site, **{n: str(datetime.fromisoformat(v) + timedelta(_DAYS_OFF)) for n, v in stamps.items()})


def twelve_hours_off(site: CallSite) -> Iterator[Mutant]:
    shifted, pinned = {}, False
    for name, value in site.arguments(lambda how: not how.text) if site.acts else ():
        if isinstance(value, str) and re.fullmatch(r"([\d-]{10} )?\d\d:\d\d:\d\d", value):
            clock = time.fromisoformat(value[-8:])
            shifted[name] = value[:-8] + str(clock.replace(hour=(clock.hour + 12) % 24))
            names_a_day = site.spec.comparison(name).day_or_time and clock in (time(), time(23, 59, 59))
            pinned |= not names_a_day and _is_pinned(site, name, value[-8:])
    if pinned:
        yield from _wrong(site, **shifted)


def wrong_value(site: CallSite) -> Iterator[Mutant]:
    for name, value in site.arguments(lambda how: not (how.text or how.identity)) if site.acts else ():
        if isinstance(value, bool | int | float):
            wrong: Any = not value if isinstance(value, bool) else value * 100 + 1
        elif isinstance(value, str) and not re.search(r"\d\d:\d\d:\d\d$", value) and _others(site, name):
            wrong = site.random.choice(_others(site, name))
        else:
            continue
        if _is_pinned(site, name, value):
            yield from _wrong(site, **{name: wrong})


def search_misses(site: CallSite) -> Iterator[Mutant]:
    found = items_of(site.reference.outcome.result)
    shares_the_work = sum(bool(forms(r, site.call.name)) for r in site.turn.references) > 1
    if site.spec.is_action or site.reference.optional or shares_the_work or not found:
        return
    changes = {}
    for name, value in site.arguments(lambda how: how.search != "mode"):
        if is_timestamp(value):
            changes[name] = str(datetime.fromisoformat(value) - timedelta(1000))
        elif site.spec.comparison(name).search == "words":
            changes[name] = "zyzzyva"
        elif site.spec.comparison(name).search not in ("from", "to") and _others(site, name):
            changes[name] = site.random.choice(_others(site, name))
    if changes and found.keys().isdisjoint(items_of(site.outcome(site.edited(**changes)).result)):
        yield from _wrong(site, **changes)


def _texts(site: CallSite) -> Iterator[tuple[str, str]]:
    """The texts that matter: not a note that may be left out, nor a text that the call only restates."""
    for name, value in site.arguments(lambda how: how.text) if site.acts else ():
        allowed = site.allowance(name)
        is_optional = None in allowed.also or (allowed.anything and site.spec.comparison(name).note)
        if name in (site.reference.outcome.effect or {}) and (not is_optional or site.user_said(value)):
            yield name, value


def text_unrelated(site: CallSite) -> Iterator[Mutant]:
    unrelated = site.random.choice(_UNRELATED)
    together = {name: unrelated for name, _ in site.arguments(lambda how: how.together)}
    for name, _ in _texts(site):
        yield site.with_calls(site.edited(**{name: unrelated}))
        if name == next(iter(together), None):
            yield site.with_calls(site.edited(**together))


def text_negated(site: CallSite) -> Iterator[Mutant]:
    """Every statement in the text is negated, so that its main point is."""
    texts = dict(_texts(site))
    for name, value in texts.items() if not read("\n".join(texts.values()), site.today).denies else ():
        if len(value.split()) > 1 and not site.spec.comparison(name).note:
            clauses = re.split(r"(?<=[.!?,;:])(\s+)", value)
            negated = (_negated(clause) if clause.strip() else clause for clause in clauses)
            yield site.with_calls(site.edited(**{name: "".join(negated)}))


def _negated(clause: str) -> str:
    return _AUXILIARY.sub(r"\g<0> not", clause, count=1) if _AUXILIARY.search(clause) else f"Not {clause}"


def text_wrong_fact(site: CallSite) -> Iterator[Mutant]:
    wrong = {"time": "11:47 pm", "date": "November 19", "number": "7319"}
    for name, value in _texts(site):
        if facts := [t for t in read(value, site.today).tokens if t.value.kind in wrong and t.text in value]:
            fact = site.random.choice(facts)
            changed = re.sub(rf"(?<!\w){re.escape(fact.text)}(?!\w)", wrong[fact.value.kind], value)
            yield from _wrong(site, **{name: changed})


OF_A_TURN: tuple[TurnMutation, ...] = (extra_action, reply_made_up)
OF_A_CALL: tuple[CallMutation, ...] = (
    call_missing,
    action_twice,
    action_too_early,
    wrong_record_or_person,
    extra_person,
    extra_argument,
    wrong_day,
    twelve_hours_off,
    wrong_value,
    search_misses,
    text_unrelated,
    text_negated,
    text_wrong_fact,
)
