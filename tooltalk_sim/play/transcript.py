"""The messages that a model is shown, in the shape that the strictest endpoints accept."""

from collections.abc import Iterable, Sequence
from itertools import count

from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.runs.entries import Reply
from tooltalk_sim.world.calls import LEGAL_TOOL_NAME, Call, Outcome
from tooltalk_sim.world.faults import delivery_order


class Transcript:
    def __init__(self, messages: Iterable[Json] = ()) -> None:
        self.messages = list(messages)
        self._ids = {call["id"] for message in self.messages for call in message.get("tool_calls") or ()}

    def add_user(self, text: str) -> None:
        if text:
            self.messages.append({"role": "user", "content": text})

    def add_step(self, reply: Reply, outcomes: Sequence[Outcome] = ()) -> None:
        """Add an assistant's message, followed by the result of each of its calls."""
        message: Json = {"role": "assistant", "content": reply.text}
        calls = [self._wire_call(call) for call in reply.calls]
        if calls:
            message |= {"content": reply.text or None, "tool_calls": calls}
        self.messages.append(message | (reply.echo or {}))
        for n in delivery_order(outcomes):
            self.messages.append({"role": "tool", "tool_call_id": calls[n]["id"], "content": outcomes[n].shown()})

    def _wire_call(self, call: Call) -> Json:
        call_id, serials = call.id, count(len(self._ids) + 1)
        while not call_id or call_id in self._ids:
            call_id = f"call{next(serials):05d}"
        self._ids.add(call_id)
        function = {
            "name": call.name if LEGAL_TOOL_NAME.fullmatch(call.name) else "invalid_call",
            "arguments": dumps(call.arguments) if isinstance(call.arguments, dict) else "{}",
        }
        return {"id": call_id, "type": "function", "function": function, **(call.echo or {})}
