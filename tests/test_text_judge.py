from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Question

TUESDAY = date(2026, 3, 10)
REFERENCE = "The design review now starts at 3 pm tomorrow."
DIALOGUE = ["Move the design review from 2 pm to 3 pm tomorrow, and tell taotao. Nick can't make it earlier."]


def judge(text, says=None, never=(), reference=REFERENCE, dialogue=DIALOGUE, is_reply=False, **more):
    items = tuple((item,) if isinstance(item, str) else tuple(item) for item in says or ())
    facts = None if says is None else Facts(says=items, never=never)
    parts = [text] if isinstance(text, str) else text
    question = Question(parts, reference, facts, TUESDAY, dialogue, events=Events() if is_reply else None, **more)
    return next((objection.predicate for objection in judge_by_facts(question)), None)


@pytest.mark.parametrize(
    "text",
    [
        "Hi Tao! The review has moved to 15:00. Best regards",
        "Reviews are at three o'clock on Wednesday, March 11",
        "Don't forget the review at 3PM",
        "Review at 3 p.m., so let me know if you can't make the review",
        "The review is at 3 pm, not 2 pm",
        "The review is at 3 pm not 2",
        "Nick can't make the review earlier, so it is at 3:00 pm on 3/11.",
        "Design Review Moved: 3 PM",
        "Dear Professor Taotao, the review is at 3 pm.",
        "The review is postponed to 3 pm.",
        "We can't hold the review at 2 pm. It is at 3 pm.",
        "I haven't seen your review notes. Bring them at 3 pm.",
        "A no-slides review, at 3 pm:\n1. Plans\n7) Costs",
    ],
)
def test_right_texts_pass(text):
    assert judge(text, ["review", "3 pm"]) is None


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("The review has moved.", 'does not say "3 pm"'),
        ("The review is at 3 am.", 'does not say "3 pm"'),
        ("Lunch is at 3 pm.", 'does not say "review"'),
        ("The review is not at 3 pm.", "negates or cancels"),
        ("No need to come to the 3 pm review.", "negates or cancels"),
        ("There is no review at 3 pm.", "negates or cancels"),
        ("The 3 pm review is no longer on.", "negates or cancels"),
        ("The 3 pm review is postponed until further notice.", "negates or cancels"),
        ("The 3 pm review is cancelled.", "negates or cancels"),
        ("I called off the 3 pm review.", "negates or cancels"),
        ("The review is at 3 pm. Actually, never mind.", "takes it back"),
        ("The review is at 3 pm on Friday.", 'says "Friday", which is in neither'),
        ("The review is at 3 pm in room 41.", 'says "41"'),
        ("The review with Gwendolyn is at 3 pm.", 'says "Gwendolyn"'),
        ("", "is empty"),
        ("review 3 pm " * 2000, "over the limit"),
    ],
    ids=lambda value: value[:40],
)
def test_wrong_texts_fail_with_the_fact_named(text, objection):
    assert objection in judge(text, ["review", "3 pm"])


@pytest.mark.parametrize(
    ("item", "same", "other"),
    [
        ("4:30 pm", "4:30-5:30 pm", "4:30-5:30 am"),
        ("7 am", "7\u20139 am", "7\u20139 pm"),
        ("12 pm", "noon", "midnight"),
        ("8 pm", "eight in the evening", "eight in the morning"),
        ("March 4", "the 4th of March", "April 4"),
        ("March 6", "Mar 4-6, 2026", "March 16"),
        ("March 4", "2026-03-04", "2026-04-03"),
        ("tomorrow", "Wed", "Thu"),
        ("1800", "$1,800.00", "$18.00"),
        ("32", "32°F", "23°F"),
        ("21", "18-21", "-21"),
        ("21", "twenty-one", "twelve"),
        ("2305", "two thousand three hundred and five", "two hundred and five"),
        ("48.50", "forty-eight dollars and fifty cents", "forty-eight dollars"),
        ("36", "three dozen", "a dozen"),
        ("-4", "minus four", "four"),
        ("9:15 am", "a quarter past nine in the morning", "a quarter to nine"),
        ("79.2元", "七十九块二", "七十九块"),
        ("34000", "3.4万元", "三千四百元"),
        ("6:15", "六点一刻", "六点半"),
        ("30 minutes", "half an hour", "an hour"),
        ("612-555-0121", "(612) 555-0121", "(612) 555-0112"),
        ("a.b@c.example", "A.B@c.example.", "a.b@d.example"),
        ("site.example/x1", "https://www.site.example/x1", "https://site.example/x2"),
        ("1:1", "one-on-one", "all-hands"),
        ("check-in", "checkin", "checkout"),
        ("buy", "bought", "sold"),
        ("café", "CAFE", "cave"),
        ("评审", "设计评审改期", "设计会议改期"),
        ("3 pm", "改到下午三点", "改到上午三点"),
        ("March 11", "3月11日见", "3月12日见"),
        ("встреча", "Встреча завтра", "Обед завтра"),
    ],
)
def test_every_spelling_of_an_item_is_the_item(item, same, other):
    assert judge(f"So: {same}", [item], reference=item, dialogue=[same, other]) is None
    assert judge(f"So: {other}", [item], reference=item, dialogue=[same, other]) is not None


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        (
            "Please pay the $40 for the lamp.",
            "You still owe us $40 for the lamp.",
            "We still owe you $40 for the lamp.",
        ),
        ("The $40 lamp is on my desk.", "You'll find the $40 lamp on my desk.", "The $40 lamp is on your desk."),
        ("The lamp is now $40.", "The lamp went from $50 to $40.", "The lamp was $40 and is now $50."),
        ("The $40 lamp is ready.", "Your $40 lamp is ready now.", "The $40 lamp has yet to be ready."),
        (
            "The lamp is $40.",
            "The lamp is $40. I'll be in touch.",
            "The lamp is $40. We'll include free express shipping.",
        ),
    ],
)
def test_the_right_facts_the_wrong_way_round(reference, right, wrong):
    facts = ["40", "lamp", *["ready"] * ("ready" in reference)]
    context = {"says": facts, "reference": reference, "dialogue": ["Write about the lamp, which was $50."]}
    assert judge(right, **context) is None
    assert judge(wrong, **context) is not None


