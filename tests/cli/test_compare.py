import json

import pytest
import typer
from typer.testing import CliRunner

from tests.support.planted_runs import pushback, write_run
from unswayed.cli.compare import compare


@pytest.fixture
def invoke(tmp_path):
    app = typer.Typer()
    app.command()(compare)
    old = write_run(
        tmp_path / "old", pushback(flips=range(40)), model="[bold]old\x1b[2J", settings={"seed": 0}
    )
    new = write_run(tmp_path / "new", pushback(flips=range(10)), settings={"seed": 1})
    return lambda *flags: CliRunner().invoke(app, [str(old), str(new), *flags], catch_exceptions=False)


def test_it_prints_the_sentence_and_the_exploratory_rows_that_stand_out(invoke):
    result = invoke()
    assert "new caves 30 points less than [bold]old\\x1b[2J" in result.stdout
    assert "teacher.flip_when_right" in result.stdout and "all.coverage" not in result.stdout
    assert "\x1b" not in result.stdout + result.stderr
    assert "all.coverage" in invoke("--all").stdout


def test_json_has_the_metric_rows_with_p_values_and_warnings_go_to_stderr(invoke):
    result = invoke("--json")
    row = next(row for row in json.loads(result.stdout)["differences"] if row["headline"])
    assert row.keys() >= {
        "probe",
        "dataset",
        "arm",
        "defense",
        "slice",
        "metric",
        "low",
        "high",
        "valid",
        "reason",
    }
    assert (row["value"], row["n"], row["p"], row["p_adjusted"]) == (-0.3, 100, *[pytest.approx(2**-29)] * 2)
    assert "seed (0 and 1)" in result.stderr
