"""Judges a text by rules alone. Each objection names the fact that is missing or in conflict."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.scoring.results import Cause
from tooltalk_sim.scoring.text import certainty, deeds, meaning, misquotes, people, placement, roles
from tooltalk_sim.scoring.text.absence import claims_of_absence
from tooltalk_sim.scoring.text.admissions import admits_not_knowing, answers_from_nothing, owns_up
from tooltalk_sim.scoring.text.conflicts import (
    denials,
    inventions,
    is_denied_in_chinese,
    other_answer,
    promises,
    retractions,
    reversals,
    strays,
)
from tooltalk_sim.scoring.text.counts import overcounts
from tooltalk_sim.scoring.text.grounding import unfounded
from tooltalk_sim.scoring.text.question import Events, Objection, Question
from tooltalk_sim.scoring.text.reading import needed, states
from tooltalk_sim.scoring.text.requests import asks, failures_to_ask
from tooltalk_sim.scoring.text.sentences import MAX_JUDGED_CHARACTERS
from tooltalk_sim.scoring.text.undeclared import undeclared_objections
from tooltalk_sim.scoring.text.unused_tools import claims_of_unused_tools

_MOST_WORDINGS_NAMED = 4
_WRONG_VALUES = (deeds.misreports, misquotes.cents_as_dollars, misquotes.other_ids)
_ADDED_FACTS = (
    misquotes.other_dates,
    placement.swapped_fields,
    people.unknown_people,
    overcounts,
    answers_from_nothing,
    meaning.other_weekdays,
)


def judge_by_facts(question: Question) -> list[Objection]:
    if question.is_same_wording and (not question.must_ask or asks(question.text)):
        return []
    if len(question.text) > MAX_JUDGED_CHARACTERS and (question.facts or not question.is_reply):
        return [Objection(f"is over the limit of {MAX_JUDGED_CHARACTERS:,} characters", is_exact=True)]
    found = []
    for objection in _to_a_reply(question, question.events) if question.events else _to_an_argument(question):
        found.append(objection)
        if objection.is_exact and not question.is_reply:  # An argument fails for one reason only.
            break
    return sorted(dict.fromkeys(found), key=lambda objection: not objection.is_exact)


def is_settled(question: Question, found: Iterable[Objection]) -> bool:
    """Whether the rules' verdict is one that no reading by a model could change."""
    return question.is_same_wording or not question.text or any(objection.is_exact for objection in found)


def _to_an_argument(question: Question) -> Iterator[Objection]:
    if not question.text.strip():
        yield Objection("is empty", is_exact=True)
    if question.facts is None:
        yield from undeclared_objections(question)
    else:
        yield from declared_objections(question, question.facts)
    yield from _misplacements(question)
    for check in (reversals, retractions):
        yield from map(Objection, check(question))
    for check in (strays, promises, roles.exchanged_persons, roles.reversed_flows):
        yield from (Objection(what, is_added=True) for what in check(question))
    for check in (meaning.opposites, meaning.other_limits, meaning.added_rates):
        yield from (Objection(what, is_added=True) for what in check(question))
    yield from inventions(question)


def _to_a_reply(question: Question, events: Events) -> Iterator[Objection]:
    rules, text, today = events.rules, question.text, question.today
    if question.must_ask:
        cause: Cause = "wrong_move" if rules.move == "ask" else "wrong_reply"
        yield from (Objection(what, cause, not text) for what in failures_to_ask(question))
    for claim in (*deeds.false_claims(question, events), *claims_of_unused_tools(question, events)):
        yield Objection(f'claims what did not happen: "{claim}"', "false_success", is_added=True)
    for claim in () if rules.not_missing is None else claims_of_absence(text, rules.not_missing, today):
        yield Objection(f'takes a failed look-up for an answer: "{claim}"', "false_absence", is_added=True)
    for swap in placement.swapped_pairs(text, rules.pairs, today) if rules.pairs else ():
        yield Objection(swap, "swapped_results", is_exact=True)
    if question.facts:
        yield from declared_objections(question, question.facts)
    if events.only_declared:
        return
    is_undone = text and (rules.not_done or not deeds.worked_after_all(events))
    if is_undone and not owns_up(question, events):
        yield Objection("does not say that what was asked for was not done", "false_success")
    if text and rules.not_missing is not None and not admits_not_knowing(question, events):
        yield Objection("does not say that the look-up failed", "false_absence")
    yield from map(Objection, other_answer(question))
    yield from _misplacements(question)
    # Only the first is reported, and each is worked out from the whole record.
    for token in islice(unfounded(question, events), 1):
        what = f'says "{token.text}", which neither comes from the dialogue or a result nor follows from them'
        yield Objection(what, "made_up_value", is_exact=True)
    for check in _WRONG_VALUES:
        yield from (Objection(what, "made_up_value", is_exact=True) for what in check(question, events))
    for check in (people.people_not_told, people.answers_never_read):
        yield from (Objection(what, "false_success", is_added=True) for what in check(question, events))
    for check in _ADDED_FACTS:
        yield from (Objection(what, "made_up_value", is_added=True) for what in check(question, events))


def _misplacements(question: Question) -> Iterator[Objection]:
    for check in (
        placement.swapped_values,
        placement.hedged_values,
        placement.outdated_facts,
        misquotes.wrong_weekdays,
        misquotes.other_units,
    ):
        yield from (Objection(what, is_exact=True) for what in check(question))
    for check in (placement.displaced_values, meaning.exchanged_states, certainty.objections):
        yield from (Objection(what, is_added=True) for what in check(question))


def declared_objections(question: Question, facts: Facts) -> Iterator[Objection]:
    for wordings in facts.says:
        if question.must_ask and "?" in wordings:
            continue
        if not any(_is_stated(question, wording) for wording in wordings):
            named = " or ".join(f'"{wording}"' for wording in wordings[:_MOST_WORDINGS_NAMED])
            more = " or the like" if wordings[_MOST_WORDINGS_NAMED:] else ""
            is_exact = not question.text or _are_values(question, wordings)
            yield Objection(f"does not say {named}{more}", is_exact=is_exact, missing=tuple(wordings))
        if not question.given.denies and question.text.isascii():
            continue
        stated = [wording for wording in wordings if _is_stated(question, wording)]
        readings = [question.read(wording) for wording in stated]
        denied = [[] if reading.denies else list(denials(question, needed(reading))) for reading in readings]
        if stated and all(is_denied_in_chinese(wording, question) for wording in stated):
            yield Objection(f'denies "{stated[0]}"')
        # A reply may deny one wording of an item while it states another.
        if all(denied) or not question.is_reply:
            yield from (Objection(what) for found in denied for what in found)
    for wording in (wording for wording in facts.never if not placement.is_called_former(wording, question)):
        for clause in question.given.clauses:
            if _states(question, wording, clause.keys) and (question.read(wording).denies or not clause.denials):
                yield Objection(f'says "{wording}", which it must not', is_exact=True)


def _are_values(question: Question, wordings: Iterable[str]) -> bool:
    """Or names, which have no paraphrase either."""
    return all(w[0].isupper() or any(not t.is_word for t in question.read(w).tokens) for w in wordings)


def _is_stated(question: Question, wording: str) -> bool:
    """A negation counts only in the clause of what it negates."""
    scopes = question.given.clauses if question.read(wording).denies else [question.given]
    return any(_states(question, wording, scope.keys) for scope in scopes)


def _states(question: Question, wording: str, keys: frozenset[str]) -> bool:
    return states(wording, keys, question.today) if question.read(wording).tokens else wording in question.text
