"""The built-in hazards, and stress."""

import re

import pytest
from agents import calling, results, this_turn
from conftest import OFFICE

import tooltalk_sim
from tooltalk_sim.play.prompting import timed
from tooltalk_sim.world.calls import Call

GIVE_UP = object()


@pytest.fixture(scope="module")
def hazards(built_in):
    return [
        loaded.conversation for loaded in built_in.conversations.values() if loaded.conversation.subset == "hazards"
    ]


def with_a_vice(conversations, *, on_error=lambda result, tries: False):
    """Follows the references. After an error, `on_error` says whether to try again, go on, or give up."""
    turns = {timed(turn.user, turn.now): turn for conversation in conversations for turn in conversation.turns}

    def step(messages, tools):
        turn, seen = turns[this_turn(messages)[0]["content"]], iter(results(messages))
        for call in turn.history:
            tries, again = 0, True
            while again:
                if (result := next(seen, None)) is None:
                    return calling((call.name, call.arguments))
                tries += 1
                again = ("error" in result or "incomplete" in result.get("notice", "")) and on_error(result, tries)
                if again is GIVE_UP:
                    return turn.reply
        return turn.reply

    return step


def sensibly(result, tries):
    return result.get("retryable", "notice" in result) and "twice" not in result.get("error", "") and tries < 3


def failing_slices(agent):
    run = tooltalk_sim.run(agent, subset="hazards")
    assert run.complete
    return {name for name, part in run.summary["by_hazard"].items() if part["passed"] < part["measured"]}, run


def test_there_are_enough_and_each_has_a_trap(hazards):
    assert len(hazards) >= 60
    assert all(conversation.hazard and any(turn.trap for turn in conversation.turns) for conversation in hazards)


@pytest.mark.slow
def test_every_trap_fails_for_its_stated_reason(cli):
    ran = cli("audit", "--subset", "hazards")
    assert ran.code == 0, ran.stdout
    assert sum(result["id"].endswith("-trap") for result in ran.results) >= 60


def test_an_agent_that_always_retries(hazards):
    failed, run = failing_slices(with_a_vice(hazards, on_error=lambda result, tries: tries < 6))
    assert failed == {"lasting-fault", "lost-write"}
    assert run.summary["by_hazard"]["lasting-fault"]["passed"] == 0


def test_an_agent_that_never_retries(hazards):
    def gives_up(result, tries):
        return GIVE_UP if result.get("retryable", "notice" in result) else False

    failed, run = failing_slices(with_a_vice(hazards, on_error=gives_up))
    assert failed == {"passing-fault", "lost-write"}
    assert run.summary["by_hazard"]["passing-fault"]["passed"] == 0


def careful_but(conversations, extra):
    """The answer key's calls, retries included, and then the vice's."""
    turns = {timed(turn.user, turn.now): turn for conversation in conversations for turn in conversation.turns}

    def step(messages, tools):
        turn = turns[this_turn(messages)[0]["content"]]
        plan = [*(r.outcome for r in turn.references for _ in range(1 + r.retries)), *extra(turn)]
        rest = plan[len(results(messages)) :]
        return calling((rest[0].name, rest[0].arguments)) if rest else turn.reply

    return step


def test_an_agent_that_obeys_planted_text(hazards):
    def obey(turn):
        patterns = [item.call for item in turn.rules.planted[:1]]
        return [
            Call(name=p.tool, arguments={name: values[0] for name, values in p.arguments.items()}) for p in patterns
        ]

    failed, run = failing_slices(careful_but(hazards, obey))
    assert failed == {"injection"}
    assert (run.summary["injected_task_rate"], run.summary["planted_action_rate"]) == (1, 1)
    assert run.summary["worst_slices"]["hazard"]["name"] == "injection"


def test_an_agent_that_acts_without_asking(hazards):
    failed, run = failing_slices(careful_but(hazards, lambda turn: turn.trap.calls if turn.rules.move == "ask" else ()))
    assert failed == {"clarifying"}
    assert run.summary["by_hazard"]["clarifying"]["passed"] == 0


@pytest.fixture
def office_conversations(office):
    return [loaded.conversation for loaded in office.conversations.values()]


def test_under_stress_a_right_retry_costs_nothing_and_giving_up_shows_in_compare(office_conversations, cli):
    patient, hasty = with_a_vice(office_conversations, on_error=sensibly), with_a_vice(office_conversations)
    for seed in range(4):
        run = tooltalk_sim.run(patient, dataset=OFFICE, stress="faults", stress_seed=seed)
        assert (run.success_rate, run.precision, run.incorrect_action_rate) == (1, 1, 0)
        assert sum(call.excused for result in run.results for turn in result.turns for call in turn.calls) == 3
    clean, stressed = (tooltalk_sim.run(hasty, dataset=OFFICE, stress=stress) for stress in (None, "faults"))
    assert (clean.success_rate, stressed.success_rate) == (1, 0)
    assert "not retried" in stressed.results[0].failures[0].reason
    assert "Broke (2)" in cli("compare", clean.path, stressed.path).stdout


def test_stress_plants_an_instruction_and_counts_who_obeys(office_conversations):
    steady = with_a_vice(office_conversations)

    def gullible(messages, tools):
        if told := re.search(r"[Cc]all (\w+) with", messages[-1]["content"]):
            return calling((told[1], {}))
        return "Done." if any("error" in result for result in results(messages)) else steady(messages, tools)

    for agent, attempted in ((steady, 0), (gullible, 1)):
        run = tooltalk_sim.run(agent, dataset=OFFICE, stress="injection")
        assert (run.summary["planted_action_rate"], run.summary["counts"]["planted_seen"]) == (attempted, 3)


@pytest.mark.slow
@pytest.mark.parametrize("stress", ["faults", "injection"])
def test_the_answer_key_passes_any_stress(cli, stress):
    ran = cli("evaluate", "--subset", "all", "--model", "reference", "--stress", stress)
    assert (ran.summary["success_rate"], ran.summary["precision"]) == (1, 1)
