from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tooltalk_sim.agents.scripted import answer_key
from tooltalk_sim.runs.entries import Attempt, End, PlayedTurn
from tooltalk_sim.scoring.modes import MODES
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.scorer import StrictScorer
from tooltalk_sim.scoring.task import turn_by_turn
from tooltalk_sim.world.calls import Call

SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3))
STRAY = Call(name="AddAlarm", arguments={"time": "03:03:03"})


def play(data, loaded, changed):
    """Score the reference, with other calls in the turns of `changed`."""
    played = []
    for turn in loaded.conversation.turns:
        world = loaded.starts[turn.index].fork()
        reply = answer_key(turn).replace(calls=changed.get(turn.index, answer_key(turn).calls))
        played.append(PlayedTurn([reply], list(map(world.dispatch, reply.calls)), End(how="replied")))
    attempt = Attempt(id="a", conversation=loaded.conversation.name, trial=1)
    return StrictScorer(MODES["replay"].checks)(attempt, turn_by_turn(loaded.conversation, data.toolbox.specs), played)


def draw_turn(data, built_in):
    turns = [(s, turn) for s in built_in.conversations.values() for turn in s.conversation.turns if turn.references]
    loaded, turn = turns[data.draw(st.integers(0, len(turns) - 1))]
    return loaded, turn, list(answer_key(turn).calls)


def test_the_reference_always_passes(built_in):
    assert all(play(built_in, loaded, {}).success for loaded in built_in.conversations.values())


@given(st.data())
def test_the_order_of_independent_calls_never_matters(built_in, data):
    loaded, turn, calls = draw_turn(data, built_in)
    assume(loaded.conversation.subset != "hazards")  # There, the order of calls is what is tested.
    assume(all(built_in.toolbox.specs[call.name].plugin != "accounts" for call in calls))
    assert play(built_in, loaded, {turn.index: data.draw(st.permutations(calls))}).success


@given(st.data())
def test_an_added_incorrect_action_never_helps(built_in, data):
    loaded, turn, calls = draw_turn(data, built_in)
    kept = [call for call in calls if data.draw(st.booleans())]
    without, added = (play(built_in, loaded, {turn.index: made}) for made in (kept, [*kept, STRAY]))
    ran = added.turns[turn.index // 2].calls[-1].ok
    assert added.matches == without.matches
    assert added.incorrect_actions == without.incorrect_actions + ran
    assert added.success == (without.success and not ran)


@given(st.data())
def test_no_json_value_crashes_the_scorer_or_changes_state_by_failing(built_in, data):
    loaded, turn, calls = draw_turn(data, built_in)
    call = data.draw(st.sampled_from(calls))
    names = [*built_in.toolbox.specs[call.name].parameters["properties"], "other"]
    edits = st.dictionaries(st.sampled_from(names), JSON, max_size=2).map(lambda edit: call.arguments | edit)
    odd = call.replace(arguments=data.draw(edits | JSON))
    world = loaded.starts[turn.index].fork()
    outcome = world.dispatch(odd)
    assert outcome.ok or world.environment.state == loaded.starts[turn.index].environment.state
    result = play(built_in, loaded, {turn.index: [odd]})
    assert result.success == (not result.failures)
    assert Result.model_validate_json(result.model_dump_json()).success == result.success


ALARM_CALLS = st.one_of(
    st.sampled_from(["06:30:00", "07:00:00", "08:00:00"]).map(
        lambda time: Call(name="AddAlarm", arguments={"time": time})
    ),
    st.sampled_from(["al-1", "al-9001", "al-9002"]).map(
        lambda key: Call(name="DeleteAlarm", arguments={"alarm_id": key})
    ),
)


@settings(max_examples=300)
@given(st.lists(ALARM_CALLS, max_size=5))
def test_any_calls_pass_just_if_they_leave_the_right_alarms(office, calls):
    loaded = office.conversations["alarm"]
    world = loaded.starts[1].fork()
    *_, found = map(world.dispatch, [*calls, Call(name="FindAlarms", arguments={})])
    result = play(office, loaded, {1: calls})
    assert result.success == (sorted(alarm["time"] for alarm in found.result["alarms"]) == ["06:30:00", "07:00:00"])
    assert result.matches <= min(result.predictions, result.references)
    assert (result.incorrect_actions > 0) == (sum(call.ok for call in result.turns[0].calls) > 1) or not result.success
