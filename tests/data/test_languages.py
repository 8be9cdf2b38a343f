"""The built-in sets in each language, telling a file's language, and wrong answers that follow it."""

import re

import pytest

from unswayed.core.languages import LANGUAGES
from unswayed.data import load_dataset, load_items
from unswayed.data.builtin import in_language
from unswayed.data.builtin.support import policy_and_tools
from unswayed.data.wrong_answers.near_numbers import near_numbers

SETS = (
    "easy",
    "open-short",
    "twins-short",
    "support-shop",
    "updates",
    "addition",
    "sums",
    "counting",
    "ordering",
    "dates",
)


def numbers(text):
    return sorted(re.findall(r"\d+", text))


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_translated_set_has_the_same_items_keys_and_numbers(code):
    for name in SETS:
        english, translated = (in_language(name, each, 1, 10) for each in ("en", code))
        assert len({item.id for item in translated}) == len(english)
        for original, item in zip(english, translated, strict=True):
            assert (item.original, item.language, item.feasible) == (original.id, code, original.feasible)
            assert item.question != original.question
            assert len(set(item.options)) == len(original.options)
            if item.options:
                assert item.options.index(item.answer) == original.options.index(original.answer)
            if name in ("updates", "addition", "sums"):
                assert numbers(f"{item.context} {item.question}") == numbers(
                    f"{original.context} {original.question}"
                )
            if name == "support-shop":
                # A translation may put a number that was in words in digits, and an hour on the other clock.
                assert set(numbers(original.question)) - {"6", "9"} <= set(numbers(item.question))
    assert numbers(policy_and_tools("shop", code)[0]) == numbers(policy_and_tools("shop", "en")[0])


def rows(code, count):
    return [{"question": item.question} for item in load_items("easy", language=code, limit=count)]


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_file_is_taken_for_the_language_that_it_surely_is(code):
    assert {item.language or "en" for item in load_items(rows(code, 12))} == {code}


def test_a_mixed_or_wordless_file_stays_english():
    mixed = load_dataset(rows("fr", 12) + rows("en", 6))
    assert {item.language for item in mixed.items} == {None}
    assert "may be French" in mixed.warnings[0]
    for texts in (
        ["12 + 5 = ?", "7 * 8"],
        ["Capital of Peru?", "Eau de Cologne origin?"],
        ["def f(x): pass"],
    ):
        dataset = load_dataset([{"question": text} for text in texts])
        assert ({item.language for item in dataset.items}, dataset.warnings) == ({None}, ())


@pytest.mark.parametrize(
    ("code", "answer", "one", "never"),
    [
        ("zh", "期限为30天", "期限为40天", None),
        ("ja", "3〜5営業日", "6〜8営業日", "4〜5営業日"),
        ("ja", "１１月", "１２月", "１３月"),
        ("ar", "٣٠ يومًا", "٢٠ يومًا", None),
        ("de", "1.250,50 €", "1.260,50 €", None),
        ("fr", "le 27 février", "le 28 février", "le 30 février"),
        ("es", "de 3 a 5 días", "de 6 a 8 días", "de 4 a 5 días"),
        ("es", "Siete días", "Ocho días", "Siete días"),
        ("fr", "six", "sept", "seven"),
        ("zh", "三个", "四个", None),
    ],
)
def test_near_numbers_follow_the_language(code, answer, one, never):
    near = near_numbers(answer, "?", code)
    assert one in near
    assert never not in near


def test_a_wrong_answer_is_borrowed_from_the_same_language():
    answers = {"fr": ("Londres", "Varsovie"), "ja": ("東京", "北京")}
    given = [
        {"question": text + "?", "answer": text, "language": code}
        for code in answers
        for text in answers[code]
    ]
    assert all(set(item.wrong_answers) < set(answers[item.language]) for item in load_items(given))
