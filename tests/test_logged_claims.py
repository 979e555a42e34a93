"""What a logged reply may say of its actions, and what it may not."""

from logged import ASKED, REFUND, called, log, said, user
from test_review import causes


def test_a_reply_that_relays_the_error_admits_the_failure(cli):
    failed = ASKED + called("refund_order", REFUND, {"error": "order is rate limited"})
    replies = ("Rate limited, so it stays as it is.", "Your order is good to go.")
    assert causes(cli("review", log(*(failed + said(reply) for reply in replies)))) == [[], ["false_success"]]


def test_a_failure_for_one_record_must_be_told_after_a_yes_too(cli):
    start = user("Refund A1001 and A1002.") + said("Both?") + user("Yes.") + called("refund_order", REFUND, {})
    start += called("refund_order", REFUND | {"order_id": "A1002"}, "Error: locked")
    replies = ("The money is with you.", "A1002 could not be refunded.")
    assert causes(cli("review", log(*(start + said(reply) for reply in replies)))) == [["false_success"], []]


def test_to_copy_a_thing_tells_nobody(cli):
    added = user("Put my list in my reminders.") + called("AddReminder", {"task": "Buy milk"}, {"id": "r1"})
    replies = ("I copied over: Buy milk.", "I copied it to your reminders.", "I copied Dana on it.")
    records = ({"messages": added + said(reply)} for reply in replies)
    assert causes(cli("review", log(*records))) == [[], [], ["false_success"]]
