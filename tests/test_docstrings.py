import ast
import doctest
import inspect
from importlib import import_module
from itertools import pairwise

import pytest

import tooltalk_sim
from tooltalk_sim import Action, Lookup, Record, action, lookup
from tooltalk_sim.world.spec import describe

HOMES = {
    alias.name: node.module
    for node in ast.walk(ast.parse(inspect.getsource(tooltalk_sim)))
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}


def docstring_of(name):
    """From the source, as an editor reads it: an alias has no `__doc__` of its own."""
    body = ast.parse(inspect.getsource(import_module(HOMES[name]))).body
    for node, following in pairwise([*body, None]):
        if getattr(node, "name", None) == name:
            return ast.get_docstring(node) or ""
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name and isinstance(following, ast.Expr):
            return following.value.value
    return ""


@pytest.mark.parametrize("name", tooltalk_sim.__all__)
def test_a_public_name_says_what_it_is_and_shows_an_example(name):
    docstring = docstring_of(name)
    assert docstring.partition("\n")[0].endswith(".")
    example = "".join(part.source for part in doctest.DocTestParser().get_examples(docstring))
    assert ast.parse(example).body


@pytest.mark.parametrize(("base", "decorator"), [(Action, action), (Lookup, lookup)])
def test_our_docstrings_do_not_reach_a_model(base, decorator):
    class Address(Record):
        city: str

    class Ship(base):
        to: Address

    def ship(to: Address): ...

    address = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
    for tool in (Ship, decorator(ship)):
        spec = describe(tool, "shop")
        assert (spec.description, spec.parameters["properties"]) == ("", {"to": address})
