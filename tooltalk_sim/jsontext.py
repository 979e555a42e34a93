"""JSON from models and users, read within limits, and JSON written the same way everywhere."""

import hashlib
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from tooltalk_sim.errors import shorten

Json = dict[str, Any]

MAX_DEPTH = 64

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD]")
_TO_LOOK_AT = frozenset({dict, list, float})
_ENCODER = json.JSONEncoder(ensure_ascii=False)
_SORTING_ENCODER = json.JSONEncoder(sort_keys=True, check_circular=False)


class RepeatedKeyError(ValueError):
    pass


class TooDeepError(ValueError):
    pass


def loads(text: str | bytes, *, unique_keys: bool = False) -> Any:
    """Parse JSON into a value that can always be stored again. Raises ValueError with the reason."""
    try:
        source = text.decode(json.detect_encoding(text), "surrogatepass") if isinstance(text, bytes) else text
        value = json.loads(source, object_pairs_hook=_unambiguous if unique_keys else None)
        has_surrogate = _SURROGATE_ESCAPE.search(source) or (not source.isascii() and _LONE_SURROGATE.search(source))
        return value if not has_surrogate and _is_shallow_and_finite(value) else storable(value)
    except RecursionError:
        raise TooDeepError(f"it is nested more than {MAX_DEPTH} deep") from None


def _unambiguous(pairs: list[tuple[str, Any]]) -> Json:
    if len(found := dict(pairs)) < len(pairs):
        for key in (key for key, value in pairs if not same(value, found[key])):
            raise RepeatedKeyError(f"the key '{shorten(key)}' is given twice. Keep one")
    return found


def _is_shallow_and_finite(value: Any) -> bool:
    """Several times faster than the copy that `storable` makes, which large logs would spend most time on."""
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH):
        found = [i for c in level for i in (c.values() if type(c) is dict else c) if type(i) in _TO_LOOK_AT]
        level = [item for item in found if type(item) is not float or not math.isfinite(item)]
        if not level or float in map(type, level):
            return not level
    return False


def storable(value: Any, depth_left: int = MAX_DEPTH) -> Any:
    if isinstance(value, str):
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("NaN and infinity are not JSON numbers")
    if not isinstance(value, dict | list):
        return value
    if not depth_left:
        raise RecursionError
    if isinstance(value, list):
        return [storable(item, depth_left - 1) for item in value]
    return {storable(key, 0): storable(item, depth_left - 1) for key, item in value.items()}


def dumps(value: Any) -> str:
    return _ENCODER.encode(value)


def digest(value: Any) -> str:
    """A short hash of a JSON value that ignores the order of keys."""
    return hashlib.sha256(_SORTING_ENCODER.encode(value).encode()).hexdigest()[:16]


def same(left: Any, right: Any) -> bool:
    """Equality as JSON means it: 1 is 1.0, but never true."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same(item, right[key]) for key, item in left.items())
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def as_object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def as_objects(value: Any) -> list[Json]:
    return [as_object(item) for item in value] if isinstance(value, list) else []


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def as_count(value: Any) -> int | None:
    return value if type(value) is int and 0 <= value < 2**53 else None


def leaves(value: Any) -> Iterator[str]:
    """Every plain value in it, as text."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None:
        yield str(value)


def mentions(value: Any, wording: str) -> bool:
    """As whole words, in any letter case: 299 is not in 29900, and `ana` is in ana@example.com."""
    words = r"\s+".join(map(re.escape, wording.split()))
    pattern = re.compile(rf"(?<![A-Za-z0-9_]){words}(?![A-Za-z0-9_])", re.IGNORECASE)
    return any(pattern.search(leaf) for leaf in leaves(value))
