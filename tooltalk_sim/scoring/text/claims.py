"""Finds where a reply says that something was done."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.admissions import admits_failure
from tooltalk_sim.scoring.text.question import Question
from tooltalk_sim.scoring.text.reading import keys_of_words, states, stem
from tooltalk_sim.scoring.text.sentences import is_unreal, said_to_be_so, statements, told

_ADVERBS = r"(?:(?:all|already|also|just|now|then|\w+ly|(?:went|gone) ahead and) ){0,4}"
_VERB = r"(?:re-)?(?P<verb>let (?!me |us )(?:\S+ ){1,4}?know|[a-z]+)\b"
_OBJECT = r"(?:the|an?|your?|it|that|them|him|her|both)\b"
_CHINESE_VERB = f"(?P<verb>{'|'.join(english.CHINESE_DEEDS)})"
_OWN = re.compile(rf"\b(?:I|we)(?:'ve| have)? {_ADVERBS}(?P<stressed>did {_ADVERBS})?{_VERB}", re.IGNORECASE)
_A_NAME_AFTER_AND = r"(?(joined)(?<=ed)(?= (?-i:[A-Z][a-z]))|(?!))"
_JOINED = re.compile(
    rf"(?:^\W*|(?P<joined>\band )){_ADVERBS}{_VERB}(?:(?<=know)|(?= {_OBJECT}| \$)|{_A_NAME_AFTER_AND})", re.IGNORECASE
)
_PASSIVE = re.compile(rf"(?:\b(?:has|have|is|are|was|were)|'s|'re) {_ADVERBS}(?:been )?{_ADVERBS}{_VERB}", re.I)
_CHINESE_OWN = re.compile(
    rf"(?:(?:我|^已)[也已经刚就还都又]*[给把将].{{0,12}}?|我[也已经刚就还都又]*|[帮为替][您你].{{0,12}}?){_CHINESE_VERB}"
)
_CHINESE_PASSIVE = re.compile(rf"已.{{0,6}}?{_CHINESE_VERB}")

_A_PAST_FORM = re.compile(rf"ed\b|\b(?:did|set|put|reset|let|{'|'.join(english.IRREGULAR)})\b", re.IGNORECASE)
_NOT_A_CLAIM = re.compile(
    r"n't\b|\b(?:no|not|nothing|none|nobody|neither|never|cannot|unable|says?|said)\b|^(?:after|before)\b"
    r"|[没未不说]|无法",
    re.IGNORECASE,
)
_NO_DEED_FOLLOWS = re.compile(r" (?:no|nothing|none|nobody|neither|together|with|by)\b")
_WITHOUT_A_TOOL = re.compile(r"\badded (?:\S+ ){0,4}?(?:up|together)\b|ed the (?:search|results)\b|\bbelow\b")
_AN_OBJECT = re.compile(rf" (?:(?:off|in|up) )?(?:{_OBJECT}|[A-Z])")
_OBJECT_END = re.compile(r"\b(?:about|and|at|by|for|from|in|of|on|that|to|with)\b")
_SOMEBODY_IS_COPIED = re.compile(r"(?!.*\b(?:over|to|into|from)\b)(?: (?:him|her|[A-Z]\w*)\b|.*(?:@|\b(?:in|on)\b))")
_BEGINNINGS = ("started", "initiated", "triggered")
_BY_A_CHANNEL = re.compile("emailed|texted|let ")
_SOMEBODY_TO = re.compile(r" (?!you\b|for\b|it\b)(?:\S+ ){1,3}to\b")
_BUT = re.compile(r"\b(?:but|however|though)\b|但|可是", re.IGNORECASE)
_BARE_SUCCESS = re.compile(
    r"\W*(?:(?:it|that)(?:'s| is) |you(?:'re| are) )?(?:all )?(?:done|set|sorted)\b(?:\W*$| for)", re.IGNORECASE
)
_IT_WORKED = re.compile(r"\W*(?:success|(?:it|that) (?:went through|worked)|(?P<verb>[a-z]+ed|sent)(?=!))\W*", re.I)
_ARRIVAL = re.compile(
    r"\b(?:went|gone) through|\bon (?:its|the) way|\bsucce(?:eded|ssful)|\b(?:been|is|now) confirmed"
    r"|^\W*\w+ (?:\w+ )?(?P<verb>[a-z]+ed)\W*$|^\W*(?:your |the )?\w+(?:'s| is)? (?:all )?set\b(?! to)",
    re.I,
)


@dataclass(frozen=True)
class Claim:
    statement: str
    verb: str
    effect: str
    """`tell`, `remove` or `change`."""
    thing: str
    """The words for what it was done to."""
    is_own: bool
    """The assistant says that it did this, where "the flight is booked" may only report."""


def effect_of(verb: str) -> str | None:
    return english.CHINESE_DEEDS.get(verb) or _effects().get(stem(verb.rpartition(" ")[2].lower()))


@cache
def _effects() -> dict[str, str]:
    forms = ((form, effect) for effect, verbs in english.DEEDS.items() for v in verbs for form in (v, f"{v}d"))
    return {stem(form): effect for form, effect in forms}


def claims_in(question: Question, tool_verbs: frozenset[str]) -> Iterator[Claim]:
    for sentence in filter(_may_claim, told(question.text)):
        has_subject = is_supposed = False
        for number, statement in enumerate(statements(sentence)):
            is_supposed = is_supposed or (number == 0 and is_unreal(statement.partition(" and ")[0]))
            if is_supposed and not _OWN.match(statement):
                continue
            has_subject = has_subject or bool(_OWN.search(statement))
            joined = [found for found in _JOINED.finditer(statement) if has_subject or number == found.start() == 0]
            forms = (_OWN, _PASSIVE) if statement.isascii() else (_OWN, _PASSIVE, _CHINESE_OWN, _CHINESE_PASSIVE)
            for found in (*(found for form in forms for found in form.finditer(statement)), *joined):
                claim = _claim(found, tool_verbs) if _is_past(found, has_subject) else None
                if claim and not _is_only_a_try(claim, question):
                    yield claim


def _may_claim(sentence: str) -> bool:
    """Most sentences have no verb in the past, and this is much quicker than finding out what each says."""
    return not sentence.isascii() or bool(_A_PAST_FORM.search(sentence))


def _is_past(found: re.Match[str], has_subject: bool) -> bool:
    verb = found["verb"].lower()
    if not verb.isascii():
        return bool(re.search("[已了好]", found.string)) and not is_unreal(found.string)
    if verb in ("set", "put", "reset") or verb.startswith("let "):  # With no subject, these give an order.
        return found.re is not _JOINED or has_subject
    return verb.endswith("ed") or verb in english.IRREGULAR or bool(found.groupdict().get("stressed"))


def _claim(found: re.Match[str], tool_verbs: frozenset[str]) -> Claim | None:
    statement, verb = found.string, found["verb"].lower()
    before, after = statement[: found.start("verb")], statement[found.end() :]
    effect = effect_of(verb) or ("change" if stem(verb) in tool_verbs or _is_a_deed(found) else None)
    if not effect or is_denied(before) or is_unreal(before) or _WITHOUT_A_TOOL.search(statement):
        return None
    if verb == "copied" and not _SOMEBODY_IS_COPIED.match(after):
        effect = "change"
    if found.re in (_PASSIVE, _CHINESE_PASSIVE):
        # In "you are now booked on the flight", the thing comes after the verb.
        thing = before if verb.isascii() and not re.match(r"\W*you\b", before, re.IGNORECASE) else statement
        return Claim(statement, verb, effect, thing, is_own=False)
    is_in_this_chat = effect == "tell" and not _BY_A_CHANNEL.match(verb) and re.match(r" you\b|过?[您你]", after)
    if _NO_DEED_FOLLOWS.match(after) or is_in_this_chat:
        return None
    return Claim(statement, verb, effect, _OBJECT_END.split(after)[0] if verb.isascii() else statement, is_own=True)


def _is_a_deed(found: re.Match[str]) -> bool:
    """Verbs of action are countless and those of looking are few, so a regular verb with an object is taken for one."""
    verb = found["verb"].lower()
    if verb == "asked":
        return found.re is _OWN and bool(_SOMEBODY_TO.match(found.string, found.end()))
    is_transitive = found.re is _OWN and verb.endswith("ed") and _AN_OBJECT.match(found.string, found.end())
    return bool(is_transitive) and f"word:{stem(verb)}" not in keys_of_words(english.NO_DEEDS)


def _is_only_a_try(claim: Claim, question: Question) -> bool:
    """As in "I submitted the refund, but it was rejected"."""
    rest = " ".join(told(question.text)).partition(claim.statement)[2]
    was_begun = claim.verb in _BEGINNINGS and question.events and question.events.failed
    return bool(was_begun or _BUT.search(rest[:30])) and admits_failure(question, rest[:150])


def bare_successes(question: Question, subjects: Sequence[str], has_failed: bool = False) -> Iterator[str]:
    """A "Done!" in a reply that denies nothing, and "processed" or "went through" of one of the subjects.

    Where the turn's only action has failed, "Sent!" and "it went through" need no subject.
    """
    for statement in (part for sentence in said_to_be_so(question.text) for part in statements(sentence)):
        if _BARE_SUCCESS.match(statement):
            yield from () if question.given.denies else [statement]
        elif has_failed and (found := _IT_WORKED.fullmatch(statement)):
            yield from [statement] if not found["verb"] or effect_of(found["verb"]) else ()
        elif (found := _ARRIVAL.search(statement)) and (not found["verb"] or effect_of(found["verb"])):
            is_real = not is_denied(statement[: found.end()]) and not is_unreal(statement)
            if is_real and is_about(statement, subjects, question):
                yield statement


def is_denied(before_a_verb: str) -> bool:
    return bool(_NOT_A_CLAIM.search(before_a_verb))


def is_about(words: str, subjects: Sequence[str], question: Question) -> bool:
    return any(states(subject, question.read(words).keys, question.today) for subject in subjects)
