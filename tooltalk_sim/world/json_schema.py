"""Checks the arguments of a call against a user's own JSON Schema."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import jsonschema
import regex
from referencing import Registry
from referencing.exceptions import Unresolvable

from tooltalk_sim import jsontext
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Call, PluginFaultError, RefusalError
from tooltalk_sim.world.ecma_pattern import compiled
from tooltalk_sim.world.schema_shapes import referred_to, schema_at, shapes

PATTERN_TIMEOUT_S = 1

_DRAFTS = (jsonschema.Draft202012Validator, jsonschema.Draft7Validator, jsonschema.Draft4Validator)
_HOLD_SCHEMAS_BY_NAME = ("$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties")
_HOLD_SCHEMAS = (
    *("additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "else", "if", "items", "not", "oneOf"),
    *("prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties"),
)


def checked_arguments(call: Call, schema: Json) -> Json:
    """With their defaults filled in. Raises `RefusalError` if they do not fit."""
    try:
        validator = validator_for(schema)
        if not (problem := jsonschema.exceptions.best_match(validator.iter_errors(call.arguments))):
            return dict(_with_defaults(call.arguments, validator.schema, validator))
    except (TimeoutError, RecursionError, OverflowError, Unresolvable) as error:
        why = f"a pattern took over {PATTERN_TIMEOUT_S} s" if isinstance(error, TimeoutError) else "it has no end"
        raise PluginFaultError(f"The schema of {call.name} cannot be checked: {why}. Mend it.") from None
    raise RefusalError("schema", f"At {shorten(problem.json_path)}: {shorten(problem.message, 300)}.")


def _with_defaults(value: Any, schema: Any, validator: Any) -> Any:
    """The arguments as a tool would take them: defaults filled in, and null as absent."""
    if not isinstance(value, dict | list):
        return value
    options = shapes(schema, validator.schema)
    fitting = (each for each in options if len(options) > 1 and validator.evolve(schema=each).is_valid(value))
    shape = next(fitting, options[0])
    if isinstance(value, list):
        return [_with_defaults(item, schema_at(shape, n), validator) for n, item in enumerate(value)]
    properties = shape.get("properties", {})
    defaults = {name: shapes(inner, validator.schema)[0].get("default") for name, inner in properties.items()}
    filled = defaults | {name: item for name, item in value.items() if item is not None}
    return {k: _with_defaults(item, schema_at(shape, k), validator) for k, item in filled.items() if item is not None}


def validator_for(schema: Json) -> Any:
    """Raises ValueError, with the reason, for a schema that calls cannot be checked against."""
    return _validator(jsontext.dumps(schema))


@lru_cache(maxsize=512)
def _validator(text: str) -> Any:
    schema = jsontext.loads(text)
    named = jsonschema.validators.validator_for(schema, _DRAFTS[0]) if isinstance(schema.get("$schema"), str) else None
    parts, roots = _survey(schema)
    for part in parts:
        _tidy(part)
    problems = []
    for draft in (named, *_DRAFTS) if named else _DRAFTS:
        errors = (error for root in roots for error in draft(draft.META_SCHEMA).iter_errors(root))
        if not (problem := jsonschema.exceptions.best_match(errors)):
            _require_timeable(parts)
            # An empty registry resolves nothing, so no `$ref` is ever fetched.
            return _with_our_keywords(draft)(schema, registry=Registry())
        problems.append(f"at {shorten(problem.json_path)}, {shorten(problem.message, 200)}")
    raise ValueError(problems[0])


def _survey(schema: Json) -> tuple[list[Json], list[Any]]:
    """Every part that validation can reach; and the schema with each target of a `$ref`."""
    parts: dict[int, Json] = {}
    roots, waiting = [schema], [schema]
    while waiting:
        if not isinstance(part := waiting.pop(), dict) or id(part) in parts:
            continue
        parts[id(part)] = part
        if isinstance(reference := part.get("$ref"), str):
            roots.append(referred_to(reference, schema))
            waiting.append(roots[-1])
        for keyword, inner in part.items():
            if keyword in _HOLD_SCHEMAS_BY_NAME and isinstance(inner, dict):
                waiting += inner.values()
            elif keyword in _HOLD_SCHEMAS:
                waiting += inner if isinstance(inner, list) else [inner]
    return list(parts.values()), roots


def _tidy(part: Json) -> None:
    """Drop from our copy what constrains nothing and is often written wrongly."""
    # `$schema` would also switch back to the library's own validator, which has no time limit.
    for keyword in ("$schema", "description", "examples", "title"):
        part.pop(keyword, None)
    if part.get("required") in (True, False, None):
        part.pop("required", None)


def _require_timeable(parts: list[Json]) -> None:
    if all(any(key in part for part in parts) for key in ("patternProperties", "unevaluatedProperties")):
        raise ValueError("patternProperties cannot be given a time limit beside unevaluatedProperties")
    try:
        for part in parts:
            for pattern in (part.get("pattern", ""), *part.get("patternProperties", ())):
                compiled(pattern)
    except (regex.error, TypeError) as error:
        raise ValueError(f"a pattern is not a regular expression ({error})") from None


def _finds(pattern: str, text: str) -> bool:
    return bool(compiled(pattern).search(text, timeout=PATTERN_TIMEOUT_S))


@cache
def _with_our_keywords(draft: Any) -> Any:
    """The library divides in binary, reads patterns in Python's dialect, and gives them no time limit."""

    def multiple_of(validator: Any, step: float, instance: Any, schema: Json) -> Iterator[Any]:
        if validator.is_type(instance, "number") and Fraction(str(instance)) % Fraction(str(step)):
            yield jsonschema.ValidationError(f"{instance!r} is not a multiple of {step}")

    def pattern(validator: Any, wanted: str, instance: Any, schema: Json) -> Iterator[Any]:
        if isinstance(instance, str) and not _finds(wanted, instance):
            yield jsonschema.ValidationError(f"{shorten(instance)!r} does not match {wanted!r}")

    def pattern_properties(validator: Any, patterns: Json, instance: Any, schema: Json) -> Iterator[Any]:
        for wanted, inner in patterns.items() if isinstance(instance, dict) else ():
            for key in (key for key in instance if _finds(wanted, key)):
                yield from validator.descend(instance[key], inner, path=key)

    def additional_properties(validator: Any, allowed: Any, instance: Any, schema: Json) -> Iterator[Any]:
        patterns = schema.get("patternProperties", ()) if isinstance(instance, dict) else ()
        covered = {key: True for wanted in patterns for key in instance if _finds(wanted, key)}
        known = {"properties": schema.get("properties", {}) | covered}
        yield from draft.VALIDATORS["additionalProperties"](validator, allowed, instance, known)

    keywords = {
        "multipleOf": multiple_of,
        "pattern": pattern,
        "patternProperties": pattern_properties,
        "additionalProperties": additional_properties,
    }
    return jsonschema.validators.extend(draft, keywords)  # type: ignore[no-untyped-call]
