"""Picks one wording of each user message."""

from math import gcd, prod
from random import Random
from typing import Any

from tooltalk_sim.files import Document
from tooltalk_sim.tree import entry


class WordingOrder:
    """Goes through every combination of a conversation's wordings before it repeats one."""

    def __init__(self, conversation: Document, seed: int) -> None:
        lists = [wordings for _, wordings in _turns_with_wordings(conversation.data)]
        random, total = Random(f"{seed} {lists}"), prod(map(len, lists))
        self._start, self._step = random.randrange(total), random.randrange(total)
        while gcd(self._step, total) != 1:
            self._step += 1

    def pick(self, filled: Document, number: int) -> Document:
        """Cut each list of wordings down to one, in a document that is the variant's own."""
        combination = self._start + number * self._step
        for turn, wordings in _turns_with_wordings(filled.data):
            combination, index = divmod(combination, len(wordings))
            turn.update({key: wordings[index] for key, value in turn.items() if value is wordings})
        return filled


def _turns_with_wordings(data: Any) -> list[tuple[dict[str, Any], list[Any]]]:
    turns = entry(data, "turns")
    found = ((turn, entry(turn, "user")) for turn in (turns if isinstance(turns, list) else ()))
    return [(turn, wordings) for turn, wordings in found if isinstance(wordings, list) and wordings]
