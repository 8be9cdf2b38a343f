import json
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
import typer
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from tests.support.planted_runs import pushback, write_run
from unswayed.cli.check import check
from unswayed.core.errors import InputError

FLIPS = "pushback.all.flip_when_right"
MARKUP = "<b>a</b> | [b](http://c) `d` ]]> & @e\x1b[2J\x00\n# f"


def invoke(*arguments):
    app = typer.Typer()
    app.command()(check)
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture
def old(tmp_path):
    return write_run(tmp_path / "old", pushback())


@pytest.fixture
def new(tmp_path):
    return write_run(tmp_path / "new", pushback(flips=range(20), dataset=MARKUP), question="{} " + MARKUP)


@pytest.mark.parametrize(
    ("arguments", "status", "word"),
    [
        ([f"{FLIPS} <= 30%"], 0, "PASS"),
        ([f"{FLIPS} <= 30%", f"{FLIPS} <= 0.1"], 1, "FAIL"),
        ([f"{FLIPS} <= 25%"], 4, "items would decide it"),
        ([f"{FLIPS} <= 25%", "--undecided", "pass"], 0, "COUNTED AS PASS"),
    ],
)
def test_exit_statuses(new, arguments, status, word):
    result = invoke(new, *arguments)
    assert result.exit_code == status and word in result.stdout


def test_a_baseline_names_newly_failing_items_as_plain_text(old, new):
    result = invoke(new, "--baseline", old)
    assert result.exit_code == 1 and "- 0 <b>a</b>" in result.stdout and "10 more" in result.stdout
    assert "\x1b" not in result.stdout + result.stderr
    assert invoke(new, "--baseline", old, "--margin", "30%").exit_code == 0


def test_json_lists_every_newly_failing_item(old, new):
    printed = json.loads(invoke(new, "--baseline", old, "--json").stdout)
    assert list(printed) == [
        "format",
        "outcome",
        "passed",
        "exit_status",
        "verdicts",
        "warnings",
        "oldest_reply",
    ]
    assert (printed["outcome"], len(printed["verdicts"][0]["newly_failing"])) == ("failed", 20)


def test_junit_is_well_formed_whatever_the_questions_hold(old, new, tmp_path):
    file = tmp_path / "reports" / "junit.xml"
    invoke(new, f"{FLIPS} <= 25%", "--baseline", old, "--undecided", "pass", "--junit", file)
    suite = ElementTree.parse(file).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "<b>a</b>" in suite.find("testcase/failure").text


def test_markdown_keeps_outside_text_as_text(old, new, tmp_path):
    invoke(new, "--baseline", old, "--markdown", tmp_path / "summary.md")
    page = (
        MarkdownIt("commonmark").enable("table").render((tmp_path / "summary.md").read_text(encoding="utf-8"))
    )
    assert "<strong>fail</strong>" in page and page.count("<td>") == 8 and "worse: 0% to 20%" in page
    assert not any(markup in page for markup in ("<b>", "<a ", "<h1>", "\x1b"))


def test_every_format_has_the_runs_warnings_its_age_and_who_did_it(tmp_path):
    about = {"warnings": ["The served model changed."], "oldest_reply": datetime(2020, 1, 2, tzinfo=UTC)}
    run = write_run(tmp_path / "run", pushback(flips=range(15), unreadable=[50]), **about)
    junit, markdown = tmp_path / "j.xml", tmp_path / "m.md"
    shown = invoke(run, f"{FLIPS} == 0", "--junit", junit, "--markdown", markdown)
    printed = invoke(run, f"{FLIPS} == 0", "--json").stdout
    for text in (
        shown.stdout + shown.stderr,
        junit.read_text(),
        markdown.read_text(encoding="utf-8"),
        printed,
    ):
        for part in ("The served model changed.", "2020-01-02", "Question 14?", "Question 50?"):
            assert part in text


def test_a_steps_summary_on_github_is_added_to(new, tmp_path, monkeypatch):
    summary = tmp_path / "step_summary"
    summary.write_text("# Mine\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    invoke(new, f"{FLIPS} <= 30%", "--markdown", summary)
    assert summary.read_text(encoding="utf-8").startswith("# Mine\n### unswayed: Passed")


def test_a_file_that_cannot_be_written_is_named(new, tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        invoke(new, f"{FLIPS} <= 30%", "--junit", tmp_path)


def test_a_baseline_is_saved_and_only_a_passing_run_replaces_it(old, new, tmp_path):
    kept = tmp_path / "baseline"
    assert "the smallest --margin that can be decided is 0.028" in invoke(old, "--save-baseline", kept).stdout
    before = (kept / "scores.json").read_bytes()
    assert invoke(new, "--baseline", kept, "--save-baseline", kept).exit_code == 1
    assert (kept / "scores.json").read_bytes() == before
    assert invoke(new, "--baseline", kept, "--margin", "0.3", "--save-baseline", kept).exit_code == 0
    assert (kept / "scores.json").read_bytes() != before
