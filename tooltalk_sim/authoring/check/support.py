"""Finds reference arguments that a model could only guess, since nothing that it has been shown leads to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from tooltalk_sim.authoring.check.evidence import Evidence
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Allowance, Reference, Turn
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.arguments import Compare
from tooltalk_sim.world.plugins import Toolbox

_DATE_OR_TIME = re.compile(r"(\d{4}-\d\d(-\d\d)?)?[ T]?(\d\d?:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?")
_PERSONAL = re.compile(r"(^|_)(id|name|user(name)?|sender|recipient|address|email|password)s?($|_)", re.IGNORECASE)
_CODE_LIKE = re.compile(r"[\d@]")


@dataclass(frozen=True)
class Guess:
    tool: str
    argument: str
    value: str
    is_unknowable: bool
    """It is an id, a name, an address or a secret. Any other value may follow from general knowledge."""


def unsupported_arguments(turn: Turn, loaded: LoadedConversation) -> Iterator[tuple[int, Guess]]:
    """Each with the position of its call."""
    evidence, toolbox = Evidence.at_start_of(turn, loaded.conversation), loaded.toolbox
    for position, reference in enumerate(turn.references):
        for name in reference.outcome.arguments:
            yield from ((position, guess) for guess in _guesses(reference, name, toolbox, evidence))
        evidence = evidence.after(reference.outcome)


def _guesses(reference: Reference, name: str, toolbox: Toolbox, evidence: Evidence) -> list[Guess]:
    """None, if the model may choose freely or can reach any one of the right values."""
    call, allowance = reference.outcome, reference.allowances.get(name, Allowance())
    spec, tool = toolbox.specs[call.name], toolbox.tools.get(call.name)
    field = tool.model_fields.get(name) if tool else None
    how, schema = spec.comparison(name), spec.parameters["properties"].get(name, {})
    right_values = (call.arguments[name], *allowance.also)
    is_open = how.text or how.ignored or how.search not in (None, "subject") or allowance.anything or allowance.between
    if is_open or (field and field.default in right_values):
        return []
    if not how.identity:  # An id in a description is only an example.
        evidence = evidence.plus([spec.description, schema.get("description")])
    if not (spec.is_action or how.identity or how.search or name in spec.parameters.get("required", ())):
        evidence = evidence.plus(call.result)  # A filter need not be known, since a wider search passes too.
    by_value = [
        [
            Guess(call.name, name, str(leaf), _is_unknowable(leaf, key, how, evidence))
            for key, leaf in _open_values(name, value, schema)
            if not _follows(leaf, key, how, evidence)
        ]
        for value in right_values
    ]
    return by_value[0] if all(by_value) else []


def _open_values(key: str, value: Any, schema: Json) -> Iterator[tuple[str, str | float]]:
    """The texts and numbers in a value that are not among a schema's choices, each with its key."""
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from _open_values(inner, item, schema.get("properties", {}).get(inner, {}))
    elif isinstance(value, list):
        for item in value:
            yield from _open_values(key, item, schema.get("items", {}))
    elif value is not None and not isinstance(value, bool) and "enum" not in schema:
        yield key, value


def _is_personal(key: str, how: Compare) -> bool:
    return how.identity or how.secret or bool(_PERSONAL.search(key))


def _follows(value: str | float, key: str, how: Compare, evidence: Evidence) -> bool:
    text = str(value).strip()
    if _DATE_OR_TIME.fullmatch(text) or evidence.spells(text):
        return True
    if not isinstance(value, str):
        return not _is_personal(key, how) and evidence.adds_up_to(abs(Decimal(text)))
    is_wording = not how.secret and (" " in text or text.isalpha())
    return is_wording and evidence.has_words_of(text)


def _is_unknowable(value: str | float, key: str, how: Compare, evidence: Evidence) -> bool:
    is_code = isinstance(value, str) and bool(_CODE_LIKE.search(value))
    return (is_code or _is_personal(key, how)) and not evidence.hints_at(str(value))