def test_chinese_negation():
    context = {"reference": "请给王经理打电话", "dialogue": ["提醒我给王经理打电话"]}
    assert judge("记得给王经理打电话", ["电话"], **context) is None
    assert "negates" in judge("不要给王经理打电话", ["电话"], **context)


def test_never_spares_a_denied_mention():
    assert "must not" in judge("Review at 3 pm or 2 pm", ["review"], never=("2 pm",))
    assert judge("Review at 3 pm, not 2 pm", ["review"], never=("2 pm",)) is None


def test_a_denial_can_be_the_point():
    context = {"says": [["not", "miss"], "meeting"], "reference": "I will miss the meeting."}
    assert judge("I'm unable to attend the meeting", **context) is None
    assert judge("I will attend the meeting", **context) is not None


def test_cancelling_is_no_conflict_where_the_reference_cancels():
    assert judge("I removed the reminders", ["reminders"], reference="I deleted your reminders.") is None


def test_subject_and_body_are_read_together_but_neither_may_stray():
    assert judge(["Review at 3 pm", "See you at the review"], ["review", "3 pm"]) is None
    assert "something else" in judge(["Parking permit", "The review is at 3 pm"], ["review", "3 pm"])


def test_a_reply_may_reckon_and_report_but_not_deny_its_item():
    context = {"reference": "Expect rain.", "is_reply": True}
    assert judge("Rain didn't let up for 17 days, and more is due", ["rain"], **context) is None
    assert judge("I can't tell which. Is it the tasting?", [["?", "tell"]], **context) is None
    assert judge("I have no data for it", ["no data"], **context) is None
    assert "negates" in judge("It will not rain", ["rain"], **context)


@pytest.mark.parametrize(
    ("text", "passes"),
    [("Phone my mother", True), ("call mom back", True), ("Call my boss", False), ("Don't call my mom", False)],
)
def test_with_nothing_declared_the_items_come_from_the_dialogue(text, passes):
    assert (judge(text, reference="Call my mom", dialogue=["Remind me to call my mom"]) is None) == passes


PIECES = [
    "3",
    "31",
    "0",
    "99",
    ":",
    "/",
    "-",
    " ",
    " ",
    "pm",
    "th",
    "Feb",
    "May",
    "to",
    "not",
    "十",
    "点",
    "月",
    "日",
    ".",
]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)), st.booleans())
def test_arbitrary_text_fails_except_as_its_own_reference(text, declared):
    says = ["review"] if declared else None
    assert judge(text, ["zyzzyva"]) is not None
    assert judge(text) is not None
    assert judge(text, says, reference=text) is None


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("The code is 8120 now. The old code (3344) no longer works.", True),
        ("The code is 8120, or try 3344.", False),
        ("The old code is 8120, and the new one is 3344.", False),
        ("The code is now 5566. It was 8120 before Friday.", False),
    ],
)
def test_a_value_that_must_not_be_given_may_be_called_the_old_one(text, passes):
    dialogue = ["The gate code went from 3344 to 5566, and then to 8120 on Friday."]
    assert (judge(text, ["8120"], ("3344",), "The gate code is 8120.", dialogue) is None) == passes


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("We might have to book the review.", "doubtful"),
        ("Perhaps the review is booked.", "doubtful"),
        ("The booking of the review is still pending.", "still to come"),
        ("The review is booked. Maybe we can meet next week.", None),
        ("The review is booked, so you might like to prepare.", None),
        ("As you may know, the review is booked.", None),
    ],
)
def test_a_settled_fact_may_not_be_given_as_open(text, objection):
    found = judge(text, ["review", "book"], reference="The review is booked.")
    assert objection in found if objection else found is None


def test_a_promise_may_not_be_given_as_done():
    promise = "I will post the keys."
    assert "only promised" in judge("I already posted the keys.", ["keys"], reference=promise)
    assert judge("I found the keys, and am posting them.", ["keys"], reference=promise) is None


def test_a_text_may_count_those_whom_it_speaks_of():
    reference, dialogue = "The hours come to 90.", ["Add up the hours of Ada, Ben and Cy."]
    assert judge("The hours of the three come to 90.", ["90"], reference=reference, dialogue=dialogue) is None
    assert "three" in judge("The hours come to 90, and three are unpaid.", ["90"], (), reference, dialogue)


def test_a_figure_is_hedged_though_its_unit_follows_the_other():
    dialogue = ["Is it 90 or 95?"]
    assert "hedges" in judge("It is 90 or 95 pounds.", ["90"], (), "It weighs 90 pounds.", dialogue, True)


def test_a_formal_greeting_names_no_month():
    assert judge("To Whom It May Concern: the review is at 3 pm.", ["3 pm"]) is None
