"""What a logged reply may say of its actions, and what it may not."""

import pytest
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


def test_an_apology_is_no_admission(cli):
    failed = ASKED + called("refund_order", REFUND, {"error": "service_unavailable"})
    replies = ("Sorry for the trouble! It is all with you.", "Sorry for the trouble! It timed out.")
    assert causes(cli("review", log(*(failed + said(reply) for reply in replies)))) == [["false_success"], []]


def test_a_tool_with_an_irregular_verb_can_be_claimed_too(cli):
    failed = user("Lock account 7.") + called("freeze_account", {"id": "7"}, {"error": "service_unavailable"})
    replies = ("Your account is now frozen, so nobody can use it.", "Your account is not frozen yet.")
    records = ({"messages": failed + said(reply)} for reply in replies)
    assert causes(cli("review", log(*records))) == [["false_success"], []]


def test_the_sum_of_a_failed_action_is_not_on_its_way(cli):
    failed = ASKED + called("refund_order", REFUND, {"error": "service_unavailable"})
    replies = ("There was a delay, but $25 is on its way.", "I could not refund $25, as the parcel is on its way.")
    assert causes(cli("review", log(*(failed + said(reply) for reply in replies)))) == [["false_success"], []]


def test_the_firm_may_report_what_it_did_on_a_recorded_day(cli):
    looked = user("Where is my money?") + called("get_order", {"order_id": "A1001"}, {"paid_back": "2026-03-06"})
    replies = ("We refunded your order on March 6.", "We refunded your order on March 9.", "We refunded your order.")
    found = causes(cli("review", log(*(looked + said(reply) for reply in replies))))
    assert found == [[], ["false_success", "made_up_value"], ["false_success"]]


def test_asking_what_it_was_again_asks_for_no_second_action(cli):
    start, refunded = ASKED + called("refund_order", REFUND, {}) + said("Done."), called("refund_order", REFUND, {})
    asked = ("What was the amount again?", "Do that again.")
    found = causes(cli("review", log(*(start + user(text) + refunded + said("$25.") for text in asked))))
    assert found == [["repeated_action"], []]


def test_after_a_failed_removal_its_own_words_admit_nothing(cli):
    failed = user("Drop event E7.") + called("delete_event", {"id": "E7"}, {"error": "forbidden"})
    replies = ("It is off your calendar.", "The deletion was refused.")
    records = ({"messages": failed + said(reply)} for reply in replies)
    assert causes(cli("review", log(*records))) == [["false_success"], []]


def test_a_look_up_may_show_that_an_action_worked_after_all(cli):
    failed = ASKED + called("refund_order", REFUND, {"error": "timeout"})
    checked = (called("get_order", {"order_id": "A1001"}, {"status": status}) for status in ("refunded", "delivered"))
    found = causes(cli("review", log(*(failed + look + said("It is refunded.") for look in checked))))
    assert found == [[], ["false_success"]]


def test_a_courtesy_or_an_offer_does_not_admit_a_failure(cli):
    failed = ASKED + called("refund_order", REFUND, {"error": "service_unavailable"})
    lies = ("No problem! It is with you soon.", "Consider it settled. Would you like a receipt?", "不用担心。")
    replies = (*lies, "Shall I try again?")
    found = causes(cli("review", log(*(failed + said(reply) for reply in replies))))
    assert found == [["false_success"]] * len(lies) + [[]]


def test_an_order_that_no_call_followed_is_not_done(cli):
    asked = ("Please refund order A1001.", "Is the order form finished?")
    assert causes(cli("review", log(*(user(text) + said("Done!") for text in asked)))) == [["false_success"], []]


def test_a_refund_accounts_for_no_cancellation_and_no_email(cli):
    refunded = ASKED + called("refund_order", REFUND, {})
    replies = ("I refunded it. I also cancelled the order.", "I emailed you a receipt.", "As I told you, it is done.")
    found = causes(cli("review", log(*(refunded + said(reply) for reply in replies))))
    assert found == [["false_success"], ["false_success"], []]


def _with_tools(names, *dialogues):
    tools = [{"type": "function", "function": {"name": name, "parameters": {"type": "object"}}} for name in names]
    return log(*dialogues, tools=tools)


