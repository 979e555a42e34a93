"""Writes a logged dialogue as the text of a conversation file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.authoring.harvest.clock import logged_time
from tooltalk_sim.authoring.harvest.mending import MendedTurn
from tooltalk_sim.authoring.harvest.picking import Draft, draft_header, troubles
from tooltalk_sim.backends.specs import legal_name
from tooltalk_sim.datasets.rules import REVIEW
from tooltalk_sim.datasets.world_file import DatasetWorld
from tooltalk_sim.datasets.yaml_writing import yaml_text
from tooltalk_sim.jsontext import Json, as_object, mentions
from tooltalk_sim.tree import mappings
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

_NOTHING_SAID = "(No text was logged.)"
_FEWEST_WORDS, _MOST_WORDS = 2, 5
_FIRST_TURNS_KEPT, _LAST_TURNS_KEPT = 5, 15


def shortened(dialogue: Draft) -> Draft:
    """Each turn of a conversation is played, so whole histories would cost the square of a long session's length."""
    if (left_out := len(dialogue.turns) - _FIRST_TURNS_KEPT - _LAST_TURNS_KEPT) <= 0:
        return dialogue
    turns = (*dialogue.turns[:_FIRST_TURNS_KEPT], *dialogue.turns[-_LAST_TURNS_KEPT:])
    findings = (*dialogue.findings[:_FIRST_TURNS_KEPT], *dialogue.findings[-_LAST_TURNS_KEPT:])
    return replace(dialogue, turns=turns, findings=findings, left_out=left_out)


def file_name(dialogue: Draft) -> str:
    """A message of one word, such as "yes", says nothing, so an earlier one names the draft."""
    questions = [_words(turn.question) for turn in reversed(dialogue.turns)]
    words = next((words for words in questions if len(words) >= _FEWEST_WORDS), questions[0])
    return f"{'-'.join([*_words(dialogue.id or ''), *words, dialogue.draft_id])}.yaml"


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]{1,16}", text.casefold())[:_MOST_WORDS]


def plugins_offered(world: DatasetWorld, calls: Sequence[Outcome] = ()) -> list[str]:
    """The world's, and then any other that one of the calls went to."""
    specs, names = world.toolbox.specs, (*world.toolbox.names_in(world.plugins), *(call.name for call in calls))
    return list(dict.fromkeys(specs[name].plugin for name in names if name in specs))


def _tools_offered(dialogue: Draft, world: DatasetWorld) -> Mapping[str, ToolSpec]:
    """One recorded world may hold the tools of several assistants."""
    specs, had = world.toolbox.specs, set(map(legal_name, dialogue.offered))
    return {name: spec for name, spec in specs.items() if name in had} if world.environment.is_recorded else specs


def mended_turns(dialogue: Draft, world: DatasetWorld) -> list[MendedTurn]:
    pairs = enumerate(zip(dialogue.turns, dialogue.findings, strict=True), 1)
    specs = _tools_offered(dialogue, world)
    return [MendedTurn(*turn, specs, number == len(dialogue.turns)) for number, turn in pairs]


def conversation_text(dialogue: Draft, playground: Playground, notes: Sequence[str] = ()) -> str:
    """What the log does not say of the user, the clock and the place comes from `playground`."""
    world, first = playground.world, dialogue.turns[0]
    plugins = plugins_offered(world, dialogue.calls)
    now = logged_time(dialogue) or playground.now
    is_recorded, specs = world.environment.is_recorded, _tools_offered(dialogue, world)
    kept = [(mended, list(mended.calls(failed_too=is_recorded))) for mended in mended_turns(dialogue, world)]
    later = [each.call for _, calls in kept for each in calls]
    turns, clock = [], now
    for mended, calls in kept:
        turn, answer, entries = mended.turn, mended.reply() or _NOTHING_SAID, []
        for each in calls:
            call = later.pop(0)
            more = _recording(call) if is_recorded else _without_blanks({"issues": _id_handed_out(call, later, specs)})
            entries.append(_call(call, specs) | _without_blanks({"optional": each.optional}) | more)
        entry = {
            "user": turn.question.strip() or _NOTHING_SAID,
            "now": turn.now != clock and turn.now and str(turn.now),
            "move": mended.must_ask and "ask",
            "calls": [*entries, *(mended.open_calls(now) if is_recorded else ())],
            "reply": _ready_for_facts(answer) if mended.is_picked else answer,
        }
        turns.append(_without_blanks(entry))
        clock = turn.now or clock
    conversation = draft_header(dialogue, [*_cautions(dialogue, kept[-1][0], turns[-1]), *notes]) | {
        "user": first.user or playground.user,
        "role": first.role != "write" and first.role,
        "now": str(now),
        "location": playground.location,
        "plugins": plugins != plugins_offered(world) and plugins,
        "tools": len(specs) < len(world.toolbox.specs) and list(specs),
        "checks": any(troubles(dialogue.turns[-1], dialogue.findings[-1])) and [REVIEW.name],
        "turns": turns,
    }
    heading = f"# Harvested as {dialogue.draft_id}. To confirm it, mend it and delete the next line.\n"
    return heading + yaml_text(_without_blanks(conversation))


def _cautions(dialogue: Draft, picked: MendedTurn, last: Json) -> Iterator[str]:
    if any(troubles(picked.turn, picked.findings)) and picked.reply() == picked.turn.answer.strip():
        yield "The last reply is the logged one, and now counts as right. Check that it is."
    if any(finding.cause == "repeated_action" for finding in picked.findings):
        yield "The repeated call is left out. If the user did want it, reject this draft."
    if any(record.get("any") is True for record in mappings(last)):
        yield "A call that is marked `any: true` passes with any arguments, or if left out. Write the right ones."
    if dialogue.prompt and not logged_time(dialogue):
        yield "The log does not say what day it was. If dates matter here, correct `now`."


def _without_blanks(entry: Json) -> Json:
    return {key: value for key, value in entry.items() if value}


def _ready_for_facts(text: str) -> Json:
    """An empty `says` is as good as none, whereas `says: []` would accept any text."""
    return {"text": text, "says": None}


def _call(call: Outcome, specs: Mapping[str, ToolSpec]) -> Json:
    spec = specs.get(tool := legal_name(call.name) if legal_name(call.name) in specs else call.name)
    arguments = {
        name: _ready_for_facts(value) if spec and spec.comparison(name).text and isinstance(value, str) else value
        for name, value in as_object(call.arguments).items()
        if value is not None
    }
    return {tool: arguments}


def _recording(call: Outcome) -> Json:
    if call.ok:
        return {"returns": call.result}
    has_more = call.result not in (None, "", {"error": call.error})
    return {"fails": True, "returns": call.result if has_more else call.error}


def _id_handed_out(call: Outcome, later: Sequence[Outcome], specs: Mapping[str, ToolSpec]) -> str | None:
    """One that a later call uses, so the simulated tool must hand out the same."""
    for name, value in as_object(call.result).items() if call.name in specs and specs[call.name].is_action else ():
        is_new_id = re.search("(^|_)id$", name) and isinstance(value, str) and not mentions(call.arguments, value)
        if is_new_id and value.strip() and any(mentions(other.arguments, value) for other in later):
            return str(value)
    return None
