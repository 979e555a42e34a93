"""Saves each picked turn as a draft decision row, cut at the request that first went wrong."""

from collections.abc import Iterable, Iterator, Sequence
from json import detect_encoding
from pathlib import Path

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.authoring.harvest.conversation import plugins_offered
from tooltalk_sim.authoring.harvest.folder import SavedDraft
from tooltalk_sim.authoring.harvest.picking import Draft, draft_header
from tooltalk_sim.datasets.row_file import read_row
from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.files import Document, read_json_lines
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.traces.dialogue import LoggedTurn, Step
from tooltalk_sim.tree import entry
from tooltalk_sim.world.calls import Call, Outcome
from tooltalk_sim.world.dispatcher import NO_SUCH_TOOL


class DraftRows:
    def __init__(self, out: Path, playground: Playground) -> None:
        self._out, self._playground = out, playground
        rows = (document.data for document in read_json_lines(out)) if out.exists() else ()
        self._known = {str(entry(row, "id")) for row in rows}

    def add(self, dialogues: Iterable[Draft]) -> Iterator[SavedDraft]:
        for dialogue in dialogues:
            if (name := dialogue.draft_id) in self._known:
                yield SavedDraft(name, is_new=False)
                continue
            try:
                row = _usable(_row(dialogue, self._playground), dialogue.origin)
            except InputError as error:
                yield SavedDraft(name, is_new=False, problem=str(error))
            else:
                self._append(dumps(row).encode() + b"\n")
                self._known.add(name)
                yield SavedDraft(f"{name}  {shorten(' '.join(dialogue.turns[-1].question.split()))}", is_new=True)

    def _append(self, line: bytes) -> None:
        try:
            self._out.parent.mkdir(parents=True, exist_ok=True)
            with self._out.open("a+b") as file:
                size = file.tell()
                file.seek(0)
                if detect_encoding(file.read(3)) == "utf-16":
                    raise InputError(f"{self._out}: is UTF-16, so rows cannot be added. Save the file as UTF-8.")
                file.seek(max(size - 1, 0))
                file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)
        except OSError as error:
            raise InputError(f"{self._out}: cannot be written ({error.strerror}). Choose another path.") from None


def _usable(row: Json, origin: str) -> Json:
    """As `decide` accepts it: without its expected calls if they do not fit their schemas, as a mask may not."""
    try:
        read_row(Document("Expected calls were left out", row), "", "")
    except InputError as error:
        row = {key: value for key, value in row.items() if key != "expected_calls"}
        read_row(Document(origin, row), "", "")
        row["about"] += f"\n{error}"
    return row


def _row(dialogue: Draft, playground: Playground) -> Json:
    *earlier, last = dialogue.turns
    decision = _decision(last, dialogue.findings[-1])
    transcript = Transcript(dialogue.prompt.opening) if dialogue.prompt else _our_opening(last, playground)
    for turn in (*earlier, last.replace(steps=last.steps[:decision])):
        transcript.add_user(turn.question)
        for step in turn.steps:
            calls = tuple(Call(name=call.name, arguments=call.arguments) for call in step.calls)
            transcript.add_step(Reply(text=step.text, calls=calls), list(map(_as_logged, step.calls)))
    tools = (dialogue.prompt and dialogue.prompt.tools) or _our_tools(dialogue, playground)
    draft = {"id": dialogue.draft_id, **draft_header(dialogue)}
    return draft | _label(dialogue, decision) | {"messages": transcript.messages} | ({"tools": tools} if tools else {})


def _as_logged(call: Outcome) -> Outcome:
    if call.result is None:
        return call
    return call.replace(seen=call.result if isinstance(call.result, str) else dumps(call.result))


def _decision(turn: LoggedTurn, findings: Sequence[Failure]) -> int:
    """The first step with a call that failed or has a finding."""
    found = {finding.call for finding in findings}
    calls = enumerate((number, call) for number, step in enumerate(turn.steps) for call in step.calls)
    return next((number for position, (number, call) in calls if not call.ok or position in found), 0)


def _label(dialogue: Draft, decision: int) -> Json:
    """None where nothing worked or the move itself was at fault, since the log then shows no right move."""
    turn, findings = dialogue.turns[-1], dialogue.findings[-1]
    made = [call for step in turn.steps for call in step.calls]
    if calls := _first_to_work(turn.steps[decision:]):
        if any(f.call is not None and made[f.call] is call for f in findings for call in calls):
            return {}
        free = {name for name, spec in dialogue.offered.items() if spec.free}
        expected = [{"name": c.name, "arguments": c.arguments} for c in calls if c.name not in free]
        return {"should_call_tool": True, "expected_calls": expected} if expected else {}
    is_sound = turn.answer and all(finding.cause == "flagged" for finding in findings)
    return {"should_call_tool": False} if is_sound and not made else {}


def _first_to_work(steps: Sequence[Step]) -> list[Outcome]:
    """The calls of the first step in which any worked, with each that failed replaced by its retry."""
    for position, step in enumerate(steps):
        if calls := step.worked:
            later = [call for other in steps[position + 1 :] for call in other.worked]
            for failed in (call for call in step.calls if not call.ok):
                if retry := next((call for call in later if call.name == failed.name), None):
                    later.remove(retry)
                    calls.append(retry)
            return calls
    return []


def _our_opening(turn: LoggedTurn, playground: Playground) -> Transcript:
    return Prompting().system(
        str(turn.now or playground.now), playground.location, turn.user, turn.role, playground.world.language
    )


def _our_tools(dialogue: Draft, playground: Playground) -> list[Json]:
    """For a log without schemas."""
    toolbox = playground.world.toolbox
    for call in dialogue.calls:
        if call.name not in toolbox.specs and not (call.error or "").startswith(NO_SUCH_TOOL):
            raise InputError(f"{dialogue.origin}: the log has no schema for {shorten(call.name)}. Give --plugins.")
    if dialogue.prompt and not dialogue.calls and not toolbox.own:
        return []  # Nothing says that somebody else's chat had our tools.
    names = toolbox.names_in(plugins_offered(playground.world, dialogue.calls))
    return [Prompting().tool(toolbox.specs[name]) for name in names]
