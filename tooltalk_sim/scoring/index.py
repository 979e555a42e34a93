"""Finds the few calls or records that could equal a wanted one, so that a long turn is not compared pair by pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any


class ValueIndex:
    def __init__(self, items: Iterable[tuple[int, Hashable, Mapping[str, Any]]]) -> None:
        """Each item has its position, its kind (such as its tool) and its values."""
        self._holders: dict[Hashable, list[int]] = defaultdict(list)
        for position, kind, values in items:
            for key in (kind, *_keys(kind, values)):
                self._holders[key].append(position)

    def could_equal(self, kind: Hashable, exact: Mapping[str, Any]) -> Sequence[int]:
        """Every item of this kind that has all these values is among those returned."""
        return min((self._holders.get(key, ()) for key in (kind, *_keys(kind, exact))), key=len)

    def most_like(self, kind: Hashable, values: Mapping[str, Any], most: int) -> list[int]:
        """Up to `most` of this kind, starting with those that share the rarest of these values."""
        holders = sorted((self._holders.get(key, [])[: most + 1] for key in (*_keys(kind, values), kind)), key=len)
        return list(dict.fromkeys(position for some in holders for position in some))[:most]


def _keys(kind: Hashable, values: Mapping[str, Any]) -> list[Hashable]:
    return [(kind, name, value) for name, value in values.items() if isinstance(value, str | int | float)]
