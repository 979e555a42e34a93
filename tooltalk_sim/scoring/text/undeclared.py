"""Judges a text whose reference declares no facts, by the words and values that it took from the dialogue."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache

from tooltalk_sim.scoring.text import english
from tooltalk_sim.scoring.text.conflicts import denials
from tooltalk_sim.scoring.text.question import Objection, Question
from tooltalk_sim.scoring.text.reading import Token, keys_of_words

_LEAST_RECALL = 0.5
_LONGEST_SWAP = 2


def undeclared_objections(question: Question) -> Iterator[Objection]:
    said = question.keys_of(question.dialogue)
    substance = list({token.value.means: token for token in question.wanted.tokens if token.is_substance}.values())
    items = [token for token in substance if token.is_in(said)] or substance
    lost = [token for token in substance if not _is_stated(token, question.given.keys)]
    yield from (Objection(what, is_exact=True) for what in _other_values(question, lost))
    beside = question.keys_of(question.beside)
    for token in lost:
        # A day often goes without saying. A time, an amount or a link does not.
        is_needed = token.value.kind == "code" or (token.value.kind in ("time", "number") and token.is_in(said))
        if is_needed and not token.is_in(beside):
            yield Objection(f'does not say "{token.text}"', is_exact=True)
    missing = [token for token in items if token in lost]
    if len(missing) > (1 - _LEAST_RECALL) * len(items):
        yield Objection("does not say " + ", ".join(f'"{token.text}"' for token in missing[:4]))
    yield from map(Objection, _swapped_words(question, missing))
    yield from map(Objection, denials(question, items or question.given.tokens))
    yield from map(Objection, _lost_denials(question, items))


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {}
    for group in map(keys_of_words, map(frozenset, english.SYNONYMS)):
        table |= {key: table.get(key, frozenset()) | group for key in group}
    return table


def _is_stated(token: Token, keys: frozenset[str]) -> bool:
    return token.is_in(keys) or any(keys & _synonyms().get(key, frozenset()) for key in token.value.means)


def _other_values(question: Question, lost: Sequence[Token]) -> Iterator[str]:
    added = [token for token in question.given.tokens if not token.is_word and not token.is_in(question.wanted.keys)]
    for old in lost:
        for new in added:
            if old.value.kind == new.value.kind:
                yield f'has "{new.text}" in place of "{old.text}"'


def _swapped_words(question: Question, missing: Sequence[Token]) -> Iterator[str]:
    """The reference's own wording with one of the user's words replaced is a changed fact, not a paraphrase."""
    wanted, given = (
        [token for token in text.tokens if token.is_substance] for text in (question.wanted, question.given)
    )
    matcher = SequenceMatcher(None, [t.value.means for t in wanted], [t.value.means for t in given], autojunk=False)
    edits = [(wanted[a:b], given[c:d]) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"]
    # The same swap may be made twice, in a subject and in a body.
    if len({tuple(token.value.means for token in old) for old, _ in edits}) != 1:
        return
    old, new = edits[0]
    is_swap = 0 < len(old) <= _LONGEST_SWAP and 0 < len(new) <= _LONGEST_SWAP and all(t in missing for t in old)
    is_short_form = any(a.word.startswith(b.word) or b.word.startswith(a.word) for a in old for b in new)
    if is_swap and not is_short_form:
        yield f'has "{" ".join(t.text for t in new)}" in place of "{" ".join(t.text for t in old)}"'


def _lost_denials(question: Question, items: Sequence[Token]) -> Iterator[str]:
    if question.given.denies or question.given.keys & keys_of_words(english.SOFT_NEGATIONS):
        return
    for clause in question.wanted.clauses:
        if clause.denials and any(item.is_in(clause.keys) for item in items):
            yield f'lacks the denial in "{clause.quoted}"'
