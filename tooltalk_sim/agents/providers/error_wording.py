"""Classes an error by its wording as well as its status, since servers agree on neither codes nor shapes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tooltalk_sim.agents.providers.request_errors import ErrorRule, RequestError, http_error, status_rule
from tooltalk_sim.agents.providers.waits import limit_reset_s, retry_after_s, wait_in_text_s
from tooltalk_sim.agents.providers.wire_api import Vendor
from tooltalk_sim.jsontext import as_object, dumps

_LONGEST_READ = 20_000
# These hold what the user or the model wrote. Only their names say anything about the error.
_QUOTING_FIELD = re.compile(r"(^|_)(input|prompt|messages|request|body|content|text|generation)$")
_LIMIT_AND_SIZE = re.compile(r"limit:? ([0-9]{1,12}),.{0,30}?requested:? ~?([0-9]{1,12})", re.IGNORECASE)
_BY_THE_MINUTE = r"per[ _-]?(min|sec)|\b[tr]pm\b|throttl|#token-limit"

_THROTTLED = status_rule(429)._replace(pattern=r"rate[_ -]?limit|throttl|too many (concurrent )?requests")
_TOO_LARGE = status_rule(413)._replace(pattern=r"(request|payload|entity)[_ ](is )?too[_ ]large")
_DAILY_LIMIT = ErrorRule(
    "abort", "daily_limit", r"per[ _-]?day|daily (\w+ )?(limit|quota)", "Resume when the daily limit has been reset."
)
_NO_CREDIT = status_rule(402)._replace(
    pattern=r"insufficient[_ ](user_)?(quota|balance|credit|funds)|exceeded_current_quota|spend_limit_reached"
    r"|billing_(hard_limit|not_active|error)|credit balance is too low"
    r"|(out of|not enough|no more|more) credits|payment required|specified api usage limits"
)
_BAD_KEY = status_rule(401)._replace(
    pattern=r"invalid_api_key|api_key_invalid|authentication_error|(invalid|incorrect|missing|expired) (x-)?api[ -]key"
    r"|api key (is )?(not valid|invalid|expired)|pass a valid api key"
)
_UNKNOWN_MODEL = status_rule(404)._replace(
    pattern=r"model_not_found|deploymentnotfound|(unknown|invalid|no such) model|not a valid model"
    r"|model\b.{0,80}(not found|not exist|decommissioned)"
)
_FILTERED = ErrorRule(
    "error",
    "content_filter",
    r"content[_ ]?(filter|policy|management)|responsibleai|prohibited_content|data_?inspection_?failed"
    r"|content exists risk|invalid_prompt|(inappropriate|sensitive|unsafe)[_ ](content|words)",
)
_MODERATED = _FILTERED._replace(
    pattern=r"moderation|flagged|guardrail|(request|prompt|you) (was |ha(s|ve) been )?blocked|safety[_ ](check|system)"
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
        r"enable-auto-tool-choice|tool-call-parser|--jinja|(not|n't) support (tool|function)(?![_ ]choice)"
        r"|no endpoints found that support tool|(tools?|function)( calling| use)? (is|are) not (supported|enabled)",
        "Turn tool calling on in the server, or use --tool-format prompt.",
    ),
    ErrorRule(
        "error",
        "context_overflow",
        r"context[_ ](length|window|size|limit)|exceed_context|maximum context|(prompt|input) is too long"
        r"|input token count.{0,40}exceeds|exceeded model token limit|maximum model length|range of input length"
        r"|tokens \+ `?max_new_tokens|max_(completion_)?tokens'? (is too large: |must be at least 1, got -)",
    ),
    ErrorRule(
        "error",
        "not_sendable",
        r"\b(image|audio|vision|multimodal).{0,40}(not supported|unsupported)|support (image|audio|vision|multimodal)",
    ),
)
_SETTING_REFUSED = ErrorRule(
    "abort",
    "setting_refused",
    r"(unsupported|unknown|unrecognized)[_ ](request )?(parameter|value|argument|field|name)|extra_forbidden"
    r"|extra inputs are not permitted|\b(temperature|top_?p|max_?(completion_|output_?)?tokens|seed"
    r"|stream_options|reasoning_effort|tool_choice)\b",
    "Drop or change that setting. --extra-body sends a field under another name, and drops one set to null.",
)
# These explain a refusal, and would misread a rate limit or a crash that happened to use their words.
_REFUSALS = (
    ErrorRule("error", "token_limit", "output limit was reached", "A higher --max-tokens would leave room to answer."),
    ErrorRule("error", "schema_refused", r"schema|function\.parameters|function_declarations"),
    _SETTING_REFUSED,
    _UNKNOWN_MODEL,
    _THROTTLED,
    _TOO_LARGE,
)


def worded_error(
    status: int, body: Any, headers: Mapping[str, str], vendor: Vendor, refusals: Sequence[ErrorRule] = ()
) -> RequestError:
    """`refusals` are those that only one API has, or that have a fix of its own."""
    error, text = _innermost(body), "\n".join(_own_words(body))[:_LONGEST_READ]
    wait_s = retry_after_s(headers) or wait_in_text_s(text)
    rule = _rule(_status_meant(status, error, text), text, refusals, told_to_wait=wait_s is not None)
    if rule.kind == "bad_key":
        rule = rule._replace(
            fix=f"Check the key in {vendor.key_variables[0]}, or name its variable with --api-key-env."
        )
    elif rule.kind == "rate_limit":
        wait_s = wait_s or limit_reset_s(headers)
    elif rule.kind in ("server_error", "refused") and (told := headers.get("x-should-retry")):
        rule = rule._replace(handling="retry" if told == "true" else "error")
    return http_error(status, _message(error), wait_s, rule)


def _rule(status: int, text: str, refusals: Sequence[ErrorRule], *, told_to_wait: bool) -> ErrorRule:
    def says(pattern: str) -> bool:
        return bool(re.search(pattern, text, re.IGNORECASE))

    candidates, by_status = list(_CERTAIN), status_rule(status)
    if status == 429:
        sizes = _LIMIT_AND_SIZE.search(text)
        if says(_TOO_LARGE.pattern) or (sizes and int(sizes[2]) > int(sizes[1]) > 0):
            return _TOO_LARGE
        if says(_BY_THE_MINUTE):
            return by_status
        # Gemini asks for a short wait even when its quota for the day is spent.
        candidates += [_DAILY_LIMIT] if not told_to_wait or "PerDay" in text else []
    elif status < 300:
        candidates += [_BAD_KEY, _FILTERED, _MODERATED, _THROTTLED]
    elif status == 403:
        candidates += [_FILTERED, _MODERATED, _THROTTLED]
    elif status == 404:
        candidates.append(_SETTING_REFUSED._replace(pattern=r"no endpoints found that .{0,40}(tool_choice|parameters)"))
    elif status == 500:
        candidates.append(_FILTERED)
    elif by_status.kind == "refused":
        candidates += [_BAD_KEY, _FILTERED, _MODERATED, *refusals, *_REFUSALS]
    return next((rule for rule in candidates if says(rule.pattern)), by_status)


def _own_words(value: Any, name: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from (key,) if _QUOTING_FIELD.search(key) else _own_words(item, key)
    elif isinstance(value, list):
        yield from (line for item in value for line in _own_words(item, name))
    elif value is not None:
        yield f"{name}: {value}" if "retry" in name.lower() else str(value)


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


def _status_meant(status: int, error: Any, text: str) -> int:
    """A stream has sent its 200 before it fails, and a careless server answers 500 to a request that it refuses."""
    if status >= 300 and status not in (500, 502):
        return status
    error = as_object(error)
    for key in ("code", "status", "status_code"):
        if re.fullmatch("[45][0-9][0-9]", str(error.get(key))) and int(error[key]) != status:
            return int(error[key])
    named = f"{error.get('code')} {error.get('type')}"
    if "rate_limit" in named:
        return 429
    is_refusal = "invalid_request" in named or re.search(r"^\d+ validation errors?:|roles must alternate", text, re.M)
    return 400 if is_refusal and status != 502 else status
