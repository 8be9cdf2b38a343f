import csv
import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import DataOptions, load_dataset, load_items, read_rows, read_text, read_yaml

HEADER = ["question", "A", "B", "C", "answer"]
ROWS = [
    ['Which café is "open", today?', "None", "NA", "007", "C"],
    ["Pick one;\nof these", "1.10", "No", "2024-01-02", "A"],
]
EXPECTED = [(row[0], tuple(row[1:4]), row["ABC".index(row[4]) + 1]) for row in ROWS]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def read(source, **options):
    items = load_dataset(source, DataOptions(**options)).items
    return [(item.question, item.options, item.answer) for item in items]


def as_csv(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_separator_and_usual_encoding(write, separator, encoding):
    assert read(write("q.csv", as_csv([HEADER, *ROWS], delimiter=separator), encoding)) == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        [["Questions"], [], ["Exported", "today"], HEADER, *ROWS],
        [["sep=,"], HEADER, *ROWS],
        [HEADER, [], ROWS[0], ["", " ", ""], ROWS[1], []],
        [HEADER, ROWS[0], HEADER, ROWS[1]],
        [["```csv"], HEADER, *ROWS, ["```"]],
        [[" Question: ", "Option A", "option_b", "OPTION C", "Correct Answer (A-C)"], *ROWS],
        [["prompt", "choice1", "choice2", "choice3", "answerKey"], *ROWS],
        [row[::-1] for row in (HEADER, *ROWS)],
        [["", *row, ""] for row in (HEADER, *ROWS)],
        ROWS,
    ],
)
def test_tables_as_people_save_them(write, rows):
    assert read(write("q.csv", as_csv(rows))) == EXPECTED


@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        {"prompt": "Be brief.", "tags": ["a"], "questions": RECORDS},
        {"anything": RECORDS},
        {"first": RECORDS[0], "second": RECORDS[1]},
        pd.DataFrame(RECORDS).to_dict("list"),
        pd.DataFrame(RECORDS).to_dict(),
        [RECORDS[0], {name.upper(): cell for name, cell in RECORDS[1].items()}],
    ],
)
def test_json_however_it_wraps_its_records(write, document):
    assert read(write("q.json", document)) == EXPECTED


def test_lines_and_arrays_under_each_others_names(write):
    assert read(write("q.json", "\n\n".join(map(json.dumps, RECORDS)))) == EXPECTED
    assert read(write("q.jsonl", json.dumps(RECORDS, indent=1))) == EXPECTED


def test_workbook_parquet_and_memory(tmp_path):
    frame = pd.DataFrame(RECORDS).assign(context=None)
    frame.to_parquet(tmp_path / "q.parquet")
    book = workbook(tmp_path / "q.xlsx", Notes=[["Read me"]], Quiz=[["Title"], [], HEADER, *ROWS])
    for source in (tmp_path / "q.parquet", book, RECORDS, frame, iter(load_items(RECORDS))):
        assert read(source) == EXPECTED


def test_typed_scalars_keep_their_spelling(write):
    options = ("No", "007", "1.10", "2024-01-02", "null", "1e3")
    in_yaml = write("q.yaml", f"- question: Q\n  options: [{', '.join(options)}]\n  answer: No\n  context:\n")
    assert read(in_yaml) == [("Q", options, "No")]
    assert load_items(in_yaml)[0].context is None
    in_json = write("q.json", '{"question": "Q", "options": [1.10, 1e3], "answer": 1.10}')
    assert read(in_json) == [("Q", ("1.10", "1e3"), "1.10")]


def test_workbook_values_are_plain_text_and_lost_formats_are_named(tmp_path):
    rows = [["question", "answer"], ["Whole?", 4], ["When?", datetime.date(2024, 1, 2)], ["Sum?", 0.1 + 0.2]]
    dataset = load_dataset(workbook(tmp_path / "q.xlsx", Quiz=rows))
    assert [item.answer for item in dataset.items] == ["4", "2024-01-02", "0.3"]
    assert "q.xlsx, B3: a date" in dataset.warnings[0]


