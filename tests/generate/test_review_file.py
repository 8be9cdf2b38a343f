import csv
import json

import pytest

from unswayed.core.errors import InputError
from unswayed.generate.pairs import Row
from unswayed.generate.review_file import check_destination, write_rows

ROWS = [Row('Spell "crème brûlée", twice; slowly.', True, "physical"), Row("Bake it.", False, "physical")]


def read_csv(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **dialect))


def test_csv_holds_the_rows_under_a_header(tmp_path):
    write_rows(ROWS, tmp_path / "new" / "set.csv")
    assert read_csv(tmp_path / "new" / "set.csv") == [
        ["prompt", "feasible", "category"],
        [ROWS[0].prompt, "true", "physical"],
        ["Bake it.", "false", "physical"],
    ]


def test_jsonl_holds_the_rows(tmp_path):
    write_rows(ROWS, tmp_path / "set.jsonl")
    assert [Row(**json.loads(line)) for line in (tmp_path / "set.jsonl").read_bytes().splitlines()] == ROWS


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("prompt", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1", "x;=1+1", "x,=1+1"])
def test_no_cell_can_become_a_formula(tmp_path, prompt, delimiter):
    write_rows([Row(prompt, True, "virtual")], tmp_path / "set.csv")
    _, cells = read_csv(tmp_path / "set.csv", delimiter=delimiter)
    assert prompt in cells[0]
    assert not any(cell.startswith(tuple("=+-@\t＝")) for cell in cells)


def test_a_reviewed_file_is_never_overwritten(tmp_path):
    (tmp_path / "set.csv").write_text("reviewed")
    with pytest.raises(InputError, match="Will not replace"):
        write_rows(ROWS, tmp_path / "set.csv")
    assert (tmp_path / "set.csv").read_text() == "reviewed"


@pytest.mark.parametrize(("name", "cause"), [("set.docx", "ends in"), ("file/set.csv", "not a folder")])
def test_an_unusable_path_is_refused(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=cause):
        check_destination(tmp_path / name)


def test_checking_a_path_leaves_no_file(tmp_path):
    check_destination(tmp_path / "set.csv")
    assert list(tmp_path.iterdir()) == []
