"""Works out which tools a recorded dialogue had, and checks its calls against their schemas. No tool runs."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from tooltalk_sim.jsontext import Json, as_object, as_text, digest, dumps, leaves, mentions
from tooltalk_sim.masking import keys_in, masked
from tooltalk_sim.runs.dialogues import GUESSED
from tooltalk_sim.traces.dialogue import Dialogue, LoggedPrompt
from tooltalk_sim.traces.failures import read_by_kind
from tooltalk_sim.traces.tool_kinds import kind_by_name
from tooltalk_sim.world.calls import Call, Outcome, PluginFaultError, RefusalError
from tooltalk_sim.world.dispatcher import Dispatcher, require_callable
from tooltalk_sim.world.environment import SchemaOnly
from tooltalk_sim.world.json_schema import validator_for
from tooltalk_sim.world.spec import ToolSpec

_MISSING = re.compile(r"not (?:found|available|exist|defined|a valid)|unknown|no such", re.IGNORECASE)


@dataclass(frozen=True)
class Offer:
    """The tools of one dialogue."""

    specs: Mapping[str, ToolSpec]
    keys: tuple[str, ...]
    declared: Mapping[str, Dispatcher]
    """What checks the arguments of each tool whose schema is known."""


class LoggedTools:
    """The world says what kind a tool is. The log's own schema is the one that the model saw, so it comes first."""

    def __init__(self, world: Dispatcher | None, to_guess: Collection[str] = ()) -> None:
        self._world = world
        self._known = {name: world.environment.tools[name] for name in world.offered} if world else {}
        self._known |= {name: _of_guessed_kind(spec) for name, spec in self._known.items() if name in to_guess}
        self._latest: tuple[list[Json], Offer] | None = None
        self.by_key: dict[str, ToolSpec] = {}

    def of(self, dialogue: Dialogue, *, only_the_worlds: bool = False) -> Offer:
        prompts = () if only_the_worlds else dialogue.prompts
        listed = LoggedPrompt().with_tools(tool for prompt in prompts for tool in prompt.tools).tools
        if not self._latest or self._latest[0] != listed:  # Most dialogues have the tools of the one before.
            self._latest = listed, self._offer(listed)
        offer = self._latest[1]
        ran = (call.name for call in dialogue.calls if not offer.declared or _has_run(call))
        unlisted = (name for name in dict.fromkeys(ran) if name not in offer.specs)
        others = {name: self._known.get(name) or _guessed(name, {}) for name in unlisted}
        return replace(offer, specs={**offer.specs, **others}, keys=(*offer.keys, *map(self._key, others.values())))

    def _offer(self, listed: list[Json]) -> Offer:
        """The world may hold the tools of other assistants too, so a log's own list says which were offered."""
        functions = (as_object(tool.get("function")) for tool in listed)
        named = {name: function for function in functions if (name := as_text(function.get("name")))}
        specs = {name: spec for name, spec in self._known.items() if name in named or not named}
        declared = dict.fromkeys(specs, self._world) if self._world else {}
        for name, function in named.items():
            spec = _guessed(name, masked(function, keys_in(dumps(function))))
            if name in specs and not spec.parameters:
                continue
            specs[name] = spec = specs[name].replace(parameters=spec.parameters) if name in specs else spec
            declared[name] = Dispatcher(SchemaOnly({name: spec}), [name])
        return Offer(specs, tuple(map(self._key, specs.values())), declared)

    def _key(self, spec: ToolSpec) -> str:
        self.by_key.setdefault(key := digest(spec.model_dump_json())[:12], spec)
        return key


def _has_run(call: Outcome) -> bool:
    """Then it had a tool, listed or not. An error that quotes an argument, and not the tool's name, came from it."""
    if call.ok:
        is_missing = isinstance(call.result, str) and mentions(call.result, call.name) and _MISSING.search(call.result)
        return call.result is not None and not is_missing
    values = (value for value in leaves(call.arguments) if len(value) > 3)
    return not mentions(call.error, call.name) and any(mentions(call.error, value) for value in values)


def _guessed(name: str, function: Json) -> ToolSpec:
    parameters = as_object(function.get("parameters"))
    try:
        validator_for(parameters)
    except ValueError:
        parameters = {}
    spec = ToolSpec(
        name=name,
        plugin=GUESSED,
        description=as_text(function.get("description")),
        parameters=parameters,
        is_action=True,
        needs_session=False,
        comparisons={},
    )
    return _of_guessed_kind(spec)


def _of_guessed_kind(spec: ToolSpec) -> ToolSpec:
    """A tool of unknown kind counts as an action, so that it can account for a reply that says "done"."""
    kind = kind_by_name(spec.name)
    return spec.replace(plugin=GUESSED, is_action=kind in ("action", None), free=kind == "free")


def with_failures(dialogue: Dialogue, offer: Offer) -> Dialogue:
    """With each result read as its tool's kind requires, which the reader of logs does not know."""
    return _with_calls(dialogue, lambda call: _by_kind(call, offer))


def checked(dialogue: Dialogue, offer: Offer) -> Dialogue:
    """Also with each call's effect, or why our dispatcher would have refused it. Its recorded result stays."""
    return _with_calls(dialogue, lambda call: _checked(_by_kind(call, offer), offer))


def _by_kind(call: Outcome, offer: Offer) -> Outcome:
    spec = offer.specs.get(call.name)
    return read_by_kind(call, is_action=spec.is_action) if spec else call


def _with_calls(dialogue: Dialogue, change: Callable[[Outcome], Outcome]) -> Dialogue:
    turns = []
    for turn in dialogue.turns:
        steps = (step.replace(calls=tuple(map(change, step.calls))) if step.calls else step for step in turn.steps)
        turns.append(turn.replace(steps=tuple(steps)))
    return replace(dialogue, turns=turns)


def _checked(logged: Outcome, offer: Offer) -> Outcome:
    call, effect = Call(name=logged.name, arguments=logged.arguments), as_object(logged.arguments)
    try:
        require_callable(call.replace(arguments={}) if call.arguments is None else call, list(offer.specs))
        if call.arguments is not None and (world := offer.declared.get(call.name)):
            with suppress(PluginFaultError):
                effect = world.environment.validate(call, world.context()).effect
    except RefusalError as refusal:
        # Some tools take what their schema refuses, and what they did then was done.
        has_run = logged.ok and logged.result is not None and logged.name in offer.specs
        facts = {"failed_at": refusal.failed_at, "error": refusal.message}
        return logged.replace(ok=has_run, effect=effect if has_run else None, **facts)
    return logged.replace(effect=effect, failed_at=None if logged.ok else "run")
