"""An environment of counters, which is no plugin and has no tables."""

from tooltalk_sim import ToolError
from tooltalk_sim.world.environment import Environment
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.state import Change


def spec(name, description, properties, is_action):
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    rest = {"plugin": "backend", "needs_session": False, "comparisons": {}}
    return ToolSpec(name=name, description=description, parameters=parameters, is_action=is_action, **rest)


class Counters(Environment):
    tools = {
        "add": spec("add", "Add to a counter.", {"name": {"type": "string"}, "amount": {"type": "integer"}}, True),
        "read": spec("read", "Read a counter.", {"name": {"type": "string"}}, False),
    }

    def __init__(self, section, document, settings):
        self.counts = dict.fromkeys(section["counters"], 0)

    def run(self, call, context):
        name = call.arguments["name"]
        if name not in self.counts:
            raise ToolError(f"There is no counter '{name}'.")
        before = {"value": self.counts[name]}
        if call.name == "read":
            return before, ()
        after = {"value": before["value"] + call.arguments["amount"]}
        self.counts = self.counts | {name: after["value"]}
        return after, [Change(table="counters", owner="", key=name, before=before, after=after)]
