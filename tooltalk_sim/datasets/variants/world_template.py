"""Makes the variants of a world, which conversations with the same vocabulary share."""

import re
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from tooltalk_sim.datasets.variants.lexicon import IdSlot, Lexicon, WordSlot, any_of
from tooltalk_sim.datasets.variants.rules import Vocabulary
from tooltalk_sim.datasets.variants.substitution import Substitution, draw
from tooltalk_sim.datasets.variants.template import Template
from tooltalk_sim.files import Document
from tooltalk_sim.tree import entry, mappings, texts, without


class WorldTemplate:
    def __init__(self, worlds: Sequence[Document], vocabulary: Vocabulary, middle: date) -> None:
        self.lexicon = Lexicon(vocabulary)
        self._vocabulary, self._middle = vocabulary, middle
        self._templates = [Template(world, self.lexicon, middle) for world in worlds]
        pieces = (piece for template in self._templates for piece in template.pieces)
        self._slots = list({piece for piece in pieces if isinstance(piece, WordSlot | IdSlot)})
        entries = (*vocabulary.swaps, *vocabulary.distractors)
        self._choices = {text.lower() for swap in entries for choice in swap.choices for text in choice}
        records = [without(world.data, "vary") for world in worlds]
        self._in_world = _found(self._choices, records)
        self._holders = self._distractors_by_id(records)
        self._substitutions: dict[Hashable, tuple[Substitution, Hashable]] = {}

    def in_use(self, conversation: Document) -> frozenset[str]:
        """Choices that already mean something, and would make two people or things into one."""
        return self._in_world | _found(self._choices, without(conversation.data, "vary", "about"))

    def pinned(self, conversation: Document) -> frozenset[str]:
        """What `keep` names, and the distractors that the turns quote or name by id: here they are no distractors."""
        holders = self._holders + self._distractors_by_id(entry(conversation.data, "world"))
        named = _found({name.lower() for holder in holders for name in holder}, entry(conversation.data, "turns"))
        needed = (text for key, text in holders if not named.isdisjoint({key.lower(), text.lower()}))
        return frozenset(text.lower() for text in (*self._vocabulary.keep, *needed))

    def substitution(self, in_use: frozenset[str], pinned: frozenset[str], seed: str) -> tuple[Substitution, Hashable]:
        """The substitution, and a key that is equal for substitutions that make the same world."""
        if (in_use, pinned, seed) not in self._substitutions:
            substitution = draw(self._vocabulary, in_use, pinned, seed)
            changes = [(slot.text, substitution.replacement(slot)) for slot in self._slots]
            changes += [(text, substitution.distractors.get(text, text)) for _, text in self._holders]
            self._substitutions[in_use, pinned, seed] = substitution, (self._middle, frozenset(changes))
        return self._substitutions[in_use, pinned, seed]

    def worlds(self, substitution: Substitution, shift: timedelta) -> tuple[Document, ...]:
        return tuple(template.filled(partial(substitution.write, shift=shift)) for template in self._templates)

    def _distractors_by_id(self, data: Any) -> list[tuple[str, str]]:
        """A record's first value is taken for its id."""
        rows = ([value for value in row.values() if isinstance(value, str) and value] for row in mappings(data))
        return [(values[0], value) for values in rows for value in values if value in self.lexicon.distractors]


def _found(candidates: Iterable[str], data: Any) -> frozenset[str]:
    whole = "\n".join(texts(data)).lower()
    return frozenset(text for text in candidates if text in whole and re.search(any_of([text]), whole))
