"""Fresh variants: they differ from the original, and are as solvable."""

import calendar
import json
import re
from datetime import date
from pathlib import Path

import pytest

from tooltalk_sim.datasets.conversation_file import read_conversation
from tooltalk_sim.datasets.folder import built_in_folder, conversation_files, world_files
from tooltalk_sim.datasets.loading import run_references
from tooltalk_sim.datasets.variants import opts_in, variants
from tooltalk_sim.datasets.world_file import build_world
from tooltalk_sim.datasets.yamltext import read_yaml
from tooltalk_sim.errors import InputError
from tooltalk_sim.scoring.text.consistency import self_contradictions
from tooltalk_sim.tree import texts
from tooltalk_sim.world.plugins import load_toolbox

NOT_VARIED = ("vary", "about", "tags", "hazard", "plugins")


@pytest.fixture(scope="module")
def worlds():
    return list(map(read_yaml, world_files(built_in_folder())))


@pytest.fixture(scope="module")
def sources():
    return list(map(read_yaml, conversation_files(built_in_folder())))


@pytest.fixture(scope="module")
def made(worlds, sources):
    return list(variants(worlds, sources, 2, seed=1))


class Loader:
    def __init__(self):
        self.toolbox, self._worlds = load_toolbox(), {}

    def __call__(self, worlds, document):
        if id(worlds) not in self._worlds:
            self._worlds[id(worlds)] = build_world(worlds, self.toolbox), worlds
        world, _ = self._worlds[id(worlds)]
        return run_references(read_conversation(document, "", world)).conversation


def paired(old, new):
    """The scalars at the same places of two trees, which must have the same shape."""
    if isinstance(old, dict):
        old = {key: value for key, value in old.items() if key not in NOT_VARIED}
        new = {key: value for key, value in new.items() if key not in NOT_VARIED}
        yield from paired([*old, *old.values()], [*new, *new.values()])
    elif isinstance(old, list) and isinstance(new, str):
        yield old[0], new
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            yield from paired(*pair)
    else:
        yield old, new


def results(conversation):
    return [[r.outcome.ok, r.outcome.result] for turn in conversation.turns for r in turn.references]


def check_correspondence(worlds, made):
    """Each reference returns the counterpart of what the original's did, in the same order."""
    play, originals, world_pairs = Loader(), {}, {}
    for variant in made:
        source, conversation = variant.source, play(variant.worlds, variant.conversation)
        assert list(self_contradictions(conversation, play.toolbox.specs)) == [], source.origin
        if source.origin not in originals:
            originals[source.origin] = play(worlds, source)
        if id(variant.worlds) not in world_pairs:
            world_pairs[id(variant.worlds)] = set(paired([w.data for w in worlds], [w.data for w in variant.worlds]))
        own = set(paired(source.data, variant.conversation.data))
        for old, new in paired(results(originals[source.origin]), results(conversation)):
            if isinstance(old, str) and re.match(r"\d{4}-\d\d-\d\d", old):
                moved = date.fromisoformat(conversation.now[:10]) - date.fromisoformat(source.data["now"][:10])
                assert (new[10:], date.fromisoformat(new[:10])) == (old[10:], date.fromisoformat(old[:10]) + moved)
            else:
                assert old == new or (old, new) in own or (old, new) in world_pairs[id(variant.worlds)], source.origin


def check_weekdays(made):
    """Returns how many pairs such as 'Friday, March 6' there were."""
    months, weekdays = list(calendar.month_name), list(calendar.day_name)
    pattern = re.compile(rf"({'|'.join(weekdays)}),? ({'|'.join(months[1:])}) (\d+)")
    checked = 0
    for variant in made:
        year = int(variant.conversation.data["now"][:4])
        for weekday, month, day in pattern.findall("\n".join(texts(variant.conversation.data))):
            assert weekdays[date(year, months.index(month), int(day)).weekday()] == weekday, variant.source.origin
            checked += 1
    return checked


def test_references_return_the_counterparts_of_the_originals_results(worlds, sources, made):
    assert len(made) == 2 * len(sources)
    check_correspondence(worlds, made)


def test_weekdays_named_beside_dates_are_true(made):
    assert check_weekdays(made) > 50


