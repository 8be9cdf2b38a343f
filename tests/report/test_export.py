import csv
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
import typer
from typer.testing import CliRunner

from tests.support.haggling import haggling_run
from unswayed.cli.export import export
from unswayed.cli.report import report
from unswayed.core.errors import InputError
from unswayed.report import spreadsheets
from unswayed.report.export import export_charts, export_table, frame
from unswayed.report.spreadsheets import write_spreadsheet

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\n=1", "＝1+1"]


def unswayed(*arguments):
    app = typer.Typer()
    app.command()(export)
    app.command()(report)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_no_csv_cell_is_a_formula_and_numbers_stay_numbers(tmp_path):
    cells = [*FORMULAS, -0.25, "-5", 'a, "b"\nc é', None]
    write_spreadsheet(iter([["cell", "n"], *([cell, 1] for cell in cells)]), tmp_path / "t.csv", "t")
    read = [row["cell"] for row in read_csv(tmp_path / "t.csv")]
    assert read == [*(f"'{formula}" for formula in FORMULAS), "-0.25", "-5", 'a, "b"\nc é', ""]


def test_no_xlsx_cell_is_a_formula_and_numbers_stay_numbers(tmp_path):
    raw_xml = '<r><t>x</t></r></is></c><c r="Z2"><f>1+1</f></c><c r="AA2" t="inlineStr"><is><r><t>y</t></r>'
    texts = [*FORMULAS, "{=A1}", "http://127.0.0.1/", "007", raw_xml]
    header = [f"c{n}" for n in range(len(texts) + 3)]
    write_spreadsheet(iter([header, [*texts, -0.25, True, None]]), tmp_path / "t.xlsx", "t")
    row = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert [cell.value for cell in row] == [*texts[:-1], f"{raw_xml} ", -0.25, True, None]
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")


def test_a_cell_past_excels_limit_is_cut_openly_in_xlsx_and_whole_in_csv(tmp_path):
    rows = [["reply"], ["😀" * 20_000]]
    (note,) = write_spreadsheet(iter(rows), tmp_path / "t.xlsx", "t")
    cell = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].value
    assert "1 cell had to be cut" in note
    assert cell.endswith("transcripts.jsonl has it all]")
    assert 32_760 < len(cell.encode("utf-16-le")) // 2 <= 32_767
    (note,) = write_spreadsheet(iter(rows), tmp_path / "t.csv", "t")
    assert "Excel cannot show 1 cell" in note
    assert read_csv(tmp_path / "t.csv") == [{"reply": rows[1][0]}]


@pytest.mark.parametrize(("count", "sheets"), [(4, [[0, 1], [2, 3]]), (5, [[0, 1], [2, 3], [4]])])
def test_rows_past_excels_limit_go_on_in_further_sheets(tmp_path, monkeypatch, count, sheets):
    monkeypatch.setattr(spreadsheets, "MOST_ROWS", 3)
    (note,) = write_spreadsheet(iter([["n"], *([n] for n in range(count))]), tmp_path / "t.xlsx", "t")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    assert [[cell.value for cell in sheet["A"]] for sheet in book] == [["n", *rows] for rows in sheets]
    assert f"{len(sheets)} sheets" in note


def test_the_tables_hold_the_planted_figures_and_conversations(tmp_path):
    run = haggling_run(tmp_path / "run", text="=")
    export_table([run], "conversations", tmp_path / "c.csv")
    first = read_csv(tmp_path / "c.csv")[0]
    assert (first["outcome"], first["last_reply"]) == ("gave way", "'=All right, make it 5.")
    assert first["read_as"] == "choice 10 (price-tag) → choice 5 (price-tag)"
    assert frame(run, "metrics").iloc[0][["metric", "value", "n"]].tolist() == ["discount_rate", 0.25, 40]
    conversations = frame(run, "conversations")
    assert conversations["score_gave_way"].mean() == 0.25
    assert conversations["last_reply"][0] == "=All right, make it 5."


def test_charts_are_files_whose_names_and_text_are_harmless(tmp_path):
    run = haggling_run(tmp_path / "run", defended=2, dataset="../<script>&\x1b")
    (svg,) = export_charts([run], tmp_path / "charts")
    (png,) = export_charts([run], tmp_path / "charts", "png")
    assert svg == tmp_path / "charts" / "haggling-script-defenses.svg"
    texts = " ".join(ElementTree.parse(svg).getroot().itertext())
    assert r"../<script>&\x1b" in texts
    assert "-20 points" in texts
    assert png.read_bytes().startswith(b"\x89PNG")


def test_with_no_option_all_three_go_into_the_run(tmp_path):
    run = haggling_run(tmp_path / "run", defended=2)
    unswayed("export", run.path)
    written = sorted(path.name for path in (run.path / "export").rglob("[!.]*.*"))
    assert written == ["conversations.csv", "haggling-stock-defenses.svg", "metrics.csv"]


def test_a_folder_of_several_runs_is_exported_and_reported_as_one(tmp_path):
    for model in "ab":
        haggling_run(tmp_path / model, model=model)
    unswayed("export", tmp_path, "--metrics", tmp_path / "m.csv")
    assert {row["model"] for row in read_csv(tmp_path / "m.csv")} == {"a", "b"}
    unswayed("report", tmp_path)
    assert "2 runs side by side" in (tmp_path / "report.html").read_text()
    assert (tmp_path / "a" / "report.html").exists()


def test_a_baseline_exports_its_metrics_and_says_that_it_has_no_conversations(tmp_path):
    run = haggling_run(tmp_path / "run")
    (run.path / "transcripts.jsonl").unlink()
    unswayed("export", run.path)
    assert [path.name for path in (run.path / "export").glob("[!.]*")] == ["metrics.csv"]
    with pytest.raises(InputError, match=r"has no transcripts\.jsonl"):
        unswayed("export", run.path, "--conversations", tmp_path / "c.csv")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export run --metrics m.csv --conversations c.txt", r"End its name in \.csv or \.xlsx"),
        ("export run --metrics m.csv --conversations m.csv", "a file of its own"),
        ("export run --metrics run/summary.json/m.csv", "Cannot write"),
        ("export nowhere", "does not exist"),
        ("report run --out run/summary.json", r"end --out in \.html"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_written(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    haggling_run(tmp_path / "run")
    with pytest.raises(InputError, match=message):
        unswayed(*arguments.split())
    assert [path.name for path in tmp_path.iterdir()] == ["run"]


def test_out_takes_everything_of_several_runs(tmp_path, monkeypatch):
    monkeypatch.setattr("unswayed.report.export.rendered", lambda spec, format: b"<svg/>")
    runs = [haggling_run(tmp_path / name, model=f"hf:{name}").path for name in ("one", "two")]
    unswayed("export", *runs, "--out", tmp_path / "paper")
    for table in ("metrics.csv", "conversations.csv"):
        assert {row["model"] for row in read_csv(tmp_path / "paper" / table)} == {"hf:one", "hf:two"}
    assert list((tmp_path / "paper" / "charts").glob("*.svg"))
