"""Decides from a failed request's HTTP status whose fault it is, and so what happens next."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from tooltalk_sim.errors import excerpt

Handling = Literal["bad_call", "retry", "error", "abort"]
"""Score it as the model's failed call, ask again, leave the turn unmeasured, or stop the run."""

_LONGEST_QUOTED = 400


class RequestError(Exception):
    def __init__(self, handling: Handling, kind: str, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.handling, self.kind, self.wait_s = handling, kind, wait_s


class ReportedError(Exception):
    """An error as the endpoint sent it, not yet classed."""

    def __init__(self, body: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> None:
        self.body, self.status, self.headers = body, status, headers or {}


class ErrorRule(NamedTuple):
    handling: Handling
    kind: str
    pattern: str = ""
    """The wording that an API knows this error by."""
    fix: str = ""


_CHECK_MODEL = "Check --model, and that --base-url is the API's root (it usually ends in /v1)."
_BY_STATUS = {
    401: ErrorRule("abort", "bad_key", fix="Check the key, or name its variable with --api-key-env."),
    402: ErrorRule("abort", "no_credit", fix="Add credit to the account."),
    403: ErrorRule("abort", "forbidden", fix="Check that the key may use this model."),
    404: ErrorRule("abort", "unknown_model", fix=_CHECK_MODEL),
    405: ErrorRule("abort", "unknown_model", fix=_CHECK_MODEL),
    407: ErrorRule("abort", "proxy", fix="Check the proxy's credentials."),
    413: ErrorRule("error", "request_too_large", fix="Shorten the request, or raise the limit."),
    429: ErrorRule("retry", "rate_limit"),
    501: ErrorRule("abort", "not_implemented", fix="Check --base-url and --api."),
}


def status_rule(status: int) -> ErrorRule:
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    if status < 300 or status >= 500 or status in (408, 409, 425, 498, 499):
        return ErrorRule("retry", "server_error")
    if status < 400:
        return ErrorRule("abort", "redirect", fix="Give --base-url the address that it redirects to.")
    return ErrorRule("error", "refused")


def http_error(status: int, said: str, wait_s: float | None = None, rule: ErrorRule | None = None) -> RequestError:
    """The error for a response with this message. Without a rule, the status decides."""
    rule = rule or status_rule(status)
    message = f"HTTP {status}: {excerpt(said, _LONGEST_QUOTED) or 'no message'}"
    return RequestError(rule.handling, rule.kind, f"{message} — {rule.fix}" if rule.fix else message, wait_s)
