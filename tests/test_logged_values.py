"""What a logged reply may work out from its results, and what it may not."""

from logged import called, log, said, user
from test_review import causes


def found(cli, question, result, *replies):
    looked = user(question) + called("get_order", {"order_id": "A1001"}, result)
    return causes(cli("review", log(*(looked + said(reply) for reply in replies))))


def test_debits_are_added_up_without_their_sign(cli):
    debits = [{"amount": -4.75}, {"amount": -5.35}, {"amount": -31.2}]
    assert found(cli, "How much?", debits, "Coffee came to $10.10.", "Coffee came to $17.30.") == [
        [],
        ["made_up_value"],
    ]
