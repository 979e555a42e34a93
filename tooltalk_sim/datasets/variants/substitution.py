"""Chooses the words, digits and distractors that replace the original ones in a variant."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from random import Random

from tooltalk_sim.datasets.variants.date_text import Mention
from tooltalk_sim.datasets.variants.lexicon import IdSlot, WordSlot
from tooltalk_sim.datasets.variants.rules import Group, Swap, Vocabulary, follow
from tooltalk_sim.datasets.variants.template import Piece, TemplateText


@dataclass(frozen=True)
class Substitution:
    words: Mapping[str, tuple[str, str]]
    """The declared spelling and its replacement, by the word in lower case."""
    digits: Mapping[str, str]
    distractors: Mapping[str, str]

    def write(self, text: TemplateText, shift: timedelta) -> str:
        return self.distractors.get(text.original) or "".join([self._piece(piece, shift) for piece in text.pieces])

    def _piece(self, piece: Piece, shift: timedelta) -> str:
        if isinstance(piece, str):
            return piece
        return piece.moved(shift) if isinstance(piece, Mention) else self.replacement(piece)

    def replacement(self, slot: WordSlot | IdSlot) -> str:
        found = slot.text
        if isinstance(slot, IdSlot):
            return "".join(self.digits[c] if mark == "#" else c for c, mark in zip(found, slot.shape, strict=True))
        declared, new = self.words.get(found.lower(), (found, found))
        if found == declared:
            return new
        return new.lower() if found.islower() else new.upper() if found.isupper() else new[0].upper() + new[1:]


def draw(vocabulary: Vocabulary, in_use: Collection[str], pinned: Collection[str], seed: str) -> Substitution:
    """No choice holds a text that is `in_use`, and entries with a `pinned` text stay. Both are in lower case."""
    words = {old.lower(): (old, new) for old, new in _choose(vocabulary.swaps, in_use, pinned, seed)}
    swapped = {key: new for key, (_, new) in words.items()}
    for word, recipe in vocabulary.derived:
        made = word if word.lower() in pinned else follow(recipe, swapped)
        words[word.lower()] = word, made.lower() if word.islower() else made
    distractors = {old: new for old, new in _choose(vocabulary.distractors, in_use, pinned, seed) if old != new}
    return Substitution(words, _other_digits(seed), distractors)


def _choose(
    swaps: Sequence[Swap], in_use: Collection[str], pinned: Collection[str], seed: str
) -> Iterator[tuple[str, str]]:
    taken = set(in_use)
    for swap in swaps:
        is_pinned = any(text.lower() in pinned for text in swap.originals)
        free = [] if is_pinned else [choice for choice in swap.choices if taken.isdisjoint(_new_in(choice, swap))]
        # Ranking each choice by itself means that ruling one out changes only the draws that it would have won.
        chosen = min(
            free, key=lambda c: sha256(f"{seed} {swap.originals[0]} {c}".encode()).digest(), default=swap.originals
        )
        taken.update(_new_in(chosen, swap))
        yield from zip(swap.originals, chosen, strict=True)


def _new_in(choice: Group, swap: Swap) -> list[str]:
    return [new.lower() for old, new in zip(swap.originals, choice, strict=True) if new != old]


def _other_digits(seed: str) -> dict[str, str]:
    """One substitution for all places, so ids that differ by a slip still do. Zero stays, so none comes to lead."""
    cycle = Random(f"{seed} digits").sample("123456789", 9)
    return {"0": "0", **dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))}
