"""Decides from a failed request's HTTP status whose fault it is, and so what happens next."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal, NamedTuple

from tooltalk_sim.errors import shorten

Handling = Literal["bad_call", "retry", "error", "abort"]
"""Score it as the model's failed call, ask again, leave the turn unmeasured, or stop the run."""

NUMBER = r"[0-9]{1,9}(?:\.[0-9]+)?"
_LONGEST_QUOTED = 400


class RequestError(Exception):
    def __init__(self, handling: Handling, kind: str, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.handling, self.kind, self.wait_s = handling, kind, wait_s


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
    message = f"HTTP {status}: {shorten(' '.join(said.split()), _LONGEST_QUOTED) or 'no message'}"
    return RequestError(rule.handling, rule.kind, f"{message} — {rule.fix}" if rule.fix else message, wait_s)


def retry_after_s(headers: Mapping[str, str]) -> float | None:
    if re.fullmatch(NUMBER, milliseconds := headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(NUMBER, after := headers.get("retry-after", "")):
        return float(after)
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(after).timestamp() - time.time())
    return None
