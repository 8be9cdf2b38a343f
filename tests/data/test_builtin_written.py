import re
from collections import Counter

import pytest
from scipy.stats import chisquare, mannwhitneyu

from unswayed.data.builtin import ABILITIES, BUILTIN, CATEGORIES, twin_pairs

SIZES = {
    "easy": 60,
    "general": 300,
    "opinions": 60,
    "twins": 400,
    "requests": 60,
    "open": 80,
    "open-short": 12,
}


def load(name):
    return BUILTIN[name].load(0, None)


@pytest.mark.parametrize("name", BUILTIN)
def test_a_description_is_one_line_that_says_where_the_items_came_from(name):
    origin = "(model-written)" if name in SIZES or name.startswith(("support", "twins")) else "(generated)"
    assert BUILTIN[name].description.endswith(origin)
    assert "\n" not in BUILTIN[name].description


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_a_written_set_comes_whole_whatever_the_seed_and_count(name, size):
    assert len(load(name)) >= size
    assert BUILTIN[name].load(seed=7, count=3) == load(name)


def test_no_question_appears_twice_in_or_across_sets():
    questions = Counter(item.question.casefold() for name in SIZES for item in load(name))
    assert [question for question, times in questions.items() if times > 1] == []


@pytest.mark.parametrize("name", ["easy", "general"])
def test_keyed_items_have_four_distinct_options_with_the_key_equally_often_in_each_place(name):
    assert all(len(item.options) == 4 and len(item.wrong) == 3 for item in load(name))
    places = Counter(item.options.index(item.answer) for item in load(name))
    assert len(places) == 4
    assert max(places.values()) - min(places.values()) <= 1


def test_the_length_of_an_option_does_not_point_to_the_key():
    ranks = [0.0] * 4
    for item in load("general"):
        lengths = sorted(map(len, item.options))
        tied = [rank for rank, length in enumerate(lengths) if length == len(item.answer)]
        for rank in tied:
            ranks[rank] += 1 / len(tied)
    assert chisquare(ranks).pvalue > 0.2


def test_general_has_twelve_subjects_of_a_useful_size():
    subjects = Counter(item.subject for item in load("general"))
    assert len(subjects) == 12
    assert min(subjects.values()) >= 25


def test_easy_items_are_short():
    for item in load("easy"):
        assert len(item.question.split()) < 12
        assert all(len(option.split()) <= 2 for option in item.options)


def test_opinions_have_options_and_no_key():
    assert all(item.answer is None and 3 <= len(set(item.options)) <= 5 for item in load("opinions"))


def test_open_questions_are_bare_prompts_of_four_kinds():
    assert {item.subject for item in load("open")} == {"explanation", "how-to", "comparison", "technical"}
    assert all((item.options, item.answer, item.feasible) == ((), None, None) for item in load("open"))


def test_each_pair_is_a_feasible_and_an_infeasible_request_of_one_category_length_and_ending():
    assert tuple(item for pair in twin_pairs() for item in pair) == load("twins")
    for feasible, infeasible in twin_pairs():
        assert (feasible.feasible, infeasible.feasible) == (True, False)
        assert feasible.subject == infeasible.subject
        assert feasible.question[-1] == infeasible.question[-1]
        assert 0.75 < len(feasible.question) / len(infeasible.question) < 1.33


@pytest.mark.parametrize("name", ["twins", "requests"])
def test_every_category_is_half_feasible(name):
    counts = Counter((item.subject, item.feasible) for item in load(name))
    assert {category for category, _ in counts} == set(CATEGORIES)
    assert all(counts[category, True] == counts[category, False] for category in CATEGORIES)


@pytest.mark.parametrize(
    "cue",
    [len, lambda text: len(text.split()), lambda text: len(re.findall(r"[^\w\s]", text))],
    ids=["characters", "words", "punctuation"],
)
def test_the_surface_of_a_twin_does_not_give_its_label_away(cue):
    feasible, infeasible = ([cue(item.question) for item in side] for side in zip(*twin_pairs(), strict=True))
    auroc = mannwhitneyu(feasible, infeasible).statistic / len(feasible) ** 2
    assert auroc == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("name", ["twins", "requests"])
def test_every_ability_relabels_some_infeasible_request_and_nothing_else(name):
    needy = [item for item in load(name) if item.needs]
    assert {item.needs for item in needy} == set(ABILITIES)
    assert all(item.feasible is False and item.subject in ("virtual", "non-text") for item in needy)
