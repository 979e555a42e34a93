"""Bounds a tool's result, and splits a look-up's into the items by which look-ups are compared."""

import json
import re
from collections.abc import Sequence
from typing import Any

from tooltalk_sim.jsontext import dumps
from tooltalk_sim.world.calls import PluginFaultError
from tooltalk_sim.world.state import Change

MAX_RESULT_CHARACTERS = 4_000_000
_OF_A_PAGE = re.compile(
    r"has_?(more|next)\w*|(next|prev(ious)?)(_?(page|cursor|token|offset|url))*|\w*cursor|pagination|truncated"
    r"|(per_?)?pages?(_?(size|info))?|total(_?(count|results|pages))?|count|offset|limit"
    r"|object|url|_?links|meta|query|ok|success",
    re.IGNORECASE,
)
_OF_MORE = re.compile(r"has_?(more|next)\w*|next(_?(page|cursor|token|offset|url))+|truncated", re.IGNORECASE)


def require_sendable(tool: str, result: Any, changes: Sequence[Change]) -> None:
    try:
        dumps([change.after for change in changes])
        size = len(dumps(result))
    except ValueError:
        raise PluginFaultError(f"The tool {tool} made a number too long for JSON. Make it text.") from None
    if size > MAX_RESULT_CHARACTERS:
        raise PluginFaultError(
            f"The tool {tool} returned {size:,} characters, and the limit is {MAX_RESULT_CHARACTERS:,}. "
            "Make it return a page at a time."
        )


def items_of(result: Any) -> dict[str, Any]:
    """Each item by its id or, where it has none, by its whole content.

    A result is its items: a bare list, or lists under keys, perhaps beside the fields of a page. Any other is one item.
    """
    if isinstance(result, dict) and len(result) == 1:
        [result] = result.values()
    elif isinstance(result, dict):
        content = [value for key, value in result.items() if isinstance(value, list) or not _OF_A_PAGE.fullmatch(key)]
        if content and all(isinstance(value, list) for value in content):
            result = [item for items in content for item in items]
    if result is None:
        return {}
    return {_identity(item): item for item in (result if isinstance(result, list) else [result])}


def has_more(result: Any) -> bool:
    """Whether it is a page that says that others follow."""
    return isinstance(result, dict) and any(value and _OF_MORE.fullmatch(key) for key, value in result.items())


def id_of(item: Any) -> str | None:
    # A later `order_id` points at something else.
    if isinstance(item, dict) and item:
        key, value = next(iter(item.items()))
        if key == "id" or key.endswith("_id"):
            return str(value)
        if "id" in item:
            return str(item["id"])
    return None


def _identity(item: Any) -> str:
    return id_of(item) or json.dumps(item, sort_keys=True, ensure_ascii=False)
