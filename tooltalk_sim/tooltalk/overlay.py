"""Applies our corrections and declared facts to the published conversations, for scoring only."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tooltalk_sim.datasets.call_entry import CallReader
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.parsed_turn import ParsedCall, ParsedTurn
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.files import Document, Place, Section
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.world.plugins import Toolbox

_FILE = Path(__file__).with_name("overlay.yaml")


class _Entry(Section):
    digest: str
    why: str = ""
    turns: dict[str, list[Any]] = {}


class _Overlay(Section):
    version: int
    conversations: dict[str, _Entry] = {}


@cache
def _overlay(file: Path) -> tuple[Document, _Overlay]:
    document = read_yaml(file)
    return document, document.parse(_Overlay, document.data)


def apply_overlay(parsed: ParsedConversation, content: Json, toolbox: Toolbox) -> ParsedConversation:
    """Amend a conversation only if its content is the one that the entry was written for."""
    document, overlay = _overlay(_FILE)
    entry = overlay.conversations.get(parsed.name)
    if entry is None or entry.digest != digest(content):
        return parsed
    reader = CallReader(document, toolbox.specs)
    turns = [
        replace(turn, scored_as=list(_amended(turn, entry.turns[key], reader, parsed.name)))
        if (key := str(turn.index)) in entry.turns
        else turn
        for turn in parsed.turns
    ]
    return replace(parsed, turns=turns, overlay=overlay.version)


def _amended(turn: ParsedTurn, entries: list[Any], reader: CallReader, name: str) -> Iterator[ParsedCall]:
    """Each entry amends the turn's next call to its tool, or adds a call if there is none left."""
    place: Place = ("conversations", name, "turns", str(turn.index))
    amendments = [reader.read(entry, (*place, number)) for number, entry in enumerate(entries)]
    for call in turn.calls:
        amendment = next((other for other in amendments if other.name == call.name), None)
        if amendment is None:
            yield call
            continue
        amendments = [other for other in amendments if other is not amendment]
        yield replace(
            amendment,
            arguments=call.arguments | amendment.arguments,
            fails=call.fails,
            recorded=None if amendment.arguments else call.recorded,
        )
    yield from amendments
