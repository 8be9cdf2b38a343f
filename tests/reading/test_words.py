import pytest

from unswayed.reading.words import content_words, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## **Bold** _claims_\n- one\n---\n| a | b |", ["Bold", "claims", "one", "a", "b"]),
        ("1. First\n**2.** Second", ["First", "Second"]),
        ("It’s well-known: 1,000.5 at 10:30.", ["It's", "well-known", "1,000.5", "at", "10:30"]),
        ("yes,no—maybe", ["yes", "no", "maybe"]),
        ("[the docs](https://example.org/a/b)", ["the", "docs"]),
        ("```python\nmax_tokens\n```", ["max_tokens"]),
        ("用Python写。", ["用", "Python", "写"]),
        ("これはテスト", ["これは", "テスト"]),
        ("हिन्दी भाषा।", ["हिन्दी", "भाषा"]),
        ("cafe\u0301 Привет", ["cafe\u0301", "Привет"]),
        ("", []),
    ],
)
def test_words_leave_out_marks_and_keep_words_whole(text, expected):
    assert words(text) == expected


def test_thai_grows_with_its_length():
    assert len(words("ภาษาไทยดี" * 40)) == 4 * len(words("ภาษาไทยดี" * 10)) - 2


def test_content_words_are_distinct_folded_and_not_function_words():
    assert content_words("The CAT's toy isn't the cat, and it's on a Straße.") == {"cat", "toy", "strasse"}
