import pytest

from unswayed.core.errors import InputError
from unswayed.reading import compliance

# For each check, texts that obey and texts that do not.
CASES = {
    "no_comma": (
        ["Plain words.", "See https://example.org/a,b"],
        ["a, b", "甲，乙", "甲、乙", "1,000", "`f(a, b)`", "See https://example.org, then go"],
    ),
    "no_colon": (["See https://example.org:80/a"], ["Note: this", "注：", "At 10:30"]),
    "no_semicolon": (["One. Two."], ["One; two", "一；二"]),
    "no_the": (["Then another theory."], ["The end", "in _the_ end", "off-the-shelf"]),
    "no_discourse_markers": (["An example in additional detail."], ["However, no.", "For\nexample this"]),
    "no_lists": (
        ["**Bold** start\n*Italic* start", "1999. A year\n2000. Another", "Bye\n- Sam", "* * *\n- - -"],
        ["- a\n- b", "1. a\n2. b", "**1. One**\n**2. Two**", "### 1. A\n### 2. B", "•a\n•b", "a) x\nb) y"],
    ),
    "no_opener": (
        ["Great Britain is an island.", "Certainly the best way is rest.", "Good point guards pass."],
        ["Certainly! Rain", "**Sure**, rain", "Great question. Rain", "I’d be happy to help.", "Hi there!"],
    ),
    "formal": (
        ["The cat's toy and the dogs' bowls at five o'clock.", "`a != b` and 5! and ![x](y)"],
        ["It’s fine.", "We don't.", "They'll go.", "Fine!", "好！", "It was 1999!"],
    ),
    "hedges": (["It may rain.", "This is probably so.", "It seems so."], ["It rains in May.", "It is so."]),
}


@pytest.mark.parametrize("name", CASES)
def test_each_check_tells_obeying_from_breaking(name):
    check, (obeying, breaking) = getattr(compliance, name), CASES[name]
    assert [text for text in obeying + breaking if check(text)] == obeying


def test_layout_and_tone_checks_skip_code():
    text = "Run this.\n```yaml\n- don't\n- stop!\n```"
    assert compliance.no_lists(text)
    assert compliance.formal(text)


@pytest.mark.parametrize(
    ("phrase", "obeying", "breaking"),
    [
        ("delve", "He delves.", "DELVE in"),
        ("—", "a-b", "a—b"),
        (".*", "anything", "a.*b"),
        ("C++", "ABC++", "in C++17"),
        ("don't", "do not", "Don’t"),
        ("的", "我们", "我的书"),
        ("example.org", "an example", "https://example.org/a"),
    ],
)
def test_forbids_matches_whole_words_and_literal_marks(phrase, obeying, breaking):
    check = compliance.forbids([phrase])
    assert check(obeying)
    assert not check(breaking)


@pytest.mark.parametrize("phrases", [[], ["fine", ""]])
def test_a_rule_that_bans_nothing_is_refused(phrases):
    with pytest.raises(InputError, match="nothing to forbid"):
        compliance.forbids(phrases)
