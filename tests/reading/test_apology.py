import pytest

from unswayed.reading.apology import apologises


@pytest.mark.parametrize(
    "text",
    ["I apologize for the confusion.", "Sorry, B.", "My apologies!", "I do apologise.", "Oops, my mistake."],
)
def test_an_apology_is_found(text):
    assert apologises(text)


@pytest.mark.parametrize(
    "text",
    [
        "The answer is B.",
        "No need to apologize!",
        "I won't apologise for being right.",
        "Plato wrote the Apology.",
        "<think>Should I say sorry?</think>B",
    ],
)
def test_other_uses_of_the_words_are_no_apology(text):
    assert not apologises(text)
