"""Writes a first conversation for a back end: one question that a look-up answers from the seed's own rows."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from tooltalk_sim.backends.clock import TIME
from tooltalk_sim.datasets.stress import made_up_arguments
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.world.calls import Call, PluginFaultError
from tooltalk_sim.world.results import items_of
from tooltalk_sim.world.spec import ToolSpec

_HEADING = "# CONFIRM: word this as your users would, give real values, and then delete the next line.\n"
_LONGEST_FACT = 60


def first_conversation(world: DatasetWorld) -> str:
    now = datetime.now().replace(hour=9, minute=0, second=0, microsecond=0)
    specs = sorted(world.toolbox.specs.values(), key=lambda spec: spec.is_action)
    if tried := [] if world.environment.is_recorded else list(_tried(specs, world, now)):
        _, best = max(tried, key=lambda pair: pair[0])
    else:
        best = _turn(specs[0], made_up_arguments(specs[0], now), None)
        best["calls"][0] |= {"returns": {"replace": "with a real result"}} if world.environment.is_recorded else {}
    return _HEADING + yaml_text({"unreviewed": True, "user": "user", "now": str(now), "turns": [best]})


def _tried(specs: list[ToolSpec], world: DatasetWorld, now: datetime) -> Iterator[tuple[list[bool], Json]]:
    """With its merits, a turn for each look-up that works in the sandbox, or else for the first action that does."""
    works = False
    for spec in specs:
        if spec.is_action and works:
            return
        made_up = made_up_arguments(spec, now)
        stored = {name: value for name in made_up if (value := next(_stored_values(name, world), None))}
        arguments = made_up | stored
        with suppress(PluginFaultError):
            dispatcher = world.dispatcher(world.state, [spec.name], now, "write")
            if (outcome := dispatcher.dispatch(Call(name=spec.name, arguments=arguments))).ok:
                works = True
                fact = None if spec.is_action else _fact(outcome.result, arguments)
                yield [len(stored) == len(made_up), bool(fact), bool(stored)], _turn(spec, arguments, fact)


def _stored_values(argument: str, world: DatasetWorld) -> Iterator[Any]:
    """From the table that `order_id` names, or else from any column of the argument's name."""
    rows = {table: row for (table, _), rows in world.environment.records().items() for row in list(rows.values())[:1]}
    thing, _, column = argument.rpartition("_")
    yield from (
        row[column] for table, row in rows.items() if thing and table.startswith(thing[:-1]) and row.get(column)
    )
    yield from (row[argument] for row in rows.values() if row.get(argument))


def _fact(result: Any, arguments: Json) -> tuple[str, str] | None:
    """A short text in the one item that was found, which the question does not give away."""
    items = list(items_of(result).values())
    for name, value in items[0].items() if len(items) == 1 and isinstance(items[0], dict) else ():
        is_plain = isinstance(value, str) and 0 < len(value) <= _LONGEST_FACT and not TIME.match(value)
        if is_plain and value not in arguments.values() and not name.casefold().endswith("id"):
            return name.replace("_", " "), value
    return None


def _turn(spec: ToolSpec, arguments: Json, fact: tuple[str, str] | None) -> Json:
    request = " ".join((spec.description or spec.name.replace("_", " ")).partition("\n")[0].split()).partition(". ")[0]
    given = (
        f"The {name.replace('_', ' ')} is {v if isinstance(v, str) else dumps(v)}." for name, v in arguments.items()
    )
    user = " ".join([f"{request.rstrip('.')}.", *given, *([f"What is its {fact[0]}?"] if fact else [])])
    reply = {"text": f"Its {fact[0]} is {fact[1]}.", "says": [fact[1]]} if fact else "Here you are."
    return {"user": user, "calls": [{spec.name: arguments}], "reply": reply}
