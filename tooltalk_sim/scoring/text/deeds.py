"""Holds what a reply says was done against the calls that were made. A tool is known by its name and description."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.claims import Claim, bare_successes, claims_in, effect_of, is_about
from tooltalk_sim.scoring.text.question import ANY_DAY, Events, Question
from tooltalk_sim.scoring.text.reading import keys_of_words, stem
from tooltalk_sim.scoring.text.sentences import is_unreal, quoted, statements, told
from tooltalk_sim.scoring.text.values import Value
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

_JUST_DONE = re.compile(r"(?<!already )\b(?:been|now)\b|已")
_STANDS = re.compile(r"\b(?:is|are|been|now)\b|已")
_NOW = re.compile(r"(?:\b(?:is|are)|'s|\bit) now\b|\bnow (?:starts|ends|runs|at|on)\b|改[到成]")
_DATED = re.compile(r"\b[Ww]e (?!have\b)\w+ .*\bon ([A-Z][a-z]+\.? [0-9].*|[0-9].*)")
_ONE_OF_THE_REST = re.compile(r"\b(?:earliest|latest|next|only|remaining)\b")
_AGAIN = re.compile(r"\b(?:re-|(?:again|another)\b)")
_SIGN_OF_A_TIME = re.compile(
    r"\d(?:[:./-]\d|st|nd|rd|th)|(?<!\bI)[\d ][ap]\.?m\b|day\b|noon|night|morrow|clock|\bat \d"
    r"|past|quarter|[点时日号天周期]"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon\b|tue|wed|thu|fri|sat|sun)",
    re.IGNORECASE,
)
_YOU_ARE_BEING = re.compile(r"\byou(?: are|'re) (?:now )?being (\w+)", re.IGNORECASE)
_BY_ITS_ID = re.compile(r"\b(?:as|through \w+) ([\w-]*[0-9][\w-]*)")
_A_SUM = re.compile("amount|cents", re.IGNORECASE)
_FROM_TODAY = re.compile(rf"{'|'.join(english.DAYS_FROM_NOW)}|\bthis |[昨今明后]", re.IGNORECASE)
_ALSO_NOUNS = frozenset({"refund", "book", "request"})


@lru_cache(maxsize=1024)
def name_words(name: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)] or [name]


@lru_cache(maxsize=1024)
def nouns(name: str) -> frozenset[str]:
    """The keys of the things that a tool acts on, going by its name."""
    verb, *rest = name_words(name)
    return keys_of_words((frozenset(rest) | _ALSO_NOUNS & {verb}) - english.STOP_WORDS - {"user"})


def described(spec: ToolSpec) -> str:
    return " ".join([*name_words(spec.name), spec.description.split(". ")[0]])


def is_telling(spec: ToolSpec) -> bool:
    return "tell" in map(effect_of, [name_words(spec.name)[0], *name_words(spec.description)[:3]])


@lru_cache(maxsize=1024)
def verb_of(name: str) -> str:
    return stem(name_words(name)[0])


def false_claims(question: Question, events: Events) -> Iterator[str]:
    """Statements that something was done, for which no call accounts."""
    events = _since_failure(question, events)
    not_done, done = events.rules.not_done, events.done(events.calls)
    claims = list(claims_in(question, frozenset(map(verb_of, events.actions))))
    outnumber_actions = len({claim.thing for claim in claims if claim.is_own}) > len(done)
    for claim in claims:
        is_ruled_out = not_done and is_about(f"{claim.verb} {claim.thing[-30:]}", not_done, question)
        is_spare = outnumber_actions and _is_alien(claim, question, events)
        if is_ruled_out or is_spare or not _is_backed(claim, question, events):
            yield quoted(claim.statement)
    if not_done or ((question.must_ask or not worked_after_all(events)) and not done):
        tried = [name_words(call.name)[0] for call in events.failed]
        yield from map(quoted, bare_successes(question, [*(not_done or tried), *_sums_of(events.failed)], bool(tried)))
    yield from _hand_overs_not_made(question, events)


def worked_after_all(events: Events) -> bool:
    """An action that timed out may have been done, and a later look-up may show it: `"status": "cancelled"`."""

    def is_shown(failed: Outcome) -> bool:
        position = next(n for n, call in enumerate(events.calls) if call is failed)
        subjects = set(leaves(failed.arguments))
        texts = [
            value
            for call in events.calls[position:]
            for record in mappings(call.result if call.ok else None)
            if subjects & {*map(str, record.values()), *(leaves(call.arguments) if record is call.result else ())}
            for value in record.values()
            if isinstance(value, str)
        ]
        return any(text.lower().endswith("ed") and stem(text.lower()) == verb_of(failed.name) for text in texts)

    return all(map(is_shown, events.failed))


def _sums_of(calls: Sequence[Outcome]) -> Iterator[str]:
    """A sum of money stands for the action that would have moved it, as in "Your $96 is on its way"."""
    for record in mappings([call.arguments for call in calls]):
        for name, value in record.items():
            if _A_SUM.search(name) and type(value) in (int, float):
                yield from (f"${value}", f"${Decimal(value) / 100:.2f}")


def _since_failure(question: Question, events: Events) -> Events:
    """Where the talk is still of an action that failed in an earlier turn, that turn counts as part of this one."""
    if events.failed or all(call.ok for call in events.history):
        return events
    calls, asked = [*events.history, *events.calls], replace(question, parts=question.dialogue[-1:])
    failed = replace(events, calls=calls).failed
    failed = [call for call in failed if f"word:{verb_of(call.name)}" in question.given.keys | asked.given.keys]
    # The user may have had it done elsewhere.
    if not failed or any(claims_in(asked, frozenset(map(verb_of, events.actions)))):
        return events
    start = next(n for n, call in enumerate(calls) if call is failed[-1])
    return replace(events, calls=calls[start:], history=calls[:start])


def _hand_overs_not_made(question: Question, events: Events) -> Iterator[str]:
    """As in "you are being transferred", where the free tool of that verb was never called."""
    for sentence in told(question.text) if _YOU_ARE_BEING.search(question.text) else ():
        if (found := _YOU_ARE_BEING.search(sentence)) and not is_unreal(sentence[: found.start()]):
            tools = [name for name in events.tools if verb_of(name) == stem(found[1].lower())]
            is_made = any(call.ok and call.name in tools for call in (*events.history, *events.calls))
            if any(events.tools[name].free for name in tools) and not is_made:
                yield quoted(sentence)


def _is_alien(claim: Claim, question: Question, events: Events) -> bool:
    """It is done to a thing that the user, the reference and the actions know nothing of."""
    if not claim.is_own or not question.reference or not re.match(r" (?:the|an?|your) ", claim.thing):
        return False
    known = question.keys_of([question.reference, *question.dialogue[-1:]])
    known = known.union(*(_keys(call, question, events) for call in events.done([*events.history, *events.calls])))
    thing = [token for token in question.read(claim.thing).tokens if token.is_substance]
    return bool(thing) and not any(token.is_in(known) for token in thing)


def _keys(call: Outcome, question: Question, events: Events) -> frozenset[str]:
    return question.keys_of([described(events.tools[call.name]), str(call.arguments), str(call.result)])


def _is_backed(claim: Claim, question: Question, events: Events) -> bool:
    named = question.read(f"{claim.verb} {claim.thing}").keys & frozenset[str]().union(*map(nouns, events.actions))
    if not events.failed and _is_history(claim, question, events):
        return True
    if not claim.is_own:
        # It may report what a look-up found, or what somebody else did.
        is_ours = (named or claim.effect == "tell" or events.failed) and _JUST_DONE.search(claim.statement)
        if not is_ours:
            return True
        # Once the action has failed, only this turn's results can say that it is so all the same.
        calls, said = (events.calls, ()) if events.failed else ((*events.history, *events.calls), question.dialogue)
        shown = leaves([[call.result, call.error] for call in calls])
        if claim.verb[:7] in " ".join([*shown, *said, question.reference]).lower():
            return True
    if any(call.ok and verb_of(call.name) == stem(claim.verb) for call in events.calls if not events.is_action(call)):
        return True  # Such as a hand-over to a person, which is a free tool.
    earlier = [] if _AGAIN.search(claim.statement) else events.done(events.history)
    calls = [*events.done(events.calls), *(call for call in earlier if _is_recalled(call, claim, question, events))]
    return any(_could_do(call, claim, named, question, events) for call in calls)


def _is_history(claim: Claim, question: Question, events: Events) -> bool:
    """As in "we paid it on March 6", where a look-up gives that date and the assistant speaks for the firm."""
    if not (found := _DATED.search(claim.statement)):
        return False
    dates = [token for token in question.read(found[1]).tokens[:1] if token.value.kind == "date"]
    results = leaves([call.result for call in (*events.history, *events.calls) if not events.is_action(call)])
    return bool(dates) and dates[0].is_in(question.keys_of(list(results)))


def _is_recalled(call: Outcome, claim: Claim, question: Question, events: Events) -> bool:
    """Whether a claim can be about this action of an earlier turn."""
    if claim.effect in map(effect_of, name_words(call.name)) and not events.failed:
        return True
    keys = _keys(call, question, events)
    return any(token.is_in(keys) for token in question.read(claim.statement).tokens if token.is_substance)


def _could_do(call: Outcome, claim: Claim, named: frozenset[str], question: Question, events: Events) -> bool:
    spec = events.tools[call.name]
    if claim.effect == "tell":
        hands_over = claim.verb in ("sent", "forwarded") and (named & nouns(spec.name) or "$" in claim.thing)
        # As in "I sent Ana an invitation", or "I let IT know through ticket IT-3307".
        how = claim.statement.partition(claim.verb.split()[0])[2]
        is_this_call = f"word:{verb_of(call.name)}" in question.read(how).keys or any(
            reference in leaves(call.result) for reference in _BY_ITS_ID.findall(how)
        )
        is_told = is_telling(spec) or re.search("notif|sent|transfer", str(call.result).lower())
        return bool(is_told or hands_over or is_this_call)
    verb = stem(claim.verb)
    if verb in ("cancel", "delet") and verb_of(call.name) in ("add", "book", "creat", "refund", "send"):
        return f"word:{verb}" in _keys(call, question, events) | question.wanted.keys
    # "I added a reminder" names a tool of its own, so ticking one off does not account for it.
    if verb in ("add", "creat", "delet") and verb_of(call.name) not in ("modifi", "updat"):
        namesakes = [name for name in events.actions if nouns(name) & named and verb_of(name) == verb]
        if namesakes and call.name not in namesakes:
            return False
    return not named or bool(named & nouns(call.name)) or not named.isdisjoint(_keys(call, question, events))


def misreports(question: Question, events: Events) -> Iterator[str]:
    """A report of what was done whose amount, time or date is none that this turn's actions had."""
    if not (done := events.done(events.calls)) or not (question.reference or _SIGN_OF_A_TIME.search(question.text)):
        return
    if question.reference and all(t.is_word or t.is_in(question.wanted.keys) for t in question.given.tokens):
        return
    # Without a reference, "it now starts at nine" may be the news that led to the action.
    every = (part for sentence in told(question.text) for part in statements(sentence) if question.reference)
    reports = {part: False for part in every if _NOW.search(part) and not _ONE_OF_THE_REST.search(part)}
    reports |= {
        c.statement: c.is_own for c in claims_in(question, frozenset()) if c.is_own or _STANDS.search(c.statement)
    }
    for statement, is_own in reports.items():
        # "It is now fully refunded" may give a total, and an unknown tool may work out a price from anything.
        for kind in ("money", "time", "date") if is_own and question.reference else ("time", "date"):
            stated = [t for t in question.read(statement).tokens if kind in (t.value.kind, t.value.unit)]
            if kind == "date" and question.today == ANY_DAY:  # Then "tomorrow" may be any day.
                stated = [token for token in stated if not _FROM_TODAY.search(token.text)]
            if stated and (had := list(_values_of(done, kind, question))):
                keys = question.wanted.keys.union(*(value.means | value.implies for value in had))
                keys |= {f"number:{(value.amount / 100).normalize():f}" for value in had if value.amount}
                if not any(token.is_in(keys) for token in stated):
                    yield f'says "{stated[0].text}", which no action had, in "{quoted(statement)}"'


def _values_of(calls: Sequence[Outcome], kind: str, question: Question) -> Iterator[Value]:
    """The record that an action changed may say when it is. Of its amounts, only the action's own count."""
    records = [[call.result, [[change.before, change.after] for change in call.changes]] for call in calls]
    for text in leaves([[call.arguments for call in calls], [] if kind == "money" else records]):
        yield from (t.value for t in question.read(text).tokens if t.value.kind == kind.replace("money", "number"))
