"""Describes a back end's tools as a model gets them."""

import re
from collections.abc import Iterable

from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, as_object
from tooltalk_sim.world.json_schema import validator_for
from tooltalk_sim.world.spec import ToolSpec

PLUGIN = "backend"


def legal_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_-]+|^(?=[0-9-])", "_", re.sub("[{}]", "", name))[:64]


def specs_of(tools: Iterable[Json]) -> tuple[dict[str, ToolSpec], dict[str, str]]:
    """With the back end's own name for each, which may be one that endpoints refuse."""
    specs, own_names = {}, dict[str, str]()
    for tool in tools:
        name = legal_name(tool["name"])
        if name in own_names:
            raise InputError(f"the tools '{own_names[name]}' and '{tool['name']}' would both be '{name}'. Rename one.")
        parameters = {"type": "object", "properties": {}} | as_object(tool.get("parameters"))
        try:
            validator_for(parameters)
        except ValueError as error:
            raise InputError(f"the schema of {name} cannot be used: {error}. Mend it.") from None
        own_names[name], specs[name] = (
            tool["name"],
            ToolSpec(
                name=name,
                plugin=PLUGIN,
                description=(tool.get("description") or "").strip(),
                parameters=parameters,
                is_action=not tool.get("read_only"),
                needs_session=False,
                needs_role="read" if tool.get("read_only") else "write",
                comparisons={},
            ),
        )
    if not specs:
        raise InputError("the back end has no tools. Check what it names.")
    return specs, own_names
