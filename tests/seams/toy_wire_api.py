"""A wire API that shares no route, header, field or error with the built-in ones."""

from dataclasses import dataclass

from tooltalk_sim.agents.providers.request_errors import ErrorRule, http_error
from tooltalk_sim.agents.providers.waits import retry_after_s
from tooltalk_sim.agents.providers.wire_api import Address, Vendor
from tooltalk_sim.runs.entries import Exchange, Reply
from tooltalk_sim.settings.groups import RequestSettings
from tooltalk_sim.world.calls import Call

ASLEEP = ErrorRule("abort", "asleep", fix="Wake the toy.")


@dataclass
class ToyApi:
    settings: RequestSettings
    address: Address
    vendor = Vendor("Toy", "http://localhost:1/v1", "TOY_URL", ("TOY_KEY",))
    end_of_stream = None

    def route(self):
        return f"toys/{self.settings.model}:talk{'?alt=sse' * self.settings.stream}"

    def headers(self):
        return {"x-toy-key": self.address.api_key or ""}

    def body(self, prompt):
        lines = [f"{message['role']}: {message['content']}" for message in prompt.messages]
        return {"lines": lines, "verbs": [tool["function"]["name"] for tool in prompt.tools]}

    def join_stream(self, events, dialects):
        return {key: value for event in events for key, value in event.items()}

    def usage(self, body):
        return Exchange(prompt_tokens=body["heard"], completion_tokens=1, model=body["toy"])

    def read(self, body, dialects):
        calls = tuple(Call(name=name, arguments=arguments, id=name) for name, arguments in body["do"].items())
        return Reply(text=body["say"], calls=calls, finish_reason="tool_calls" if calls else "stop")

    def error(self, status, body, headers):
        return http_error(status, body["oops"], retry_after_s(headers), ASLEEP if body["oops"] == "zzz" else None)