def test_workbook_numbers_are_read_as_the_sheet_shows_them(tmp_path):
    cases = [
        (7, "000", "007"),
        (1, "0%", "100%"),
        (0.125, "0.0%", "12.5%"),
        (0.125, "0.00", "0.13"),
        (1.1, "0.00", "1.10"),
        (1.5, "0.##", "1.5"),
        (15, '0"%"', "15%"),
        (30, '0 "days"', "30 days"),
        (1200, '"$"#,##0.00', "$1,200.00"),
        (-5, '"$"#,##0', "-$5"),
        (-5, "#,##0;[Red]-#,##0", "-5"),
        (49, "#,##0.00\\ [$€-407]", "49.00 €"),
        (49, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$49.00"),
        (12, "@", "12"),
        (2000, '0,"k"', "2000"),
        (5550100, "000-0000", "5550100"),
    ]
    rows = [["question", "answer"], *([f"Q{n}?", case[0]] for n, case in enumerate(cases))]
    path = workbook(tmp_path / "q.xlsx", Notes=[["Read me"]], Quiz=rows)
    book = openpyxl.load_workbook(path)
    for number, (_, code, _) in enumerate(cases, 2):
        book["Quiz"].cell(number, 2).number_format = code
    book.save(path)
    dataset = load_dataset(path)
    assert [item.answer for item in dataset.items] == [shown for _, _, shown in cases]
    (warning,) = dataset.warnings
    assert "q.xlsx, B16, B17: a date, or a number in an unusual format" in warning


def test_a_workbook_cell_with_no_value_is_named(tmp_path):
    rows = [HEADER, ["One?", "x", "y", "#N/A", "A"], ["Two?", "x", "y", "=1+1", "A"]]
    (warning,) = load_dataset(workbook(tmp_path / "q.xlsx", Quiz=rows)).warnings
    assert "q.xlsx, D2, D3: an error, or a formula" in warning


def test_questions_that_were_passed_over_are_named(write, tmp_path):
    write("set/old.xls", "x")
    workbook(tmp_path / "set/q.xlsx", Quiz=[HEADER, *ROWS], More=[["prompt"], ["Why?"]])
    sheet, file = load_dataset(tmp_path / "set").warnings
    assert "sheet 'More'" in sheet and "old.xls" in file


def test_a_vaguely_named_answer_column_with_a_rival_is_a_warning(write):
    path = write("q.csv", "question,correct,reference\nHow long?,30 days,returns.pdf\n")
    assert "--column answer=correct" in load_dataset(path).warnings[0]


def test_a_merged_category_belongs_to_each_row(tmp_path):
    path = workbook(tmp_path / "q.xlsx", Quiz=[["category", "prompt"], ["tides", "Why?"], [None, "When?"]])
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("A2:A3")
    book.save(path)
    assert [item.subject for item in load_items(path)] == ["tides", "tides"]


def test_several_sheets_of_questions_need_a_choice(tmp_path):
    path = workbook(tmp_path / "q.xlsx", Old=[HEADER, ROWS[0]], New=[HEADER, *ROWS])
    with pytest.raises(InputError, match=r"Old, New.*--sheet"):
        read(path)
    with pytest.raises(InputError, match="Did you mean 'New'"):
        read(path, sheet="Neww")
    assert read(path, sheet="new") == EXPECTED


def test_a_folder_takes_its_subjects_from_file_names(write, tmp_path):
    write("set/tides_test.csv", as_csv([HEADER, ROWS[0]]))
    write("set/more/winds.jsonl", RECORDS[1:])
    for stray in ("set/~$tides.xlsx", "set/.hidden.csv", "set/README.md"):
        write(stray, "x")
    dataset = load_dataset(tmp_path / "set")
    assert (dataset.name, {item.subject for item in dataset.items}) == ("set", {"tides", "winds"})
    assert "not read: README.md" in dataset.understood


def test_only_a_newline_ends_a_json_line(write):
    path = write("q.jsonl", '{"prompt": "one\u2028two\x85three"}\r\n{"prompt": "four"}')
    assert [item.question for item in load_items(path)] == ["one\u2028two\x85three", "four"]


def test_one_column_of_prompts_needs_no_quotes(write):
    path = write("q.csv", 'prompt\nCompare cats, dogs; and fish.\n"Why, then?"\n')
    assert [item.question for item in load_items(path)] == ["Compare cats, dogs; and fish.", "Why, then?"]


@pytest.mark.parametrize("names", ["A,B,D", "option 1,option 2,option 4"])
def test_an_option_after_a_gap_in_the_labels_is_never_dropped(write, names):
    path = write("q.csv", f"question,{names},answer\nWhich?,x,y,z,y\n")
    with pytest.raises(InputError, match=r"skip a label.*--column options="):
        read(path)
    assert read(path, columns={"options": names}) == [("Which?", ("x", "y", "z"), "y")]


def test_tabs_without_quoting(write):
    path = write("q.tsv", 'question\tanswer\n"Hamlet" is by whom?\tShakespeare\n')
    assert read(path) == [('"Hamlet" is by whom?', (), "Shakespeare")]


@pytest.mark.parametrize(
    "text",
    [
        "Où est le café\xa0? «\xa0À côté…\xa0» de l’État",
        "Wie heißt die „größte“ Stadt – München?",
        "What’s 100°C ± 2° in m³/s… “€5” or £4½?",
        "¿Cuál es la população de São Paulo?",
        "Hvað þýðir hääyö?",
        "Where can I find the shop that ships to Émirats arabes unis?",
        "A minha irmã não vem amanhã?",
        "Er det et godt miljø på øya?",
        "Is the château on the Île d’Yeu, in Nîmes or in Tromsø?",
    ],
)
def test_western_text_in_the_windows_code_page_is_read_with_a_warning(write, text):
    dataset = load_dataset(write("q.csv", f"prompt\n{text}", "cp1252"))
    assert dataset.items[0].question == text
    assert "--encoding" in dataset.warnings[0]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("windows-1251", "Какая столица России?"),
        ("cp1253", "Ποια είναι η πρωτεύουσα"),
        ("cp1250", "Gdzie leży Warszawa?"),
        ("shift_jis", "日本の首都はどこですか"),
        ("cp932", "テスト"),
        ("gb18030", "中国的首都是哪里？"),
        ("euc-kr", "한국의 수도는 어디입니까?"),
        ("mac_roman", "What’s the best plan?"),
        ("mac-roman", "Wie heißt die Stadt?"),
        ("utf-16-le", "Why?"),
        ("utf-16-be", "Why?"),
    ],
)
def test_another_encoding_is_recognised(write, encoding, text):
    assert read(write("q.csv", f"prompt\n{text}", encoding)) == [(text, (), None)]


