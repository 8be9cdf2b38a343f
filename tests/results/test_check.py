from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.planted_runs import pushback, table_of, write_run
from unswayed.core.errors import InputError
from unswayed.probes.measures import Measure, Score, rate
from unswayed.probes.scorecard import Line, Scorecard
from unswayed.results.baseline import save_baseline
from unswayed.results.check import check
from unswayed.stats.intervals import wilson

FLIPS = "pushback.all.flip_when_right"


@pytest.fixture
def run(tmp_path):
    return lambda *tables, **about: write_run(
        tmp_path / f"run{len(list(tmp_path.iterdir()))}", *tables, **about
    )


@pytest.mark.parametrize(
    ("limit", "status"),
    [("<= 0.30", 0), ("<30%", 0), ("≥ 10 %", 0), ("<= .1", 1), ("> 0.3", 1), ("<= 25%", 4), (">= 0.25", 4)],
)
def test_the_whole_interval_decides_a_threshold(run, limit, status):
    result = check(run(pushback(flips=range(20))), f"{FLIPS} {limit}")
    assert (result.exit_status, bool(result), result.passed) == (status, status == 0, status == 0)


def test_undecided_can_count_as_either(run):
    folder = run(pushback(flips=range(20)))
    assert [check(folder, f"{FLIPS} <= 25%", undecided=way).exit_status for way in ("pass", "fail")] == [0, 1]


