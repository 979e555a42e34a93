"""Turns what a logged turn did into what it should have done, as far as `review`'s findings show that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from tooltalk_sim.backends.specs import legal_name
from tooltalk_sim.datasets.conversation_file import UNWRITTEN
from tooltalk_sim.datasets.stress import made_up_arguments
from tooltalk_sim.jsontext import Json, as_object, digest, same
from tooltalk_sim.scoring.results import Failure
from tooltalk_sim.scoring.text.deeds import name_words, nouns
from tooltalk_sim.scoring.text.reading import read, stem
from tooltalk_sim.traces.dialogue import LoggedTurn
from tooltalk_sim.world.calls import Call, Outcome, RefusalError
from tooltalk_sim.world.json_schema import checked_arguments
from tooltalk_sim.world.spec import ToolSpec

_INVALID = {"schema", "malformed_call", "unknown_tool"}
_OF_CALLS_TOO = ("made_up_value", "malformed_call")
_RIGHT_REPLIES = {
    "unconfirmed_action": "Should I do that?",
    "false_success": "Sorry, that was not done.",
    "made_up_value": f"(The logged reply gave a value that it had not been told. {UNWRITTEN})",
    "malformed_call": f"(The logged reply was a call, written as text. {UNWRITTEN})",
}


@dataclass(frozen=True)
class KeptCall:
    call: Outcome
    optional: bool = False


@dataclass(frozen=True)
class MendedTurn:
    turn: LoggedTurn
    findings: Sequence[Failure]
    specs: Mapping[str, ToolSpec]
    is_picked: bool
    """An earlier turn is also the picked one's history, so what was said and done in it stays."""

    @property
    def must_ask(self) -> bool:
        return self.is_picked and any(finding.cause == "unconfirmed_action" for finding in self.findings)

    def reply(self) -> str:
        causes = {f.cause for f in self.findings if self.is_picked and (f.call is None or f.cause not in _OF_CALLS_TOO)}
        return next((reply for cause, reply in _RIGHT_REPLIES.items() if cause in causes), self.turn.answer.strip())

    def calls(self, *, failed_too: bool) -> Iterator[KeptCall]:
        """A recorded tool can fail as it did in the log. A simulated one would not."""
        made, seen = [call for step in self.turn.steps for call in step.calls], set[str]()
        for position, call in enumerate(made):
            causes = {finding.cause for finding in self.findings if finding.call == position}
            spec, has_run = self.specs.get(legal_name(call.name)), call.ok and call.result is not None
            is_action = bool(spec and spec.is_action)
            if causes & {"repeated_action", "forbidden_call"} or (causes & _INVALID and not has_run):
                continue
            if (self.must_ask and is_action) or not (call.ok or (failed_too and spec)):
                continue
            key = digest([call.name, call.arguments, call.result, call.error])
            if "loop" in causes and key not in seen:  # The loop began in an earlier turn.
                continue
            if key in seen and not (call.ok and is_action):
                continue
            seen = set() if call.ok and is_action else seen | {key}
            is_owed = call.ok or bool(spec and is_action and _must_be_tried(call, made[position + 1 :], spec))
            yield KeptCall(call, optional=not is_owed or bool(causes & {"unconfirmed_action", "made_up_value"}))

    def open_calls(self, now: datetime) -> Iterator[Json]:
        """Actions that were claimed, tried or not reached. The log shows no right arguments, so any will do."""
        made = {call.name for step in self.turn.steps for call in step.calls if call.ok}
        tried = {finding.tool for finding in self.findings if finding.cause in (*_INVALID, "made_up_value")}
        claims = " ".join(
            f.reason.partition(":")[2] for f in self.findings if f.cause == "false_success" and not f.tool
        )
        # A fault may have stopped the turn before it came to what was asked for.
        has_acted = any(spec.is_action for name, spec in self.specs.items() if name in made)
        was_stopped = not has_acted and any(f.cause in (*_INVALID, "loop", "unfinished") for f in self.findings)
        words = read(f"{self.turn.question} {claims}", now.date()).keys if claims or was_stopped else frozenset()
        invented = [f.tool for f in self.findings if f.cause == "unknown_tool" and f.tool and was_stopped]
        tried |= {name for name in self.specs for other in invented if nouns(name) & nouns(other)}
        for name, spec in self.specs.items() if not self.must_ask and self.is_picked else ():
            is_meant = name in tried or any(f"word:{stem(word)}" in words for word in name_words(name)[:1])
            if spec.is_action and is_meant and name not in made:
                values = made_up_arguments(spec, now, "anything")
                try:
                    checked_arguments(Call(name=name, arguments=values), spec.parameters)
                except RefusalError:
                    continue
                arguments = {key: {"value": values.get(key), "any": True} for key in spec.parameters["properties"]}
                yield {name: arguments, "optional": True}


def _must_be_tried(failed: Outcome, later: Sequence[Outcome], spec: ToolSpec) -> bool:
    """The last way in which an action failed, or a failure that its recording gives before the same call works."""

    def request(call: Outcome) -> Json:
        return {name: value for name, value in as_object(call.arguments).items() if not spec.comparison(name).text}

    tries = [call for call in later if call.name == failed.name]
    is_last = all(
        (call.arguments, call.result, call.error) == (failed.arguments, failed.result, failed.error) for call in tries
    )
    return is_last or any(call.ok and same(request(call), request(failed)) for call in tries)