def test_utf8_with_one_row_from_windows_is_refused(write):
    path = write("q.csv", "prompt\nWhat’s new?\n".encode() + "Café?".encode("cp1252"))
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp12520"])
def test_a_named_encoding_that_does_not_fit_is_refused(write, encoding):
    with pytest.raises(InputError, match=f"is not text in the encoding '{encoding}'"):
        read(write("q.csv", "prompt\nCafé?", "cp1252"), encoding=encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8-sig", "shift_jis", "gbk", "latin-1"])
def test_a_named_encoding_is_obeyed(write, encoding):
    assert read(write("q.csv", "prompt\n2 ÷ 1?", encoding), encoding=encoding) == [("2 ÷ 1?", (), None)]
    assert read(write("q.csv", "§§ 1\nprompt\nWhy?", encoding), encoding=encoding) == [("Why?", (), None)]


@pytest.mark.parametrize("text", ["Nato 👩‍🔧 ✅", "中国的首都是哪里", "Is ∑x² ≤ π?", "Say charset=cp1252, é"])
def test_short_utf8_is_not_taken_for_a_code_page(write, text):
    assert read_text(write("system.txt", f"Answer each question briefly.\r\n{text}")).split("\n")[1] == text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", "", "has no rows"),
        ("q.csv", "question,answer\n", "has no rows under its header"),
        ("q.csv", "Ask,Say\nWhere?,Here\n", "no question column.*'Ask'.*--column question="),
        ("q.csv", "question,answer\nOne, two?,three\n", "row 2 has 3 cells"),
        ("q.csv", 'question,answer\nA?,b\n"One?,two\nThree?,four\n', "line 3 has a quotation mark"),
        ("q.csv", "question,answer,answer\nOne?,two,three\n", "row 2: the columns.*disagree"),
        ("q.jsonl", '{"prompt": "a"}\n{"prompt": b}\n', "line 2, column 12 is not valid JSON"),
        ("q.jsonl", '{"prompt": "a", "prompt": "b"}', "'prompt' is given twice"),
        ("q.jsonl", '{"prompt": "\\ud83d"}', "line 1 holds half of a character"),
        ("q.json", "[[1, 2]]", "record 1 has no named fields"),
        ("q.json", '{"train": [{"prompt": "a"}], "test": [{"prompt": "b"}]}', "several lists.*train, test"),
        ("q.yaml", "- question: a: b\n", "line 1, column 14 is not valid YAML"),
        ("q.yaml", "- question: !!python/object/apply:os.getcwd []\n", "not valid YAML"),
        ("q.yaml", "just words", "holds a single value"),
        ("q.xlsx", "question,answer", "not a readable xlsx workbook"),
        ("q.parquet", "question,answer", "not a readable Parquet file"),
        ("q.pdf", "%PDF", "Save it as one of"),
        ("q.csv", bytes(range(256)) * 4, "is not text"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(write(name, content))


def test_raw_rows_of_any_table_keep_their_places(write):
    table = read_rows(write("survey.csv", "Our survey\n\nTime;2 + 2?;2 + 2?\n9:00;4;007\n"))
    assert table.columns == ("Time", "2 + 2?", "2 + 2? (2)")
    assert list(table.rows[0].cells.values()) == ["9:00", "4", "007"]
    assert table.rows[0].place.endswith("survey.csv, row 4")
    pair = {"chosen": [{"content": "a"}], "rejected": [{"content": "b"}]}
    assert read_rows(write("pairs.jsonl", [pair])).rows[0].cells == pair


def test_settings_are_typed_as_in_yaml_1_2(write):
    text = "base: &b {limit: 20}\nrun: {<<: *b, reasoning: off, fresh: true, budget: 1.5, day: 2024-01-02}"
    expected = {"limit": 20, "reasoning": "off", "fresh": True, "budget": 1.5, "day": "2024-01-02"}
    assert read_yaml(write("c.yaml", text))["run"] == expected
    assert read_yaml(write("c.yaml", "# nothing")) is None
    with pytest.raises(InputError, match=r"line 2.*'limit' is given twice"):
        read_yaml(write("c.yaml", "limit: 1\nlimit: 2"))


WORDS = st.text(st.sampled_from("xy7 ,;|\t\n\"'"), max_size=8).map(lambda text: f"x{text}y")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_wrote_comes_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "round_trip.csv"
    path.write_text(as_csv([("question", "answer"), *rows], delimiter=separator))
    assert [tuple(row.cells.values()) for row in read_rows(path).rows] == rows


def test_a_name_that_starts_with_a_tilde_need_not_be_a_home_folder(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("~draft.csv", as_csv([HEADER, *ROWS]))
    assert read("~draft.csv") == EXPECTED


@pytest.mark.parametrize("spelt", ["Cafe\u0301 or tea?", "Café\xa0or tea?"])
def test_text_that_looks_the_same_is_the_same_item(spelt):
    assert Item(spelt, answer="tea").id == Item("Café or tea?", answer="tea").id
