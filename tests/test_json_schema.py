import pytest

from tooltalk_sim.world.calls import Call, RefusalError
from tooltalk_sim.world.json_schema import checked_arguments

QUERY = {"type": "object", "properties": {"team": {"type": "string"}, "limit": {"default": 20}}, "required": ["team"]}
OTHER = {"type": "object", "properties": {"limit": {"default": 5}}, "required": ["person"]}
REF = {"$ref": "#/$defs/query"}


def checked(value, schema):
    whole = {"properties": {"v": schema}, "$defs": {"query": QUERY}}
    return checked_arguments(Call(name="f", arguments={"v": value}), whole)["v"]


@pytest.mark.parametrize(
    ("schema", "valid", "invalid"),
    [
        ({"multipleOf": 0.01}, 19.99, 19.995),
        ({"multipleOf": 0.3}, 3 * 10**400, 10**400),
        ({"pattern": "^[A-Z]{3}$"}, "USD", "USD\n"),
        ({"pattern": r"^\d+$"}, "12", "\uff11\uff12"),
        ({"pattern": r"^[\w-.]+$"}, "a-b.c", "北京"),
        ({"pattern": r"^[^\D5]$"}, "4", "5"),
        ({"pattern": r"^\p{L}+$"}, "北京", "12"),
        ({"pattern": r"\bid\b"}, "北id京", "idea"),
        ({"pattern": "^.$"}, "\U0001f600", "\r"),
        ({"pattern": "^a[^]$"}, "a\n", "a"),
        ({"pattern": r"^\u{1F600}\ud83d\ude00\cJ"}, "\U0001f600\U0001f600\n", "u"),
        ({"pattern": r"^(?<q>')?a\k<q>$"}, "a", "'a"),
        ({"pattern": "^[$.[&&|]+$"}, "$.[&|", "a"),
        ({"pattern": "^[--/][+--]$"}, ".,", ",."),
        ({"pattern": "(?is)^a.$"}, "A\n", "b\n"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_keyword_means_what_the_specification_says(schema, valid, invalid):
    assert checked(valid, schema) == valid
    with pytest.raises(RefusalError):
        checked(invalid, schema)


@pytest.mark.parametrize(
    "schema", [QUERY, REF, {"allOf": [REF]}, {"anyOf": [{"type": "null"}, REF]}, {"oneOf": [OTHER, REF]}]
)
def test_defaults_are_filled_in_wherever_the_schema_keeps_them(schema):
    given, filled = {"team": "ops"}, {"team": "ops", "limit": 20}
    assert checked(given, schema) == filled
    assert checked([given], {"prefixItems": [schema]}) == [filled]
    assert checked({"a": given}, {"additionalProperties": schema}) == {"a": filled}
