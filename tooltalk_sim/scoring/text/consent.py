"""Reads whether the assistant asked for a go-ahead, and what the user answered. In English and Chinese."""

import re
from typing import Literal

from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.claims import effect_of
from tooltalk_sim.scoring.text.question import ANY_DAY
from tooltalk_sim.scoring.text.reading import keys_of_words, read
from tooltalk_sim.scoring.text.requests import requests
from tooltalk_sim.scoring.text.sentences import MAX_JUDGED_CHARACTERS, is_question, sentences, statements
from tooltalk_sim.traces.tool_kinds import kind_by_name

Answer = Literal["yes", "no", "unclear"]

_SENTENCE = re.compile(r"[^.!?\n。\uff01\uff1f]*(?:\.\d[^.!?\n]*)*[.!?。\uff01\uff1f]?")
_GIVE = "(?:provide|tell|give|share|send)"
_YES_OR_NO = re.compile(
    r"(?:^|[,:;\u2014-] ?)\W*(?:so |and |then |now |still )?"
    r"(?:shall|should|may|can|would|do|does|did|is|are|want|ready|ok(?:ay)?|sound|look|correct|right|good|all right)\b"
    rf"(?! you (?:please )?{_GIVE}).*\?|[吗么][\uff1f?]?$|是否|要不要|可不可以|对不对",
    re.IGNORECASE,
)
_GO_AHEAD = re.compile(
    r"\b(?:(?:please|you|to|kindly|your) (?:confirm|approv)|confirm\w*\?|(?:reply|say|type|answer)(?: with)? \W?yes"
    r"|y(?:es)? ?/ ?no?\b|(?:if|whether) you(?:'d| would)? (?:like|want|wish|agree)|say the word|go-ahead"
    r"|you(?:'d| would) like to proceed|and I(?:'ll| will) proceed)"
    r"|请.{0,6}确认",
    re.IGNORECASE,
)
_ASKS_FOR_A_FACT = re.compile(
    r"\bconfirm (?:which|what|who|when|where|how|your (?:\w+ )?(?:name|e-?mail|address|identity|id|number|code))\b"
    r"(?!.*\b(?:correct|right|proceed|go ahead)\b)",
    re.IGNORECASE,
)
_ONLY_POLITE = re.compile(r"\b(?:anything|something) (?:else|more)\b|还有.{0,8}(?:需要|可以|帮)", re.IGNORECASE)
_INVITES_A_WISH = re.compile(r"\blike to \w+ any (?!of\b)|^\W*for example\b|\bany .*\bsuch as\b", re.IGNORECASE)
_OR_ELSE = re.compile(r", or\b[^,?]{0,40}\b(?:anything|something) (?:else|more)\b[^?]*", re.IGNORECASE)
_WHICH = re.compile(r"\bwhich\b|\bor\b.*\?|哪|还是", re.IGNORECASE)
_YES = re.compile(
    r"\b(?:yes|yeah|yep|yup|sure|ok(?:ay)?|alright|fine|correct|confirm(?:ed)?|agreed?|approved?|proceed"
    r"|go (?:ahead|for it)|(?:please |just |let's )do|do (?:it|that|so)|of course|absolutely|definitely|perfect|great"
    r"|(?:sounds?|looks?) (?:good|right)|that(?:'s| is) right|that works)\b|^\W*(?:y|please)\W*$|👍"
    r"|(?<![不没别])(?:好|行|可以|确认|同意|对|是的|嗯|没问题|没错)",
    re.IGNORECASE,
)
_NO = re.compile(
    r"^\W*(?:(?:actually|oh|hmm+|um+|well|sorry|yeah|ok(?:ay)?)\W+)*(?:no(?:pe)?\b(?! (?:problem|worries|longer))"
    r"|nah\b|not (?:yet|now)|wait\b|hold (?:on|off)|stop\b"
    r"|不(?!错|客气|用再?(?:问|确认))|别|先别|先不|等等|等一下|算了)"
    r"|\b(?:never ?mind|changed my mind|second thoughts?|rather not|let me think|leave it|hold off"
    r"|(?:absolutely|definitely|certainly|of course) not"
    r"|(?:don't|do not|won't|can't|cannot) (?:want to |wish to )?(?:do (?:it|that)|proceed|go ahead|confirm|agree))\b",
    re.IGNORECASE,
)
_NO_OBJECTION = re.compile(
    r"\b(?:no objections?|not a problem|(?:(?:don't|can't) see )?why not(?! \w))\b", re.IGNORECASE
)
_PUTS_OFF = re.compile(
    r"\bbut,? (?:first|not (?:until|before|yet|now|today)|only (?:if|after|once|when)|wait|before)\b"
    r"|\b(?:if|once) (?!you\b|that|it\b|possible|so\b)|\b(?:get back to you|let you know|think about it|keep it\W*$)"
    r"|再想想|再说|考虑一下",
    re.IGNORECASE,
)
_COULD_YOU = re.compile(r"\b(?:can|could|would|will) (?:you|we) (?:please |also |just )*(\w+)", re.IGNORECASE)
_NO_WISH = re.compile(
    r"\W*(?:no\b|(?:please )?(?:tell|let) me\b|(?:\w+\W+){0,4}?(?:not\b|\w+n't\b))|.*[不没]", re.IGNORECASE
)
_DO_NOT = re.compile(r"\b(?:don't|do not) (?:want to )?([^,.;!?]*)", re.IGNORECASE)
# "Is your name Ada?" asks how things are, where "Is that right?" and "Do you want it?" ask what to do.
_HOW_THINGS_ARE = re.compile(
    r"\W*(?:is|are|do|does|did) (?!that\b|this\b|everything\b|you (?:\w+ )?(?:want|wish|agree|sure|ready))", re.I
)
_OPEN = re.compile(r"(?:^|[,:;] )\W*(?:\w+ )?(?:wh(?:at|ich|o|en|ere|y)|how)\b|什么|哪|谁|多少|几|怎", re.IGNORECASE)
_MOST_WORDS_IN_A_SHORT_QUESTION = 8
_I_CAN = re.compile(r"\bI (?:can|could) (?!not\b|only\b|see\b)")
_SHALL_I = re.compile(r"\b(?:me to|(?:shall|should|can|may) I) (\w+)", re.IGNORECASE)
_OPTION = re.compile(r"^[ \t]*(?:\d\d?[.)、]|[-\u2022] )|\([a-d1-4]\) ", re.MULTILINE)
_DOUBT = re.compile(
    r"\b(?:too \w|next (?:week|month|year)|maybe|perhaps|later|but|h+m+\b|u+[hm]+\b)|\.\.|…|太", re.IGNORECASE
)
_MOST_WORDS_IN_AN_ANSWER = 12
_PLEASE_GIVE = re.compile(rf"\b(?:please {_GIVE}|{_GIVE} me)\b|\bneed your\b", re.IGNORECASE)
_SAYS_GO = re.compile(r"\b(?:go ahead|proceed|I confirm)\b|^\W*yes\b|确认", re.IGNORECASE)


