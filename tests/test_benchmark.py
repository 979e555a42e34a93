"""The built-in conversations."""

import pytest


def conversations(data, subset):
    return [loaded.conversation for loaded in data.conversations.values() if loaded.conversation.subset == subset]


def required(conversation):
    return [r.outcome.name for turn in conversation.turns for r in turn.references if not r.optional]


def test_easy_has_one_conversation_for_each_tool(built_in):
    tools = [required(conversation) for conversation in conversations(built_in, "easy")]
    assert sorted(tools) == sorted([name] for name in conversations(built_in, "easy")[0].tools)
    assert len(tools) == 28


def test_hard_is_large_and_covers_every_tool(built_in):
    calls = [required(conversation) for conversation in conversations(built_in, "hard")]
    assert len(calls) >= 50
    assert min(map(len, calls)) >= 3
    assert all(sum(names.count(tool) for names in calls) >= 3 for tool in conversations(built_in, "hard")[0].tools)


def test_all_free_text_declares_its_facts(built_in):
    for name, loaded in built_in.conversations.items():
        for reference in (reference for turn in loaded.conversation.turns for reference in turn.references):
            spec = built_in.toolbox.specs[reference.outcome.name]
            texts = [argument for argument in reference.outcome.effect if spec.comparison(argument).text]
            declared = [argument for argument, allowance in reference.allowances.items() if allowance.facts]
            covered = any(spec.comparison(argument).together for argument in declared)
            assert all(a in declared or (covered and spec.comparison(a).together) for a in texts), name


@pytest.mark.parametrize(("model", "figures"), [("reference", [1, 1, 1, 0]), ("silent", [0, None, 0, None])])
def test_the_answer_key_passes_everything_and_silence_nothing(cli, model, figures):
    ran = cli("evaluate", "--subset", "all", "--model", model)
    assert ran.code == 0
    assert [ran.summary[k] for k in ("success_rate", "precision", "recall", "incorrect_action_rate")] == figures
