"""Makes a tool of a typed Python function."""

import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from textwrap import dedent, indent
from typing import Annotated, Any, get_args, get_origin, get_type_hints, overload

from pydantic import Field, create_model

from tooltalk_sim.world.tool import Action, Context, Lookup, Role, Tool

Function = Callable[..., object]

_ARGUMENTS_SECTION = re.compile(r"^(?:Args|Arguments):\n((?:[ \t]+.*\n?|\n)+)", re.MULTILINE)


class _Decorator:
    """`@lookup` or `@action`, bare or with options. The result is the tool's class."""

    def __init__(self, base: Any) -> None:
        self._base: type[Tool] = base

    @overload
    def __call__(self, function: Function, /, *, needs_role: Role = ..., needs_session: bool = ...) -> type[Tool]: ...
    @overload
    def __call__(self, /, *, needs_role: Role = ..., needs_session: bool = ...) -> Callable[[Function], type[Tool]]: ...

    def __call__(
        self, function: Function | None = None, /, *, needs_role: Role | None = None, needs_session: bool = True
    ) -> Any:
        # A tool belongs to the plugin that makes it one, wherever the function was defined.
        module = sys._getframe(1).f_globals.get("__name__", "")

        def decorate(function: Function) -> type[Tool]:
            tool = _tool_of(function, self._base, module)
            tool.needs_role, tool.needs_session = needs_role or self._base.needs_role, needs_session
            return tool

        return decorate(function) if function else decorate


action = _Decorator(Action)
"""Makes an `Action` of a typed function, whose docstring is the description. `ctx` is optional.

>>> @action(needs_role="admin")
... def delete_task(ctx: Context, task_id: Id) -> None:
...     "Delete one of the user's tasks."
...     ctx.rows(TASKS).delete(task_id)
"""

lookup = _Decorator(Lookup)
"""Makes a `Lookup` of a typed function, whose docstring is the description. `ctx` is optional.

>>> @lookup
... def list_tasks(ctx: Context) -> list[Task]:
...     "List the user's tasks."
...     return list(ctx.rows(TASKS).values())
"""


def _tool_of(function: Function, base: type[Tool], module: str) -> type[Tool]:
    hints = get_type_hints(function, include_extras=True)
    description, documented = read_docstring(inspect.getdoc(function) or "")
    fields: dict[str, Any] = {}
    contexts = []
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in hints or parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"the argument '{name}' of {function.__name__} needs a type, and must be passable by name")
        if hints[name] is Context:
            contexts.append(name)
        else:
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[name] = _described(hints[name], documented.get(name)), default

    class FromFunction(base):  # type: ignore[misc,valid-type]
        def run(self, ctx: Context) -> object:
            return function(**dict(self), **dict.fromkeys(contexts, ctx))

        @classmethod
        def uses_context(cls) -> bool:
            return bool(contexts)

    return create_model(function.__name__, __base__=FromFunction, __doc__=description, __module__=module, **fields)


def read_docstring(text: str) -> tuple[str, dict[str, str]]:
    """The tool's description and those of its arguments, from the Google, Sphinx or NumPy style."""
    from docstring_parser import ParseError, google, numpydoc, rest

    # All but a Google `Args:` section stays word for word, since a run resumes only with the same descriptions.
    section, description = _ARGUMENTS_SECTION.search(text), _ARGUMENTS_SECTION.sub("", text).strip()
    for style in (google,) if section else (rest, numpydoc):
        with suppress(ParseError):
            if (parsed := style.parse(_without_remarks(section[1]) if section else text)).params:
                texts = {param.arg_name: " ".join((param.description or "").split()) for param in parsed.params}
                arguments = {name.strip(): text for names, text in texts.items() for name in names.split(",")}
                return (not section and (parsed.description or "").strip()) or description, arguments
    return description, {}


def _without_remarks(section: str) -> str:
    """The parser refuses a whole `Args:` section for one entry that has no colon."""
    entries = re.split(r"\n(?=\S)", dedent(section))
    return "\nArgs:\n" + indent("\n".join(entry for entry in entries if ":" in entry.partition("\n")[0]), "  ")


def _described(hint: Any, from_docstring: str | None) -> Any:
    notes = [part for part in get_args(hint)[1:] if isinstance(part, str)] if get_origin(hint) is Annotated else []
    description = next(iter(notes), from_docstring)
    return Annotated[hint, Field(description=description)] if description else hint
