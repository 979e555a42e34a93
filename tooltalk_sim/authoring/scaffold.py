"""`new-plugin`: writes a small plugin that works, to be edited into the user's own."""

import keyword
import re
import sys
from pathlib import Path

from tooltalk_sim.errors import InputError, shorten
from tooltalk_sim.runner.export import write_file

_TEMPLATES = Path(__file__).with_name("templates")


def new_plugin(name: str, folder: Path) -> list[Path]:
    module = name.casefold().replace("-", "_")
    if not re.fullmatch("[a-z][a-z0-9_]{0,40}", module) or keyword.iskeyword(module) or module.startswith("test_"):
        raise InputError(f"'{shorten(name)}' cannot name a plugin. Use ASCII letters, digits and _, such as shop.")
    if module in (*sys.stdlib_module_names, "world", "setup", "conftest"):
        raise InputError(f"'{module}' is the name of another module or file. Choose another, such as {module}_tools.")
    files = {folder / t.stem.replace("PLUGIN", module): t for t in sorted(_TEMPLATES.glob("*.txt"))}
    if taken := [path for path in files if path.exists()]:
        raise InputError(f"{taken[0]}: is already there. Choose another --out.")
    return [write_file(path, [t.read_bytes().replace(b"PLUGIN", module.encode())]) for path, t in files.items()]
