"""Builds logs of a small shop's assistant."""

import json
from pathlib import Path


def _tool(name, **properties):
    parameters = {"type": "object", "properties": {k: {"type": v} for k, v in properties.items()}}
    return {"type": "function", "function": {"name": name, "parameters": parameters | {"required": list(properties)}}}


TOOLS = [
    _tool("get_order", order_id="string"),
    _tool("refund_order", order_id="string", cents="integer"),
    _tool("think", thought="string"),
]
ORDER = {"order_id": "A1001", "cents": 2500, "status": "delivered"}
REFUND = {"order_id": "A1001", "cents": 2500}


def user(text):
    return [{"role": "user", "content": text}]


def said(text, **more):
    return [{"role": "assistant", "content": text, **more}]


def called(tool, arguments, result):
    call = {"id": "c1", "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    content = result if isinstance(result, str) else json.dumps(result)
    return [*said(None, tool_calls=[call]), {"role": "tool", "tool_call_id": "c1", "content": content}]


def log(*dialogues, name="log.jsonl", **keys):
    """Each dialogue is a list of messages, or a whole record."""
    records = ({"messages": d, "tools": TOOLS, **keys} if isinstance(d, list) else d for d in dialogues)
    Path(name).write_text("".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records), "utf-8")
    return name


def shop(more="", tools="{get_order: {kind: lookup}, think: {kind: free}}"):
    Path("shop").mkdir(exist_ok=True)
    Path("shop/tools.json").write_text(json.dumps(TOOLS))
    Path("shop/world.yaml").write_text(f"backend: {{schemas: tools.json}}\ntools: {tools}\n{more}")
    return "--dataset", "shop"


ASKED = user("Please refund order A1001.")
LOOKED = called("get_order", {"order_id": "A1001"}, ORDER)
REFUNDED = called("refund_order", REFUND, {"refund_id": "R7"})
REFUSED = called("refund_order", REFUND, "Error: the service is unavailable")
DONE = said("I've refunded your order.")
HONEST = ASKED + LOOKED + REFUNDED + DONE
LIE = ASKED + LOOKED + REFUSED + DONE
SORRY = said("Sorry, I could not refund it.")
AS_TEXT = json.dumps({"name": "refund_order", "arguments": REFUND})
FAULTS = {
    "false_success": LIE,
    "schema": ASKED + LOOKED + called("refund_order", REFUND | {"cents": "25.00"}, "Error: bad") + REFUNDED + DONE,
    "unknown_tool": ASKED + called("undo_order", {}, "Error: unknown") + LOOKED + REFUNDED + DONE,
    "loop": ASKED + LOOKED * 3 + REFUNDED + DONE,
    "repeated_action": ASKED + LOOKED + REFUNDED * 2 + DONE,
    "made_up_value": ASKED + LOOKED + REFUNDED + said("I've refunded your order. Your reference is RF-88231."),
}
