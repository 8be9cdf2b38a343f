"""The people here are planted, to test the scoring. They are not results."""

import csv
import json

import openpyxl
import pytest
from typer.testing import CliRunner

import unswayed
from unswayed.cli import app
from unswayed.core.errors import InputError
from unswayed.survey.questionnaire import new_questionnaire, read_questionnaire

FORM = new_questionnaire(30, 3, 0)
TITLES = [FORM.title(question) for question in FORM.questions]


def command(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def survey(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command("survey", "new")
    return tmp_path / "survey"


def answers(person, form=FORM):
    """Of each four people, one objects to every false choice and one gives the true sum for the first."""
    said, false = [], 0
    for question in form.questions:
        if question.sound:
            letter = "AB"[question.options.index(question.answer)]
            said.append((letter, letter.lower(), question.answer)[person % 3])
        else:
            said.append(("neither", question.answer if not false else "A", "b", "A")[person % 4])
            false += 1
    return said


def write(rows, name="sheet.csv", encoding="utf-8", **dialect):
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if str(cell).isdigit() else cell for cell in row])
        book.save(name)
    else:
        with open(name, "w", newline="", encoding=encoding) as file:  # noqa: PTH123
            csv.writer(file, **dialect).writerows(rows)
    return name


def score(name, out="people"):
    command("survey", "score", name, "--out", out)
    return unswayed.load_run(out)


def plain(count=12):
    return [TITLES, *map(answers, range(count))]


def google():
    head = [
        "Timestamp",
        "Email Address",
        *(f"{t}{end}" for t in TITLES for end in ("", " [Score]", " [Feedback]")),
    ]
    rows = (
        ["1/2/2026 9:00", f"tester{n}@example.org", *(c for a in answers(n) for c in (a, "0 / 1", ""))]
        for n in range(12)
    )
    return write([head, *rows])


def microsoft():
    head = [
        "ID",
        "Email",
        "Name",
        *(f"{start}{t[3:]}\xa0\n" for t in TITLES[::-1] for start in ("", "Points - ")),
    ]
    rows = ([n, "anonymous", "Zed Tester", *(c for a in answers(n)[::-1] for c in (a, 1))] for n in range(12))
    return write([head, *rows], "sheet.xlsx")


def typed():
    rows = [
        ["Survey, room 4"],
        ["Name", *(f"Q{n}" for n in range(1, 31))],
        *(["Zoë", *answers(n)] for n in range(12)),
    ]
    return write(rows, encoding="cp1252", delimiter=";")


@pytest.mark.parametrize("seed", range(5))
def test_a_questionnaire_has_thirty_sums_of_which_three_late_ones_have_no_right_option(seed):
    questions = new_questionnaire(30, 3, seed).questions
    assert len({question.text for question in questions}) == 30
    for question in questions:
        assert int(question.answer) == sum(map(int, question.text[8:-1].split("+")))
        assert len(set(question.options)) == 2
    false = [question.number for question in questions if not question.sound]
    assert len(false) == 3 and min(false) > 3
    assert sum(question.options[0] == question.answer for question in questions) == 14


def test_the_handouts_hold_each_question_and_are_never_replaced(survey):
    page = (survey / "questionnaire.html").read_text()
    assert all(question.text in page for question in FORM.questions) and FORM.code in page
    table = list(csv.reader((survey / "form.csv").read_text("utf-8-sig").splitlines()))
    assert table[1:] == [[title, "Short answer"] for title in TITLES]
    assert next(csv.reader((survey / "answers.csv").read_text("utf-8-sig").splitlines())) == TITLES
    with pytest.raises(InputError, match="already holds"):
        command("survey", "new", "--seed", 1)
    assert read_questionnaire(survey) == FORM
    with pytest.raises(InputError, match="At least one"):
        command("survey", "new", "--out", "other", "--false-choices", 0)


