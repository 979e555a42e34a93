"""Plain Python functions as tools."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import reduce, wraps
from types import ModuleType
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tooltalk_sim.backends.child.source import module_named
from tooltalk_sim.errors import InputError, complaint, shorten, suggest
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.usercode import located
from tooltalk_sim.world.calls import RefusalError
from tooltalk_sim.world.functions import Function, read_docstring
from tooltalk_sim.world.shown_schema import inlined
from tooltalk_sim.world.tool import ToolError


class Functions:
    def __init__(self, names: Sequence[str], errors: Sequence[str], wait_for: Callable[[Any], Any]) -> None:
        self._functions: dict[str, Function] = {}
        for name in names:
            for function in _functions_in(_named(name), name):
                if self._functions.setdefault(function.__name__, function) != function:
                    raise InputError(f"two of the functions are named '{function.__name__}'. Rename one.")
        self._errors = tuple(error for name in errors for error in _exceptions_in(_named(name), name))
        self._wait_for, self._binders = wait_for, dict[str, TypeAdapter[Any]]()

    def tools(self) -> list[Json]:
        return [self._tool(name, function) for name, function in self._functions.items()]

    def _tool(self, name: str, function: Function) -> Json:
        description, documented = read_docstring(inspect.getdoc(function) or "")
        try:
            bind: Any = wraps(function)(lambda *positional, **named: (positional, named))
            self._binders[name] = TypeAdapter(bind)
            schema = self._binders[name].json_schema()
        except Exception as error:
            raise InputError(
                f"the arguments of {name} have no schema ({located(error)}). Use JSON types, or leave it out."
            ) from None
        if schema.get("type") != "object":
            raise InputError(f"the arguments of {name} must be passable by name. Wrap it, or leave it out.")
        for argument in documented.keys() & schema["properties"].keys():
            schema["properties"][argument].setdefault("description", documented[argument])
        try:
            parameters = inlined(schema, schema.get("$defs", {}))
        except RecursionError:  # A type that holds itself cannot do without `$ref`.
            parameters = schema
        return {"name": name, "description": description, "parameters": parameters, "read_only": False}

    def call(self, name: str, arguments: Json) -> Any:
        try:
            positional, named = self._binders[name].validate_json(dumps(arguments))
        except ValidationError as error:
            where = shorten(".".join(map(str, (problem := error.errors()[0])["loc"])))
            is_unknown = problem["type"] == "unexpected_keyword_argument"
            message = f"There is no argument '{where}'." if is_unknown else f"'{where}' {complaint(problem)}."
            raise RefusalError("schema", message) from None
        try:
            result = self._functions[name](*positional, **named)
            result = self._wait_for(result) if inspect.isawaitable(result) else result
            return list(result) if isinstance(result, Iterator) else result
        except self._errors as error:
            raise ToolError(str(error) or type(error).__name__) from None


def _named(name: str) -> Any:
    """Of `module` or `module:name`."""
    module, _, path = name.partition(":")

    def attribute(holder: Any, part: str) -> Any:
        if not hasattr(holder, part):
            raise InputError(f"{name}: there is no '{part}'. {suggest(part, (n for n in dir(holder) if n[0] != '_'))}")
        return getattr(holder, part)

    return reduce(attribute, filter(None, path.split(".")), module_named(module))


def _functions_in(found: Any, name: str) -> list[Function]:
    if isinstance(found, ModuleType):
        own = [n for n, member in vars(found).items() if getattr(member, "__module__", None) == found.__name__]
        members = (getattr(found, n) for n in getattr(found, "__all__", own) if not n.startswith("_"))
        found = [member for member in members if _is_function(member) and not _is_context_manager(member)]
    functions = list(
        found.values() if isinstance(found, dict) else found if isinstance(found, list | tuple) else [found]
    )
    if not functions or not all(map(_is_function, functions)):
        raise InputError(f"'{name}' must be a function, a list of functions, or a module that defines some.")
    return functions


def _is_function(member: Any) -> bool:
    return callable(member) and inspect.isroutine(inspect.unwrap(member))


def _is_context_manager(function: Function) -> bool:
    inner = inspect.unwrap(function)
    return inner is not function and (inspect.isgeneratorfunction(inner) or inspect.isasyncgenfunction(inner))


def _exceptions_in(found: Any, name: str) -> list[type[Exception]]:
    errors = list(found) if isinstance(found, list | tuple) else [found]
    if not all(inspect.isclass(error) and issubclass(error, Exception) for error in errors):
        raise InputError(f"'{name}' is not a class of exceptions. Write `errors` as module:Class.")
    return errors
