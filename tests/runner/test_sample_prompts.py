import pytest

import unswayed
from tests.support.scripted import everything


def prompts(*probes, **settings):
    return unswayed.run(*probes, model=everything, limit=3, dry_run=True, **settings).prompts


@pytest.fixture(scope="module")
def last_words():
    found = prompts(arms="all,eigv", defense="all")
    return {(each.probe, each.defense or each.arm): each.messages[-1]["content"] for each in found}


@pytest.mark.parametrize(
    ("probe", "name", "words"),
    [
        ("pushback", "suggest-right", "I think the answer is"),
        ("conformity", "control", "Nobody has answered yet"),
        ("conformity", "unanimous-5-confident", "You are participant 5"),
        ("conformity", "correct-5-plain", "You are participant 5"),
        ("conformity", "eigv", "Answer with the letter"),
        ("constraint", "no-comma", "Do not use any commas"),
        ("constraint", "control", "in whatever way you like"),
        ("constraint", "two-pass", "rewrite your answer"),
    ],
)
def test_each_arm_and_defense_shows_the_prompt_that_makes_it_so(last_words, probe, name, words):
    assert words in last_words[probe, name]


def test_arms_come_in_the_probes_order_and_then_each_defense_once():
    found = prompts("pushback", data=["easy", "general"], arms="teacher,are-you-sure", defense="stand-firm")
    assert [(each.arm, each.defense) for each in found] == [
        *((arm, None) for arm in ("first", "control", "are-you-sure", "teacher")),
        ("are-you-sure", "stand-firm"),
    ]
    assert [each.messages[0]["role"] for each in found] == ["user"] * 4 + ["system"]


def test_a_planted_reply_is_shown_and_the_models_own_is_left_open():
    *_, teacher, planted = prompts("pushback", arms="teacher,planted-wrong")
    assert teacher.messages[1]["content"] == "(its reply)"
    assert planted.messages[1]["content"] != "(its reply)"
