"""Picks the logged turns that went wrong, and gives the draft that is made of each an id, tags and a description."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tooltalk_sim.authoring.harvest.personal import StandIns
from tooltalk_sim.datasets.world_file import DatasetWorld, dump_records
from tooltalk_sim.errors import excerpt, shorten
from tooltalk_sim.jsontext import Json, digest, dumps, leaves, same
from tooltalk_sim.masking import masked
from tooltalk_sim.runner.logged_tools import with_failures
from tooltalk_sim.runner.review import Reviewer
from tooltalk_sim.runs.secrets import rewritten, secrets_of, without_secrets
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.traces.dialogue import Dialogue, LoggedTurn
from tooltalk_sim.traces.failures import failure_in_literal
from tooltalk_sim.traces.logs import Unread
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

ID_LENGTH = 12
_LONGEST_NAME = 40


@dataclass(frozen=True, kw_only=True)
class Draft(Dialogue):
    """A dialogue up to a picked turn, without its secrets and personal data."""

    draft_id: str
    findings: Sequence[Sequence[Failure]]
    """Those of `review`, for each turn."""
    offered: Mapping[str, ToolSpec]
    """The tools that it had, with the log's own schemas."""
    left_out: int = 0
    """How many turns were cut from its middle."""


class Picker:
    def __init__(self, world: DatasetWorld | None, unread: Unread, *, every_turn: bool, verbatim: bool = False) -> None:
        """With `verbatim`, drafts keep their personal data, and no finding mends them."""
        self._verbatim = verbatim
        self._reviewer, self._unread, self._every_turn = Reviewer(world), unread, every_turn
        self._specs = world.toolbox.specs if world else {}
        rules = [*world.rules.private, *(pattern.model_dump() for pattern in world.rules.forbid)] if world else []
        held = [leaf.lower() for leaf in leaves([world and dump_records(world.state), rules])]
        self._public = {*held, *(word for leaf in held if len(leaf) < _LONGEST_NAME for word in leaf.split())}
        self._seen: set[str] = set()

    @property
    def turns(self) -> int:
        return len(self._seen)

    def drafts(self, whole: Dialogue) -> Iterator[Draft]:
        if call := next((call for call in whole.calls if call.arguments is None), None):
            problem = f"has a call of {shorten(call.name)} without its arguments. Turn on the capture of content."
            self._unread.add(f"{whole.origin}: {problem}")
            return
        if not (new := list(self._new_turns(whole))):
            return
        prepared, offer = self._reviewer.prepared(whole)
        found = [() if self._verbatim else verdict.failures for verdict in self._reviewer.verdicts(prepared, offer)]
        played = with_failures(whole, offer).turns
        if not (picked := {n for n in new if self._every_turn or any(troubles(played[n], found[n]))}):
            return
        secrets = secrets_of(whole, {**self._specs, **offer.specs})
        logged, content = without_secrets(whole, secrets), _ContentHash()
        stand_ins: Callable[[Any], Any] = (lambda value: value) if self._verbatim else StandIns(logged, self._public)
        dialogue = rewritten(logged if self._verbatim else with_failures(logged, offer), stand_ins)
        name = whole.id and stand_ins(masked(whole.id, secrets))
        turns, findings = list[LoggedTurn](), list[Sequence[Failure]]()
        for number, turn in enumerate(dialogue.turns):
            if turn.is_prompted or len(dialogue.turns) == 1:
                turns.append(turn)
                findings.append([finding.replace(reason=stand_ins(finding.reason)) for finding in found[number]])
                content.add(logged.turns[number])
            if number in picked:
                origin, prompt = turn.origin or dialogue.origin, turn.prompt or dialogue.prompt
                yield Draft(
                    tuple(turns),
                    origin,
                    prompt,
                    first_number=dialogue.first_number,
                    id=name,
                    draft_id=content.id(),
                    findings=tuple(findings),
                    offered=offer.specs,
                )

    def _new_turns(self, whole: Dialogue) -> Iterator[int]:
        """Dialogues that branch share their first turns."""
        key = whole.session
        for number, turn in enumerate(whole.turns):
            key = digest([key, turn.model_dump_json(include={"question", "steps", "flags", "error"})])
            if key not in self._seen and (turn.is_prompted or len(whole.turns) == 1):
                self._seen.add(key)
                yield number


class _ContentHash:
    """Of what was said and done so far, so that a copy of the log gives the same id in every release."""

    def __init__(self) -> None:
        self._said, self._calls, self._separator = hashlib.sha256(b"[["), bytearray(), ""

    def add(self, turn: LoggedTurn) -> None:
        said = turn.user, turn.role, turn.question, turn.answer, turn.flags, bool(turn.error)
        self._said.update((self._separator + json.dumps(said)).encode())
        self._separator = ", "
        for call in (call for step in turn.steps for call in step.calls):
            # The first release took a failure that Python printed for a success, and its ids are kept.
            done = call.name, call.arguments, call.ok or call.error == failure_in_literal(call.result)
            self._calls += (", " * bool(self._calls) + json.dumps(done, sort_keys=True)).encode()

    def id(self) -> str:
        whole = self._said.copy()
        for piece in (b"], [", self._calls, b"]]"):
            whole.update(piece)
        return whole.hexdigest()[:ID_LENGTH]


def troubles(turn: LoggedTurn, findings: Sequence[Failure]) -> Iterator[tuple[str, str]]:
    """Each as a tag and a sentence."""
    yield from ((finding.cause.replace("_", "-"), finding.reason) for finding in findings)
    latest: dict[str, tuple[Outcome, ...]] = {}
    for step in turn.steps:
        for call in step.calls:
            if any(not tried.ok or same(tried.arguments, call.arguments) for tried in latest.get(call.name, ())):
                yield "retry", f"{call.name} was tried again{', and worked' * call.ok}."
            if not call.ok:
                yield "failed-call", f"{call.name} {excerpt(dumps(call.arguments))} failed: {excerpt(call.error)}"
        latest |= {call.name: tuple(c for c in step.calls if c.name == call.name) for call in step.calls}


def draft_header(dialogue: Draft, notes: Sequence[str] = ()) -> Json:
    """The keys that open a draft of the dialogue's last turn."""
    about = [f"From {dialogue.origin}{f', dialogue {shorten(dialogue.id)}' if dialogue.id else ''}."]
    if lost := dialogue.first_number - 1:
        about.append(f"The log lacks {lost} of the earlier turns.")
    if dialogue.left_out:
        about.append(f"{dialogue.left_out} turns from the middle of the dialogue are left out.")
    for number, turn in enumerate(zip(dialogue.turns, dialogue.findings, strict=True), 1):
        about += [f"Turn {number}: {sentence}" for _, sentence in troubles(*turn)]
    tags = ["harvested", *sorted({tag for tag, _ in troubles(dialogue.turns[-1], dialogue.findings[-1])})]
    return {"unreviewed": True, "about": "\n".join(dict.fromkeys([*about, *notes])), "tags": tags}
