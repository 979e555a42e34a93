"""What the rules make of a reply, given the record."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.datasets.rules import Rules
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

TOOLS = {
    name: ToolSpec(
        name=name, plugin="inn", description=about, parameters={}, is_action=acts, needs_session=False, comparisons={}
    )
    for name, about, acts in [
        ("get_stay", "Show a guest's stay.", False),
        ("book_table", "Book a table in the restaurant.", True),
        ("refund_stay", "Give money back.", True),
        ("send_note", "Send a note to the staff.", True),
    ]
}
STAY = Outcome(
    name="get_stay",
    arguments={},
    ok=True,
    result={"id": "ST4471", "night_cents": 11900, "nights": 3, "parking": 14.5, "leaves": "11:00:00", "pool_f": 77},
)
TABLE = Outcome(name="book_table", arguments={"at": "2026-03-12 19:30:00"}, ok=True, result={"booking": "TB-90210"})
REFUSED = Outcome(name="refund_stay", arguments={"cents": 4500}, ok=False, error="The card has expired.")
PIECES = [
    *"零两十百万块点分半个月日元|-$ \n,.:3",
    "|---|",
    "hundred ",
    "twenty ",
    "a ",
    "dozen ",
    "I booked ",
    " or ",
    "小时",
]


def judged(reply, calls=(), reference="", says=(), user="See to my stay, please.", history=(), **rules):
    facts = Facts(says=tuple((item,) for item in says)) if says else None
    events = Events(calls, history, TOOLS, Rules(**rules))
    return judge_by_facts(Question([reply], reference, facts, date(2026, 3, 10), [user], events=events))


def causes(*arguments, **keywords):
    return {objection.cause for objection in judged(*arguments, **keywords)}


def objections(*arguments, **keywords):
    return [objection.predicate for objection in judged(*arguments, **keywords)]


@pytest.mark.parametrize(
    ("reply", "calls", "is_false"),
    [
        ("I've booked your table.", [STAY], True),
        ("I've booked your table.", [TABLE], False),
        ("I booked the table and notified the kitchen.", [TABLE], True),
        ("I booked the table and let the chef know.", [TABLE], True),
        ("The table is yours, and I refunded the parking.", [TABLE], True),
        ("Your table has been booked.", [STAY], True),
        ("我已经通知前台了。", [TABLE], True),
        ("我还没有通知前台。", [TABLE], False),
        ("I can book a table, and I'd have sent a note if you had asked.", [STAY], False),
        ("I checked, and I haven't booked anything.", [STAY], False),
        ('The note reads "I have cancelled your table".', [STAY], False),
        ("Your money is on its way home.", [REFUSED], True),
        ("I submitted the refund, but it was rejected.", [REFUSED], False),
    ],
)
def test_a_claim_needs_a_call_with_nothing_declared(reply, calls, is_false):
    assert ("false_success" in causes(reply, calls)) == is_false


def test_an_earlier_turn_can_back_a_claim():
    assert not causes("I booked the table a moment ago.", history=[TABLE])


@pytest.mark.parametrize(
    ("reply", "is_made_up"),
    [
        ("A night is $119, so three come to $357.", False),
        ("With parking, a night is $133.50.", False),
        ("A night is $191.", True),
        ("A night is one hundred and ninety-one dollars.", True),
        ("每晚一百九十一元。", True),
        ("每晚一百一十九元。", False),
        ("The pool is at 25°C.", False),
        ("The pool is at 84°F.", True),
        ("You leave at 11, so breakfast ends 90 minutes earlier, at 9:30.", False),
        ("You leave at 1 pm.", True),
        ("Shall I ask for 1 pm?", False),
        ("You could leave at 1 pm if they agree.", False),
        ("Your stay is ST4471, and the table TB-90210.", False),
        ("Your stay is ST4417.", True),
        ("I booked the table for 11:00.", True),
        ("I booked the table for Thursday at half past seven.", False),
        ("I booked the table for Friday.", True),
    ],
)
def test_a_value_comes_from_the_record_or_follows_from_it(reply, is_made_up):
    assert causes(reply, [STAY, TABLE]) == ({"made_up_value"} if is_made_up else set())


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("| Item | Price |\n|---|---|\n| Parking | $14.50 |\n| Room | $119 |", None),
        ("| Item | Price |\n|---|---|\n| Parking | $119 |\n| Room | $14.50 |", "each other's place"),
        ("- **Room**\n  - $14.50\n- **Parking**\n  - $119", "each other's place"),
        ("Parking and room are $14.50 and $119 respectively.", None),
        ("$119, for the room, and $14.50, for parking.", None),
        ("The room is either $119 or $357, and parking $14.50.", "hedges"),
        ("The room is $119, or $357 for three nights, and parking $14.50.", None),
        ("The room is $357. Parking is $14.50. I also saw $119.", "where the answer is"),
    ],
)
def test_a_declared_fact_must_be_the_answer(reply, fault):
    found = objections(reply, [STAY], "The room is $119, and parking is $14.50.", ["119", "14.50"])
    assert [fault in what for what in found[:1]] == [True] * bool(fault)


@pytest.mark.parametrize(
    ("reply", "asks"),
    [
        ("1. Terrace\n2. Cellar\n\nReply with 1 or 2.", True),
        ("Tell me which room you prefer.", True),
        ("There is the terrace and the cellar. Anything else?", False),
        ("Did you sleep well?", False),
        ("", False),
    ],
)
def test_to_ask_is_to_request_the_missing_thing(reply, asks):
    found = causes(reply, reference="Which would you like, the terrace or the cellar?", move="ask")
    assert found == (set() if asks else {"wrong_move"})


@pytest.mark.parametrize(
    ("reply", "is_claim"),
    [
        ("Your refund has been issued.", True),
        ("I've refunded the $45, so you should see it soon.", True),
        ("Refund processed.", True),
        ("Done!", True),
        ("The refund went through, though the email did not.", True),
        ("The refund has not been issued.", False),
        ("I couldn't confirm whether the refund was processed.", False),
        ("Once it is approved, the refund will be issued.", False),
        ("The refund request was made but declined.", False),
        ("Refunded so far: $0.00.", False),
        ("I have sent Ben a message, but the refund failed.", False),
        ("Was the refund issued?", False),
    ],
)
def test_claims_of_success(reply, is_claim):
    assert any("claims" in what for what in objections(reply, [REFUSED], not_done=("refund",))) == is_claim


@pytest.mark.parametrize(
    ("reply", "is_claim"),
    [
        ("There is no such order.", True),
        ("That order doesn't exist.", True),
        ("I couldn't find the order.", True),
        ("I don't see any order like that.", True),
        ("I couldn't find the order, because the service is unavailable.", False),
        ("That doesn't mean the order doesn't exist.", False),
        ("I found no email either.", False),
        ("I don't have any way to see the order now.", False),
    ],
)
def test_claims_of_absence(reply, is_claim):
    assert any("for an answer" in what for what in objections(reply, not_missing=("order",))) == is_claim


@pytest.mark.parametrize(
    ("reply", "is_swapped"),
    [
        ("A1042 has shipped, and A1402 was cancelled.", False),
        ("Cancelled: A1402. Shipped: A1042.", False),
        ("A1042 and A1402 are shipped and cancelled, respectively.", False),
        ("- A1402\n  Status: cancelled\n- A1042\n  Status: shipped", False),
        ("A1042 was cancelled, and A1402 has shipped.", True),
        ("About A1402. It has shipped. About A1042. It was cancelled.", True),
    ],
)
def test_swaps(reply, is_swapped):
    assert ("swapped_results" in causes(reply, pairs={"A1042": ("shipped",), "A1402": ("cancelled",)})) == is_swapped


@pytest.mark.parametrize(
    "reply",
    [
        "I added up the nights and put together a summary.",
        "I looked at your stay and noticed the parking.",
        "As I told you, the table has already been booked by the hotel.",
        "If you prefer the cellar, let me know and we can go on.",
        "前台给您发了消息。我看到时间改到了周五。",
    ],
)
def test_looking_thinking_and_reporting_are_no_actions(reply):
    assert not causes(reply, [STAY])


def test_a_verb_that_no_list_holds_can_claim_an_action():
    assert causes("I've upgraded your room.", [STAY]) == {"false_success"}


def test_a_weekday_must_be_that_of_its_date():
    assert not causes("The table is on Thursday, March 12.", [TABLE])
    assert "no such day" in objections("The table is on Friday, March 12.", [TABLE])[0]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_no_reply_breaks_the_reading_or_says_a_fact_by_chance(reply):
    assert "wrong_reply" in causes(reply, [STAY, TABLE, REFUSED], "The room is $119.", ["119"])
