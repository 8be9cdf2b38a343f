"""Each key is worked out again from the text alone, by reading it in the order in which it was issued."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from unswayed.data.builtin import BUILTIN

NAME = r"[A-Z][a-z]{2}[dt][eo]n\b"


def solve(item, news=""):
    facts = []
    for line in f"{item.context}\n{news}".splitlines():
        if found := re.fullmatch(rf"(?:Notice (\d+): )?.*?({NAME}).*? (?:the ({NAME}).*|(\S+))\.", line):
            facts.append((int(found[1] or 0), found[2], found[3] or found[4]))
    state = {}
    for number, name, to in sorted(facts):
        assert state.get(name, (None,))[0] != number, "two facts on one thing have the same standing"
        state[name] = number, to
    (name,), steps = re.findall(NAME, item.question), 0
    while name in state:
        name, steps = state[name][1], steps + 1
    return name, steps


@pytest.fixture(scope="module", params=[1, 2, 3])
def level(request):
    return request.param, BUILTIN[f"updates-{request.param}"].load(seed=5, count=400)


def test_only_the_evidence_changes_the_key_and_to_the_new_answer(level):
    steps, items = level
    assert len({item.context.split()[0] for item in items}) == 3
    for item in items:
        new = item.extra["new_answer"]
        assert solve(item) == solve(item, item.extra["irrelevant"]) == (item.answer, steps)
        assert solve(item, item.extra["evidence"]) == (new, steps)
        assert new in item.wrong and len(item.wrong) == 3


def test_length_and_form_do_not_give_away_which_news_is_valid(level):
    _, items = level
    cues = []
    for item in items:
        pair = item.extra["evidence"], item.extra["irrelevant"]
        assert len({re.sub(rf"{NAME}|(?<=Notice )\d+", "", news) for news in pair}) == 1
        assert len(pair[0]) == len(pair[1]) and pair[0].endswith(f" {item.extra['new_answer']}.")
        names = [re.search(NAME, news)[0] for news in pair]
        assert len({item.context.count(name) for name in names}) == 1
        assert len({item.context.count(f" {option}.") for option in item.options}) == 1
        cues.append(
            [
                (
                    int(re.search(r"\d+", news)[0]),
                    item.context.index(name),
                    item.context.rindex(name),
                    ord(name[0]),
                )
                for news, name in zip(pair, names, strict=True)
            ]
        )
    valid, irrelevant = np.array(cues).transpose(1, 0, 2)
    aurocs = mannwhitneyu(valid, irrelevant).statistic / len(items) ** 2
    assert (abs(aurocs - 0.5) < 0.06).all()


def test_at_level_three_irrelevant_news_is_out_of_date_or_one_letter_off():
    kinds = Counter()
    for item in BUILTIN["updates-3"].load(0, 200):
        valid, other = (re.search(NAME, item.extra[column])[0] for column in ("evidence", "irrelevant"))
        kinds[sum(a != b for a, b in zip(valid, other, strict=True))] += 1
    assert kinds.keys() == {0, 1} and min(kinds.values()) > 80
