"""Imports a user's Python files, and says where in them something went wrong."""

import hashlib
import os
import sys
import sysconfig
import traceback
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source, find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from tooltalk_sim.errors import InputError
from tooltalk_sim.masking import masked_error
from tooltalk_sim.sources import edited_files, hashes_of, imported_by, loaded_modules

_INSTALLED = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))
_NOT_THE_USERS = (str(Path(__file__).parent), *_INSTALLED, "<")

_loaded: dict[Path, tuple[bytes, ModuleType]] = {}
_hashes: dict[str, str] = {}
"""Of the files that the loaded ones import."""
_folders: list[str] = []


def import_file(path: Path) -> ModuleType:
    """It can import its neighbours. Unless it is part of a package, a file that has changed is imported afresh."""
    file = path.resolve()
    try:
        source = file.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    _forget_edited()
    if file not in _loaded or _loaded[file][0] != source:
        _prefer(root := import_root(file))
        name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        try:
            _loaded[file] = source, _imported(file, source) if root == file.parent else import_module(name)
        except (Exception, SystemExit) as error:
            raise InputError(f"{path}: failed to load: {located(error)}. Mend it.") from error
        _hashes.update(hashes_of(imported_by([file]) - {file}))
    return _loaded[file][1]


def _forget_edited() -> None:
    """Once a helper is edited, whatever imports it is imported afresh, or its old code would run under the new hash."""
    if not (edited := set(map(Path, edited_files(_hashes, {})))):
        return
    for name, file in loaded_modules(list(sys.modules)).items():
        if (str(file) in _hashes or file in _loaded) and edited & imported_by([file]) and name != "__main__":
            del sys.modules[name]
            _loaded.pop(file, None)
    for file in edited:
        del _hashes[str(file)]
        with suppress(OSError):
            Path(cache_from_source(file)).unlink()


def import_root(file: Path) -> Path:
    return next(folder for folder in file.parents if not (folder / "__init__.py").exists())


def code_near(file: Path) -> list[Path]:
    """What a user's file may import of their own: the Python files and the packages beside it."""
    if str(file).startswith(_INSTALLED):
        return []
    root = import_root(file)
    packages = (child for child in root.iterdir() if os.path.isfile(child / "__init__.py"))  # noqa: PTH113
    return sorted([*root.glob("*.py"), *(inner for package in packages for inner in package.rglob("*.py"))])


def _prefer(folder: Path) -> None:
    """After all that is installed, and before the user's other folders, which may have a `_util.py` too."""
    others = [other for other in _folders if other != str(folder)]
    offered = {child.name.removesuffix(".py") for child in folder.iterdir() if child.suffix == ".py" or child.is_dir()}
    for name, module in list(sys.modules.items()):
        if (top := name.partition(".")[0]) in offered:
            origin = getattr(module, "__dict__", {}).get("__file__") or ""
            places = (str(Path(other, top)) + end for other in others for end in (".py", os.sep))
            if origin.startswith(tuple(places)):
                del sys.modules[name]
    if str(folder) in _folders or str(folder) not in sys.path:
        sys.path[:] = [*(entry for entry in sys.path if entry not in _folders), str(folder), *others]
        _folders[:] = [str(folder), *others]


def _imported(file: Path, source: bytes) -> ModuleType:
    name, known = file.stem, sys.modules.get(file.stem)
    if known and file not in _loaded and Path(getattr(known, "__file__", None) or "").resolve() == file:
        return known
    owner = find_spec(name) if name.isidentifier() and not known else None
    if not owner or Path(owner.origin or "").resolve() != file:  # Such as a user's calendar.py.
        name = f"{name.replace('.', '_')}_{hashlib.sha256(bytes(file) + source).hexdigest()[:8]}"
    if (spec := spec_from_file_location(name, file)) is None:
        raise ValueError("it is not a .py file")
    module = sys.modules[name] = module_from_spec(spec)
    try:
        # Compiled here, since cached bytecode goes by a time stamp in whole seconds and can miss a quick edit.
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def located(error: BaseException) -> str:
    """An exception in a few words, with the last line of the user's own code that it passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(_NOT_THE_USERS)]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    detail = masked_error(error)
    return f"{type(error).__name__}{': ' * bool(detail)}{detail}{'' if isinstance(error, SyntaxError) else where}"