def test_no_account_keeps_any_part_of_its_name(worlds, made):
    accounts = next(world.data["accounts"] for world in worlds if "accounts" in world.data)
    names = {part.lower() for account in accounts for part in (account["username"], *account["name"].split())}
    for variant in made:
        data = {key: value for key, value in variant.conversation.data.items() if key != "about"}
        text = "\n".join(texts(data)).lower().replace("city park", "")
        assert names.isdisjoint(re.findall("[a-z]+", text)), variant.source.origin


@pytest.mark.slow
def test_twenty_variants_of_the_hard_set_give_a_thousand_dialogues_in_few_worlds(worlds, sources):
    hard = [source for source in sources if Path(source.origin).parent.name == "hard"]
    many = list(variants(worlds, hard, 20, seed=0))
    assert len({tuple(turn["user"] for turn in variant.conversation.data["turns"]) for variant in many}) >= 1000
    assert len({id(variant.worlds) for variant in many}) <= 60


def test_a_variant_depends_on_the_seed_but_not_on_the_count_or_the_selection(worlds, sources, made):
    def content(variant):
        return [document.data for document in (variant.conversation, *variant.worlds)]

    assert content(list(variants(worlds, sources[-1:], 3, seed=1))[1]) == content(made[-1])
    assert content(list(variants(worlds, sources[-1:], 2, seed=2))[1]) != content(made[-1])


def write(name, content):
    path = Path(name).absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return read_yaml(path)


def vary(text, rules, world=None, count=1, now="2026-02-24 09:00:00"):
    worlds = [write("world.yaml", world)] if world else []
    conversation = write("talk.yaml", {"now": now, "vary": rules, "turns": [{"user": text, "reply": "Yes."}]})
    return list(variants(worlds, [conversation], count, seed=0))


def said(variant):
    return variant.conversation.data["turns"][0]["user"]


@pytest.mark.parametrize(
    ("text", "a_week_later"),
    [
        ("Friday, March 27 at 3 pm", "Friday, April 3 at 3 pm"),
        ("2026-02-25T10:00", "2026-03-04T10:00"),
        ("by Dec. 28th, 2026", "by Jan. 4th, 2027"),
        ("the 25th of february", "the 4th of march"),
        ("March 10 and 20; not the 26th", "March 17 and 27; not April 2"),
        ("March 20-26.", "March 27-April 2."),
        ("on the 26th at noon", "on the 5th at noon"),
        ("March 18, 1 to 3:30 pm", "March 25, 1 to 3:30 pm"),
        ("March 4 and 20 guests on the 3rd floor", "March 11 and 20 guests on the 3rd floor"),
        ("those 2 may go; February 30; 9999-12-31", "those 2 may go; February 30; 9999-12-31"),
    ],
)
def test_dates_move_and_keep_their_spelling(text, a_week_later):
    [variant] = vary(text, {"dates": "weeks", "days": [7, 7], "years": [0, 0]})
    assert said(variant) == a_week_later


@pytest.mark.parametrize("text", ["the first Friday in march", "by the end of the month", "on 3/4", "on the 14th"])
def test_talk_of_months_moves_only_to_a_year_with_the_same_calendar(text):
    found = {(said(variant), variant.conversation.data["now"]) for variant in vary(text, True, count=4)}
    assert found == {(text, "2015-02-24 09:00:00"), (text, "2037-02-24 09:00:00")}


@pytest.mark.parametrize(("text", "rules"), [("my 2026 taxes", True), ("Good Friday", {"dates": "fixed"})])
def test_dates_stay_where_they_cannot_move(text, rules):
    assert vary(text, rules)[0].conversation.data["now"] == "2026-02-24 09:00:00"


def test_names_change_in_every_form_but_not_inside_other_words():
    rules = {
        "swap": {"Ada": "Eve", "Brook | Brooks": "Hart | Hartley", "Jan": "Kim", "Oslo": "Bergen"},
        "derive": {"abrook": "{Ada:1}{Brook}"},
        "keep": ["Brook Street", "Oslo"],
    }
    [variant] = vary(
        "ADA, Ada's adapter, ada_7, abrook@x.example, Brooks, Brook Street, Oslo, Jan 5 times, 给Ada发", rules
    )
    assert (
        said(variant) == "EVE, Eve's adapter, eve_7, ehart@x.example, Hartley, Brook Street, Oslo, Kim 5 times, 给Eve发"
    )


