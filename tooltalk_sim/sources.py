"""Finds the files that a user's code is made of, and tells whether they have changed."""

import ast
import hashlib
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

_LIBRARIES = tuple({str(Path(sysconfig.get_path(kind)).resolve()) for kind in ("stdlib", "purelib", "platlib")})


def is_users(file: Path) -> bool:
    """Not ours, and no library, unless that was installed from a folder or a repository and not from an index."""
    if file.suffix != ".py" or file.is_relative_to(Path(__file__).parent):
        return False
    is_library = str(file).startswith(_LIBRARIES) or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    return not is_library or file in _installed_from_source()


@cache
def _installed_from_source() -> set[Path]:
    from importlib.metadata import Distribution

    marks = (mark for folder in _LIBRARIES for mark in Path(folder).glob("*.dist-info/direct_url.json"))
    return {Path(str(file.locate())) for mark in marks for file in Distribution.at(mark.parent).files or ()}


def imported_by(files: Iterable[Path]) -> set[Path]:
    """These files, and all of the user's that they import, at the top or inside a function. None is run."""
    found, waiting = set[Path](), [file.resolve() for file in files]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += filter(is_users, _imports(file))
    return found


def _imports(file: Path) -> Iterator[Path]:
    with suppress(OSError, SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (path for alias in node.names for path in _files_of(alias.name, None))
            elif isinstance(node, ast.ImportFrom):
                inside = [str(parent) for parent in file.parents[node.level - 1 : node.level]] if node.level else None
                names = (f"{node.module or ''}.{alias.name}".strip(".") for alias in node.names)
                yield from (path for name in names for path in _files_of(name, inside))


def _files_of(name: str, inside: list[str] | None) -> Iterator[Path]:
    """Of a module and of the packages above it."""
    with suppress(ImportError, ValueError, KeyError):
        for part in name.split("."):
            if not (spec := find_spec(part) if inside is None else PathFinder.find_spec(part, inside)):
                return
            if spec.has_location and spec.origin:
                yield Path(spec.origin).resolve()
            inside = list(spec.submodule_search_locations or ())


def loaded_modules(names: Iterable[str]) -> dict[str, Path]:
    """Those of them that are the user's, with their files."""
    files = ((name, getattr(sys.modules.get(name), "__dict__", {}).get("__file__")) for name in names)
    return {name: path for name, file in files if isinstance(file, str) and is_users(path := Path(file).resolve())}


def hashes_of(files: Iterable[Path]) -> dict[str, str]:
    hashes = {}
    for file in sorted(files):
        with suppress(OSError):
            hashes[str(file)] = hashlib.sha256(file.read_bytes()).hexdigest()[:16]
    return hashes


def edited_files(earlier: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """A file that has only moved is not edited, and nothing is known of code that has no earlier hashes."""
    new = [file for file, content in now.items() if earlier and content not in earlier.values()]
    unseen = hashes_of(Path(file) for file, content in earlier.items() if content not in now.values())
    return list(dict.fromkeys([*new, *(file for file, content in unseen.items() if content != earlier[file])]))
