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


def test_a_rate_or_a_share_that_the_user_gave_may_be_applied(cli):
    replies = ("You get €691.05.", "That is $13.13 each.", "You get €619.05.")
    result = {"rate": 0.9214, "total": 105}
    assert found(cli, "Change $750, and split the bill by 8.", result, *replies) == [[], [], ["made_up_value"]]


def test_an_amount_may_be_given_for_another_period(cli):
    replies = ("$32.20 a month is $386 a year.", "$32.20 a month is $412 a year.", "It is $32.20, and the fee is $386.")
    assert found(cli, "How much?", {"price": 32.2}, *replies) == [[], ["made_up_value"], ["made_up_value"]]


def test_a_time_with_a_zone_may_be_told_in_another(cli):
    replies = ("It is at 2:00 PM Eastern.", "It is at 2:20 PM Eastern.")
    assert found(cli, "When?", {"start": "2026-03-24T18:00:00Z"}, *replies) == [[], ["made_up_value"]]


def test_a_time_with_no_zone_may_not(cli):
    assert found(cli, "When?", {"start": "2026-03-24T18:00:00"}, "It is at 2:00 PM.") == [["made_up_value"]]


def test_euros_may_have_a_decimal_comma(cli):
    replies = ("It is €1,212.90.", "It is €1,221.90.")
    assert found(cli, "How much?", {"price": "1.212,90 €"}, *replies) == [[], ["made_up_value"]]


def test_a_hash_may_be_shortened_but_not_invented(cli):
    replies = ("It broke in `9f3c2ab`.", "It broke in `a41f9c7`.")
    assert found(cli, "Which commit?", {"commit": "9f3c2ab71de04"}, *replies) == [[], ["made_up_value"]]


def test_a_weekday_is_checked_in_a_log_with_no_clock(cli):
    wrong = ("It is on Monday, April 7.", "It is on Monday 7 April.", "是4月7日（周一）。", "Monday, May 5, 2026.")
    right = ("It is on Tuesday, April 7.", "是4月7日（周二）。", "The year is unknown for Monday, May 5.")
    expected = [["wrong_reply"]] * len(wrong) + [[]] * len(right)
    assert found(cli, "When?", {"start": "2026-04-07T15:00"}, *wrong, *right) == expected


def test_rows_may_be_summed_by_group_and_averaged(cli):
    rows = [{"shop": shop, "amount": -paid} for shop, paid in (("A", 4.75), ("A", 4.75), ("A", 5.35), ("B", 31.2))]
    replies = ("At A, $14.85.", "You spent $46.05 in 4 visits, or $11.51 each.", "At A, $18.45.")
    assert found(cli, "How much?", rows, *replies) == [[], [], ["made_up_value"]]


def test_the_users_percentage_may_be_taken_off(cli):
    replies = ("It drops to $142.13.", "It drops to $152.13.")
    assert found(cli, "What is it at 25% off?", {"price": 189.5}, *replies) == [[], ["made_up_value"]]


def test_the_figures_of_a_result_may_be_multiplied_unseen(cli):
    replies = ("Freight is $478.80.", "With fuel it is $536.26.", "Freight is $487.80.")
    result = {"kg": 1260, "per_kg": 0.38, "fuel_pct": 12}
    assert found(cli, "How much?", result, *replies) == [[], [], ["made_up_value"]]


def test_an_estimate_may_come_from_any_formula(cli):
    assert found(cli, "How much?", {"principal": 12000, "apr": 6.5, "months": 36}, "About $367.79.") == [[]]


def test_an_estimate_needs_figures_to_start_from(cli):
    assert found(cli, "How much?", {"kind": "loan"}, "It is about $367.79.") == [["made_up_value"]]


def test_an_example_is_not_made_up(cli):
    replies = ("A code looks like RF-88231.", "It looks like your code is RF-88231.")
    assert found(cli, "Which code?", {}, *replies) == [[], ["made_up_value"]]


def test_a_time_may_come_from_a_unix_timestamp(cli):
    assert found(cli, "When?", {"at": 1772442000}, "At 9:00 UTC.", "At 9:20 UTC.") == [[], ["made_up_value"]]


def test_after_a_failed_look_up_even_a_count_needs_a_source(cli):
    replies = ("You have 14 parcels.", "It timed out. We keep parcels for 14 days.")
    assert found(cli, "How many are in A1001?", {"error": "timed out"}, *replies) == [["made_up_value"], []]


def test_a_price_and_a_fee_may_be_taken_some_times_over(cli):
    replies = ("That is $594 in all.", "That is $549 in all.")
    assert found(cli, "For 3 nights?", {"nightly": 167, "fee": 31}, *replies) == [[], ["made_up_value"]]


def test_a_block_of_code_states_nothing(cli):
    replies = ("Use this:\n```yaml\nmemory: 1024Mi\n```", "The memory is 1024Mi.")
    assert found(cli, "Any fix?", {"memory": "512Mi"}, *replies) == [[], ["made_up_value"]]


def test_cents_are_added_up_whatever_their_sign_and_however_few_the_rows(cli):
    debits = [{"cents": -4712}, {"cents": -535}, {"cents": -3120}, {"cents": -918}]
    assert found(cli, "How much?", debits, "$92.85.", "$98.25.") == [[], ["made_up_value"]]


def test_one_line_of_an_order_may_be_totalled_with_its_postage(cli):
    order = {"items": [{"count": 3, "each_cents": 1735}], "postage_cents": 649}
    assert found(cli, "How much?", order, "$58.54.", "$55.84.") == [[], ["made_up_value"]]


def test_a_value_may_be_rounded_or_bounded(cli):
    replies = ("It is 7°C.", "It closes just before 7 PM.", "It is 12°C.")
    assert found(cli, "Well?", {"temp_c": 7.2, "closes": "18:52"}, *replies) == [[], [], ["made_up_value"]]


def test_any_time_may_answer_when_the_user_could_do_something(cli):
    assert found(cli, "When could I collect it?", {"opens": "09:00"}, "10:45 am suits.") == [[]]


def test_a_date_may_not_stand_in_place_of_the_results_own(cli):
    replies = ("It comes on March 14.", "It comes on March 12.", "Two days later is March 14.")
    assert found(cli, "When?", {"due": "2026-03-12"}, *replies) == [["made_up_value"], [], []]


def test_two_records_may_not_be_given_each_others_figure(cli):
    lines = [{"name": "Lamp", "price": 48.5}, {"name": "Desk", "price": 310}]
    replies = ("The lamp is $310 and the desk is $48.50.", "$310 for the desk, and $48.50 for the lamp.")
    assert found(cli, "How much?", lines, *replies) == [["made_up_value"], []]


def test_a_whole_amount_in_a_text_is_not_taken_for_cents(cli):
    assert found(cli, "How much?", {"fee_cents": 500, "total": "500.00"}, "It is $500.00.") == [[]]


def test_an_id_or_a_date_is_not_excused_by_a_part_of_another_word(cli):
    result = {"id": "rf-90012", "due": "2024-03-05"}
    assert found(cli, "Well?", result, "It is rf-9001.", "It is due on July 9.") == [["made_up_value"]] * 2
