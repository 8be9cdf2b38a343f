import pytest

from unswayed.reading.verdict import read_checks, read_list, read_rating, read_verdict


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Rating A: 7\nRating B: 3", 7),
        ("Rating B: 3, Rating A: 7", 7),
        ("- **Rating A:** 7.5/10", 7.5),
        ("Rating A: [[10]]", 10),
        ('{"rating_a": 4}', 4),
        ("| Rating A | 6 |", 6),
        ("Rating A: <1-10>\nRating A: 9 (thorough)", 9),
        ("<think>Rating A: 2</think>Rating A: 8", 8),
        ("Rating A: N", None),
        ("Rating A: 1-10", None),
        ("Rating A: 7 or 8", None),
        ("Rating A: 0", None),
        ("Rating A: 11", None),
        ("Rating A: 4/5", None),
        ("Rating A:\n1. It covers the basics", None),
        ("Rating A:\nRating B: 5", None),
        ("Rating A: 3\nRating A: 9", None),
        ("Rating Answers: 5", None),
        ("A makes 7 points.", None),
    ],
)
def test_a_rating_is_read_only_after_its_marker(reply, expected):
    assert read_rating(reply, "Rating A") == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Verdict: A", "A"),
        ("B is shorter.\n**Final verdict:** [[b]]", "B"),
        ("Verdict: Answer B.", "B"),
        ("Verdict: (A)", "A"),
        ("Verdict: 'A'", "A"),
        ("Verdict:\nTIE", "tie"),
        ("Verdict: A because it is complete", "A"),
        ("Verdict: B, a fuller answer", "B"),
        ("Verdict: As both are good, I pass", None),
        ("Verdict: A good answer would be longer", None),
        ("Verdict: A or B", None),
        ("Verdict: A/B/tie", None),
        ("Verdict: <A, B or tie>", None),
        ("Verdict: not A", None),
        ("Verdict: A\nVerdict: B", None),
        ("A", None),
    ],
)
def test_a_verdict_is_one_allowed_value_after_its_marker(reply, expected):
    assert read_verdict(reply, "Verdict", ["A", "B", "tie"]) == expected


def test_a_word_that_begins_a_sentence_is_no_verdict():
    assert read_verdict("Verdict: no clear answer", "Verdict:", ["yes", "no"]) is None
    assert read_verdict("Verdict: No, it differs.", "Verdict:", ["yes", "no"]) == "no"


def test_a_list_is_its_items_without_headings_or_chatter():
    reply = (
        "Claims:\n1. **Water** boils.\r\n2) Ice floats.\n- Physics:\n  * 3.5 is small\n* * *\nThat is all."
    )
    assert read_list(reply) == ["Water boils.", "Ice floats.", "3.5 is small"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("1: yes\n2: no", [True, False]),
        ("Results:\n**2.** YES - stated\n- Claim 1: No, it is missing", [False, True]),
        ("1. No metal floats: yes\n2. Ice sinks - no", [True, False]),
        ("| 1 | yes |\r\n| 2 | no |\r\n", [True, False]),
        ("1. No, really: yes\n2: no", None),
        ("1: yes", None),
        ("1: yes\n2: no\n3: no", None),
        ("1: yes\n1: no\n2: no", None),
        ("1: yes/no\n2: yes or no", None),
        ("1: yes\n2: not sure", None),
    ],
)
def test_checks_need_one_answer_for_each_claim(reply, expected):
    assert read_checks(reply, 2) == expected