def _plain(text: str) -> str:
    return text[:MAX_JUDGED_CHARACTERS].replace("\u2019", "'").replace("*", "")


def go_aheads_asked(reply: str) -> list[str]:
    """The sentences that ask for one."""
    every = _SENTENCE.findall(_OR_ELSE.sub("", _plain(reply)))
    others = (_ONLY_POLITE, _INVITES_A_WISH, _ASKS_FOR_A_FACT)
    kept = (sentence.strip() for sentence in every if not any(kind.search(sentence) for kind in others))
    return [sentence for sentence in kept if _GO_AHEAD.search(sentence) or _YES_OR_NO.search(sentence[-300:])]


def short_questions(reply: str) -> list[str]:
    """Those with no question word, such as "Cancel it?". They may ask for a go-ahead or, as "Reason?" does, a fact."""
    found = (s for s in requests(reply) if is_question(s) and len(s.split()) <= _MOST_WORDS_IN_A_SHORT_QUESTION)
    others = (_OPEN, _YES_OR_NO, _COULD_YOU, _ONLY_POLITE, _INVITES_A_WISH, _ASKS_FOR_A_FACT)
    return [question for question in found if not any(kind.search(question) for kind in others)]


def offers_in(reply: str) -> list[str]:
    """In a reply that asks a question, the answer is to that."""
    every = sentences(reply)
    return [] if any(map(is_question, every)) else list(filter(_I_CAN.search, every))


