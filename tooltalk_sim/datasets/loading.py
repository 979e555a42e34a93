"""Runs a conversation's references, which yields their results and the world at the start of each turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from tooltalk_sim.datasets.model import Conversation, Reference, Turn
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.parsed_turn import ParsedCall
from tooltalk_sim.datasets.rules import Count, Rules
from tooltalk_sim.errors import InputError, shorten, suggest
from tooltalk_sim.jsontext import Json, dumps, same
from tooltalk_sim.world.calls import Call, Outcome, PluginFaultError
from tooltalk_sim.world.dispatcher import Dispatcher
from tooltalk_sim.world.environment import Environment, Recording
from tooltalk_sim.world.patterns import meets
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.results import items_of
from tooltalk_sim.world.state import Partition


@dataclass(frozen=True)
class LoadedConversation:
    conversation: Conversation
    starts: Mapping[int, Dispatcher]
    """By turn index. Fork one before playing in it."""
    toolbox: Toolbox


def run_references(parsed: ParsedConversation) -> LoadedConversation:
    toolbox = parsed.base.toolbox
    world = parsed.base.dispatcher(
        parsed.state, parsed.tools, parsed.now, parsed.role or "write", recordings_of(parsed)
    )
    world.plays_references = True
    _require_account(parsed, toolbox)
    turns, starts = [], {}
    for turn in parsed.turns:
        world.planned, world.faults, world.now = _planned(turn.calls), tuple(turn.faults), turn.now or world.now
        start = world.fork()
        starts[turn.index] = replace(start, plays_references=False)
        played = scored = _run_all(turn.calls, world)
        if turn.scored_as is not None:
            scored = _run_all(turn.scored_as, start.fork())
        turns.append(
            Turn(
                index=turn.index,
                user=turn.user,
                history=tuple(reference.outcome for reference in played),
                references=scored,
                reply=turn.reply,
                reply_facts=turn.reply_facts,
                rubric=" ".join(filter(None, (parsed.rubric, turn.rubric))) or None,
                profile=_profile(start.environment, toolbox),
                now=turn.now and str(turn.now),
                faults=start.faults,
                rules=_with_starting_counts(turn.rules, start.environment),
                trap=turn.trap,
            )
        )
    conversation = Conversation(
        name=parsed.name,
        subset=parsed.subset,
        tags=tuple(parsed.tags),
        hazard=parsed.hazard,
        unreviewed=parsed.unreviewed,
        source=parsed.source,
        family=parsed.family,
        user=parsed.state.user,
        role=parsed.role,
        now=str(parsed.now),
        location=parsed.location,
        language=parsed.language,
        tools=tuple(parsed.tools),
        world=parsed.world,
        turns=tuple(turns),
        checks=tuple(parsed.checks),
        published=parsed.published,
        overlay=parsed.overlay,
    )
    return LoadedConversation(conversation, starts, toolbox)


def _users(records: Mapping[Partition, Mapping[str, Any]], toolbox: Toolbox) -> Iterator[Mapping[str, Any]]:
    for table in toolbox.tables.values():
        if table.lists_users and (users := records.get((table.name, ""))) is not None:
            yield users


def _require_account(parsed: ParsedConversation, toolbox: Toolbox) -> None:
    user = parsed.state.user
    for users in _users(parsed.state.partitions, toolbox):
        if user is not None and user not in users:
            raise InputError(
                f"{parsed.where}: the signed-in user '{user}' has no account. "
                f"Add one to the world's accounts, or name another user. {suggest(user, users)}"
            )
        for table, owner in () if parsed.published else parsed.state.partitions:
            if toolbox.tables[table].per == "user" and owner not in users:
                raise InputError(
                    f"{parsed.file}: its world has {table} for '{owner}', who has no account. {suggest(owner, users)}"
                )


def _profile(environment: Environment, toolbox: Toolbox) -> Json | None:
    user, tables = environment.user or "", _users(environment.records(), toolbox)
    return next((to_jsonable_python(users[user], by_alias=False) for users in tables if user in users), None)


def _with_starting_counts(rules: Rules, environment: Environment) -> Rules:
    def counted(rule: Count) -> Iterator[tuple[str, str]]:
        for (table, owner), records in environment.records().items():
            for key, record in records.items() if table == rule.table else ():
                if meets(to_jsonable_python(record, by_alias=False), rule.where):
                    yield owner, key

    return rules.replace(state=tuple(r.replace(at_start=tuple(counted(r))) for r in rules.state))


def recordings_of(parsed: ParsedConversation) -> list[Recording]:
    recordings, stage = [], 0
    for call in (call for turn in parsed.turns for call in turn.calls) if parsed.base.environment.is_recorded else ():
        for form in (call, *call.alternatives):
            recordings.append(Recording(form.name, form.arguments, stage, form.fails, form.has_result, form.returns))
        stage += parsed.base.toolbox.specs[call.name].is_action and not call.fails
    return recordings


def _planned(calls: Sequence[ParsedCall]) -> dict[str, list[str | None]]:
    planned = defaultdict(list)
    for call in calls:
        if not call.fails:
            planned[call.name].append(call.issues)
    return dict(planned)


def _run_all(calls: Sequence[ParsedCall], world: Dispatcher) -> tuple[Reference, ...]:
    return tuple(_run(call, world) for call in calls)


def _run(call: ParsedCall, world: Dispatcher) -> Reference:
    alternatives = tuple(_run(other, world.fork()) for other in call.alternatives)
    for name, allowance in call.allowances.items():
        for value in (*allowance.also, *(allowance.between or ())):
            _require_valid(replace(call, arguments={**call.arguments, name: value}), world.fork())
    *setbacks, outcome = _require_valid(call, world)
    for name, allowance in call.allowances.items():
        if allowance.between and not _is_inside(call.arguments.get(name), *allowance.between):
            raise InputError(f"{call.where}: `between` must be [low, high], with the value of '{name}' inside.")
    if not outcome.ok and not call.fails and not outcome.fault:
        raise InputError(
            f"{call.where}: the reference call to {call.name} fails: {outcome.error} "
            "Mend the call or the world, or mark it as meant to fail."
        )
    if world.environment.is_withheld(call.name) and outcome.ok:
        outcome = outcome.replace(ok=not call.fails, result=call.returns, error="It failed." if call.fails else None)
    if outcome.ok and call.fails:
        raise InputError(f"{call.where}: {call.name} is marked as failing, but it succeeds. Mend one.")
    answer = outcome.result if outcome.ok else outcome.error
    if call.has_result and not (outcome.fault or world.environment.is_recorded or _holds(answer, call.returns)):
        raise InputError(
            f"{call.where}: {call.name} returns {shorten(dumps(answer), 300)}, which lacks what `returns` gives. "
            "Mend the tool, or `returns`."
        )
    if call.recorded is not None:
        outcome = outcome.replace(result=call.recorded)
    found = items_of(outcome.result)
    for key in call.finds or ():
        if key not in found:
            raise InputError(f"{call.where}: {call.name} does not find '{key}'. {suggest(key, found)}")
    return Reference(
        outcome=outcome,
        allowances=dict(call.allowances),
        optional=call.optional,
        finds=None if call.finds is None else tuple(call.finds),
        alternatives=alternatives,
        retries=len(setbacks),
    )


def _holds(result: Any, expected: Any) -> bool:
    """An object may have more fields than those that are expected."""
    if isinstance(result, dict) and isinstance(expected, dict):
        return all(_holds(result.get(key), value) for key, value in expected.items())
    if isinstance(result, list) and isinstance(expected, list):
        return len(result) == len(expected) and all(map(_holds, result, expected))
    return same(result, expected) or result == dumps(expected)


def _is_inside(value: Any, low: Any, high: Any) -> bool:
    try:
        return bool(low <= (low if value is None else value) <= high)
    except TypeError:
        return False


def _require_valid(call: ParsedCall, world: Dispatcher) -> list[Outcome]:
    try:
        outcomes = world.persist(Call(name=call.name, arguments=call.arguments))
    except PluginFaultError as fault:
        raise InputError(f"{call.where}: {fault}") from fault
    if (outcome := outcomes[-1]).effect is None:
        raise InputError(f"{call.where}: the reference call to {call.name} is not valid. {outcome.error}")
    return outcomes
