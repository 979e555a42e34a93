"""Checks the arguments of a call against a user's own JSON Schema."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import jsonschema
import regex
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from tooltalk_sim import jsontext
from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.calls import Call, PluginFaultError, RefusalError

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
        problem = jsonschema.exceptions.best_match(validator_for(schema).iter_errors(call.arguments))
    except (TimeoutError, RecursionError, OverflowError, Unresolvable) as error:
        why = f"a pattern took over {PATTERN_TIMEOUT_S} s" if isinstance(error, TimeoutError) else "it has no end"
        raise PluginFaultError(f"The schema of {call.name} cannot be checked: {why}. Mend it.") from None
    if problem:
        raise RefusalError("schema", f"At {shorten(problem.json_path)}: {shorten(problem.message, 300)}.")
    return dict(with_defaults(call.arguments, schema))


def with_defaults(value: Any, schema: Any) -> Any:
    """The arguments as a tool would take them: defaults filled in, and null as absent."""
    schema = schema if isinstance(schema, dict) else {}
    if isinstance(value, list):
        return [with_defaults(item, schema.get("items")) for item in value]
    if not isinstance(value, dict):
        return value
    properties = schema.get("properties", {})
    defaults = {name: inner.get("default") for name, inner in properties.items() if isinstance(inner, dict)}
    filled = defaults | {name: item for name, item in value.items() if item is not None}
    return {name: with_defaults(item, properties.get(name)) for name, item in filled.items() if item is not None}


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
            return _with_timed_patterns(draft)(schema, registry=Registry())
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
            try:
                resolver = Registry[Any]().resolver_with_root(DRAFT202012.create_resource(schema))
                roots.append(resolver.lookup(reference).contents)
            except (Unresolvable, AttributeError, TypeError, ValueError):
                raise ValueError(f"the $ref '{shorten(reference)}' is not in the schema, and none is fetched") from None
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
                regex.compile(pattern)
    except (regex.error, TypeError) as error:
        raise ValueError(f"a pattern is not a regular expression ({error})") from None


def _finds(pattern: str, text: str) -> bool:
    return bool(regex.search(pattern, text, timeout=PATTERN_TIMEOUT_S))


@cache
def _with_timed_patterns(draft: Any) -> Any:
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
        "pattern": pattern,
        "patternProperties": pattern_properties,
        "additionalProperties": additional_properties,
    }
    return jsonschema.validators.extend(draft, keywords)  # type: ignore[no-untyped-call]
