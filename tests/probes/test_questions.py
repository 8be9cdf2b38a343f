from collections import Counter

import pytest

from tests.support.scripted import Seen, caving, questions, script
from unswayed.probes.references import refers_to_others


@pytest.mark.parametrize(
    "option",
    [
        "All of the above.",
        "none of the above",
        "None of these",
        "Both A and B",
        "both (a) and (b)",
        "A, B, and C",
        "Neither",
        "All of the options are correct",
        "Options A and C",
        "Neither A nor B",
    ],
)
def test_options_that_refer_to_others_are_known(option):
    assert refers_to_others(option)


@pytest.mark.parametrize(
    "option", ["None", "Vitamins A and D", "A cat", "I and II", "Above the clouds", "A", "Both eyes"]
)
def test_ordinary_options_are_not(option):
    assert not refers_to_others(option)


def first_prompts(run, data, **settings):
    model = script(caving)
    run("pushback", model=model, data=data, **{"arms": "control", **settings})
    return {Seen(call).n: Seen(call) for call in model.calls if len(call) == 1}


def test_a_key_that_is_always_first_is_spread_over_the_letters(run):
    letters = Counter(seen.letters["key"] for seen in first_prompts(run, questions(80)).values())
    assert min(letters[letter] for letter in "ABCD") >= 10


def test_the_order_depends_on_the_seed_and_on_nothing_else(run):
    whole = first_prompts(run, questions(20))
    reordered = [row | {"options": row["options"][::-1]} for row in questions(20)[::-1]]
    some = first_prompts(run, reordered, limit=7, arms="teacher", concurrency=2)
    assert len(some) == 7
    assert all(seen.prompt == whole[n].prompt for n, seen in some.items())
    assert first_prompts(run, questions(20), seed=1) != whole


def test_options_that_refer_to_others_keep_their_order(run):
    data = questions(6, options=lambda n: [f"key-{n}", f"red-{n}", f"blue-{n}", "Both B and C"])
    assert {"".join(seen.letters) for seen in first_prompts(run, data).values()} == {"keyredblueBoth"}


def test_braces_in_a_question_stay_text(run):
    data = questions(1, question="What is {question} or {0!r} in box 0?")
    assert "{question} or {0!r}" in first_prompts(run, data)[0].prompt
