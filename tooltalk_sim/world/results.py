"""Splits a look-up's result into items, by which look-ups are compared."""

import json
from typing import Any


def items_of(result: Any) -> dict[str, Any]:
    """Each item by its id or, where it has none, by its whole content.

    A result is its list of items, bare or under a single key. Any other result is one item.
    """
    if isinstance(result, dict) and len(result) == 1:
        [result] = result.values()
    if result is None:
        return {}
    return {_identity(item): item for item in (result if isinstance(result, list) else [result])}


def _identity(item: Any) -> str:
    # Only a leading id is the item's own: a later `order_id` points at something else.
    if isinstance(item, dict) and item:
        key, value = next(iter(item.items()))
        if key == "id" or key.endswith("_id"):
            return str(value)
    return json.dumps(item, sort_keys=True, ensure_ascii=False)
