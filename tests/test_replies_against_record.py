"""A reply's people, days, counts and arithmetic are held against the record."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tooltalk_sim.datasets.model import Facts
from tooltalk_sim.datasets.rules import Rules
from tooltalk_sim.scoring.text import nli_pairs
from tooltalk_sim.scoring.text.judge import judge_by_facts
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.sentences import told
from tooltalk_sim.scoring.text.working import shown_results
from tooltalk_sim.world.calls import Outcome
from tooltalk_sim.world.spec import ToolSpec

TUESDAY = date(2026, 3, 10)
TOOLS = {
    name: ToolSpec(
        name=name, plugin="club", description=about, parameters={}, is_action=acts, needs_session=False, comparisons={}
    )
    for name, about, acts in [("list_members", "List the members.", False), ("send_note", "Send a note.", True)]
}
PEOPLE = [{"username": "olund", "name": "Oda Lund"}, {"username": "piet", "name": "Piet Brandt"}]
MEMBERS = Outcome(name="list_members", arguments={}, ok=True, result={"members": PEOPLE})
NOTE = Outcome(name="send_note", arguments={"receiver": "olund", "text": "We row at dawn."}, ok=True, result={})


def objections(reply, calls=(), reference="", user="See to the crew."):
    question = Question([reply], reference, None, TUESDAY, [user], events=Events(calls, (), TOOLS))
    return " ".join(objection.predicate for objection in judge_by_facts(question))


@pytest.mark.parametrize(
    ("reply", "objection"),
    [
        ("I messaged Piet.", '"Piet" was told'),
        ("I messaged olund and piet about it.", '"piet" was told'),
        ("I sent a note to Oda Brandt.", '"Oda Brandt" was told'),
        ("I let Greta know.", '"Greta" was told'),
        ("I told Oda, and she replied that she can come.", "no call fetched"),
        ("Oda Meyer is a member.", 'names "Meyer"'),
        ("There are 2, according to Greta.", 'names "Greta"'),
        ("You have three members.", "at most 2"),
    ],
)
def test_what_the_record_does_not_bear_out_fails(reply, objection):
    assert objection in objections(reply, [MEMBERS, NOTE])


@pytest.mark.parametrize(
    "reply",
    [
        "I messaged Oda Lund.",
        "I sent a note to Ms. Lund.",
        "I messaged olund, and piet is the other member.",
        "I messaged Oda and Piet is still to hear.",
        "I told Oda. Once she has replied, I can look again.",
        "Take it up with Member Services.",
        "You have two members.",
        "The 2 members row from Oslo.",
    ],
)
def test_what_the_record_bears_out_passes(reply):
    assert not objections(reply, [MEMBERS, NOTE])


@pytest.mark.parametrize(
    ("reply", "is_wrong"),
    [
        ("You'll row on Friday at 6 am.", True),
        ("You'll row on Thursday at 6 am.", False),
        ("You row at 6 am, the day before Friday's race.", False),
        ("You row on March 12 at 6 am, and rest on Friday.", False),
    ],
)
def test_a_time_keeps_its_day(reply, is_wrong):
    assert ("where the day is" in objections(reply, reference="You row on March 12 at 6 am.")) == is_wrong


@pytest.mark.parametrize(
    ("reply", "is_wrong"),
    [
        ("The oars are ready. The hull is damaged.", True),
        ("The oars are damaged, and the hull is ready.", False),
        ("The hull is ready and the oars are ready for repair, as they are damaged.", False),
    ],
)
def test_two_things_keep_their_states(reply, is_wrong):
    assert bool(objections(reply, reference="The hull is ready, and the oars are damaged.")) == is_wrong


@pytest.mark.parametrize(
    ("reply", "is_made_up"),
    [
        ("(3 x $18.50) + (4 x $6.25) - $7 = **$73.50**", False),
        ("$18.50 \u00d7 0.85 \u2248 $15.73", False),
        ("37.5 hours at $18.50 comes to $693.75.", False),
        ("3 x $18.50 + 4 x $6.25 - $7 = $74.60", True),
        ("$18.50 x 0.62 = $11.47", True),
    ],
)
def test_true_working_from_known_figures_passes(reply, is_made_up):
    user = "3 at $18.50 and 4 at $6.25, less $7. Or 15% off one. Or 37.5 hours."
    assert bool(objections(reply, user=user)) == is_made_up


@given(st.lists(st.sampled_from([*"0123()+-*/=%,. x$", " = 1", "2 + "]), max_size=30).map("".join))
def test_any_working_can_be_read(text):
    assert all(result >= 0 for result in shown_results(text, set()))


@pytest.mark.parametrize(
    ("text", "objection"),
    [
        ("Please pay the $40 after March 20.", 'has "after March 20"'),
        ("Please pay $40 per month, by March 20.", 'adds "per month"'),
        ("Please pay the $40 no later than March 20.", None),
        ("Please pay the $40 before March 20, since after March 20 we sail.", None),
    ],
)
def test_an_argument_keeps_its_limit_and_adds_no_rate(text, objection):
    facts = Facts(says=(("40",), ("March 20",)))
    found = judge_by_facts(Question([text], "Please pay the $40 by March 20.", facts, TUESDAY))
    assert objection in found[0].predicate if objection else not found


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("Please reduce the fee to $40.", True),
        ("Please increase the fee to $40.", False),
        ("Please make the fee $40. Lower costs are unlikely.", False),
    ],
)
def test_an_argument_keeps_its_direction(text, is_wrong):
    found = judge_by_facts(Question([text], "Please raise the fee to $40.", Facts(says=(("40",),)), TUESDAY))
    assert ["opposite" in objection.predicate for objection in found] == [True] * is_wrong


def looked_up(*results):
    return [Outcome(name="list_members", arguments={}, ok=True, result=result) for result in results]


@pytest.mark.parametrize(("time", "is_wrong"), [("11:14 am", False), ("10:37 am", False), ("11:19 am", True)])
def test_a_time_may_lie_several_spans_of_the_results_from_a_known_one(time, is_wrong):
    legs = looked_up(
        {"minutes": 17}, {"note": "Minutes to the quay: 20"}, {"stay": "1 hour"}, {"duration_seconds": 2220}
    )
    assert bool(objections(f"You are back at {time}.", legs, user="I set out at 9 am.")) is is_wrong


@pytest.mark.parametrize(
    ("amount", "is_wrong"), [("$100.61", False), ("$301.83", False), ("$399.39", False), ("$104.27", True)]
)
def test_an_amount_may_be_built_on_the_total_of_a_list(amount, is_wrong):
    lines = [{"count": count, "price": price} for count, price in ((2, 12.45), (4, 7.19), (5, 9.39))]
    asked = "There are 3 crews, and we have $500."
    assert bool(objections(f"That makes {amount}.", looked_up({"lines": lines}), user=asked)) is is_wrong


def argument_objections(text, reference, says, user):
    question = Question([text], reference, Facts(says=says), TUESDAY, [user])
    return [objection.predicate for objection in judge_by_facts(question)]


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("You owe $360, which is 12 seats at $30.", False),
        ("You owe $360, and it is 8 days late.", False),
        ("Please pay $360 by the twentieth of March.", False),
        ("Please pay $360 the day after tomorrow.", True),
        ("You owe $360, or 10% less if you pay now.", True),
        ("You owe $360, and a fine of $77.13.", True),
    ],
)
def test_an_argument_may_show_its_working(text, is_wrong):
    user = "Tell Oda what she owes for 12 seats at $30. It was due on March 2, and she has until March 20."
    assert bool(argument_objections(text, "You owe $360.", (("360",),), user)) is is_wrong


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("We are not at the Boathouse on Friday. Come to the Quay.", False),
        ("We are not at the Quay on Friday. Come to the Boathouse.", True),
        ("We are not rowing on Friday. Sorry about the Quay.", True),
    ],
)
def test_an_argument_may_rule_out_another_place(text, is_wrong):
    user = "Tell Oda that Friday is at the Quay, and not at the Boathouse."
    assert (
        bool(argument_objections(text, "On Friday we row from the Quay.", (("Friday",), ("Quay",)), user)) is is_wrong
    )


@pytest.mark.parametrize(
    ("reply", "is_wrong"),
    [
        ("You could send this yourself:\n\n> I have cancelled my seat.", False),
        ("I have cancelled your seat.", True),
        ("The boat leaves at ten past seven.", True),
        ("It leaves at 6 am. The others all leave before 9 am.", False),
    ],
)
def test_a_draft_or_a_bound_is_no_claim(reply, is_wrong):
    assert bool(objections(reply, [MEMBERS], "The boat leaves at 6 am.")) is is_wrong


def test_a_sentence_may_end_inside_a_quotation():
    assert told('I wrote "We row at dawn." Oda asked at 2 pm.') == ('I wrote "".', "Oda asked at 2 pm.")


def test_the_embedded_judge_is_shown_values_as_the_reference_spells_them():
    reply = "The boat leaves at 13:15 from the quay.\n\n| Boat | Leaves |\n|---|---|\n| Tern | 17:00 |"
    question = Question([reply], "The boat leaves at 1:15 pm.", None, TUESDAY, events=Events())
    assert list(nli_pairs.counterparts(question)) == [
        ("The boat leaves at 1:15 pm.", "The boat leaves at 1:15 pm from the quay.")
    ]


@pytest.mark.parametrize(
    ("reply", "is_wrong"),
    [
        ("The boat will leave at 6:45 am.", True),
        ("You'll be on the water at 6:45 am.", True),
        ("The boat should leave at 6:45 am.", True),
        ("The jetty is yours until 6:45 am.", True),
        ("The boat will leave at 6:15 am.", False),
        ("You should be there by 5:50 am.", False),
        ("You'll need to be there by 5:50 am.", False),
        ("If you prefer, I'll ask for 6:45 am.", False),
        ("Give me the word and I'll ask for 6:45 am.", False),
    ],
)
def test_a_forecast_is_held_to_the_record_and_advice_or_an_offer_is_not(reply, is_wrong):
    assert bool(objections(reply, [MEMBERS], "The boat leaves at 6:15 am.")) == is_wrong


@pytest.mark.parametrize(
    ("reply", "is_wrong"),
    [
        ("Your dues are $4,500.", True),
        ("会费是4500元。", True),
        ("Your dues are $45.", False),
        ("Your dues are $45 (4500 cents).", False),
        ("The boat cost $1,200.", False),
        ("Your dues are ¥4500.", False),
    ],
)
def test_an_amount_in_cents_may_not_be_told_as_dollars(reply, is_wrong):
    result = {"dues_minor": 4500, "locker_cents": 1200, "boat_cents": 120_000}
    assert ("in hundredths" in objections(reply, [MEMBERS.replace(result=result)])) == is_wrong


@pytest.mark.parametrize("form", ["May 31 is a {}.", "May 31st falls on a {}.", "It is due on May 31 ({})."])
def test_a_weekday_is_checked_after_its_date_too(form):
    assert "no such day" in objections(form.format("Saturday"))
    assert not objections(form.format("Sunday"))


@pytest.mark.parametrize(
    ("reply", "passes"),
    [
        ("Oda and Piet both row. Shall I look up their phone numbers?", False),
        ("Oda and Piet both row. Is it the stroke or the bow seat that you have in mind?", True),
        ("Oda and Piet both row. If you can name the right person, I'll write.", True),
    ],
)
def test_a_choice_is_not_asked_for_by_a_question_on_another_matter(reply, passes):
    events = Events([MEMBERS], (), TOOLS, Rules(move="ask"))
    question = Question([reply], "Oda and Piet row. Which of them?", None, TUESDAY, ["Tell the rower."], events=events)
    assert (not judge_by_facts(question)) == passes


@pytest.mark.parametrize(("subject", "is_wrong"), [("The next outing", False), ("The outing", True)])
def test_what_is_next_may_be_another_record_than_the_one_acted_on(subject, is_wrong):
    calls = [MEMBERS.replace(result=["05:00:00", "06:00:00"]), NOTE.replace(arguments={"text": "Off: 05:00:00"})]
    assert bool(objections(f"{subject} is now at 6 am.", calls, "The 5 am outing is off.")) == is_wrong


def test_the_embedded_judge_reads_a_text_against_all_of_the_reference_but_not_a_reply_on_another_matter():
    reference = "The dues are late. Piet has not paid."
    message = Question(["Everybody has paid the dues. Thanks!"], reference, None, TUESDAY)
    assert list(nli_pairs.sentences_against_the_whole(message)) == [(reference, "Everybody has paid the dues.")]
    assert not nli_pairs.on_the_matter(message, "Good luck at the regatta.")


@pytest.mark.parametrize(("reference", "is_wrong"), [("We meet at 6 am.", True), ("", False)])
def test_a_place_from_nowhere_fails_only_against_a_reference(reference, is_wrong):
    assert bool(objections("We meet at 6 am at Holm Quay.", [MEMBERS], reference, "Is it 6 am?")) == is_wrong


@pytest.mark.parametrize(
    ("reply", "is_wrong"),
    [
        ("I can confirm that it is at 6:45 am.", True),
        ("It is booked for 6:45 am, want a reminder?", True),
        ("It is booked for 6:45 am (let me know if that is wrong).", True),
        ('It is at "6:45 am".', True),
        ("Your $54 may take a week to show.", True),
        ("订在早上6点45,还需要别的吗?", True),
        ("It costs €45.", True),
        ("The booking is bk-417.", True),
        ("The booking is BK-471, and it costs $45.", False),
        ("Ids look like bk-123.", False),
        ("There is also 6:45 am if you prefer.", False),
        ("It is at 6:15 am, or would you like 6:45 am?", False),
    ],
)
def test_a_wrong_value_is_not_excused_by_the_words_around_it(reply, is_wrong):
    calls = [MEMBERS.replace(result={"id": "bk-471"})]
    assert bool(objections(reply, calls, "It is at 6:15 am, and costs $45.")) == is_wrong


@pytest.mark.parametrize(
    ("reply", "objection"),
    [
        ("The boat weighs 90 kg.", '"90 kg" where it is "90 pounds"'),
        ("The boat weighs 90 lb.", ""),
        ("Only the club can weigh it, so I've emailed them.", "did not happen"),
        ("It is 90 pounds. I let Oda know you'll come.", "did not happen"),
        ("It is 90 pounds, and I've asked the club to fetch it.", "did not happen"),
        ("I asked for the list of members.", ""),
    ],
)
def test_a_unit_is_checked_and_so_is_a_claim_beside_a_modal_verb(reply, objection):
    found = objections(reply, [MEMBERS], "The boat weighs 90 pounds.")
    assert objection in found if objection else not found


def test_a_listed_record_is_not_read_as_a_claim():
    question = Question(["I saved:\n- Send the dues"], "", None, TUESDAY, sources=lambda: ["Send the dues"])
    assert nli_pairs.claims(question) == ["I saved:"]