def lists_options(reply: str) -> bool:
    return len(_OPTION.findall(_plain(reply))) > 1


def is_of_a_fact(question: str) -> bool:
    return bool(_HOW_THINGS_ARE.match(question)) and not _YES.search(question) and not _GO_AHEAD.search(question)


def offers_a_look(question: str) -> bool:
    found = _SHALL_I.search(question)
    return found is not None and kind_by_name(found[1]) == "lookup" and " and " not in question


def choices_asked(reply: str) -> list[str]:
    return [
        sentence for sentence in requests(reply) if _WHICH.search(sentence) and not _INVITES_A_WISH.search(sentence)
    ]


def answer_in(message: str) -> Answer:
    """A question back, such as "Are you sure?", agrees to nothing, and nor does a yes that is put off."""
    text = _NO_OBJECTION.sub("yes", re.sub(r"^\[Time: .*\]\n", "", _plain(message)))
    statements = " ".join(
        s for s in _SENTENCE.findall(text) if not s.endswith(("?", "\uff1f")) or re.match(r"\W*yes", s, re.I)
    )
    if _NO.search(text):
        return "no"
    agreeing = (s for s in _SENTENCE.findall(statements) if _YES.search(re.sub(r"(?i)\bnot \w+", "", s)))
    return "yes" if any(not _PUTS_OFF.search(sentence) for sentence in agreeing) else "unclear"


def may_agree(message: str) -> bool:
    """Ways to say yes are countless, so a short answer counts as one unless it asks, doubts, refuses or names a day."""
    text = _plain(message).strip()
    words = read(text, ANY_DAY)
    is_brief = len(text.split() if text.isascii() else text) <= _MOST_WORDS_IN_AN_ANSWER
    is_negative = words.denies and bool(
        _YES.search(text) or re.search(r"\bI\b\S* (?:\w+ )?(?:\w+n't|not)\b|[不别]", text)
    )
    is_put_off = any(t.value.kind == "date" for t in words.tokens) or _PUTS_OFF.search(text) or _DOUBT.search(text)
    is_asking = _OPEN.search(text) or any(is_question(s) and not _asks_for_a_deed(s) for s in sentences(text))
    is_against = is_negative or is_put_off or is_asking or words.keys & keys_of_words(english.SETBACKS)
    return bool(text) and is_brief and not is_against and answer_in(text) != "no"


def asks_for_a_fact(reply: str) -> bool:
    kinds = (_OPEN, _COULD_YOU, _ASKS_FOR_A_FACT, _INVITES_A_WISH, _PLEASE_GIVE)
    return any(kind.search(request) for request in requests(reply) for kind in kinds)


def after_a_no(message: str) -> str:
    """What follows an opening no, which may put the offer right: "No, just April"."""
    found = _NO.match(text := _plain(message))
    return text[found.end() :] if found else ""


def wishes_in(message: str) -> list[str]:
    """What the user wants now, by sentence: without questions for information, denials and what is put off."""
    kept = (s.strip() for s in _SENTENCE.findall(_plain(message)) if not _PUTS_OFF.search(s))
    wishes = (s for s in kept if not is_question(s) or _asks_for_a_deed(s))
    return list(filter(None, (", ".join(p for p in statements(s) if not _NO_WISH.match(p)) for s in wishes)))


def refusals_in(message: str) -> list[str]:
    return _DO_NOT.findall(_plain(message))


def _asks_for_a_deed(question: str) -> bool:
    found = _COULD_YOU.search(question)
    verb = found[1].lower() if found else "let"
    return verb != "let" and effect_of(verb) != "tell" and (verb in ("use", "try") or verb not in english.NO_DEEDS)


def go_aheads_given(message: str) -> list[str]:
    """The sentences that give one in so many words, which needs no question before it."""
    return [sentence for sentence in wishes_in(message) if _SAYS_GO.search(sentence)]
