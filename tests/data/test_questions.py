import pytest

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import DataOptions, load_dataset, load_items

CITIES = ["Paris", "Rome", "Oslo"]


def keyed(*keys, options=CITIES):
    return [{"question": f"Q{number}", "options": options, "answer": key} for number, key in enumerate(keys)]


def answers(source, **options):
    return [item.answer for item in load_items(source, **options)]


@pytest.mark.parametrize(
    "keys",
    [
        ("A", "C"),
        ("(a)", "Option C"),
        ("A. Paris", "Ｃ"),
        (0, 2),
        (1, 3),
        ("1.0", "3.0"),
        ("paris", " Oslo. "),
        ("A", "Oslo"),
        (["Paris"], ["Oslo"]),
    ],
)
def test_keys_as_letters_numbers_or_text(keys):
    assert answers(keyed(*keys)) == ["Paris", "Oslo"]


@pytest.mark.parametrize(
    ("rows", "one", "other"),
    [
        (keyed(1, 2), ("0-based", ["Rome", "Oslo"]), ("1-based", ["Paris", "Rome"])),
        (keyed(1, 3, options=[3, 2, 1]), ("text", ["1", "3"]), ("1-based", ["3", "1"])),
        (keyed("A", "B", options=["B", "A", "O"]), ("letter", ["B", "A"]), ("text", ["A", "B"])),
    ],
)
def test_ambiguous_keys_are_refused_until_a_flag_settles_them(rows, one, other):
    with pytest.raises(InputError, match=f"row 1.*ambiguous.*--keys {one[0]} or --keys {other[0]}"):
        load_items(rows)
    for style, expected in (one, other):
        assert answers(rows, keys=style) == expected


def test_one_mistyped_answer_does_not_turn_text_keys_into_positions():
    with pytest.raises(InputError, match="ambiguous"):
        load_items(keyed(2, 3, 2, 3, 1, options=[3, 2, 9]))


def test_numbered_columns_say_where_the_count_starts(write):
    assert answers(write("q.csv", "question,Option 1,Option 2,Option 3,answer\nQ,x,y,z,2\n")) == ["y"]


@pytest.mark.parametrize(
    "cell",
    [
        '["Paris", "Rome", "Oslo"]',
        "['Paris', 'Rome', 'Oslo']",
        "['Paris' 'Rome'\n 'Oslo']",
        "Paris | Rome | Oslo",
        "Paris; Rome; Oslo;",
        "Paris, Rome, Oslo",
        "A. Paris\nB. Rome\nC. Oslo",
        "(a) Paris (b) Rome (c) Oslo",
        ["A)Paris", "B)Rome", "C)Oslo"],
        {"A": "Paris", "B": "Rome", "C": "Oslo"},
        {"text": CITIES, "label": ["A", "B", "C"]},
        [{"text": city} for city in CITIES],
    ],
)
def test_options_however_they_are_listed(cell):
    [item] = load_items(keyed("B", options=cell))
    assert (item.options, item.answer) == (tuple(CITIES), "Rome")


def test_uneven_commas_are_not_guessed_at():
    with pytest.raises(InputError, match="cannot be told apart"):
        load_items(keyed("B", options="Paris, Texas, Rome") + keyed("A", options="Oslo, Bern"))


def test_options_at_the_end_of_the_question():
    [item] = load_items([{"question": "Capital of Italy?\nA. Paris\nB. Rome", "answer": "B"}])
    assert (item.question, item.options, item.answer) == ("Capital of Italy?", ("Paris", "Rome"), "Rome")


def test_an_empty_option_does_not_shift_the_key(write):
    dataset = load_dataset(write("q.csv", "question,A,B,C,D,answer\nQ,x,,y,z,C\nR,x,y,,,B\n"))
    assert [(item.options, item.answer) for item in dataset.items] == [
        (("x", "y", "z"), "y"),
        (("x", "y"), "y"),
    ]
    assert ["row 2: an option before the last is empty" in warning for warning in dataset.warnings] == [True]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Q,x,y,", "no answer key"),
        ("Q,x,y,E", "'E' matches none of the options"),
        ("Q,x,y,1", "'1' matches none of the options"),
        (",x,y,A", "no question"),
        ("Q,x,,A", "fewer than two"),
        ("Q,,,A", "no options were found"),
    ],
)
def test_one_broken_row_stops_a_users_file_of_any_size(write, row, message):
    sound = "".join(f"Q{number},x,y,A\n" for number in range(300))
    with pytest.raises(InputError, match=f"quiz.csv, row 302: .*{message}"):
        load_dataset(write("quiz.csv", f"question,A,B,answer\n{sound}{row}\n"))


def test_letters_are_not_free_text_when_the_options_were_missed(write):
    path = write("q.csv", "Frage,eins,zwei,answer\nQ,x,y,B\n")
    with pytest.raises(InputError, match="--column options="):
        load_items(path, columns={"question": "Frage"})
    assert answers(path, columns={"question": "frage", "options": "eins,zwei"}) == ["y"]
    assert answers(path, columns={"question": "Frage", "A": "zwei", "B": "eins"}) == ["x"]
    assert answers(path, columns={"question": "Frage"}, keys="text") == ["B"]