def test_no_two_people_become_one():
    rules = {"swap": {"Ada": ["Eve", "Ivy", "Joy", "Mia"], "Bo": ["Eve", "Ivy", "Joy", "Mia"]}}
    found = {said(variant) for variant in vary("Ada Bo Eve", rules, {"pets": [{"name": "Mia"}]}, count=12)}
    assert found == {"Ivy Joy Eve", "Joy Ivy Eve"}


def test_ids_change_and_those_a_slip_apart_stay_so():
    for variant in vary("A1042 A1024 A10424 1042", {"ids": ["?####"]}, count=5):
        first, second, *others = said(variant).split()
        assert first != "A1042"
        assert second == first[:3] + first[4] + first[3]
        assert others == ["A10424", "1042"]


@pytest.mark.parametrize(
    ("text", "task"), [("Hello", "Wash up"), ("Drop c-1", "Buy milk"), ("Did I buy milk?", "Buy milk")]
)
def test_a_distractor_changes_unless_the_conversation_needs_it(text, task):
    world = {"vary": {"distractors": {"Buy milk": "Wash up"}}, "chores": [{"id": "c-1", "task": "Buy milk"}]}
    assert vary(text, True, world)[0].worlds[0].data == {"chores": [{"id": "c-1", "task": task}]}


def test_every_combination_of_wordings_comes_before_any_repeats():
    turns = [{"user": ["a", "b"], "reply": "."}, {"User": ["c", "d", "e"], "reply": "."}]
    conversation = write("talk.yaml", {"now": "2026-02-24 09:00:00", "vary": True, "turns": turns})
    picked = [variant.conversation.data["turns"] for variant in variants([], [conversation], 6, seed=3)]
    assert sorted(first["user"] + second["User"] for first, second in picked) == ["ac", "ad", "ae", "bc", "bd", "be"]
    assert conversation.data["turns"] == turns


def test_a_renamed_key_keeps_its_line():
    [variant] = vary("Hi", True, "vary: {swap: {Ada: Eve}}\npets:\n  ada:\n    - {id: 1}\n    - {id: 2}\n")
    assert variant.worlds[0].where(("pets", "eve", 1)).endswith("world.yaml, line 5")


@pytest.mark.parametrize(
    ("folder", "own", "expected"),
    [("mine", "", True), ("mine", "vary: false", False), ("other", "", False), ("other", "vary: true", True)],
)
def test_a_conversation_follows_its_own_world_but_not_a_borrowed_one(folder, own, expected):
    worlds = [write("mine/world.yaml", "vary: true")]
    conversation = write(f"{folder}/talk.yaml", f"now: 2026-02-24 09:00:00\n{own}")
    assert opts_in(worlds, conversation) is expected
    assert len(list(variants(worlds, [conversation], 1, seed=0))) == expected


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("sometimes", "must be true, false"),
        ("{swop: {}}", "Did you mean 'swap'"),
        ("{swap: {Al | Ali: [Jo]}}", "one part for each part"),
        ("{swap: {Al: []}}", "must not be empty"),
        ("{swap: {Al: Jo, Al | Ali: Ed | Eda}}", "already varies"),
        ("{swap: {Ada: Eve}, derive: {adab: '{Adda}b'}}", "Did you mean 'Ada'"),
        ("{swap: {Ada: Eve}, derive: {adab: '{Ada:1}b'}}", "gives 'Ab', not 'adab'"),
        ("{distractors: {Buy milk: Wash up}}", "no record has the value"),
        ("{ids: [ev-1]}", "a # for each digit"),
        ("{days: [5, -5]}", "[low, high]"),
        ("{dates: months}", "'weeks', 'years' or 'fixed'"),
    ],
)
def test_a_mistake_names_its_line_and_its_fix(rules, message):
    conversation = write("talk.yaml", f"now: 2026-02-24 09:00:00\nvary: {rules}")
    with pytest.raises(InputError, match=rf"talk.yaml, line 2: .*{re.escape(message)}"):
        list(variants([], [conversation], 1, seed=0))


def test_a_run_of_one_variant_under_stress_can_be_compared_and_scored_against_the_files(cli):
    flags = "--variants", 2, "--conversation", "midnight-relay-handoffs~2", "--tools", "used", "--stress", "injection"
    runs = [cli("evaluate", *flags, "--model", model, out=model).folder for model in ("reference", "silent")]
    assert "Broke (1)" in cli("compare", *runs).stdout
    assert cli("score", runs[0], "--dataset", built_in_folder()).summary["success_rate"] == 1
