"""Tells from a logged tool result whether the call failed."""

import re
import warnings
from ast import literal_eval
from contextlib import suppress
from typing import Any

from tooltalk_sim.jsontext import Json, as_object, as_text, dumps, loads
from tooltalk_sim.traces.tool_kinds import verb_in_name
from tooltalk_sim.world.calls import Outcome

_ERROR_KEYS = ("error", "errors", "exception", "is_error", "iserror")
_SUCCESS_KEYS = ("ok", "success")
_STATUS_KEYS = ("status", "status_code", "statuscode")
_TELLING_KEY = re.compile(f"'({'|'.join(_ERROR_KEYS + _SUCCESS_KEYS + _STATUS_KEYS)})':", re.IGNORECASE)
# Not "failed", which is as often the status of a payment or a job that was looked up.
_BAD_STATUS = re.compile(r"error|failure|[45]\d\d", re.IGNORECASE)
_NOT_DONE = ("failed", "fail", "declined", "denied")
_IRREGULAR = {"pay": "paid", "send": "sent"}
_OF_AN_ERROR = re.compile(
    "status|error|message|msg|reason|detail|description|code|type|title|hint|suggest|retry|request|trace|time|url|path"
)
_ERROR_TEXT = re.compile(
    r"\W*(?:tool )?(?:[\w.]{0,80}(?:error|exception)\b(?:[^:.\n]{0,60}:|\W*$)|traceback \(|failed\b|an error occurred)",
    re.IGNORECASE,
)
# "Failed deliveries: 3" and "Error rate: 2%" report on other things. "Failed with status: 500" does not.
_TALLY = re.compile(
    r"\W*(?:failed|error) (?!(?:to|with|on|at|in)\b)(?:[a-z]+ ){0,3}(?!code|status|number)[a-z]+\W{0,2}:\W{0,3}"
    r"[0-9][0-9.,]*%?[ *]*(?:$|[\n,;(]|of\b)",
    re.IGNORECASE,
)


def failure_in(result: Any) -> str | None:
    """What went wrong, if anything did."""
    if isinstance(result, str):
        return result if _ERROR_TEXT.match(result) and not _TALLY.match(result) else None
    fields = {key.casefold(): value for key, value in result.items()} if isinstance(result, dict) else {}
    if not _reports_failure(fields):
        return None
    error = fields.get("error")
    return error if error and isinstance(error, str) else dumps(result)


def failure_in_literal(result: Any) -> str | None:
    """The same, for a result that was logged as Python prints a dict."""
    may_fail = isinstance(result, str) and result.startswith("{'") and _TELLING_KEY.search(result)
    return failure_in(value) if may_fail and isinstance(value := python_literal(result), dict) else None


def read_by_kind(call: Outcome, *, is_action: bool) -> Outcome:
    """The status that says that an action failed would, from a look-up, only describe a record."""
    result = call.result
    found = python_literal(result) if isinstance(result, str) and result.startswith("{'") else result
    fields = {key.casefold(): value for key, value in as_object(found).items()}
    status = as_text(fields.get("status")).casefold()
    was_asked_for = status in (as_text(value).casefold() for value in as_object(call.arguments).values())
    if call.ok and is_action and (_denies_its_verb(call, fields) or (status in _NOT_DONE and not was_asked_for)):
        return call.replace(ok=False, error=dumps(found))
    if not (call.ok or is_action or call.failed_at) and status and _is_a_record(fields, call.arguments):
        return call.replace(ok=True, error=None)
    return call


def _denies_its_verb(call: Outcome, fields: Json) -> bool:
    """As `{"cancelled": false}` does for `cancel_order`, where nothing else is said to be true."""
    if not (verb := verb_in_name(call.name)) or any(value is True for value in fields.values()):
        return False
    forms = (f"{verb}d", f"{verb}ed", f"{verb}{verb[-1]}ed", _IRREGULAR.get(verb))
    return any(fields.get(form) is False for form in forms if form and form not in as_object(call.arguments))


def _is_a_record(fields: Json, arguments: Any) -> bool:
    """Of something that went wrong, such as a job. It has more to say than an error and the question."""
    others = [key for key in fields if not _OF_AN_ERROR.search(key) and key not in as_object(arguments)]
    return len(others) > 1 and not _reports_failure({key: value for key, value in fields.items() if key != "error"})


def python_literal(text: str) -> Any:
    """The JSON value that Python prints so, or else the text."""
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return loads(dumps(literal_eval(text)))
    return text


def _reports_failure(fields: Json) -> bool:
    is_a_tally = type(fields.get("errors")) in (int, float)
    return (
        any(fields.get(key) for key in _ERROR_KEYS if key != "errors" or not is_a_tally)
        or any(fields.get(key) is False for key in _SUCCESS_KEYS)
        or any(_BAD_STATUS.fullmatch(str(fields.get(key))) for key in _STATUS_KEYS)
    )
