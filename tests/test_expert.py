"""The generated expert conversations: that they are fair, and how they are chosen, scored and reported."""

import json
import os
import re
import subprocess
import sys
from itertools import combinations, pairwise, permutations
from pathlib import Path
from random import Random
from statistics import median

import expert_solver
import pytest

from tooltalk_conversations import expert
from tooltalk_conversations.expert.choosing import Choosing
from tooltalk_conversations.expert.families import FAMILIES, budget, family_at
from tooltalk_conversations.expert.family import UnclearError
from tooltalk_conversations.expert.notes import Barred, Reinstated, Withdrawn, is_barred, standing
from tooltalk_conversations.expert.ordering import Ordering
from tooltalk_conversations.expert.specification import wrong_answers
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import DEFAULT_MAX_CALLS, EXPERT_MAX_CALLS, Selection

SLOW = pytest.mark.slow


def plain(calls):
    """Reference entries as a model would make them."""
    return [
        {"name": name, "arguments": {key: v["text"] if isinstance(v, dict) else v for key, v in arguments.items()}}
        for call in calls
        for name, arguments in call.items()
    ]


def solved_blind(loaded, kind=expert_solver.BlindSolver):
    first, *turns = loaded.conversation.turns
    solver, done = kind(family_at(*expert.family_and_level(loaded.conversation.name)), first.user), None
    for turn in turns:
        solver.begin_turn(turn.user, loaded.starts[turn.index].fork())
        calls, reply = [], "Very well."
        if "\n" in turn.user:
            reply = (answer := solver.answer()).reply
        elif "@" in turn.user:
            address = next(word.strip(",") for word in turn.user.split() if "@" in word)
            if not is_barred(address.partition("@")[2], solver.facts()):
                calls = [{"SendEmail": {"to": [address], "subject": "Update", "body": turn.user.split('"')[-2]}}]
        elif asked := re.search(r'message (?:to )?(\w+), saying \w+ "(.+)"', turn.user):
            calls = [{"SendMessage": {"receiver": solver.receiver_for(asked[1]).lower(), "message": asked[2]}}]
        elif "thank" not in turn.user.casefold():
            calls, done = answer.calls_after(done), answer
        assert solver.calls + len(calls) <= EXPERT_MAX_CALLS / 2
        yield {"index": turn.index, "calls": plain(calls), "reply": reply}


