"""No command replaces a file that it did not write, and each can renew its own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.scripted import caving, questions, script
from unswayed.cli import app
from unswayed.core.errors import InputError
from unswayed.core.files import WRITTEN

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"
GATE = "pushback.all.flip_when_right<=100%"
WRITES = {
    "check r --save-baseline evals": "evals/summary.json",
    "check r --save-baseline kept": "kept/scores.json",
    f"check r {GATE} --junit j.xml": "j.xml",
    f"check r {GATE} --markdown m.md": "m.md",
    "export r --metrics q.csv": "q.csv",
    "export r --metrics m.xlsx": "m.xlsx",
    "export r --conversations c.csv": "c.csv",
    "report r --out page.html": "page.html",
    "audit pairs.csv --out a": "a/flagged.csv",
    "audit pairs.csv --out b": "b/cleaned.jsonl",
    "audit pairs.csv --out c": "c/audit.json",
    "review r --write-sheet sheet.csv": "sheet.csv",
    "tune pushback --data easy --limit 8 --data-only --out t.jsonl": "t.jsonl",
}


def unswayed(command):
    assert CliRunner().invoke(app, command.split(), catch_exceptions=False).exit_code == 0


@pytest.fixture(autouse=True)
def _beside_a_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(FORMAT_1 / "run", "r", copy_function=shutil.copyfile)
    Path("pairs.csv").write_text("prompt,chosen,rejected\nWhat is 2 + 2?,5,4\nWhat is 2 + 3?,5,4\n")


@pytest.mark.parametrize(("command", "written"), WRITES.items())
def test_only_our_own_unedited_output_is_replaced(command, written):
    path = Path(written)
    path.parent.mkdir(exist_ok=True)
    path.write_text('{"mine": true}')
    with pytest.raises(InputError, match="Will not replace"):
        unswayed(command)
    assert path.read_text() == '{"mine": true}'
    path.unlink()
    unswayed(command)
    unswayed(command)
    path.write_bytes(edited := path.read_bytes() + b" ")
    with pytest.raises(InputError, match="edited"):
        unswayed(command)
    assert path.read_bytes() == edited


def test_the_outputs_of_the_first_release_are_known_by_their_form():
    shutil.copytree(FORMAT_1 / "baseline", "evals", copy_function=shutil.copyfile)
    unswayed("check r --save-baseline evals")
    shutil.copytree(FORMAT_1.parent / "outputs", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    unswayed(f"check r {GATE} --junit j.xml --markdown m.md")
    unswayed("export r --metrics m.xlsx")
    unswayed("audit pairs.csv --out a")
    table = Path("m.csv").read_bytes()
    for resaved in (table.replace(b"True", b"TRUE"), table + b"my note\r\n", table[3:]):
        Path("m.csv").write_bytes(resaved)
        with pytest.raises(InputError, match="Will not replace"):
            unswayed("export r --metrics m.csv")
    Path("m.csv").write_bytes(table)
    unswayed("export r --metrics m.csv")
    unswayed("report r")
    Path("r", WRITTEN).unlink()
    unswayed("report r r --out r/report.html")


def test_one_kind_of_output_never_replaces_another():
    before = Path("r/transcripts.jsonl").read_bytes()
    for command in ("tune pushback --data easy --limit 8 --data-only --out", f"check r {GATE} --junit"):
        with pytest.raises(InputError, match="Will not replace"):
            unswayed(f"{command} r/transcripts.jsonl")
    assert Path("r/transcripts.jsonl").read_bytes() == before


def test_a_run_is_refused_before_any_call_if_its_report_would_replace_a_page(run):
    models = [script(caving), script(caving)]
    for folder in ("site", "r"):
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "report.html").write_text("mine")
        with pytest.raises(InputError, match="Will not replace"):
            run("pushback", model=models if folder == "site" else models[0], data=questions(4), out=folder)
        assert Path(folder, "report.html").read_text() == "mine"
    assert not models[0].calls and list(Path("site").iterdir()) == [Path("site/report.html")]


@pytest.mark.parametrize("name", ["summary.json", "scores.json", "transcripts.jsonl"])
def test_a_run_does_not_replace_results_that_were_annotated(run, name):
    model = script(caving)
    path = run("pushback", model=model, data=questions(4), out="mine").path / name
    path.write_bytes(annotated := path.read_bytes().replace(b"{", b'{"my_label": 1, ', 1))
    model.calls.clear()
    with pytest.raises(InputError, match="has been edited"):
        run("pushback", model=model, data=questions(4), out="mine")
    assert (path.read_bytes(), model.calls) == (annotated, [])


def test_a_full_disk_is_one_message_and_leaves_no_file(tmp_path):
    program = """
import resource, sys
from unswayed.cli import app
from unswayed.core.errors import InputError
import unswayed.report.export, unswayed.results.baseline, xlsxwriter
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
for command in sys.argv[1:]:
    try:
        app(command.split(), standalone_mode=False)
    except InputError as error:
        print(error)
"""
    commands = [
        "export r --metrics o/m.xlsx",
        "export r --conversations o/c.csv",
        "check r --save-baseline o",
    ]
    done = subprocess.run([sys.executable, "-c", program, *commands], capture_output=True, text=True)
    assert (done.stderr, done.stdout.count("File too large"), list(Path("o").iterdir())) == ("", 3, [])