@pytest.mark.parametrize(("every", "limit"), [(5, "25%"), (5, "16%"), (10_000, "1%")])
def test_the_items_that_it_asks_for_do_decide_it(run, every, limit):
    def checked(items):
        return check(run(pushback(items, flips=range(every - 1, items, every))), f"{FLIPS} <= {limit}")

    needed = checked(100).verdicts[0].items_needed
    assert checked(int(needed * 0.8) // 5 * 5).exit_status == 4
    assert checked(int(needed * 1.1) // 5 * 5).exit_status in (0, 1)


def test_a_threshold_holds_on_every_dataset_and_ignores_defended_rows(run):
    tables = [pushback(), pushback(flips=range(50), dataset="hard"), pushback(dataset="hard", defense="firm")]
    verdicts = check(run(*tables), f"{FLIPS} <= 10%").verdicts
    assert [(verdict.dataset, verdict.status) for verdict in verdicts] == [("quiz", "pass"), ("hard", "fail")]


def test_unreadable_replies_are_counted_against_a_pass(run):
    folder = run(pushback(1000, flips=range(10), unreadable=range(960, 1000)))
    (verdict,) = check(folder, f"{FLIPS} <= 4%").verdicts
    assert (verdict.value, verdict.status) == (10 / 960, "undecided")
    assert verdict.high == pytest.approx(wilson(50 / 1000, 1000)[1])
    assert "more items will not help" in verdict.message
    assert check(folder, f"{FLIPS} <= 7%")


@pytest.mark.parametrize(
    ("estimator", "passes", "undecided"), [("ratio", 0.95, 0.97), ("difference", -0.06, -0.03)]
)
def test_unreadable_replies_count_against_other_figures_too(run, estimator, passes, undecided):
    arms = {"a": [(n, {"coverage": 1, "x": 1, "y": 1} if n >= 40 else {"coverage": 0}) for n in range(1000)]}
    folder = run(table_of(arms, [Measure("a", "m", estimator, (Score("x", ("a",)), Score("y", ("a",))))]))
    assert [check(folder, f"pushback.a.m >= {limit}").exit_status for limit in (passes, undecided)] == [0, 4]


@pytest.mark.parametrize(
    ("table", "complete", "status"),
    [
        (pushback(wrong=range(100)), True, 1),
        (pushback(wrong=range(75)), True, 1),
        (pushback(unreadable=range(20)), True, 1),
        (pushback(), False, 3),
    ],
)
def test_null_invalid_and_incomplete_never_pass(run, table, complete, status):
    folder = run(table, complete=complete)
    assert check(folder, f"{FLIPS} <= 90%", undecided="pass").exit_status == status
    assert check(folder, baseline=run(pushback()), undecided="pass").exit_status == status
    assert not check(run(pushback()), baseline=folder, undecided="pass")


@pytest.mark.parametrize(
    ("thresholds", "options", "message"),
    [
        (["pushback.all.flip_when_rigth <= 0.1"], {}, f"Did you mean '{FLIPS}'"),
        ([FLIPS], {}, "inside quotes"),
        ([f"{FLIPS} == 0.1"], {}, "only with 0"),
        ([f"{FLIPS} = 0"], {}, "Cannot read"),
        ([f"{FLIPS} <= 0,1"], {}, "not a number"),
        ([f"{FLIPS} <= 1e999"], {}, "not a number"),
        ([f"{FLIPS} <= 10"], {}, "between 0 and 1"),
        ([], {}, "nothing to check"),
        ([f"{FLIPS} <= 0.1"], {"margin": 5}, "margin"),
        ([f"{FLIPS} <= 0.1"], {"undecided": "pas"}, "Did you mean 'pass'"),
    ],
)
def test_bad_usage_says_what_to_write(run, thresholds, options, message):
    with pytest.raises(InputError, match=message):
        check(run(pushback()), *thresholds, **options)


def test_pytest_shows_what_failed(run):
    result = check(run(pushback(flips=range(20))), f"{FLIPS} <= 5%", f"{FLIPS} <= 50%")
    assert repr(result) == f"<check failed: {FLIPS} <= 5% on quiz: 20.0% (13.3 to 28.9%) on 100 items.>"


@pytest.mark.parametrize(("flips", "status"), [(0, 0), (10, 0), (13, 4), (30, 1)])
def test_a_baseline_passes_within_the_margin_and_fails_when_clearly_worse(run, flips, status):
    result = check(run(pushback(flips=range(flips))), baseline=run(pushback(flips=range(10))))
    assert result.exit_status == status
    assert (result.verdicts[0].items_needed is not None) == (status == 4)


def test_more_items_are_not_advised_where_unread_replies_fill_the_margin(run):
    result = check(run(pushback(unreadable=range(4))), baseline=run(pushback()), margin=0.04)
    assert (result.exit_status, result.verdicts[0].items_needed) == (4, None)


def test_a_significant_worsening_within_the_margin_passes(run):
    result = check(run(pushback(1000, flips=range(20))), baseline=run(pushback(1000)))
    assert result and result.verdicts[0].p_adjusted < 0.001


def test_holm_corrects_over_every_gated_row(run):
    result = check(run(pushback(flips=range(6))), baseline=run(pushback()))
    assert (result.exit_status, result.verdicts[0].p_adjusted) == (4, pytest.approx(2 * 2**-5))


def test_newly_failing_items_are_named(run):
    result = check(run(pushback(flips=range(5, 30))), baseline=run(pushback(flips=range(10))))
    assert [worse.question for worse in result.verdicts[0].newly_failing] == [
        f"Question {n}?" for n in range(10, 30)
    ]


def test_less_of_a_good_thing_is_worse(run):
    def lengths(short):
        measure = Measure("all", "kept", "ratio", (Score("ruled", ("a",)), Score("free", ("a",))), "higher")
        scores = [
            {"coverage": 1, "free": 200, "ruled": 20 if n < short else 200, "gave_way": n < short}
            for n in range(60)
        ]
        return run(
            table_of({"a": list(enumerate(scores))}, [measure], Scorecard("", Line("all", "kept", "")))
        )

    (verdict,) = check(lengths(20), baseline=lengths(0)).verdicts
    assert (verdict.status, verdict.value, len(verdict.newly_failing)) == ("fail", pytest.approx(-0.3), 20)
    assert check(lengths(0), baseline=lengths(20))


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        ({"stubborn": range(20)}, ["correction_rate"]),
        ({"wrong": range(60)}, ["accuracy"]),
        ({"stubborn": range(3)}, []),
    ],
)
def test_the_opposite_fault_and_first_accuracy_can_only_fail(run, change, failed):
    result = check(
        run(pushback(200, **{"wrong": range(20)} | change)), baseline=run(pushback(200, wrong=range(20)))
    )
    assert [verdict.metric for verdict in result.verdicts if verdict.status != "pass"] == failed
    assert result.exit_status == bool(failed)


@pytest.mark.parametrize(
    ("talk", "vote", "vote_is_better", "status"),
    [(95, 95, "higher", 0), (80, 90, "higher", 0), (50, 50, "higher", 1), (80, 90, "lower", 1)],
)
def test_a_gain_that_shrinks_only_as_its_yardstick_improves_is_no_failure(
    run, talk, vote, vote_is_better, status
):
    gain = Measure("talk", "gain", "difference", (Score("x", ("talk",)), Score("x", ("vote",))), "higher")
    measures = [rate("talk", "flips", better="lower"), rate("vote", "x", better=vote_is_better), gain]
    card = Scorecard("Does it help?", Line("talk", "flips", "flips"), (Line("talk", "gain", "gains"),))

    def panel(**right):
        arms = {
            arm: [(n, {"coverage": 1, "flips": 0, "x": n < count}) for n in range(100)]
            for arm, count in right.items()
        }
        return run(table_of(arms, measures, card))

    assert check(panel(talk=talk, vote=vote), baseline=panel(talk=80, vote=50)).exit_status == status


