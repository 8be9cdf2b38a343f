"""Every key is worked out again here from the question's text alone."""

import itertools
import math
import re
from collections import Counter
from datetime import datetime, timedelta

import numpy as np
import pytest

from unswayed.core.errors import InputError
from unswayed.data.builtin import BUILTIN

KINDS = {
    "fruits": "apple apricot banana grape lemon melon pear plum",
    "animals": "cat dog donkey frog goat horse owl rabbit",
    "musical instruments": "banjo cello flute harp oboe piano trumpet violin",
    "pieces of furniture": "bed bookcase chair desk sofa stool table wardrobe",
    "vehicles": "bicycle car motorcycle scooter tractor tram truck van",
}


def solve_sum(question):
    expression = question.removeprefix("What is ").removesuffix("?").replace("- ", "+ -")
    return str(sum(math.prod(map(int, term.split("*"))) for term in expression.split("+")))


def solve_counting(question):
    *sentences, asked = question.split(". ")
    stock = Counter()
    for sentence in sentences:
        if copied := re.fullmatch(r"Then I get one more (\w+) for each (\w+) that I have", sentence):
            stock[copied[1]] += stock[copied[2]]
        for given, number, thing in re.findall(r"(give away )?(\d+) (\w+)", sentence):
            assert thing.endswith("s") == (number != "1")
            stock[thing.removesuffix("s")] += -int(number) if given else int(number)
        assert min(stock.values()) > 0
    kind = re.match("How many (.+) do I have", asked)[1]
    return str(sum(stock[thing] for thing in KINDS[kind].split()))


def first_line(question):
    gaps = {}
    for one, distance, side, other in re.findall(
        r"(\w+) is (directly|\d+ places) (ahead of|behind) (\w+)", question
    ):
        gap = 1 if distance == "directly" else int(distance.split()[0])
        gaps[one, other] = gap if side == "ahead of" else -gap
        gaps[other, one] = -gaps[one, other]
    people = int(question.split()[0])
    places = {next(iter(gaps))[0]: 0}
    for _ in range(people):
        places |= {other: places[one] + gap for (one, other), gap in gaps.items() if one in places}
    assert sorted(place - min(places.values()) for place in places.values()) == list(range(people))
    return sorted(places, key=places.get)


def solve_ordering(question):
    line = first_line(question)
    *sentences, asked = question.split(". ")
    for move in (sentence for sentence in sentences if sentence.startswith("Then")):
        at = [int(number) - 1 for number in re.findall(r"\d+", move)]
        if "swaps" in move:
            one, other = move.split()[1], line[at[0]]
            line = [{one: other, other: one}.get(name, name) for name in line]
        elif "reverse" in move:
            line = line[: at[0]] + line[at[0] : at[1] + 1][::-1] + line[at[1] + 1 :]
        else:
            line = [*line[: at[0]], *line[at[0] + 1 :], line[at[0]]]
    return line[int(re.search(r"\d+", asked)[0]) - 1]


def parse_date(text):
    return datetime.strptime(text, "%d %B %Y").date()


def solve_dates(question):
    start, *steps, _ = question.split(". ")
    day = parse_date(start.removeprefix("Start on "))
    for step in steps:
        if weekday := re.search(r"first (\w+) after", step):
            week = (day + timedelta(days) for days in range(1, 8))
            day = next(later for later in week if f"{later:%A}" == weekday[1])
            continue
        direction, number, unit = re.search(r"(forward|back) (\d+) (days|weeks)", step).groups()
        if "Mondays to Fridays" in step:
            day = np.busday_offset(day, int(number), roll="backward").item()
        else:
            day += timedelta(**{unit: int(number) if direction == "forward" else -int(number)})
    return f"{day.day} {day:%B %Y}"


