"""The types of settings. Each takes a value as a user gave it, and raises ValueError if it does not fit."""

import json
import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from tooltalk_sim import jsontext

Number = TypeVar("Number", int, float)


def switch(given: object) -> bool:
    if not isinstance(given, bool):
        raise ValueError("it must be true or false, with no quotes")
    return given


def number(kind: type[Number], least: float = -math.inf, most: float = math.inf) -> Callable[[str], Number]:
    def read(text: str) -> Number:
        with suppress(ValueError):
            if least <= (value := kind(text)) <= most and value != math.inf:
                return value
        bounds = f" from {least:g} to {most:,}" if most < math.inf else f" of at least {least:g}" * (least > -math.inf)
        raise ValueError(f"'{text}' is not a {'whole ' * (kind is int)}number{bounds}")

    return read


def path(given: str | Path) -> Path:
    if not str(given).strip():
        raise ValueError("the path is empty")
    try:
        return Path(given).expanduser()
    except RuntimeError:
        raise ValueError(f"the home folder in {given} is not known") from None


def output_path(file: Path) -> Path:
    """Checked now, so that a run is not paid for first."""
    nearest = next(place for place in (file, *file.absolute().parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest != file and not nearest.is_dir()):
        raise ValueError(f"{file} cannot be written")
    return file


def timestamp(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("write a time like '2026-03-10 09:00:00'") from None
    return with_room(moment.replace(microsecond=0, tzinfo=None))


def with_room(now: datetime) -> datetime:
    """A clock needs a past and a future, to read "tomorrow" by."""
    if not 100 <= now.year <= 9900:
        raise ValueError("must be in a year from 100 to 9900")
    return now


def json_object(given: Any) -> jsontext.Json:
    try:
        value = jsontext.loads(given if isinstance(given, str) else json.dumps(given, default=str), unique_keys=True)
    except jsontext.RepeatedKeyError:
        raise
    except ValueError:
        value = None
    if isinstance(value, dict):
        return value
    raise ValueError("""give a JSON object, such as '{"reasoning_effort": "low"}'""")


def header(text: str) -> tuple[str, str]:
    if found := re.fullmatch(r"\s*([\w-]+)\s*[:=]\s*([ -~]*?)\s*", text, re.ASCII):
        return found[1], found[2]
    raise ValueError("write a header as 'Name: value', in ASCII")


def prices(given: Any) -> dict[str, float | None]:
    parts = given if isinstance(given, list | tuple) else str(given).split(",")
    if len(amounts := [number(float, 0)(str(part)) for part in parts]) not in (2, 3):
        raise ValueError("give INPUT,OUTPUT or INPUT,OUTPUT,CACHED, such as 2.5,10")
    return dict(zip(("input", "output", "cached"), (*amounts, None), strict=False))


def threshold(text: str) -> tuple[str, float]:
    found = re.fullmatch(r"\s*([\w-]+)\s*=\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", text)
    is_cost = found and found[1].casefold().endswith("cost") and not found[3]
    if not found or ((value := float(found[2]) / (100 if found[3] else 1)) > 1 and not is_cost):
        raise ValueError(f"write '{text}' like success_rate=0.8 or success_rate=80%")
    return found[1].casefold().replace("-", "_"), value
