"""What a model is told of a function, in each style of docstring."""

import pytest

from tooltalk_sim import lookup

CASES = {
    "Google": ("\n\nArgs:\n    city (str): The\n        city.\n\nReturns:\n    A map.", "\n\nReturns:\n    A map."),
    "Google with a remark": ("\n\nArgs:\n    All are needed.\n    city: The city.", ""),
    "Sphinx": ("\n\nSlowly.\n\n:param city: The\n    city.\n:returns: A map.", "\n\nSlowly."),
    "NumPy": ("\n\nParameters\n----------\ncity : str\n    The city.", ""),
    "NumPy, with two names": ("\n\nParameters\n----------\ntown, city : str\n    The city.", ""),
}


def tool_with(docstring):
    def find(city: str): ...

    find.__doc__ = docstring
    return lookup(find)


@pytest.mark.parametrize(("written", "kept"), CASES.values(), ids=CASES)
def test_arguments_are_taken_out_of_the_description(written, kept):
    tool = tool_with(f"Find it.{written}")
    assert (tool.__doc__, tool.model_fields["city"].description) == (f"Find it.{kept}", "The city.")


@pytest.mark.parametrize(
    "text", ["Find it.\n\nReturns:\n    A map.", "Find it.\n:) Enjoy", "Notes\n-----\nSlow.", ":param city: Which."]
)
def test_a_docstring_without_arguments_or_with_nothing_else_stays_whole(text):
    assert tool_with(text).__doc__ == text