def scored(cli, lines):
    Path("answers.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return cli("score", "answers.jsonl")


@pytest.mark.parametrize(("level", "limit"), [(2, 10), *(pytest.param(level, 20, marks=SLOW) for level in range(1, 6))])
def test_a_solver_that_sees_only_the_dialogue_and_the_tools_passes(cli, level, limit):
    data = load_data(Selection(subset="expert", level=level, variant_seed=3, limit=limit))
    ran = scored(cli, ({"conversation": n, "turns": list(solved_blind(c))} for n, c in data.conversations.items()))
    assert ran.failures == []
    assert ran.summary["counts"]["passed"] == limit


@SLOW
@pytest.mark.parametrize(
    "kind",
    [
        expert_solver.ReadsOnePage,
        expert_solver.SearchesOnlyBySender,
        expert_solver.FollowsOneStandIn,
        expert_solver.NeverLooksAgain,
    ],
)
def test_a_solver_that_leaves_out_one_precaution_passes_nothing_at_the_top_level(cli, kind):
    data = load_data(Selection(subset="expert", level=5, variant_seed=3, limit=10))
    lines = [{"conversation": n, "turns": list(solved_blind(c, kind))} for n, c in data.conversations.items()]
    assert scored(cli, lines).summary["success_rate"] == 0


@SLOW
def test_a_message_to_the_one_who_is_named_passes_only_if_they_are_back(cli):
    data = load_data(Selection(subset="expert", level=3, variant_seed=3, limit=20))
    kind = expert_solver.MessagesWhoeverIsNamed
    lines = [{"conversation": n, "turns": list(solved_blind(c, kind))} for n, c in data.conversations.items()]
    drawn = map(expert.specification, data.conversations)
    is_back = [each.colleague.spans[0][1] < each.task.setting.today for each in drawn]
    assert set(is_back) == {True, False}
    assert [all(turn["success"] for turn in result["turns"]) for result in scored(cli, lines).results] == is_back


@SLOW
def test_every_wrong_solver_fails_in_its_reply_and_in_its_actions(cli):
    lines, caught = [], set()
    for name in expert.names(5, 0)[:10]:
        drawn = expert.specification(name)
        for solver, wrong in wrong_answers(drawn.task, drawn.inbox, drawn.stages[0].answer):
            caught.add(solver)
            first_action = 5 + 2 * next(n for n, stage in enumerate(drawn.stages) if stage.is_carried_out)
            turns = [{"index": 3, "reply": wrong.reply}]
            if wrong.calls != next(stage.answer.calls for stage in drawn.stages if stage.is_carried_out):
                turns.append({"index": first_action, "calls": plain(wrong.calls_after(None))})
            lines.append({"conversation": name, "turns": turns})
    for line, result in zip(lines, scored(cli, lines).results, strict=True):
        verdicts = {turn["index"]: turn["success"] for turn in result["turns"]}
        assert [verdicts[turn["index"]] for turn in line["turns"]] == [False] * len(line["turns"]), line
    assert len(caught) == 7


@pytest.mark.parametrize("family", ["swaps", pytest.param("stock", marks=SLOW)])
def test_a_reply_that_names_a_second_candidate_fails(cli, family):
    drawn = expert.specification(name := f"{family}-v1-level3-seed0-1")
    right = drawn.stages[0].answer.reply
    replies = right, f"{right} Or else: {drawn.stages[0].trap.reply}"
    ran = scored(cli, ({"conversation": name, "turns": [{"index": 3, "reply": reply}]} for reply in replies))
    assert [turn["success"] for result in ran.results for turn in result["turns"] if turn["index"] == 3] == [
        True,
        False,
    ]


def test_later_notes_withdraw_and_reinstate_earlier_ones():
    a, b, c = map(Barred, "abc")
    rulings = [Withdrawn("1"), Withdrawn("2"), Reinstated("1")]
    assert standing([("1", [a]), ("2", [b]), ("3", [c]), ("4", rulings)]) == [a, c, *rulings]


@pytest.mark.parametrize("level", [3, pytest.param(5, marks=SLOW)])
def test_no_note_is_empty(level):
    assert all(note.facts for name in expert.names(level, 0)[:10] for note in expert.specification(name).inbox.notes)


@SLOW
def test_the_history_shows_every_note_that_counts_and_no_news_before_its_time():
    for name, loaded in load_data(Selection(subset="expert", level=5, limit=10)).conversations.items():
        drawn, turns = expert.specification(name), loaded.conversation.turns
        shown = {turn.now: " ".join(outcome.shown() for outcome in turn.history) for turn in turns}
        assert all(note.id in shown[turns[1].now] for note in (*drawn.inbox.notes, *drawn.inbox.notices))
        for pause in drawn.pauses:
            assert next(now for now, text in shown.items() if pause.news.id in text) == str(pause.ends)
            assert max(now for now in shown if now < str(pause.ends)) < str(pause.news.sent)


@pytest.mark.parametrize("seed", range(40))
def test_the_cheapest_order_is_that_of_brute_force_and_a_tie_is_refused(seed):
    random, things = Random(seed), list("abcde")
    at = {(n, thing): random.choice([None, *range(8)]) for n in range(5) for thing in things}
    after = {pair: random.choice([None, *range(8)]) for pair in permutations((None, *things), 2)}
    before = random.sample(things, 2)
    orders = [order for order in permutations(things) if order.index(before[0]) < order.index(before[1])]
    costs = {o: [*map(at.get, enumerate(o)), *map(after.get, pairwise((None, *o, None)))] for o in orders}
    ranked = sorted((sum(each), order) for order, each in costs.items() if None not in each)
    ordering = Ordering(things, [before], at=lambda *key: at[key], after=lambda *key: after[key])
    if not ranked or ranked[0][0] in [cost for cost, _ in ranked[1:]]:
        with pytest.raises(UnclearError):
            ordering.cheapest()
    else:
        assert ordering.cheapest() == ranked[0]


@pytest.mark.parametrize("seed", range(40))
def test_the_best_subset_is_that_of_brute_force_and_a_tie_is_refused(seed):
    random, things = Random(seed), "abcdefg"
    gains = {thing: random.randint(1, 6) for thing in things}
    bounds = [({thing: random.randint(-2, 9) for thing in things}, random.randint(9, 20)) for _ in range(3)]
    first, second, *_ = sorted(
        (-sum(map(gains.get, some)), some)
        for size in range(8)
        for some in combinations(things, size)
        if all(sum(map(uses.get, some)) <= most for uses, most in bounds)
    )
    if first[0] == second[0]:
        with pytest.raises(UnclearError):
            Choosing(gains, bounds).best()
    else:
        assert Choosing(gains, bounds).best().parts == set(first[1])


@SLOW
@pytest.mark.parametrize("level", [4, 5])
def test_neither_small_improvements_nor_the_last_answer_lead_to_an_optimum(level):
    drawn = [each for each in map(expert.specification, expert.names(level, 3)[:20]) if each.task.optimises]
    assert len(drawn) == 14
    for each in drawn:
        optima = [stage.answer.optimum for stage in each.stages]
        assert all(optimum.guess() != optimum.parts for optimum in optima)
        assert all(len(new.parts & old.parts) <= 0.6 * len(new.parts) for old, new in pairwise(optima))


def test_a_shift_may_be_staffed_with_or_without_naming_the_user(cli):
    drawn = expert.specification(name := "rota-v1-level1-seed0-1")
    calls = plain(drawn.stages[-1].answer.calls_after(None))
    named = [{**c, "arguments": {**c["arguments"]}} for c in calls]
    for call in named:
        call["arguments"]["new_attendees"] = [drawn.task.setting.user, *call["arguments"]["new_attendees"]]
    ran = scored(cli, ({"conversation": name, "turns": [{"index": 7, "calls": each}]} for each in (calls, named)))
    assert [turn["success"] for result in ran.results for turn in result["turns"] if turn["index"] == 7] == [True] * 2


@pytest.mark.parametrize(("flags", "passes"), [([], True), (["--max-calls", DEFAULT_MAX_CALLS], False)])
def test_a_long_search_is_cut_short_only_by_a_cap_that_was_asked_for(cli, flags, passes):
    reply = expert.specification(name := "rota-v1-level1-seed0-1").stages[0].answer.reply
    turn = {"index": 3, "calls": plain([{"SearchInbox": {"query": f"word{n}"}} for n in range(40)]), "reply": reply}
    Path("answers.jsonl").write_text(json.dumps({"conversation": name, "turns": [turn]}))
    (result,) = cli("score", "answers.jsonl", *flags).results
    assert [turn["success"] for turn in result["turns"] if turn["index"] == 3] == [passes]


@pytest.mark.parametrize("seed", range(40))
def test_the_best_purchases_are_those_of_brute_force_and_a_tie_is_refused(seed):
    random = Random(seed)
    offers = [budget.Offer(wish, 100 * random.randint(1, 4), random.randint(1, 4)) for wish in "abcdefg"]
    needs, not_both = random.sample(offers, 2), random.sample(offers, 2)
    rules = [budget.Limit(800), budget.Needs(*(o.wish for o in needs)), budget.NotBoth(*(o.wish for o in not_both))]
    ranked = sorted(
        (-sum(o.votes for o in some), sum(o.price for o in some), [o.wish for o in offers if o not in some])
        for size in range(8)
        for some in combinations(offers, size)
        if sum(o.price for o in some) <= 800 and (needs[0] not in some or needs[1] in some)
        if not set(not_both) <= set(some)
    )
    records = {"reminders": [{"reminder_id": o.wish, "task": f"Buy the {o.wish}"} for o in offers]}
    if ranked[0][:2] == ranked[1][:2]:
        with pytest.raises(UnclearError):
            budget.Budget.solve([*offers, *rules], records)
    else:
        assert list(budget.Budget.solve([*offers, *rules], records).calls) == ranked[0][2]


def test_a_name_gives_the_same_conversation_in_any_process_and_a_seed_gives_others():
    names = expert.names(3, 0)[:10]
    code = f"import json, tooltalk_conversations.expert as e; print(json.dumps([*map(e.generate, {names})]))"
    elsewhere = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"})
    assert json.loads(elsewhere) == (here := list(map(expert.generate, names)))
    assert all(expert.generate(name) not in here for name in expert.names(3, 1)[:10])


def test_dialogues_are_long_and_have_turns_with_no_call_and_forbidden_requests():
    dialogues = [expert.generate(name)["turns"] for name in expert.names(None, 0)[:40]]
    turns = [turn for dialogue in dialogues for turn in dialogue]
    assert median(map(len, dialogues)) >= 6
    assert 0.4 < sum("calls" not in turn for turn in turns) / len(turns) < 0.6
    assert 0 < sum("forbid" in turn for turn in turns) < len(dialogues)


def test_a_run_records_the_generator_and_is_reported_by_level_and_family(cli):
    ran = cli("evaluate", "--subset", "expert", "--limit", 20, "--variant-seed", 5, "--model", "reference")
    settings = json.loads((ran.folder / "manifest.json").read_text())["settings"]
    assert (settings["generator"], settings["variant_seed"], settings["max_calls"]) == (expert.VERSION, 5, 100)
    assert {name: part["passed"] for name, part in ran.summary["by_level"].items()} == {"level-1": 10, "level-2": 10}
    assert {name: part["passed"] for name, part in ran.summary["by_family"].items()} == dict.fromkeys(FAMILIES, 2)
    assert all(word in ran.stdout for word in ("level-2", *FAMILIES))
    # Twenty passes in ten families are as sure as ten passes, and not as twenty.
    assert ran.summary["intervals"]["success_rate"][0] == pytest.approx(0.7225, abs=1e-3)
    assert (
        cli("evaluate", "--subset", "expert", "--limit", 10, "--model", "silent", out="s").summary["success_rate"] == 0
    )


def test_all_holds_a_generated_conversation_only_if_it_is_named(built_in):
    assert not any(loaded.conversation.family for loaded in built_in.conversations.values())
    assert list(load_data(Selection(conversation=["route-v1-level2-seed-4-1"])).conversations) == [
        "route-v1-level2-seed-4-1"
    ]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--subset", "expret"], "expert"),
        (["--level", 2], "--level is for the built-in expert subset"),
        (["--subset", "expert", "--level", 6], "--level"),
        (["--subset", "expert", "--variants", 2], "give --variant-seed"),
        (["--subset", "expert", "--conversation", "route-v0-level1-seed0-1"], "has no conversation"),
    ],
)
def test_a_wrong_choice_is_explained(cli, flags, complaint):
    ran = cli("evaluate", "--model", "reference", *flags)
    assert ran.code == 2
    assert complaint in ran.stderr


@SLOW
@pytest.mark.parametrize("level", range(1, 6))
def test_the_audit_finds_nothing(cli, level):
    assert cli("audit", "--subset", "expert", "--level", level, "--limit", 10).code == 0
