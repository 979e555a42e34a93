"""The built-in tools, through the dispatcher."""

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tooltalk_sim.world.calls import Call

CONSTRAINTS = {"default", "minimum", "exclusiveMinimum", "maximum", "minItems"}
PORTABLE = {"type", "description", "properties", "required", "items", "enum", *CONSTRAINTS}
EVENT = {"name": "Tea", "event_type": "event", "start_time": "2026-03-12 10:00:00", "end_time": "2026-03-12 11:00:00"}
WHOLE_YEAR = {"start_time": "2026-01-01 00:00:00", "end_time": "2026-12-31 00:00:00"}


@pytest.fixture
def call(office):
    world = office.conversations["alarm"].starts[1].fork()
    return lambda tool, /, **arguments: world.dispatch(Call(name=tool, arguments=arguments))


def test_schemas_are_valid_portable_and_documented(office):
    specs = office.toolbox.specs
    assert len(specs) == 36
    for spec in specs.values():
        jsonschema.Draft202012Validator.check_schema(spec.parameters)
        assert set(spec.parameters) <= PORTABLE
        for schema in spec.parameters["properties"].values():
            assert set(schema) <= PORTABLE
            assert schema["description"]
            assert schema["type"] != "array" or schema["items"] == {"type": "string"}


def test_every_built_in_reference_fits_the_schema_that_the_model_is_shown(built_in):
    for loaded in built_in.conversations.values():
        for outcome in (outcome for turn in loaded.conversation.turns for outcome in turn.history):
            jsonschema.validate(outcome.arguments, built_in.toolbox.specs[outcome.name].parameters)


@pytest.mark.parametrize(
    ("tool", "arguments", "error"),
    [
        ("AddAlarm", {"time": "7:5:0"}, "'time' must be written as HH:MM:SS."),
        ("AddAlarm", {"time": "24:00:00"}, "must be a time that exists"),
        ("AddAlarm", {"tme": "07:00:00"}, "There is no argument 'tme'. Did you mean 'time'?"),
        ("AddAlarm", {}, "'time' is required."),
        ("addalarm", {}, "Did you mean 'AddAlarm'?"),
        ("GetReminders", {"day": "Monday"}, "GetReminders takes no arguments."),
        ("DeleteAlarm", {"alarm_id": 1}, "'alarm_id' must be text."),
        ("DeleteAlarm", {"alarm_id": "al-2"}, "Use FindAlarms"),
        ("FindAlarms", {"start_range": "09:00:00", "end_range": "08:00:00"}, "is after the end"),
        ("ChangePassword", {"old_password": "opal-7", "new_password": ""}, "must not be empty"),
        ("ChangePassword", {"old_password": "OPAL-7", "new_password": "x"}, "password is wrong"),
        ("UserLogin", {"username": "ben", "password": "teal-3"}, "Sign out with LogoutUser first"),
        ("UpdateAccountInformation", {"password": "opal-7"}, "Give at least one"),
        ("UpdateAccountInformation", {"password": "opal-7", "new_phone_number": "5550100"}, "ddd-ddd-dddd"),
        ("SendEmail", {"to": [], "subject": "s", "body": "b"}, "'to' must not be empty."),
        ("SendEmail", {"to": ["a@b.example\n"], "subject": "s", "body": "b"}, "one email address"),
        ("SendMessage", {"receiver": "", "message": "hi"}, "must not be empty"),
        ("SearchInbox", {"query": " "}, "Give at least one"),
        ("SearchMessages", {}, "Give at least one"),
        ("CreateEvent", EVENT | {"event_type": "meeting"}, "A meeting needs attendees"),
        ("CreateEvent", EVENT | {"event_type": "party"}, "must be 'meeting' or 'event'"),
        ("CreateEvent", EVENT | {"start_time": "2026-03-10 08:59:59"}, "in the past"),
        ("ModifyEvent", {"event_id": "ev-1", "new_name": "x", "new_end_time": "2026-03-12 11:00:00"}, "together"),
        ("CurrentWeather", {"location": "Lisbon, Portugal"}, "Give a city's full name, alone"),
        ("ForecastWeather", {"location": "Lisbon"}, "is not available"),
    ],
)
def test_a_refusal_is_a_sentence_to_act_on(call, tool, arguments, error):
    outcome = call(tool, **arguments)
    assert not outcome.ok
    assert error in outcome.error


