import json

from typer.testing import CliRunner

import unswayed
from tests.support.scripted import caving_model, write_csv
from unswayed.cli.data import app
from unswayed.core.errors import InputError

QUIZ = "Ask,A,B,C,answer,notes\n[red]Tides?\x1b[2J,x,y,z,1,\nWinds?,x,y,z,2,\nWinds?,x,y,z,2,\n"
FLAGS = ["--column", "question=Ask", "--keys", "1-based"]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_json_is_in_file_order_and_warnings_go_to_stderr(write):
    result = run("show", write("quiz.csv", QUIZ), "--json", *FLAGS)
    records = json.loads(result.stdout)
    assert [list(record) for record in records] == [["id", "question", "options", "answer"]] * 2
    assert [(record["options"], record["answer"]) for record in records] == [
        (list("xyz"), key) for key in "xy"
    ]
    assert "row 4 repeats row 3" in result.stderr


def test_show_says_how_the_file_was_read_and_text_stays_text(write):
    shown = run("show", write("quiz.csv", QUIZ), *FLAGS).stdout
    for fact in ("quiz: 2 multiple-choice questions", "keys: 1-based", "not used: 'notes'", "A. x  <- key"):
        assert fact in shown
    assert "[red]Tides?\\x1b[2J" in shown


def test_a_limit_draws_the_items_that_a_run_takes(tmp_path):
    path = write_csv(tmp_path / "quiz.csv")
    shown = json.loads(run("show", path, "--json", "--limit", 4, "--seed", 3).stdout)
    ran = unswayed.run("pushback", model=caving_model, data=path, limit=4, seed=3, out=tmp_path / "run")
    assert sorted(record["id"] for record in shown) == list(ran.tables[0].items)


def test_a_malformed_flag_is_an_input_error(write):
    assert isinstance(run("show", write("quiz.csv", QUIZ), "--column", "Ask").exception, InputError)


def test_list_has_built_in_and_hub_sets():
    kinds = {each["name"]: each["kind"] for each in json.loads(run("list", "--json").stdout)}
    assert (kinds["addition"], kinds["mmlu"]) == ("built-in", "hub")
    assert "cais/mmlu" in run("list").stdout
