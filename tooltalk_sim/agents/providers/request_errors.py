"""Decides whose fault a failed request is, and so what happens next.

Vendors agree on neither status codes nor error shapes, so codes are tried first and wording second.
"""

from __future__ import annotations

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, Literal, NamedTuple

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import dumps

Handling = Literal["bad_call", "retry", "error", "abort"]

_LONGEST_READ = 20_000
_LONGEST_QUOTED = 400


class RequestError(Exception):
    def __init__(self, handling: Handling, kind: str, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.handling, self.kind, self.wait_s = handling, kind, wait_s


class _Rule(NamedTuple):
    handling: Handling
    kind: str
    pattern: str
    fix: str = ""


_NO_CREDIT = _Rule(
    "abort",
    "no_credit",
    r"insufficient[_ ](user_)?(quota|balance|credit|funds)|exceeded_current_quota|billing_(hard_limit|not_active)"
    r"|credit balance is too low|(out of|not enough|no more|more) credits|payment required|specified api usage limits",
    "Add credit to the account.",
)
_BAD_KEY = _Rule(
    "abort",
    "bad_key",
    r"invalid_api_key|api_key_invalid|authentication_error|(invalid|incorrect|missing|expired) (x-)?api[ -]key"
    r"|api key (is )?(not valid|invalid|expired)|pass a valid api key",
    "Check the key in OPENAI_API_KEY, or name its variable with --api-key-env.",
)
_UNKNOWN_MODEL = _Rule(
    "abort",
    "unknown_model",
    r"model_not_found|deploymentnotfound|(unknown|invalid|no such) model|not a valid model"
    r"|model\b.{0,80}(not found|not exist|decommissioned)",
    "Check --model, and that --base-url is the API's root (it usually ends in /v1).",
)
_FILTERED = _Rule(
    "error",
    "content_filter",
    r"content[_ ]?(filter|policy|management)|moderation|responsibleai|flagged|prohibited_content"
    r"|data_?inspection_?failed|content exists risk|invalid_prompt|guardrail",
)

# These hold under any status.
_CERTAIN = (
    _Rule(
        "bad_call",
        "bad_call",
        r"tool_use_failed|failed_generation|output_parse_failed|malformed_function_call"
        r"|(error parsing|failed to parse) (the )?tool[ _]call|tool call validation failed"
        r"|model (produced|generated) (an )?invalid|does not match the expected .{0,30}format"
        r"|failed to parse input at pos|xml syntax error|unexpected tokens remaining in message header",
    ),
    _NO_CREDIT,
    _Rule(
        "abort",
        "tools_disabled",
        r"enable-auto-tool-choice|tool-call-parser|--jinja|(not|n't) support (tool|function)"
        r"|no endpoints found that support tool|(tools?|function)( calling| use)? (is|are) not (supported|enabled)",
        "Turn tool calling on in the server, or use --tool-format prompt.",
    ),
    _Rule(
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
    _Rule(
        "abort",
        "history_refused",
        r"reasoning_content|thought_signature|thinking.{0,40}block",
        "If reasoning is missing, add --reasoning-placeholder ' '; if it is not allowed, drop that flag.",
    ),
    _Rule(
        "abort",
        "history_refused",
        r"tool[_ ]call[_ ]id|function_response\.name|roles must alternate",
        "See --history-ids and --tool-result-names.",
    ),
    _Rule("abort", "needs_responses_api", r"/v1/responses|responses api", "Add --api responses."),
    _Rule("abort", "setting_refused", "encrypted content", """Add --extra-body '{"include": null}'."""),
    _Rule("error", "token_limit", "output limit was reached", "A higher --max-tokens would leave room to answer."),
    _Rule("error", "schema_refused", r"schema|function\.parameters|function_declarations"),
    _Rule(
        "abort",
        "setting_refused",
        r"(unsupported|unknown|unrecognized)[_ ](request )?(parameter|value|argument|field|name)|extra_forbidden"
        r"|extra inputs are not permitted|temperature|top_p|max_(completion_|output_)?tokens|\bseed\b"
        r"|stream_options|reasoning_effort|tool_choice",
        "Drop or change that setting. --extra-body sends a field under another name, and drops one set to null.",
    ),
    _UNKNOWN_MODEL,
)
_BY_STATUS = {
    401: _BAD_KEY,
    402: _NO_CREDIT,
    403: _Rule("abort", "forbidden", "", "Check that the key may use this model."),
    404: _UNKNOWN_MODEL,
    405: _UNKNOWN_MODEL,
    407: _Rule("abort", "proxy", "", "Check the proxy's credentials."),
    501: _Rule("abort", "not_implemented", "", "Check --base-url and --api."),
}
_DAILY_LIMIT = _Rule("abort", "daily_limit", r"per[ _-]?day", "Resume when the daily limit has been reset.")


def classify(status: int, body: Any, headers: Mapping[str, str]) -> RequestError:
    """Class an error status, or an error inside a 200 or a stream."""
    error = _innermost(body)
    text = (body if isinstance(body, str) else dumps(body))[:_LONGEST_READ]
    said = shorten(" ".join(_message(error).split()), _LONGEST_QUOTED)
    code = _status_in(error) if status < 300 else status
    wait_s = _wait(headers, text)
    rule = _rule(code, text, told_to_wait=wait_s is not None)
    message = f"HTTP {status}: {said or 'no message'}"
    return RequestError(rule.handling, rule.kind, f"{message} — {rule.fix}" if rule.fix else message, wait_s)


def _rule(status: int | None, text: str, *, told_to_wait: bool) -> _Rule:
    def first(*rules: _Rule) -> _Rule | None:
        return next((rule for rule in rules if re.search(rule.pattern, text, re.IGNORECASE)), None)

    if rule := first(*_CERTAIN):
        return rule
    if status == 429:
        daily = not (told_to_wait and re.search("per[ _-]?minute", text, re.IGNORECASE)) and first(_DAILY_LIMIT)
        return daily or _Rule("retry", "rate_limit", "")
    if status is None:
        return first(_BAD_KEY, _FILTERED) or _Rule("retry", "server_error", "")
    if status in (408, 409, 425, 498, 499) or (status >= 500 and status not in _BY_STATUS):
        return _Rule("retry", "server_error", "")
    if status < 400:
        return _Rule("abort", "redirect", "", "Give --base-url the address that it redirects to.")
    if status in _BY_STATUS:
        return (first(_FILTERED) if status == 403 else None) or _BY_STATUS[status]
    return first(*_REFUSALS) or _Rule("error", "refused", "")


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


def _wait(headers: Mapping[str, str], text: str) -> float | None:
    number = r"[0-9]{1,9}(?:\.[0-9]+)?"
    if re.fullmatch(number, milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(number, after := headers.get("retry-after", "")):
        return float(after)
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    told = re.search(
        rf'(?:"retryDelay": "|try again in |retry in )(?:([0-9]{{1,5}})m(?!s))?({number})(ms|s)', text, re.IGNORECASE
    )
    if told:
        return 60 * int(told[1] or 0) + float(told[2]) / (1000 if told[3] == "ms" else 1)
    return None
