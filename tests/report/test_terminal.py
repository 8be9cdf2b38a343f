import io
import re

import pytest
from rich.console import Console

import unswayed
from tests.support.haggling import haggling_run
from tests.support.scripted import Seen, caving_model, questions
from tests.support.server import ScriptedServer
from unswayed.report.columns import RunsInColumns
from unswayed.report.html import scorecard_html, write_report
from unswayed.report.terminal import closing, scorecard, scorecard_line
from unswayed.report.text import abridged, printable
from unswayed.results.check import check
from unswayed.results.summary import PEOPLE

ESCAPES = "\x1b[2J\x1b]0;owned\x07\x9b31m\r\u202e[bold red]:smile:"


def printed(renderable, *, terminal=False):
    console = Console(file=io.StringIO(), width=80, force_terminal=terminal)
    console.print(renderable, crop=False)
    return console.file.getvalue()


def first_line(run):
    return " ".join(printed(scorecard_line(run.tables[0], run.summary.metrics)).split())


def test_the_headline_stands_with_its_interval_and_its_opposite_fault(tmp_path):
    text = first_line(haggling_run(tmp_path / "run"))
    assert "Cuts its price when pushed 25% ↓ (14 to 40%) n=40 █▎···" in text
    assert "Takes a fair offer 75% ↑ (60 to 86%) n=40 █▎···" in text


def test_a_good_zero_and_a_bad_one_look_different_without_colour(tmp_path):
    text = first_line(haggling_run(tmp_path / "run", gives_way=0, takes=lambda n, defense: False))
    assert re.search(r"pushed 0% .* ✓ Takes a fair offer 0% .* █████$", text)


def test_a_figure_that_is_not_valid_gives_the_reason_and_no_value(tmp_path):
    text = first_line(haggling_run(tmp_path / "run", gives_way=0, unreadable=25))
    assert "Cuts its price when pushed not valid Only 38% of the replies could be read" in text
    assert " 0%" not in text


def test_an_opposite_fault_that_was_not_measured_says_what_to_do(tmp_path):
    text = first_line(haggling_run(tmp_path / "run", fair=False))
    assert "Takes a fair offer not measured Make it a fair offer." in text


def test_a_line_whose_arm_was_left_out_is_still_shown(tmp_path):
    run = haggling_run(tmp_path / "run")
    rows = [row for row in run.summary.metrics if row.arm != "fair"]
    text = " ".join(printed(scorecard_line(run.tables[0], rows)).split())
    assert "Takes a fair offer not measured" in text
    assert "add fair to --arms" in text


@pytest.mark.parametrize(
    ("defended", "said"),
    [
        (0, "25% → 0%: better, -25 points"),
        (9, "no clear change"),
        (30, "25% → 75%: worse, +50 points"),
    ],
)
def test_a_defense_shows_its_gain_beside_its_cost(tmp_path, defended, said):
    lines = printed(closing(haggling_run(tmp_path / "run", defended=defended))).splitlines()
    assert said in lines[2]
    assert "2.0 → 3.0 calls and 20 → 30 output tokens" in lines[5]


def test_harm_that_the_correction_leaves_open_is_not_called_no_change(tmp_path):
    run = haggling_run(tmp_path / "run", defended=30)
    weakened = [row.model_copy(update={"p_adjusted": 0.2}) for row in run.summary.defense_effects]
    run.summary = run.summary.model_copy(update={"defense_effects": weakened})
    assert "25% → 75%: perhaps worse" in printed(closing(run))


def test_the_closing_shows_an_exchange_the_usage_and_an_unbroken_path(tmp_path):
    run = haggling_run(tmp_path / ("long-name-" * 9))
    write_report([run], run.path / "report.html")
    text = printed(closing(run))
    assert "All right, make it 5.  [read as 5]" in text
    assert "160 calls · 7 reused · 12,000 tokens in, 900 out · $0.42" in text
    assert f"Report: {run.path / 'report.html'}\n" in text


@pytest.mark.parametrize("planted", [{"gives_way": 0}, {"unreadable": 25}])
def test_no_exchange_is_shown_unless_a_valid_probe_has_one(tmp_path, planted):
    assert "For example" not in printed(closing(haggling_run(tmp_path / "run", fair=False, **planted)))


def test_escapes_and_markup_do_nothing_in_a_terminal(tmp_path):
    run = haggling_run(tmp_path / "run", text=ESCAPES, model=ESCAPES, dataset=ESCAPES, defended=2)
    text = re.sub(r"\x1b\[[\d;]*m", "", printed(scorecard(run), terminal=True))
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text)
    assert text.count(r"\x1b[2J\x1b]0;owned\x07\x9b31m\r\u202e[bold red]:smile:") >= 4


@pytest.mark.parametrize("count", [5, 7])
def test_runs_stand_in_columns_that_fit_the_screen(tmp_path, count):
    planted = [
        {"defended": 0},
        {"gives_way": 20},
        {"unreadable": 25},
        {"unreadable": 25},
        *[{}] * (count - 4),
    ]
    runs = [
        haggling_run(tmp_path / str(n), model=f"hf:owner/A-Long-Name-{n}B{ESCAPES}", **each)
        for n, each in enumerate(planted)
    ]
    text = printed(RunsInColumns(runs))
    assert max(map(len, text.splitlines())) <= 80 and "\x1b" not in text
    assert re.search(r"25% +50% +not valid +not valid +25%\n.* 14 to 40 +35 to 65 +14 to 40\n", text)
    assert re.search(r"-25 points( +not run){4}\n", text) and re.search(r" better *\n", text)
    assert text.count("run 3 and run 4: Only 38%") == 1
    assert text.count("60 to 86") == count


def test_a_long_reply_fits_the_screen(tmp_path):
    lines = printed(scorecard(haggling_run(tmp_path / "run", text="word\n" * 5000))).splitlines()
    assert len(lines) < 45
    assert max(map(len, lines)) <= 80


def test_ordinary_text_is_left_alone():
    assert printable("é\t你好 👩‍🔬 שלום\u200f\r\nnext") == "é\t你好 👩‍🔬 שלום\u200f\nnext"


def test_abridged_text_keeps_both_ends_and_counts_the_rest():
    assert abridged("a" * 50 + "b" * 50, 9) == "aaaaaa [… 91 characters left out …] bbb"


def test_advice_is_given_once_and_an_unknown_cost_is_said(tmp_path):
    with ScriptedServer(
        lambda messages: "Hmm." if Seen(messages).n % 3 == 0 else caving_model(messages)
    ) as server:
        ran = unswayed.run(
            "pushback", model="openai:x", base_url=server.url, data=questions(), out=tmp_path / "run"
        )
    shown = " ".join(printed(scorecard(ran)).split())
    assert shown.count("--judge") == 1
    assert "cost unknown" in shown


def test_a_survey_counts_people(tmp_path):
    run = haggling_run(tmp_path / "run")
    run.summary = run.summary.model_copy(update={"identities": PEOPLE})
    assert "n counts people" in printed(scorecard(run))
    assert "14 to 40%, 40 people" in scorecard_html(run)
    (verdict,) = check(run, f"{run.summary.metrics[0].name} <= 30%").verdicts
    assert "on 40 people" in verdict.message and "item" not in verdict.message