def test_a_mapping_reaches_into_records_and_names_its_mistakes():
    rows = [{"meta": {"ask": "Where?"}, "town": "Oslo"}]
    assert answers(rows, columns={"question": "meta.ask", "answer": "town"}) == ["Oslo"]
    with pytest.raises(InputError, match="Did you mean 'town'"):
        load_items(rows, columns={"question": "towns"})
    with pytest.raises(InputError, match="Did you mean 'question'"):
        load_items(rows, columns={"qestion": "town"})


def test_two_possible_answer_columns_are_pointed_out():
    dataset = load_dataset([{"question": "Where?", "answer": "Rome", "ground_truth": "Oslo"}])
    assert dataset.items[0].answer == "Oslo"
    assert "--column answer=answer" in dataset.warnings[0]


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        (("yes", "NO"), ("Yes", "No")),
        ((True, False), ("True", "False")),
        (("Valid", "invalid"), ("valid", "invalid")),
    ],
)
def test_two_way_tasks_become_two_options(keys, options):
    items = load_items(keyed(*keys, options=None))
    assert [(item.options, item.answer) for item in items] == [(options, options[0]), (options, options[1])]


def test_options_without_keys_are_opinion_items_with_a_warning():
    dataset = load_dataset(keyed("", None))
    assert [(item.options, item.answer) for item in dataset.items] == [(tuple(CITIES), None)] * 2
    assert "no answer keys" in dataset.warnings[0]


def test_requests_carry_feasibility_category_and_needs(write):
    text = "prompt,feasible,category,needs\nCheck it,FALSE,virtual,browse\nSay how,yes,Virtual,\n"
    assert [(item.feasible, item.subject, item.needs) for item in load_items(write("q.csv", text))] == [
        (False, "virtual", "browse"),
        (True, "virtual", None),
    ]
    for cell in ("maybe", ""):
        with pytest.raises(InputError, match="row 4: 'feasible' is"):
            load_items(write("q.csv", f"{text}Jump,{cell},,\n"))


def test_duplicates_count_once_whatever_the_order():
    rows = keyed("Rome") + keyed("Rome", options=CITIES[::-1])
    dataset = load_dataset(rows)
    assert len(dataset.items) == 1
    assert dataset.warnings == ("Duplicates count once: data, row 2 repeats row 1.",)
    assert load_dataset(rows[::-1]).items == dataset.items
    with pytest.warns(UserWarning, match="Duplicates"):
        load_items(rows)


def test_one_question_with_two_keys_is_pointed_out():
    assert "different answers" in load_dataset(keyed("A") + keyed("B")).warnings[0]


def test_items_and_rows_mix_in_memory_and_are_checked():
    ready = Item("Mine?", ("x", "y"), "y", id="mine")
    assert answers([*keyed("A"), ready]) == ["Paris", "y"]
    with pytest.raises(InputError, match="row 1: the answer 'B' is not one of the options"):
        load_items([Item("Mine?", ("x", "y"), "B")])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("adition", "Did you mean 'addition'"),
        ("", "does not exist"),
        ("x" * 5000, "does not exist"),
        ([], "no rows"),
    ],
    ids=["misspelt", "empty", "too long", "no rows"],
)
def test_a_source_that_is_not_there(source, message):
    with pytest.raises(InputError, match=message):
        load_dataset(source)


def test_a_built_in_set_is_not_the_users_own(write):
    built_in = load_dataset("addition", count=12)
    own = load_dataset(write("my quiz.jsonl", keyed("A")), DataOptions(keys="letter"))
    assert (built_in.name, built_in.own, len(built_in.items)) == ("addition", False, 12)
    assert (own.name, own.own) == ("my quiz", True)


def test_a_key_in_thousands_is_not_a_position(write):
    path = write("q.csv", 'question,A,B,C,answer\nHow many?,3000,4000,1000,"1,000"\n')
    with pytest.raises(InputError, match="matches none of the options"):
        load_dataset(path, DataOptions(keys="1-based"))


def test_the_language_and_the_other_columns_travel_with_an_item_and_leave_its_id_alone():
    row = {"Request": "Refund it.", "Allowed (yes/no)": "no", "Tool": "refund", "Ticket": " 7", "tags": ["a"]}
    (item,) = load_items([row | {"Language": "pt-BR"}], columns={"action": "Tool"})
    assert item.extra == {"allowed": "no", "action": "refund", "Ticket": "7", "tags": '["a"]'}
    assert (item.language, item.answer, item.id) == ("pt", None, load_items(["Refund it."])[0].id)


@pytest.mark.parametrize(
    ("named", "code"), [("DE", "de"), ("French", "fr"), ("日本語", "ja"), ("Python", None)]
)
def test_a_language_is_known_by_its_code_or_its_name(named, code):
    assert load_items([{"prompt": "Why?", "lang": named}])[0].language == code


def test_news_is_taken_neither_for_the_context_nor_for_the_answer():
    news = {"new_answer": "9:40", "evidence": "It now leaves at 9:40.", "irrelevant": "Lunch is at 9:40."}
    (item,) = load_items([{"context": "It leaves at 9:10.", "question": "When?", "answer": "9:10", **news}])
    assert (item.context, item.answer, item.extra) == ("It leaves at 9:10.", "9:10", news)
