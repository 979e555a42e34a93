"""Holds what Chat Completions and Responses share: OpenAI's headers, and the errors of servers that imitate it.

Those servers agree on neither status codes nor error shapes, so an error's wording is read too.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urlsplit

from tooltalk_sim.agents.providers.request_errors import (
    NUMBER,
    ErrorRule,
    RequestError,
    http_error,
    retry_after_s,
    status_rule,
)
from tooltalk_sim.agents.providers.wire_api import Address, Vendor
from tooltalk_sim.jsontext import Json, as_text, dumps
from tooltalk_sim.runs.entries import Exchange
from tooltalk_sim.settings.groups import RequestSettings

OPENAI = Vendor("OpenAI", "https://api.openai.com/v1", "OPENAI_BASE_URL", ("OPENAI_API_KEY", "OPENAI_KEY"))
TOKEN_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
_LONGEST_READ = 20_000
_WAIT = re.compile(rf'(?:"retryDelay": "|try again in |retry in )(?:([0-9]{{1,5}})m(?!s))?({NUMBER})(ms|s)', re.I)

_NO_CREDIT = status_rule(402)._replace(
    pattern=r"insufficient[_ ](user_)?(quota|balance|credit|funds)|exceeded_current_quota"
    r"|billing_(hard_limit|not_active)|credit balance is too low"
    r"|(out of|not enough|no more|more) credits|payment required|specified api usage limits"
)
_BAD_KEY = ErrorRule(
    "abort",
    "bad_key",
    r"invalid_api_key|api_key_invalid|authentication_error|(invalid|incorrect|missing|expired) (x-)?api[ -]key"
    r"|api key (is )?(not valid|invalid|expired)|pass a valid api key",
    "Check the key in OPENAI_API_KEY, or name its variable with --api-key-env.",
)
_UNKNOWN_MODEL = status_rule(404)._replace(
    pattern=r"model_not_found|deploymentnotfound|(unknown|invalid|no such) model|not a valid model"
    r"|model\b.{0,80}(not found|not exist|decommissioned)"
)
_FILTERED = ErrorRule(
    "error",
    "content_filter",
    r"content[_ ]?(filter|policy|management)|moderation|responsibleai|flagged|prohibited_content"
    r"|data_?inspection_?failed|content exists risk|invalid_prompt|guardrail",
)

# These hold under any status.
_CERTAIN = (
    ErrorRule(
        "bad_call",
        "bad_call",
        r"tool_use_failed|failed_generation|output_parse_failed|malformed_function_call"
        r"|(error parsing|failed to parse) (the )?tool[ _]call|tool call validation failed"
        r"|model (produced|generated) (an )?invalid|does not match the expected .{0,30}format"
        r"|failed to parse input at pos|xml syntax error|unexpected tokens remaining in message header",
    ),
    _NO_CREDIT,
    ErrorRule(
        "abort",
        "tools_disabled",
        r"enable-auto-tool-choice|tool-call-parser|--jinja|(not|n't) support (tool|function)"
        r"|no endpoints found that support tool|(tools?|function)( calling| use)? (is|are) not (supported|enabled)",
        "Turn tool calling on in the server, or use --tool-format prompt.",
    ),
    ErrorRule(
        "error",
        "context_overflow",
        r"context[_ ](length|window|size)|exceed_context|maximum context|(prompt|input) is too long"
        r"|input token count.{0,40}exceeds|exceeded model token limit|maximum model length",
    ),
)
# These explain a refusal, and would misread a rate limit or a crash that happened to use their words.
_REFUSALS = (
    _BAD_KEY,
    _FILTERED,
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
    ErrorRule("error", "token_limit", "output limit was reached", "A higher --max-tokens would leave room to answer."),
    ErrorRule("error", "schema_refused", r"schema|function\.parameters|function_declarations"),
    ErrorRule(
        "abort",
        "setting_refused",
        r"(unsupported|unknown|unrecognized)[_ ](request )?(parameter|value|argument|field|name)|extra_forbidden"
        r"|extra inputs are not permitted|temperature|top_p|max_(completion_|output_)?tokens|\bseed\b"
        r"|stream_options|reasoning_effort|tool_choice",
        "Drop or change that setting. --extra-body sends a field under another name, and drops one set to null.",
    ),
    _UNKNOWN_MODEL,
)
_DAILY_LIMIT = ErrorRule("abort", "daily_limit", r"per[ _-]?day", "Resume when the daily limit has been reset.")


@dataclass(frozen=True)
class OpenAICompatible:
    settings: RequestSettings
    address: Address
    vendor: ClassVar[Vendor] = OPENAI
    end_of_stream: ClassVar[str | None] = "[DONE]"

    def headers(self) -> dict[str, str]:
        headers = {}
        if self.address.api_key and not urlsplit(self.address.base_url).username:
            headers["authorization"] = f"Bearer {self.address.api_key}"
        if self.address.is_at(OPENAI):
            account = {"openai-organization": "OPENAI_ORG_ID", "openai-project": "OPENAI_PROJECT_ID"}
            headers |= {name: os.environ[variable] for name, variable in account.items() if os.getenv(variable)}
        return headers

    def error(self, status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
        error, wait_s = _innermost(body), retry_after_s(headers)
        text = (body if isinstance(body, str) else dumps(body))[:_LONGEST_READ]
        if wait_s is None and (told := _WAIT.search(text)):
            wait_s = 60 * int(told[1] or 0) + float(told[2]) / (1000 if told[3] == "ms" else 1)
        meant = (_status_in(error) or status) if status < 300 else status
        return http_error(status, _message(error), wait_s, _rule(meant, text, told_to_wait=wait_s is not None))

    def _sampling(self, max_tokens_key: str) -> Json:
        given = {name: getattr(self.settings, name) for name in ("temperature", "top_p", "seed")}
        given[max_tokens_key] = self.settings.max_tokens
        return {key: value for key, value in given.items() if value is not None}


def served_by(body: Json) -> Exchange:
    return Exchange(model=as_text(body.get("model")) or None, provider=as_text(body.get("provider")) or None)


def _rule(status: int, text: str, *, told_to_wait: bool) -> ErrorRule:
    candidates, by_status = list(_CERTAIN), _BAD_KEY if status == 401 else status_rule(status)
    if status == 429 and not (told_to_wait and re.search("per[ _-]?minute", text, re.IGNORECASE)):
        candidates.append(_DAILY_LIMIT)
    elif status < 300:
        candidates += [_BAD_KEY, _FILTERED]
    elif status == 403:
        candidates.append(_FILTERED)
    elif by_status.kind == "refused":
        candidates += _REFUSALS
    return next((rule for rule in candidates if re.search(rule.pattern, text, re.IGNORECASE)), by_status)


def _innermost(body: Any) -> Any:
    if isinstance(body, list) and body:
        return _innermost(body[0])
    if isinstance(body, dict) and isinstance(body.get("error"), dict):
        return _innermost(body["error"])
    return body


def _message(error: Any) -> str:
    if isinstance(error, dict):
        # A gateway's own message says only that its provider failed.
        if isinstance(about := error.get("metadata"), dict) and about.get("raw"):
            return f"{_message(error | {'metadata': None})}: {_message(about['raw'])}"
        error = error.get("message") or error.get("error") or error.get("detail") or error
    return (error if isinstance(error, str) else dumps(error))[:_LONGEST_READ]


def _status_in(error: Any) -> int | None:
    if not isinstance(error, dict):
        return None
    for key in ("code", "status", "status_code"):
        if re.fullmatch("[45][0-9][0-9]", str(error.get(key))):
            return int(error[key])
    named = f"{error.get('code')} {error.get('type')}"
    return 429 if "rate_limit" in named else 400 if "invalid_request" in named else None
