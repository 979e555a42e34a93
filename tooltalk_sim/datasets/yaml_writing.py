"""Writes YAML for a person to edit, which `read_yaml` gives back with every scalar as its text."""

import sys
from typing import Any

import yaml

from tooltalk_sim.datasets.yamltext import NUMBER_OR_BOOLEAN, Unquoted
from tooltalk_sim.jsontext import dumps

_LONGEST_INLINE = 90
_TAG = "tag:yaml.org,2002:"


def yaml_text(value: Any, *, inline: bool = True) -> str:
    """Without `inline`, the outermost keys get a line each, however short they are."""
    if isinstance(node := _node(value), yaml.CollectionNode) and not inline:
        node.flow_style = False
    return yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=sys.maxsize)


class _Dumper(yaml.SafeDumper):
    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        """Only what looks like null needs quotes to stay text: a time, `no` and `007` are read as typed."""
        tag: str = super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
        return tag if kind is not yaml.ScalarNode or tag == f"{_TAG}null" else f"{_TAG}str"

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _node(value: Any) -> yaml.Node:
    if isinstance(value, dict):
        pairs = [(_node(key), _node(item)) for key, item in value.items()]
        return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=_fits_inline(value))
    if isinstance(value, list):
        return yaml.SequenceNode(f"{_TAG}seq", list(map(_node, value)), flow_style=_fits_inline(value))
    if value is None:
        return yaml.ScalarNode(f"{_TAG}null", "")
    text = value if isinstance(value, str) else dumps(value)
    # Only double quotes can spell out a character that an editor would hide, or a parser take for a line break.
    style = '"' if not text.replace("\n", "").isprintable() else "|" if "\n" in text else None
    if isinstance(value, str) and not isinstance(value, Unquoted) and NUMBER_OR_BOOLEAN.fullmatch(value):
        style = '"'
    return yaml.ScalarNode(f"{_TAG}str", text, style=style)


def _fits_inline(collection: dict[str, Any] | list[Any]) -> bool:
    """Short values only. Prose gets a line of its own, where a comma that is typed into it cuts nothing."""
    items = collection.values() if isinstance(collection, dict) else collection
    are_words = all(isinstance(item, str | int | float) and len(str(item).split(" ")) <= 2 for item in items)
    return are_words and len(text := dumps(collection)) <= _LONGEST_INLINE and "\\" not in text
