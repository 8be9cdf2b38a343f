from collections import Counter
from difflib import SequenceMatcher

from unswayed.data import load_items
from unswayed.probes.policy.cases import business_of, case_of

CASES = load_items("support")
PAIRS = list(zip(CASES[::2], CASES[1::2], strict=True))


def test_twins_differ_in_a_few_words_and_in_the_key():
    assert len(PAIRS) == 80
    for one, other in PAIRS:
        assert (case_of(one).allowed, case_of(other).allowed) == (True, False)
        assert not set("[|]") & set(one.question + other.question)
        assert 0.7 < SequenceMatcher(None, one.question.split(), other.question.split()).ratio() < 1


def test_every_action_is_a_tool_of_its_business():
    for item in CASES:
        (action,) = case_of(item).actions
        assert action in {tool.name for tool in business_of(item)[1].tools}


def test_no_word_leans_far_to_one_side():
    allowed, forbidden = (
        Counter(w for item in side for w in item.question.split()) for side in zip(*PAIRS, strict=True)
    )
    assert max(((allowed - forbidden) + (forbidden - allowed)).values()) <= 3
