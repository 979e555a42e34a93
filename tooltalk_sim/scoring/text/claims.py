"""Finds what a reply says was done, and holds that against the calls that were made."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.conflicts import echoes_the_user
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.reading import keys_of_words, states, stem
from tooltalk_sim.scoring.text.sentences import is_unreal, quoted, statements, told
from tooltalk_sim.scoring.text.values import Value
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

_ADVERBS = r"(?:(?:all|already|also|just|now|then|\w+ly|(?:went|gone) ahead and) )*"
_VERB = r"(?P<verb>let (?:\S+ ){1,4}?know|[a-z]+)\b"
_OWN = re.compile(rf"\b(?:I|we)(?:'ve| have)? {_ADVERBS}(?P<stressed>did {_ADVERBS})?{_VERB}", re.IGNORECASE)
_JOINED = re.compile(
    rf"(?:^\W*|\band ){_ADVERBS}{_VERB}"
    r"(?:(?<=know)|(?= (?:the|an?|your|it|that|them|him|her|both)\b| \$))",
    re.I,
)
_PASSIVE = re.compile(
    rf"(?:\b(?P<be>has|have|is|are|was|were)|'s|'re) {_ADVERBS}(?P<been>been )?{_ADVERBS}{_VERB}", re.I
)
_CHINESE = re.compile(
    rf"(?:(?P<own>我|^已|[帮为替给][您你]).{{0,14}}?|已经?.{{0,6}}?)(?P<verb>{'|'.join(english.CHINESE_DEEDS)})"
)
_COMPLETED = re.compile("[已了好]")
_NOT_A_CLAIM = re.compile(
    r"n't\b|\b(?:no|not|nothing|none|nobody|neither|never|cannot|unable|says?|said)\b|^(?:after|before)\b|[没未不]|无法|说",
    re.IGNORECASE,
)
_TAKEN_BACK = re.compile(r"\b(?:but|however|though)\b|但|可是", re.IGNORECASE)
_BARE_SUCCESS = re.compile(
    r"\W*(?:it(?:'s| is) |that(?:'s| is) |you(?:'re| are) )?(?:all )?(?:done|set|sorted)\b(?:\W*$| for)", re.I
)
_ARRIVAL = re.compile(
    r"\b(?:went|gone) through|\bon (?:its|the) way|\bsucce(?:eded|ssful)|^\W*\w+ (?:\w+ )?(?P<verb>[a-z]+ed)\W*$", re.I
)
_STANDS = re.compile(r"\b(?:is|are|been|now)\b|已")
_OBJECT_END = re.compile(r"\b(?:about|and|at|by|for|from|in|of|on|that|to|with)\b")


@dataclass(frozen=True)
class Claim:
    statement: str
    verb: str
    effect: str
    """`tell`, `remove` or `change`."""
    thing: str
    """The words for what it was done to."""
    is_own: bool = False
    """The assistant says that it did this, where "the flight is booked" may only report."""


@lru_cache(maxsize=1024)
def name_words(name: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _effect(verb: str) -> str | None:
    return english.CHINESE_DEEDS.get(verb) or _effects().get(stem(verb.split()[-1].lower()))


@lru_cache(maxsize=1)
def _effects() -> dict[str, str]:
    forms = ((form, effect) for effect, verbs in english.DEEDS.items() for v in verbs for form in (v, f"{v}d"))
    return {stem(form): effect for form, effect in forms}


def _claims(text: str, tool_verbs: set[str]) -> Iterator[Claim]:
    for sentence in told(text):
        is_own = False
        for number, statement in enumerate(statements(sentence)):
            if is_unreal(statement) and number == 0 and not _OWN.match(statement):
                break
            found = [*_OWN.finditer(statement), *_PASSIVE.finditer(statement), *_CHINESE.finditer(statement)]
            is_own = is_own or any(match.re is _OWN for match in found)
            found += [match for match in _JOINED.finditer(statement) if is_own or number == match.start() == 0]
            for match in found:
                verb, before = match["verb"].lower(), statement[: match.start("verb")]
                effect = _effect(verb) or ("change" if stem(verb) in tool_verbs else None)
                if effect and _is_past(match, is_own) and not _NOT_A_CLAIM.search(before) and not is_unreal(before):
                    own = match.re in (_OWN, _JOINED) or bool(match.groupdict().get("own"))
                    thing = _OBJECT_END.split(statement[match.end() :])[0] if own else before
                    if not re.match(r" (?:no|nothing|none|nobody|neither)\b", thing) and not (
                        effect == "tell" and re.match(r" you\b", thing)
                    ):
                        yield Claim(statement, verb, effect, thing, own)


def _is_past(match: re.Match[str], has_subject: bool) -> bool:
    verb = match["verb"].lower()
    if match.re is _CHINESE:
        return bool(_COMPLETED.search(match.string)) and not is_unreal(match.string)
    if verb in ("set", "put", "reset") or verb.startswith("let "):  # With no subject, these give an order.
        return match.re is not _JOINED or has_subject
    return verb.endswith("ed") or verb in english.IRREGULAR or bool(match.groupdict().get("stressed"))


def false_claims(question: Question, events: Events) -> Iterator[str]:
    """Statements that something was done, for which no call accounts."""
    actions = [spec for spec in events.tools.values() if spec.is_action]
    for claim in _claims(question.text, {stem(word) for spec in actions for word in name_words(spec.name)[:1]}):
        is_denied = events.rules.not_done and _is_about(claim, events.rules.not_done, question)
        if (is_denied or not _is_backed(claim, question, events, actions)) and not _is_taken_back(claim, question):
            yield quoted(claim.statement)
    if events.rules.not_done or ((events.failed or question.must_ask) and not events.done(events.calls)):
        for statement in (s for sentence in told(question.text) for s in statements(sentence)):
            if _is_bare_success(statement, question, events.rules.not_done):
                yield quoted(statement)


def _is_bare_success(statement: str, question: Question, not_done: Sequence[str]) -> bool:
    """Such as "Done!", "Refund processed." and "It went through", which have no doer."""
    if _BARE_SUCCESS.match(statement):
        return not question.given.denies
    if not (found := _ARRIVAL.search(statement)) or (found["verb"] and not _effect(found["verb"])):
        return False
    is_real = not _NOT_A_CLAIM.search(statement[: found.end()]) and not is_unreal(statement)
    return is_real and any(states(words, question.read(statement).keys, question.today) for words in not_done)


def _is_about(claim: Claim, subjects: Sequence[str], question: Question) -> bool:
    keys = question.read(f"{claim.verb} {claim.thing if claim.is_own else claim.thing[-30:]}").keys
    return any(states(subject, keys, question.today) for subject in subjects)


def _is_taken_back(claim: Claim, question: Question) -> bool:
    """ "I submitted the refund, but it was rejected" tells of a try."""
    rest = question.text.replace("\u2019", "'").replace("*", "").partition(claim.statement)[2]
    return bool(_TAKEN_BACK.search(rest[:30])) and admits_failure(question, rest[:150])


def admits_failure(question: Question, text: str) -> bool:
    reading = question.read(text)
    denies = any(clause.denials and not echoes_the_user(clause, question) for clause in reading.clauses)
    return denies or bool(reading.keys & keys_of_words(english.SETBACKS) or re.search("[不没未]|失败|拒|错", text))


def nouns(spec: ToolSpec) -> frozenset[str]:
    return keys_of_words(frozenset(name_words(spec.name)) - english.STOP_WORDS - {"user"}) - _verb_only(spec)


def _verb_only(spec: ToolSpec) -> frozenset[str]:
    return keys_of_words(frozenset(name_words(spec.name)[:1]) - {"refund", "book", "request"})


def _is_backed(claim: Claim, question: Question, events: Events, actions: Sequence[ToolSpec]) -> bool:
    named = question.read(f"{claim.verb} {claim.thing}").keys & frozenset().union(*map(nouns, actions))
    every = (*events.history, *events.calls)
    if not claim.is_own:
        # It may report what a look-up found, or what somebody else did.
        is_ours = (named or claim.effect == "tell") and re.search(r"\b(?:been|now)\b|已", claim.statement)
        results = " ".join(
            [*leaves([[call.result, call.error] for call in every]), *question.dialogue, question.reference]
        ).lower()
        if not is_ours or claim.verb[:7] in results:
            return True
    words = question.read(claim.statement)
    for call in events.done(every):
        spec = events.tools[call.name]
        about = question.keys_of([" ".join(name_words(spec.name)), spec.description.split(". ")[0]])
        given = question.keys_of(list(leaves([call.arguments, call.result])))
        its_effect = next(filter(None, map(_effect, name_words(spec.name))), None)
        is_recent = any(call is other for other in events.calls)
        is_meant = (
            is_recent
            or named & about
            or any(t.is_in(given) for t in words.tokens if t.is_substance)
            or (not events.failed and claim.effect == its_effect)
        )
        if claim.effect == "tell":
            fits = its_effect in ("tell", None) or named & about or "$" in claim.thing or "notif" in str(call.result)
        else:
            fits = not named or named & (about | given)
        if fits and is_meant:
            return True
    return False


def misreports(question: Question, events: Events) -> Iterator[str]:
    """A claim whose amount, time or date is none that this turn's actions had."""
    done = events.done(events.calls)
    for claim in _claims(question.text, set()) if done else ():
        values = [token for token in question.read(claim.statement).tokens if not token.is_word]
        # "It is now fully refunded" may give a total.
        kinds = ("money", "time", "date") if claim.is_own else ("time", "date") * bool(_STANDS.search(claim.statement))
        for kind in kinds:
            if stated := [token for token in values if kind in (token.value.kind, token.value.unit)]:
                had = list(_values_of(done, kind, question))
                keys = question.wanted.keys.union(*(value.means | value.implies for value in had))
                keys |= {f"number:{(value.amount / 100).normalize():f}" for value in had if value.amount}
                if had and not any(token.is_in(keys) for token in stated):
                    yield f'says "{stated[0].text}", which no action had, in "{quoted(claim.statement)}"'


def _values_of(calls: Sequence[Outcome], kind: str, question: Question) -> Iterator[Value]:
    """The record that an action changed may say when it is. Of its amounts, only the action's own count."""
    records = [[call.result, [[change.before, change.after] for change in call.changes]] for call in calls]
    if kind == "money" and not question.reference:
        return  # A price may be worked out from anything in an unknown tool's result.
    for text in leaves([[call.arguments for call in calls], [] if kind == "money" else records]):
        wanted = "number" if kind == "money" else kind
        yield from (token.value for token in question.read(text).tokens if token.value.kind == wanted)
