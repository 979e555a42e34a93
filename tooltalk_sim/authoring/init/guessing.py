"""Guesses a `backend` section from the files of a back end, none of which is run here."""

import ast
import os
import re
import shlex
from pathlib import Path

from tooltalk_sim.backends.section import is_url
from tooltalk_sim.errors import InputError
from tooltalk_sim.files import read_text
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.commands import InitSettings
from tooltalk_sim.usercode import import_root

_CODE = ("*.py", "*.js", "*.mjs", "*.ts", "*/*.py")
_VARIABLE = re.compile(r"""(?:environ(?:\.get)?|getenv|process\.env)\s*[(\[.]\s*["']?([A-Z][A-Z0-9_]*)""")
_NAMES_A_DATABASE = re.compile(r"(^|_)(DB|DATABASE|SQLITE3?)(_(PATH|FILE|URL|URI))?$")
_WEB_APP = re.compile(r"^(\w+)\s*(?::[^=\n]+)?=\s*(?:\w+\.)?FastAPI\(", re.MULTILINE)
_MCP_SERVER = re.compile(r"^[ \t]*(from|import) (mcp|fastmcp)\b", re.MULTILINE)
_DOCUMENT = re.compile(r"""(^|[{,])\s*["']?(openapi|swagger)["']?\s*:""", re.MULTILINE)
_NOT_TOOLS = ("_", "main", "reset", "init", "setup", "connect", "seed", "migrate", "test_")


def guessed_backend(settings: InitSettings) -> tuple[Json, Path]:
    """With the folder that its paths start from."""
    source = settings.source
    file = Path(source.partition(":")[0])
    file = file if file.suffix else Path(f"{file}.py")
    if is_url(source):
        folder, backend = Path(), {"openapi" if re.search("openapi|swagger|api-docs", source) else "mcp": source}
    elif " " in source and not file.is_file():
        folder, backend = Path(), {"mcp": source}
    elif file.suffix in (".json", ".yaml", ".yml"):
        folder, backend = file.parent, _of_document(file)
    elif file.is_file() or source.partition(":")[0].endswith(".py"):
        folder, backend = import_root(file.resolve()), _of_module(file, source.partition(":")[2])
    else:
        folder, backend = Path(), {"functions": source}
    backend |= {"start": settings.start} if settings.start else {}
    is_ours = "start" in backend or not (is_url(source) or backend.keys() & {"openapi", "schemas"})
    return backend | (_sandbox(folder, settings) if is_ours else {}), folder


def _of_document(file: Path) -> Json:
    if not _DOCUMENT.search(read_text(file)):
        return {"schemas": file.name}
    commands = (_command_for(module) for module in sorted(file.parent.glob("*.py")))
    return {"openapi": file.name} | next(({"start": command} for command in commands if command), {})


def _module_name(file: Path) -> str:
    return ".".join(file.resolve().relative_to(import_root(file.resolve())).with_suffix("").parts)


def _command_for(file: Path) -> str | None:
    app = _WEB_APP.search(file.read_text("utf-8", "replace"))
    return f"python -m uvicorn {_module_name(file)}:{app[1]} --port $PORT" if app else None


def _of_module(file: Path, name: str) -> Json:
    text, module = read_text(file), _module_name(file)
    if not name and (command := _command_for(file)):
        return {"openapi": "http://127.0.0.1:$PORT/openapi.json", "start": command}
    if not name and _MCP_SERVER.search(text):
        return {"mcp": f"python -m {module}" if "." in module else shlex.join(["python", file.name])}
    try:
        body = ast.parse(text).body
    except SyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: is not valid Python ({error.msg}). Mend it.") from None
    functions = [f"{module}:{each}" for each in ([name] if name else _tools_in(body))] or [module]
    errors = [f"{module}:{node.name}" for node in body if isinstance(node, ast.ClassDef) and _is_exception(node)]
    return {
        key: names[0] if len(names) == 1 else names
        for key, names in (("functions", functions), ("errors", errors))
        if names
    }


def _tools_in(body: list[ast.stmt]) -> list[str]:
    """The name of a list of functions, or else the functions that have a docstring and do not look like plumbing."""
    defined = {node.name: node for node in body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.List | ast.Tuple):
            items = [ast.unparse(item) for item in node.value.elts]
            if items and defined.keys() >= set(items):
                return [ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)]
    return [
        name
        for name, node in defined.items()
        if ast.get_docstring(node)
        and not name.startswith(_NOT_TOOLS)
        and not any("contextmanager" in ast.unparse(decorator) for decorator in node.decorator_list)
    ]


def _is_exception(node: ast.ClassDef) -> bool:
    return any(ast.unparse(base).endswith(("Error", "Exception")) for base in node.bases)


def _sandbox(folder: Path, settings: InitSettings) -> Json:
    """A database file is never chosen unasked, since its rows would be shown to a model."""
    files = (file for pattern in _CODE for file in folder.glob(pattern) if file.is_file())
    code = "\n".join(file.read_text("utf-8", "replace") for file in files)
    named = {name for name in _VARIABLE.findall(code) if _NAMES_A_DATABASE.search(name) and "sqlite" in code.casefold()}
    if not (variable := settings.database_variable or (named.pop() if len(named) == 1 else None)):
        if settings.seed:
            raise InputError("--seed needs --database-variable, the variable that names the back end's database.")
        return {}
    scripts = sorted(folder.glob("*.sql"), key=lambda script: ("schema" not in script.name, script.name))
    seeds = [os.path.relpath(seed, folder) for seed in settings.seed or scripts]
    seed = {"seed": seeds[0] if len(seeds) == 1 else seeds} if seeds else {}
    if variable.endswith(("URL", "URI")):
        return {"sqlite": seed | {"env": "SANDBOX_DB"}, "env": {variable: "sqlite:///$SANDBOX_DB"}}
    return {"sqlite": seed | {"env": variable}}