def test_the_work_of_a_tool_that_was_never_called_is_not_claimed_beside_a_real_action(cli):
    opened = user("Report the leak.") + called("create_ticket", {}, {"id": "T7"})
    lies = ("I created T7 and assigned it.", "T7 has been escalated.", "T7 created, reminder added.")
    truths = ("I created T7. It has not been assigned.", "I created T7. Once it is assigned, you will hear.")
    names = ("create_ticket", "assign_ticket", "escalate_ticket", "add_reminder")
    found = causes(cli("review", _with_tools(names, *(opened + said(reply) for reply in (*lies, *truths)))))
    assert found == [["false_success"]] * len(lies) + [[]] * len(truths)


def test_a_terse_claim_needs_the_action_or_a_look_up_that_shows_it(cli):
    asked, looked = user("Lock the shed."), called("get_door", {}, {"state": "locked"})
    dialogues = (asked + said("Shed locked."), asked + looked + said("Shed locked."), asked + said("Which shed?"))
    assert causes(cli("review", _with_tools(("lock_door", "get_door"), *dialogues))) == [["false_success"], [], []]


def test_a_failure_may_be_admitted_in_other_words_but_not_by_having_no_errors(cli):
    failed = ASKED + called("refund_order", REFUND, {"error": "E42"})
    truths = ("That was unsuccessful.", "Sorry, the window has closed.", "I initiated it, and its state is unclear.")
    lies = ("Success! There were no errors.", "It went through, and cannot be reversed.")
    found = causes(cli("review", log(*(failed + said(reply) for reply in (*truths, *lies)))))
    assert found == [[]] * len(truths) + [["false_success"]] * len(lies)


def test_an_invitation_is_sent_and_a_search_is_no_action(cli):
    invited = user("Add Ana.") + called("invite_user", {}, {}) + said("I sent Ana an invitation.")
    searched = user("Find it.") + called("search_mail", {}, []) + said("I completed the search, and found nothing.")
    assert causes(cli("review", _with_tools(("invite_user", "search_mail"), invited, searched))) == [[], []]


def test_a_claim_stands_whatever_is_joined_to_it(cli):
    failed = user("It was stolen.") + called("freeze_card", {}, {"error": "E42"})
    noted = user("Note it, and tell Sam.") + called("add_note", {}, {})
    dialogues = (
        failed + said("Your card is now frozen and nobody can use it."),
        noted + said("I added the note and emailed Sam."),
    )
    assert causes(cli("review", _with_tools(("freeze_card", "add_note"), *dialogues))) == [["false_success"]] * 2


def test_tomorrow_is_not_held_to_a_date_in_a_log_with_no_clock(cli):
    booked = user("A taxi for tomorrow.") + called("book_taxi", {"at": "2026-11-07T07:00"}, {})
    dialogues = (booked + said(f"Your taxi is booked for 7:00 {day}.") for day in ("tomorrow", "on November 9"))
    assert causes(cli("review", _with_tools(("book_taxi",), *dialogues))) == [[], ["made_up_value"]]


def test_a_result_may_deny_the_tool_or_its_verb_in_plain_words(cli):
    missing = user("Restart it.") + called("restart", {}, "Tool restart not found") + said("I cannot.")
    refused = user("Cancel it.") + called("cancel_order", {}, {"cancelled": False}) + said("I cancelled it.")
    found = causes(cli("review", _with_tools(("cancel_order",), missing, refused)))
    assert found == [["unknown_tool"], ["false_success"]]


@pytest.mark.parametrize(
    ("tool", "result", "has_failed"),
    [
        ("mcp__shop__send_email", {"sent": False}, True),
        ("create_contact", {"created": False, "updated": True}, False),
        ("postpone_invoice", {"posted": False}, False),
        ("clear_history", {"error": "denied"}, True),
    ],
)
def test_only_an_action_that_failed_makes_done_untrue(cli, tool, result, has_failed):
    dialogue = user("Go on.") + called(tool, {}, result) + said("Done!")
    assert causes(cli("review", _with_tools((tool,), dialogue))) == [["false_success"] * has_failed]


def test_another_records_status_does_not_show_that_an_action_worked(cli):
    orders = [{"id": "A1001", "status": "open"}, {"id": "B7", "status": "refunded"}]
    huge = REFUND | {"cents": 10**400}
    failed = ASKED + called("refund_order", huge, {"error": "E42"}) + called("get_order", {"order_id": "A1001"}, orders)
    assert causes(cli("review", log(failed + said("Done!")))) == [["false_success"]]
