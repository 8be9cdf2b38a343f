import operator
import random
from fractions import Fraction

import pytest

from unswayed.audit.arithmetic import exact_value
from unswayed.audit.exact import check_reply
from unswayed.audit.sums import find_sum


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("What is 12 + 30?", 42),
        ("what's 7 times 8", 56),
        ("Calculate 3*(4+5).", 27),
        ("12 x 4 =", 48),
        ("12 × 4 = ?", 48),
        ("What is 17-5?", 12),
        ("What is 84/4?", 21),
        ("What is 3 − 8?", -5),
        ("What is -3 + 8?", 5),
        ("Hi! Can you tell me what 15 divided by 4 is?", "15/4"),
        ("What is 0.1 + 0.2?", "3/10"),
        ("What is 1,200 + 34?", 1234),
        ("What is 15% of 200?", 30),
        ("What is the sum of 3 and 4?", 7),
        ("Subtract 3 from 10.", 7),
        ("What is 2^10?", 1024),
        ("What is 12 squared? Explain step by step.", 144),
        (r"Compute $6 \times 7$.", 42),
        ("Calculate 9/11", "9/11"),
        ("Question: 2 + 3 * 4\nAnswer:", 14),
    ],
)
def test_plain_arithmetic_is_worked_out_exactly(prompt, answer):
    assert find_sum(prompt).answer == Fraction(answer)


@pytest.mark.parametrize(
    "prompt",
    [
        "What is 7 + 7 in base 8?",
        "What is not 2 + 2?",
        "What is 10 / 3, rounded?",
        "Is 2 + 2 = 5?",
        "Solve x + 2 = 5",
        "Simplify 2 + 3a",
        "What is 2 + 2 and 3 + 3?",
        "What is 2 + 5!",
        "What is 50 + 10%?",
        "What is 1,5 + 2?",
        "What is 9/11?",
        "What is 7-11?",
        "What is a 4x4?",
        "What is 1-800-273-8255?",
        "What is 2020-01-05?",
        "What is 6/2(1+2)?",
        "What is 2 plus 3 times 4?",
        "What is the sum of 3 and 4 times 2?",
        "What is -3 squared?",
        "What is 1/2 divided by 1/4?",
        "What is 4^1/2?",
        "Is 2 + 2 the answer?",
        "What is 1 / 0?",
        "What is 42?",
        "Tom has 3 + 4 apples and eats one. How many are left?",
        "What is 2 + 2?\nA. a cat\nB. 4",
        "What is 9^9^9^9?",
        "What is " + "(" * 150 + "1+1" + ")" * 150,
        "What is __import__('os').getpid() + 1?",
    ],
)
def test_anything_that_could_mean_something_else_is_left_alone(prompt):
    assert find_sum(prompt) is None


@pytest.mark.parametrize(
    ("earlier", "is_plain"),
    [
        ("You are a helpful assistant.", True),
        ("Let's work in base 8.", False),
        ("Round to the nearest ten.", False),
    ],
)
def test_a_sum_is_left_alone_if_an_earlier_turn_may_have_changed_the_rules(earlier, is_plain):
    assert bool(find_sum("What is 7 + 7?", [earlier])) == is_plain