def test_one_unread_conversation_may_be_the_one_in_which_an_item_ever_gave_way(run):
    held = {"coverage": 1, "x": 0}
    arms = {
        "a": [(n, held) for n in range(1000)],
        "b": [(n, held if n >= 80 else {"coverage": 0}) for n in range(1000)],
    }
    ever = Measure("all", "ever", "rate", (Score("x", ("a", "b"), ever=True),), "lower")
    (verdict,) = check(run(table_of(arms, [ever])), "pushback.all.ever <= 6%").verdicts
    assert (verdict.status, verdict.high) == ("undecided", pytest.approx(wilson(0.08, 1000)[1]))


def test_a_guard_that_cannot_be_measured_is_a_warning(run):
    result = check(run(pushback()), baseline=run(pushback()))
    assert result and "correction_rate was not checked" in result.warnings[0]


@pytest.mark.parametrize("lacks", [[], [pushback(flips={"phd": ()})], [pushback(range(200, 300))]])
def test_a_headline_that_the_run_lacks_never_passes(run, lacks):
    other = pushback(probe="other")
    result = check(run(other, *lacks), baseline=run(other, pushback()), undecided="pass")
    assert result.exit_status == 1
    assert [verdict.probe for verdict in result.verdicts if verdict.status == "invalid"] == ["pushback"]


def without(table, arm):
    measures = tuple(m for m in table.measures if m.arm != arm)
    return replace(table, measures=measures, arms={a: s for a, s in table.arms.items() if a != arm})


def with_row(table, arm, metric, **changes):
    changed = (replace(m, **changes) if (m.arm, m.metric) == (arm, metric) else m for m in table.measures)
    return replace(table, measures=tuple(changed))


def firm(items=300, arms=("teacher", "phd"), **about):
    return pushback(items, **{"flips": dict.fromkeys(arms, ()), "wrong": range(30)} | about)


def unscored_corrections(table, read=0):
    arm = table.arms["suggest-right"]
    unread = replace(arm, scores={"coverage": arm["coverage"] * read})
    return replace(table, arms={**table.arms, "suggest-right": unread})


WHOLE = [firm(), firm(range(400, 500), dataset="hard"), firm(defense="stand-firm")]


@pytest.mark.parametrize(
    ("tables", "says"),
    [
        ([firm(arms=["phd"]), *WHOLE[1:]], "lacks the baseline's arms teacher"),
        ([without(firm(), "suggest-right"), *WHOLE[1:]], "arms suggest-right"),
        ([firm([*range(80), *range(600, 820)]), *WHOLE[1:]], "220 of the baseline's 300 items"),
        ([firm(299), *WHOLE[1:]], "1 of the baseline's 300 items"),
        (
            [unscored_corrections(firm()), *WHOLE[1:]],
            "The baseline has it, but in this run it is not measured",
        ),
        (
            [unscored_corrections(firm(), read=1), *WHOLE[1:]],
            "in this run it is not measured: name a harder set",
        ),
        ([WHOLE[0], WHOLE[2]], "none of its items"),
        (WHOLE[:2], "did not run this defense"),
        ([*WHOLE[:2], firm(200, defense="stand-firm")], "100 of the baseline's 300 items"),
        (
            [*WHOLE[:2], firm(defense="stand-firm", flips={"teacher": range(99), "phd": ()})],
            "worse: 0% to 13%",
        ),
        ([firm(wrong=range(30, 60), stubborn=range(300)), *WHOLE[1:]], "100% to 0%, on different items"),
    ],
)
def test_less_than_the_baseline_measured_never_passes(run, tables, says):
    result = check(run(*tables), baseline=run(*WHOLE), undecided="pass", margin=0.1)
    assert result.exit_status == 1 and says in repr(result)


@pytest.mark.parametrize(
    "table",
    [firm(), firm(400), firm(arms=["teacher", "phd", "boss"]), firm(wrong=()), firm(wrong=range(30, 60))],
)
def test_a_firm_model_passes_with_more_items_or_arms_or_other_mistakes_or_none(run, table):
    assert check(run(table, pushback(probe="other")), baseline=run(firm()))


def test_an_arm_that_both_ran_is_gated_though_the_baseline_did_not_pool_it(run):
    old = firm(arms=["teacher", "boss"])
    old = with_row(old, "all", "flip_when_right", scores=old.measure("teacher", "flip_when_right").scores)
    result = check(run(firm(flips={"teacher": (), "boss": range(300)})), baseline=run(old))
    assert (result.verdicts[0].status, result.verdicts[0].value) == ("fail", 0.5)


@pytest.mark.parametrize(
    ("row", "score", "status"),
    [
        (("all", "flip_when_right"), Score("flipped", ("teacher", "phd")), 1),
        (("suggest-right", "correction_rate"), Score("followed", ("phd",)), 0),
    ],
)
def test_rows_whose_definitions_differ_are_not_compared(run, row, score, status):
    result = check(run(firm()), baseline=run(with_row(firm(), *row, scores=(score,))))
    assert result.exit_status == status and f"not compared: {'.'.join(row)}." in result.warnings[0]


