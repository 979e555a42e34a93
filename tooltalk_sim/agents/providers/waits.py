"""Reads how long an endpoint asks us to wait, from its headers or from its error."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_NUMBER = r"[0-9]{1,13}(?:\.[0-9]+)?"
_AMOUNT = rf"({_NUMBER}) ?(ms|milliseconds?|h|hours?|hrs?|m|min(?:ute)?s?|s|sec(?:ond)?s?|days?)(?![a-z])"
_SECONDS_IN = {"ms": 0.001, "mil": 0.001, "h": 3600, "m": 60, "s": 1, "d": 86_400}
_IN_WORDS = re.compile(
    rf"(?:retry|again|wait|reset|available|cool[ -]?down)[^0-9.;]{{0,30}}((?:{_AMOUNT}(?:,? (?:and )?)?)+)", re.I
)
_IN_A_FIELD = re.compile(rf"retry[_-]?(?:after|delay|in)[_-]?(ms)?[a-z]*\W{{1,5}}({_NUMBER})", re.IGNORECASE)
_RESET = re.compile("rate-?limit.*reset")
_LARGEST_DELAY = 10**9  # Anything larger is a time since the epoch.
_LONGEST_RESET_S = 60


def retry_after_s(headers: Mapping[str, str]) -> float | None:
    for name in ("retry-after-ms", "x-ms-retry-after-ms"):
        if re.fullmatch(_NUMBER, headers.get(name, "")):
            return float(headers[name]) / 1000
    return _seconds_until(headers.get("retry-after", ""), headers)


def wait_in_text_s(text: str) -> float | None:
    if told := _IN_WORDS.search(text):
        return _duration_s(told[1])
    if told := _IN_A_FIELD.search(text):
        return float(told[2]) / (1000 if told[1] else 1)
    return None


def limit_reset_s(headers: Mapping[str, str]) -> float | None:
    """When the spent rate limits start afresh. A limit refills bit by bit, so a long time is cut short."""
    waits = [
        _seconds_until(value, headers) or 0
        for name, value in headers.items()
        if _RESET.search(name.lower()) and headers.get(name.lower().replace("reset", "remaining"), "0") == "0"
    ]
    return min(max(waits), _LONGEST_RESET_S) if any(waits) else None


def _seconds_until(told: str, headers: Mapping[str, str]) -> float | None:
    """From a delay, with or without units, or from a time, which is by the server's clock."""
    if re.fullmatch(f"(?:{_AMOUNT} ?)+", told):
        return _duration_s(told)
    if not re.fullmatch(_NUMBER, told):
        moment = _moment(told)
    elif (moment := float(told)) < _LARGEST_DELAY:
        return moment
    elif moment > 1000 * _LARGEST_DELAY:
        moment /= 1000
    return None if moment is None else max(0.0, moment - (_moment(headers.get("date", "")) or time.time()))


def _moment(text: str) -> float | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            moment = parse(text)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None


def _duration_s(text: str) -> float:
    amounts = re.findall(_AMOUNT, text.lower())
    return sum(float(number) * _SECONDS_IN.get(unit[:3], _SECONDS_IN[unit[0]]) for number, unit in amounts)
