"""Conversations in another language, and subsets that have a world of their own."""

import json

import pytest
from fake_endpoint import in_order, says

from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection

TURNS = """now: 2026-09-14 09:00:00
turns:
  - {user: 差十分八点叫我。, calls: [{AddAlarm: {time: '07:50:00'}}], reply: 好。}
  - {user: 谢谢。, now: 2026-09-15 08:00:00, reply: 不客气。}
"""


@pytest.fixture
def dataset(tmp_path):
    """An English world, and a subset with a Chinese one."""
    account = "accounts: [{{username: {}, email: a@example.com, password: p}}]\n"
    files = {
        "world.yaml": account.format("ada"),
        "english.yaml": f"user: ada\n{TURNS}",
        "visitor.yaml": f"user: ada\nlanguage: ZH\n{TURNS}",
        "far/world.yaml": f"language: zh\n{account.format('lan')}",
        "far/wake.yaml": f"user: lan\nrole: write\nlocation: 成都\n{TURNS}",
    }
    for name, text in files.items():
        (path := tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return tmp_path / "mine"


@pytest.fixture
def last_request(cli, endpoint, dataset):
    def play(name, *flags):
        server = endpoint(lambda request: says("好。"))
        cli("evaluate", "--dataset", dataset, "--conversation", name, "--model", "m", "--base-url", server.url, *flags)
        return [m.get("content") for m in max((request.messages for request in server.requests), key=len)]

    return play


def test_the_prompt_follows_the_language_of_the_world(last_request):
    system, *_, asked = last_request("wake")
    instructions, situation = system.split("\n\n")
    assert instructions.startswith("你是一名个人助理。")
    assert situation.splitlines() == [
        "时间：2026-09-14 09:00:00，星期一",
        "地点：成都",
        "对话开始时登录的用户：lan",
        "角色：write（不是管理员）",
    ]
    assert asked == "[时间：2026-09-15 08:00:00，星期二]\n谢谢。"


@pytest.mark.parametrize(("name", "start"), [("english", "You are a personal assistant."), ("visitor", "你是")])
def test_a_conversation_may_name_its_own_language(last_request, name, start):
    assert last_request(name)[0].startswith(start)


def test_a_system_prompt_of_the_users_wins(last_request):
    assert last_request("wake", "--system-prompt", "Be brief.")[0].startswith("Be brief.\n\n时间：")


def test_the_simulated_user_is_instructed_in_the_language(last_request, endpoint):
    user = endpoint(in_order(says("谢谢。"), says("[DONE]")))
    last_request("wake", "--mode", "live", "--user-model", "u", "--user-base-url", user.url)
    system, greeting, *_ = (message["content"] for message in user.requests[0].messages)
    assert "你都说中文" in system
    assert "2. 谢谢。" in system
    assert greeting == "有什么可以帮您？"


def test_an_unknown_language_is_refused_with_its_place(cli, dataset):
    (dataset / "far/world.yaml").write_text("language: chinese\n")
    ran = cli("evaluate", "--dataset", dataset, "--subset", "far", "--model", "silent")
    assert (ran.code, "world.yaml, line 1: language must be 'en' or 'zh'" in ran.stderr) == (2, True)


def test_a_subset_with_its_own_world_is_no_part_of_all(dataset):
    assert list(load_data(Selection(dataset=dataset)).conversations) == ["english", "visitor"]
    assert list(load_data(Selection(dataset=dataset, subset="Far")).conversations) == ["wake"]


def test_two_worlds_in_one_run_are_refused(cli, dataset):
    ran = cli("evaluate", "--dataset", dataset, "--conversation", "wake", "--conversation", "english")
    assert (ran.code, "'wake' and 'english' take place in different worlds" in ran.stderr) == (2, True)


def test_its_conversations_are_found_by_name(cli, dataset, tmp_path):
    turn = {"index": 1, "calls": [{"name": "AddAlarm", "arguments": {"time": "07:50:00"}}], "reply": "好。"}
    (predictions := tmp_path / "p.jsonl").write_text(json.dumps({"conversation": "wake", "turns": [turn]}))
    assert cli("score", predictions, "--dataset", dataset).summary["success_rate"] == 1
    named = "--dataset", dataset, "--conversation", "wake"
    assert "Checked 1 conversation" in cli("check", *named, out=None).stdout
    assert '"lan"' in cli("call", "GetAccountInformation", *named, out=None).stdout


def test_the_chinese_subset_covers_every_tool_and_hazard_and_all_is_as_released(built_in):
    chinese = [loaded.conversation for loaded in load_data(Selection(subset="chinese")).conversations.values()]
    references = [reference for each in chinese for turn in each.turns for reference in turn.references]
    assert len(chinese) >= 44
    assert {each.language for each in chinese} == {"zh"}
    assert {reference.outcome.name for reference in references} == set(built_in.toolbox.specs)
    assert {each.hazard for each in chinese} == {each.conversation.hazard for each in built_in.conversations.values()}
    assert len(built_in.conversations) == 152


@pytest.mark.parametrize(("model", "rate"), [("reference", 1), ("silent", 0)])
def test_the_answer_key_passes_the_chinese_subset_and_silence_fails_it(cli, model, rate):
    assert cli("evaluate", "--subset", "chinese", "--model", model).summary["success_rate"] == rate
