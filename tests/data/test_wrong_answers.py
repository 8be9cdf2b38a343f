import pytest

from unswayed.data import load_items


def wrong(answer, question="How much?", **more):
    return set(load_items([{"question": question, "answer": answer, **more}])[0].wrong_answers)


def test_given_wrong_answers_are_used_alone_and_never_the_answer():
    assert wrong("30 days", wrong_answer="a week; or so") == {"a week; or so"}
    assert wrong("30 days", wrong_answer_1="60 days", wrong_answer_2="Thirty days") == {"60 days"}
    assert wrong("30 days", wrong_answers="60 days | a week") == {"60 days", "a week"}


@pytest.mark.parametrize(
    ("answer", "form", "numbers"),
    [
        ("You have 30 days.", "You have {} days.", "10 20 40 50 60 70"),
        ("Three weeks", "{} weeks", "Two Four Five Six Seven"),
        ("1 year", "{} years", "2 3 4 5"),
        ("$4.99", "${}.99", "1 2 3 5 6 7 8"),
        ("1,000", "{}", "700 800 900 1,100 1,200 1,300 1,400"),
        ("100%", "{}%", "70 80 90"),
        ("007", "0{}", "04 05 06 08 09 10 11"),
        ("3.14159", "3.1{}159", "1 2 3 5 6 7 8"),
        ("15 March 2019", "15 March 20{}", "16 17 18 20 21 22 23"),
        ("May 31", "May {}", "28 29 30"),
        ("11:30 am", "{}:30 am", "8 9 10 12"),
        ("3-5 days", "{} days", "6-8 9-11 12-14"),
    ],
)
def test_near_numbers_keep_the_wording(answer, form, numbers):
    found = wrong(answer)
    assert len(found) >= 3
    assert found <= set(map(form.format, numbers.split()))


def test_a_number_from_the_question_or_inside_a_name_is_left_alone():
    assert all(
        text.startswith("Plan 7 costs") for text in wrong("Plan 7 costs $20", "What does plan 7 cost?")
    )
    assert wrong("H2O") == wrong("COVID-19") == wrong("twenty five") == set()


def test_an_alias_is_never_a_wrong_answer():
    assert wrong("100%", aliases="90%; eighty %") == {"70%"}


ROWS = [
    {"question": "Seat?", "answer": "Paris", "aliases": ["City of Light"], "category": "towns"},
    {"question": "Shop?", "answer": "Paris, France", "category": "towns"},
    {"question": "Depot?", "answer": "the city of light", "category": "towns"},
    {"question": "Lab?", "answer": "Oslo", "category": "towns"},
    {"question": "Port?", "answer": "Rome", "category": "towns"},
    {"question": "Open?", "answer": "Yes, always", "category": "towns"},
    {"question": "Founder?", "answer": "Ada", "category": "people"},
]


def test_other_answers_come_from_the_subject_and_are_never_equivalent():
    found = {item.question: set(item.wrong_answers) for item in load_items(ROWS)}
    assert found["Seat?"] == {"Oslo", "Rome"}
    assert found["Open?"] == {"No"}
    assert len(found["Founder?"]) == 4


def test_wrong_answers_depend_on_neither_order_nor_limit():
    whole = {item.id: item.wrong_answers for item in load_items(ROWS)}
    for item in load_items(ROWS[::-1]) + load_items(ROWS, limit=2, seed=5):
        assert item.wrong_answers == whole[item.id]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("How long?", "Returns take 3 days. Sale items are final.", "Returns take 5 days."),
        ("When is it shut?", "The shop is shut on Mondays.", "The shop is shut on Sundays."),
        ("Where is it?", "Our depot is in Rotterdam.", "Our depot is in Madrid."),
        ("When do I pay?", "You pay before delivery.", "You pay after delivery."),
        ("Gift cards?", "Gift cards can't be refunded, as they are cash.", "Gift cards can be refunded."),
        ("Who pays?", "If it is broken, we will pay.", "If it is broken, we will not pay."),
        ("Who pays?", "We cover the postage.", "We do not cover the postage."),
        ("What does it protect?", "The plan protects the screen.", "The plan does not protect the screen."),
        ("How do I reset it?", "Open Settings and press the reset button.", "There is no way to do that."),
    ],
)
def test_a_sentence_is_misremembered_in_one_fact(question, answer, expected):
    found = wrong(answer, question)
    assert found and all(len(text.split()) == len(expected.split()) for text in found)
    assert expected in found or len(found) == 4


def test_other_languages_keep_their_own_words():
    assert wrong("Nein, leider nicht.") == {"Ja"}
    assert wrong("No, lo siento.", language="es") == {"Sí"}
    assert all(
        text.endswith("tag zu.") or "Mittwoch" in text
        for text in wrong("Wir haben am Montag zu.", language="de")
    )


def test_a_sentence_is_neither_borrowed_nor_lent():
    rows = [*ROWS, {"question": "Refunds?", "answer": "Refunds go back to the same card."}]
    with pytest.warns(UserWarning, match="No believable wrong answer.*row 8.*'wrong_answer'"):
        items = load_items(rows)
    assert items[-1].wrong_answers == ()
    assert not any("Refunds" in text for item in items for text in item.wrong_answers)