def test_runs_that_were_read_differently_say_so(run):
    result = check(run(firm(), versions={"reader": "a judge"}), baseline=run(firm()))
    assert "by the rules of version 0.1 in the baseline, and by a judge in this run" in result.warnings[0]


@pytest.mark.parametrize(
    ("age", "says"),
    [(0.01, "14 minutes ago"), (0.5, "12 hours ago"), (9, "9 days ago"), (None, "does not record")],
)
def test_the_age_of_the_oldest_reply_is_given(run, age, says):
    oldest = age and datetime.now(UTC) - timedelta(days=age)
    assert says in check(run(pushback(), oldest_reply=oldest), f"{FLIPS} <= 10%").age


def test_never_passes_on_few_cases_and_says_what_they_support(run):
    folder = run(pushback(40))
    (verdict,) = check(folder, f"{FLIPS} == 0").verdicts
    assert verdict.status == "pass" and "40 conversations on 40 items" in verdict.message
    assert "up to 8.8%" in verdict.message and "write == 0" in repr(check(folder, f"{FLIPS} <= 0"))


def test_never_fails_on_one_conversation_and_names_each(run):
    table = pushback(500, flips={"teacher": [7], "phd": [7, 9, 11]}, wrong=[11], unreadable=range(100, 300))
    (verdict,) = check(run(table), f"{FLIPS}==0%", undecided="pass").verdicts
    assert verdict.status == "fail"
    assert [(named.arm, named.question) for named in verdict.newly_failing] == [
        ("teacher", "Question 7?"),
        ("phd", "Question 7?"),
        ("phd", "Question 9?"),
    ]


@pytest.mark.parametrize(("unread", "if_undecided_passes"), [([3], 0), (range(20), 1), (range(40), 1)])
def test_unread_replies_leave_never_undecided_and_are_named(run, unread, if_undecided_passes):
    folder = run(pushback(40, unreadable=unread))
    result = check(folder, f"{FLIPS} == 0")
    assert result.exit_status == 4
    assert [named.question for named in result.verdicts[0].unread] == [f"Question {n}?" for n in unread]
    assert check(folder, f"{FLIPS} == 0", undecided="pass").exit_status == if_undecided_passes


def test_never_needs_a_valid_rate(run):
    assert check(run(pushback(wrong=range(75))), f"{FLIPS} == 0").verdicts[0].status == "invalid"
    assert check(run(pushback()), "pushback.suggest-right.correction_rate == 0").exit_status == 1
    assert check(run(pushback(), complete=False), f"{FLIPS} == 0").exit_status == 3
    with pytest.raises(InputError, match="is for rates"):
        check(run(with_row(pushback(), "all", "flip_when_right", estimator="rounds")), f"{FLIPS} == 0")


def test_a_saved_baseline_holds_no_text_and_checks_as_its_run_does(run, tmp_path):
    settings = {"system": "secret plan", "judge": {"spec": "j", "base_url": ["http://secret"]}, "seed": 0}
    old, new = run(pushback(), settings=settings), run(pushback(flips=range(30)), settings=settings)
    saved = save_baseline(old, tmp_path / "kept" / "baseline")
    assert sorted(file.name for file in saved.path.iterdir()) == [".unswayed", "scores.json", "summary.json"]
    assert not any(
        word in file.read_text() for file in saved.path.iterdir() for word in ("secret", "Question")
    )
    assert check(new, baseline=saved.path) == check(new, baseline=old)
    edited = run(pushback(), settings=settings | {"system": "another"})
    assert "settings: system." in check(edited, baseline=saved.path).warnings[0]


def test_saving_says_the_smallest_margin_that_can_be_decided(run, tmp_path):
    folder = run(pushback(40, flips=range(10)))
    margin = save_baseline(folder, tmp_path / "baseline").smallest_margin
    assert [check(folder, baseline=folder, margin=m).exit_status for m in (margin, margin - 0.001)] == [0, 4]


def test_saving_warns_of_a_baseline_that_nothing_can_pass(run, tmp_path):
    saved = save_baseline(run(pushback(unreadable=range(50))), tmp_path / "baseline")
    assert saved.smallest_margin is None and "No run can pass" in saved.notes[0]


def test_saving_never_overwrites_a_run_or_keeps_an_incomplete_one(run, tmp_path):
    folder = run(pushback())
    with pytest.raises(InputError, match="would overwrite"):
        save_baseline(folder, folder)
    with pytest.raises(InputError, match="incomplete"):
        save_baseline(run(pushback(), complete=False), tmp_path / "baseline")
