"""Finds the user's tools that seem to keep their state somewhere that a test cannot see or reset."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.world.calls import Call, PluginFaultError

_FOR_A_PLUGIN = "If it acts on real data, declare it as a `backend` with a sandbox (see docs/reference/backends.md)."
_CHANGES_NO_TABLE = f"changes no table, so it is judged by its calls. {_FOR_A_PLUGIN}"
_CHANGES_NO_ROW = (
    "changes nothing in the sandbox, so it is judged by its calls. If it should, check that the back end uses the "
    "sandbox's state. If it only reads, give it `kind: lookup` under `tools`."
)
_WRITES = "is a look-up, and writes to {}. Make it an action, or list that table under `ignore`."
_DIFFERS = "answers differently when it is repeated, so a run cannot be resumed"


@dataclass(frozen=True)
class Suspect:
    tool: str
    message: str
    is_unrepeatable: bool = False


def suspects(conversations: Iterable[LoadedConversation], *, repeat_lookups: bool) -> list[Suspect]:
    found: dict[str, Suspect] = {}
    writers = set[str]()
    for loaded in conversations:
        for turn in loaded.conversation.turns:
            if not loaded.starts[turn.index].environment.is_recorded:
                writers.update(call.name for call in turn.history if call.changes)
                found |= {each.tool: each for each in _in_turn(turn, loaded, repeat_lookups=repeat_lookups)}
    may_do_nothing = (_CHANGES_NO_TABLE, _CHANGES_NO_ROW)
    return [each for each in found.values() if not (each.tool in writers and each.message in may_do_nothing)]


def _in_turn(turn: Turn, loaded: LoadedConversation, *, repeat_lookups: bool) -> Iterator[Suspect]:
    toolbox, world = loaded.toolbox, loaded.starts[turn.index].fork()
    own = [call for call in turn.history if call.ok and toolbox.is_users(call.name)]
    actions = [call for call in own if toolbox.specs[call.name].is_action]
    for call in own:
        if call in actions and not call.changes:
            yield Suspect(call.name, _CHANGES_NO_TABLE if call.name in toolbox.tools else _CHANGES_NO_ROW)
        elif call not in actions and call.changes and call.name not in toolbox.tools:
            yield Suspect(call.name, _WRITES.format(call.changes[0].table))
    # An action that may be real is not run once more just to find that out.
    if not (actions or (own and repeat_lookups)) or not all(call.changes for call in actions):
        return
    for call in turn.history:
        with suppress(PluginFaultError):
            again = world.persist(Call(name=call.name, arguments=call.arguments))[-1]
            if call in own and (again.ok, again.result, again.changes) != (call.ok, call.result, call.changes):
                fix = _FOR_A_PLUGIN if call.name in toolbox.tools else "Leave what varies out of its result."
                judged = ", and it is judged by its calls" * (call in actions)
                yield Suspect(call.name, f"{_DIFFERS}{judged}. {fix}", call in actions)
                return
