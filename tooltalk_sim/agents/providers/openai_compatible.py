"""Holds what Chat Completions and Responses share: OpenAI's headers, sampling fields and refusals."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from tooltalk_sim.agents.providers.error_wording import worded_error
from tooltalk_sim.agents.providers.request_errors import ErrorRule, RequestError
from tooltalk_sim.agents.providers.wire_api import Address, Vendor
from tooltalk_sim.jsontext import Json, as_text
from tooltalk_sim.runs.entries import Exchange
from tooltalk_sim.settings.groups import RequestSettings

OPENAI = Vendor("OpenAI", "https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY", "OPENAI_KEY"))
TOKEN_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
_REFUSALS = (
    ErrorRule(
        "abort",
        "history_refused",
        r"reasoning_content|thought_signature|thinking.{0,40}block",
        "If reasoning is missing, add --reasoning-placeholder ' '; if it is not allowed, drop that flag.",
    ),
    ErrorRule(
        "abort",
        "history_refused",
        r"tool[_ ]call[_ ]id|function_response\.name|roles must alternate",
        "See --history-ids and --tool-result-names.",
    ),
    ErrorRule("abort", "needs_responses_api", r"/v1/responses|responses api", "Add --api responses."),
    ErrorRule("abort", "setting_refused", "encrypted content", """Add --extra-body '{"include": null}'."""),
)


@dataclass(frozen=True)
class OpenAICompatible:
    settings: RequestSettings
    address: Address
    vendor: ClassVar[Vendor] = OPENAI
    end_of_stream: ClassVar[str | None] = "[DONE]"

    def headers(self) -> dict[str, str]:
        headers = {}
        if self.address.api_key:
            headers["authorization"] = f"Bearer {self.address.api_key}"
        if self.address.is_at(OPENAI):
            account = {"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"}
            headers |= {name: os.environ[variable] for name, variable in account.items() if os.getenv(variable)}
        return headers

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
        return worded_error(status, body, headers, self.vendor, _REFUSALS)

    def _sampling(self, max_tokens_key: str) -> Json:
        given = {name: getattr(self.settings, name) for name in ("temperature", "top_p", "seed")}
        given[max_tokens_key] = self.settings.max_tokens
        return {key: value for key, value in given.items() if value is not None}


def served_by(body: Json) -> Exchange:
    return Exchange(model=as_text(body.get("model")) or None, provider=as_text(body.get("provider")) or None)
