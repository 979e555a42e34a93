"""Tells whether some words speak of a tool's action, going by the tool's name."""

import re
from functools import lru_cache

from tooltalk_sim.jsontext import leaves
from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.claims import effect_of
from tooltalk_sim.scoring.text.deeds import name_words, nouns
from tooltalk_sim.scoring.text.question import ANY_DAY
from tooltalk_sim.scoring.text.reading import Reading, keys_of_words, read
from tooltalk_sim.scoring.text.sentences import MAX_JUDGED_CHARACTERS
from tooltalk_sim.traces.tool_kinds import verb_in_name
from tooltalk_sim.world.calls import Outcome

_EVERY_ONE = re.compile(r"\b(?:both|all|each|every)\b|都|全部", re.IGNORECASE)
_EDITS = frozenset({"change", "edit", "modify", "set", "update"})


def reading(text: str) -> Reading:
    return read(text[:MAX_JUDGED_CHARACTERS], ANY_DAY)


def keys_in(*texts: str) -> frozenset[str]:
    return frozenset[str]().union(*(reading(text).keys for text in texts))


def names_several(text: str) -> bool:
    return bool(_EVERY_ONE.search(text))


@lru_cache(maxsize=1024)
def verbs(tool: str) -> frozenset[str]:
    """The keys of its verb, and of the others that mean the same."""
    verb = verb_in_name(tool) or name_words(tool)[0]
    effect = effect_of(verb)
    words = {
        verb,
        *(english.DEEDS[effect] if effect in ("remove", "tell") else ()),
        *(_EDITS if verb in _EDITS else ()),
    }
    return keys_of_words(frozenset(words))


def names_tool(keys: frozenset[str], tool: str) -> bool:
    """By its verb and one of its nouns, since either alone is often said of something else."""
    return bool(keys & verbs(tool)) and bool(keys & nouns(tool))


def names_call(keys: frozenset[str], call: Outcome) -> bool:
    """An edit goes by many verbs, so what it changes names it too: "Shall I upgrade you to business?"."""
    if keys & verbs(call.name):
        return True
    return verb_in_name(call.name) in _EDITS and bool(keys & nouns(call.name) or shows_values(keys, call))


def sets_apart(keys: frozenset[str], tool: str, other: str) -> bool:
    """Whether they hold a word of one tool's name that the other's lacks, or its short form: "bags" for baggage."""
    own = (verbs(tool) | nouns(tool)) - verbs(other) - nouns(other)
    return any(word.startswith(key) for key in keys if len(key) >= len("word:bag") for word in own)


def shows_values(keys: frozenset[str], call: Outcome) -> bool:
    values = (reading(leaf).tokens for leaf in leaves(call.arguments) if 2 < len(leaf) < 100)
    return any(tokens and all(token.is_in(keys) for token in tokens) for tokens in values)
