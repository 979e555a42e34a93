"""Reads users' files within size limits, validates them, and names the line of each mistake."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from io import BufferedReader, TextIOWrapper
from itertools import chain, islice
from json import JSONDecodeError, detect_encoding
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from tooltalk_sim import jsontext
from tooltalk_sim.errors import InputError, complaint, shorten, suggest

MAX_FILE_BYTES = 16 * 2**20

Place = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)

IN_A_FILE = object()
"""The context of validation for what a person typed, which may be spelt more freely than a model's call."""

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
                raise UnknownKeyError(key, known)
        return {key: value for key, value in kept.items() if value is not None}


class OpenSection(Section):
    """Part of a file that another program wrote. Keys that we do not read are passed over."""

    model_config = ConfigDict(extra="ignore")


def _is_misspelt(key: str, known: list[str], data: Mapping[str, Any]) -> bool:
    """Even where other keys are allowed, one that is nearly the name of an absent key is a mistake."""
    absent = set(known) - {other.strip().casefold() for other in data}
    return bool(absent and get_close_matches(key[:100], absent, n=1, cutoff=0.85))


class UnknownKeyError(ValueError):
    def __init__(self, key: str, known: list[str]) -> None:
        self.key = key
        super().__init__(f"unknown key '{shorten(key)}'. {suggest(key, known)}")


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
            return model.model_validate(value, context=IN_A_FILE)
        except ValidationError as error:
            problem = error.errors()[0]
        place, cause = (*place, *problem["loc"]), problem.get("ctx", {}).get("error")
        if isinstance(cause, UnknownKeyError):
            raise self.error((*place, cause.key), str(cause))
        if problem["type"] == "extra_forbidden":
            raise self.error(place, str(UnknownKeyError(str(place[-1]), list(model.model_fields))))
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
        raise self.error(place, f"{path or 'the content'} {complaint(problem)}.")


def fold(place: Place) -> Place:
    return tuple(part.casefold() if isinstance(part, str) else part for part in place)


@contextmanager
def _reading(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: is not UTF-8 text. Save the file as UTF-8.") from None


def read_text(path: Path) -> str:
    with _reading(path) as file:
        if len(raw := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            raise InputError(f"{path}: is over the limit of {MAX_FILE_BYTES >> 20} MB for one file. Split it.")
        return raw.decode(detect_encoding(raw))


def read_json(path: Path, *, unique_keys: bool = False) -> Document:
    try:
        return Document(str(path), jsontext.loads(read_text(path), unique_keys=unique_keys))
    except jsontext.RepeatedKeyError as error:
        raise InputError(f"{path}: {error}.") from None
    except ValueError as error:
        raise InputError(f"{path}: is not valid JSON: {error}. Mend it there.") from None


def read_json_lines(path: Path) -> Iterator[Document]:
    """Each line's object or, if the file is one JSON list, each item."""
    lines = read_lines(path)
    head = list(islice(lines, 2))
    # A list that ends on the first of several lines is a bad line, and is refused as one.
    if head and (first := head[0][0].strip()).startswith("[") and not (first.endswith("]") and head[1:]):
        for number, item in enumerate(read_json(path, unique_keys=True).data, 1):
            yield Document(f"{path}, item {number}", item)
    else:
        yield from (json_line(line, origin, unique_keys=True) for line, origin in chain(head, lines))


def read_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Stream the lines that are not blank, each with its place. One over the limit is cut short.

    An undecodable byte becomes an escape that JSON refuses, so a character that a crash tore spoils only its own line.
    """
    # Three bytes hold a byte order mark. With more, a log that rotation left starting with zeros would pass for UTF-32.
    with _reading(path) as raw, TextIOWrapper(raw, detect_encoding(raw.peek()[:3]), "backslashreplace") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_FILE_BYTES + 1), ""), 1):
            if line.strip():
                yield line, f"{path}, line {number}"
            while line and not line.endswith("\n"):
                line = file.readline(MAX_FILE_BYTES)


def json_line(line: str, origin: str, *, unique_keys: bool = False) -> Document:
    if len(line) > MAX_FILE_BYTES:
        raise InputError(f"{origin}: is over the limit of {MAX_FILE_BYTES >> 20} MB for a line. Shorten it.")
    try:
        # As bytes, each line may have a byte order mark.
        return Document(origin, jsontext.loads(line.encode(), unique_keys=unique_keys))
    except jsontext.RepeatedKeyError as error:
        raise InputError(f"{origin}: {error}.") from None
    except ValueError as error:
        reason = f"{error.msg} at column {error.colno}" if isinstance(error, JSONDecodeError) else error
        fix = "Put one whole object on each line, and save the file as UTF-8."
        raise InputError(f"{origin}: is not valid JSON ({reason}). {fix}") from None
