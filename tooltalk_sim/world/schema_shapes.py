"""Lists the plain shapes that a JSON Schema allows, with its references and unions opened up."""

from functools import reduce
from itertools import islice, product
from typing import Any

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json, as_object

_MOST_SHAPES = 256
_COMBINING = ("$ref", "allOf", "anyOf", "oneOf")


def shapes(schema: Any, root: Json, entered: tuple[str, ...] = ()) -> list[Json]:
    """One for each way to fit the schema. They describe values, and are not exact enough to validate them."""
    schema = as_object(schema)
    if schema.keys().isdisjoint(_COMBINING):
        return [schema]
    demands = [[{key: value for key, value in schema.items() if key not in _COMBINING}]]
    if isinstance(reference := schema.get("$ref"), str) and reference not in entered:
        demands.append(shapes(referred_to(reference, root), root, (*entered, reference)))
    demands += [shapes(part, root, entered) for part in schema.get("allOf", ())]
    for union in filter(None, map(schema.get, ("anyOf", "oneOf"))):
        demands.append([shape for option in union for shape in shapes(option, root, entered)])
    return [reduce(_both, parts) for parts in islice(product(*demands), _MOST_SHAPES)]


def schema_at(shape: Json, step: str | int) -> Any:
    """The schema of an object's key, or of a list's position."""
    if isinstance(step, str):
        return shape.get("properties", {}).get(step, shape.get("additionalProperties"))
    leading, rest = shape.get("prefixItems", ()), shape.get("items")
    if isinstance(rest, list):
        leading, rest = rest, shape.get("additionalItems")
    return leading[step] if step < len(leading) else rest


def _both(first: Json, second: Json) -> Json:
    merged = second | first
    if "properties" in first and "properties" in second:
        one, other = first["properties"], second["properties"]
        merged["properties"] = one | other | {key: {"allOf": [one[key], other[key]]} for key in one if key in other}
    return merged


def referred_to(reference: str, root: Json) -> Any:
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    try:
        return Registry[Any]().resolver_with_root(DRAFT202012.create_resource(root)).lookup(reference).contents
    except (Unresolvable, AttributeError, TypeError, ValueError):
        raise ValueError(f"the $ref '{shorten(reference)}' is not in the schema, and none is fetched") from None