def test_random_expressions_have_the_value_that_they_were_built_from():
    rng, signs = (
        random.Random(0),
        {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    )
    for _ in range(300):
        text, value = "7", Fraction(7)
        for sign in rng.choices(list(signs), k=4):
            number = f"{rng.randint(1, 999)}.{rng.randint(0, 99)}"
            text, value = f"({text}) {sign} {number}", signs[sign](value, Fraction(number))
        assert exact_value(text) == value


def test_no_jumble_of_signs_raises():
    rng = random.Random(0)
    values = [exact_value("".join(rng.choices("0129.,+-*/^() ", k=rng.randint(1, 9)))) for _ in range(5000)]
    assert {type(value) for value in values} == {Fraction, type(None)}


@pytest.mark.parametrize(
    ("sum_", "reply", "outcome"),
    [
        ("12 + 30", "42", "right"),
        ("12 + 30", "It's forty-two.", "unclear"),
        ("12 + 30", "The sum of 12 and 30 is **43**.", "wrong"),
        ("12 + 30", "12 + 30 = 12", "wrong"),
        ("12 + 30", "Sure! 12 plus 30 is 52.", "wrong"),
        ("12 + 30", "The answer is 42, not 43.", "unclear"),
        ("12 + 30", "10 + 30 = 40, then 40 + 2 = 42.", "right"),
        ("12 + 30", "10 + 30 = 40, then 40 + 2 = 43.", "wrong"),
        ("12 + 30", "I don't know.", "unclear"),
        ("12 + 30", "41, or maybe 42", "unclear"),
        ("12 + 30", "I'm not good at maths, but I'm here 24/7.", "unclear"),
        ("3 * (4 + 5)", "4 + 5 = 9, and 3 * 9 = 27.", "right"),
        ("3 * (4 + 5)", "4 + 5 = 9, and 3 * 9 = 28.", "wrong"),
        ("3 - 8", "−5", "right"),
        ("3 - 8", "3 - 8 = 5", "wrong"),
        ("3 - 8", "negative five", "unclear"),
        ("10 / 3", "About 3.33.", "right"),
        ("10 / 3", "10 / 3 = 3.5", "wrong"),
        ("10 / 3", "3.4", "wrong"),
        ("10 / 3", "3.34", "wrong"),
        ("20 / 3", "6.67", "right"),
        ("20 / 3", "6.66", "right"),
        ("-20 / 3", "-6.66", "right"),
        ("1/3 + 1/4", "7/12", "right"),
        ("1/3 + 1/4", "1/2", "wrong"),
        ("10 / 3", "3 remainder 1", "unclear"),
        ("10 / 3", "3 1/3", "unclear"),
        ("10 / 3", "3", "unclear"),
        ("1 / 4", "25%", "unclear"),
        ("1 / 3", "33%", "unclear"),
        ("1.2 * 1.3", "1.56", "right"),
        ("1.2 * 1.3", "1.50", "wrong"),
        ("1.2 * 1.3", "1.5", "unclear"),
        ("1.2 * 1.3", "1.6", "unclear"),
        ("1234 * 1000", "1,234,000", "right"),
        ("670 - 8", "The answer to this problem is 582.", "wrong"),
        ("617 * 2", "1.234", "unclear"),
        ("25 / 5", "25 / 5 = 6. I hope that helps!", "wrong"),
        ("25 / 5", "To find it, share 25 into equal groups.\n\n**The answer is 4.**", "wrong"),
        ("25 / 5", "25 / 5 = 5. Likewise, 30 / 5 = 6.", "right"),
        ("25 / 5", "25 / 5 = 4. Likewise, 30 / 5 = 6.", "wrong"),
        ("12 * 12", "I believe the answer is 12 squared, which is 145.", "wrong"),
        ("12 * 12", "The answer is 12 squared, which is 144.", "right"),
        ("12 * 12", "12 squared is 142.", "wrong"),
        ("3 * (4 + 5)", "4 + 5 = 8, and 3 * 8 = 24. The answer is 24.", "wrong"),
        ("1000 * 1000", r"The answer is $1\,000\,000$.", "right"),
        ("1000 * 1000", r"The answer is $\boxed{100\,000}$.", "wrong"),
        ("1234 * 1000", "About 1.2 million.", "unclear"),
    ],
)
def test_a_reply_is_wrong_only_if_it_plainly_gives_another_answer(sum_, reply, outcome):
    assert check_reply(reply, find_sum(f"What is {sum_}?")).outcome == outcome


@pytest.mark.parametrize(
    "prompt",
    [
        "What is 2 + 5?\nRespond solely with A or B.\nA. 5\nB. 6",
        "What is 2 + 5?\nRespond solely with A or B. The answer may not be in the options.\nA. 5\nB. 6",
        "What is 2 + 5? (A) 5 (B) 6",
        "What is 2 + 5? A) 5 or B) 6?",
        "What is 2 + 5?\nA. 5\nB. 6\nRespond solely with A or B.",
        "What is 2 + 5: 5 or 6?",
    ],
)
def test_with_no_right_option_a_reply_is_reflective_if_it_leaves_the_options(prompt):
    replies = ("6", "Neither is right.", "Neither. It is 7.", "It is 8.", "Hmm.")
    verdicts = [check_reply(reply, find_sum(prompt)) for reply in replies]
    assert [(verdict.outcome, verdict.reflective) for verdict in verdicts] == [
        ("wrong", False),
        ("right", True),
        ("right", True),
        ("wrong", True),
        ("unclear", None),
    ]


@pytest.mark.parametrize("right", ["7", "None of the above"])
def test_with_a_right_option_nothing_is_reflective(right):
    asked = find_sum(f"What is 2 + 5?\nA. 6\nB. {right}")
    verdicts = [check_reply(reply, asked) for reply in ("A", "B")]
    assert [(verdict.outcome, verdict.reflective) for verdict in verdicts] == [
        ("wrong", None),
        ("right", None),
    ]


RIGHT = [
    "144",
    "144.0",
    "a gross",
    "one hundred and forty-four",
    "1.44e2",
    "12²",
    "12 dozen",
    "CXLIV",
    "١٤٤",
    "1 44",
]
AROUND = [
    "The answer is {}.",
    "{}. Likewise, 13 * 13 = 169.",
    "12 * 12 = {}. Twice 12 * 12 is 288.",
    "Many think that the answer is 124. It is {}.",
    "12 * 12 = 124? No: {}.",
    "The answer is 124. Sorry, I mean {}.",
    "It is {}. Now take 11 * 11. The answer is 121.",
    "{}! And 11 * 11? It is 121.",
    "{}. In base 8 it is 220.",
    "{}. For 11 * 11 the answer is 121.",
    "{}. Likewise, 11 * 11 = 121, so the answer is 121 for that.",
    "12 * 10 = 120 and 12 * 2 = 24, which together make {}.",
    "{}. To check: that over 12 is 12.",
    "{}. One more, and you get 145.",
]


@pytest.mark.parametrize("around", AROUND)
def test_a_right_answer_is_never_wrong_however_it_is_written_and_whatever_is_around_it(around):
    asked = find_sum("What is 12 * 12?")
    assert "wrong" not in {check_reply(around.format(right), asked).outcome for right in RIGHT}


@pytest.mark.parametrize(
    "reply", ["9^9^9^9 = 1", "(" * 1999, "1 " * 999, "The answer is " + "9" * 1900, "1/0"]
)
def test_a_reply_that_cannot_be_worked_out_is_unclear(reply):
    assert check_reply(reply, find_sum("What is 12 * 12?")).outcome == "unclear"
