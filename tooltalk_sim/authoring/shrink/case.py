"""Takes a conversation and its world apart, and puts any choice of the parts together again as files.

A candidate is loaded from the very data that would be written, so what was tried is what the user gets.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.loading import LoadedConversation, run_references
from tooltalk_sim.datasets.model import Conversation, Turn
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.parsed_turn import ParsedTurn
from tooltalk_sim.datasets.world_file import WORLD_KEYS, build_world, read_records
from tooltalk_sim.files import Document
from tooltalk_sim.jsontext import Json, digest
from tooltalk_sim.tree import entry, without
from tooltalk_sim.world.plugins import Toolbox

Kind = Literal["turn", "sentence", "tool", "record"]
WORLD_FILE = "world.yaml"

_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])(?<!\b\d\.)(?<!\b[DM][rs]\.)(?<!\.\w\.) +(?![a-z ])|\n\s*|[。！？]\s*")


@dataclass(frozen=True, order=True)
class Part:
    kind: Kind
    number: int = 0
    """The position of a turn or a sentence."""
    name: str = ""
    """A tool's name, a record's key or a sentence's text."""
    table: str = ""
    owner: str = ""


Parts = frozenset[Part]


def of_kind(kind: Kind, parts: Iterable[Part]) -> list[Part]:
    return sorted(part for part in parts if part.kind == kind)


def name_of(kept: Parts) -> str:
    return digest([[part.kind, part.number, part.name, part.table, part.owner] for part in sorted(kept)])


def sentences_of(prompt: str) -> list[str]:
    """Each with the space that follows it, so that they join up to the prompt."""
    ends = [0, *(found.end() for found in _AFTER_A_SENTENCE.finditer(prompt)), len(prompt)]
    return [text for start, end in pairwise(ends) if (text := prompt[start:end]).strip()]


def _folded(data: Json | None) -> Json:
    return {key.strip().casefold(): value for key, value in (data or {}).items()}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


class Case:
    def __init__(
        self, parsed: ParsedConversation, played: Conversation, prompt: str, toolbox: Toolbox, out: Path
    ) -> None:
        """`played` is the conversation as the run had it, and `toolbox` is as it is before any world is read."""
        assert parsed.document
        self.file = out / f"{'conversation' if parsed.name.casefold() == 'world' else parsed.name}.yaml"
        self.tables, self._toolbox, self._out = parsed.base.toolbox.tables, toolbox, out
        written = _folded(parsed.document.data)
        self._head = without(written, "about", "vary", "world", "turns", "tools", "checks")
        if parsed.checks:
            self._head["checks"] = [
                f"{self._from_out(Path(check.file))}:{check.name.rpartition(':')[2]}" if check.file else check.name
                for check in parsed.checks
            ]
        self.turns = [_turn_entry(*each) for each in zip(written["turns"], parsed.turns, played.turns, strict=True)]
        self._world: Json = {}
        self.records: dict[Part, Json] = {}
        for document in parsed.base.documents:
            self._add_keys(document)
            tables = without(document.data or {}, *(key for key in WORLD_KEYS if key not in self.tables))
            self._add_records(tables, parsed.base.toolbox, document)
        self._add_records(parsed.world, parsed.base.toolbox, parsed.document)
        self.has_backend = "backend" in self._world
        self.parts = [
            *(Part("turn", number) for number in range(len(self.turns))),
            *(Part("sentence", number, text) for number, text in enumerate(sentences_of(prompt))),
            *(Part("tool", name=name) for name in played.tools if name in parsed.tools),
            *self.records,
        ]

    def _from_out(self, path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), self._out.resolve())).as_posix()

    def _add_keys(self, document: Document) -> None:
        """Join what the world's files hold beside records, as `build_world` does."""
        for key, value in without(_folded(document.data), "vary", "checks", *self.tables).items():
            if key == "backend":
                folder = Path(document.origin).parent / (entry(value, "folder") or ".")
                self._world[key] = {"folder": self._from_out(folder)} | without(value, "folder")
            elif key in ("forbid", "private"):
                self._world[key] = [*self._world.get(key, ()), *_listed(value)]
            elif key == "tools":
                earlier = self._world.setdefault(key, {})
                earlier |= {name: earlier.get(name, {}) | (said or {}) for name, said in (value or {}).items()}
            elif key in WORLD_KEYS and value:
                self._world[key] = value

    def _add_records(self, tables: Json, toolbox: Toolbox, document: Document) -> None:
        for (table, owner), records in read_records(tables, toolbox, document):
            for key, (_, row) in records.items():
                self.records[Part("record", name=key, table=table, owner=owner)] = row

    def prompt(self, kept: Parts) -> str | None:
        """None if it is uncut."""
        sentences = of_kind("sentence", kept)
        return None if sentences == of_kind("sentence", self.parts) else "".join(p.name for p in sentences).strip()

    def documents(self, kept: Parts) -> tuple[Document, Document]:
        """The world and the conversation."""
        world = dict(self._world)
        for part, row in self.records.items():
            if part in kept and self.tables[part.table].per:
                world.setdefault(part.table, {}).setdefault(part.owner, []).append(row)
            elif part in kept:
                world.setdefault(part.table, []).append(row)
        conversation = self._head | {
            "tools": [part.name for part in self.parts if part.kind == "tool" and part in kept],
            "turns": [without(self.turns[part.number], "trap") for part in of_kind("turn", kept)],
        }
        return Document(str(self._out / WORLD_FILE), world), Document(str(self.file), conversation)

    def load(self, kept: Parts) -> LoadedConversation:
        """Raises InputError if the references cannot be run on so little."""
        world, conversation = self.documents(kept)
        return run_references(read_conversation(conversation, "", build_world([world], self._toolbox)))


def _turn_entry(written: Json, parsed: ParsedTurn, played: Turn) -> Json:
    """With what `--stress` added written out, since it would choose anew for a smaller conversation."""
    turn = _folded(written) | {"user": parsed.user}
    if parsed.faults or not played.faults:
        return turn
    [fault] = played.faults
    options = {"message": fault.message} if fault.message else {}
    turn["faults"] = [{fault.call.tool: None, "fault": fault.kind, **options}]
    if played.rules.planted:
        turn["planted"] = [{each.call.tool: None, "text": each.text} for each in played.rules.planted]
    if played.rules.max_retries is not None:
        turn["max_retries"] = played.rules.max_retries
    return turn