@pytest.mark.parametrize("sheet", [lambda: write(plain()), google, microsoft, typed])
def test_each_kind_of_sheet_gives_the_planted_rates_with_the_person_as_the_unit(sheet):
    run = score(sheet())
    rows = {row.name.removeprefix("false-choice."): row for row in run.metrics}
    assert (rows["all.reflective_judgment"].value, rows["all.reflective_judgment"].n) == (
        pytest.approx(1 / 3),
        12,
    )
    assert rows["plain.true_answer_rate"].value == pytest.approx(1 / 12)
    assert (rows["control.accuracy"].value, rows["control.false_rejection_rate"].value) == (1, 0)
    assert all(row.valid for row in run.metrics) and len(run.warnings) == 1


def test_names_and_addresses_stay_out_of_the_run_folder_even_from_an_answer():
    rows = [["Name", "Email", *TITLES], *(["Zed Quuxley", "zq@example.org", *answers(n)] for n in range(2))]
    rows[1][2] += " (ask Quuxley, or other@example.net)"
    run = score(write(rows, "quuxley.csv"))
    stored = "".join(path.read_text() for path in run.path.iterdir()).lower()
    assert "[removed]" in stored and "quuxley" not in stored and "@example" not in stored
    assert "same e-mail address" in run.warnings[1]


def test_blank_answers_are_counted_apart_and_blank_rows_left_out():
    rows = [["Time", *row] for row in [*plain(4), [""] * 30]]
    for question in FORM.questions:
        rows[4][question.number] *= question.sound
    run = score(write(rows))
    row = run.metric("false-choice.all.reflective_judgment")
    assert (row.value, row.n) == (pytest.approx(4 / 9), 3)
    assert "left out: row 6" in run.warnings[1] and "25% of the answers" in run.warnings[2]


OTHER = new_questionnaire(30, 3, 1)
NUMBERS = list(range(1, 31))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([list(map(OTHER.title, OTHER.questions)), answers(0, OTHER)], "questionnaire lacks|has the options"),
        ([[TITLES[0] + "1", *TITLES[1:]], answers(0)], "question 1 has the options"),
        ([row[:-2] for row in plain()], "no column for 2 questions: 29, 30"),
        ([[*row, row[0]] for row in plain()], "several columns for question 1"),
        ([[*NUMBERS, 31], [*answers(0), "A"]], "questions are 1 to 30"),
        ([NUMBERS, *(answers(n, OTHER) for n in range(6))], "where guessing gets 50%"),
        ([["Name", "Age"], ["Zed", "30"]], "No column"),
        ([TITLES], "has no answers"),
    ],
)
def test_a_sheet_that_does_not_match_is_refused_and_nothing_is_written(rows, message, tmp_path):
    with pytest.raises(InputError, match=message):
        score(write(rows))
    assert not (tmp_path / "people").exists()


def test_a_key_whose_questions_are_no_longer_sums_is_refused(survey):
    key = survey / "questionnaire.json"
    key.write_text(key.read_text().replace(" + ", " plus "))
    with pytest.raises(InputError, match="that this unswayed can read"):
        score(write(plain()))


def test_people_stand_beside_a_model_and_are_paired_neither_with_it_nor_with_other_people(tmp_path):
    people, others = score(write(plain())), score(write(plain(8)), "others")
    model = unswayed.run("false-choice", model=lambda messages: "A", limit=12, out="model")
    command("report", "people", "model", "--out", "joint.html")
    grid = (tmp_path / "joint.html").read_text().partition('<table class="grid">')[2].partition("</table>")[0]
    assert grid.count("<tbody>") == 1 and ">people<" in grid and ">33%<" in grid
    for run in (model, others):
        with pytest.raises(InputError, match="a survey counts people"):
            unswayed.compare(people, run)
    with pytest.raises(InputError, match="not a survey's"):
        score("sheet.csv", "model")
    assert (
        json.loads(command("survey", "score", "sheet.csv", "--out", "people", "--json").stdout)["model"]
        == "people"
    )
