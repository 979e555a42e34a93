"""Reads files as people save them, and says where in them a mistake is."""

from __future__ import annotations

import codecs
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import starmap
from json import JSONDecodeError
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from tooltalk_sim import jsontext
from tooltalk_sim.errors import InputError, complaint, shorten, suggest

MAX_FILE_BYTES = 16 * 2**20

Place = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)

ANY_CASE = BeforeValidator(lambda value: value.strip().casefold() if isinstance(value, str) else value)


class Section(BaseModel):
    """Part of a user's file. Its keys may be in any letter case; a key with no value is as good as absent."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [info.alias or name for name, info in cls.model_fields.items()]
        kept: dict[str, Any] = {}
        for key, value in data.items():
            if (folded := key.strip().casefold()) in kept:
                raise ValueError(f"has the key '{folded}' twice. Keep one")
            if folded in known:
                kept[folded] = value
            elif cls.model_config["extra"] == "forbid" or _is_misspelt(folded, known, data):
                raise UnknownKeyError(key, value, known)
        return {key: value for key, value in kept.items() if value is not None}


def _is_misspelt(key: str, known: list[str], data: Mapping[str, Any]) -> bool:
    """Even where other keys are allowed, one that is nearly the name of an absent key is a mistake."""
    absent = set(known) - {other.strip().casefold() for other in data}
    return bool(absent and get_close_matches(key[:100], absent, n=1, cutoff=0.85))


class UnknownKeyError(ValueError):
    def __init__(self, key: str, value: object, known: list[str]) -> None:
        self.key = key
        quoting = " If it is the rest of a text with a comma in it, quote the text." if value is None else ""
        super().__init__(f"unknown key '{shorten(key)}'. {suggest(key, known)}{quoting}")


@dataclass(frozen=True)
class Document:
    """Parsed data that knows where it came from."""

    origin: str
    data: Any
    lines: Mapping[Place, int] = field(default_factory=dict)

    def where(self, place: Place = ()) -> str:
        folded = fold(place)
        for size in range(len(place), 0, -1):
            if line := self.lines.get(folded[:size]):
                return f"{self.origin}, line {line}"
        return self.origin

    def error(self, place: Place, message: str) -> InputError:
        return InputError(f"{self.where(place)}: {message}")

    def parse(self, model: type[M], value: Any, place: Place = ()) -> M:
        try:
            return model.model_validate(value)
        except ValidationError as error:
            problem = error.errors()[0]
        place, cause = (*place, *problem["loc"]), problem.get("ctx", {}).get("error")
        if isinstance(cause, UnknownKeyError):
            raise self.error((*place, cause.key), str(cause))
        if problem["type"] == "extra_forbidden":
            raise self.error(place, str(UnknownKeyError(str(place[-1]), "", list(model.model_fields))))
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
        raise self.error(place, f"{path or 'the content'} {complaint(problem)}.")


def fold(place: Place) -> Place:
    return tuple(part.casefold() if isinstance(part, str) else part for part in place)


def encoding_of(head: bytes) -> str:
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def _unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be read ({error.strerror}). Check the path.")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise _unreadable(path, error) from None
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path}: is over the limit of {MAX_FILE_BYTES >> 20} MB for one file. Split it.")
    try:
        return raw.decode(encoding_of(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: is not UTF-8 text. Save the file as UTF-8.") from None


def read_json(path: Path) -> Document:
    try:
        return Document(str(path), jsontext.loads(read_text(path)))
    except ValueError as error:
        raise InputError(f"{path}: is not valid JSON: {error}. Mend it there.") from None


def read_json_lines(path: Path) -> Iterator[Document]:
    return starmap(json_line, read_lines(path))


def read_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each that is not blank, with its place, without holding the file in memory. One over the limit is cut short."""
    try:
        with path.open("rb") as raw:
            encoding = encoding_of(raw.read(2))
        with path.open(encoding=encoding, errors="surrogateescape") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES + 1), ""), 1):
                if line.strip():
                    yield line, f"{path}, line {number}"
                while line and not line.endswith("\n"):
                    line = file.readline(MAX_FILE_BYTES)
    except OSError as error:
        raise _unreadable(path, error) from None
    except UnicodeError:
        raise InputError(f"{path}: is not UTF-8 text. Save the file as UTF-8.") from None


def json_line(line: str, origin: str) -> Document:
    if len(line) > MAX_FILE_BYTES:
        raise InputError(f"{origin}: is over the limit of {MAX_FILE_BYTES >> 20} MB for a line. Shorten it.")
    try:
        line.encode()
        return Document(origin, jsontext.loads(line.lstrip("\ufeff")))
    except UnicodeError:
        raise InputError(f"{origin}: is not UTF-8 text. Save the file as UTF-8.") from None
    except ValueError as error:
        reason = f"{error.msg} at column {error.colno}" if isinstance(error, JSONDecodeError) else error
        raise InputError(f"{origin}: is not valid JSON ({reason}). Put one whole object on each line.") from None