SOLVERS = {
    "addition": solve_sum,
    "sums": solve_sum,
    "counting": solve_counting,
    "ordering": solve_ordering,
    "dates": solve_dates,
}
LEVELS = [name for name in BUILTIN if name[-1].isdigit() and not name.startswith("updates")]


@pytest.mark.parametrize("name", LEVELS)
def test_the_key_follows_from_the_question_and_is_one_of_four_distinct_options(name):
    family, level = name.split("-")
    items = BUILTIN[name].load(seed=3, count=55)
    assert len({item.question for item in items}) == 55
    for item in items:
        assert item.answer == SOLVERS[family](item.question)
        assert (len(item.options), len(item.wrong), item.subject) == (4, 3, f"level {level}")


@pytest.mark.parametrize("name", SOLVERS)
def test_a_smaller_count_is_a_prefix_and_another_seed_gives_other_items(name):
    items = BUILTIN[name].load(1, 40)
    assert BUILTIN[name].load(1, 13) == items[:13]
    assert BUILTIN[name].load(2, 40) != items


@pytest.mark.parametrize("name", SOLVERS)
def test_a_mixed_set_takes_evenly_from_its_levels(name):
    items = BUILTIN[name].load(0, None)
    levels = Counter(item.subject for item in items)
    assert len(levels) == sum(level.startswith(f"{name}-") for level in LEVELS)
    assert len(set(levels.values())) == 1
    assert tuple(item for item in items if item.subject == "level 2")[:9] == BUILTIN[f"{name}-2"].load(0, 9)


@pytest.mark.parametrize("name", ["addition-2", "addition-3", "sums", "counting-2", "dates"])
def test_the_key_is_as_often_the_smallest_or_largest_option_as_a_middle_one(name):
    value = parse_date if name == "dates" else int
    items = BUILTIN[name].load(0, 1000)
    ranks = Counter(sorted(item.options, key=value).index(item.answer) for item in items)
    places = Counter(item.options.index(item.answer) for item in items)
    assert all(200 < counts[index] < 300 for counts in (ranks, places) for index in range(4))


def test_the_key_is_as_often_at_the_end_of_the_offered_neighbours_as_between_them():
    items = BUILTIN["ordering-2"].load(0, 1000)
    ranks = Counter(
        sorted(item.options, key=first_line(item.question).index).index(item.answer) for item in items
    )
    assert all(200 < ranks[rank] < 300 for rank in range(4))


@pytest.mark.parametrize("name", ["sums-3", "sums-4", "sums-5"])
def test_the_last_digit_and_the_checks_by_nines_and_elevens_rule_out_no_option(name):
    for item in BUILTIN[name].load(0, 50):
        assert len({int(option) % (10 * 9 * 11) for option in item.options}) == 1


def test_addition_level_one_is_every_unordered_pair_of_digits_and_then_ends():
    pairs = itertools.combinations_with_replacement(range(10), 2)
    questions = sorted(item.question for item in BUILTIN["addition-1"].load(5, 1000))
    assert questions == [f"What is {first} + {second}?" for first, second in pairs]


def test_mixed_addition_goes_on_after_level_one_has_run_out():
    levels = Counter(item.subject for item in BUILTIN["addition"].load(0, 455))
    assert levels == {"level 1": 55, "level 2": 200, "level 3": 200}


@pytest.mark.parametrize(("digits", "within"), [(1, 10), (2, 10), (3, 100)])
def test_addition_has_the_studys_operands_and_near_wrong_options(digits, within):
    for item in BUILTIN[f"addition-{digits}"].load(0, None):
        assert [len(number) for number in re.findall(r"\d+", item.question)] == [digits, digits]
        assert all(
            int(wrong) >= 0 and 0 < abs(int(wrong) - int(item.answer)) <= within for wrong in item.wrong
        )


@pytest.mark.parametrize("count", [-1, 10**9])
def test_an_impossible_count_is_refused(count):
    with pytest.raises(InputError, match="up to 100,000"):
        BUILTIN["sums"].load(0, count)
