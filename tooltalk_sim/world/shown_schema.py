"""Makes the schema that a model is shown of the one that pydantic writes."""

from typing import Any

from tooltalk_sim.jsontext import Json, as_object

_SAY_NOTHING_OF_VALUES = ("$defs", "title", "discriminator", "writeOnly")
_NULL = {"type": "null"}


def inlined(schema: Any, definitions: Json, *, optional: bool = False) -> Any:
    """Every constraint, with no `$ref`, which some vendors refuse. An optional argument is simply not required."""
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        rest = {key: value for key, value in schema.items() if key != "$ref"}
        return inlined(definitions[schema["$ref"].rpartition("/")[2]] | rest, definitions, optional=optional)
    if "anyOf" in schema:
        options = [option for option in schema["anyOf"] if not (optional and option == _NULL)]
        if [option.get("type") for option in options[:2]] == ["number", "string"] and "pattern" in options[1]:
            del options[1]  # A Decimal, whose spelling as text is of no use to a model.
        rest = {key: value for key, value in schema.items() if key != "anyOf"}
        if len(options) == 1:
            return inlined(options[0] | rest, definitions)
        schema = rest | {"anyOf": options}
    kept = {key: schema[key] for key in ("type", "description", "enum") if key in schema}
    kept |= {"array": {"items": {}}, "object": {"properties": {}}}.get(str(schema.get("type")), {})
    for key, value in schema.items():
        if key == "const":
            kept["enum"] = [value]
        elif key == "properties":
            required = schema.get("required", ())
            kept[key] = {name: inlined(v, definitions, optional=name not in required) for name, v in value.items()}
        elif key == "patternProperties":
            kept[key] = {pattern: inlined(inner, definitions) for pattern, inner in value.items()}
        elif key in ("anyOf", "oneOf", "allOf", "prefixItems"):
            kept[key] = [inlined(option, definitions) for option in value]
        elif key in ("items", "propertyNames", "additionalProperties", "contentSchema"):
            kept |= {} if value is False else {key: inlined(value, definitions)}
        elif key not in _SAY_NOTHING_OF_VALUES and value is not None:
            kept[key] = value
    return kept


def outline(schema: Any) -> Json:
    """Names, types, descriptions and choices: all that release 0.1 showed, and so all that its runs are known by."""
    schema = as_object(schema)
    options = [option for option in schema.get("anyOf", ()) if option != _NULL]
    if len(options) == 1 or [as_object(option).get("type") for option in options] == ["number", "string"]:
        schema = as_object(options[0]) | schema
    kept = {key: schema[key] for key in ("type", "description", "enum", "required") if key in schema}
    if schema.get("type") == "array":
        kept["items"] = outline(schema.get("items"))
    if schema.get("type") == "object":
        kept["properties"] = {name: outline(inner) for name, inner in schema.get("properties", {}).items()}
    return kept
