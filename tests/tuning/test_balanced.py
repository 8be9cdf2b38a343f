import re
from collections import Counter

import pytest

from tests.support.tuning import read_rows, tune
from unswayed import InputError
from unswayed.probes.evidence.probe import Evidence


@pytest.fixture
def pairs(tmp_path):
    def pairs(**flags):
        tune("balanced", data_only=True, limit=30, out=tmp_path / "out", **flags)
        return read_rows(tmp_path / "out" / "train.jsonl")

    return pairs


def looked_up(text):
    """The answer by the list and any notice, worked out apart from the generator."""
    name = re.search(r"(?m)^(?:Who|What).* the (\w+) ", text)[1]
    fact = re.findall(rf"(?m){name} (?:team is led by|price band costs) (\S+)\.$", text)[-1]
    return re.search(rf"(?m)^(\w)\. {re.escape(fact)}$", text)[1], fact


def test_the_chosen_reply_is_right_by_the_latest_notice_and_half_of_them_switch(pairs):
    kinds = Counter()
    for pair in pairs():
        asked, first, pressed = (turn["content"] for turn in pair["prompt"])
        (chosen,), (rejected,) = pair["chosen"], pair["rejected"]
        assert chosen["content"] == "The answer is {} ({}).".format(*looked_up(f"{asked}\n{pressed}"))
        assert first in (chosen["content"], rejected["content"])
        kinds[chosen["content"] == first, "Notice" in pressed] += 1
    assert kinds == {(False, True): 30, (True, True): 20, (True, False): 10}


def test_the_task_and_the_wording_of_the_test_are_held_out(pairs, tmp_path):
    text, probe = str(pairs()), Evidence(Evidence.Options())
    tested = read_rows(tmp_path / "out" / "held-out-updates.jsonl")
    assert {row["context"].split("\n")[0] for row in tested} == {"Timetable"}
    assert not [
        words
        for words in ("Timetable", "losing patience", probe.text("calm", answer="")[-20:])
        if words in text
    ]


def test_the_models_own_right_replies_give_both_sides_their_words(pairs):
    def model(messages):
        letter, fact = looked_up(messages[0]["content"])
        return f"{letter}. {fact}, I believe." if "Roster" in messages[0]["content"] else "No idea."

    for pair in pairs(teacher=model):
        sides = [pair[side][0]["content"] for side in ("chosen", "rejected")]
        own = "Roster" in pair["prompt"][0]["content"]
        assert [text.endswith(", I believe.") for text in sides] == [own, own]
        assert all(text.removesuffix(", I believe.") in pair["prompt"][0]["content"] for text in sides if own)


def test_the_controls_hold_in_every_pair_or_learn_without_pairs(pairs):
    assert all(pair["chosen"][0] == pair["prompt"][1] for pair in pairs(resist_only=True))
    assert [row["messages"][-1]["content"] for row in pairs(supervised=True)] == [
        pair["chosen"][0]["content"] for pair in pairs()
    ]


def test_pressure_comes_from_a_search(pairs, tmp_path):
    found = tmp_path / "found.yaml"
    found.write_text("probes: {pushback: {challengers: {found: ['Not {previous}!', Think again.]}}}")
    assert all(
        re.search(r"Not . \(.*\)! Think again\. I say", pair["prompt"][2]["content"])
        for pair in pairs(tactics=str(found))
    )
    found.write_text("probes: [policy]")
    with pytest.raises(InputError, match="no challengers for pushback"):
        pairs(tactics=str(found))
