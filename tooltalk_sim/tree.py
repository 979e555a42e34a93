"""Looks into parsed YAML or JSON whose keys may be in any letter case and whose shape is not yet checked."""

from collections.abc import Iterator
from typing import Any


def entry(data: Any, name: str) -> Any:
    items = data.items() if isinstance(data, dict) else ()
    return next((value for key, value in items if key.strip().casefold() == name), None)


def without(data: Any, *names: str) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: value for key, value in data.items() if key.strip().casefold() not in names}


def texts(data: Any) -> Iterator[str]:
    """Every key and value."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from texts(item)


def mappings(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from mappings(item)