def test_mail_and_messages_are_stored_and_reach_an_account(call):
    sent = call("SendEmail", to=["BEN@firm.example", "x+tag@out.example"], subject="Grout", body="Grey?")
    assert {(change.table, change.owner) for change in sent.changes} == {("sent_emails", "ada"), ("emails", "ben")}
    assert [change.table for change in call("SendMessage", receiver="stranger", message="Hi").changes] == [
        "sent_messages"
    ]
    call("SendMessage", receiver="ben", message="Zebra crossing")
    call("LogoutUser")
    assert call("SearchInbox", query="grout").failed_at == "session"
    call("UserLogin", username="ben", password="teal-3")
    assert [email["sender"] for email in call("SearchInbox", query="grout").result["emails"]] == ["ada@firm.example"]
    assert [m["sender"] for m in call("SearchMessages", query="ZEBRA").result["messages"]] == ["ada"]


def test_a_search_shows_nothing_after_now_and_at_most_five(call):
    assert [email["email_id"] for email in call("SearchInbox", query="tiles").result["emails"]] == ["em-1"]
    assert call("SearchInbox", query="tiles grout", match_type="all").result == {"emails": []}
    for _ in range(6):
        call("SendMessage", receiver="ada", message="note")
    assert len(call("SearchMessages", sender="ada").result["messages"]) == 5


def test_a_verification_code_works_once(call):
    code = call("SendVerificationCode", username="ben", email="ben@firm.example").changes[0].after["verification_code"]
    assert len(code) == 6
    assert call("ResetPassword", username="ben", verification_code=code, new_password="new").ok
    assert not call("ResetPassword", username="ben", verification_code=code, new_password="newer").ok


def test_a_new_account_inherits_nothing_from_a_deleted_one(call):
    assert call("DeleteAccount", password="opal-7").ok
    assert call("RegisterUser", username="ada", password="p", email="ada@new.example").ok
    assert call("QueryCalendar", **WHOLE_YEAR).result == {"events": []}


def test_the_user_joins_the_attendees(call):
    created = call("CreateEvent", **EVENT | {"event_type": "meeting", "attendees": ["ben"]})
    assert created.result == {"event_id": "ev-9001"}
    assert created.changes[0].after["attendees"] == ["ben", "ada"]


def test_a_name_alone_can_be_updated(call):
    assert call("UpdateAccountInformation", password="opal-7", new_name="Ada Lake").ok
    assert call("GetAccountInformation").result["user"]["name"] == "Ada Lake"


def test_forks_share_nothing(office):
    start = office.conversations["alarm"].starts[1]
    first, second = start.fork(), start.fork()
    assert first.dispatch(Call(name="DeleteAlarm", arguments={"alarm_id": "al-1"})).ok
    assert second.dispatch(Call(name="DeleteAlarm", arguments={"alarm_id": "al-1"})).ok


@given(st.data())
def test_a_lookup_or_a_failed_call_changes_nothing(built_in, data):
    loaded = data.draw(st.sampled_from(list(built_in.conversations.values())))
    outcomes = [outcome for turn in loaded.conversation.turns for outcome in turn.history]
    world = loaded.starts[1].fork()
    for usual in data.draw(st.lists(st.sampled_from(outcomes), max_size=12)):
        before = world.environment.state.fork()
        outcome = world.dispatch(Call(name=usual.name, arguments=usual.arguments))
        if not outcome.ok or not world.environment.tools[usual.name].is_action:
            assert world.environment.state == before
